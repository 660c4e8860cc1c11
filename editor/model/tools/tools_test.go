package tools_test

import (
	"image"
	"slices"
	"testing"

	"pitwall/editor/model/document"
	"pitwall/editor/model/tools"
	"pitwall/render"
	"pitwall/sim"
	"pitwall/sim/simtest"
	"pitwall/sim/solve"
)

// camera is at 100 %, so pixels are track units.
var camera = render.Camera{Centre: render.Vec{X: 500, Y: 400}, Zoom: 1, Size: image.Pt(1000, 800), Scale: 1}

// bench is a mouse over the camera.
type bench struct {
	*document.Document
	tool  tools.Tool
	shift bool
	snap  int
}

func newBench(t *testing.T, track string) *bench {
	t.Helper()
	b := &bench{Document: document.New(), snap: 1}
	b.Load(simtest.Track(t, track))
	b.tool = &tools.Select{Document: b.Document}
	return b
}

// drag presses at the first pair of coordinates and releases at the last.
func (b *bench) drag(path ...float64) {
	at := func(i int) tools.Pointer {
		return tools.Pointer{Pixel: render.Vec{X: path[i], Y: path[i+1]}, Camera: camera, Shift: b.shift, Snap: b.snap}
	}
	drag := b.tool.Press(at(0))
	for i := 2; i < len(path); i += 2 {
		_ = drag.Move(at(i))
	}
	_ = drag.Release()
}

func (b *bench) want(t *testing.T, id int, want sim.Rect) {
	t.Helper()
	if got := b.Track().Fields()[id].Rect; got != want {
		t.Errorf("field %d is %v, want %v", id, got, want)
	}
}

func TestAFirstTrackCanBeRaced(t *testing.T) {
	b := newBench(t, "[] []")
	b.tool = tools.NewDraw(&tools.Select{Document: b.Document}, sim.CheckpointRole)
	b.snap = 5
	b.drag(52, 61, 30, 30, 11, 19)
	b.shift = true
	b.drag(900, 700, 930, 710)
	b.drag(900, 100)
	b.want(t, 0, sim.Rect{X1: 10, Y1: 20, X2: 50, Y2: 60})
	b.want(t, 1, sim.Rect{X1: 900, Y1: 700, X2: 930, Y2: 730})
	b.want(t, 2, sim.Rect{X1: 885, Y1: 85, X2: 915, Y2: 115})
	if result := b.Track().Judge(solve.Sketch(b.Track())); !result.Valid() {
		t.Error(result.Message)
	}
}

func TestClicksCycleThroughAPile(t *testing.T) {
	b := newBench(t, "[(0,0,300,300,1), (100,100,200,200,1)] [(150,150,150,150,1)]")
	for _, want := range []int{2, 1, 0, 2} {
		b.drag(152, 149)
		if !slices.Equal(b.Selection(), []int{want}) {
			t.Fatalf("selected %v, want %d", b.Selection(), want)
		}
	}
}

func TestBandShiftClickMoveAndResize(t *testing.T) {
	b := newBench(t, "[(100,100,200,200,1), (300,100,400,200,1), (600,600,600,600,1)] []")
	b.drag(50, 50, 310, 150)
	b.shift = true
	b.drag(350, 150)
	b.shift = false
	b.drag(150, 120, 160, 140)
	b.drag(210, 220, 50, 250) // the bottom right handle, across the left side
	b.want(t, 0, sim.Rect{X1: 50, Y1: 120, X2: 110, Y2: 250})
	b.want(t, 1, sim.Rect{X1: 300, Y1: 100, X2: 400, Y2: 200})
	b.drag(600, 600)
	b.drag(613, 613, 633, 623) // a point's handle lies beside it
	b.want(t, 2, sim.Rect{X1: 600, Y1: 600, X2: 620, Y2: 610})
}

func TestADraggedFieldLinesUpWithOthers(t *testing.T) {
	b := newBench(t, "[(103,101,143,141,1), (300,300,320,320,1)] []")
	b.snap = 10
	b.drag(310, 310, 115, 500) // left edge near left edge
	b.want(t, 1, sim.Rect{X1: 103, Y1: 490, X2: 123, Y2: 510})
	b.drag(113, 500, 601, 123) // centre near centre
	b.want(t, 1, sim.Rect{X1: 590, Y1: 111, X2: 610, Y2: 131})
}

func TestAToolRemembersItsLastFieldAndStacksNone(t *testing.T) {
	b := newBench(t, "[(0,0,9,9,50)] []")
	b.tool = tools.NewDraw(&tools.Select{Document: b.Document}, sim.HazardRole)
	b.drag(100, 100, 130, 110)
	_ = b.Do(document.SetNumber(document.Energy, document.Formula{Addend: -7}))
	_ = b.Do(document.SetNumber(document.Height, document.Formula{Addend: 20}))
	b.drag(300, 300)
	b.drag(300, 300)
	b.drag(301, 302)
	want := sim.Field{Rect: sim.Rect{X1: 285, Y1: 290, X2: 315, Y2: 310}, Energy: -7}
	if hazards := b.Track().Boosters(); len(hazards) != 2 || hazards[1] != want {
		t.Fatalf("the hazards are %v", hazards)
	}

	// A change to many fields says nothing of the next one.
	b.SelectAll()
	_ = b.Do(document.SetNumber(document.Energy, document.Formula{Addend: -1}))
	b.drag(500, 500)
	if energy := b.Track().Boosters()[2].Energy; energy != -7 {
		t.Errorf("the next has %d", energy)
	}
}
