package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Edge is the side of a Split on which its panel lies.
type Edge int

// The edges.
const (
	RightEdge Edge = iota
	BottomEdge
)

// gripSize is the width of the strip by which a panel is dragged, in display points.
const gripSize = 7

// Split is a panel beside a main part. The panel is resized by dragging the line between them.
type Split struct {
	*fyne.Container
	edge        Edge
	main, panel fyne.CanvasObject
	line, grip  fyne.CanvasObject
	size        float32
	resized     func(size float32)
}

// NewSplit gives the panel a size, or its least one if that is more. resized is called with the new size each time
// that the user ends a drag, and by SetPanelSize.
func NewSplit(edge Edge, main, panel fyne.CanvasObject, size float32, resized func(size float32)) *Split {
	s := &Split{edge: edge, main: main, panel: panel, size: size, resized: resized, line: widget.NewSeparator()}
	g := &grip{split: s}
	g.ExtendBaseWidget(g)
	s.grip = g
	s.Container = container.New(splitLayout{s}, main, panel, s.line, s.grip)
	return s
}

// PanelSize is the panel's width or height.
func (s *Split) PanelSize() float32 { return s.along(s.panel.Size()) + 1 }

// SetPanelSize resizes the panel as the user would.
func (s *Split) SetPanelSize(size float32) {
	s.size = size
	splitLayout{s}.Layout(nil, s.Size())
	s.resized(s.PanelSize())
}

// ShowPanel shows the panel, or gives its room to the main part.
func (s *Split) ShowPanel(shown bool) {
	if shown == s.panel.Visible() {
		return
	}
	for _, part := range []fyne.CanvasObject{s.panel, s.line, s.grip} {
		SetVisible(part, shown)
	}
	splitLayout{s}.Layout(nil, s.Size())
}

func (s *Split) along(size fyne.Size) float32 {
	if s.edge == RightEdge {
		return size.Width
	}
	return size.Height
}

type splitLayout struct{ *Split }

func (s splitLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	main, panel := s.main.MinSize(), s.panel.MinSize()
	if s.edge == RightEdge {
		return fyne.NewSize(main.Width+panel.Width+2, max(main.Height, panel.Height))
	}
	return fyne.NewSize(max(main.Width, panel.Width), main.Height+panel.Height+2)
}

// Layout keeps to whole numbers, so that a raster lies on whole pixels.
func (s splitLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	whole := s.along(size)
	panel := float32(int(max(min(s.size, whole-s.along(s.main.MinSize())), s.along(s.panel.MinSize())+2)))
	put := func(object fyne.CanvasObject, from, length float32) {
		position := fyne.NewPos(from, 0)
		extent := fyne.NewSize(length, size.Height)
		if s.edge == BottomEdge {
			position = fyne.NewPos(0, from)
			extent = fyne.NewSize(size.Width, length)
		}
		object.Move(position)
		object.Resize(extent)
	}
	if s.panel.Visible() {
		put(s.main, 0, whole-panel)
	} else {
		put(s.main, 0, whole)
	}
	put(s.line, whole-panel, 1)
	put(s.grip, whole-panel-gripSize/2, gripSize)
	put(s.panel, whole-panel+1, panel-1)
}

type grip struct {
	widget.BaseWidget
	split *Split
}

func (g *grip) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout())
}

func (g *grip) Cursor() desktop.Cursor {
	if g.split.edge == RightEdge {
		return desktop.HResizeCursor
	}
	return desktop.VResizeCursor
}

func (g *grip) Dragged(e *fyne.DragEvent) {
	s := g.split
	at := e.AbsolutePosition.Subtract(fyne.CurrentApp().Driver().AbsolutePositionForObject(s.Container))
	s.size = s.along(s.Size().Subtract(at))
	splitLayout{s}.Layout(nil, s.Size())
}

func (g *grip) DragEnd() { g.split.SetPanelSize(g.split.size) }

// Fyne looks for the cursor only in what takes the mouse.
func (*grip) MouseIn(*desktop.MouseEvent)    {}
func (*grip) MouseMoved(*desktop.MouseEvent) {}
func (*grip) MouseOut()                      {}
