package sim

import (
	"math/bits"
	"sort"
)

// box is a rectangle relative to the track's corner, where MaxSide lets it fit 16 bits.
type box struct{ x1, y1, x2, y2 uint16 }

// noBox contains nothing, and changes nothing in a union.
var noBox = box{MaxSide, MaxSide, 0, 0}

func (b box) contains(x, y int) bool {
	return (x-int(b.x1))|(int(b.x2)-x)|(y-int(b.y1))|(int(b.y2)-y) >= 0
}

func (b box) rect() Rect { return Rect{int(b.x1), int(b.y1), int(b.x2), int(b.y2)} }

func (b box) union(c box) box {
	return box{min(b.x1, c.x1), min(b.y1, c.y1), max(b.x2, c.x2), max(b.y2, c.y2)}
}

// node is a leaf of count entries from first on, or, where count is 0, the parent of the
// nodes first and first+1.
type node struct {
	box
	first, count int32
}

// entry is a field in a leaf of the index.
type entry struct {
	box
	id int32
}

const leafSize = 8

// index is a tree of boxes over the fields. It splits on all four coordinates, not on centres,
// so long strips and huge fields part from small ones instead of blowing up their boxes.
type index struct {
	bounds  Rect
	nodes   []node
	entries []entry
	sieve   sieve
}

func newIndex(fields []Field, bounds Rect) *index {
	ix := &index{bounds: bounds, nodes: make([]node, 1, len(fields)/2+1), entries: make([]entry, len(fields))}
	ix.nodes[0].box = noBox
	if len(fields) == 0 {
		return ix
	}
	local := func(id int32) box {
		r := fields[id].Moved(bounds.Min().Times(-1))
		return box{uint16(r.X1), uint16(r.Y1), uint16(r.X2), uint16(r.Y2)}
	}
	sieved := make(chan sieve, 1)
	go func() { sieved <- newSieve(fields, bounds.Min()) }()

	order := make([]keyed, len(fields))
	for i := range order {
		b := local(int32(i))
		order[i] = keyed{spread(b.x1)<<3 | spread(b.y1)<<2 | spread(b.x2)<<1 | spread(b.y2), int32(i)}
	}
	order = radixSort(order)
	for i, k := range order {
		ix.entries[i] = entry{local(k.id), k.id}
	}
	ix.split(0, order, 0)
	ix.sieve = <-sieved
	return ix
}

// split makes node n the tree over order, whose entries begin at first.
func (ix *index) split(n int, order []keyed, first int) {
	if len(order) <= leafSize {
		ix.nodes[n] = node{around(ix.entries[first : first+len(order)]), int32(first), int32(len(order))}
		return
	}
	half := len(order) / 2
	if differ := order[0].key ^ order[len(order)-1].key; differ != 0 {
		top := uint64(1) << (bits.Len64(differ) - 1)
		half = sort.Search(len(order), func(i int) bool { return order[i].key&top != 0 })
	}
	left := len(ix.nodes)
	ix.nodes = append(ix.nodes, node{}, node{})
	ix.split(left, order[:half], first)
	ix.split(left+1, order[half:], first+half)
	ix.nodes[n] = node{box: ix.nodes[left].union(ix.nodes[left+1].box), first: int32(left)}
}

func around(entries []entry) box {
	all := noBox
	for _, e := range entries {
		all = all.union(e.box)
	}
	return all
}

// touching appends to ids the fields below n that share a point with area, which is relative to the track's
// corner.
func (ix *index) touching(n node, area Rect, ids []int) []int {
	if n.box == noBox || !n.rect().Touches(area) {
		return ids
	}
	if n.count == 0 {
		return ix.touching(ix.nodes[n.first+1], area, ix.touching(ix.nodes[n.first], area, ids))
	}
	for _, e := range ix.entries[n.first : n.first+n.count] {
		if e.rect().Touches(area) {
			ids = append(ids, int(e.id))
		}
	}
	return ids
}
