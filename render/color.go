package render

import (
	"fmt"
	"math"
	"strings"

	"github.com/mazznoer/csscolorparser"
)

// TeamColor is the i-th of a set of colours that are easy to tell apart in both themes.
func TeamColor(i int) Color {
	colors := [...]uint32{
		0x3d8bfd, 0xf2549b, 0x9d7bff, 0x12b5cb, 0xf2703c, 0x8db600,
		0xc65fd8, 0xb58863, 0x5c6fe0, 0xe04848, 0x2a9d8f, 0x8a94a6,
	}
	if i < len(colors) {
		return RGB(colors[i])
	}
	// Steps of the golden angle never meet a hue again.
	hue := float64(i) * math.Pi * (3 - math.Sqrt(5))
	r, g, b, _ := csscolorparser.FromOklch(0.56+0.08*float64(i%3), 0.13, hue, 1).Clamp().RGBA255()
	return Color{R: r, G: g, B: b, A: 255}
}

// ParseColor reads an HTML colour, such as "#1e88e5", "teal" or "RGB(30 136 229)".
func ParseColor(text string) (Color, error) {
	parsed, err := csscolorparser.Parse(strings.TrimSpace(text))
	if err != nil {
		return Color{}, fmt.Errorf("%q is not an HTML colour like #1e88e5 or teal", text)
	}
	r, g, b, _ := parsed.RGBA255()
	return Color{R: r, G: g, B: b, A: 255}, nil
}

// ColorOr is ParseColor with the i-th team colour in place of a missing or bad one.
func ColorOr(text string, i int) Color {
	c, err := ParseColor(text)
	if err != nil {
		return TeamColor(i)
	}
	return c
}

// Hex spells a colour for HTML and SVG, without its opacity.
func Hex(c Color) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// Faded is c with an opacity between 0 and 1.
func Faded(c Color, opacity float64) Color {
	c.A = uint8(opacity*255 + 0.5)
	return c
}

// Mix is the opaque colour that lies a share of the way from a to b.
func Mix(a, b Color, share float64) Color {
	channel := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return Color{R: channel(a.R, b.R), G: channel(a.G, b.G), B: channel(a.B, b.B), A: 255}
}

// Contrast is WCAG's ratio, from 1 to 21.
func Contrast(a, b Color) float64 {
	luminance := func(c Color) float64 {
		linear := func(channel uint8) float64 { return math.Pow(float64(channel)/255, 2.2) }
		return 0.05 + 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
	}
	return max(luminance(a), luminance(b)) / min(luminance(a), luminance(b))
}

// InkOn is the colour of text on a background.
func InkOn(back Color) Color {
	if 3*int(back.R)+6*int(back.G)+int(back.B) > 1600 {
		return RGB(0x10141b)
	}
	return RGB(0xffffff)
}
