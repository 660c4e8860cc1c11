// Package results is the Race tab: the verdict, and the routes, cars, findings and log behind it.
//
// The [Panel] reads the car in focus from a racing.Race. Each tab under the verdict is a page, made by a method in
// a file of its own and listed in [New]. Only the page in view is refreshed.
package results

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/event"
	"pitwall/editor/model/racing"
	"pitwall/editor/ui"
	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/batch"
)

// Viewer takes the view to a finding.
type Viewer interface {
	Visit(area sim.Rect, step int)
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
	message  *widget.Label
	hints    *widget.Label
	details  *widget.Label
	tabs     *container.AppTabs
	column   *column
	noRun    *racing.Run
	pages    []*page
	carCount int
}

// page is one of the tabs under the verdict. Only the one in view is kept up to date.
type page struct {
	*container.TabItem
	refresh func()
	// wanted, if set, says whether the page has a tab at all.
	wanted func() bool
}

func newPage(title string, content fyne.CanvasObject, refresh func()) *page {
	return &page{TabItem: container.NewTabItem(title, content), refresh: refresh}
}

// These are indexes into Panel.pages, and must agree with the order in New.
const (
	routesPage = iota
	carsPage
	_
	findingsPage
)

// New builds the panel, which from then on follows the race. carButtons go under the list of cars.
func New(
	kit *ui.Kit, r *racing.Race, runner *racing.Runner, player *racing.Player,
	viewer Viewer, carButtons fyne.CanvasObject,
) *Panel {
	p := &Panel{
		kit: kit, race: r, player: player, viewer: viewer, noRun: new(racing.Run),
		message: ui.Paragraph(""), hints: ui.Paragraph(""), details: ui.Paragraph(""),
	}
	p.verdict = newVerdict(kit)
	p.tabs = container.NewAppTabs()
	p.hints.Importance = widget.WarningImportance
	p.details.SizeName = theme.SizeNameCaptionText
	p.pages = []*page{p.routes(), p.cars(carButtons), p.legs(), p.findings(), p.log(), p.layers()}
	p.showTabs()
	p.tabs.OnSelected = func(*container.TabItem) { p.refresh() }
	notes := container.NewVScroll(container.New(ui.TightColumn(), p.message, p.hints, p.details))
	p.column = &column{card: p.verdict.raster, lists: p.tabs, notes: notes}
	p.Content = container.New(p.column, p.column.card, p.column.notes, p.column.lists)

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
	message, hints, details := p.notes()
	for label, text := range map[*widget.Label]string{p.message: message, p.hints: hints, p.details: details} {
		ui.SetText(label, text)
		ui.SetVisible(label, text != "")
	}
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
		p.tabs.SelectIndex(map[bool]int{false: routesPage, true: carsPage}[several])
	}
	p.showTabs()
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
		if pg.wanted == nil || pg.wanted() || awaited {
			items = append(items, pg.TabItem)
		}
	}
	if slices.Equal(items, p.tabs.Items) {
		return
	}
	onSelected := p.tabs.OnSelected
	p.tabs.OnSelected = nil
	p.tabs.SetItems(items)
	p.tabs.SelectIndex(max(0, slices.Index(items, selected)))
	p.tabs.OnSelected = onSelected
}

func (p *Panel) showVerdict() {
	car := p.race.Focus()
	colors := p.kit.Theme()
	shown := verdictText{title: "No route yet"}
	result, judged := p.race.Result(car)
	switch {
	case judged:
		shown = textOf(result, p.race.Replay(car))
		shown.color = colors.Judged(result.Valid())
	case car != nil && car.Driving && p.race.Pending():
		shown.title = "Judging…"
	case car != nil && car.Run != nil && car.Run.Phase != batch.Ended:
		shown.title = car.Run.Phase.String() + "…"
	}
	if car != nil {
		shown.name = car.Name
		if judged && car.Run != nil && car.Run.Phase == batch.Running {
			shown.name += " · still running…"
		}
	}
	p.verdict.set(shown)
}

func (p *Panel) notes() (message, hints, details string) {
	car := p.race.Focus()
	run := p.run()
	if result, ok := p.race.Result(car); ok {
		message = result.Message
	} else if warning := p.race.Track().Warning(); warning != nil {
		message = words.Sentence(warning.Error())
	} else if car == nil {
		message = "Press Run to race the chosen solver, or F4 to drive by hand."
	}
	if run.Outcome == nil {
		return message, "", ""
	}
	var lines []string
	if run.Previous != nil && run.Track == p.race.Track() {
		lines = append(lines, "Against the previous run: "+run.Outcome.Result.Against(*run.Previous))
	}
	if usage := run.Outcome.Usage; usage.Exit != "" {
		routes := words.Count(run.Outcome.Routes, "route")
		lines = append(lines, fmt.Sprintf("%s in %s; %v", routes, words.Duration(run.Outcome.Elapsed), usage))
	}
	if run.Track != p.race.Track() && len(run.Attempts) > 0 {
		lines = append(lines, "The list shows the scores from before the track was edited.")
	}
	return message, strings.Join(run.Outcome.Hints, "\n"), strings.Join(lines, "\n")
}

// ShowFindings brings the Findings tab to the front.
func (p *Panel) ShowFindings() {
	p.refresh()
	p.tabs.Select(p.pages[findingsPage].TabItem)
}
