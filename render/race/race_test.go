package race_test

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/sim/simtest"
)

var update = flag.Bool("update", false, "rewrite the golden images")

const course = "[(10,10,20,20,9), (50,10,60,20,40), (70,40,70,40,5)]\n" +
	"[(30,30,40,40,100), (5,35,15,45,-20)]\n" +
	"A <b>note</b>"

func picture(t *testing.T, theme *render.Theme, routes ...sim.Route) race.Picture {
	t.Helper()
	pic := race.Picture{Size: image.Pt(640, 420), Caption: true, Legend: true, Title: "Golden"}
	pic.Scene = race.Scene{Track: simtest.Track(t, course), Theme: theme, Grid: 5, Step: 10.5}
	for i, route := range routes {
		livery := render.Livery{Name: []string{"Blue", "</text><script>&"}[i], Color: render.TeamColor(i)}
		pic.Racers = append(pic.Racers, race.Racer{Livery: livery, Replay: pic.Track.Drive(route)})
	}
	if len(routes) == 1 {
		pic.Misses = race.MissesOf(pic.Racers[0].Replay, 2)
	}
	return pic
}

func raster(pic race.Picture) *image.RGBA {
	img, _ := pic.Raster(func(float64) error { return nil })
	return img
}

func readPNG(t *testing.T, path string) *image.RGBA {
	t.Helper()
	data, _ := os.ReadFile(path)
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(path, err)
	}
	pixels := image.NewRGBA(img.Bounds())
	draw.Draw(pixels, pixels.Rect, img, image.Point{}, draw.Src)
	return pixels
}

// differing is the share of a's pixels in which some channel of b is off by more than tolerance.
func differing(a, b *image.RGBA, tolerance float64) float64 {
	count := 0
	for i := range a.Rect.Dx() * a.Rect.Dy() {
		p, q := a.RGBAAt(i%a.Rect.Dx(), i/a.Rect.Dx()), b.RGBAAt(i%a.Rect.Dx(), i/a.Rect.Dx())
		off := func(x, y uint8) float64 { return math.Abs(float64(x) - float64(y)) }
		if max(off(p.R, q.R), off(p.G, q.G), off(p.B, q.B)) > tolerance {
			count++
		}
	}
	return float64(count) / float64(a.Rect.Dx()*a.Rect.Dy())
}

func TestGolden(t *testing.T) {
	for _, theme := range []*render.Theme{render.Dark(), render.Light()} {
		for name, routes := range map[string][]sim.Route{
			"solo": {simtest.BestRoute},
			"race": {simtest.BestRoute, "EEDDDDDDDDDDSS"},
		} {
			path := filepath.Join("testdata", name+"-"+theme.Name+".png")
			pic := picture(t, theme, routes...)
			if len(routes) == 1 {
				pic.Step = race.Finished // only then is its miss shown
			}
			got := raster(pic)
			if *update {
				var data bytes.Buffer
				if err := errors.Join(png.Encode(&data, got), os.WriteFile(path, data.Bytes(), 0o644)); err != nil {
					t.Fatal(err)
				}
			}
			if share := differing(got, readPNG(t, path), 2); share > 0.0001 {
				t.Errorf("%s: %.2f %% of the pixels differ; look at them after go test -update", path, 100*share)
			}
		}
	}
}

func TestAPictureShowsNothingAfterItsStep(t *testing.T) {
	pic := picture(t, render.Light(), simtest.BestRoute)
	pic.Step = 1
	pic.NoLabels = true
	pic.Legend = false
	pic.Caption = false
	with := raster(pic)
	pic.Racers = nil
	pic.Misses = nil
	without := raster(pic)
	beyondTheStart := image.Rect(pic.Size.X/3, 0, pic.Size.X, pic.Size.Y)
	for y := range beyondTheStart.Max.Y {
		for x := beyondTheStart.Min.X; x < beyondTheStart.Max.X; x++ {
			if with.At(x, y) != without.At(x, y) {
				t.Fatalf("the route shows at %d, %d", x, y)
			}
		}
	}
}

