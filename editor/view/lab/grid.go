package lab

import (
	"image"
	"slices"

	"fyne.io/fyne/v2"

	"pitwall/editor/model/racing"
	"pitwall/editor/model/study"
	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/sim/solve"
	"pitwall/sim/words"
	"pitwall/solverrun/lab"
)

// scoreGrid has a row for each track. Its columns are the drivers, the best known route and the versions.
type scoreGrid struct{ *View }

// column is what a column of the grid shows. At most one of its fields is set; with none, it is the titles'.
type column struct {
	driver solve.Driver
	isBest bool
	// version comes with its totals.
	version *lab.Version
	totals  lab.Totals
}

// fixedColumns come before the versions. Only a folder's tracks are rated. Beside versions, the best known route
// stands for the searcher, whose routes count as known. Many versions need the other drivers' room too.
func (g scoreGrid) fixedColumns() []column {
	switch {
	case !g.Study.ShowsFolder || len(g.Study.Versions) > 2:
		return []column{{isBest: true}}
	case g.Study.New != nil:
		return []column{{driver: solve.Stopper}, {driver: solve.Racer}, {isBest: true}}
	}
	return []column{{driver: solve.Stopper}, {driver: solve.Racer}, {driver: solve.Searcher}}
}

func (g scoreGrid) columnAt(x int) column {
	fixed := g.fixedColumns()
	switch {
	case x == ui.Head:
		return column{}
	case x < len(fixed):
		return fixed[x]
	}
	return column{version: g.Study.Versions[x-len(fixed)], totals: g.Study.Totals[x-len(fixed)]}
}

func (g scoreGrid) Size() image.Point {
	return image.Pt(len(g.fixedColumns())+len(g.Study.Versions), len(g.Study.Rows))
}

func (g scoreGrid) Cell(at image.Point) ui.GridCell {
	c := g.columnAt(at.X)
	if at.Y == ui.Head {
		return g.head(c)
	}
	switch row := g.Study.Rows[at.Y]; {
	case c.version != nil:
		return g.result(c.version, row.Raced)
	case c.isBest:
		return g.bestCell(row)
	case c.driver != "":
		return g.driverCell(c.driver, row)
	default:
		return g.trackCell(row)
	}
}

func (g scoreGrid) head(c column) ui.GridCell {
	switch {
	case c.version != nil:
		return g.versionHead(c.version, c.totals)
	case c.isBest:
		return ui.GridCell{Text: "Best known", Details: []ui.Span{{Text: "by any solver"}, {}}}
	case c.driver != "":
		return g.driverHead(c.driver)
	}
	return ui.GridCell{Text: words.Count(len(g.Study.Rows), "track"), Muted: true}
}

// versionHead has no score for a version that lacks some of its tracks.
func (g scoreGrid) versionHead(version *lab.Version, totals lab.Totals) ui.GridCell {
	colors := g.kit.Theme()
	score := ui.Span{Text: totals.ScoreText(), Color: colors.Text}
	below := validSpan(totals.Valid, totals.Tracks)
	if version.Progress != lab.Whole {
		score = ui.Span{Text: string(version.Progress), Color: colors.Checkpoint}
	} else if marks := version.Marks(); len(marks) > 0 && (totals.Valid == totals.Tracks || version.Setup.Stale) {
		below = ui.Span{Text: marks[0], Color: colors.Checkpoint} // the panel has them all
		if len(marks) > 1 {
			below.Text += ", …"
		} else if version.Setup.Repeats > 1 { // the one mark is the number of seeds, which is no warning
			below.Color = colors.Muted
		}
	}
	name := version.Name()
	if version.Label == "" {
		name += " " + words.Printable(words.Clip(version.Solver, 40))
	}
	cell := ui.GridCell{Text: name, Bold: true, Details: []ui.Span{score, below}}
	switch version {
	case g.Study.New:
		cell.Stripe = colors.Accent
	case g.Study.Baseline:
		cell.Stripe = colors.Ghost
	default:
		cell.Bold = false
	}
	return cell
}

// bestCell also says how far the version in view is behind.
func (g scoreGrid) bestCell(row study.Row) ui.GridCell {
	if row.Raced == nil {
		return g.driverCell(solve.Searcher, row)
	}
	track := row.Raced
	cell := ui.GridCell{Text: words.Number(track.Best.Energy), Back: g.kit.Theme().Ground}
	switch {
	case !track.Best.Valid:
		cell.Text = "none"
		cell.Muted = true
	case !track.IsReferenced:
		cell.Details = []ui.Span{{Text: "only yours"}}
	case g.Study.New.Raced(track.ID):
		cell.Details = []ui.Span{{Text: "you: " + lab.Percent(g.Study.New.Scores[track.ID].Share(track))}}
	}
	return cell
}

