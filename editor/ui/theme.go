package ui

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"golang.org/x/image/font/gofont/gomono"

	"pitwall/assets/fonts"
	"pitwall/render"
)

const textSize = 13

// fyneTheme dresses Fyne's widgets in the colours and the font of the pictures.
type fyneTheme struct {
	fyne.Theme
	colors        map[fyne.ThemeColorName]render.Color
	sizes         map[fyne.ThemeSizeName]float32
	variant       fyne.ThemeVariant
	regular, bold fyne.Resource
	// mono is not Fyne's own font, whose underscores lie below the line's box and are cut off.
	mono fyne.Resource
}

func newFyneTheme(t *render.Theme) fyne.Theme {
	variant := theme.VariantLight
	shadow := render.Color{A: 0x20}
	if t.Dark {
		variant = theme.VariantDark
		shadow = render.Color{A: 0x66}
	}
	return &fyneTheme{
		Theme:   theme.DefaultTheme(),
		variant: variant,
		regular: fyne.NewStaticResource("Inter-Regular.otf", fonts.Regular),
		bold:    fyne.NewStaticResource("Inter-SemiBold.otf", fonts.Bold),
		mono:    fyne.NewStaticResource("Go-Mono.ttf", gomono.TTF),
		colors: map[fyne.ThemeColorName]render.Color{
			theme.ColorNameBackground:          t.Panel,
			theme.ColorNameOverlayBackground:   t.Panel,
			theme.ColorNameHeaderBackground:    t.Panel,
			theme.ColorNameMenuBackground:      render.Mix(t.Panel, t.Raised, 0.5),
			theme.ColorNameInputBackground:     t.Ground,
			theme.ColorNameButton:              t.Raised,
			theme.ColorNameDisabledButton:      render.Mix(t.Panel, t.Raised, 0.5),
			theme.ColorNameForeground:          t.Text,
			theme.ColorNamePlaceHolder:         t.Muted,
			theme.ColorNameDisabled:            render.Mix(t.Panel, t.Muted, 0.6),
			theme.ColorNameSeparator:           t.Border,
			theme.ColorNameInputBorder:         render.Mix(t.Border, t.Muted, 0.4),
			theme.ColorNameScrollBarBackground: {},
			theme.ColorNameScrollBar:           render.Faded(t.Muted, 0.6),
			theme.ColorNameHover:               render.Faded(t.Text, 0.08),
			theme.ColorNamePrimary:             t.Accent,
			theme.ColorNameHyperlink:           t.Accent,
			theme.ColorNameForegroundOnPrimary: {R: 255, G: 255, B: 255, A: 255},
			theme.ColorNameFocus:               render.Faded(t.Accent, 0.3),
			theme.ColorNameSelection:           render.Faded(t.Accent, 0.3),
			theme.ColorNameError:               t.Bad,
			theme.ColorNameSuccess:             t.Booster,
			theme.ColorNameWarning:             render.Mix(t.Checkpoint, t.Text, 0.25),
			theme.ColorNameShadow:              shadow,
		},
		sizes: map[fyne.ThemeSizeName]float32{
			theme.SizeNameText:           textSize,
			theme.SizeNameCaptionText:    11,
			theme.SizeNameSubHeadingText: 16,
			theme.SizeNameHeadingText:    20,
			theme.SizeNameInnerPadding:   7,
			theme.SizeNameInlineIcon:     18,
			theme.SizeNameLineSpacing:    2,
			theme.SizeNameScrollBar:      10,
		},
	}
}

func (t *fyneTheme) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	c, ok := t.colors[name]
	switch {
	case !ok:
		return t.Theme.Color(name, t.variant)
	case name == theme.ColorNameForeground:
		// Menus draw their keys with the low byte of 95 % of this alpha. Full alpha makes that 20 %.
		return color.RGBA64{R: uint16(c.R) * 0x101, G: uint16(c.G) * 0x101, B: uint16(c.B) * 0x101, A: 0xff80}
	}
	return c
}

func (t *fyneTheme) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := t.sizes[name]; ok {
		return size
	}
	return t.Theme.Size(name)
}

func (t *fyneTheme) Font(style fyne.TextStyle) fyne.Resource {
	switch {
	case style.Monospace:
		return t.mono
	case style.Symbol:
		return t.Theme.Font(style)
	case style.Bold:
		return t.bold
	}
	return t.regular
}
