package ui

import (
	"cmp"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"pitwall/render"
)

// widestCell is in display points.
const widestCell = 320

// Head is the column of a grid's titles, and the row of its column heads. Both stay in view.
const Head = -1

// GridCell is what one cell shows.
type GridCell struct {
	Text string
	// Details are smaller lines under the text. They are muted unless they have a colour.
	Details []Span
	// Picture, if set, stands left of the text.
	Picture Picture
	// Back is the panel's colour unless set. Stripe, if set, underlines the cell.
	Back, Stripe render.Color
	Bold, Muted  bool
}

// Picture draws a picture of a size in pixels. It may return nil.
type Picture func(p render.Painter, size image.Point) *image.RGBA

// GridSource is a grid's content. A cell is addressed by its column as X and its row as Y.
type GridSource interface {
	Size() image.Point
	Cell(at image.Point) GridCell
	Tap(at image.Point)
	// Menu is called on a right click, which was at a position in the window.
	Menu(at image.Point, position fyne.Position)
}

// Grid is a table of any size. It is one raster behind an empty scroller, since a widget for
// each cell would not scroll smoothly.
type Grid struct {
	widget.BaseWidget
	kit    *Kit
	Source GridSource
	// These sizes are in display points.
	TitleWidth, NarrowestCell, HeadHeight, RowHeight float32
	hover                                            image.Point
	pixels                                           render.Canvas
	raster                                           *canvas.Raster
	scroll                                           *container.Scroll
}

var nowhere = image.Pt(Head-1, Head-1)

// NewGrid returns a grid that asks source for the cells in view each time that it is drawn.
func (k *Kit) NewGrid(source GridSource) *Grid {
	g := &Grid{
		kit:           k,
		Source:        source,
		TitleWidth:    170,
		NarrowestCell: 84,
		HeadHeight:    30,
		RowHeight:     26,
		hover:         nowhere,
	}
	g.ExtendBaseWidget(g)
	g.raster = NewRaster(g.draw)
	content := &sheet{grid: g}
	content.ExtendBaseWidget(content)
	g.scroll = container.NewScroll(content)
	g.scroll.OnScrolled = func(fyne.Position) { g.raster.Refresh() }
	return g
}

// CreateRenderer implements fyne.Widget.
func (g *Grid) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(g.raster, g.scroll))
}

// ScrollToTop shows the first rows and columns.
func (g *Grid) ScrollToTop() { g.scroll.ScrollToOffset(fyne.Position{}) }

// columnWidth lets a few columns fill the view.
func (g *Grid) columnWidth() float32 {
	return min(max(g.NarrowestCell, (g.Size().Width-g.TitleWidth-2)/float32(max(g.Source.Size().X, 1))), widestCell)
}

// cellAt is the cell at a position on the sheet, or nowhere if the position lies past the last cell.
func (g *Grid) cellAt(position fyne.Position) image.Point {
	at := image.Pt(int((position.X-g.TitleWidth)/g.columnWidth()), int((position.Y-g.HeadHeight)/g.RowHeight))
	if position.X-g.scroll.Offset.X < g.TitleWidth {
		at.X = Head
	}
	if position.Y-g.scroll.Offset.Y < g.HeadHeight {
		at.Y = Head
	}
	if size := g.Source.Size(); at.X >= size.X || at.Y >= size.Y {
		return nowhere
	}
	return at
}

// inView lists the indexes that a view of some length shows, with the head last, so that it covers the others.
func inView(offset, length, step float32, count int) (indexes []int) {
	first := int(offset / step)
	for i := first; i < min(count, first+int(length/step)+2); i++ {
		indexes = append(indexes, i)
	}
	return append(indexes, Head)
}

func (g *Grid) draw(size image.Point, scale float64) *image.RGBA {
	g.pixels.Resize(size)
	p := render.NewPainter(&g.pixels, size, scale, g.kit.Theme())
	p.Fill(p.Area(), 0, p.Theme.Ground)
	offset := g.scroll.Offset
	width := g.columnWidth()
	count := g.Source.Size()
	columns := inView(offset.X, g.Size().Width, width, count.X)
	for _, row := range inView(offset.Y, g.Size().Height, g.RowHeight, count.Y) {
		top := g.HeadHeight + float32(row)*g.RowHeight - offset.Y
		bottom := top + g.RowHeight
		if row == Head {
			top, bottom = 0, g.HeadHeight
		}
		for _, column := range columns {
			left := g.TitleWidth + float32(column)*width - offset.X
			right := left + width
			if column == Head {
				left, right = 0, g.TitleWidth
			}
			pixels := func(points float32) int { return int(float64(points) * scale) }
			g.drawCell(p, image.Pt(column, row), image.Rect(pixels(left), pixels(top), pixels(right), pixels(bottom)))
		}
	}
	return g.pixels.RGBA()
}

