// Package racing is the window's model of the cars on the track: their routes, the solver runs
// behind them, their verdicts and the playback clock. It needs no window.
//
// A [Race] holds a track and a list of [Car]s, of which the first is in focus. Routes come to it from three sides:
// a [Runner] runs solvers and gives each a car with a [Run], a [Hand] drives the document's own route, and
// the built-in solver gives routes through [Race.ShowFound] and a [LiveLine]. After each change, [Race.Refresh] has
// the referee drive every route, in the background if the race is large, and then emits Changed. The views draw
// [Race.Racers] at the step of the [Player].
//
// A [Watcher] says when the solvers' files have changed, and [Known] remembers the routes that were valid.
package racing

import (
	"slices"
	"time"

	"pitwall/editor/model/document"
	"pitwall/editor/model/event"
	"pitwall/editor/model/work"
	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim"
)

// Role is why a car is on the track.
type Role int

// There is at most one car of each role but Solver and Kept.
const (
	Solver Role = iota
	// Own has the document's route.
	Own
	// Line has the best route that the built-in solver knows. It is nobody's work, and gives way to other routes.
	Line
	// Improved has the route that the built-in solver has made of another.
	Improved
	// Fitted has the route that the energies were just fitted to. It goes with the next edit.
	Fitted
	// Previous has the route that a rerun or a branch has replaced.
	Previous
	// Best has the best known route.
	Best
	// Kept is a ghost that the user has asked for.
	Kept
)

// Car is a route on the track. It may have none yet.
type Car struct {
	// IsDriver marks the route of a driver that rates the track. Like the racing line, it gives the solution away.
	IsDriver bool
	render.Livery
	Route sim.Route
	// Driving is false while there is no route, which differs from the empty route.
	Driving bool
	// Ghost marks a car that is there only for comparison, and is drawn faintly.
	Ghost bool
	// Hidden keeps the car off the track, but on the list.
	Hidden bool
	Role   Role
	// Run is the solver run that the route came from, if any.
	Run *Run

	replay *sim.Replay
	found  Found
}

// Race is a track with the cars on it and their verdicts. It belongs to the window's goroutine.
type Race struct {
	// Changed is emitted when the cars or their verdicts change.
	Changed event.Signal

	track  *sim.Track
	cars   []*Car // the first is the one in focus
	own    document.Route
	racers []race.Racer
	misses []sim.Miss

	// verdicts and explanations do the work on a race that is too large to be judged within an edit.
	verdicts, explanations *work.Slot
	// version counts the changes. judged is the version that racers are for.
	version, judged       int
	lastEdit, lastVerdict time.Time

	// lineFollows is true while a LiveLine keeps the racing line up to date. lineRests is true from when the user
	// asks for a route until the next edit. The line is not searched for meanwhile.
	lineFollows, lineRests bool

	compared compared
	drawn    drawn
}

// New starts without cars.
func New(post event.Post) *Race {
	return &Race{track: sim.EmptyTrack(), verdicts: work.NewSlot(post), explanations: work.NewSlot(post)}
}

// Track is the track that the cars are judged on.
func (r *Race) Track() *sim.Track { return r.track }

// Cars lists the cars. The first is in focus.
func (r *Race) Cars() []*Car { return r.cars }

// Focus is the car whose verdict, log and drawings are shown. It is nil if there are no cars.
func (r *Race) Focus() *Car {
	if len(r.cars) == 0 {
		return nil
	}
	return r.cars[0]
}

// Pending reports whether a change is still being judged. Racers are then those from before it.
func (r *Race) Pending() bool { return r.judged != r.version }

// Racer returns a car in the form that a race.Scene takes, even if it is hidden. ok is false if the car has no
// judged route.
func (r *Race) Racer(car *Car) (racer race.Racer, ok bool) { return car.racer(), car.replay != nil }

func (c *Car) racer() race.Racer {
	racer := race.Racer{Livery: c.Livery, Replay: c.replay, Ghost: c.Ghost, Advice: isLine(c)}
	racer.Private = c.Role == Line || c.Role == Fitted || c.IsDriver
	if c.Run != nil && c.Run.Void() {
		racer.Void = c.Run.Outcome.Result.Verdict
		racer.Ghost = true
	}
	return racer
}

// Racers are the cars in view that have a route, for a scene.
func (r *Race) Racers() []race.Racer { return r.racers }

// Misses are those of the first racer.
func (r *Race) Misses() []sim.Miss { return r.misses }

// Replay is a car's judged route. It is nil if there is none, or none that is up to date.
func (r *Race) Replay(car *Car) *sim.Replay {
	if car == nil || r.Pending() {
		return nil
	}
	return car.replay
}

// Result is a car's verdict on the present track, if it has one.
func (r *Race) Result(car *Car) (result sim.Result, ok bool) {
	if car != nil && car.Run != nil && car.Run.Void() {
		return car.Run.Outcome.Result, true
	}
	if replay := r.Replay(car); replay != nil {
		return replay.Result, true
	}
	return result, false
}

// SetTrack has the cars judged again.
func (r *Race) SetTrack(track *sim.Track) {
	if track == r.track {
		return
	}
	hasSameFields := track.HasSameFields(r.track)
	r.track = track
	if hasSameFields { // new notes outdate nothing that a search has found
		r.Refresh()
		return
	}
	r.lineRests = false
	r.Remove(func(car *Car) bool { return car.Role == Fitted || isLine(car) && !hasAWay(track) })
}

// Show puts cars at the front of the race, in place of the solvers' cars. All other cars stay as ghosts, except
// for the racing line and an own route without moves.
func (r *Race) Show(cars ...*Car) {
	for _, car := range r.cars {
		if car.Role != Solver && !isLine(car) && (car.Role != Own || car.Route != "") {
			car.Ghost = true
			cars = append(slices.Clip(cars), car)
		}
	}
	r.cars = cars
	r.lineRests = true
	r.Refresh()
}

// AddGhost keeps a route to compare against, in place of the ghost of that role.
func (r *Race) AddGhost(role Role, name string, route sim.Route) {
	r.putGhost(role, name, route)
	r.Refresh()
}

func (r *Race) putGhost(role Role, name string, route sim.Route) {
	replaced := func(c *Car) bool { return c.Role == role && (role != Kept || c.Route == route) }
	ghost := &Car{Livery: render.Livery{Name: name}, Route: route, Driving: true, Ghost: true, Role: role}
	r.cars = append(slices.DeleteFunc(slices.Clone(r.cars), replaced), ghost)
}

// Remove takes cars off the track.
func (r *Race) Remove(which func(*Car) bool) {
	r.setCars(slices.DeleteFunc(slices.Clone(r.cars), which))
	r.Refresh()
}

// SetFocus moves a car to the front.
func (r *Race) SetFocus(car *Car) {
	r.cars = slices.Insert(slices.DeleteFunc(slices.Clone(r.cars), func(c *Car) bool { return c == car }), 0, car)
	r.Refresh()
}

// SetHidden hides or shows a car.
func (r *Race) SetHidden(car *Car, hidden bool) {
	car.Hidden = hidden
	r.Refresh()
}

// ShowOnly hides every other car. For nil it shows them all.
func (r *Race) ShowOnly(shown *Car) {
	for _, car := range r.cars {
		car.Hidden = shown != nil && car != shown
	}
	r.Refresh()
}
