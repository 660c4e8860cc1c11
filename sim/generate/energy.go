package generate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pitwall/sim"
)

// Margin is how much energy a track gives beyond what a known route needs, in per cent.
type Margin int64

// The margins that users choose from.
const (
	Generous Margin = 60
	Fair     Margin = 25
	Tight    Margin = 5
)

// Margins lists them from the easiest on.
func Margins() []Margin { return []Margin{Generous, Fair, Tight} }

func (m Margin) String() string {
	return map[Margin]string{Generous: "generous", Fair: "fair", Tight: "tight"}[m]
}

// ParseMargin reads a margin's name.
func ParseMargin(name string) (Margin, error) {
	for _, m := range Margins() {
		if m.String() == name {
			return m, nil
		}
	}
	return 0, fmt.Errorf("there is no margin %q; choose generous, fair or tight", name)
}

// FitEnergies gives each checkpoint the energy to get to the next one along a route, which
// makes the route valid. Boosters stay a bonus; losses on the way are paid for.
func FitEnergies(track *sim.Track, route sim.Route, margin Margin) (*sim.Track, error) {
	replay := track.Drive(route)
	if track.Raceable() != nil || len(replay.Missed(1)) > 0 {
		return nil, errors.New("energies need a route that reaches every checkpoint")
	}
	type visit struct{ step, id int }
	var visits []visit
	for id, f := range track.Fields() {
		if step, ok := replay.CollectedAt(id); ok && (track.Kind(id) == sim.Checkpoint || f.Energy < 0) {
			visits = append(visits, visit{step, id})
		}
	}
	// Within one step, losses come before the checkpoint that pays for the next leg.
	slices.SortFunc(visits, func(a, b visit) int { return cmp.Or(a.step-b.step, b.id-a.id) })
	fields, checkpoints := slices.Clone(track.Fields()), len(track.Checkpoints())
	for id := range checkpoints {
		fields[id].Energy = 0
	}
	payer := visit{}
	payUntil := func(step int) {
		steps := int64(step - payer.step)
		fields[payer.id].Energy += steps + (steps*int64(margin)+50)/100
	}
	for _, v := range visits {
		if track.Kind(v.id) == sim.Booster {
			fields[payer.id].Energy -= fields[v.id].Energy
		} else if v.step > 0 {
			payUntil(v.step)
			payer = v
		}
	}
	payUntil(len(route))
	// A reserve of two average legs' margins lets a solver start in its own way.
	fields[0].Energy += 1 + 2*int64(len(route)/checkpoints)*int64(margin)/100
	return sim.Assemble(fields, checkpoints, track.Notes())
}
