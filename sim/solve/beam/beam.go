package beam

import (
	"math/bits"
	"slices"

	"pitwall/sim"
)

const (
	spread          = 2.5 // the checkpoints that a walker may fall behind the leader
	shortfallWeight = 3   // what it is worth to lack one energy less
	scoreBuckets    = 256 // into which the spread of a beam's scores is divided
	workPerLook     = 256 // walkers that are moved between two looks at the clock
)

// walker is one of the cars of a beam.
type walker struct {
	car       sim.Car
	energy    int64
	shortfall int64   // the most energy that it has lacked so far
	earned    float64 // the worth of its fields
	score     float64 // less is better
	set       uint64  // a hash of its fields
	pickups   *pickup // its fields, the latest first
	link      int32   // its parent's index in the step before times 8, plus the move
	collects  bool    // the last move led into new fields, which pickups does not list yet
}

// key is a hash of the car and its fields. It is never 0.
func (w *walker) key() uint64 {
	pos, vel := w.car.Pos, w.car.Vel
	return scramble(w.set+uint64(pos.X<<44+pos.Y<<24+vel.X<<12+vel.Y)) | 1<<63
}

// beam drives many cars side by side over real steps, and keeps the most promising after each step.
// A car without energy drives on at a penalty, so that the search learns how much is lacking.
type beam struct {
	track    *sim.Track
	worths   []float64 // by checkpoint
	walkers  []walker
	links    [][]int32 // by step, those of the walkers
	takenAt  [][]int32 // by field: the steps at which any walker has collected it
	work     int       // walkers moved so far
	lookedAt int       // the work at the last look at the clock

	children []walker
	seen     []uint64
	ids      []int
}

// newBeam starts with one car at the track's start.
func newBeam(track *sim.Track, worths []float64) *beam {
	b := &beam{track: track, worths: worths, takenAt: make([][]int32, len(track.Fields()))}
	start := walker{car: sim.Car{Pos: track.Start()}, pickups: noPickups()}
	b.collect(&start, b.uncollected(&start, start.car.Pos.Rect()))
	b.notePickups(&start)
	b.walkers = []walker{start}
	return b
}

// steps is how far the walkers have come.
func (b *beam) steps() int { return len(b.links) }

// leader is the walker with the best score.
func (b *beam) leader() *walker { return &b.walkers[0] }

// advance makes one step and keeps up to width walkers.
func (b *beam) advance(width int) {
	size := 1 << bits.Len(uint(2*len(sim.Moves)*len(b.walkers)))
	b.seen = slices.Grow(b.seen[:0], size)[:size]
	clear(b.seen)
	b.children = b.children[:0]
	for i := range b.walkers {
		b.expand(i)
	}
	b.work += len(b.walkers)
	b.keepBest(width)
	links := make([]int32, len(b.walkers))
	b.links = append(b.links, links)
	for i := range b.walkers {
		links[i] = b.walkers[i].link
		b.notePickups(&b.walkers[i])
	}
}

func (b *beam) expand(index int) {
	parent := &b.walkers[index]
	near := b.uncollected(parent, parent.car.Pos.Add(parent.car.Vel).Rect().Grown(1))
	for m := range len(sim.Moves) {
		b.children = append(b.children, *parent)
		child := &b.children[len(b.children)-1]
		child.car = parent.car.After(sim.Moves.Move(m))
		child.link = int32(index*8 + m)
		child.energy--
		b.collect(child, near)
		if !b.isNew(child) {
			b.children = b.children[:len(b.children)-1]
			continue
		}
		child.shortfall = max(child.shortfall, 1-child.energy)
		child.score = shortfallWeight*float64(child.shortfall) - child.earned
	}
}

// uncollected lists the fields in an area that a walker does not have. It is good until the next call.
func (b *beam) uncollected(w *walker, area sim.Rect) []int {
	b.ids = b.track.Touching(area, b.ids[:0])
	return slices.DeleteFunc(b.ids, func(id int) bool { return b.has(w, id) })
}

// has reports whether a field is among a walker's pickups.
func (b *beam) has(w *walker, field int) bool {
	return w.pickups.holds(int32(field), b.takenAt[field])
}

// collect credits a walker with those of the fields that it is in.
func (b *beam) collect(w *walker, ids []int) {
	for _, id := range ids {
		if field := &b.track.Fields()[id]; field.Contains(w.car.Pos) {
			w.energy += field.Energy
			if id < len(b.worths) {
				w.earned += b.worths[id]
			}
			w.set += scramble(uint64(id) + 1)
			w.collects = true
		}
	}
}

// notePickups lists a walker's new fields. Only the walkers that are kept are worth the allocation.
func (b *beam) notePickups(w *walker) {
	if !w.collects {
		return
	}
	w.collects = false
	step := int32(b.steps())
	for _, id := range b.uncollected(w, w.car.Pos.Rect()) {
		w.pickups = w.pickups.with(int32(id), step)
		if at, listed := slices.BinarySearch(b.takenAt[id], step); !listed {
			b.takenAt[id] = slices.Insert(b.takenAt[id], at, step)
		}
	}
}

// isNew reports whether no other child of this step has the same state.
func (b *beam) isNew(w *walker) bool {
	key := w.key()
	mask := uint64(len(b.seen) - 1)
	for i := key & mask; b.seen[i] != key; i = (i + 1) & mask {
		if b.seen[i] == 0 {
			b.seen[i] = key
			return true
		}
	}
	return false
}

func leadWithBest(walkers []walker) {
	best := 0
	for i := range walkers {
		if walkers[i].score < walkers[best].score {
			best = i
		}
	}
	walkers[0], walkers[best] = walkers[best], walkers[0]
}

// keepBest makes up to count children the walkers, with the leader first. Counting scores in buckets
// is several times faster than sorting them.
func (b *beam) keepBest(count int) {
	candidates := b.children
	leadWithBest(candidates)
	least := candidates[0].score
	bucket := func(w *walker) int { return int(min((w.score-least)*(scoreBuckets/spread), scoreBuckets)) }
	var counts [scoreBuckets + 1]int32
	for i := range candidates {
		counts[bucket(&candidates[i])]++
	}
	last, room := 0, int32(count)
	for last < scoreBuckets-1 && counts[last] < room {
		room -= counts[last]
		last++
	}
	b.walkers = b.walkers[:0]
	for i := range candidates {
		at := bucket(&candidates[i])
		if at == last {
			room--
		}
		if at < last || at == last && room >= 0 {
			b.walkers = append(b.walkers, candidates[i])
		}
	}
}

// dueForLook is true once each time that the beam has done enough work to look at the clock.
func (b *beam) dueForLook() bool {
	if b.work < b.lookedAt+workPerLook {
		return false
	}
	b.lookedAt = b.work
	return true
}

// route is the moves of the leader.
func (b *beam) route() sim.Route {
	index := 0
	moves := make([]byte, b.steps())
	for step := b.steps() - 1; step >= 0; step-- {
		link := b.links[step][index]
		moves[step] = sim.Moves[link%8]
		index = int(link / 8)
	}
	return sim.Route(moves)
}

// scramble spreads the bits of a number over a hash.
func scramble(n uint64) uint64 {
	high, low := bits.Mul64(n^0xa0761d6478bd642f, n+0x9e3779b97f4a7c15)
	return high ^ low
}
