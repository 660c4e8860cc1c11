package racing

import (
	"slices"

	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim"
)

// Note is a finding of the built-in solver about an area of the track and a step of the route.
type Note struct {
	Text string
	Area sim.Rect
	Step int
	// Mark, if set, is drawn on the track.
	Mark *race.Highlight
}

// found is what a search has noted. It holds only for its track.
type found struct {
	track *sim.Track
	notes []Note
	marks []race.Highlight
}

// ShowFound puts a route of the built-in solver in focus. All other cars become ghosts.
func (r *Race) ShowFound(name string, replay *sim.Replay, notes []Note) {
	car := &Car{
		Livery:  render.Livery{Name: name, Color: render.TeamColor(0)},
		Route:   replay.Trajectory.Route(),
		Driving: true,
		Role:    Par,
	}
	car.found = found{track: replay.Track, notes: notes}
	for _, note := range notes {
		if note.Mark != nil {
			car.found.marks = append(car.found.marks, *note.Mark)
		}
	}
	others := slices.DeleteFunc(slices.Clone(r.cars), func(c *Car) bool { return c.Role == Par })
	for _, other := range others {
		other.Ghost = true
	}
	r.cars = append([]*Car{car}, others...)
	r.Refresh()
}

func (r *Race) found() found {
	if car := r.Focus(); car != nil && car.found.track == r.track {
		return car.found
	}
	return found{}
}

// Notes are those of the search that found the car in focus.
func (r *Race) Notes() []Note { return r.found().notes }

// Highlights are the marks of the Notes.
func (r *Race) Highlights() []race.Highlight { return r.found().marks }
