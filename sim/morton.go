package sim

import (
	"cmp"
	"slices"
)

// keyed is a field's ID with a key to sort it by. The index uses its place on the Z-order curve through all
// four coordinates, and Replay.On the step that collects it.
type keyed struct {
	key uint64
	id  int32
}

// spread puts three zero bits between the bits of v.
func spread(v uint16) uint64 {
	x := uint64(v)
	x = (x | x<<24) & 0x000000ff000000ff
	x = (x | x<<12) & 0x000f000f000f000f
	x = (x | x<<6) & 0x0303030303030303
	return (x | x<<3) & 0x1111111111111111
}

// radixSort orders items by key. On the largest track a comparison sort would take longer
// than the rest of the index together.
func radixSort(items []keyed) []keyed {
	const digit = 11
	if len(items) < 1<<digit {
		slices.SortFunc(items, func(a, b keyed) int { return cmp.Compare(a.key, b.key) })
		return items
	}
	spare := make([]keyed, len(items))
	used := uint64(0)
	for _, item := range items {
		used |= item.key
	}
	for shift := uint(0); used>>shift != 0; shift += digit {
		var next [1 << digit]int32
		for _, item := range items {
			next[item.key>>shift%(1<<digit)]++
		}
		sum := int32(0)
		for d, count := range &next {
			next[d], sum = sum, sum+count
		}
		for _, item := range items {
			d := item.key >> shift % (1 << digit)
			spare[next[d]] = item
			next[d]++
		}
		items, spare = spare, items
	}
	return items
}
