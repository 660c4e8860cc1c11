package generate

import (
	"math"
	"math/rand/v2"

	"pitwall/sim"
)

// layout places things in the square from (0,0) to (side,side).
type layout struct {
	side   int
	random *rand.Rand
}

// within is a random offset in a disc.
func (l layout) within(radius int) sim.Point {
	for {
		p := sim.Point{X: l.random.IntN(2*radius+1) - radius, Y: l.random.IntN(2*radius+1) - radius}
		if p.X*p.X+p.Y*p.Y <= radius*radius {
			return p
		}
	}
}

// box is a field around a centre, sized to leave room at this spacing, and inside the square.
func (l layout) box(centre sim.Point, spacing int) sim.Rect {
	largest := min(max(spacing/3, 1), 80, l.side)
	side := func() int { return largest/2 + l.random.IntN(largest-largest/2+1) }
	size := sim.Point{X: side(), Y: side()}
	allowedCorners := sim.Rect{X2: l.side - size.X, Y2: l.side - size.Y}
	corner := allowedCorners.Nearest(centre.Sub(sim.Point{X: size.X / 2, Y: size.Y / 2}))
	return sim.Span(corner, corner.Add(size))
}

// centres places n checkpoints and tells their usual distance.
func (l layout) centres(kind Kind, n int) (centres []sim.Point, spacing int) {
	switch kind {
	case Circuit:
		return l.circuit(n)
	case Clusters:
		return l.clusters(n)
	case Grid:
		return l.grid(n)
	default:
		return l.scatter(n)
	}
}

// scatter takes random cells of a grid and a random place in each, so that few fields overlap.
func (l layout) scatter(n int) (centres []sim.Point, spacing int) {
	columns := root(2*n) + 1
	for _, cell := range l.random.Perm(columns * columns)[:n] {
		centres = append(centres, l.cell(cell%columns, cell/columns, columns).Add(l.within(l.side/columns/3)))
	}
	return centres, l.side / columns
}

// cell is the centre of a cell, where the square is cut into as many rows as columns.
func (l layout) cell(x, y, columns int) sim.Point {
	return sim.Point{X: (2*x + 1) * l.side / (2 * columns), Y: (2*y + 1) * l.side / (2 * columns)}
}

// grid fills a square grid row by row, with every second row running from right to left.
func (l layout) grid(n int) (centres []sim.Point, spacing int) {
	columns := root(n-1) + 1
	for i := range n {
		x, y := i%columns, i/columns
		if y%2 == 1 {
			x = columns - 1 - x
		}
		centres = append(centres, l.cell(x, y, columns))
	}
	return centres, l.side / columns
}

func (l layout) clusters(n int) (centres []sim.Point, spacing int) {
	hubs, hubSpacing := l.scatter(max(2, root(n)*2/3))
	radius := hubSpacing * 2 / 5
	for i := range n {
		centres = append(centres, hubs[i%len(hubs)].Add(l.within(radius)))
	}
	return centres, 2 * radius / (root(n/len(hubs)) + 1)
}

// circuit is a closed loop whose distance from the middle swings in a few waves.
func (l layout) circuit(n int) (centres []sim.Point, spacing int) {
	turn := func() float64 { return 2 * math.Pi * l.random.Float64() }
	slowPhase := turn()
	middlePhase := turn()
	fastPhase := turn()
	ripples := float64(5 + n/12)
	for i := range n {
		angle := 2 * math.Pi * float64(i) / float64(n)
		slow := math.Sin(2*angle + slowPhase)
		middle := math.Sin(3*angle + middlePhase)
		fast := math.Sin(ripples*angle + fastPhase)
		radius := float64(l.side) * (0.33 + 0.06*slow + 0.06*middle + 0.03*fast)
		x, y := int(radius*math.Cos(angle)), int(radius*math.Sin(angle))
		centres = append(centres, sim.Point{X: l.side/2 + x, Y: l.side/2 + y})
	}
	return centres, max(l.side*5/2/max(n, 8), l.side/100)
}
