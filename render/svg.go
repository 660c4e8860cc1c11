package render

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image"
	"image/png"
	"math"
	"slices"
)

// SVG is a Document of one picture. It holds only what can be seen in its window.
type SVG struct {
	text bytes.Buffer
	window
}

// NewSVG starts a document. Its title is for screen readers, and may be empty.
// It must say nothing that the picture does not show. Like all text, it stays plain text.
func NewSVG(size image.Point, title string) *SVG {
	s := &SVG{window: window{image.Rectangle{Max: size}}}
	fmt.Fprintf(&s.text, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		`font-family="Inter, system-ui, sans-serif" stroke-linecap="round" stroke-linejoin="round">`+"\n",
		size.X, size.Y)
	if title != "" {
		fmt.Fprintf(&s.text, "<title>%s</title>\n", escape(title))
	}
	return s
}

// Bytes ends the document.
func (s *SVG) Bytes() []byte { return append(s.text.Bytes(), "</svg>\n"...) }

func escape(text string) string {
	var escaped bytes.Buffer
	_ = xml.EscapeText(&escaped, []byte(text)) // a buffer takes every write
	return escaped.String()
}

func paintAs(attribute string, c Color) string {
	if c.A == 255 {
		return fmt.Sprintf(`%s="%s"`, attribute, Hex(c))
	}
	return fmt.Sprintf(`%s="%s" %s-opacity="%.3f"`, attribute, Hex(c), attribute, float64(c.A)/255)
}

// appendPoint adds a command and its point to the data of an SVG path.
func appendPoint(path []byte, command byte, p Vec) []byte {
	return appendNumber(append(appendNumber(append(path, command), p.X), ' '), p.Y)
}

// Stroke implements Document.
func (s *SVG) Stroke(lines [][]Vec, width float64, c Color) {
	const pathBytes = 1 << 20 // XML readers commonly refuse an attribute of more than 10 MB
	var path []byte
	write := func() {
		const format = `<path fill="none" %s stroke-width="%.2f" d="%s"/>` + "\n"
		fmt.Fprintf(&s.text, format, paintAs("stroke", c), width, path)
	}
	for _, line := range lines {
		path = appendPoint(path, 'M', line[0])
		for i, point := range line[1:] {
			if len(path) > pathBytes {
				write()
				path = appendPoint(path[:0], 'M', line[i])
			}
			path = appendPoint(path, 'L', point)
		}
	}
	write()
}

// Fill implements Surface.
func (s *SVG) Fill(r image.Rectangle, radius float64, c Color) {
	r = s.cut(r, int(math.Ceil(radius)))
	if r.Empty() {
		return
	}
	fmt.Fprintf(&s.text, `<rect x="%d" y="%d" width="%d" height="%d" rx="%.3g" %s/>`+"\n",
		r.Min.X, r.Min.Y, r.Dx(), r.Dy(), radius, paintAs("fill", c))
}

// Boxes implements Surface.
func (s *SVG) Boxes(boxes []image.Rectangle, style BoxStyle) {
	// XML readers commonly refuse an attribute of more than 10 MB.
	const boxesPerPath = 100_000
	for boxes := range slices.Chunk(boxes, boxesPerPath) {
		insides, edges := s.outlinesOf(boxes, style.EdgeWidth)
		if edges != nil {
			fmt.Fprintf(&s.text, `<path %s d="%s"/>`+"\n"+`<path %s d="%s"/>`+"\n",
				paintAs("fill", style.Fill), pathOf(insides), paintAs("fill", style.Edge), pathOf(edges))
		}
	}
}

func pathOf(boxes []image.Rectangle) (path []byte) {
	for _, r := range boxes {
		path = fmt.Appendf(path, "M%d %dh%dv%dh%dz", r.Min.X, r.Min.Y, r.Dx(), r.Dy(), -r.Dx())
	}
	return path
}

// Line implements Surface.
func (s *SVG) Line(a, b Vec, width float64, c Color) {
	if line := s.clipped(a, b, width); line != nil {
		s.Stroke([][]Vec{line}, width, c)
	}
}

// Disc implements Surface.
func (s *SVG) Disc(centre Vec, radius float64, c Color) {
	if half := XY(radius, radius); !s.shows(centre.Sub(half), centre.Add(half)) {
		return
	}
	fmt.Fprintf(&s.text, `<circle cx="%.2f" cy="%.2f" r="%.2f" %s/>`+"\n",
		centre.X, centre.Y, radius, paintAs("fill", c))
}

// Polygon implements Surface.
func (s *SVG) Polygon(corners []Vec, c Color) {
	if !s.showsAnyOf(corners) {
		return
	}
	path := appendPoint(nil, 'M', corners[0])
	for _, corner := range corners[1:] {
		path = appendPoint(path, 'L', corner)
	}
	fmt.Fprintf(&s.text, `<path %s d="%sz"/>`+"\n", paintAs("fill", c), path)
}

// Text implements Surface. It fixes the width, since the reader may lack the font.
func (s *SVG) Text(at Vec, text string, style TextStyle) {
	width := style.Width(text)
	weight := 400
	if style.Bold {
		weight = 600
	}
	left, isShown := s.placeOf(at, text, style)
	if !isShown {
		return
	}
	fmt.Fprintf(&s.text, `<text x="%.2f" y="%d" font-size="%.1f" font-weight="%d" textLength="%.1f" `+
		`lengthAdjust="spacingAndGlyphs" xml:space="preserve" %s>%s</text>`+"\n",
		left, style.baseline(at.Y), style.Size, weight, width, paintAs("fill", style.Color), escape(text))
}

// Image implements Surface.
func (s *SVG) Image(r image.Rectangle, img image.Image) {
	if !r.Overlaps(s.area) {
		return
	}
	fmt.Fprintf(&s.text, `<image x="%d" y="%d" width="%d" height="%d" href="%s"/>`+"\n",
		r.Min.X, r.Min.Y, r.Dx(), r.Dy(), DataURL(img))
}

// DataURL embeds an image in a page or a document.
func DataURL(img image.Image) string {
	var data bytes.Buffer
	_ = png.Encode(&data, img) // fails only on an empty image, which then stays empty
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(data.Bytes())
}

// Inset lets draw have a part of the picture as if that were all of it.
func (s *SVG) Inset(place image.Rectangle, draw func()) {
	outer := s.area
	s.area = image.Rectangle{Max: place.Size()}
	const format = `<svg x="%d" y="%d" width="%d" height="%d">` + "\n"
	fmt.Fprintf(&s.text, format, place.Min.X, place.Min.Y, place.Dx(), place.Dy())
	draw()
	s.text.WriteString("</svg>\n")
	s.area = outer
}
