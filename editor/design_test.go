package editor

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pitwall/editor/ui/action"
	"pitwall/sim"
	"pitwall/sim/simtest"
)

func TestACheckNeverContradictsAProof(t *testing.T) {
	u := newUser(t)
	u.openExample()
	u.do("route.drive-N", "track.check")
	u.AwaitText("Booster 1 seems to pay")
	u.awaitBestRoute()
	u.do("file.save")
	proof := sim.Route(strings.TrimSpace(u.read("easy.proof.route")))
	if simtest.Track(t, simtest.Example).Judge(proof).Energy != 166 || u.read("easy.map") != simtest.Example {
		t.Fatalf("the proof is %q, and the track %q", proof, u.read("easy.map"))
	}

	// Another window starts from the proof, also after an edit.
	next := newUser(t)
	next.Open(filepath.Join(u.dir, "easy.map"))
	next.do("edit.select-next", "edit.nudge-up")
	if known := next.track.Designer.Known.Routes(next.track.Document.Track()); !slices.Contains(known, proof) {
		t.Errorf("it knows %v", known)
	}
}

func TestAProofSurvivesACrash(t *testing.T) {
	u := newUser(t)
	u.openExample()
	u.do("edit.select-next", "edit.nudge-up", "track.check")
	u.AwaitText("The track is checked.")
	found := u.track.Race.Focus().Route

	// Each window has a history of its own, so only the recovery file can hand the proof on.
	for range 2 {
		next := u.restart(t)
		next.Press("Restore")
		u = next
	}
	u.do("file.save-as")
	u.SaveAs(filepath.Join(u.dir, "back.map"))
	if proof := u.read("back.proof.route"); proof != string(found.File()) {
		t.Errorf("the proof is %q, want %q", proof, found)
	}
}

func TestImproveMarksWhatCanBeDrivenFaster(t *testing.T) {
	u := newUser(t)
	u.Open(u.write("line.map", "[(0,0,0,0,99), (10,0,10,0,0)]\n[]\n"))
	u.do("route.enter")
	u.Fill("EDDDDDDDDD")
	u.Press("Judge")
	u.do("route.improve")
	u.AwaitText("Steps 0 to 10 cost 6 more energy")
	u.wantCars("EEEE (EDDDDDDDDD)")
	if found, _ := u.track.Race.Found(); len(found.Marks) != 1 || found.Marks[0].Label != "driving -6" {
		t.Errorf("the marks are %+v", found.Marks)
	}
}

func TestAProofTurnsWithItsTrack(t *testing.T) {
	u := newUser(t)
	u.do("track.live-line")
	u.write("easy.proof.route", simtest.BestRoute)
	u.openExample()
	u.do("edit.select-all")
	turns := []action.ID{
		"edit.flip-left-to-right",
		"edit.rotate-clockwise",
		"edit.flip-upside-down",
		"edit.rotate-anticlockwise",
		"edit.undo",
	}
	for _, turn := range turns {
		u.do(turn, "file.save")
		proof := sim.Route(strings.TrimSpace(u.read("easy.proof.route")))
		if result := u.track.Document.Track().Judge(proof); !result.Valid() || result.Energy != 166 {
			t.Fatalf("after %s: %s", turn, result.Message)
		}
	}
}

func TestRecoveryKeepsTheRacingLine(t *testing.T) {
	u := newUser(t)
	u.openExample()
	u.do("edit.select-next", "edit.nudge-up")
	isKept := func(route sim.Route) bool { return u.track.Document.Track().Judge(route).Valid() }
	u.Await("the line to rest", func() bool { return slices.ContainsFunc(u.track.Designer.Known.Proofs(), isKept) })
}
