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
	"strconv"
)

// SVG is a Surface that writes a document. It holds only what can be seen in its window.
type SVG struct {
	text   bytes.Buffer
	window image.Rectangle
}

// NewSVG starts a document. Its title is for screen readers, and may be empty.
// It must say nothing that the picture does not show. Like all text, it stays plain text.
func NewSVG(size image.Point, title string) *SVG {
	s := &SVG{window: image.Rectangle{Max: size}}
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

// AppendPoint adds a command and its point to the data of an SVG path.
func AppendPoint(path []byte, command byte, p Vec) []byte {
	number := func(path []byte, x float64) []byte {
		return strconv.AppendFloat(path, math.Round(x*100)/100, 'f', -1, 64)
	}
	return number(append(number(append(path, command), p.X), ' '), p.Y)
}

// StrokePath draws the data of a path as a line. The caller must have cut it to the window.
func (s *SVG) StrokePath(path []byte, width float64, c Color) {
	fmt.Fprintf(&s.text, `<path fill="none" %s stroke-width="%.2f" d="%s"/>`+"\n", paintAs("stroke", c), width, path)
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
		var insides, edges []byte
		outline := func(path []byte, r image.Rectangle) []byte {
			return fmt.Appendf(path, "M%d %dh%dv%dh%dz", r.Min.X, r.Min.Y, r.Dx(), r.Dy(), -r.Dx())
		}
		for _, box := range boxes {
			box = s.cut(box, style.EdgeWidth)
			if box.Empty() {
				continue
			}
			edges = outline(edges, box)
			if in := box.Inset(style.EdgeWidth); !in.Empty() {
				insides = outline(insides, in)
				// Wound the other way, the inside is a hole in its own box and in no other.
				mirrored := image.Rectangle{Min: image.Pt(in.Max.X, in.Min.Y), Max: image.Pt(in.Min.X, in.Max.Y)}
				edges = outline(edges, mirrored)
			}
		}
		if edges == nil {
			continue
		}
		fmt.Fprintf(&s.text, `<path %s d="%s"/>`+"\n"+`<path %s d="%s"/>`+"\n",
			paintAs("fill", style.Fill), insides, paintAs("fill", style.Edge), edges)
	}
}

// Line implements Surface.
func (s *SVG) Line(a, b Vec, width float64, c Color) {
	from, to := ClipLine(a, b, s.window, width/2)
	if from > to {
		return
	}
	way := b.Sub(a)
	path := AppendPoint(nil, 'M', a.Add(way.Times(from)))
	s.StrokePath(AppendPoint(path, 'L', a.Add(way.Times(to))), width, c)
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
	path := AppendPoint(nil, 'M', corners[0])
	for _, corner := range corners[1:] {
		path = AppendPoint(path, 'L', corner)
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
	left := at.X - width*float64(style.Align)/2
	if !s.shows(XY(left, at.Y-style.Size/2), XY(left+width, at.Y+style.Size/2)) {
		return
	}
	fmt.Fprintf(&s.text, `<text x="%.2f" y="%d" font-size="%.1f" font-weight="%d" textLength="%.1f" `+
		`lengthAdjust="spacingAndGlyphs" xml:space="preserve" %s>%s</text>`+"\n",
		left, style.baseline(at.Y), style.Size, weight, width, paintAs("fill", style.Color), escape(text))
}

// Image implements Surface.
func (s *SVG) Image(r image.Rectangle, img image.Image) {
	if !r.Overlaps(s.window) {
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

// Group fades all that draw adds as one layer.
func (s *SVG) Group(opacity float64, draw func()) {
	fmt.Fprintf(&s.text, `<g opacity="%g">`+"\n", opacity)
	draw()
	s.text.WriteString("</g>\n")
}
