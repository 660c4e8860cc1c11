package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"pitwall/assets"
	"pitwall/editor/model/settings"
	"pitwall/render"
	"pitwall/sim"
	"pitwall/sim/simtest"
	"pitwall/sim/solve"
)

var pictures = flag.String("pictures", "", "save the manual's pictures into this folder")

// rivals are solvers that give the built-in one's first, weaker routes.
func rivals(t *testing.T) (solvers []settings.Solver) {
	var looks atomic.Int64
	var routes []sim.Route
	solve.Solve(simtest.Track(t, string(assets.Showcase().Text)), solve.Options{
		Workers: 1, Found: func(r *sim.Replay) { routes = append(routes, r.Trajectory.Route()) },
		Spent: func() float64 { return float64(looks.Add(1)) / 2000 },
	})
	for i, name := range []string{"Slow and Steady", "Late Brakers", "Blue Shift"} {
		route := routes[min(i, len(routes)-1)]
		solvers = append(solvers, settings.Solver{Name: name, Command: "echo " + string(route), Dir: "."})
	}
	solvers[0].Color = "#ab7bff"
	solvers[1].Color = "deeppink"
	solvers[2].Color = "#22d3ee"
	return solvers
}

func TestPicturesOfFourCars(t *testing.T) {
	d := newDesktop(t)
	solvers := rivals(t)
	list, _ := json.Marshal(solvers)
	saved := `{"version": 1, "time_limit_ms": 1000, "solvers": ` + string(list) + "}"
	simtest.WriteFile(t, d.dir, ".config/pitwall/settings.json", saved)
	w := d.open()
	w.keys("ctrl+shift+r", "Return")
	w.awaitVerdict(true)
	w.await("the end of the runs", func() bool { return !w.shows(render.Dark().Bad, 400, 30, 900, 60) })
	w.keys("Home")
	for range 10 {
		w.keys("n")
	}
	for _, solver := range solvers {
		color, _ := render.ParseColor(solver.Color)
		w.await("the car of "+solver.Name, func() bool { return w.shows(color, 20, 190, 950, 650) })
	}
	w.keep("window")
}

func (w *window) keep(name string) {
	if *pictures != "" {
		w.point(screenWidth, screenHeight)
		time.Sleep(time.Second) // for the buttons to fade
		w.must(os.WriteFile(filepath.Join(*pictures, name+".png"), w.picture(), 0o644), "saving the picture")
	}
}

// follow runs the commands of a page of the manual, as a reader would.
func follow(t *testing.T, page string) *desktop {
	if *pictures == "" {
		t.Skip("make screenshots runs it")
	}
	d := newDesktop(t)
	built, err := exec.Command("go", "build", "-o", d.dir, "../pit").CombinedOutput()
	d.must(err, string(built))
	script := "cp -r $CHECKOUT/docs $CHECKOUT/assets .; PATH=$PWD:$PATH\n"
	text, _ := os.ReadFile("../../docs/" + page)
	for _, line := range regexp.MustCompile(`(?m)^\$ (.*\n)`).FindAllSubmatch(text, -1) {
		script += string(line[1])
	}
	checkout, _ := filepath.Abs("../..")
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = d.dir
	cmd.Env = append(d.env, "CHECKOUT="+checkout)
	output, err := cmd.CombinedOutput()
	d.must(err, string(output))
	return d
}

func TestPicturesOfADesign(t *testing.T) {
	d := follow(t, "design-a-track.md")
	w := d.open()
	w.keys("ctrl+n", "ctrl+6")
	corners := []image.Point{{220, 600}, {520, 670}, {800, 580}, {810, 240}, {620, 170}, {490, 400}, {260, 190}}
	for _, corner := range append(corners, corners[0]) {
		w.click(corner.X, corner.Y)
	}
	w.keys("Return", "F3")
	w.click(650, 430)
	w.click(350, 520)
	w.keys("ctrl+5")
	w.drag(640, 560, 650, 740)
	w.keys("F1", "Escape", "a", "Return")
	time.Sleep(4 * time.Second)
	w.keys("k")
	time.Sleep(12 * time.Second)
	w.keep("design")
	w.kill()

	w.must(os.RemoveAll(filepath.Join(d.dir, ".config")), "removing the unsaved work")
	w = d.open("season")
	time.Sleep(6 * time.Second)
	w.keep("set")
}

