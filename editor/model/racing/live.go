package racing

import (
	"runtime"
	"slices"
	"time"

	"pitwall/editor/model/event"
	"pitwall/editor/model/work"
	"pitwall/sim"
	"pitwall/sim/rate"
	"pitwall/sim/solve"
	"pitwall/solverrun/builtin"
)

// MaxLiveFields is the size past which a track is searched only when the user asks.
const MaxLiveFields = 5000

// rounds are the times of the searches after an edit. The first is short enough to follow a drag.
var rounds = [...]time.Duration{
	12 * time.Millisecond, 50 * time.Millisecond, 150 * time.Millisecond, 400 * time.Millisecond,
	time.Second, 2 * time.Second, 2 * time.Second,
}

// firstFinalRound is the first of the rounds after which the line has settled if it has gained nothing.
const firstFinalRound = 5

// LiveLine keeps the race's racing line on the best route that it can find, through every edit.
// It belongs to the window's goroutine.
//
// After an edit it searches in ever longer rounds until the line has settled. A further edit ends any round but the
// first, so a line arrives even while edits keep coming.
type LiveLine struct {
	race  *Race
	known *Known
	slot  *work.Slot
	// solver is used by the slot's jobs alone.
	solver     *solve.Line
	on, paused bool

	// track and round are those of the search under way, or else of the next.
	track *sim.Track
	round int
	// last is the result of the last round. Its Best is nil before the first.
	last Found
}

// NewLiveLine starts switched off.
func NewLiveLine(r *Race, known *Known, post event.Post) *LiveLine {
	l := &LiveLine{race: r, known: known, slot: work.NewSlot(post), solver: new(solve.Line)}
	r.Changed.Listen(l.update)
	return l
}

// SetOn switches the line. Switching it off takes it from the track.
func (l *LiveLine) SetOn(on bool) {
	if on == l.on {
		return
	}
	l.on = on
	l.race.lineRests = false
	l.update()
	l.race.Remove(func(car *Car) bool { return isLine(car) && !on })
}

// SetPaused holds the search, so that it takes no time from solvers that are being timed.
func (l *LiveLine) SetPaused(paused bool) {
	if paused != l.paused {
		l.paused = paused
		l.update()
		l.race.Refresh()
	}
}

// Reset forgets all that was worked out, for another track.
func (l *LiveLine) Reset() {
	l.slot.Drop()
	l.solver = new(solve.Line)
	l.track = nil
	l.last = Found{}
	l.update()
}

// Close ends the search for good.
func (l *LiveLine) Close() { l.slot.Close() }

// Searching reports whether the line is on its way or may still improve.
func (l *LiveLine) Searching() bool { return l.slot.Busy() }

// WaitsToBeAsked reports whether the line is on, but the track too large for it.
func (l *LiveLine) WaitsToBeAsked() bool { return l.on && len(l.race.track.Fields()) > MaxLiveFields }

// hasAWay reports whether there is anywhere to drive to.
func hasAWay(track *sim.Track) bool { return track.Raceable() == nil && len(track.Fields()) > 1 }

// update starts the search that is due, and drops one that is no longer wanted.
func (l *LiveLine) update() {
	r := l.race
	r.lineFollows = l.on && !l.paused && !l.WaitsToBeAsked() && hasAWay(r.track)
	if !r.lineFollows || r.lineRests {
		l.slot.Drop()
		return
	}
	if l.slot.Busy() && (l.round == 0 || l.track == r.track) {
		return
	}
	if l.track != r.track {
		l.track = r.track
		l.round = 0
	}
	if l.round < len(rounds) {
		l.search()
	} else if r.Line() == nil {
		r.putLine(l.last)
	}
}

func (l *LiveLine) search() {
	track := l.track
	solver := l.solver
	limit := rounds[l.round]
	options := solve.Options{Seed: 1, Workers: 1}
	if l.round > 1 {
		options.Workers = runtime.GOMAXPROCS(0) / 2
	}
	// The solver knows its own last route, but not one of a check or the proof of a track that was just opened.
	if latest := l.known.latest; latest != "" && (l.last.Best == nil || latest != l.last.Best.Trajectory.Route()) {
		options.Known = []sim.Route{latest}
	}
	var others []sim.Route
	if l.round == 1 {
		others = l.known.Routes(track)
	}
	l.slot.Start(func(job *work.Job) func() {
		if job.Context.Err() != nil {
			return nil
		}
		options.Known = append(options.Known, bestValid(track, others)...)
		options.Spent = builtin.Clock(job.Context, limit)
		found := Found{Report: solver.Search(track, options)}
		found.Findings = slices.Concat(rate.OfFields(track), rate.OfRoute(found.Best))
		return func() { l.show(found) }
	})
}

// bestValid has the best of some routes, or nothing if none is valid.
func bestValid(track *sim.Track, routes []sim.Route) (best []sim.Route) {
	var bestResult sim.Result
	for _, route := range routes {
		if result := track.Judge(route); result.Beats(bestResult) {
			best = []sim.Route{route}
			bestResult = result
		}
	}
	return best
}

func (l *LiveLine) show(found Found) {
	gainedNothing := l.round >= firstFinalRound && !improves(found.Best, l.last.Best)
	l.round++
	if found.Proven || gainedNothing {
		l.round = len(rounds)
	}
	found.Searching = l.round < len(rounds) || l.track != l.race.track
	l.last = found
	l.known.latest = found.Best.Trajectory.Route()
	if !found.Searching && found.Best.Result.Valid() {
		l.known.rest(l.known.latest)
	}
	l.race.putLine(found)
}

// improves also counts a route that is not valid, but lacks less energy than the one before.
func improves(route, before *sim.Replay) bool {
	return route.Result.Beats(before.Result) || route.Shortfall < before.Shortfall
}
