package tools_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"pitwall/editor/model/document"
	"pitwall/editor/model/tools"
	"pitwall/sim"
)

func (b *bench) usePath(change func(*tools.PathOptions)) *tools.Path {
	path, isPath := b.tool.(*tools.Path)
	if !isPath {
		path = &tools.Path{Document: b.Document}
		b.tool = path
	}
	options := path.Options(camera, 1)
	change(&options)
	path.SetOptions(options)
	return path
}

func (b *bench) centres() (centres []sim.Point) {
	for _, field := range b.Track().Checkpoints() {
		centres = append(centres, field.Centre())
	}
	return centres
}

func TestGatesAlongAClosedCurveAndLayingAgain(t *testing.T) {
	b := newBench(t, "[] []")
	path := b.usePath(func(o *tools.PathOptions) {
		o.Smooth = false
		o.Count = 4
	})
	for _, corner := range [][]float64{{100, 100}, {300, 100}, {300, 300}, {100, 300}, {102, 101}} {
		b.drag(corner...)
	}
	_, _ = path.Lay(), path.Lay()
	square := []sim.Point{{X: 100, Y: 100}, {X: 300, Y: 100}, {X: 300, Y: 300}, {X: 100, Y: 300}}
	if !slices.Equal(b.centres(), square) {
		t.Fatalf("the gates are at %v", b.centres())
	}

	_ = b.usePath(func(o *tools.PathOptions) {
		o.Count = 0
		o.Spacing = 101
	}).Lay()
	_ = b.usePath(func(o *tools.PathOptions) { o.Layout = tools.Wall }).Lay()
	if got := b.Track().Census(); got != "8 checkpoints · 0 boosters · 4 hazards" {
		t.Errorf("the track has %s", got)
	}
	b.Undo()
	b.Undo()
	if !slices.Equal(b.centres(), square) {
		t.Errorf("after two undos the gates are at %v", b.centres())
	}
}

func TestAFreehandCircleClosesAndStaysRound(t *testing.T) {
	b := newBench(t, "[] []")
	path := b.usePath(func(o *tools.PathOptions) { o.Count = 40 })
	var stroke []float64
	for degrees := 0.0; degrees < 358; degrees += 2 {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		stroke = append(stroke, 400+200*cos, 400+200*sin)
	}
	b.drag(stroke...)
	_ = path.Lay()
	centres := b.centres()
	for i, centre := range centres {
		radius := centre.Sub(sim.Point{X: 400, Y: 400}).Length()
		gap := centre.Sub(centres[(i+1)%len(centres)]).Length()
		if math.Abs(radius-200) > 3 || math.Abs(gap-2*math.Pi*200/40) > 2 {
			t.Errorf("gate %d lies %.1f from the middle, and %.1f from the next", i+1, radius, gap)
		}
	}
}

// A wall's pieces share no point, or one step would pay for two. And a slow car finds no gap in a lane's walls.
func TestWallsHaveNeitherOverlapsNorGaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := &bench{Document: document.New(), snap: 1}
		path := b.usePath(func(o *tools.PathOptions) {
			o.Layout = rapid.SampledFrom([]tools.Layout{tools.Wall, tools.Lane}).Draw(t, "layout")
			o.Smooth = rapid.Bool().Draw(t, "smooth")
			o.Thickness = rapid.IntRange(1, 9).Draw(t, "thickness")
			o.LaneWidth = rapid.IntRange(1, 20).Draw(t, "lane")
		})
		b.drag(0, 0)
		b.drag(40, 0)
		for range rapid.IntRange(0, 4).Draw(t, "points") {
			b.drag(float64(rapid.IntRange(-50, 50).Draw(t, "x")), float64(rapid.IntRange(-50, 50).Draw(t, "y")))
		}
		if err := path.Lay(); err != nil {
			t.Fatal(err)
		}
		track := b.Track()
		for id, piece := range track.Fields() {
			if touched := track.Touching(piece.Rect, nil); len(touched) != 1 || !track.IsHazard(id) {
				t.Fatalf("piece %d touches %v", id, touched)
			}
		}
		isLane := path.Options(camera, 1).Layout == tools.Lane
		if isOnWall := len(track.Touching(sim.Rect{}, nil)) > 0; isOnWall == isLane || isLane && escapes(track) {
			t.Fatalf("the curve's start is not enclosed in %s", track.File())
		}
	})
}

