package render

import (
	"fmt"
	"image/color"
)

// Color is a colour with an opacity. Its channels are not premultiplied.
type Color = color.NRGBA

// Theme holds the colours of pictures and of the window around them.
type Theme struct {
	Name                            string
	Dark                            bool
	Ground, Panel, Raised, Border   Color
	Grid, GridMajor                 Color
	Text, Muted, Accent             Color
	Checkpoint, Booster, Bad, Ghost Color
	// Speeds runs from rest to the top speed. It avoids the colours of the fields.
	Speeds [3]Color
}

// RGB is the opaque colour 0xRRGGBB.
func RGB(hex uint32) Color {
	return Color{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// Dark returns the dark theme.
func Dark() *Theme {
	return &Theme{
		Name: "dark", Dark: true,
		Ground: RGB(0x10141b), Panel: RGB(0x1a1f29), Raised: RGB(0x272e3b), Border: RGB(0x323a49),
		Grid: RGB(0x171c25), GridMajor: RGB(0x212834),
		Text: RGB(0xe7ebf2), Muted: RGB(0x919cae), Accent: RGB(0x4c8dff),
		Checkpoint: RGB(0xf6b13a), Booster: RGB(0x3ecf8e), Bad: RGB(0xff6262), Ghost: RGB(0x8894a7),
		Speeds: [3]Color{RGB(0x38c6f8), RGB(0x9a7bff), RGB(0xff5fb0)},
	}
}

// Light returns the light theme.
func Light() *Theme {
	return &Theme{
		Name:   "light",
		Ground: RGB(0xfdfdfe), Panel: RGB(0xf1f3f7), Raised: RGB(0xe1e5ec), Border: RGB(0xcdd3dd),
		Grid: RGB(0xf2f4f7), GridMajor: RGB(0xe3e7ed),
		Text: RGB(0x1b2230), Muted: RGB(0x5d687b), Accent: RGB(0x2563eb),
		Checkpoint: RGB(0xcf7c00), Booster: RGB(0x0f9659), Bad: RGB(0xd92d2d), Ghost: RGB(0x7d899c),
		Speeds: [3]Color{RGB(0x0b9bd8), RGB(0x7548f0), RGB(0xe3238b)},
	}
}

// ThemeNamed returns the theme called "light" or "dark". Any other name is an error.
func ThemeNamed(name string) (*Theme, error) {
	for _, theme := range []*Theme{Dark(), Light()} {
		if theme.Name == name {
			return theme, nil
		}
	}
	return nil, fmt.Errorf("there is no theme %q; choose light or dark", name)
}

// Speed is the colour of a share of the top speed.
func (t *Theme) Speed(share float64) Color {
	share = min(share, 1)
	if share < 0.5 {
		return Mix(t.Speeds[0], t.Speeds[1], 2*share)
	}
	return Mix(t.Speeds[1], t.Speeds[2], 2*share-1)
}

// Judged is the colour of a result that scores or does not.
func (t *Theme) Judged(valid bool) Color {
	if valid {
		return t.Booster
	}
	return t.Bad
}

// Legible is a team's colour, made lighter or darker as far as it takes to stand out from the ground.
func (t *Theme) Legible(c Color) Color {
	const leastContrast = 2.2
	towards := InkOn(t.Ground)
	shown := c
	for share := 0.05; Contrast(shown, t.Ground) < leastContrast; share += 0.05 {
		shown = Mix(c, towards, share)
	}
	return shown
}
