package rate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve"
	"pitwall/sim/solve/plan"
	"pitwall/sim/words"
)

// The kinds of a Loss's places.
const (
	LostToOrder    Kind = "lost_to_order"
	LostToBoosters Kind = "lost_to_boosters"
	LostToDriving  Kind = "lost_to_driving"
)

// Loss says why one route has less energy than another. Its parts add up to the difference, and any may be
// negative. How that is shared out among them is an estimate, since it rests on the racer's routes.
type Loss struct {
	// Order is what the order of the checkpoints costs, if both orders are driven well and without boosters.
	// Boosters is what the choice of boosters costs besides. Driving is the rest.
	Order, Boosters, Driving int64
	// Places are the worst of each kind, in the steps of the route that has lost.
	Places []Place
}

// Place is a stretch of a route that has cost it energy. It ends at the finding's Step.
type Place struct {
	Finding
	From int
	// Label is a word or two to mark it with.
	Label string
}

func (l Loss) String() string {
	return fmt.Sprintf("order %s, boosters %s, driving %s",
		words.Signed(-l.Order), words.Signed(-l.Boosters), words.Signed(-l.Driving))
}

// potential is what a route's choices are good for.
type potential struct {
	// redriven has the route's checkpoints and boosters in its order, driven as well as is known.
	redriven *sim.Replay
	// energy is that of redriven, and bare the same without boosters.
	energy, bare int64
}

// LossOf holds a route against a reference on the same track, as if energy never ran out. Both must reach every
// checkpoint. It takes four of the racer's drives. If ctx ends first, the loss means nothing.
func LossOf(ctx context.Context, mine, reference *sim.Replay) Loss {
	ample := solve.WithAmpleEnergy(mine.Track)
	mine = ample.Replay(mine.Trajectory)
	reference = ample.Replay(reference.Trajectory)
	own, other := potentialOf(ctx, mine), potentialOf(ctx, reference)
	if slices.Equal(mine.Order(), reference.Order()) {
		own.bare = max(own.bare, other.bare)
		other.bare = own.bare
		if slices.Equal(stopsOf(mine), stopsOf(reference)) {
			own.redriven = slices.MaxFunc([]*sim.Replay{own.redriven, other.redriven}, compareEnergies)
			own.energy = max(own.energy, other.energy)
			other.energy = own.energy
		}
	}
	own.fitBare(mine)
	other.fitBare(reference)
	loss := Loss{Order: other.bare - own.bare}
	loss.Boosters = other.energy - own.energy - loss.Order
	loss.Driving = reference.Result.Energy - mine.Result.Energy - loss.Order - loss.Boosters
	if loss.Order > 0 {
		loss.Places = append(loss.Places, otherWays(mine, reference)...)
	}
	if loss.Boosters > 0 {
		loss.Places = append(loss.Places, otherBoosters(mine, reference)...)
	}
	if loss.Driving > 0 {
		loss.Places = append(loss.Places, slowStretches(mine, own.redriven)...)
	}
	return loss
}

// fitBare leaves nothing to the boosters of a route that takes none.
func (p *potential) fitBare(route *sim.Replay) {
	if len(stopsOf(route)) == len(route.Track.Checkpoints()) {
		p.energy = p.bare
	}
}

func compareEnergies(a, b *sim.Replay) int { return cmp.Compare(a.Result.Energy, b.Result.Energy) }

// stopsOf lists the checkpoints and the boosters that a route collects, in its order and without hazards.
func stopsOf(route *sim.Replay) (ids []int) {
	for _, visit := range plan.Visits(route) {
		if !route.Track.IsHazard(visit.Field) {
			ids = append(ids, visit.Field)
		}
	}
	return ids
}

func potentialOf(ctx context.Context, route *sim.Replay) potential {
	track := route.Track
	stops := stopsOf(route)
	var hazards []sim.Field
	for _, booster := range track.Boosters() {
		if booster.Energy < 0 {
			hazards = append(hazards, booster)
		}
	}
	bareTrack, _ := sim.NewTrack(track.Checkpoints(), hazards) // a part of a track is within the limits
	racersBare := solve.RaceInOrder(ctx, bareTrack, route.Order())
	bare := max(racersBare.Result.Energy, bareTrack.Replay(route.Trajectory).Result.Energy)
	redriven := slices.MaxFunc([]*sim.Replay{route, solve.RaceInOrder(ctx, track, stops)}, compareEnergies)
	return potential{redriven: redriven, energy: redriven.Result.Energy, bare: bare}
}

