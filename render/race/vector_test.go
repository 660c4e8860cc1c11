package race_test

import (
	"image"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim/simtest"
	"pitwall/sim/sketch"
)

// closeUp shows the track from 0,0 to 800,500 at one pixel to a unit. The caption covers the 44 rows below.
func closeUp(t *testing.T, boosters, drawing string) race.Picture {
	t.Helper()
	track := simtest.Track(t, "[(300,200,310,210,9)]\n["+boosters+"]")
	return race.Picture{
		Scene: race.Scene{
			Track:   track,
			Theme:   render.Dark(),
			Drawing: race.NewDrawing(sketch.Read(drawing), nil, true),
		},
		Size:    image.Pt(800, 544),
		View:    &render.Camera{Centre: render.XY(400, 250), Zoom: 1, Size: image.Pt(800, 500), Scale: 1},
		Caption: true,
	}
}

func TestSVGHoldsNothingOutsideItsView(t *testing.T) {
	for name, pair := range map[string][2]race.Picture{
		"a field beside the picture": {closeUp(t, "(806,50,830,60,7)", ""), closeUp(t, "(806,90,840,99,8)", "")},
		"a part under the caption":   {closeUp(t, "(50,400,150,510,7)", ""), closeUp(t, "(50,400,150,540,7)", "")},
		"the far end of a field":     {closeUp(t, "(700,50,820,90,7)", ""), closeUp(t, "(700,50,850,90,7)", "")},
		"a solver's text":            {closeUp(t, "", "@text 50 530 one"), closeUp(t, "", "@text 820 50 two")},
		"a solver's point":           {closeUp(t, "", "@point 50 530"), closeUp(t, "", "@point -20 50")},
	} {
		if diff := cmp.Diff(string(pair[0].SVG()), string(pair[1].SVG())); diff != "" {
			t.Errorf("%s is in the document:\n%s", name, diff)
		}
	}
	if pic := closeUp(t, "", "@text 50 50 pictured"); !strings.Contains(string(pic.SVG()), "pictured") {
		t.Error("a text in view is missing")
	}
}

func TestSVGHoldsNoGuideBeyondItsView(t *testing.T) {
	document := func(farCheckpoint string) string {
		pic := closeUp(t, "", "")
		pic.Track = simtest.Track(t, "[(300,200,310,210,9), "+farCheckpoint+"]\n[]")
		pic.Guide = []int{0, 1}
		return string(pic.SVG())
	}
	if diff := cmp.Diff(document("(2000,200,2010,210,0)"), document("(3000,200,3010,210,0)")); diff != "" {
		t.Errorf("the line tells where the checkpoint is:\n%s", diff)
	}
}
