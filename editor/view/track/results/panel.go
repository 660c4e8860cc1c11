// Package results is the Race tab: the verdict, and the routes, cars, findings and log behind it.
//
// The [Panel] reads the car in focus from a racing.Race. Each tab under the verdict is a page, made by a method in
// a file of its own and listed in [New]. Only the page in view is refreshed.
package results

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/event"
	"pitwall/editor/model/racing"
	"pitwall/editor/model/work"
	"pitwall/editor/ui"
	"pitwall/sim"
	"pitwall/sim/rate"
	"pitwall/solverrun/batch"
)

// Viewer takes the view to a finding.
type Viewer interface {
	Visit(area sim.Rect, step int)
	// VisitFinding takes a finding and the track that it was made on.
	VisitFinding(finding rate.Finding, track *sim.Track)
}

// Buttons are rows of buttons that the panel places.
type Buttons struct {
	// Design goes under the verdict, unless that is a solver's. Cars goes under the list of cars.
	Design, Cars fyne.CanvasObject
}

// Panel follows the car in focus.
type Panel struct {
	// Content is the panel as a widget.
	Content fyne.CanvasObject

	kit      *ui.Kit
	race     *racing.Race
	player   *racing.Player
	viewer   Viewer
	verdict  *verdict
	live     *racing.LiveLine
	sentence *widget.Label
	hints    *widget.Label
	details  *widget.Label
	tabs     *container.AppTabs
	column   *column
	noRun    *racing.Run
	pages    []*page
	carCount int
	// slot works out the causes of a gap. isTiming reports whether a solver runs.
	slot     *work.Slot
	isTiming func() bool
}

// page is one of the tabs under the verdict. Only the one in view is kept up to date.
type page struct {
	*container.TabItem
	refresh func()
	// wanted says whether the page has a tab at all.
	wanted func() bool
}

// newPage has a tab while the car in focus has a run.
func (p *Panel) newPage(title string, content fyne.CanvasObject, refresh func()) *page {
	p.kit.KeepStyled(content)
	hasRun := func() bool { return p.run() != p.noRun }
	return &page{TabItem: container.NewTabItem(title, content), refresh: refresh, wanted: hasRun}
}

// These are indexes into Panel.pages, and must agree with the order in New.
const (
	routesPage = iota
	carsPage
	_
	findingsPage
)

// New builds the panel, which from then on follows the race.
func New(
	kit *ui.Kit, r *racing.Race, runner *racing.Runner, live *racing.LiveLine, player *racing.Player,
	viewer Viewer, buttons Buttons,
) *Panel {
	p := &Panel{
		kit: kit, race: r, live: live, player: player, viewer: viewer, noRun: new(racing.Run),
		sentence: ui.Paragraph(""), hints: ui.Paragraph(""), details: ui.Paragraph(""),
	}
	p.slot = work.NewSlot(kit.Post)
	p.isTiming = runner.Running
	p.verdict = newVerdict(kit)
	p.tabs = container.NewAppTabs()
	p.hints.Importance = widget.WarningImportance
	p.details.SizeName = theme.SizeNameCaptionText
	p.pages = []*page{p.routes(), p.cars(buttons.Cars), p.legs(), p.findings(), p.log(), p.layers()}
	p.showTabs()
	p.tabs.OnSelected = func(*container.TabItem) { p.refresh() }
	notes := container.NewVScroll(container.New(ui.TightColumn(), p.sentence, p.hints, p.details))
	p.column = &column{
		card:    p.verdict.raster,
		lists:   p.tabs,
		notes:   notes,
		buttons: container.NewPadded(buttons.Design),
	}
	p.Content = container.New(p.column, p.column.card, p.column.notes, p.column.buttons, p.column.lists)

	// The verdict is never left stale; the lists may lag a little behind a drag.
	later := event.Throttle(kit.Post, 120*time.Millisecond, p.refresh)
	r.Changed.Listen(func() {
		p.showVerdict()
		later()
	})
	runner.Changed.Listen(later)
	player.Moved.Listen(event.Throttle(kit.Post, 200*time.Millisecond, func() {
		if pg := p.pages[carsPage]; p.selected() == pg {
			pg.refresh()
		}
	}))
	p.refresh()
	return p
}

func (p *Panel) run() *racing.Run {
	if car := p.race.Focus(); car != nil && car.Run != nil {
		return car.Run
	}
	return p.noRun
}

func (p *Panel) refresh() {
	p.showVerdict()
	hints, details := p.runNotes()
	for label, text := range map[*widget.Label]string{p.sentence: p.message(), p.hints: hints, p.details: details} {
		ui.SetText(label, text)
		ui.SetVisible(label, text != "")
	}
	ui.SetVisible(p.column.buttons, p.run() == p.noRun)
	p.showTabs()
	ui.SetVisible(p.tabs, p.race.Focus() != nil)
	p.column.Layout(nil, p.Content.Size())
	// A race of several opens on their list, a single run on its routes.
	cars := 0
	for _, car := range p.race.Cars() {
		if !car.Ghost {
			cars++
		}
	}
	if several := cars > 1; several != (p.carCount > 1) {
		p.carCount = cars
		p.tabs.Select(p.pages[map[bool]int{false: routesPage, true: carsPage}[several]].TabItem)
	}
	p.selected().refresh()
}

func (p *Panel) selected() *page {
	return p.pages[max(0, slices.IndexFunc(p.pages, func(pg *page) bool { return pg.TabItem == p.tabs.Selected() }))]
}

// showTabs keeps a selected tab while a run is under way, since what it shows may be about to come back.
func (p *Panel) showTabs() {
	var items []*container.TabItem
	selected := p.tabs.Selected()
	for _, pg := range p.pages {
		awaited := pg.TabItem == selected && p.run().Track != nil && p.run().Outcome == nil
		if pg.wanted() || awaited {
			items = append(items, pg.TabItem)
		}
	}
	if slices.Equal(items, p.tabs.Items) {
		return
	}
	// A tab that was the only one was not chosen.
	if len(p.tabs.Items) == 1 {
		selected = nil
	}
	onSelected := p.tabs.OnSelected
	p.tabs.OnSelected = nil
	p.tabs.SetItems(items)
	p.tabs.SelectIndex(max(0, slices.Index(items, selected)))
	p.tabs.OnSelected = onSelected
}

func (p *Panel) showVerdict() {
	car := p.race.Focus()
	shown := verdictText{title: "No route yet"}
	result, judged := p.race.Result(car)
	switch {
	case judged:
		shown = textOf(result, p.race.Replay(car))
	case car != nil && car.Driving && p.race.Pending():
		shown.title = "Judging…"
	case car != nil && car.Run != nil && car.Run.Phase != batch.Ended:
		shown.title = car.Run.Phase.String() + "…"
	}
	if car != nil {
		shown.name = car.Name
		if found, ok := p.race.Found(); ok && judged && car.Role == racing.Line {
			shown.describeLine(found)
		}
		if judged && car.Run != nil && car.Run.Phase == batch.Running {
			shown.name += " · still running…"
		}
	}
	p.verdict.set(shown)
}

// Close waits for the work in the background.
func (p *Panel) Close() { p.slot.Close() }

// ShowFindings brings the Findings tab to the front.
func (p *Panel) ShowFindings() {
	p.refresh()
	p.tabs.Select(p.pages[findingsPage].TabItem)
}
