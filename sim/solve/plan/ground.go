package plan

import (
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve/leg"
)

// Ground knows the hazards that a route can avoid. It never changes, so goroutines may share it.
type Ground struct {
	hazards *sim.Track
	terrain terrain
}

// NewGround takes the ground of an earlier version of the track, or nil. It returns that if the hazards are the same.
func NewGround(track *sim.Track, earlier *Ground) *Ground {
	var avoidable []sim.Field
	for _, field := range track.Boosters() {
		if field.Energy < 0 && !field.Contains(track.Start()) && !coversCheckpoint(track, field.Rect) {
			avoidable = append(avoidable, field)
		}
	}
	if earlier != nil && slices.Equal(earlier.hazards.Fields(), avoidable) {
		return earlier
	}
	hazards, _ := sim.NewTrack(nil, avoidable) // a part of a track is within the limits
	return &Ground{hazards: hazards, terrain: terrainOf(hazards)}
}

// coversCheckpoint looks only at the middle of the area, which keeps it quick among many large hazards.
func coversCheckpoint(track *sim.Track, area sim.Rect) bool {
	const fewFields = 1000
	where := area
	if len(track.Boosters()) > fewFields {
		where = area.Centre().Rect()
	}
	var buffer [16]int
	return slices.ContainsFunc(track.Touching(where, buffer[:0]), func(id int) bool {
		return track.Kind(id) == sim.Checkpoint && area.Union(track.Fields()[id].Rect) == area
	})
}

// IsOpen reports whether there is nothing to avoid.
func (g *Ground) IsOpen() bool { return g.terrain.cells == nil }

// IsCrowded reports whether hazards are so many that they decide a plan's order.
func (g *Ground) IsCrowded(p Plan) bool {
	const leastShare = 3 // one in so many straight lines between its stops crosses one
	const samples = 14
	covered := 0
	for i := 1; i < len(p); i++ {
		from := leg.Motion{Pos: leg.VectorOf(p[i-1].Car.Pos)}
		to := leg.Motion{Pos: leg.VectorOf(p[i].Car.Pos)}
		if g.Friction(from, to, samples) > 0 {
			covered++
		}
	}
	return covered*leastShare > len(p)
}

// AppendEntered adds the hazards that a step enters to a list.
func (g *Ground) AppendEntered(list []sim.Field, from, to sim.Point) []sim.Field {
	if g.terrain.at(to)&touched == 0 {
		return list
	}
	var buffer [8]int
	for _, id := range g.hazards.Touching(to.Rect(), buffer[:0]) {
		if field := g.hazards.Fields()[id]; !field.Contains(from) {
			list = append(list, field)
		}
	}
	return list
}

// Loss is the energy that a step loses.
func (g *Ground) Loss(from, to sim.Point) (loss int64) {
	if g.terrain.at(to)&touched == 0 {
		return 0
	}
	var buffer [4]sim.Field
	for _, hazard := range g.AppendEntered(buffer[:0], from, to) {
		loss -= hazard.Energy
	}
	return loss
}

// LossBetween is the energy that the shortest leg between two states loses.
func (g *Ground) LossBetween(car, goal sim.Car) (loss int64) {
	var buffer [64]byte
	for _, move := range leg.Append(buffer[:0], car, goal) {
		from := car.Pos
		car = car.After(sim.Move(move))
		loss += g.Loss(from, car.Pos)
	}
	return loss
}

// Survives reports whether a car can keep out of the deadly hazards where it is, and for some more steps.
// It errs towards yes.
func (g *Ground) Survives(car sim.Car, steps int) bool {
	if g.terrain.at(car.Pos)&deadly != 0 {
		return false
	}
	if steps == 0 {
		return true
	}
	car.Pos = car.Pos.Add(car.Vel)
	for _, thrust := range &Thrusts {
		if g.Survives(sim.Car{Pos: car.Pos.Add(thrust), Vel: car.Vel.Add(thrust)}, steps-1) {
			return true
		}
	}
	return false
}

// Thrusts has the thrust of each of sim.Moves.
var Thrusts = func() (all [len(sim.Moves)]sim.Point) {
	for i := range all {
		all[i] = sim.Moves.Move(i).Thrust()
	}
	return all
}()

// Toll is what it costs to stop in this state: its hazards, or the deadly ones that it cannot avoid on either side.
func (g *Ground) Toll(car sim.Car) float64 {
	const steps = 3
	if g.IsOpen() {
		return 0
	}
	// Driven backwards, a route obeys the same rules.
	backwards := sim.Car{Pos: car.Pos.Sub(car.Vel), Vel: car.Vel.Times(-1)}
	if !g.Survives(car, steps) || !g.Survives(backwards, steps-1) {
		return DeadlyLoss
	}
	return float64(g.Loss(backwards.Pos, car.Pos))
}

// Cost is leg.Time with the friction.
func (g *Ground) Cost(a, b sim.Car) float64 {
	time := leg.Time(a, b)
	if g.IsOpen() {
		return time
	}
	return time + g.Friction(leg.MotionOf(a), leg.MotionOf(b), time)
}
