package sim

import "slices"

// Collector hands out each field of a track once, to the first point that lies in it.
// Collected fields leave its tree, so they cost later points nothing.
type Collector struct {
	origin  Point
	sieve   *sieve
	nodes   []node
	entries []entry
	found   []int
}

// NewCollector starts with every field of the track uncollected.
func (t *Track) NewCollector() *Collector {
	ix := t.index()
	return &Collector{
		origin: ix.bounds.Min(), sieve: &ix.sieve,
		nodes: slices.Clone(ix.nodes), entries: slices.Clone(ix.entries),
	}
}

// Collect returns the IDs of the uncollected fields that contain p, in no fixed order.
// The slice is good until the next call.
func (c *Collector) Collect(p Point) []int {
	x, y := p.X-c.origin.X, p.Y-c.origin.Y
	if !c.nodes[0].contains(x, y) || !c.sieve.mayHold(x, y) {
		return nil
	}
	c.found = c.found[:0]
	c.visit(&c.nodes[0], x, y)
	return c.found
}

// visit collects the fields below n that contain the point, and shrinks n's box to those that are left.
func (c *Collector) visit(n *node, x, y int) {
	before := len(c.found)
	if n.count > 0 {
		entries := c.entries[n.first : n.first+n.count]
		for i := range entries {
			if e := &entries[i]; e.contains(x, y) {
				c.found = append(c.found, int(e.id))
				e.box = noBox
			}
		}
		if len(c.found) > before {
			n.box = around(entries)
		}
		return
	}
	left, right := &c.nodes[n.first], &c.nodes[n.first+1]
	if left.contains(x, y) {
		c.visit(left, x, y)
	}
	if right.contains(x, y) {
		c.visit(right, x, y)
	}
	if len(c.found) > before {
		n.box = left.union(right.box)
	}
}
