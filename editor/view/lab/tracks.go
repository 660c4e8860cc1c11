package lab

import (
	"errors"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"pitwall/editor/model/racing"
	"pitwall/editor/model/settings"
	"pitwall/editor/model/study"
	"pitwall/editor/model/trackset"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/editor/ui/picture"
	"pitwall/render"
	"pitwall/sim"
	"pitwall/sim/solve"
	"pitwall/sim/words"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/trackfile"
)

// Editor is the Track view, as the Lab needs it.
type Editor interface {
	racing.Stage
	OpenTrack(path string)
	// HasUnsaved reports whether it has edits of a track that the file lacks.
	HasUnsaved(path string) bool
	// FollowRename is called after a track's file was given another name.
	FollowRename(from, to string)
}

var driverNames = map[solve.Driver]string{solve.Stopper: "Stopper", solve.Racer: "Racer", solve.Searcher: "Searcher"}

var driverWays = map[solve.Driver]string{
	solve.Stopper:  "halts in each",
	solve.Racer:    "nearest first",
	solve.Searcher: "full search",
}

// trackCell is a row's title: the track's picture, its name, its size and whether it can be finished.
func (v *View) trackCell(row study.Row) ui.GridCell {
	cell := ui.GridCell{Text: row.Name, Bold: true}
	cell.Picture = v.pictureOf(row)
	entry := row.Entry
	if entry == nil {
		cell.Details = []ui.Span{{Text: words.Count(row.Fields, "field")}}
		return cell
	}
	if entry.Fault != nil {
		cell.Details = []ui.Span{{Text: "Cannot be read. Click to see why.", Color: v.kit.Theme().Bad}}
		return cell
	}
	v.Study.Set.Prefer(entry)
	if title := entry.Track.Title(); title != "" {
		cell.Text += " · " + words.Printable(words.Clip(title, 80))
	}
	size := entry.Track.Bounds().Size()
	extent := words.Count(row.Fields, "field") + " · " + words.Number(size.X) + " × " + words.Number(size.Y)
	cell.Details = []ui.Span{{Text: extent}, v.standing(entry)}
	return cell
}

func (v *View) pictureOf(row study.Row) ui.Picture {
	if row.Entry == nil {
		return v.thumbnails.Of(row.Raced.Hash, func() *sim.Track {
			track, _ := v.lab.Track(row.Raced) // opening the row reports the error
			return track
		}, nil)
	}
	var best *sim.Replay
	if rating := v.Study.Rating(row); rating != nil {
		best = rating.Searcher.Best
	}
	return v.thumbnails.Of(row.Entry.Hash, func() *sim.Track { return row.Entry.Track }, best)
}

// standing says whether a track can be finished, and on what evidence.
func (v *View) standing(entry *trackset.Entry) ui.Span {
	colors := v.kit.Theme()
	best := v.Study.Set.Best(entry)
	rating := v.Study.Set.Rating(entry)
	proof := map[trackfile.ProofState]string{
		trackfile.NoProof:    "no proof saved",
		trackfile.Outdated:   "proof outdated",
		trackfile.Unreadable: "proof unreadable",
	}[entry.State]
	switch {
	case entry.State == trackfile.Proven && best.MarginText() != entry.Result.MarginText():
		text := "Margin " + best.MarginText() + " · proof has " + entry.Result.MarginText()
		return ui.Span{Text: text, Color: colors.Booster}
	case entry.State == trackfile.Proven:
		return ui.Span{Text: "Proven · margin " + best.MarginText(), Color: colors.Booster}
	case best.Valid() && v.Study.New != nil: // who races a solver needs no proofs
		return ui.Span{Text: "Margin " + best.MarginText()}
	case best.Valid():
		return ui.Span{Text: "Margin " + best.MarginText() + " · " + proof, Color: colors.Checkpoint}
	case entry.Track.Raceable() != nil:
		return ui.Span{Text: "No checkpoints", Color: colors.Bad}
	case rating != nil && rating.Searcher.Proven:
		return ui.Span{Text: "Cannot be finished", Color: colors.Bad}
	case rating != nil:
		return ui.Span{Text: "No valid route found", Color: colors.Bad}
	case entry.IsTooLarge():
		return ui.Span{Text: "Too large to rate here · " + proof}
	}
	return ui.Span{Text: "Not rated yet · " + proof}
}

func (v *View) driverHead(driver solve.Driver) ui.GridCell {
	cell := ui.GridCell{Text: driverNames[driver], Details: []ui.Span{{Text: driverWays[driver]}}}
	if v.summary.Rated > 0 {
		cell.Details = append(cell.Details, validSpan(v.summary.Finished[driver], v.summary.Rated))
	}
	return cell
}

