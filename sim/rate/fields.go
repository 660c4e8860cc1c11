package rate

import (
	"slices"

	"pitwall/sim"
	"pitwall/sim/words"
)

// OfFields finds the fields that lie on top of each other.
func OfFields(track *sim.Track) []Finding { return append(duplicates(track), covered(track)...) }

// duplicates finds the piles of fields that have the same rectangle and are in the same list.
func duplicates(track *sim.Track) (findings []Finding) {
	type place struct {
		sim.Rect
		sim.Kind
	}
	firstAt := make(map[place]int, len(track.Fields()))
	others := map[int][]int{} // by the first field of a pile
	for id, field := range track.Fields() {
		at := place{field.Rect, track.Kind(id)}
		if first, isTaken := firstAt[at]; isTaken {
			others[first] = append(others[first], id)
		} else {
			firstAt[at] = id
		}
	}
	for first := range track.Fields() {
		if others[first] == nil {
			continue
		}
		if len(findings) == mostOfAKind {
			more := words.Count(len(others)-mostOfAKind, "more pile")
			return append(findings, overall(track, Unlisted, "not listed: "+more+" of equal fields"))
		}
		pile := append([]int{first}, others[first]...)
		var energy int64
		for _, id := range pile {
			energy += track.Fields()[id].Energy
		}
		message := names(track, pile) + " lie on top of each other, and give " + words.Signed(energy) + " together"
		findings = append(findings, about(track, pile, Duplicate, message))
	}
	return findings
}

// covered finds the fields that no valid route can avoid, since a checkpoint lies within them.
func covered(track *sim.Track) (findings []Finding) {
	// Among huge fields, each touches most others. The search ends after so many of them.
	const mostCompared = 1_000_000
	fields := track.Fields()
	isListed := map[int]bool{}
	compared := 0
	var near []int
	for inner, checkpoint := range track.Checkpoints() {
		near = track.Touching(checkpoint.Min().Rect(), near[:0])
		compared += len(near)
		near = slices.DeleteFunc(near, func(id int) bool {
			isDuplicate := track.Kind(id) == sim.Checkpoint && fields[id].Rect == checkpoint.Rect
			return isDuplicate || isListed[id] || !fields[id].Contains(checkpoint.Max())
		})
		slices.Sort(near)
		for _, outer := range near {
			if len(findings) == mostOfAKind {
				return append(findings, overall(track, Unlisted, "not listed: more fields that cover a checkpoint"))
			}
			isListed[outer] = true
			findings = append(findings, about(track, []int{outer, inner}, Covered, coverText(track, outer, inner)))
		}
		if compared > mostCompared {
			return append(findings, overall(track, Unlisted, "too many fields overlap to compare them all"))
		}
	}
	return findings
}

func coverText(track *sim.Track, outer, inner int) string {
	verb := "gets"
	if track.IsHazard(outer) {
		verb = "hits"
	}
	return track.Name(outer) + " covers " + track.Name(inner) + ", so every valid route " + verb + " it"
}
