package tools

import (
	"math"
	"slices"

	"pitwall/render"
)

// polyline is straight pieces through some track positions.
type polyline []render.Vec

// curveThrough joins points by straight pieces, or smoothly.
func curveThrough(points []render.Vec, closed, smooth bool) polyline {
	points = slices.Compact(slices.Clone(points))
	if len(points) < 3 {
		return points
	}
	if closed && points[0] != points[len(points)-1] {
		points = append(points, points[0])
	}
	if !smooth {
		return points
	}
	// Each piece needs a point before and after it. An open curve goes straight on at its ends.
	last := len(points) - 1
	before, after := points[0].Times(2).Sub(points[1]), points[last].Times(2).Sub(points[last-1])
	if closed {
		before, after = points[last-1], points[1]
	}
	points = slices.Concat([]render.Vec{before}, points, []render.Vec{after})
	const piecesPerSpan = 16
	curve := polyline{points[1]}
	for i := range last {
		for piece := 1; piece <= piecesPerSpan; piece++ {
			curve = append(curve, splinePoint([4]render.Vec(points[i:i+4]), float64(piece)/piecesPerSpan))
		}
	}
	return curve
}

func between(a, b render.Vec, share float64) render.Vec { return a.Add(b.Sub(a).Times(share)) }

// splinePoint lies a share of the way from the second point to the third, on a centripetal Catmull-Rom spline.
// That kind makes no loops where points are unevenly spaced.
func splinePoint(p [4]render.Vec, share float64) render.Vec {
	var knots [4]float64
	for i := 1; i < len(p); i++ {
		knots[i] = knots[i-1] + math.Sqrt(p[i].Sub(p[i-1]).Length())
	}
	at := knots[1] + share*(knots[2]-knots[1])
	blend := func(a, b render.Vec, from, to int) render.Vec {
		return between(a, b, (at-knots[from])/(knots[to]-knots[from]))
	}
	first, second, third := blend(p[0], p[1], 0, 1), blend(p[1], p[2], 1, 2), blend(p[2], p[3], 2, 3)
	return blend(blend(first, second, 0, 2), blend(second, third, 1, 3), 1, 2)
}

func (l polyline) length() (length float64) {
	for i := 1; i < len(l); i++ {
		length += l[i].Sub(l[i-1]).Length()
	}
	return length
}

// spread is count points along the line, the first at its start, and each step from the one before.
func (l polyline) spread(count int, step float64) []render.Vec {
	points := make([]render.Vec, count)
	piece := 0
	passed := 0.0 // the length before that piece
	for i := range points {
		along := float64(i) * step
		for piece+2 < len(l) && passed+l[piece+1].Sub(l[piece]).Length() < along {
			passed += l[piece+1].Sub(l[piece]).Length()
			piece++
		}
		points[i] = between(l[piece], l[piece+1], min(1, (along-passed)/l[piece+1].Sub(l[piece]).Length()))
	}
	return points
}

// distanceToPiece is the shortest way from a point to the piece between a and b.
func distanceToPiece(point, a, b render.Vec) float64 {
	way, offset := b.Sub(a), point.Sub(a)
	share := (offset.X*way.X + offset.Y*way.Y) / max(way.X*way.X+way.Y*way.Y, math.SmallestNonzeroFloat64)
	return point.Sub(between(a, b, min(max(share, 0), 1))).Length()
}

// simplified keeps only the points without which the line would stray by more than tolerance.
func (l polyline) simplified(tolerance float64) polyline {
	farthest, distance := 0, 0.0
	for i := 1; i < len(l)-1; i++ {
		if each := distanceToPiece(l[i], l[0], l[len(l)-1]); each > distance {
			farthest, distance = i, each
		}
	}
	if distance <= tolerance {
		return polyline{l[0], l[len(l)-1]}
	}
	return slices.Concat(l[:farthest+1].simplified(tolerance), l[farthest:].simplified(tolerance)[1:])
}
