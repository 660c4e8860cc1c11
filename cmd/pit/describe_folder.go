package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"pitwall/sim/solve"
	"pitwall/sim/words"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/trackfile"
)

// unreadTrack is the JSON line of a file that is no track.
type unreadTrack struct {
	Path  string `json:"track"`
	Error string `json:"error"`
}

// describeFolder gives each track a row or a line of JSON. A file that cannot be read stops no other.
func (d *describer) describeFolder(folder string) error {
	paths, _, err := disk.FindTracks([]string{folder})
	if err != nil {
		return err
	}
	all := make([]*description, len(paths))
	faults := make([]error, len(paths))
	_ = inParallel(len(paths), "checking", func(i int) error { // the errors are kept in faults
		all[i], faults[i] = d.describe(paths[i], 1)
		if all[i] != nil {
			all[i].forgetTrack()
		}
		return nil
	})
	if !d.asJSON {
		err := printText(func(out io.Writer) { d.printSet(out, folder, paths, all) })
		return errors.Join(err, errors.Join(faults...))
	}
	for i, each := range all {
		if each == nil {
			err = printJSON(unreadTrack{paths[i], faults[i].Error()})
		} else {
			err = printJSON(each)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(faults...)
}

// forgetTrack lets go of the fields, so that a folder of large tracks need not fit into memory.
func (d *description) forgetTrack() { d.track = nil }

// printSet takes nil for a track that could not be read.
func (d *describer) printSet(out io.Writer, folder string, paths []string, all []*description) {
	head := []string{"track", "title", "checkpoints", "boosters", "hazards", "size", "proof", "margin"}
	if d.rates {
		for _, driver := range solve.Drivers() {
			head = append(head, string(driver))
		}
	}
	rows := [][]string{append(head, "findings")}
	for i, each := range all {
		name, _ := filepath.Rel(folder, paths[i]) // FindTracks has joined the two
		row := slices.Repeat([]string{""}, len(rows[0]))
		copy(row, []string{name, "(cannot be read)"})
		if each != nil {
			copy(row[1:], each.cells())
			row[len(row)-1] = each.flaws()
		}
		rows = append(rows, row)
	}
	printTable(out, rows, 0, 1, 6, len(head))
	fmt.Fprintln(out, d.summary(all))
}

func (d *description) cells() []string {
	margin := "–"
	if d.best.Valid() {
		margin = d.best.MarginText()
	}
	size := words.Number(d.Bounds[2]-d.Bounds[0]) + " × " + words.Number(d.Bounds[3]-d.Bounds[1])
	cells := []string{
		words.Clip(d.Title, 30), words.Number(d.Checkpoints), words.Number(d.Boosters - d.Hazards),
		words.Number(d.Hazards), size, string(d.Proof), margin,
	}
	for _, each := range d.Drivers {
		if each.Valid() {
			cells = append(cells, words.Number(each.Energy))
		} else {
			cells = append(cells, "fails")
		}
	}
	return cells
}

// flaws names the kinds of finding that a designer seldom intends.
func (d *description) flaws() string {
	var kinds []string
	for _, each := range d.Findings {
		if each.Kind.IsFlaw() && !slices.Contains(kinds, string(each.Kind)) {
			kinds = append(kinds, string(each.Kind))
		}
	}
	return strings.ReplaceAll(strings.Join(kinds, ", "), "_", " ")
}

func (d *describer) summary(all []*description) string {
	proven := 0
	finished := map[solve.Driver]int{}
	for _, each := range all {
		if each == nil {
			continue
		}
		if each.Proof == trackfile.Proven {
			proven++
		}
		for _, drive := range each.Drivers {
			if drive.Valid() {
				finished[drive.Name]++
			}
		}
	}
	summary := words.Count(len(all), "track") + ", " + words.Number(proven) + " with a valid proof."
	if !d.rates {
		return summary
	}
	return summary + fmt.Sprintf(" The stopper finishes %d, the racer %d and the searcher %d.",
		finished[solve.Stopper], finished[solve.Racer], finished[solve.Searcher])
}
