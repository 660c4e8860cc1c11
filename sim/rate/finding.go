// Package rate tells a designer what a track is like: how drivers of three strengths fare on it, and what stands out.
//
// [OfFields] and [OfRoute] give the [Finding]s that need no search, and are quick enough to follow every edit.
// [Drive] lets the drivers race and gives a [Rating]. [Examine] also searches variants of the track, to tell what
// each booster and hazard does. A finding claims only what a search has found, never that nothing better exists.
package rate

import (
	"strconv"

	"pitwall/sim"
	"pitwall/sim/words"
)

// Kind is what a finding is about, spelled as in JSON.
type Kind string

// The kinds. docs/json.md explains them.
const (
	Duplicate    Kind = "duplicate"
	Covered      Kind = "covered"
	Jumped       Kind = "jumped"
	Order        Kind = "order"
	LowestEnergy Kind = "lowest_energy"
	NearestFirst Kind = "nearest_first"
	IdleHazard   Kind = "idle_hazard"
	Booster      Kind = "booster"
	Unlisted     Kind = "unlisted"
)

// IsFlaw reports whether findings of this kind are things that a designer seldom intends.
func (k Kind) IsFlaw() bool { return k == Duplicate || k == Covered || k == Jumped || k == IdleHazard }

// mostOfAKind is how many findings of one kind are listed. One of the kind Unlisted stands for the rest.
const mostOfAKind = 20

// NoStep is the Step of a finding that belongs to no moment of the route.
const NoStep = -1

// Finding is one sentence about a place on the track.
type Finding struct {
	Kind    Kind
	Message string
	// Fields has the IDs of those that it is about.
	Fields []int
	Area   sim.Rect
	// Step is a step of the best route, or NoStep.
	Step int
}

// about is a finding whose place is that of some fields.
func about(track *sim.Track, ids []int, kind Kind, message string) Finding {
	area := track.Fields()[ids[0]].Rect
	for _, id := range ids {
		area = area.Union(track.Fields()[id].Rect)
	}
	return Finding{Kind: kind, Message: words.Sentence(message), Fields: ids, Area: area, Step: NoStep}
}

// overall is a finding whose place is the whole track.
func overall(track *sim.Track, kind Kind, message string) Finding {
	return Finding{Kind: kind, Message: words.Sentence(message), Area: track.Bounds(), Step: NoStep}
}

// names speaks of some fields as the canvas does: "booster 2", "hazards 1, 2 and 5" or "booster 1 and hazard 1".
func names(track *sim.Track, ids []int) string {
	const named = 4
	role := track.Role(ids[0])
	isOneRole := true
	var numbers, wholeNames []string
	for _, id := range ids {
		isOneRole = isOneRole && track.Role(id) == role
		numbers = append(numbers, strconv.Itoa(track.Number(id)))
		wholeNames = append(wholeNames, track.Name(id))
	}
	if isOneRole && len(ids) > 1 {
		return role.String() + "s " + words.Some(numbers, named)
	}
	return words.Some(wholeNames, named)
}
