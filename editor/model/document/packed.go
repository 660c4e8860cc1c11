package document

import (
	"encoding/binary"
	"slices"

	"pitwall/sim"
)

// fieldChange leads from one list of fields to another. It keeps their head and tail, and packs what lies between
// as runs of equal differences. So moving any number of fields takes a few bytes.
type fieldChange struct {
	head, dropped, added int
	runs                 []byte
}

// difference is what must be added to the five numbers of one field to give another.
type difference [5]int64

func differenceOf(from, to *sim.Field) difference {
	return difference{
		int64(to.X1 - from.X1), int64(to.Y1 - from.Y1),
		int64(to.X2 - from.X2), int64(to.Y2 - from.Y2),
		to.Energy - from.Energy,
	}
}

func (d *difference) addedTo(f *sim.Field) sim.Field {
	rect := sim.Rect{X1: f.X1 + int(d[0]), Y1: f.Y1 + int(d[1]), X2: f.X2 + int(d[2]), Y2: f.Y2 + int(d[3])}
	return sim.Field{Rect: rect, Energy: f.Energy + d[4]}
}

func fieldChangeBetween(from, to []sim.Field) fieldChange {
	shorter := min(len(from), len(to))
	var head, tail int
	for head < shorter && from[head] == to[head] {
		head++
	}
	for head+tail < shorter && from[len(from)-1-tail] == to[len(to)-1-tail] {
		tail++
	}
	c := fieldChange{head: head, dropped: len(from) - head - tail, added: len(to) - head - tail}
	for i, end := head, head+c.added; i < end; {
		first := i
		d := differenceOf(c.base(from, i), &to[i])
		for i < end && differenceOf(c.base(from, i), &to[i]) == d {
			i++
		}
		c.runs = binary.AppendVarint(c.runs, int64(i-first))
		for _, number := range d {
			c.runs = binary.AppendVarint(c.runs, number)
		}
	}
	c.runs = slices.Clone(c.runs)
	return c
}

var noField sim.Field

// base is the field from which the i-th one differs.
func (c *fieldChange) base(from []sim.Field, i int) *sim.Field {
	if c.dropped == c.added {
		return &from[i]
	}
	return &noField
}

func (c *fieldChange) changes() bool { return c.dropped+c.added > 0 }

func (c *fieldChange) appliedTo(from []sim.Field) []sim.Field {
	to := make([]sim.Field, 0, len(from)-c.dropped+c.added)
	to = append(to, from[:c.head]...)
	runs := c.runs
	next := func() int64 {
		number, size := binary.Varint(runs)
		runs = runs[size:]
		return number
	}
	for len(runs) > 0 {
		count := next()
		d := difference{next(), next(), next(), next(), next()}
		for range count {
			to = append(to, d.addedTo(c.base(from, len(to))))
		}
	}
	return append(to, from[c.head+c.dropped:]...)
}

// idRun is the IDs from first up to, but without, end.
type idRun struct{ first, end int32 }

func runsOf(ids []int) (runs []idRun) {
	for _, id := range ids {
		if last := len(runs) - 1; last >= 0 && int(runs[last].end) == id {
			runs[last].end++
		} else {
			runs = append(runs, idRun{int32(id), int32(id + 1)})
		}
	}
	return runs
}

func idsOf(runs []idRun) (ids []int) {
	for _, run := range runs {
		ids = append(ids, IDRange(int(run.first), int(run.end))...)
	}
	return ids
}