// mostPlaces is how many places of each kind a loss has.
const mostPlaces = 3

func placeOf(route *sim.Replay, from, to int, kind Kind, label, message string) Place {
	area := route.At(from).Pos.Rect()
	for stretch := range route.Stretches(from, to) {
		area = area.Union(stretch.Bounds)
	}
	return Place{Finding{Kind: kind, Message: words.Sentence(message), Area: area, Step: to}, from, label}
}

// otherWays are my longest legs that the reference drives in neither direction.
func otherWays(mine, reference *sim.Replay) (places []Place) {
	legs := mine.Compare(reference).Legs
	comesFrom := map[int]int{}
	for _, leg := range legs {
		comesFrom[leg.Field] = leg.Reference.From
	}
	legs = slices.DeleteFunc(legs, func(leg sim.Leg) bool {
		isReversed := leg.Mine.From != 0 && comesFrom[leg.Mine.From] == leg.Field
		return mine.Track.Kind(leg.Field) != sim.Checkpoint || leg.SameWay() || isReversed
	})
	slices.SortStableFunc(legs, func(a, b sim.Leg) int { return cmp.Compare(b.Mine.Cost, a.Mine.Cost) })
	for _, leg := range legs[:min(len(legs), mostPlaces)] {
		from, _ := mine.CollectedAt(leg.Mine.From)
		const format = "the leg from checkpoint %d to %d takes %s, and the better order does without it"
		message := fmt.Sprintf(format, leg.Mine.From+1, leg.Field+1, words.Count(leg.Mine.Step-from, "step"))
		places = append(places, placeOf(mine, from, leg.Mine.Step, LostToOrder, "order", message))
	}
	return places
}

// otherBoosters are the richest boosters that only one of the two routes takes.
func otherBoosters(mine, reference *sim.Replay) (places []Place) {
	track := mine.Track
	legs := slices.DeleteFunc(mine.Compare(reference).Legs, func(leg sim.Leg) bool {
		return track.Role(leg.Field) != sim.BoosterRole || leg.Mine.Reached == leg.Reference.Reached
	})
	energy := func(leg sim.Leg) int64 { return track.Fields()[leg.Field].Energy }
	slices.SortStableFunc(legs, func(a, b sim.Leg) int { return cmp.Compare(energy(b), energy(a)) })
	for _, leg := range legs[:min(len(legs), mostPlaces)] {
		message := "the better route also takes "
		step := mine.Approach(leg.Field).Step
		if leg.Mine.Reached {
			message = "the better route leaves out "
			step = leg.Mine.Step
		}
		message += track.Name(leg.Field) + ", which gives " + words.Number(energy(leg))
		place := placeOf(mine, step, step, LostToBoosters, track.Name(leg.Field), message)
		place.Area = place.Area.Union(track.Fields()[leg.Field].Rect)
		places = append(places, place)
	}
	return places
}

// slowStretches are my legs that cost most against the same legs of a route with my own stops. The steps after my
// last checkpoint count as a leg too.
func slowStretches(mine, redriven *sim.Replay) (places []Place) {
	comparison := mine.Compare(redriven)
	type stretch struct {
		from, to int
		lost     int64
	}
	stretches := []stretch{{*mine.Result.FinishStep, mine.Result.Steps, -comparison.Rest}}
	for _, leg := range comparison.Legs {
		if from, _ := mine.CollectedAt(leg.Mine.From); leg.SameWay() {
			stretches = append(stretches, stretch{from, leg.Mine.Step, -leg.Gain})
		}
	}
	stretches = slices.DeleteFunc(stretches, func(s stretch) bool { return s.lost <= 0 || s.from == s.to })
	slices.SortStableFunc(stretches, func(a, b stretch) int { return cmp.Compare(b.lost, a.lost) })
	for _, s := range stretches[:min(len(stretches), mostPlaces)] {
		const format = "steps %s to %s cost %s more energy than a good line in the same order"
		message := fmt.Sprintf(format, words.Number(s.from), words.Number(s.to), words.Number(s.lost))
		places = append(places, placeOf(mine, s.from, s.to, LostToDriving, "driving "+words.Signed(-s.lost), message))
	}
	return places
}
