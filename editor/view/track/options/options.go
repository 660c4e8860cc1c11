// Package options is the part of the side panel that sets up the tool in use.
//
// Each tool that has options has a page, made by a method in a file of its own. A page's inputs write to the tool as
// they are typed, and the page reads the tool again whenever that changes.
package options

import (
	"fmt"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/tools"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/render"
)

// The actions that have buttons here.
const (
	LayAction           action.ID = "path.lay"
	ClearAction         action.ID = "path.clear"
	ChoosePictureAction action.ID = "picture.choose"
	RemovePictureAction action.ID = "picture.remove"
)

// View is what a tool's first options depend on.
type View interface {
	Camera() render.Camera
	Snap() int
}

// Panel shows the page of one tool, or nothing.
type Panel struct {
	// Content is the panel as a widget.
	Content *fyne.Container

	kit     *ui.Kit
	actions *action.Table
	view    View
	pages   map[tools.Tool]page
	shown   page
	// isReading is true while a page sets its inputs, whose callbacks are then not the user's.
	isReading bool
}

type page struct {
	content fyne.CanvasObject
	// read sets the inputs from the tool.
	read func()
}

// New starts without pages.
func New(kit *ui.Kit, actions *action.Table, view View) *Panel {
	return &Panel{Content: container.NewVBox(), kit: kit, actions: actions, view: view, pages: map[tools.Tool]page{}}
}

// Show brings up the page of a tool, and reports whether that is another page than before.
func (p *Panel) Show(tool tools.Tool) (changed bool) {
	before := p.shown.content
	p.shown = p.pages[tool]
	p.Refresh()
	if p.shown.content == before {
		return false
	}
	p.Content.Objects = nil
	if p.shown.content != nil {
		p.Content.Objects = []fyne.CanvasObject{widget.NewSeparator(), p.shown.content}
	}
	p.Content.Refresh()
	return true
}

// Refresh reads the tool in use again.
func (p *Panel) Refresh() {
	if p.shown.read == nil {
		return
	}
	p.isReading = true
	p.shown.read()
	p.isReading = false
}

// layOut puts a title and a line of help above some rows.
func (p *Panel) layOut(title string, help *widget.Label, rows ...fyne.CanvasObject) fyne.CanvasObject {
	help.SizeName = theme.SizeNameCaptionText
	heading := widget.NewLabelWithStyle(title, fyne.TextAlignLeading, fyne.TextStyle{Bold: true})
	head := container.New(ui.TightColumn(), heading, help)
	content := container.NewVBox(head, container.NewPadded(container.NewVBox(rows...)))
	p.kit.KeepStyled(content)
	return content
}

// number is a labelled input of a whole number.
type number struct {
	*fyne.Container
	panel *Panel
	entry *ui.Entry
}

// newNumber calls write with each good value that the user types.
func (p *Panel) newNumber(label string, least, most int64, write func(int64)) number {
	parse := ui.Whole(least, most)
	entry := p.kit.NewEntry("", func(text string) error {
		if p.isReading {
			return nil
		}
		_, err := parse(text)
		return err
	})
	entry.OnChanged = func(text string) {
		if entry.Check() != nil || p.isReading {
			return
		}
		value, _ := parse(text) // it was just checked
		write(value)
	}
	entry.OnDone = func() {
		if err := entry.Check(); err != nil && entry.Text != "" {
			p.kit.ShowError(fmt.Errorf("the %s stays as it was: %w", label, err))
		}
		p.kit.Post(p.Refresh)
	}
	return number{ui.Labelled(label, entry), p, entry}
}

// inPairs lays inputs out in two columns.
func inPairs(inputs ...number) *fyne.Container {
	grid := container.NewGridWithColumns(2)
	for _, input := range inputs {
		grid.Add(input.Container)
	}
	return grid
}

func (n number) show(value int64) { n.showText(strconv.FormatInt(value, 10)) }

// showText leaves alone what the user is typing.
func (n number) showText(text string) {
	if n.entry.Text != text && n.panel.kit.Window.Canvas().Focused() != n.entry {
		n.entry.SetText(text)
	}
}
