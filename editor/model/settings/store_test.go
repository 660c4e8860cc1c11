package settings_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"pitwall/editor/model/settings"
	"pitwall/sim/simtest"
)

func TestTwoWindowsKeepEachOthersSolvers(t *testing.T) {
	dir := t.TempDir()
	first, _ := settings.Open(dir)
	second, _ := settings.Open(dir)
	for name, window := range map[string]*settings.Store{"a": first, "b": second} {
		add := func(s *settings.Settings) { s.Solvers = append(s.Solvers, settings.Solver{Name: name}) }
		if err := window.Update(add); err != nil {
			t.Fatal(err)
		}
	}
	if next, err := settings.Open(dir); err != nil || len(next.Settings().Solvers) != 2 {
		t.Errorf("got %+v, %v", next.Settings().Solvers, err)
	}
}

func TestUnreadableSettingsAreNotOverwritten(t *testing.T) {
	for _, content := range []string{`{"solvers": [{"name": "precious"`, `{"version": 99}`} {
		dir := t.TempDir()
		path := simtest.WriteFile(t, dir, "settings.json", content)
		s, openErr := settings.Open(dir)
		updateErr := s.Update(func(s *settings.Settings) { s.Grid = 7 })
		kept, _ := os.ReadFile(path)
		if openErr == nil || updateErr == nil || string(kept) != content || s.Settings().Grid != 7 {
			t.Errorf("%v, %v, file %q", openErr, updateErr, kept)
		}
	}
}

func TestLivingWindowsWorkIsNotOffered(t *testing.T) {
	s, _ := settings.Open(t.TempDir())
	recovery := s.NewRecovery(func(err error) { t.Error(err) })
	recovery.Keep(settings.Work{Title: "a", Track: simtest.Track(t, simtest.Example)})
	if err := recovery.Flush(); err != nil || len(s.Orphans()) != 0 {
		t.Errorf("%v, %v", err, s.Orphans())
	}
	recovery.Keep(settings.Work{})
	if err := recovery.Flush(); err != nil {
		t.Error(err)
	}
}

// The files in testdata/v1 are what users have on disk. They must open in every later version.
func TestVersion1Opens(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/v1")); err != nil {
		t.Fatal(err)
	}
	s, err := settings.Open(dir)
	want := settings.Solver{
		Name: "Blue", Command: "./solver -x", Build: "make", Dir: "/blue", Color: "teal", Logo: "blue.svg",
	}
	if got := s.Settings(); err != nil || got.Solvers[0] != want || got.Theme != "light" || got.LimitMS != 250 {
		t.Errorf("got %+v, %v", got, err)
	}
	orphans := s.Orphans()
	if len(orphans) != 1 || string(orphans[0].Track.File()) != "[(1,2,3,4,5)]\n[]\n" || orphans[0].Path != "/a.map" {
		t.Fatalf("got %+v", orphans)
	}
	orphans[0].Discard()
	if len(s.Orphans()) != 0 {
		t.Error("discarded work is offered again")
	}
}

// The file in testdata/v2 is what users have on disk. It must open in every later version.
func TestRecoveryVersion2Opens(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/v2")); err != nil {
		t.Fatal(err)
	}
	s, _ := settings.Open(dir)
	orphans := s.Orphans()
	if len(orphans) != 1 {
		t.Fatalf("got %+v", orphans)
	}
	defer orphans[0].Leave()
	work := orphans[0].Work
	track := string(work.Track.File())
	if track != "[(1,2,3,4,5)]\n[]\n" || !work.TrackSaved || work.Route != "EES" || work.Proofs != nil {
		t.Errorf("got %+v", work)
	}
}

func TestAFailedRecoveryWriteIsTriedAgain(t *testing.T) {
	dir := t.TempDir()
	obstacle := simtest.WriteFile(t, dir, "recovery", "a file where the folder should be")
	s, _ := settings.Open(dir)
	failures := make(chan error, 10)
	recovery := s.NewRecovery(func(err error) { failures <- err })
	recovery.Keep(settings.Work{Title: "a", Track: simtest.Track(t, simtest.Example)})
	t.Log(<-failures)
	if err := os.Remove(obstacle); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		if written, _ := filepath.Glob(filepath.Join(obstacle, "*.json")); written != nil {
			break
		}
		if time.Now().After(deadline) {
			t.Fatal("the work was never written")
		}
	}
	recovery.Keep(settings.Work{})
	if err := recovery.Flush(); err != nil || len(failures) > 0 {
		t.Errorf("%v, after %d more failures", err, len(failures))
	}
}
