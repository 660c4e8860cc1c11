package editor

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pitwall/editor/ui/action"
	"pitwall/render/race"
	"pitwall/sim/simtest"
	"pitwall/solverrun/lab"
)

// raceInTheLab makes a first version of a script, on eight tracks whose best route is EE.
func (u *user) raceInTheLab(script string) {
	for i := range 8 {
		u.write(fmt.Sprintf("tracks/%d.map", i), fmt.Sprintf("[(0,0,0,0,%d), (3,0,3,0,0)]\n[]\n", 20+i))
	}
	u.write("solver/s.sh", script)
	u.do("solver.add")
	u.Fill("sh s.sh", filepath.Join(u.dir, "solver"))
	u.Press("OK")
	u.do(labScreenAction, "lab.run")
	u.Fill(filepath.Join(u.dir, "tracks"))
	u.Press("Choose")
	u.Await("the first version", func() bool {
		return u.lab.Study.New != nil && u.lab.Study.New.Progress == lab.Whole && !u.lab.Runner.Running()
	})
}

func TestTuningInTheLabAndGettingAVersionBack(t *testing.T) {
	const script = "echo EE${TAIL-DD}\n"
	u := newUser(t)
	u.raceInTheLab(script)
	u.do("lab.tune")
	u.Fill("TAIL=DD,D,DDD")
	u.Press("Tune")
	u.AwaitText("Best: TAIL=D")
	u.Press("Use these values")
	u.write("solver/s.sh", script+"# tuned\n")
	u.do("lab.run")
	u.AwaitText("8 better, 0 worse, 0 same")

	u.do("lab.changes")
	u.AwaitText("variables: none → TAIL=D")
	u.AwaitText("+# tuned")
	u.Press("Close")
	u.lab.Study.Choose(1)
	u.do("lab.restore")
	u.Press("Restore")
	if got := u.read("solver-1/s.sh"); got != script {
		t.Errorf("the restored script is %q", got)
	}
}

func TestTheLabSaysWhyNoRouteCameAndLeadsBackToItsFolder(t *testing.T) {
	u := newUser(t)
	u.raceInTheLab("exit 3")
	if cell := u.grid().Cell(image.Pt(u.grid().Size().X-1, 0)); cell.Text != "Crashed" {
		t.Errorf("the cell says %q", cell.Text)
	}
	time.Sleep(time.Second) // versions are timed to the second
	u.runOutsideTheWindow(u.write("a.map", simtest.Example), u.write("b.map", otherTrack))
	u.Await("the other tracks", func() bool { return !u.lab.Study.ShowsFolder })
	u.Press("Back to tracks")
	u.Await("the folder", func() bool { return len(u.lab.Study.Rows) == 8 })
}

func TestFromAVersionToItsLegs(t *testing.T) {
	u := newUser(t)
	u.do("solver.rerun")
	u.raceInTheLab("echo EDD")
	u.write("solver/s.sh", "echo '@line 0 0 3 0 layer=plan' >&2; echo thinking >&2; echo EE")
	u.AwaitText("8 better, 0 worse, 0 same")
	u.AwaitText("Better")

	u.tapNewestResult()
	u.wantCars("EE EDD")
	u.track.Player.Seek(race.Finished)
	if legs := u.track.Race.Comparison().Legs; len(legs) != 1 || legs[0].Gain != 1 {
		t.Errorf("the legs are %+v", legs)
	}
	u.OpenTab("Layers")
	u.AwaitText("plan | 1 shape")
	u.OpenTab("Log")
	u.AwaitText("thinking")
	if strings.Contains(u.Text(), "@line") {
		t.Error("the log shows a drawing")
	}
}

func TestASaveRerunsOnlyTheViewInFront(t *testing.T) {
	u := newUser(t)
	u.openExample()
	u.write("tracks/a.map", simtest.Example)
	u.write("solver/s.sh", "echo E")
	u.do("solver.add")
	u.Fill("sh s.sh", filepath.Join(u.dir, "solver"), "sh -c 'echo built >>../builds'")
	u.Press("OK")
	u.do("solver.rerun", "solver.run")
	u.awaitRun()
	u.do(labScreenAction, "lab.run")
	u.Fill(filepath.Join(u.dir, "tracks"))
	u.Press("Choose")
	awaitVersions := func(count int) {
		done := func() bool { return len(u.lab.Study.History.Versions) >= count && !u.lab.Runner.Running() }
		u.Await("a version", done)
	}
	awaitVersions(2)

	u.write("solver/s.sh", "echo EE")
	awaitVersions(3)
	u.awaitRun()
	if builds := strings.Count(u.read("builds"), "built"); builds != 3 {
		t.Errorf("there were %d builds, want 3", builds)
	}
	u.do(trackScreenAction)
	u.Await("the Track view's rerun", func() bool { return u.track.Race.Focus().Route == "EE" })
}

func TestHideSoloAndBranch(t *testing.T) {
	u := newUser(t)
	u.openExample()
	u.addSolver("Short", "echo SS")
	u.addSolver("Long", "echo EEEE")
	u.do("solver.race-several")
	u.Press("Race")
	u.awaitRun()
	for _, step := range []struct {
		id    action.ID
		shown int
	}{{"route.solo", 1}, {"route.show-all", 3}, {"route.hide", 2}, {"route.show-all", 3}} {
		u.do(step.id)
		if got := len(u.track.Race.Racers()); got != step.shown {
			t.Errorf("after %s, %d cars are shown, want %d", step.id, got, step.shown)
		}
	}

	u.track.Race.SetFocus(u.track.Race.Cars()[2])
	u.track.Player.Seek(2)
	u.do("route.drive-S")
	if got := u.track.Race.Focus().Route; got != "EES" {
		t.Errorf("the branch is %s", got)
	}
}

func TestRunAsksWhereAMovedProjectIs(t *testing.T) {
	u := newUser(t)
	u.raceInTheLab("echo EE")
	u.Await("the version", func() bool { return len(u.lab.Study.Versions) == 1 && !u.lab.Runner.Running() })
	moved := filepath.Join(u.dir, "final")
	if err := os.Rename(filepath.Join(u.dir, "solver"), moved); err != nil {
		t.Fatal(err)
	}
	u.do("lab.run")
	u.AwaitText("The folder solver is gone")
	u.Fill(moved)
	u.Press("Choose")
	u.Await("both versions", func() bool { return len(u.lab.Study.History.Of(moved)) == 2 })
}
