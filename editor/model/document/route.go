package document

import (
	"strings"

	"pitwall/sim"
)

// Route is the user's own route: driven by hand, typed, pasted or opened. Its zero value is none.
type Route struct {
	// Name is what its car is called.
	Name  string
	Moves sim.Route
	// Present is false if there is no route. A route of no moves is present.
	Present bool
}

// routeChange keeps the start of a route and puts another end on it, so that a step is small however long the route.
type routeChange struct {
	kept int
	end  Route
}

func routeChangeBetween(from, to Route) routeChange {
	kept := min(len(from.Moves), len(to.Moves))
	if from.Moves[:kept] != to.Moves[:kept] {
		return routeChange{0, to}
	}
	to.Moves = sim.Route(strings.Clone(string(to.Moves[kept:])))
	return routeChange{kept, to}
}

func (c routeChange) appliedTo(from Route) Route {
	c.end.Moves = from.Moves[:c.kept] + c.end.Moves
	return c.end
}

// Route is the user's own route.
func (d *Document) Route() Route { return d.now.route }

// SetRoute replaces the route as one undo step.
func (d *Document) SetRoute(route Route) {
	d.abandon()
	if route != d.now.route {
		before := d.now
		d.now.route = route
		back := stepBetween(d.now, before)
		back.id = d.StepID()
		back.name = "Route"
		d.done = append(d.done, back)
		d.undone = nil
	}
	d.Changed.Emit()
}

// RouteUnsaved reports whether the route has moves that no file holds.
func (d *Document) RouteUnsaved() bool {
	return d.now.route.Moves != "" && d.now.route.Moves != d.savedMoves
}

// MarkRouteSaved notes that a file holds these moves. It does nothing unless they are those of the present route.
func (d *Document) MarkRouteSaved(moves sim.Route) {
	if moves == d.now.route.Moves {
		d.savedMoves = moves
		d.Changed.Emit()
	}
}
