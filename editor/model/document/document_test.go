package document_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pitwall/editor/model/document"
	"pitwall/sim"
	"pitwall/sim/simtest"
)

func open(track *sim.Track, selection ...int) *document.Document {
	d := document.New()
	d.Load(track)
	d.Select(selection...)
	return d
}

func text(d *document.Document) string { return string(d.Track().File()) }

func anyEdit(t *rapid.T, d *document.Document) document.Edit {
	number := func() int { return rapid.SampledFrom([]int{0, 1, -1, 7, -30, 70_000}).Draw(t, "n") }
	p := sim.Point{X: number(), Y: number()}
	axis := document.Axis(rapid.IntRange(0, 1).Draw(t, "axis"))
	near := d.Track().Start()
	field := sim.Field{Rect: sim.Span(near, near.Add(p)), Energy: int64(number())}
	return rapid.SampledFrom([]document.Edit{
		document.Add(sim.Kind(axis), field), document.Delete(), document.Paste(d.Track(), p), document.Duplicate(p),
		document.Merge(), document.SwapKind(), document.SetStart(), document.Reorder(p.X),
		setEnergy(float64(p.X) * 1e8),
		document.SetNumber(document.Number(axis), document.Formula{Factor: 1.5, Addend: float64(p.Y)}),
		document.SetNotes([]string{"note", "[]"}[axis]), document.Replace("Reload", sim.EmptyTrack()),
		document.Move(p), document.Stretch(near, near.Add(p)), document.Scale(1.5), document.Flip(axis),
		document.Rotate(axis == 0), document.Align(axis, document.Middle), document.Distribute(axis),
	}).Draw(t, "edit")
}

func TestAnyEditsUndoAndRedoToTheSameBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := open(simtest.AnyTrack(t))
		history := []string{text(d)}
		for range rapid.IntRange(1, 15).Draw(t, "edits") {
			if count := len(d.Track().Fields()); count > 0 {
				d.Select(rapid.SliceOfN(rapid.IntRange(0, count-1), 0, 6).Draw(t, "selection")...)
			}
			err := d.Do(anyEdit(t, d))
			if text(d) != history[len(history)-1] {
				if _, readErr := sim.ParseTrack([]byte(text(d))); err != nil || readErr != nil {
					t.Fatalf("refused with %v, read back with %v", err, readErr)
				}
				history = append(history, text(d))
			}
		}
		for i := len(history) - 2; i >= 0; i-- {
			d.Undo()
			if text(d) != history[i] || d.Modified() != (i > 0) {
				t.Fatalf("undo to state %d gave %q", i, text(d))
			}
		}
		for _, want := range history[1:] {
			d.Redo()
			if text(d) != want {
				t.Fatalf("redo gave %q, want %q", text(d), want)
			}
		}
	})
}

func TestEdits(t *testing.T) {
	const a, b, c, booster = "(0,0,4,2,1)", "(10,10,12,20,9)", "(40,4,44,8,3)", "(5,5,6,6,7)"
	start := simtest.Track(t, "["+a+","+b+","+c+"] ["+booster+"]")
	for _, test := range []struct {
		edit      document.Edit
		selection []int
		want      string
	}{
		{document.Merge(), []int{1, 2, 3}, "[" + a + ",(10,4,44,20,9)][" + booster + "]"},
		{document.SwapKind(), []int{0, 3}, "[" + b + "," + c + "," + booster + "][" + a + "]"},
		{document.SetStart(), []int{3}, "[" + booster + "," + a + "," + b + "," + c + "][]"},
		{document.Reorder(1), []int{0}, "[" + b + "," + a + "," + c + "][" + booster + "]"},
		{document.Duplicate(sim.Point{X: 1}), []int{3}, "[" + booster + ",(6,5,7,6,7)]"},
		{document.Flip(document.Horizontal), []int{0, 1}, "[(8,0,12,2,1),(0,10,2,20,9),"},
		{document.Rotate(true), []int{0}, "[(1,-1,3,3,1),"},
		{document.Scale(2), []int{0}, "[(-2,-1,6,3,1),"},
		{document.Stretch(sim.Point{X: 9}, sim.Point{X: 3, Y: 7}), []int{0}, "[(3,0,9,7,1),"},
		{document.Align(document.Vertical, document.High), []int{0, 1}, "[(0,18,4,20,1)," + b},
		{document.Distribute(document.Horizontal), []int{0, 1, 2}, a + ",(21,10,23,20,9)," + c},
	} {
		d := open(start, test.selection...)
		err := d.Do(test.edit)
		got := strings.NewReplacer(" ", "", "\n", "").Replace(text(d))
		if err != nil || !strings.Contains(got, test.want) {
			t.Errorf("%s: got %s, %v; want %s", test.edit.Name, got, err, test.want)
		}
	}
}

func TestUndoDuringAGestureCancelsOnlyTheGesture(t *testing.T) {
	d := open(simtest.Track(t, simtest.Example), 0)
	_ = d.Do(setEnergy(1))
	before := text(d)
	gesture := d.Begin()
	_ = gesture.Preview(document.Move(sim.Point{X: 5}))
	d.Undo()
	_ = gesture.Preview(document.Move(sim.Point{X: 9}))
	gesture.Commit()
	if text(d) != before || d.Undo() != "Set energy" || d.Modified() {
		t.Errorf("got %q, modified %t", text(d), d.Modified())
	}
}

