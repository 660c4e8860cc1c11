package show

import (
	"image"
	"slices"
	"testing"
	"time"

	"pitwall/render"
)

func TestATotalChangesOnlyAsItsRowMoves(t *testing.T) {
	const pause = time.Second
	apex, blue := NewTeam(render.Livery{Name: "Apex"}), NewTeam(render.Livery{Name: "Blue"})
	before := Table{Rows: []Row{{Team: apex, Rank: 1, Total: "12"}, {Team: blue, Rank: 2, Total: "9"}}}
	after := Table{Rows: []Row{{Team: blue, Rank: 1, Total: "21"}, {Team: apex, Rank: 2, Total: "12"}}}
	s := New("Cup", "")
	s.AddTable(func() Table { return before }, 0, 2)
	s.AddMove(func() Table { return before }, func() Table { return after }, pause, true)
	s.AddTable(func() Table { return after }, 0, 2)
	pixels := func(slide int, at time.Duration) []byte {
		return slices.Clone(s.Draw(slide, at, image.Pt(480, 270)).Pix)
	}
	if !slices.Equal(pixels(2, pause), pixels(1, 0)) {
		t.Error("until the rows move, the slide is not the old table")
	}
	if !slices.Equal(pixels(2, pause+moveTime), pixels(3, 0)) {
		t.Error("after the move, the slide is not the new table")
	}
}
