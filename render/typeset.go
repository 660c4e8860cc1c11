package render

import (
	"bytes"
	"cmp"
	"io"
	"log"
	"math"
	"slices"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"

	"pitwall/assets/fonts"
)

// shapingSize is the size at which all text is shaped. Its measures then scale to any other.
const shapingSize = 256

// textLine is shaped text. Its measures are shares of the text's size.
type textLine struct {
	glyphs []placedGlyph // from left to right
	width  float64
	// advances has the width of each rune. The first rune of a cluster has the width of the whole cluster.
	advances []float64
}

type placedGlyph struct {
	face *font.Face
	id   font.GID
	at   Vec
}

// typesetter shapes text in one weight of Inter, and in the system's fonts where Inter lacks a character.
type typesetter struct {
	mutex     sync.Mutex // guards all, the faces too
	inter     *font.Face
	system    func() *fontscan.FontMap
	shaper    shaping.HarfbuzzShaper
	segmenter shaping.Segmenter
	wrapper   shaping.LineWrapper
	lines     map[string]*textLine
	pictures  map[glyphKey]*glyphPicture
}

var (
	regularType = sync.OnceValue(func() *typesetter { return newTypesetter(fonts.Regular, font.WeightNormal) })
	boldType    = sync.OnceValue(func() *typesetter { return newTypesetter(fonts.Bold, font.WeightBold) })
)

func (style TextStyle) typesetter() *typesetter {
	if style.Bold {
		return boldType()
	}
	return regularType()
}

func newTypesetter(data []byte, weight font.Weight) *typesetter {
	inter, err := font.ParseTTF(bytes.NewReader(data))
	if err != nil {
		panic(err) // the fonts are embedded
	}
	t := &typesetter{inter: inter, lines: map[string]*textLine{}, pictures: map[glyphKey]*glyphPicture{}}
	t.shaper.SetFontCacheSize(16)
	t.system = sync.OnceValue(func() *fontscan.FontMap {
		system := fontscan.NewFontMap(log.New(io.Discard, "", 0))
		_ = system.UseSystemFonts("") // without any, Inter's box stands for what it lacks
		system.SetQuery(fontscan.Query{Families: []string{fontscan.SansSerif}, Aspect: font.Aspect{Weight: weight}})
		return system
	})
	return t
}

// ResolveFace implements shaping.Fontmap.
func (t *typesetter) ResolveFace(r rune) *font.Face {
	if _, found := t.inter.NominalGlyph(r); found {
		return t.inter
	}
	return cmp.Or(t.system().ResolveFace(r), t.inter)
}

func (t *typesetter) line(text string) *textLine {
	const maxLines = 20_000
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.lines[text] == nil {
		if len(t.lines) >= maxLines {
			clear(t.lines)
		}
		t.lines[text] = t.shape(text)
	}
	return t.lines[text]
}

// plainText keeps Inter from turning "2x3" or "->" into other signs.
var plainText = []shaping.FontFeature{{Tag: opentype.MustNewTag("calt")}}

func (t *typesetter) shape(text string) *textLine {
	runes := []rune(text)
	for i, r := range runes {
		if unicode.IsControl(r) {
			runes[i] = ' '
		}
	}
	line := &textLine{advances: make([]float64, len(runes))}
	if len(runes) == 0 {
		return line
	}
	var runs []shaping.Output
	whole := shaping.Input{Text: runes, RunEnd: len(runes), Direction: directionOf(runes), Size: fixed.I(shapingSize)}
	for _, part := range t.segmenter.Split(whole, t) {
		if part.Face == t.inter {
			part.FontFeatures = plainText
		}
		runs = append(runs, t.shaper.Shape(part))
	}
	// The wrapper works out the order of runs in both directions.
	config := shaping.WrapConfig{Direction: whole.Direction, DisableTrailingWhitespaceTrim: true}
	lines, _ := t.wrapper.WrapParagraph(config, math.MaxInt32>>7, runes, shaping.NewSliceIterator(runs))
	for _, runs := range lines {
		slices.SortFunc(runs, func(a, b shaping.Output) int { return cmp.Compare(a.VisualIndex, b.VisualIndex) })
		for _, run := range runs {
			t.place(line, run, runes)
		}
	}
	return line
}

// directionOf goes by the first letter.
func directionOf(runes []rune) di.Direction {
	for _, r := range runes {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.L:
			return di.DirectionLTR
		case bidi.R, bidi.AL:
			return di.DirectionRTL
		default:
		}
	}
	return di.DirectionLTR
}

func (t *typesetter) place(line *textLine, run shaping.Output, runes []rune) {
	share := func(length fixed.Int26_6) float64 { return float64(length) / 64 / shapingSize }
	for _, g := range run.Glyphs {
		at := Vec{line.width + share(g.XOffset), -share(g.YOffset)}
		advance := share(g.XAdvance)
		// Digits of one width keep a running number from shaking.
		if r := runes[g.ClusterIndex]; r >= '0' && r <= '9' && g.GlyphCount == 1 {
			advance = t.nominalAdvance('0')
			at.X += (advance - t.nominalAdvance(r)) / 2
		}
		line.glyphs = append(line.glyphs, placedGlyph{run.Face, g.GlyphID, at})
		line.advances[g.ClusterIndex] += advance
		line.width += advance
	}
}

// nominalAdvance is a character's width by itself.
func (t *typesetter) nominalAdvance(r rune) float64 {
	face := t.ResolveFace(r)
	id, _ := face.NominalGlyph(r)
	return float64(face.HorizontalAdvance(id)) / float64(face.Upem())
}