func TestSavedStateIsLostWithItsBranch(t *testing.T) {
	d := open(simtest.Track(t, simtest.Example), 0)
	_ = d.Do(setEnergy(1))
	d.MarkSaved()
	d.Undo()
	_ = d.Do(setEnergy(2))
	if !d.Modified() {
		t.Error("another edit at the same depth counts as saved")
	}
}

func BenchmarkEdits(b *testing.B) {
	for _, name := range []string{"small", "max"} {
		track, _ := simtest.Workload(b, name)
		shift := sim.Point{X: 1}
		for _, c := range []struct {
			name string
			run  func(*document.Document)
		}{
			{"move one", func(d *document.Document) { d.Select(9); _ = d.Do(document.Move(shift)) }},
			{"move one and undo", func(d *document.Document) { d.Select(9); _ = d.Do(document.Move(shift)); d.Undo() }},
			{"select all and move", func(d *document.Document) { d.SelectAll(); _ = d.Do(document.Move(shift)) }},
			{"merge all", func(d *document.Document) { d.SelectAll(); _ = d.Do(document.Merge()) }},
			{"distribute all", func(d *document.Document) {
				d.SelectAll()
				_ = d.Do(document.Distribute(document.Vertical))
			}},
			{"cut and paste all", func(d *document.Document) {
				d.SelectAll()
				part := simtest.Track(b, d.SelectionText())
				_ = d.Do(document.Delete())
				_ = d.Do(document.Paste(part, shift))
			}},
		} {
			b.Run(name+"/"+c.name, func(b *testing.B) {
				for b.Loop() {
					c.run(open(track))
				}
			})
		}
	}
}

func TestRoutesAndEditsShareOneHistory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := document.New()
		history := []document.Route{{}}
		edited := false
		for _, moves := range rapid.SliceOf(rapid.StringMatching("[EW]{0,3}|edit")).Draw(t, "steps") {
			route := document.Route{Moves: sim.Route(moves), Present: true}
			switch {
			case moves == "edit":
				_ = d.Do(document.Add(sim.Checkpoint, sim.Field{}))
				edited = true
			case route == d.Route():
				continue
			default:
				d.SetRoute(route)
			}
			history = append(history, d.Route())
		}
		if d.Modified() != edited {
			t.Fatalf("modified is %v", d.Modified())
		}
		for _, want := range slices.Backward(history) {
			if d.Route() != want {
				t.Fatalf("got %v, want %v", d.Route(), want)
			}
			d.Undo()
		}
		for d.CanRedo() {
			d.Redo()
		}
		if d.Route() != history[len(history)-1] {
			t.Fatalf("redone to %v", d.Route())
		}
	})
}

func setEnergy(energy float64) document.Edit {
	return document.SetNumber(document.Energy, document.Formula{Addend: energy})
}

// typeEnergy applies a formula to the selection. A text that is refused changes nothing.
func typeEnergy(d *document.Document, text string) {
	formula, err := document.ParseFormula(text)
	if err != nil {
		return
	}
	_ = d.Do(document.SetNumber(document.Energy, formula))
}

func TestFormulas(t *testing.T) {
	for text, want := range map[string][2]int64{
		"7": {7, 7}, "-1,000": {-1000, -1000}, "+5": {5, 5}, "+=5": {15, 30}, " -= 5": {5, 20},
		"*1.2": {12, 30}, "*=-1": {-10, -25}, "/2": {5, 13},
		"/0": {10, 25}, "1.5": {10, 25}, "*1e9": {10, 25}, "*99999999999": {10, 25}, "": {10, 25},
	} {
		d := document.New()
		d.Load(simtest.Track(t, "[(0,0,1,1,10), (5,5,6,6,25)] []"))
		d.SelectAll()
		typeEnergy(d, text)
		if fields := d.Track().Fields(); [2]int64{fields[0].Energy, fields[1].Energy} != want {
			t.Errorf("%q gives %v, want %v", text, fields, want)
		}
	}
}

func TestAHeldKeyIsOneStep(t *testing.T) {
	d := document.New()
	nudge := document.Move(sim.Point{X: 1})
	d.Load(simtest.Track(t, "[(0,0,1,1,10)] []"))
	d.SelectAll()
	for _, do := range []func(document.Edit) error{d.Do, d.Do, d.Repeat, d.Repeat} {
		_ = do(nudge)
	}
	held := d.Track().Fields()[0].X1
	d.Undo()
	if undone := d.Track().Fields()[0].X1; held != 4 || undone != 1 {
		t.Errorf("the field went to %d and back to %d", held, undone)
	}
}

func TestMovingEverythingKeepsLittleForUndo(t *testing.T) {
	track, _ := simtest.Workload(t, "max")
	d := document.New()
	d.Load(track)
	d.SelectAll()
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	for range 30 {
		_ = d.Do(document.Move(sim.Point{X: 1}))
	}
	runtime.GC()
	runtime.ReadMemStats(&after)
	if kept := int64(after.HeapAlloc) - int64(before.HeapAlloc); kept > 10<<20 || !d.CanUndo() {
		t.Errorf("30 nudges keep %d MB", kept>>20)
	}
}
