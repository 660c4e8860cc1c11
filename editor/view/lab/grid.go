package lab

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"

	"pitwall/editor/model/racing"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/render"
	"pitwall/sim"
	"pitwall/sim/solve"
	"pitwall/sim/words"
	"pitwall/solverrun/lab"
)

// scoreGrid has a row for each track. It has a column for each driver, if the tracks are a folder's, and then one
// for each version.
type scoreGrid struct{ *View }

func (g scoreGrid) drivers() []solve.Driver {
	if g.Study.ShowsFolder {
		return solve.Drivers()
	}
	return nil
}

func (g scoreGrid) Size() image.Point {
	return image.Pt(len(g.drivers())+len(g.Study.Versions), len(g.Study.Rows))
}

// versionAt is the index of a column's version. It is below 0 for any other column.
func (g scoreGrid) versionAt(column int) int { return column - len(g.drivers()) }

func (g scoreGrid) Cell(at image.Point) ui.GridCell {
	version := g.versionAt(at.X)
	switch {
	case at == image.Pt(ui.Head, ui.Head):
		return ui.GridCell{Text: words.Count(len(g.Study.Rows), "track"), Muted: true}
	case at.X == ui.Head:
		return g.trackCell(g.Study.Rows[at.Y])
	case version < 0 && at.Y == ui.Head:
		return g.driverHead(g.drivers()[at.X])
	case version < 0:
		return g.driverCell(g.drivers()[at.X], g.Study.Rows[at.Y])
	case at.Y == ui.Head:
		return g.head(g.Study.Versions[version], g.Study.Totals[version])
	}
	return g.result(g.Study.Versions[version], g.Study.Rows[at.Y].Raced)
}

func (g scoreGrid) head(version *lab.Version, totals lab.Totals) ui.GridCell {
	score := ui.Span{Text: lab.Percent(totals.Share), Color: g.kit.Theme().Text}
	cell := ui.GridCell{Text: version.Name(), Bold: true}
	cell.Details = []ui.Span{score, validSpan(totals.Valid, totals.Tracks)}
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

// result takes nil for a track that no version has raced.
func (g scoreGrid) result(version *lab.Version, track *lab.Track) ui.GridCell {
	colors := g.kit.Theme()
	if track == nil || !version.Raced(track.ID) {
		return ui.GridCell{Back: colors.Ground}
	}
	score := version.Scores[track.ID]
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
		cell.Details = []ui.Span{{Text: words.Signed(score.Energy - before.Energy), Color: colors.Text}}
	}
	if gain == 0 {
		cell.Details = []ui.Span{{Text: "="}}
	} else {
		cell.Back = render.Mix(colors.Ground, colors.Judged(gain > 0), min(0.12+2*max(gain, -gain), 0.45))
	}
	return cell
}

func (g scoreGrid) Tap(at image.Point) {
	version := g.versionAt(at.X)
	if at.Y == ui.Head {
		if version >= 0 {
			g.Study.Choose(g.Study.Versions[version].ID)
		}
		return
	}
	switch row := g.Study.Rows[at.Y]; {
	case version >= 0 && row.Raced != nil:
		g.open(g.Study.Versions[version], row.Raced)
	case row.Entry == nil:
		g.open(g.Study.New, row.Raced)
	case version < 0 && at.X != ui.Head:
		g.openDriver(g.drivers()[at.X], row)
	default:
		g.editor.OpenTrack(row.Entry.Path)
	}
}

func (g scoreGrid) Menu(at image.Point, position fyne.Position) {
	if version := g.versionAt(at.X); version >= 0 {
		g.showVersionMenu(g.Study.Versions[version], position)
	} else if at.Y != ui.Head && g.Study.Rows[at.Y].Entry != nil {
		g.showTrackMenu(g.Study.Rows[at.Y].Entry, position)
	}
}

func (g scoreGrid) showVersionMenu(version *lab.Version, position fyne.Position) {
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
	v.editor.Replay(raced, cars)
}
