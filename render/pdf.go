package render

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strconv"

	"codeberg.org/go-pdf/fpdf"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

// PDF is a Document of any number of pages. Its text is drawn as outlines, so that it needs no font.
type PDF struct {
	window
	file *fpdf.Fpdf
	// page has the operators that the file has not been given yet. They count in pixels from the top left.
	page []byte
	// alpha is the one in force.
	alpha float64
	// height is that of the page, in points.
	height   float64
	images   int
	outlines map[outlineKey][]byte
}

type outlineKey struct {
	face *font.Face
	id   font.GID
}

// NewPDF starts a file without pages.
func NewPDF(title string) *PDF {
	file := fpdf.New("P", "pt", "A4", "")
	file.SetTitle(title, true)
	file.SetCreator("Pitwall", false)
	return &PDF{file: file, outlines: map[outlineKey][]byte{}}
}

// Page adds one, on which draw has an area of pixels in the middle. The paper's size is in points.
func (p *PDF) Page(paper Vec, area image.Point, pixelsPerPoint float64, draw func()) {
	p.file.AddPageFormat("P", fpdf.SizeType{Wd: paper.X, Ht: paper.Y})
	p.height = paper.Y
	p.area = image.Rectangle{Max: area}
	p.alpha = -1
	margin := paper.Sub(VecOfPixel(area).Times(1 / pixelsPerPoint)).Times(0.5)
	p.page = fmt.Appendf(p.page, "q %.5f 0 0 %.5f %.2f %.2f cm 1 J 1 j 0 0 %d %d re W n\n",
		1/pixelsPerPoint, -1/pixelsPerPoint, margin.X, paper.Y-margin.Y, area.X, area.Y)
	draw()
	p.page = append(p.page, "Q"...)
	p.flush()
}

func (p *PDF) flush() {
	p.file.RawWriteStr(string(p.page))
	p.page = p.page[:0]
}

// Bytes ends the file.
func (p *PDF) Bytes() ([]byte, error) {
	var data bytes.Buffer
	err := p.file.Output(&data)
	return data.Bytes(), err
}

// paint sets the colour of fills and strokes.
func (p *PDF) paint(c Color) {
	p.setAlpha(float64(c.A) / 255)
	r, g, b := float64(c.R)/255, float64(c.G)/255, float64(c.B)/255
	p.page = fmt.Appendf(p.page, "%.3f %.3f %.3f rg %.3[1]f %.3f %.3f RG\n", r, g, b)
}

func (p *PDF) setAlpha(alpha float64) {
	if alpha != p.alpha {
		p.alpha = alpha
		p.flush()
		p.file.SetAlpha(alpha, "Normal")
	}
}

// put writes an operator after its points.
func (p *PDF) put(operator string, points ...Vec) {
	p.page = appendOperator(p.page, operator, points...)
}

func appendOperator(text []byte, operator string, points ...Vec) []byte {
	for _, point := range points {
		text = append(appendNumber(text, point.X), ' ')
		text = append(appendNumber(text, point.Y), ' ')
	}
	return append(append(text, operator...), '\n')
}

func (p *PDF) rectangle(r image.Rectangle) { p.put("re", VecOfPixel(r.Min), VecOfPixel(r.Size())) }

// Stroke implements Document.
func (p *PDF) Stroke(lines [][]Vec, width float64, c Color) {
	p.paint(c)
	p.page = append(appendNumber(p.page, width), " w\n"...)
	for _, line := range lines {
		p.put("m", line[0])
		for _, point := range line[1:] {
			p.put("l", point)
		}
	}
	p.put("S")
}

// Fill implements Surface.
func (p *PDF) Fill(r image.Rectangle, radius float64, c Color) {
	r = p.cut(r, Round(radius)+1)
	if r.Empty() {
		return
	}
	p.paint(c)
	if radius > 0 {
		p.rounded(VecOfPixel(r.Min), VecOfPixel(r.Max), min(radius, float64(min(r.Dx(), r.Dy()))/2))
	} else {
		p.rectangle(r)
	}
	p.put("f")
}