// result takes nil for a track that no version has raced.
func (g scoreGrid) result(version *lab.Version, track *lab.Track) ui.GridCell {
	colors := g.kit.Theme()
	cell := ui.GridCell{Back: colors.Ground}
	if track == nil || !version.Raced(track.ID) {
		return cell
	}
	runs := version.Scores[track.ID]
	if valid := runs.Valid(); valid < len(runs) {
		cell = ui.GridCell{Text: runs.Worst().Title(), Back: render.Mix(colors.Ground, colors.Bad, 0.45)}
		if len(runs) > 1 {
			cell.Details = []ui.Span{validSpan(valid, len(runs))}
			cell.Details[0].Color = colors.Text
		}
		return cell
	}
	cell.Text = words.Decimal(runs.Energy())
	baseline := g.Study.Baseline
	if baseline == nil || baseline == version || !baseline.Raced(track.ID) {
		return cell
	}
	before := baseline.Scores[track.ID].SharedWith(runs)
	runs = runs.SharedWith(before)
	gain := runs.Share(track) - before.Share(track)
	if before.Valid() == len(before) {
		cell.Details = []ui.Span{{Text: words.SignedDecimal(runs.Energy() - before.Energy()), Color: colors.Text}}
	}
	if runs.Summary() == before.Summary() {
		cell.Details = []ui.Span{{Text: "="}}
	} else {
		cell.Back = render.Mix(colors.Ground, colors.Judged(gain > 0), min(0.12+2*max(gain, -gain), 0.45))
	}
	lacksSeeds := len(runs) < len(version.Scores[track.ID]) || len(before) < len(baseline.Scores[track.ID])
	if lacksSeeds && cell.Details != nil {
		cell.Details[0].Text += " on " + words.Count(len(runs), "seed")
	}
	return cell
}

func (g scoreGrid) Tap(at image.Point) {
	c := g.columnAt(at.X)
	if at.Y == ui.Head {
		if c.version != nil {
			g.Study.Choose(c.version.ID)
		}
		return
	}
	switch row := g.Study.Rows[at.Y]; {
	case c.version != nil && row.Raced != nil:
		g.open(row.Raced, c.version, g.rivalOf(c.version))
	case c.isBest && row.Raced != nil:
		g.openBest(row.Raced)
	case row.Entry == nil:
		g.open(row.Raced, g.Study.New, g.Study.Baseline)
	case c.isBest:
		g.openDriver(solve.Searcher, row)
	case c.driver != "":
		g.openDriver(c.driver, row)
	default:
		g.editor.OpenTrack(row.Entry.Path)
	}
}

func (g scoreGrid) Menu(at image.Point, position fyne.Position) {
	var row study.Row
	if at.Y != ui.Head {
		row = g.Study.Rows[at.Y]
	}
	if version := g.columnAt(at.X).version; version != nil {
		g.showVersionMenu(version, row.Raced, position)
	} else if row.Entry != nil {
		g.showTrackMenu(row.Entry, position)
	}
}

// rivalOf is the baseline, or for the baseline the version that is compared with it. It may be nil.
func (v *View) rivalOf(version *lab.Version) *lab.Version {
	if version == v.Study.Baseline {
		return v.Study.New
	}
	return v.Study.Baseline
}

const openFailure = "Cannot show the run"

// open shows the routes of some versions on a track. Any of them may be nil.
func (v *View) open(track *lab.Track, versions ...*lab.Version) {
	raced, cars, err := v.raceOf(track, versions)
	if !v.kit.Fail(openFailure, err) {
		v.editor.Replay(raced, cars)
	}
}

// openBest shows the route of the version in view beside the best known one.
func (v *View) openBest(track *lab.Track) {
	raced, cars, err := v.raceOf(track, []*lab.Version{v.Study.New})
	if v.kit.Fail(openFailure, err) {
		return
	}
	route, solver, err := v.lab.Best(raced.Track)
	if v.kit.Fail(openFailure, err) {
		return
	}
	if route != "" {
		livery := render.Livery{Name: "Best known (" + words.Clip(solver, 24) + ")", Color: render.TeamColor(1)}
		cars = append(cars, &racing.Car{Livery: livery, Route: route, Driving: true})
	}
	v.editor.Replay(raced, cars)
}

// raceOf has a car for each of some versions that has raced the track. Of several seeds it takes the one with which
// the first version did worst.
func (v *View) raceOf(track *lab.Track, versions []*lab.Version) (racing.RacedTrack, []*racing.Car, error) {
	fields, err := v.lab.Track(track)
	raced := racing.RacedTrack{Name: track.Name, Track: fields}
	if err != nil {
		return raced, nil, err
	}
	hasNotRaced := func(each *lab.Version) bool { return each == nil || !each.Raced(track.ID) }
	versions = slices.DeleteFunc(slices.Compact(versions), hasNotRaced)
	var cars []*racing.Car
	for i, version := range versions {
		runs := version.Scores[track.ID]
		seed := versions[0].Scores[track.ID].Worst().Seed
		score := runs[max(0, slices.IndexFunc(runs, func(each lab.Score) bool { return each.Seed == seed }))]
		run, err := v.lab.Run(score)
		if err != nil {
			return raced, nil, err
		}
		if i == 0 {
			raced.Files = track.Files(run, v.store.Settings().LabTracks)
		}
		livery := render.Livery{Name: version.Name(), Color: render.TeamColor(i)}
		if len(runs) > 1 {
			livery.Name += ", seed " + words.Number(score.Seed)
		}
		if len(runs) > 1 && i == 0 {
			livery.Name += " (its worst)"
		}
		cars = append(cars, racing.FinishedCar(livery, fields, &run.Outcome))
	}
	return raced, cars, nil
}
