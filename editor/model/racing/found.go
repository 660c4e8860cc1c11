package racing

import (
	"slices"

	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim/rate"
	"pitwall/sim/solve"
)

// LineName is the name of the car with the role Line.
const LineName = "Racing line"

// Found is a route of the built-in solver, with what the search has noted. That holds only for the route's track.
type Found struct {
	solve.Report
	Findings []rate.Finding
	// Marks are drawn on the track.
	Marks []race.Highlight
	// Searching means that the live line is still being improved.
	Searching bool
}

func foundCar(role Role, name string, found Found) *Car {
	car := &Car{Livery: render.Livery{Name: name, Color: render.TeamColor(0)}, Driving: true, Role: role}
	car.setFound(found)
	return car
}

func (c *Car) setFound(found Found) {
	c.found = found
	c.replay = found.Best
	c.Route = found.Best.Trajectory.Route()
}

// ShowFound puts a route of the built-in solver in focus, in place of the car of that role. All others become ghosts.
func (r *Race) ShowFound(role Role, name string, found Found) {
	others := slices.DeleteFunc(slices.Clone(r.cars), func(c *Car) bool { return c.Role == role || c.Role == Fitted })
	for _, other := range others {
		other.Ghost = true
	}
	r.cars = append([]*Car{foundCar(role, name, found)}, others...)
	r.lineRests = role != Fitted
	r.Refresh()
}

// Found is what the search has noted that found the car in focus. ok is false if that car is not of the built-in
// solver, or has been judged on another track since.
func (r *Race) Found() (found Found, ok bool) { return r.foundFor(r.Focus()) }

// Findings are those of the car in focus, or else those of the racing line. ok is false if no search has looked at
// the track as it is.
func (r *Race) Findings() (findings []rate.Finding, ok bool) {
	if found, _ := r.Found(); len(found.Findings) > 0 {
		return found.Findings, true
	}
	found, ok := r.foundFor(r.Line())
	return found.Findings, ok
}

func (r *Race) foundFor(car *Car) (found Found, ok bool) {
	if car == nil || car.found.Best == nil || !r.lags(car) && !car.found.Best.Track.HasSameFields(r.track) {
		return Found{}, false
	}
	return car.found, true
}

// lags reports whether a car keeps the verdict of the track that it was found on, since its next route is on the
// way. Judging it anew would show a missed checkpoint in every frame of a drag.
func (r *Race) lags(car *Car) bool { return car.Role == Line && r.lineFollows && !r.lineRests }

func isLine(car *Car) bool { return car.Role == Line }

// Line is the car with that role, or nil.
func (r *Race) Line() *Car {
	if i := slices.IndexFunc(r.cars, isLine); i >= 0 {
		return r.cars[i]
	}
	return nil
}

// putLine gives the racing line a new route. Beside other routes it is a ghost.
func (r *Race) putLine(found Found) {
	if line := r.Line(); line != nil {
		line.setFound(found)
	} else {
		line = foundCar(Line, LineName, found)
		line.Ghost = true
		r.setCars(append(slices.Clone(r.cars), line))
	}
	r.Refresh()
}

// setCars puts the racing line in focus if all cars are ghosts. A line that has made way for them may then come back.
func (r *Race) setCars(cars []*Car) {
	r.cars = cars
	if slices.ContainsFunc(cars, func(car *Car) bool { return !car.Ghost }) {
		return
	}
	r.lineRests = false
	if line := r.Line(); line != nil {
		line.Ghost = false
		r.cars = slices.Insert(slices.DeleteFunc(cars, isLine), 0, line)
	}
}
