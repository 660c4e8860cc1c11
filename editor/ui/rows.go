package ui

import (
	"cmp"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pitwall/render"
)

// Row is one line of Rows.
type Row struct {
	Chip         render.Color // a dot before the text, unless transparent
	Logo         *render.Logo // in place of the dot
	Text, Detail string
	// Color, if set, is that of the text.
	Color         render.Color
	Marked, Alarm bool
	// Off shows the row as switched off, with a hollow dot.
	Off bool
	// Indented starts the text of a row without a dot where that of the others starts.
	Indented bool
	// Code sets the text in a fixed width. It is not clipped, so it must fit, as ShowLines sees to.
	Code bool
}

// Rows is a list of any length that shows what its model says is marked, clips long lines,
// and leaves the keys to the shortcuts.
type Rows struct {
	widget.List
	// Row gives the content of a row.
	Row func(i int) Row
	// OnChip, if set, takes the clicks on a row's dot.
	OnChip func(i int)
	// OnResize, if set, is called when the width changes.
	OnResize func()
	kit      *Kit
	tap      func(i int)
}

// NewRows makes a list. tap may be nil.
func (k *Kit) NewRows(length func() int, row func(i int) Row, tap func(i int)) *Rows {
	r := &Rows{Row: row, kit: k, tap: tap}
	r.ExtendBaseWidget(r)
	r.HideSeparators = true
	r.Length = length
	r.CreateItem = func() fyne.CanvasObject {
		cell := &rowCell{rows: r}
		cell.ExtendBaseWidget(cell)
		return cell
	}
	r.UpdateItem = func(i int, object fyne.CanvasObject) {
		cell := object.(*rowCell)
		if i < length() {
			cell.index = i
			cell.row = row(i)
			cell.Refresh()
		}
	}
	return r
}

// Tapped gives a click on the gap under a row to that row.
func (r *Rows) Tapped(e *fyne.PointEvent) {
	r.choose(int((e.Position.Y + r.GetScrollOffset()) / (rowHeight + theme.Padding())))
}

func (r *Rows) choose(i int) {
	r.kit.Refocus()
	if r.tap != nil && i < r.Length() {
		r.tap(i)
	}
}

// Resize implements fyne.CanvasObject.
func (r *Rows) Resize(size fyne.Size) {
	changed := size.Width != r.Size().Width
	r.List.Resize(size)
	if changed && r.OnResize != nil {
		r.OnResize()
	}
}

// Wrap cuts a text into the texts of rows that are not clipped.
func (r *Rows) Wrap(text string) []string { return WrapRow(text, r.Size().Width) }

// WrapIndented is Wrap for rows that have a dot or are Indented.
func (r *Rows) WrapIndented(text string) []string { return WrapRow(text, r.Size().Width-chipWidth+8) }

// WrapRow is Wrap for rows of a width.
func WrapRow(text string, width float32) []string {
	const margins, narrowest = 28, 100
	return render.TextStyle{Size: rowTextSize}.Wrap(text, float64(max(width-margins, narrowest)))
}

// Modifiers is the modifier keys that are held down now.
func Modifiers() fyne.KeyModifier {
	if driver, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		return driver.CurrentKeyModifiers()
	}
	return 0
}

type rowCell struct {
	widget.BaseWidget
	rows  *Rows
	index int
	row   Row
}

func (c *rowCell) Tapped(e *fyne.PointEvent) {
	if c.rows.OnChip != nil && e.Position.X < chipWidth {
		c.rows.OnChip(c.index)
	} else {
		c.rows.choose(c.index)
	}
}

func (c *rowCell) CreateRenderer() fyne.WidgetRenderer {
	r := &rowRenderer{cell: c}
	r.back.CornerRadius = 4
	r.text.TextSize = rowTextSize
	r.detail.TextSize = rowTextSize
	r.detail.Alignment = fyne.TextAlignTrailing
	r.objects = []fyne.CanvasObject{&r.back, &r.chip, &r.logo, &r.text, &r.detail}
	r.Layout(c.Size())
	return r
}

// Sizes in display points.
const (
	rowHeight   = 20
	rowTextSize = 12
	chipWidth   = 26
)

type rowRenderer struct {
	cell         *rowCell
	back         canvas.Rectangle
	chip         canvas.Circle
	logo         canvas.Image
	text, detail canvas.Text
	objects      []fyne.CanvasObject
}

func (r *rowRenderer) MinSize() fyne.Size           { return fyne.NewSize(0, rowHeight) }
func (r *rowRenderer) Objects() []fyne.CanvasObject { return r.objects }
func (r *rowRenderer) Destroy()                     {}

func (r *rowRenderer) Refresh() {
	r.Layout(r.cell.Size())
	if r.logo.Visible() {
		r.logo.Refresh()
	}
	canvas.Refresh(r.cell)
}

func (r *rowRenderer) Layout(size fyne.Size) {
	row := r.cell.row
	theme := r.cell.rows.kit.theme
	place := func(object fyne.CanvasObject, x, width, height float32) {
		object.Move(fyne.NewPos(x, (size.Height-height)/2))
		object.Resize(fyne.NewSize(width, height))
	}
	if row.Off {
		row.Logo = nil
	}
	if row.Chip.A > 0 {
		row.Chip = theme.Legible(row.Chip)
	}
	r.back.FillColor = render.Faded(theme.Accent, 0.25)
	r.back.Hidden = !row.Marked
	r.chip.FillColor = row.Chip
	r.chip.Hidden = row.Chip.A == 0 || row.Logo != nil
	r.chip.StrokeColor = row.Chip
	r.chip.StrokeWidth = 1
	r.logo.Hidden = row.Logo == nil
	if row.Logo != nil {
		r.logo.Image = row.Logo.Sized(36)
	}
	indent := float32(8)
	if row.Chip.A > 0 || row.Indented {
		indent = chipWidth
	}
	style := render.TextStyle{Size: rowTextSize}
	room := float64(size.Width - indent - 12)
	r.detail.Text = style.Fit(row.Detail, room*0.75)
	r.detail.Color = theme.Muted
	r.text.Text = style.Fit(displayable(row.Text, 1000), room-style.Width(r.detail.Text)-6)
	r.text.TextStyle.Monospace = row.Code
	if row.Code {
		r.text.Text = row.Text
	}
	r.text.Color = cmp.Or(row.Color, theme.Text)
	if row.Off {
		r.chip.FillColor = color.Transparent
		r.text.Color = theme.Muted
	}
	if row.Alarm {
		r.detail.Color = theme.Bad
	}
	place(&r.back, 0, size.Width, size.Height)
	place(&r.chip, 9, 9, 9)
	place(&r.logo, 4, 18, 18)
	place(&r.text, indent, float32(room), size.Height)
	place(&r.detail, indent, float32(room), size.Height)
}
