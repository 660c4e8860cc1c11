package document_test

import (
	"slices"
	"testing"

	"pitwall/editor/model/document"
	"pitwall/sim"
	"pitwall/sim/simtest"
)

func TestTurnAndSize(t *testing.T) {
	const track = "[(-1,-1,1,1,1), (99,-1,101,1,2), (199,-1,201,1,3)]\n[]\n"
	for want, edit := range map[string]document.Edit{
		"[(12,-51,14,-49,1), (99,-1,101,1,2), (186,49,188,51,3)]": document.Turn(30),
		"[(-5,-1,5,1,1), (95,-1,105,1,2), (195,-1,205,1,3)]":      document.SetNumber(document.Width, document.Formula{Addend: 10}),
	} {
		d := document.New()
		d.Load(simtest.Track(t, track))
		d.SelectAll()
		if err := d.Do(edit); err != nil || string(d.Track().File()) != want+"\n[]\n" {
			t.Errorf("%s gives %s, %v", edit.Name, d.Track().File(), err)
		}
	}
}

func TestADuplicateRepeatsTheStepThatTheLastOneWasGiven(t *testing.T) {
	d := document.New()
	duplicator := document.NewDuplicator(d)
	d.Load(simtest.Track(t, "[(0,0,0,0,1)] []"))
	first := sim.Point{X: 5, Y: 5}
	d.Select(0)
	_ = duplicator.Duplicate(first)
	_ = d.Do(document.Move(sim.Point{X: 25, Y: -5}))
	_, _ = duplicator.Duplicate(first), duplicator.Duplicate(first)
	d.Select(0)
	_ = duplicator.Duplicate(first)
	var got []sim.Point
	for _, field := range d.Track().Fields() {
		got = append(got, field.Min())
	}
	if want := []sim.Point{{}, {X: 30}, {X: 60}, {X: 90}, first}; !slices.Equal(got, want) {
		t.Errorf("the copies are at %v", got)
	}
}
