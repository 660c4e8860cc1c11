// Package contest is the window's screen for a contest: set-up, live standings and a grid of results.
//
// The [View] keeps no results. It draws the state of a judging.Session, again whenever that changes. Whatever the
// organiser asks for, be it a start, a rerun or a ruling, becomes a contest.Request: View.offer opens the dialog
// that it needs, and View.judge hands it to the session. A click on a result replays it on a racing.Stage.
//
// Within this package, the name contest refers to solverrun/contest, where the rules and the scoring are.
package contest

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/judging"
	"pitwall/editor/model/racing"
	"pitwall/editor/model/settings"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/editor/view/track/solvers"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
)

// View is the contest screen. It belongs to the window's goroutine.
type View struct {
	ui.Screen
	Session *judging.Session

	kit     *ui.Kit
	actions *action.Table
	solvers *solvers.Solvers
	stage   racing.Stage

	title          *widget.Label
	progress       *widget.ProgressBar
	ranking        *ui.Rows
	notes          *notes
	grid           *ui.Grid
	thumbnails     ui.Thumbnails
	sheet          *fyne.Container
	events         []event
	eventRows      *ui.Rows
	noEvents       *widget.Label
	results, empty fyne.CanvasObject
}

// New starts without a contest.
func New(kit *ui.Kit, store *settings.Store, actions *action.Table, s *solvers.Solvers, stage racing.Stage) *View {
	v := &View{Session: judging.New(kit.Post), kit: kit, actions: actions, solvers: s, stage: stage}
	v.Toolbar = container.NewHBox(actions.Buttons(newAction, openAction), widget.NewSeparator(),
		actions.Buttons(takeInAction), actions.Button(pauseAction, startAction),
		actions.Button(linksAction, serveAction), actions.Buttons(juryAction, publishAction, showAction))

	v.title = widget.NewLabelWithStyle("", fyne.TextAlignLeading, fyne.TextStyle{Bold: true})
	v.title.SizeName = theme.SizeNameSubHeadingText
	v.title.Truncation = fyne.TextTruncateEllipsis
	v.progress = widget.NewProgressBar()
	v.progress.TextFormatter = func() string {
		if v.Session.Judging() && v.progress.Value == 0 {
			return "Building and starting…"
		}
		return words.Number(int(v.progress.Value)) + " of " + words.Count(int(v.progress.Max), "run")
	}
	v.ranking = kit.NewRows(v.teamCount, v.rankingRow, v.explain)
	v.notes = newNotes(kit, v.offer)
	v.grid = kit.NewGrid(raceGrid{v})
	head := container.NewVBox(v.title, container.NewPadded(v.progress))
	adders := container.NewGridWithColumns(2, actions.Buttons(addTeamAction, addTaskAction).Objects...)
	v.sheet = v.newSheet()
	standings := v.notes.below(container.NewPadded(v.ranking))
	side := container.NewBorder(head, container.NewPadded(adders), nil, nil, standings)
	v.results = kit.WithPanel(store, v.sheet, side)
	const advice = "New sets up a season or a live round from a folder of tracks.\nOpen takes a contest file."
	v.empty = container.NewCenter(widget.NewLabelWithStyle(advice, fyne.TextAlignCenter, fyne.TextStyle{}))
	v.Content = container.NewStack(v.empty, v.results)
	v.Session.Changed.Listen(v.refresh)
	v.refresh()
	return v
}

func (v *View) teamCount() int {
	if !v.Session.IsOpen() {
		return 0
	}
	return len(v.Session.Standings.Rows)
}

func (v *View) rankingRow(i int) ui.Row {
	s := v.Session.Standings
	row := s.Rows[i]
	livery := v.Session.Liveries.Of(row.Team)
	text := fmt.Sprintf("%d.  %s", row.Rank, row.Team)
	if row.Disqualified {
		text = row.Team
	}
	return ui.Row{Chip: livery.Color, Logo: livery.Logo, Text: text, Detail: s.File.System.Total(row)}
}

// Title names the contest.
func (v *View) Title() string {
	if !v.Session.IsOpen() {
		return "Contest"
	}
	return words.Printable(v.Session.Standings.File.Name)
}

// Status says what the grid offers.
func (v *View) Status() []ui.Span {
	if !v.Session.IsOpen() {
		return nil
	}
	const text = "Click a result to replay it, a track to watch all cars, or a team to see how it scores. " +
		"Right-click for more."
	if v.isServing() {
		serving := "Serving at " + v.Session.Server.URL
		if file := v.Session.Standings.File; !file.Clock.End().IsZero() {
			serving += " · the round lasts from " + file.TimeText(0) + " to " + file.TimeText(file.Clock.Duration)
		}
		return []ui.Span{{Text: serving}, {Text: text, Muted: true}}
	}
	return []ui.Span{{Text: text, Muted: true}}
}

// Open shows a contest with its stored results. It runs nothing.
func (v *View) Open(path string) { v.open(path, func() {}) }

func (v *View) open(path string, then func()) {
	v.Guard(func() { v.read(path, then) })
}

func (v *View) read(path string, then func()) {
	v.kit.Work("Reading the contest", func(ctx context.Context, _ func(float64)) func() {
		state, err := judging.Read(path)
		if err == nil && ctx.Err() != nil {
			state.Board.Close()
		}
		return func() {
			if !v.kit.Fail("Cannot open the contest", err) {
				v.Session.Show(state)
				v.grid.ScrollToTop()
				then()
			}
		}
	})
}

// Close stops the contest and waits until its processes are gone.
func (v *View) Close() { v.Session.Close() }

// IsTiming reports whether the contest is being judged.
func (v *View) IsTiming() bool { return v.Session.Judging() || v.isServing() }

func (v *View) refresh() {
	defer v.Changed.Emit()
	defer v.StatusChanged.Emit()
	ui.SetVisible(v.empty, !v.Session.IsOpen())
	ui.SetVisible(v.results, v.Session.IsOpen())
	if !v.Session.IsOpen() {
		return
	}
	s := v.Session.Standings
	ui.SetText(v.title, s.File.Name)
	ui.SetVisible(v.progress, s.Total > 0)
	v.progress.Max = float64(max(s.Total, 1))
	v.progress.SetValue(float64(s.Done))
	v.notes.show(v.Session)
	v.ranking.Refresh()
	v.events = eventsOf(v.Session.Arrivals, s.Decisions())
	ui.SetVisible(v.noEvents, len(v.events) == 0)
	v.eventRows.Refresh()
	v.sheet.Layout.Layout(v.sheet.Objects, v.sheet.Size())
	v.grid.Refresh()
}

func (v *View) judge(request contest.Request) {
	options := contest.Options{Request: request, Jobs: v.solvers.Options().Jobs}
	v.Session.Judge(options, func(report *contest.Report, err error) {
		if v.kit.Fail("The contest stopped", err) || report == nil || report.Moves == nil {
			return
		}
		for _, decision := range report.Decisions {
			if decision.Kind != contest.ClosingDecision { // a closing has been announced already
				v.Session.Said = append(v.Session.Said, decision.Title()+": "+decision.Details())
			}
		}
		v.Session.Said = slices.Concat(v.Session.Said, contest.DescribeMoves(report.Moves), report.Refusals)
	})
}

// offer carries out a request. A ruling or a rerun must first be confirmed in a dialog; a start begins at once.
func (v *View) offer(request contest.Request) {
	switch {
	case request.Ruling != nil:
		v.askRuling(*request.Ruling)
	case request.Rerun != nil:
		v.confirmRerun(*request.Rerun)
	default:
		v.judge(request)
	}
}