func TestRoutesThatPartAfterAPicturesStepGiveTheSamePicture(t *testing.T) {
	for _, start := range []sim.Route{"", "EE", "EW"} {
		var first *image.RGBA
		for _, rest := range []sim.Route{"E", "NNNNNNNNNNNNNNNNNNNN", "WWWWWWS", simtest.BestRoute} {
			pic := picture(t, render.Light(), start+rest)
			pic.Step = float64(len(start))
			got := raster(pic)
			first = cmp.Or(first, got)
			if share := differing(first, got, 0); share > 0 {
				t.Errorf("after %q, %s shows in %.2f %% of the pixels", start, rest, 100*share)
			}
		}
	}
}

func TestSVGAgreesWithPNG(t *testing.T) {
	converter, err := exec.LookPath("rsvg-convert")
	if err != nil {
		t.Skip("rsvg-convert is not installed")
	}
	pic := picture(t, render.Dark(), simtest.BestRoute)
	pic.Caption = false // the reader's font may differ
	svg := simtest.WriteFile(t, t.TempDir(), "a.svg", string(pic.SVG()))
	if output, err := exec.Command(converter, "-o", svg+".png", svg).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	drawn := readPNG(t, svg+".png")
	same := differing(raster(pic), drawn, 24)
	pic.Step = 0
	if other := differing(raster(pic), drawn, 24); same > 0.008 || other < 2*same {
		t.Errorf("%.2f %% of the pixels differ, against %.2f %% for another step", 100*same, 100*other)
	}
}

func TestUsersTextStaysTextInSVG(t *testing.T) {
	pic := picture(t, render.Dark(), "E", "S")
	pic.Title = "\x00\xff]]>"
	decoder := xml.NewDecoder(bytes.NewReader(pic.SVG()))
	text := ""
	for token, err := decoder.Token(); !errors.Is(err, io.EOF); token, err = decoder.Token() {
		if err != nil {
			t.Fatal(err)
		} else if chars, ok := token.(xml.CharData); ok {
			text += string(chars)
		}
	}
	if !strings.Contains(text, "</text><script>&") || strings.Contains(text, "note") {
		t.Errorf("the text is %q", text)
	}
}

func TestEverythingIncludesARouteThatLeaves(t *testing.T) {
	pic := picture(t, render.Dark(), sim.Route(strings.Repeat("W", 5000)))
	camera := render.Camera{Size: pic.Size, Scale: 1}.Fitted(pic.Bounds())
	if end := pic.Racers[0].Replay.At(5000).Pos; !camera.Visible(0).Contains(end) {
		t.Errorf("%v is outside %v", end, camera.Visible(0))
	}
}

func TestZoomKeepsThePointUnderThePointer(t *testing.T) {
	camera := render.Camera{Centre: render.Vec{X: 64_900, Y: 65_100}, Zoom: 1, Size: image.Pt(1280, 800), Scale: 1.5}
	spot := render.Vec{X: 65_000, Y: 65_000}
	pointer := camera.ToScreen(spot)
	for _, factor := range []float64{1.19, 1 / 1.19, 1 / 1.19, 1.19} {
		for range 50 {
			camera = camera.Zoomed(camera.Zoom*factor, pointer)
			if off := camera.ToScreen(spot).Sub(pointer).Length(); off > 0.001 {
				t.Fatalf("at zoom %g the point is %g pixels off", camera.Zoom, off)
			}
		}
	}
}

func TestSweepAgreesWithPlainFilling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		coordinate := rapid.IntRange(-10, 50)
		boxes := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) image.Rectangle {
			x1, y1 := coordinate.Draw(t, "x"), coordinate.Draw(t, "y")
			x2, y2 := coordinate.Draw(t, "x"), coordinate.Draw(t, "y")
			box := image.Rect(x1, y1, x2, y2)
			box.Max = box.Max.Add(image.Pt(1, 1))
			return box
		}), 0, 12).Draw(t, "boxes")
		edgeWidth := rapid.IntRange(1, 2).Draw(t, "edge")
		style := render.BoxStyle{Fill: render.TeamColor(0), Edge: render.TeamColor(1), EdgeWidth: edgeWidth}
		got, want := render.NewCanvas(image.Pt(40, 40)), render.NewCanvas(image.Pt(40, 40))
		got.Boxes(boxes, style)
		for _, box := range boxes {
			want.Fill(box, 0, style.Fill)
		}
		for i := range 40 * 40 {
			for _, box := range boxes {
				if p := image.Pt(i%40, i/40); p.In(box) && !p.In(box.Inset(style.EdgeWidth)) {
					want.Fill(image.Rect(p.X, p.Y, p.X+1, p.Y+1), 0, style.Edge)
				}
			}
		}
		if share := differing(got.RGBA(), want.RGBA(), 0); share > 0 {
			t.Fatalf("%.1f %% differ", 100*share)
		}
	})
}