// rounded adds the path of a rectangle with round corners.
func (p *PDF) rounded(low, high Vec, radius float64) {
	const short = 0.4477 // a quarter circle's control points lie this share of its radius from the corner
	corners := [...]Vec{low, {high.X, low.Y}, high, {low.X, high.Y}}
	ways := [...]Vec{{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	p.put("m", low.Add(XY(0, radius)))
	for i, corner := range corners {
		in, out := ways[i].Times(-radius), ways[i+1].Times(radius)
		p.put("l", corner.Add(in))
		p.put("c", corner.Add(in.Times(short)), corner.Add(out.Times(short)), corner.Add(out))
	}
}

// Boxes implements Surface.
func (p *PDF) Boxes(boxes []image.Rectangle, style BoxStyle) {
	insides, edges := p.outlinesOf(boxes, style.EdgeWidth)
	p.fillAll(insides, style.Fill)
	p.fillAll(edges, style.Edge)
}

func (p *PDF) fillAll(boxes []image.Rectangle, c Color) {
	if len(boxes) == 0 {
		return
	}
	p.paint(c)
	for _, box := range boxes {
		p.rectangle(box)
	}
	p.put("f")
}

// Line implements Surface.
func (p *PDF) Line(a, b Vec, width float64, c Color) {
	if line := p.clipped(a, b, width); line != nil {
		p.Stroke([][]Vec{line}, width, c)
	}
}

// Disc implements Surface.
func (p *PDF) Disc(centre Vec, radius float64, c Color) {
	if half := XY(radius, radius); p.shows(centre.Sub(half), centre.Add(half)) {
		p.paint(c)
		p.rounded(centre.Sub(half), centre.Add(half), radius)
		p.put("f")
	}
}

// Polygon implements Surface.
func (p *PDF) Polygon(corners []Vec, c Color) {
	if !p.showsAnyOf(corners) {
		return
	}
	p.paint(c)
	p.put("m", corners[0])
	for _, corner := range corners[1:] {
		p.put("l", corner)
	}
	p.put("f")
}

// Text implements Surface.
func (p *PDF) Text(at Vec, text string, style TextStyle) {
	left, isShown := p.placeOf(at, text, style)
	if !isShown {
		return
	}
	t := style.typesetter()
	p.paint(style.Color)
	for _, g := range t.line(text).glyphs {
		origin := XY(left, float64(style.baseline(at.Y))).Add(g.at.Times(style.pixels()))
		if outline := p.outline(t, g); len(outline) > 0 {
			scale := style.pixels() / float64(g.face.Upem())
			const format = "q %.5f 0 0 %.5f %.2f %.2f cm\n%sf Q\n"
			p.page = fmt.Appendf(p.page, format, scale, -scale, origin.X, origin.Y, outline)
		} else if emoji := t.picture(glyphKey{g.face, g.id, style.halfPixels(), 0}).colors; emoji != nil {
			p.Image(emoji.Rect.Add(origin.Pixel()), emoji)
			p.paint(style.Color)
		}
	}
}

var segmentOperators = map[opentype.SegmentOp]string{
	opentype.SegmentOpMoveTo: "m",
	opentype.SegmentOpLineTo: "l",
	opentype.SegmentOpQuadTo: "c",
	opentype.SegmentOpCubeTo: "c",
}

// outline is a glyph's path in its font's units. It is empty for a space, and for an emoji that is a picture.
func (p *PDF) outline(t *typesetter, g placedGlyph) []byte {
	key := outlineKey{g.face, g.id}
	if path, isKnown := p.outlines[key]; isKnown {
		return path
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	var path []byte
	var at Vec
	for _, segment := range outlineOf(g.face.GlyphData(g.id)).Segments {
		var points []Vec
		for _, point := range segment.ArgsSlice() {
			points = append(points, XY(float64(point.X), float64(point.Y)))
		}
		if segment.Op == opentype.SegmentOpQuadTo { // PDF has only cubic curves
			pull := points[0].Times(2.0 / 3)
			points = []Vec{at.Times(1.0 / 3).Add(pull), points[1].Times(1.0 / 3).Add(pull), points[1]}
		}
		path = appendOperator(path, segmentOperators[segment.Op], points...)
		at = points[len(points)-1]
	}
	p.outlines[key] = path
	return path
}

// Image implements Surface.
func (p *PDF) Image(r image.Rectangle, img image.Image) {
	if !r.Overlaps(p.area) {
		return
	}
	var data bytes.Buffer
	_ = png.Encode(&data, img) // the file reports an image that is empty
	p.images++
	name := strconv.Itoa(p.images)
	options := fpdf.ImageOptions{ImageType: "png", AllowNegativePosition: true}
	p.file.RegisterImageOptionsReader(name, options, &data)
	p.setAlpha(1)
	// The library counts upwards from the foot of the page, and this turns that back.
	p.page = fmt.Appendf(p.page, "q 1 0 0 -1 0 %.2f cm", p.height)
	p.flush()
	corner, size := VecOfPixel(r.Min), VecOfPixel(r.Size())
	p.file.ImageOptions(name, corner.X, corner.Y, size.X, size.Y, false, options, 0, "")
	p.put("Q")
}
