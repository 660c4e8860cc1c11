package show

import (
	"time"

	"pitwall/render"
	"pitwall/sim"
)

// viewTime lies between two planned views. The camera glides from one to the next.
const viewTime = 1500 * time.Millisecond

// box is a part of the track.
type box struct{ low, high render.Vec }

// boxOf grows an area to a least side.
func boxOf(area sim.Rect, side float64) box {
	size := render.VecOf(area.Size())
	middle := render.VecOf(area.Min()).Add(size.Times(0.5))
	half := render.XY(max(size.X, side), max(size.Y, side)).Times(0.5)
	return box{middle.Sub(half), middle.Add(half)}
}

// planViews gives each view all that happens from the one before to the one after, so the glide loses no car.
// The first and the last show the whole track.
func (h *heat) planViews() []box {
	const smallest, closest = 20, 0.4
	track := h.scene.Track.Bounds()
	side := max(track.Size().X, track.Size().Y)
	near := track.Grown(smallest + side/5)
	views := make([]box, h.Length/viewTime+2)
	for i := range views {
		at := time.Duration(i) * viewTime
		area, found := h.action(int(h.stepAt(at-viewTime)), int(h.stepAt(at+viewTime))+1, track, near)
		if i == 0 || !found {
			area = track
		} else if at+viewTime > h.Length {
			area = area.Union(track)
		}
		views[i] = boxOf(area, max(smallest, closest*float64(side)))
	}
	return views
}

// action is the box around the cars that drive in some steps, as far as they stay near the track.
// A car that will not finish counts only on the track itself, since it may be leaving for good.
func (h *heat) action(from, to int, track, near sim.Rect) (area sim.Rect, found bool) {
	const looks = 40
	for _, racer := range h.scene.Racers {
		for i := 0; i <= looks && from <= racer.Replay.Result.Steps; i++ {
			at := racer.StateAt(float64(from + (to-from)*i/looks)).Pos
			if !near.Contains(at) || !racer.Replay.Result.Valid() && !track.Contains(at) {
				continue
			}
			if !found {
				area = at.Rect()
				found = true
			}
			area = area.Union(at.Rect())
		}
	}
	return area, found
}

func (h *heat) viewAt(at time.Duration) box {
	at = min(max(at, 0), h.Length)
	from := at.Truncate(viewTime)
	a, b := h.views[at/viewTime], h.views[at/viewTime+1]
	share := eased(at, from, from+viewTime)
	return box{a.low.Add(b.low.Sub(a.low).Times(share)), a.high.Add(b.high.Sub(a.high).Times(share))}
}
