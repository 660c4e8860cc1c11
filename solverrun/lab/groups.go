package lab

import (
	"cmp"
	"maps"
	"slices"

	"pitwall/sim/words"
)

// Trait is something that tracks can be grouped by, spelled as in JSON.
type Trait string

// The traits.
const (
	ByFolder  Trait = "folder"
	BySize    Trait = "size"
	ByHazards Trait = "hazards"
)

// Traits lists them all.
func Traits() []Trait { return []Trait{ByFolder, BySize, ByHazards} }

// Group is some tracks that are alike in one trait.
type Group struct {
	Name   string
	Tracks map[TrackID]bool
}

// Has reports whether a track is in the group.
func (g Group) Has(track TrackID) bool { return g.Tracks[track] }

// Groups parts a version's tracks by their folders, or else into up to three ranges with about as many tracks each.
// Tracks without hazards have a group of their own.
func (h *History) Groups(version *Version, trait Trait) []Group {
	var tracks []*Track
	for id := range version.Scores {
		tracks = append(tracks, h.Tracks[id])
	}
	switch trait {
	case BySize:
		return ranges(tracks, func(t *Track) int { return t.Fields }, " fields")
	case ByHazards:
		hazards := func(t *Track) int { return t.Hazards }
		with := slices.DeleteFunc(slices.Clone(tracks), func(t *Track) bool { return t.Hazards == 0 })
		without := slices.DeleteFunc(tracks, func(t *Track) bool { return t.Hazards > 0 })
		return append(ranges(without, hazards, " hazards"), ranges(with, hazards, " hazards")...)
	default:
		return folders(tracks)
	}
}

func folders(tracks []*Track) []Group {
	byName := map[string]Group{}
	for _, track := range tracks {
		name := cmp.Or(track.Folder, "no folder")
		if byName[name].Tracks == nil {
			byName[name] = Group{Name: name, Tracks: map[TrackID]bool{}}
		}
		byName[name].Tracks[track.ID] = true
	}
	groups := slices.Collect(maps.Values(byName))
	words.SortNaturallyBy(groups, func(g Group) string { return g.Name })
	return groups
}

// ranges keeps tracks of the same figure together.
func ranges(tracks []*Track, figure func(*Track) int, unit string) (groups []Group) {
	const most = 3
	slices.SortFunc(tracks, func(a, b *Track) int { return figure(a) - figure(b) })
	for len(tracks) > 0 {
		groupsLeft := most - len(groups)
		end := (len(tracks) + groupsLeft - 1) / groupsLeft
		for end < len(tracks) && figure(tracks[end]) == figure(tracks[end-1]) {
			end++
		}
		group := Group{Name: words.Number(figure(tracks[0])), Tracks: map[TrackID]bool{}}
		if last := figure(tracks[end-1]); last != figure(tracks[0]) {
			group.Name += " to " + words.Number(last)
		}
		group.Name += unit
		for _, track := range tracks[:end] {
			group.Tracks[track.ID] = true
		}
		groups = append(groups, group)
		tracks = tracks[end:]
	}
	return groups
}
