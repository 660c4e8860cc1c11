package solve

import (
	"container/heap"
	"slices"

	"pitwall/sim"
)

// needsCrawling is true for a small track with hazards on which no route is valid yet.
func needsCrawling(s *search) bool {
	const mostHazards, mostCheckpoints = 60, 30
	isSmall := s.track.Hazards() <= mostHazards && len(s.track.Checkpoints()) <= mostCheckpoints
	return isSmall && s.track.Hazards() > 0 && !s.record.replay().Result.Valid()
}

// crawl goes from halt to halt along the axes, and crosses no hazard. That is slow, but it finds a gap in a wall
// however far away and narrow it is.
func (s *search) crawl(until float64) {
	streets := newStreets(s.track)
	var route []byte
	at := s.track.Start()
	for _, id := range s.nearest[1:] {
		corners := streets.way(at, s.track.Fields()[id].Rect)
		if corners == nil || !s.isBefore(until) {
			return
		}
		for _, corner := range corners {
			route = appendStraight(route, corner.X-at.X, sim.East, sim.West)
			route = appendStraight(route, corner.Y-at.Y, sim.South, sim.North)
			at = corner
		}
	}
	s.record.Offer(sim.Route(route))
}

// streets are the lines along the edges of the checkpoints, and just outside those of the hazards. If there is any way
// around the hazards, there is one on them.
type streets struct {
	track  *sim.Track
	xs, ys []int
	near   []int
}

func newStreets(track *sim.Track) *streets {
	s := &streets{track: track, xs: []int{track.Start().X}, ys: []int{track.Start().Y}}
	for id, field := range track.Fields() {
		r := field.Rect
		if track.IsHazard(id) {
			r = r.Grown(1)
		} else if track.Kind(id) != sim.Checkpoint {
			continue
		}
		s.xs = append(s.xs, r.X1, r.X2)
		s.ys = append(s.ys, r.Y1, r.Y2)
	}
	s.xs = slices.Compact(slices.Sorted(slices.Values(s.xs)))
	s.ys = slices.Compact(slices.Sorted(slices.Values(s.ys)))
	return s
}

// crossroads is a place on the streets, by their indexes, with the direction in which the car has come.
type crossroads struct{ at, heading sim.Point }

// walk is the cheapest known way to a crossroads.
type walk struct {
	crossroads
	cost   float64
	before *walk
}

func (s *streets) point(c crossroads) sim.Point { return sim.Point{X: s.xs[c.at.X], Y: s.ys[c.at.Y]} }

// way lists the corners from a point on the streets into a goal, with the end. It is nil if there is no way.
func (s *streets) way(from sim.Point, goal sim.Rect) []sim.Point {
	start := crossroads{at: sim.Point{X: slices.Index(s.xs, from.X), Y: slices.Index(s.ys, from.Y)}}
	open := &walks{{crossroads: start}}
	isDone := map[crossroads]bool{}
	for open.Len() > 0 {
		w, _ := heap.Pop(open).(*walk)
		if isDone[w.crossroads] {
			continue
		}
		isDone[w.crossroads] = true
		if goal.Contains(s.point(w.crossroads)) {
			return s.cornersOf(w)
		}
		for _, heading := range []sim.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			if next := s.step(w, heading); next != nil && !isDone[next.crossroads] {
				heap.Push(open, next)
			}
		}
	}
	return nil
}

// step is nil where the street ends, or meets a hazard.
func (s *streets) step(w *walk, heading sim.Point) *walk {
	const stepsPerUnit, stepsPerHalt = 0.1, 8
	next := &walk{crossroads: crossroads{at: w.at.Add(heading), heading: heading}, cost: w.cost, before: w}
	if !(sim.Rect{X2: len(s.xs) - 1, Y2: len(s.ys) - 1}).Contains(next.at) {
		return nil
	}
	from, to := s.point(w.crossroads), s.point(next.crossroads)
	s.near = s.track.Touching(sim.Span(from, to), s.near[:0])
	if slices.ContainsFunc(s.near, s.track.IsHazard) {
		return nil
	}
	next.cost += stepsPerUnit * to.Sub(from).Length()
	if heading != w.heading {
		next.cost += stepsPerHalt
	}
	return next
}

func (s *streets) cornersOf(end *walk) []sim.Point {
	corners := []sim.Point{s.point(end.crossroads)}
	for w := end; w.before != nil; w = w.before {
		if w.heading != w.before.heading {
			corners = append(corners, s.point(w.before.crossroads))
		}
	}
	slices.Reverse(corners)
	return corners
}

// walks is a heap, with the cheapest on top.
type walks []*walk

func (h walks) Len() int           { return len(h) }
func (h walks) Less(i, j int) bool { return h[i].cost < h[j].cost }
func (h walks) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }

func (h *walks) Push(item any) {
	w, _ := item.(*walk)
	*h = append(*h, w)
}

func (h *walks) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
