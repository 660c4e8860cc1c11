package render

import (
	"image"
	"math"
	"strings"

	"github.com/rivo/uniseg"
)

func (style TextStyle) halfPixels() int { return max(2, Round(2*style.Size)) }

// pixels is the size that the text is really drawn in.
func (style TextStyle) pixels() float64 { return float64(style.halfPixels()) / 2 }

// Width is how many pixels a text takes.
func (style TextStyle) Width(text string) float64 {
	return style.typesetter().line(text).width * style.pixels()
}

// Fit shortens a text to a width and marks the cut.
func (style TextStyle) Fit(text string, width float64) string {
	const bytesPerEm = 24 // more than any script needs, so that a long text is not shaped to its end
	if most := int(max(width, 0)/style.pixels()+1) * bytesPerEm; len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	line := style.typesetter().line(text)
	if line.width*style.pixels() <= width {
		return text
	}
	room := width - style.Width("…")
	index := 0
	for at := range text {
		room -= line.advances[index] * style.pixels()
		if room < 0 {
			return text[:at] + "…"
		}
		index++
	}
	return text
}

// baseline puts the middle of capitals and digits at y.
func (style TextStyle) baseline(y float64) int { return Round(y + 0.36*style.Size) }

// Text implements Surface.
func (c *Canvas) Text(at Vec, text string, style TextStyle) {
	t := style.typesetter()
	size := style.pixels()
	line := t.line(text)
	left := at.X - line.width*size*float64(style.Align)/2
	for _, g := range line.glyphs {
		x := left + g.at.X*size
		whole := math.Floor(x)
		picture := t.picture(glyphKey{g.face, g.id, style.halfPixels(), min(phases-1, int((x-whole)*phases))})
		origin := image.Pt(int(whole), style.baseline(at.Y)+Round(g.at.Y*size))
		if picture.colors != nil {
			c.Image(picture.colors.Rect.Add(origin), picture.colors)
		} else {
			c.paintMask(picture.mask, origin, style.Color)
		}
	}
}

func (c *Canvas) paintMask(mask *image.Alpha, origin image.Point, color Color) {
	box := mask.Rect.Add(origin).Intersect(c.image.Rect)
	src := PixelOf(color)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := c.Row(y)[box.Min.X:box.Max.X]
		coverage := mask.Pix[mask.PixOffset(box.Min.X-origin.X, y-origin.Y):]
		for x, dst := range row {
			row[x] = Blend(dst, src, uint8(uint(coverage[x])*uint(color.A)/255))
		}
	}
}

// Wrap cuts a text into lines of at most a width, between words where it can.
// It measures each character by itself, since shaping a whole log would take too long.
func (style TextStyle) Wrap(text string, width float64) (lines []string) {
	t := style.typesetter()
	t.mutex.Lock()
	defer t.mutex.Unlock()
	start := 0
	used := 0.0
	for at := 0; at < len(text); {
		word, _, _, _ := uniseg.FirstLineSegmentInString(text[at:], -1)
		wordStart := at
		wordWidth := 0.0
		for i, r := range word {
			advance := t.roughAdvance(r) * style.pixels()
			if used+advance > width && r != ' ' && at+i > start {
				if wordStart <= start {
					wordStart = at + i
					wordWidth = 0
				}
				lines = append(lines, text[start:wordStart])
				start = wordStart
				used = wordWidth
			}
			used += advance
			wordWidth += advance
		}
		at += len(word)
	}
	return append(lines, text[start:])
}

func (t *typesetter) roughAdvance(r rune) float64 {
	switch {
	case r < ' ':
		r = ' '
	case r >= '0' && r <= '9':
		r = '0'
	}
	return t.nominalAdvance(r)
}

// FitName is Fit that keeps the end of a name, which may be all that tells it from another.
func (style TextStyle) FitName(name string, width float64) string {
	const kept = 4
	runes := []rune(name)
	if style.Width(name) <= width || len(runes) <= kept {
		return style.Fit(name, width)
	}
	end := string(runes[len(runes)-kept:])
	return style.Fit(name, width-style.Width(end)) + end
}
