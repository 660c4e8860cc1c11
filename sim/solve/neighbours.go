package solve

import (
	"slices"

	"pitwall/sim"
)

// nearestOf lists for each point the places of up to k others, nearest first.
func nearestOf(points []sim.Point, k int) [][]int32 {
	byX := make([]int32, len(points))
	for i := range byX {
		byX[i] = int32(i)
	}
	slices.SortFunc(byX, func(a, b int32) int { return points[a].X - points[b].X })
	lists := make([][]int32, len(points))
	gaps := make([]int, 0, k+1)
	for rank, self := range byX {
		list := make([]int32, 0, k+1)
		gaps = gaps[:0]
		// Sweep outwards until the distance in x alone is too large.
		consider := func(rank int) bool {
			if rank < 0 || rank >= len(byX) {
				return false
			}
			d := points[byX[rank]].Sub(points[self])
			if gap := d.X*d.X + d.Y*d.Y; len(gaps) < k || gap < gaps[k-1] {
				at, _ := slices.BinarySearch(gaps, gap)
				gaps, list = slices.Insert(gaps, at, gap), slices.Insert(list, at, byX[rank])
				gaps, list = gaps[:min(k, len(gaps))], list[:min(k, len(list))]
			}
			return len(gaps) < k || d.X*d.X < gaps[k-1]
		}
		for offset, left, right := 1, true, true; left || right; offset++ {
			left, right = left && consider(rank-offset), right && consider(rank+offset)
		}
		lists[self] = list
	}
	return lists
}
