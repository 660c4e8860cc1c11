package sim

import "strings"

// Move is one letter of a route.
type Move byte

// The five moves.
const (
	North Move = 'N'
	South Move = 'S'
	West  Move = 'W'
	East  Move = 'E'
	Drift Move = 'D'
)

// Moves lists every move.
const Moves Route = "DNSWE"

var thrusts = [256]struct{ x, y int8 }{North: {0, -1}, South: {0, 1}, West: {-1, 0}, East: {1, 0}}

// Thrust is what the move adds to the velocity.
func (m Move) Thrust() Point { return Point{int(thrusts[m].x), int(thrusts[m].y)} }

// Route is a string of moves and nothing else. Text from outside becomes one through a Scanner.
type Route string

// Move is the move that leads from step i to step i+1.
func (r Route) Move(i int) Move { return Move(r[i]) }

// Symmetry is a flip or a turn. It lists what becomes of each of the Moves.
type Symmetry string

// The symmetries.
const (
	LeftToRight   Symmetry = "DNSEW"
	UpsideDown    Symmetry = "DSNWE"
	Clockwise     Symmetry = "DEWNS"
	Anticlockwise Symmetry = "DWESN"
)

// Turned is the route flipped or turned.
func (r Route) Turned(s Symmetry) Route {
	turn := func(move rune) rune { return rune(s[strings.IndexRune(string(Moves), move)]) }
	return Route(strings.Map(turn, string(r)))
}

// Car is a position and a velocity.
type Car struct{ Pos, Vel Point }

// After is the car one move later.
func (c Car) After(m Move) Car {
	vel := c.Vel.Add(m.Thrust())
	return Car{c.Pos.Add(vel), vel}
}

// Rest is where the car stops if it brakes now, always against its faster axis.
func (c Car) Rest() Point {
	// Braking one axis alone takes a closed form; once both are level they take turns.
	x, y := max(c.Vel.X, -c.Vel.X), max(c.Vel.Y, -c.Vel.Y)
	level := min(x, y)
	lead := max(x, y) - level
	fast, slow := lead*level+lead*(lead-1)/2, lead*level
	way := Point{fast, slow}
	if y > x {
		way = Point{slow, fast}
	}
	way = way.Add(Point{level * (level - 1), level * level})
	if c.Vel.X < 0 {
		way.X = -way.X
	}
	if c.Vel.Y < 0 {
		way.Y = -way.Y
	}
	return c.Pos.Add(way)
}