func (g *Grid) drawCell(p render.Painter, at image.Point, box image.Rectangle) {
	cell := g.Source.Cell(at)
	if cell.Back.A == 0 {
		cell.Back = p.Theme.Panel
	}
	if at == g.hover {
		cell.Back = render.Mix(cell.Back, p.Theme.Accent, 0.35)
	}
	p.Fill(box, 0, p.Theme.Panel)
	p.Fill(image.Rectangle{Min: box.Min, Max: box.Max.Sub(image.Pt(1, 1))}, 0, cell.Back)
	if cell.Stripe.A > 0 {
		p.Fill(image.Rect(box.Min.X, box.Max.Y-p.Px(4), box.Max.X-1, box.Max.Y-1), 0, cell.Stripe)
	}
	align := render.Centred
	if at.X == Head {
		align = render.Left
	}
	box.Min.X += p.Px(4)
	box.Max.X -= p.Px(4)
	if cell.Picture != nil {
		box.Min.X = cell.drawPicture(p, box)
	}
	cell.drawTexts(p, box, align)
}

// drawPicture returns where the room for the texts begins.
func (c GridCell) drawPicture(p render.Painter, box image.Rectangle) (right int) {
	const widthPerHeight = 1.6
	place := image.Rect(box.Min.X, box.Min.Y+p.Px(2), box.Max.X, box.Max.Y-p.Px(3))
	place.Max.X = place.Min.X + int(widthPerHeight*float64(place.Dy()))
	if picture := c.Picture(p, place.Size()); picture != nil {
		p.Image(place, picture)
	}
	return place.Max.X + p.Px(5)
}

func (c GridCell) drawTexts(p render.Painter, box image.Rectangle, align render.Align) {
	const lineHeight, leastSize = 16, 9 // display points
	at := p.Offset(render.CentreOf(box), 0, -lineHeight*float64(len(c.Details))/2)
	if align == render.Left {
		at.X = float64(box.Min.X + p.Px(3))
	}
	style := p.Style(12, p.Theme.Text).Aligned(align)
	style.Bold = c.Bold
	if c.Muted {
		style.Color = p.Theme.Muted
	}
	// A figure is set smaller before it is cut off. A title keeps its size.
	for align != render.Left && style.Size > leastSize*p.Scale && style.Width(c.Text) > float64(box.Dx()) {
		style.Size -= p.Scale
	}
	p.Text(at, style.Fit(c.Text, float64(box.Dx())), style)
	for _, detail := range c.Details {
		at = p.Offset(at, 0, lineHeight)
		style = p.Style(11, cmp.Or(detail.Color, p.Theme.Muted)).Aligned(align)
		p.Text(at, style.Fit(detail.Text, float64(box.Dx())), style)
	}
}

// sheet is the invisible content of the scroller, which takes the mouse.
type sheet struct {
	widget.BaseWidget
	grid *Grid
}

func (s *sheet) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout())
}

func (s *sheet) MinSize() fyne.Size {
	count := s.grid.Source.Size()
	g := s.grid
	return fyne.NewSize(g.TitleWidth+float32(count.X)*g.NarrowestCell, g.HeadHeight+float32(count.Y)*g.RowHeight)
}

func (s *sheet) Tapped(e *fyne.PointEvent) {
	if at := s.grid.cellAt(e.Position); at != nowhere {
		s.grid.Source.Tap(at)
	}
}

func (s *sheet) TappedSecondary(e *fyne.PointEvent) {
	if at := s.grid.cellAt(e.Position); at != nowhere {
		s.grid.Source.Menu(at, e.AbsolutePosition)
	}
}

func (s *sheet) hover(at image.Point) {
	if at != s.grid.hover {
		s.grid.hover = at
		s.grid.raster.Refresh()
	}
}

func (s *sheet) MouseIn(e *desktop.MouseEvent)    { s.MouseMoved(e) }
func (s *sheet) MouseMoved(e *desktop.MouseEvent) { s.hover(s.grid.cellAt(e.Position)) }
func (s *sheet) MouseOut()                        { s.hover(nowhere) }
