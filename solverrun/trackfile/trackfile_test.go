package trackfile

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pitwall/sim"
	"pitwall/sim/simtest"
	"pitwall/solverrun/disk"
)

func TestOnlyABetterValidRouteBecomesTheProof(t *testing.T) {
	const slower = sim.Route(simtest.BestRoute + "D")
	for _, c := range []struct {
		beside, offered, want sim.Route
		before                ProofState
	}{
		{"", "E", "", NoProof},
		{"", slower, slower, NoProof},
		{"E", slower, slower, Outdated},
		{slower, simtest.BestRoute, simtest.BestRoute, Proven},
		{simtest.BestRoute, slower, simtest.BestRoute, Proven},
		{"my notes", simtest.BestRoute, "my notes", Unreadable},
	} {
		dir := t.TempDir()
		path := simtest.WriteFile(t, dir, "a.map", simtest.Example)
		if c.beside != "" {
			simtest.WriteFile(t, dir, "a.proof.route", string(c.beside)+"\n")
		}
		file, _ := Read(path)
		before := file.State
		written, err := file.Prove(c.offered)
		got, _ := os.ReadFile(disk.ProofPath(path))
		isRight := string(got) == string(c.want)+"\n" || len(got)+len(c.want) == 0
		if !isRight || before != c.before || written != (c.want != c.beside) || (err != nil) != (before == Unreadable) {
			t.Errorf("%+v: was %s, written %v, holds %q, error %v", c, before, written, got, err)
		}
	}
}

func TestTheProofFollowsItsTrackAndReplacesNothing(t *testing.T) {
	dir := t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	simtest.WriteFile(t, dir, "a.map", simtest.Example)
	simtest.WriteFile(t, dir, "a.proof.route", simtest.BestRoute)
	simtest.WriteFile(t, dir, "stray.proof.route", "E")
	if Copy(in("a.map"), in("b.map")) != nil || Rename(in("a.map"), in("C.map")) != nil {
		t.Fatal("a free name is refused")
	}
	for _, taken := range []string{"b.map", "stray.map", "C.map"} {
		if Rename(in("C.map"), in(taken)) == nil || Copy(in("C.map"), in(taken)) == nil {
			t.Errorf("%s is replaced", taken)
		}
	}
	names, _ := disk.Names(dir)
	want := []string{"C.map", "C.proof.route", "b.map", "b.proof.route", "stray.proof.route"}
	if !slices.Equal(names, want) {
		t.Errorf("the folder holds %v", names)
	}
}

func TestATrackIsNamedBackToItsProof(t *testing.T) {
	dir := t.TempDir()
	simtest.WriteFile(t, dir, "old.proof.route", simtest.BestRoute)
	back := filepath.Join(dir, "old.map")
	err := Rename(simtest.WriteFile(t, dir, "new.map", simtest.Example), back)
	if file, _ := Read(back); err != nil || file.State != Proven {
		t.Errorf("got %v, and the proof is %q", err, file.State)
	}
}