func validSpan(valid, all int) ui.Span {
	return ui.Span{Text: words.Number(valid) + " of " + words.Number(all) + " valid"}
}

func (v *View) driverCell(driver solve.Driver, row study.Row) ui.GridCell {
	colors := v.kit.Theme()
	rating := v.Study.Rating(row)
	if rating == nil {
		return ui.GridCell{Back: colors.Ground}
	}
	result := rating.Of(driver).Result
	if !result.Valid() {
		out := ui.Span{Text: "at step " + words.Number(result.Steps)}
		back := render.Mix(colors.Ground, colors.Bad, 0.16) // paler than a solver's failure, which is a fault
		return ui.GridCell{Text: result.Verdict.Title(), Details: []ui.Span{out}, Back: back}
	}
	steps := ui.Span{Text: words.Count(result.Steps, "step")}
	back := render.Mix(colors.Ground, colors.Booster, 0.1)
	return ui.GridCell{Text: words.Number(result.Energy), Details: []ui.Span{steps}, Back: back}
}

// openDriver shows a driver's route on its track.
func (v *View) openDriver(driver solve.Driver, row study.Row) {
	rating := v.Study.Rating(row)
	if rating == nil {
		v.editor.OpenTrack(row.Entry.Path)
		return
	}
	car := &racing.Car{Route: rating.Of(driver).Trajectory.Route(), Driving: true, IsDriver: true}
	car.Livery = render.Livery{Name: driverNames[driver], Color: render.TeamColor(0)}
	raced := racing.RacedTrack{Name: row.Name, Track: row.Entry.Track, Files: []string{row.Entry.Path}}
	v.editor.Replay(raced, []*racing.Car{car})
}

func (v *View) showTrackMenu(entry *trackset.Entry, position fyne.Position) {
	v.actions.PopUp(action.Menu("",
		action.New("lab.open-track", "Open", func() { v.editor.OpenTrack(entry.Path) }),
		action.New("lab.duplicate-track", "Duplicate…", func() { v.askDuplicate(entry.Path) }),
		action.New("lab.rename-track", "Rename…", func() { v.askRename(entry.Path) }),
	), position)
}

// pathBeside returns a parser of a name, which gives the path of a track of that name in the same folder.
func pathBeside(path string) func(name string) (string, error) {
	return func(name string) (string, error) {
		name = strings.TrimSpace(name)
		if strings.EqualFold(filepath.Ext(name), disk.TrackExtension) {
			name = name[:len(name)-len(disk.TrackExtension)]
		}
		if name == "" || strings.HasPrefix(name, ".") || strings.ContainsAny(name, `/\:*?"<>|`) {
			return "", errors.New(`enter a name that starts with no dot, and has none of / \ : * ? " < > |`)
		}
		return filepath.Join(filepath.Dir(path), name+disk.TrackExtension), nil
	}
}

func (v *View) askDuplicate(from string) {
	suggestion := disk.Stem(disk.FreeName(strings.TrimSuffix(from, filepath.Ext(from)), disk.TrackExtension))
	duplicate := func(to string) error { return trackfile.Copy(from, to) }
	ui.Prompt(v.kit, "Duplicate "+disk.Stem(from), "Name", suggestion, pathBeside(from), duplicate)
}

func (v *View) askRename(from string) {
	ui.Prompt(v.kit, "Rename "+disk.Stem(from), "Name", disk.Stem(from), pathBeside(from), func(to string) error {
		if to == from {
			return nil
		}
		if err := trackfile.Rename(from, to); err != nil {
			return err
		}
		v.kit.ShowError(v.store.Update(func(s *settings.Settings) { s.FollowRename(from, to) }))
		v.editor.FollowRename(from, to)
		return nil
	})
}

func (v *View) saveProofs() {
	saved, err := v.Study.Set.SaveProofs()
	if !v.kit.Fail("Not all proofs were saved", err) {
		v.kit.Say("Saved " + words.Count(saved, "proof") + ", each beside its track.")
	}
}

func (v *View) exportSet() {
	var warnings, unproven []string
	for _, entry := range v.Study.Set.Entries {
		if v.editor.HasUnsaved(entry.Path) {
			warnings = append(warnings, entry.Name+" has unsaved edits in the Track view, which would be left out.")
		}
		if entry.State != trackfile.Proven {
			unproven = append(unproven, entry.Name)
		}
	}
	if unproven != nil {
		warnings = append(warnings, trackfile.UnprovenText(unproven))
	}
	picture.ExportSet(v.kit, v.Study.Set.Folder, warnings)
}