// escapes reports whether a point can get from the origin to beyond all fields, by steps to its eight neighbours.
func escapes(track *sim.Track) bool {
	seen := map[sim.Point]bool{}
	for stack := []sim.Point{{}}; len(stack) > 0; {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !track.Bounds().Contains(at) {
			return true
		}
		if seen[at] || len(track.Touching(at.Rect(), nil)) > 0 {
			continue
		}
		seen[at] = true
		for i := range 9 {
			stack = append(stack, at.Add(sim.Point{X: i%3 - 1, Y: i/3 - 1}))
		}
	}
	return false
}

func TestLayingAgainReplacesAfterOtherEdits(t *testing.T) {
	b := newBench(t, "[] []")
	path := b.usePath(func(o *tools.PathOptions) { o.Count = 3 })
	b.drag(0, 0)
	b.drag(400, 0)
	_ = path.Lay()
	_ = b.usePath(func(o *tools.PathOptions) { o.Layout = tools.Wall }).Lay()
	_ = b.Do(document.Add(sim.Checkpoint, sim.Field{Rect: sim.Point{X: 7, Y: 77}.Rect()}))
	_ = b.Do(document.Add(sim.Booster, sim.Field{Energy: 5}))
	_ = b.usePath(func(o *tools.PathOptions) { o.Thickness++ }).Lay()
	b.Undo()
	_ = b.usePath(func(o *tools.PathOptions) { o.Thickness++ }).Lay()
	_ = b.usePath(func(o *tools.PathOptions) {
		o.Layout = tools.Gates
		o.Count = 2
	}).Lay()
	want := []sim.Point{{}, {X: 400}, {X: 7, Y: 77}}
	if got := b.Track().Census(); got != "3 checkpoints · 1 booster · 1 hazard" || !slices.Equal(b.centres(), want) {
		t.Errorf("the track has %s, with gates at %v", got, b.centres())
	}
}

func TestLayingAsManyGatesAgainKeepsTheirEnergies(t *testing.T) {
	b := newBench(t, "[] []")
	path := b.usePath(func(o *tools.PathOptions) { o.Count = 3 })
	b.drag(0, 0)
	b.drag(400, 0)
	_ = path.Lay()
	b.Select(1)
	_ = b.Do(document.SetNumber(document.Energy, document.Formula{Addend: 77}))
	b.drag(400, 0, 420, 90)
	if path.DropsEnergies() || !path.CanLay() || path.Lay() != nil || b.Track().Fields()[1].Energy != 77 {
		t.Errorf("the track is %s", b.Track().File())
	}
	if !b.usePath(func(o *tools.PathOptions) { o.Count = 4 }).DropsEnergies() {
		t.Error("other gates drop the energies without a word")
	}
}

func TestUndoTakesBackTheCurvesChangesInTheirTurn(t *testing.T) {
	b := newBench(t, "[] []")
	path := b.usePath(func(o *tools.PathOptions) { o.Count = 2 })
	b.drag(0, 0)
	b.drag(400, 0)
	path.Clear()
	path.Undo()
	_ = path.Lay()
	if len(b.centres()) != 2 || path.CanUndo() {
		t.Fatalf("the gates are at %v", b.centres())
	}
	b.Undo()
	for range 2 {
		if !path.CanUndo() {
			t.Fatal("a point cannot be taken back")
		}
		path.Undo()
	}
	if path.HasCurve() || path.CanUndo() {
		t.Error("something is left of the curve")
	}
}
