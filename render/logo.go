package render

import (
	"image"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/image/draw"
)

// Logo is a team's picture, ready to be drawn at any size. It is safe for concurrent use.
type Logo struct {
	source *image.RGBA
	mutex  sync.Mutex
	sized  map[int]*image.RGBA
}

// LogoSide is the most pixels that a logo keeps of its source, each way.
const LogoSide = 256

// NewLogo keeps a square copy of img.
func NewLogo(img image.Image) *Logo {
	return &Logo{source: fitSquare(img, LogoSide), sized: map[int]*image.RGBA{}}
}

// Sized is the logo in a square of that many pixels a side.
func (l *Logo) Sized(side int) *image.RGBA {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.sized[side] == nil {
		l.sized[side] = fitSquare(l.source, side)
	}
	return l.sized[side]
}

func fitSquare(img image.Image, side int) *image.RGBA {
	square := image.NewRGBA(image.Rect(0, 0, side, side))
	size := VecOfPixel(img.Bounds().Size())
	half := size.Times(float64(side) / 2 / max(size.X, size.Y, 1))
	draw.CatmullRom.Scale(square, Around(CentreOf(square.Rect), half), img, img.Bounds(), draw.Src, nil)
	return square
}

// Livery is how a team's car looks.
type Livery struct {
	Name  string
	Color Color
	Logo  *Logo // optional
}

// Initials is a logo of the first letters of the name's first and last words. Alike names differ at their ends.
func (l Livery) Initials() *Logo {
	var letters string
	parts := strings.Fields(l.Name)
	isNoWord := func(part string) bool {
		first, _ := utf8.DecodeRuneInString(part)
		return strings.EqualFold(part, "the") || !unicode.IsLetter(first) && !unicode.IsDigit(first)
	}
	if named := slices.DeleteFunc(slices.Clone(parts), isNoWord); len(named) > 0 {
		parts = named
	}
	for i, word := range parts {
		first, _, _, _ := uniseg.FirstGraphemeClusterInString(word, -1)
		if i == 0 || i == len(parts)-1 {
			letters += strings.ToUpper(first)
		}
		if len(word) == 2 && strings.Trim(word, "0123456789") == "" { // Team 01 and Team 02 must differ
			letters = word
			break
		}
	}
	canvas := NewCanvas(image.Pt(LogoSide, LogoSide))
	middle := XY(LogoSide/2, LogoSide/2)
	canvas.Fill(canvas.image.Rect, 0, l.Color)
	canvas.Text(middle, letters, TextStyle{Size: LogoSide * 0.48, Bold: true, Align: Centred, Color: InkOn(l.Color)})
	round := image.NewRGBA(canvas.image.Rect)
	for y := range LogoSide {
		reach := int(math.Sqrt(middle.X*middle.X - math.Pow(float64(y)+0.5-middle.Y, 2)))
		row := image.Rect(LogoSide/2-reach, y, LogoSide/2+reach, y+1)
		draw.Draw(round, row, canvas.image, row.Min, draw.Src)
	}
	return NewLogo(round)
}

// Blank reports whether every pixel is transparent.
func (l *Logo) Blank() bool {
	return !slices.ContainsFunc(l.source.Pix, func(b byte) bool { return b != 0 })
}
