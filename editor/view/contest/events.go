package contest

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/solverrun"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/record"
)

// event is a row of the list under the grid. It is a submission, or else a decision.
type event struct {
	arrival  *contest.Arrival
	decision contest.Decision
}

func (e event) number() record.Number {
	if e.arrival != nil && e.arrival.Receipt != nil {
		return e.arrival.Receipt.Number
	}
	return e.decision.Number
}

// eventsOf has the newest first. The blocks of the contest file, which have no number, come last.
func eventsOf(arrivals []contest.Arrival, decisions []contest.Decision) (events []event) {
	for i := range arrivals {
		events = append(events, event{arrival: &arrivals[i]})
	}
	for _, decision := range decisions {
		if decision.Kind != contest.ReceiptDecision {
			events = append(events, event{decision: decision})
		}
	}
	slices.SortStableFunc(events, func(a, b event) int { return int(b.number() - a.number()) })
	return events
}

func (v *View) eventRow(i int) ui.Row {
	e, colors := v.events[i], v.kit.Theme()
	if e.arrival == nil {
		text := e.decision.Title() + ": " + e.decision.Details()
		return ui.Row{Chip: colors.Accent, Text: text, Detail: e.decision.Time.Local().Format("2 Jan 15:04")}
	}
	a := e.arrival
	chips := map[contest.Tone]render.Color{
		contest.Good:    colors.Booster,
		contest.Bad:     colors.Bad,
		contest.Waiting: colors.Checkpoint,
		contest.Plain:   colors.Ghost,
	}
	row := ui.Row{Chip: chips[a.Tone], Text: titleOf(a) + ": " + a.Fate, Detail: a.When()}
	if a.Receipt != nil {
		row.Detail = fmt.Sprintf("%s · receipt %d · %s", a.Receipt.Name, a.Receipt.Number, a.When())
		row.Detail = strings.TrimPrefix(row.Detail, " · ")
	}
	return row
}

func titleOf(a *contest.Arrival) string {
	if a.Task == "" {
		return a.Team
	}
	return a.Team + " · " + a.Task
}

// openEvent shows a submission as its team may read it, and offers to take an event back.
func (v *View) openEvent(i int) {
	e := v.events[i]
	var more []ui.Choice
	if number := e.number(); number != 0 && v.idle() {
		undo := func() { v.askRuling(contest.Ruling{Action: record.Undo, Undoes: number}) }
		more = append(more, ui.Choice{Label: "Take it back…", Do: undo})
	}
	if e.arrival == nil {
		v.showLines(e.decision.Title(), []contest.Line{{Kind: contest.RulingLine, Text: e.decision.String()}}, more...)
		return
	}
	details, err := v.Session.Board.Details(*e.arrival)
	if v.kit.Fail("Cannot read the submission", err) {
		return
	}
	lines := []contest.Line{{Kind: contest.TotalLine, Text: e.arrival.Fate}}
	if e.arrival.Receipt != nil {
		for _, command := range contest.CommandLines(*e.arrival.Receipt) {
			lines = append(lines, contest.Line{Kind: contest.SumLine, Text: command})
		}
	}
	for _, text := range solverrun.Lines(details) {
		lines = append(lines, contest.Line{Kind: contest.RuleLine, Text: text})
	}
	v.showLines(titleOf(e.arrival), lines, more...)
}

// sheet shares the room between the grid and the list under it. Few races get tall rows, with their tracks' pictures.
type sheet struct{ *View }

func (v *View) newSheet() *fyne.Container {
	v.eventRows = v.kit.NewRows(func() int { return len(v.events) }, v.eventRow, v.openEvent)
	title := widget.NewLabelWithStyle("Submissions and rulings", fyne.TextAlignLeading, fyne.TextStyle{Bold: true})
	v.noEvents = ui.Paragraph("Drop a team's zip, folder or source file here to take it in.")
	head := container.NewVBox(widget.NewSeparator(), title)
	list := container.NewBorder(head, nil, nil, nil, container.NewStack(container.NewPadded(v.eventRows), v.noEvents))
	return container.New(sheet{v}, v.grid, list)
}

func (sheet) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (s sheet) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const listHead, listRow, lowestRow, tallestRow = 50, 27, 26, 110
	races := float32(max(len(s.Session.Races), 1))
	listWants := min(float32(listHead+listRow*max(len(s.events), 1)), 0.45*size.Height)
	room := size.Height - listWants - s.grid.HeadHeight
	s.grid.RowHeight = float32(int(min(max(room/races, lowestRow), tallestRow)))
	s.grid.TitleWidth = 170
	if s.showsPictures() {
		s.grid.TitleWidth += 1.5 * s.grid.RowHeight
	}
	height := min(s.grid.HeadHeight+races*s.grid.RowHeight+1, size.Height-listWants)
	objects[0].Resize(fyne.NewSize(size.Width, height))
	objects[1].Move(fyne.NewPos(0, height))
	objects[1].Resize(size.SubtractWidthHeight(0, height))
}

func (v *View) showsPictures() bool { return v.grid.RowHeight >= 44 }
