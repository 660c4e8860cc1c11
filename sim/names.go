package sim

import (
	"strconv"

	"pitwall/sim/words"
)

// Role is what a field is to people. Unlike in a [Kind], hazards are not boosters.
type Role uint8

// The roles.
const (
	CheckpointRole Role = iota
	BoosterRole
	HazardRole
)

func (r Role) String() string { return [...]string{"checkpoint", "booster", "hazard"}[r] }

// Kind is the list that fields of this role belong to.
func (r Role) Kind() Kind {
	if r == CheckpointRole {
		return Checkpoint
	}
	return Booster
}

// Role is the role of the field with this ID.
func (t *Track) Role(id int) Role {
	switch {
	case t.Kind(id) == Checkpoint:
		return CheckpointRole
	case t.IsHazard(id):
		return HazardRole
	}
	return BoosterRole
}

func (t *Track) countHazardsBefore() []int32 {
	counts := make([]int32, len(t.Boosters()))
	hazards := int32(0)
	for i, booster := range t.Boosters() {
		counts[i] = hazards
		if booster.Energy < 0 {
			hazards++
		}
	}
	return counts
}

// Number is the field's place among those of its role, counted from 1.
func (t *Track) Number(id int) int {
	if t.Kind(id) == Checkpoint {
		return id + 1
	}
	place := id - t.checkpoints
	hazards := int(t.hazardsBefore()[place])
	if t.IsHazard(id) {
		return hazards + 1
	}
	return place - hazards + 1
}

// Name is how messages speak of a field: "booster 3".
func (t *Track) Name(id int) string { return t.Role(id).String() + " " + strconv.Itoa(t.Number(id)) }

// ShortName is Name for narrow places: "3", "B3" or "H3".
func (t *Track) ShortName(id int) string {
	return [...]string{"", "B", "H"}[t.Role(id)] + strconv.Itoa(t.Number(id))
}

// Census counts the fields in words: "2 checkpoints · 1 booster · 4 hazards". It names hazards only if there are any.
func (t *Track) Census() string {
	hazards := t.Hazards()
	census := words.Count(t.checkpoints, "checkpoint") + " · " + words.Count(len(t.Boosters())-hazards, "booster")
	if hazards > 0 {
		census += " · " + words.Count(hazards, "hazard")
	}
	return census
}
