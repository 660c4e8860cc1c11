package render

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestOtherScriptsAreShaped(t *testing.T) {
	for _, name := range []string{"赛车队", "فريق السباق", "Équipe Ωμέγα", "Команда"} {
		for _, g := range regularType().line(name).glyphs {
			if g.id == 0 {
				t.Errorf("%s has a box for a letter; are the Noto fonts installed?", name)
			}
		}
	}
	// The first letter of a Hebrew word stands at its right, and Arabic letters join.
	word := regularType().line("אב").glyphs
	first := regularType().line("א").glyphs[0]
	if word[1].id != first.id || regularType().line("ببب").glyphs[1].id == regularType().line("ب").glyphs[0].id {
		t.Error("the letters are in the wrong order or form")
	}
}

func TestFitAndWrapKeepToTheWidth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		style := TextStyle{Size: 12}
		width := rapid.Float64Range(30, 300).Draw(t, "width")
		text := rapid.StringOfN(rapid.RuneFrom([]rune("aWi1 ,я赛")), 0, 400, -1).Draw(t, "text")
		if fitted := style.Fit(text, width); style.Width(fitted) > width+2 {
			t.Errorf("%q is too wide", fitted)
		}
		lines := style.Wrap(text, width)
		for _, line := range lines {
			if style.Width(strings.TrimRight(line, " ")) > width+2 {
				t.Errorf("the line %q is too wide", line)
			}
		}
		if strings.Join(lines, "") != text {
			t.Errorf("the lines are %q", lines)
		}
	})
}

func TestTeamColoursDifferAndStandOut(t *testing.T) {
	seen := map[Color]bool{RGB(0): true, RGB(0x000080): true, RGB(0xffffff): true}
	for i := range 100 {
		seen[TeamColor(i)] = true
	}
	for color := range seen {
		for _, theme := range []*Theme{Dark(), Light()} {
			if Contrast(theme.Legible(color), theme.Ground) < 2.2 {
				t.Errorf("%v vanishes on %s", color, theme.Name)
			}
		}
	}
	if len(seen) != 103 {
		t.Errorf("only %d colours differ", len(seen))
	}
}

func TestAlikeNamesStayApart(t *testing.T) {
	a, b := "Northern Lakes Polytechnic Team A", "Northern Lakes Polytechnic Team B"
	style := TextStyle{Size: 12}
	if fitted := style.FitName(a, 100); fitted == style.FitName(b, 100) || style.Width(fitted) > 102 {
		t.Errorf("got %q", fitted)
	}
	initials := func(name string) []byte { return Livery{Name: name}.Initials().source.Pix }
	if slices.Equal(initials(a), initials(b)) || slices.Equal(initials("Team 01"), initials("Team 02")) {
		t.Error("two teams have the same initials")
	}
	if !slices.Equal(initials("The Crab & Co <3"), initials("Crab Co")) {
		t.Error("an article or a sign is among the initials")
	}
}