func TestAnyCameraDraws(t *testing.T) {
	var view race.View
	rapid.Check(t, func(t *rapid.T) {
		track := simtest.AnyTrack(t)
		replay := track.Drive(simtest.AnyRoute(t))
		scene := race.Scene{
			Track: track, Theme: render.Dark(), Grid: 5, Selection: []int{0}, Guide: track.NearestTour(),
			Misses: race.MissesOf(replay, 2),
			Racers: []race.Racer{{Replay: replay}, {Replay: replay, Ghost: true}},
			Step:   rapid.Float64Range(0, 700).Draw(t, "step"),
		}
		camera := render.Camera{
			Centre: render.VecOf(track.Start()), Scale: rapid.SampledFrom([]float64{1, 1.3, 2}).Draw(t, "scale"),
			Zoom: rapid.SampledFrom([]float64{render.MinZoom, 1e-6, 0.02, 1, 7, render.MaxZoom}).Draw(t, "zoom"),
			Size: image.Pt(rapid.IntRange(1, 500).Draw(t, "width"), rapid.IntRange(1, 300).Draw(t, "height")),
		}
		car := replay.At(replay.Trajectory.Steps()).Car
		overlay := race.Overlay{Rulers: true, Minimap: true, Driver: &car, Tip: "tip"}
		// A view that has shown other scenes must give what a fresh one gives.
		got, want := view.Frame(scene, camera, &overlay), new(race.View).Frame(scene, camera, &overlay)
		if got.Rect.Size() != camera.Size || !bytes.Equal(got.Pix, want.Pix) {
			t.Fatal("the frames differ")
		}
	})
}

func TestSlowLayersBecomeSharp(t *testing.T) {
	track, route := simtest.Workload(t, "max")
	racers := []race.Racer{{Replay: track.Drive(route)}}
	scene := race.Scene{Track: track, Theme: render.Dark(), Racers: racers, Step: 500_000}
	woken := make(chan struct{}, 100)
	view := race.View{Wake: func() { woken <- struct{}{} }}
	camera := render.Camera{Size: image.Pt(400, 300), Scale: 1}.Fitted(track.Bounds())
	for range 5 {
		camera = camera.Zoomed(camera.Zoom*1.5, render.Vec{X: 100, Y: 100})
		view.Frame(scene, camera, new(race.Overlay))
	}
	frame := view.Frame(scene, camera, new(race.Overlay))
	for !view.Sharp() {
		<-woken
		frame = view.Frame(scene, camera, new(race.Overlay))
	}
	if !bytes.Equal(frame.Pix, new(race.View).Frame(scene, camera, new(race.Overlay)).Pix) {
		t.Error("the settled frame is not the exact one")
	}
}

func BenchmarkSharpFrame(b *testing.B) {
	simtest.EachWorkload(b, func(b *testing.B, track *sim.Track, route sim.Route) {
		racers := []race.Racer{{Replay: track.Drive(route)}}
		scene := race.Scene{Track: track, Theme: render.Dark(), Grid: 5, Racers: racers, Step: race.Finished}
		camera := render.Camera{Size: image.Pt(1280, 800), Scale: 1}.Fitted(scene.Racers[0].Replay.Bounds())
		var view race.View
		for b.Loop() {
			camera.Centre.X++
			view.Frame(scene, camera, &race.Overlay{Rulers: true})
		}
	})
}

func TestTiedCarsShareARank(t *testing.T) {
	track := simtest.Track(t, simtest.Example)
	scene := race.Scene{Track: track, Step: race.Finished}
	for _, route := range []sim.Route{simtest.BestRoute + "D", simtest.BestRoute, "E", simtest.BestRoute} {
		scene.Racers = append(scene.Racers, race.Racer{Replay: track.Drive(route)})
	}
	var ranks []int
	for _, standing := range scene.Ranking() {
		ranks = append(ranks, standing.Rank)
	}
	if !slices.Equal(ranks, []int{1, 1, 3, 4}) {
		t.Errorf("got %v", ranks)
	}
}