// film records the screen as a GIF while something is done.
func (w *window) film(name string, do func()) {
	const filters = "scale=880:-1:flags=lanczos,split[a][b];[a]palettegen[colors];[b][colors]paletteuse=dither=none"
	size := fmt.Sprint(screenWidth, "x", screenHeight)
	recording := filepath.Join(w.dir, "recording.mkv")
	recorder := exec.Command("ffmpeg", "-f", "x11grab", "-framerate", "15", "-video_size", size, "-i", "",
		"-codec", "utvideo", recording)
	recorder.Env = w.env
	keyboard, _ := recorder.StdinPipe()
	w.must(recorder.Start(), "starting ffmpeg")
	do()
	_, _ = io.WriteString(keyboard, "q")
	w.must(recorder.Wait(), "recording")
	gif := filepath.Join(*pictures, name+".gif")
	w.must(exec.Command("ffmpeg", "-y", "-i", recording, "-vf", filters, gif).Run(), "making the GIF")
}

// glide moves the pointer at the pace of a hand.
func (w *window) glide(from, to image.Point) {
	const moves = 20
	for i := 1; i <= moves; i++ {
		at := from.Add(to.Sub(from).Mul(i).Div(moves))
		w.point(at.X, at.Y)
	}
}

func TestPicturesOfTheLiveLine(t *testing.T) {
	if *pictures == "" {
		t.Skip("make screenshots runs it")
	}
	w := newDesktop(t).open()
	w.keys("ctrl+n", "F2")
	w.drag(180, 560, 230, 610)
	w.film("live", func() {
		gates := []image.Point{{430, 670}, {700, 640}, {830, 440}, {740, 210}, {500, 180}, {250, 250}}
		for _, gate := range gates {
			w.click(gate.X, gate.Y)
			time.Sleep(500 * time.Millisecond)
		}
		w.keys("F1")
		way := []image.Point{gates[4], {520, 430}, {660, 400}, {450, 330}}
		w.point(way[0].X, way[0].Y)
		w.do("mousedown", "1")
		for i := range way[1:] {
			w.glide(way[i], way[i+1])
		}
		w.do("mouseup", "1")
		time.Sleep(2 * time.Second)
	})
}

func TestPicturesOfTheLab(t *testing.T) {
	w := follow(t, "improve-a-solver.md").open()
	w.keys("F9")
	w.keep("lab")
	w.click(553, 407)
	w.keys("End")
	time.Sleep(time.Second)
	w.click(1070, 296) // Legs
	w.keep("legs")
}

func TestPicturesOfAContest(t *testing.T) {
	d := follow(t, "run-a-contest.md")
	w := d.open("docs/examples/grand-prix.toml")
	w.keep("contest")
	w.kill()
	final := "name = 'Spring Cup'\n[[task]]\nname = 'Final'\nkind = 'routes'\ntracks = ['Harbour circuit.map']\n"
	simtest.WriteFile(t, d.dir, "Harbour circuit.map", string(assets.Showcase().Text))
	for _, team := range []string{"Apex", "Blue Shift", "Late Brakers"} {
		final += fmt.Sprintf("[[team]]\nname = %q\n[[submission]]\nteam = %[1]q\nfiles = %[1]q\n", team)
		route := d.read("docs/examples/routes/" + strings.ReplaceAll(strings.ToLower(team), " ", "-") + ".route")
		simtest.WriteFile(t, d.dir, team+"/Harbour circuit.route", route)
	}
	d.judge(simtest.WriteFile(t, d.dir, "final.toml", final))
	w = d.open("--show", "final.toml", "--race-time", "12s")
	w.keys("Right", "Right", "Right")
	time.Sleep(4 * time.Second)
	w.keep("show")
}

// picture is the screen as a PNG file.
func (d *desktop) picture() []byte {
	pixels := bytes.Clone(d.screen) // at once, or a moving picture would tear
	screen := image.NewRGBA(image.Rect(0, 0, screenWidth, screenHeight))
	for i := 0; i < len(screen.Pix); i += 4 {
		copy(screen.Pix[i:], []byte{pixels[i+2], pixels[i+1], pixels[i], 255})
	}
	var file bytes.Buffer
	d.must((&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, screen), "encoding")
	return file.Bytes()
}
