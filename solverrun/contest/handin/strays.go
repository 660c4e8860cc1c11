package handin

import (
	"fmt"
	"path"
	"strings"

	"github.com/agnivade/levenshtein"

	"pitwall/sim/words"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
)

// Strays says which files count for none of some tracks, which are named without their extensions.
// former are the tracks that the task once had.
// withTracks leaves out the proofs of tracks, where the same hand-in may serve a task of tracks.
func (h *HandIn) Strays(stems, former []string, withTracks bool) (texts []string) {
	used := map[string]bool{}
	for _, stem := range stems {
		files := h.routesFor(stem)
		for _, file := range files {
			used[file.Path] = true
			if file.Hash != files[0].Hash {
				texts = append(texts, fmt.Sprintf("%s and %s differ, so neither counts.", files[0].Path, file.Path))
			}
		}
	}
	isForFormer := map[string]bool{}
	for _, stem := range former {
		for _, file := range h.routesFor(stem) {
			isForFormer[file.Path] = true
		}
	}
	for _, file := range h.Manifest.Files {
		if withTracks && hasExtension(file, disk.TrackExtension) {
			for _, proof := range h.routesFor(disk.Stem(file.Path)) {
				used[proof.Path] = true
			}
		}
	}
	for _, file := range h.Manifest.Files {
		switch {
		case used[file.Path] || strings.EqualFold(path.Ext(file.Path), disk.TrackExtension):
		case file.Link != "":
			texts = append(texts, file.Path+" is a link, which is not followed.")
		case isForFormer[file.Path]:
			texts = append(texts, file.Path+" is for a track that the task no longer has.")
		default:
			texts = append(texts, file.Path+" matches no track."+nearMatch(file, stems))
		}
	}
	return texts
}

func nearMatch(file program.File, stems []string) string {
	name, _, _ := strings.Cut(strings.ToLower(path.Base(file.Path)), disk.RouteExtension)
	name = words.Fold(name)
	nearest, least := "", len([]rune(name))/2+2
	for _, stem := range stems {
		if distance := levenshtein.ComputeDistance(name, words.Fold(stem)); distance < least {
			nearest, least = stem, distance
		}
	}
	if nearest == "" {
		return ""
	}
	return " The nearest name is " + nearest + disk.RouteExtension + "."
}
