package sim

import "math"

// NearestTour orders the checkpoints from the start on, each time going to the nearest centre
// that is left.
func (t *Track) NearestTour() []int {
	if t.checkpoints == 0 {
		return nil
	}
	centres := make([]Field, t.checkpoints)
	for id := range centres {
		centres[id].Rect = t.fields[id].Centre().Rect()
	}
	left := assemble(centres, len(centres), "").NewCollector()
	tour := make([]int, 1, len(centres))
	for at := t.Start(); ; at = left.nearest(at) {
		for _, id := range left.Collect(at) {
			if id != 0 {
				tour = append(tour, id)
			}
		}
		if len(tour) == len(centres) {
			return tour
		}
	}
}

// nearest is the closest point to p of any uncollected field. There must be one.
func (c *Collector) nearest(p Point) Point {
	p = p.Sub(c.origin)
	gap := func(b box) int {
		if b == noBox {
			return math.MaxInt
		}
		d := b.rect().Nearest(p).Sub(p)
		return d.X*d.X + d.Y*d.Y
	}
	best, bestGap := p, math.MaxInt
	var visit func(n node)
	visit = func(n node) {
		if gap(n.box) >= bestGap {
			return
		}
		if n.count == 0 {
			near, far := c.nodes[n.first], c.nodes[n.first+1]
			if gap(far.box) < gap(near.box) {
				near, far = far, near
			}
			visit(near)
			visit(far)
			return
		}
		for _, e := range c.entries[n.first : n.first+n.count] {
			if g := gap(e.box); g < bestGap {
				best, bestGap = e.rect().Nearest(p), g
			}
		}
	}
	visit(c.nodes[0])
	return best.Add(c.origin)
}
