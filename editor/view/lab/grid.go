package lab

import (
	"fmt"
	"image"
	"slices"

	"fyne.io/fyne/v2"

	"pitwall/editor/model/racing"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/render"
	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/lab"
)

// The rows of totals come before those of the tracks.
const (
	scoreRow = iota
	validRow
	totalRows
)

// scoreGrid has a row for each track and a column for each version.
type scoreGrid struct{ *View }

func (g scoreGrid) Size() image.Point {
	return image.Pt(len(g.Study.Versions), totalRows+len(g.Study.Tracks))
}

func (g scoreGrid) Cell(at image.Point) ui.GridCell {
	if at.X == ui.Head {
		return g.title(at.Y)
	}
	version := g.Study.Versions[at.X]
	totals := g.Study.Totals[at.X]
	switch at.Y {
	case ui.Head:
		return g.head(version)
	case scoreRow:
		return ui.GridCell{Text: lab.Percent(totals.Share), Bold: true}
	case validRow:
		return ui.GridCell{Text: fmt.Sprintf("%d of %d", totals.Valid, totals.Tracks)}
	}
	return g.result(version, g.Study.Tracks[at.Y-totalRows])
}

func (g scoreGrid) title(row int) ui.GridCell {
	switch row {
	case ui.Head:
		return ui.GridCell{Text: "energy against the baseline", Muted: true}
	case scoreRow:
		return ui.GridCell{Text: "Score", Bold: true}
	case validRow:
		return ui.GridCell{Text: "Valid", Bold: true}
	}
	return ui.GridCell{Text: g.Study.Tracks[row-totalRows].Name}
}

func (g scoreGrid) head(version *lab.Version) ui.GridCell {
	cell := ui.GridCell{Text: version.Name(), Bold: true}
	switch version {
	case g.Study.New:
		cell.Stripe = g.kit.Theme().Accent
	case g.Study.Baseline:
		cell.Stripe = g.kit.Theme().Ghost
	default:
		cell.Bold = false
	}
	return cell
}

func (g scoreGrid) result(version *lab.Version, track *lab.Track) ui.GridCell {
	colors := g.kit.Theme()
	score, raced := version.Scores[track.ID]
	if !raced {
		return ui.GridCell{Back: colors.Ground}
	}
	cell := ui.GridCell{Text: words.Number(score.Energy), Back: colors.Ground}
	if score.Verdict != sim.Valid {
		return ui.GridCell{Text: score.Verdict.Title(), Back: render.Mix(colors.Ground, colors.Bad, 0.45)}
	}
	if baseline := g.Study.Baseline; baseline == nil || baseline == version || !baseline.Raced(track.ID) {
		return cell
	}
	before := g.Study.Baseline.Scores[track.ID]
	gain := track.Share(score.Result().Score()) - track.Share(before.Result().Score())
	if before.Verdict == sim.Valid {
		cell.Text = words.Signed(score.Energy - before.Energy)
	}
	if gain == 0 {
		cell.Text = "="
		cell.Muted = true
	} else {
		cell.Back = render.Mix(colors.Ground, colors.Judged(gain > 0), min(0.12+2*max(gain, -gain), 0.45))
	}
	return cell
}

func (g scoreGrid) Tap(at image.Point) {
	version := g.Study.New
	if at.X != ui.Head {
		version = g.Study.Versions[at.X]
	}
	if at.Y >= totalRows {
		g.open(version, g.Study.Tracks[at.Y-totalRows])
	} else if at.X != ui.Head {
		g.Study.Choose(version.ID)
	}
}

func (g scoreGrid) Menu(at image.Point, position fyne.Position) {
	if at.X == ui.Head {
		return
	}
	version := g.Study.Versions[at.X]
	g.actions.PopUp(action.Menu("",
		action.New("lab.choose", "Compare "+version.Name(), func() { g.Study.Choose(version.ID) }),
		action.New("lab.baseline", "Use as the baseline", func() { g.Study.ChooseBaseline(version.ID) }),
		action.Separator(),
		action.New("lab.label-this", "Label…", func() { g.askLabel(version) }),
		action.New("lab.remove-this", "Remove…", func() { g.askRemove(version) }),
	), position)
}

// open shows a version's route beside the baseline's, or the baseline's beside the compared version's.
func (v *View) open(version *lab.Version, track *lab.Track) {
	const failure = "Cannot show the run"
	other := v.Study.Baseline
	if other == version {
		other = v.Study.New
	}
	fields, err := v.lab.Track(track)
	if v.kit.Fail(failure, err) {
		return
	}
	raced := racing.RacedTrack{Name: track.Name, Track: fields}
	var cars []*racing.Car
	for i, each := range slices.Compact([]*lab.Version{version, other}) {
		if each == nil || !each.Raced(track.ID) {
			continue
		}
		run, err := v.lab.Run(each.Scores[track.ID])
		if v.kit.Fail(failure, err) {
			return
		}
		if len(cars) == 0 {
			raced.Files = track.Files(run, v.store.Settings().LabTracks)
		}
		livery := render.Livery{Name: each.Name(), Color: render.TeamColor(i)}
		cars = append(cars, racing.FinishedCar(livery, fields, &run.Outcome))
	}
	v.stage.Replay(raced, cars)
}
