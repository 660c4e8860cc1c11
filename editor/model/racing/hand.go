package racing

import (
	"slices"

	"pitwall/editor/model/document"
	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim"
)

// Hand is driving by hand. It continues the route of the car in focus from the player's step, and makes the result
// the document's route, so that each move can be undone.
type Hand struct {
	Race     *Race
	Document *document.Document
	Player   *Player
}

// car is the one whose route the next move continues, or nil for a new route. That is the car in focus. But the
// racing line is taken over only part of the way; at its end, the user's own route goes on.
func (h Hand) car() *Car {
	car := h.Race.Focus()
	if car != nil && isLine(car) && h.Player.AtEnd() {
		car = nil
		if i := slices.IndexFunc(h.Race.cars, func(each *Car) bool { return each.Role == Own }); i >= 0 {
			car = h.Race.cars[i]
		}
	}
	if car == nil || car.Ghost && car.Role != Own {
		return nil
	}
	return car
}

// Route is the route that the next move continues, or empty.
func (h Hand) Route() sim.Route {
	if car := h.car(); car != nil {
		return car.Route
	}
	return ""
}

// Set makes a route the user's own, and puts its car in focus.
func (h Hand) Set(name string, moves sim.Route) {
	route := document.Route{Name: name, Moves: moves, Present: true}
	h.Race.showOwn(route)
	h.Document.SetRoute(route)
}

const handName = "By hand"

// driven is the route up to the player's step.
func (h Hand) driven() sim.Route {
	route := h.Route()
	if h.Player.AtEnd() {
		return route
	}
	return route[:min(len(route), int(h.Player.Step()))]
}

// branch makes moves the user's own route. If they do not continue the user's earlier route, that one stays as a
// ghost. A solver's route becomes a ghost in any case.
func (h Hand) branch(moves sim.Route) {
	if earlier := h.Race.own.Moves; earlier != "" && h.driven() != earlier {
		h.Race.putGhost(Previous, "Before the branch", earlier)
	}
	h.Set(handName, moves)
	h.Player.Seek(race.Finished)
}

// Add drives one move on.
func (h Hand) Add(move sim.Move) { h.branch(h.driven() + sim.Route(move)) }

// TakeBack drops the last move.
func (h Hand) TakeBack() {
	if route := h.driven(); route != "" {
		h.branch(route[:len(route)-1])
	}
}

// Remove takes cars off the track. For the user's own, that is a step to undo.
func (h Hand) Remove(which func(*Car) bool) {
	if slices.ContainsFunc(h.Race.cars, func(car *Car) bool { return car.Role == Own && which(car) }) {
		h.Document.SetRoute(document.Route{})
	}
	h.Race.Remove(which)
}

// Car is the car where the next move starts.
func (h Hand) Car() (car sim.Car, ok bool) {
	if h.Route() == "" {
		return sim.Car{Pos: h.Race.track.Start()}, h.Race.track.Raceable() == nil
	}
	if replay := h.Race.Replay(h.car()); replay != nil {
		return replay.At(len(h.driven())).Car, true
	}
	return car, false
}

// Follow keeps the race on the document's track, with the document's route as its own car.
func (r *Race) Follow(d *document.Document) {
	d.Changed.Listen(func() {
		r.SetTrack(d.Track())
		if d.Route() != r.own {
			r.showOwn(d.Route())
		}
	})
}

// showOwn leaves the solvers' cars as ghosts until the next run, or brings them back if there is no route.
// The racing line makes way for a route.
func (r *Race) showOwn(route document.Route) {
	r.own = route
	var cars []*Car
	if route.Present {
		livery := render.Livery{Name: route.Name, Color: render.TeamColor(0)}
		cars = []*Car{{Livery: livery, Route: route.Moves, Driving: true, Role: Own}}
	}
	for _, car := range r.cars {
		if car.Role == Solver {
			car.Ghost = route.Present
		}
		makesWay := isLine(car) && route.Present
		if car.Role != Own && !makesWay {
			cars = append(cars, car)
		}
	}
	r.lineRests = r.lineRests || route.Present
	r.setCars(cars)
	r.Refresh()
}
