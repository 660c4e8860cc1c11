package ui

import (
	"image"
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"pitwall/render"
	"pitwall/sim/words"
)

// displayable makes users' text safe for a widget: valid UTF-8, and short.
func displayable(text string, limit int) string {
	return strings.ToValidUTF8(words.Clip(text, limit), "\uFFFD")
}

// Paragraph is a label that wraps.
func Paragraph(text string) *widget.Label {
	label := widget.NewLabel(displayable(text, MaxEntryBytes))
	label.Wrapping = fyne.TextWrapWord
	return label
}

// SetText sets a label's text, made valid and cut to a length that Fyne handles. It refreshes the label only if
// the text differs.
func SetText(label *widget.Label, text string) {
	text = displayable(text, MaxEntryBytes)
	if label.Text != text {
		label.SetText(text)
	}
}

// SetVisible shows or hides an object, if that changes anything.
func SetVisible(object fyne.CanvasObject, visible bool) {
	if visible && !object.Visible() {
		object.Show()
	} else if !visible && object.Visible() {
		object.Hide()
	}
}

// SetEnabled enables or disables a widget, if that changes anything.
func SetEnabled(w fyne.Disableable, enabled bool) {
	if enabled && w.Disabled() {
		w.Enable()
	} else if !enabled && !w.Disabled() {
		w.Disable()
	}
}

// Sized gives an object a least size.
func Sized(width, height float32, object fyne.CanvasObject) fyne.CanvasObject {
	strut := canvas.NewRectangle(color.Transparent)
	strut.SetMinSize(fyne.NewSize(width, height))
	return container.NewStack(strut, object)
}

// NewRaster is a picture drawn pixel for pixel. scale is the pixels per display point.
func NewRaster(draw func(size image.Point, scale float64) *image.RGBA) *canvas.Raster {
	raster := &canvas.Raster{ScaleMode: canvas.ImageScalePixels}
	raster.Generator = func(width, height int) image.Image {
		scale := 1.0
		if size := raster.Size(); size.Width > 0 && width > 0 { // rounded, since the width is too
			scale = float64(int(float64(width)/float64(size.Width)*20+0.5)) / 20
		}
		return draw(image.Pt(max(width, 1), max(height, 1)), scale)
	}
	return raster
}

// Button explains itself in the status bar while the pointer is on it.
type Button struct {
	widget.Button
	Hint string
	kit  *Kit
}

// NewButton makes a flat button.
func (k *Kit) NewButton(text string, icon fyne.Resource, hint string, tapped func()) *Button {
	b := &Button{kit: k, Hint: hint}
	b.ExtendBaseWidget(b)
	b.Text = text
	b.Icon = icon
	b.Importance = widget.LowImportance
	b.OnTapped = func() {
		k.setHint("") // under a dialog, the button never hears that the pointer has left
		k.Refocus()
		tapped()
	}
	return b
}

// Set changes the button's look, and refreshes it only if it differs.
func (b *Button) Set(text string, icon fyne.Resource, importance widget.Importance, enabled bool) {
	if text != b.Text || icon != b.Icon || importance != b.Importance {
		b.Text = text
		b.Icon = icon
		b.Importance = importance
		b.Refresh()
	}
	SetEnabled(b, enabled)
}

// MouseIn implements desktop.Hoverable.
func (b *Button) MouseIn(e *desktop.MouseEvent) {
	b.Button.MouseIn(e)
	b.kit.setHint(b.Hint)
}

// MouseOut implements desktop.Hoverable.
func (b *Button) MouseOut() {
	b.Button.MouseOut()
	b.kit.setHint("")
}

// Span is a piece of a Line. Muted ones name the values after them.
type Span struct {
	Text  string
	Muted bool
	// Color, if set, takes the place of the text's.
	Color render.Color
	// Room is the least width in display points, which keeps what follows from shaking.
	Room float64
}

// Line is text that may change with every frame. Fyne's labels would keep a texture of each
// text for a minute.
type Line struct {
	*canvas.Raster
	canvas render.Canvas
}

// NewLine asks spans for the text each time that it is refreshed.
func (k *Kit) NewLine(spans func() []Span) *Line {
	l := new(Line)
	l.Raster = NewRaster(func(size image.Point, scale float64) *image.RGBA {
		l.canvas.Resize(size)
		l.canvas.Fill(image.Rectangle{Max: size}, 0, k.theme.Panel)
		at := render.Vec{X: 8 * scale, Y: float64(size.Y) / 2}
		for _, span := range spans() {
			style := render.TextStyle{Size: 12 * scale, Color: k.theme.Text}
			gap := 12.0
			if span.Muted {
				style.Color = k.theme.Muted
				gap = 5
			}
			if span.Color.A > 0 {
				style.Color = span.Color
			}
			l.canvas.Text(at, style.Fit(span.Text, float64(size.X)-at.X), style)
			at.X += max(style.Width(span.Text), span.Room*scale) + gap*scale
		}
		return l.canvas.RGBA()
	})
	l.SetMinSize(fyne.NewSize(0, 20))
	return l
}
