package lab_test

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pitwall/sim"
	"pitwall/sim/simtest"
	"pitwall/solverrun"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/program"
)

// The laws of the history, which hold after any sequence of recordings, removals, claims, exports and imports:
//
//  1. A project lists the versions that were recorded in it, imported into it or claimed by it, and not removed.
//  2. A version gives back the source and the energy that it had, whatever was removed since.
//  3. The best known route is the best that was ever added.
//  4. Reading only what is new gives the same as reading everything.
//  5. The shelf holds no file that no version has.

// keptVersion is what the naive model knows of a version.
type keptVersion struct {
	project, source string
	energy          float64
}

type world struct {
	*testing.T
	random   *rand.Rand
	dir      string
	lab      *lab.Lab
	track    *sim.Track
	projects []string
	history  *lab.History

	versions map[lab.VersionID]keptVersion
	best     int64
}

func (w *world) anyProject() string { return w.projects[w.random.IntN(len(w.projects))] }

// anyVersion is nil if there is none.
func (w *world) anyVersion() *lab.Version {
	if len(w.history.Versions) == 0 {
		return nil
	}
	return w.history.Versions[w.random.IntN(len(w.history.Versions))]
}

func (w *world) record() {
	kept := keptVersion{project: w.anyProject(), source: fmt.Sprint("print(", w.random.IntN(4), ")")}
	must(0, disk.WriteWithFolders(filepath.Join(kept.project, "solver.py"), []byte(kept.source)))
	subject := lab.Subject{}
	subject.Run = program.Command{Args: []string{"python3", "solver.py"}, Dir: kept.project}
	route := sim.Route(simtest.BestRoute + strings.Repeat("D", w.random.IntN(30)))
	outcome := solverrun.Outcome{Result: w.track.Judge(route), Route: route}
	recording := w.lab.Record(subject, 1, func(message string) { w.Error(message) })
	must(0, recording.Add(lab.Origin{Name: "easy"}, w.track, 1, outcome))
	kept.energy = float64(outcome.Result.Energy)
	w.versions[recording.End().ID] = kept
	w.best = max(w.best, outcome.Result.Energy)
}

func (w *world) remove() {
	if version := w.anyVersion(); version != nil {
		must(0, w.lab.Remove(version.ID))
		delete(w.versions, version.ID)
	}
}

func (w *world) claim() {
	version := w.anyVersion()
	if version == nil {
		return
	}
	kept := w.versions[version.ID]
	kept.project = w.anyProject()
	must(0, w.lab.Claim(kept.project, []*lab.Version{version}))
	w.versions[version.ID] = kept
}

// exportAndImport removes the version in between, half of the time.
func (w *world) exportAndImport() {
	version := w.anyVersion()
	if version == nil {
		return
	}
	path := filepath.Join(w.dir, "export.zip")
	must(w.lab.Export(w.history, []*lab.Version{version}, path))
	kept := w.versions[version.ID]
	isRemoved := w.random.IntN(2) == 0
	if isRemoved {
		must(0, w.lab.Remove(version.ID))
		delete(w.versions, version.ID)
	}
	kept.project = w.anyProject()
	imported := must(w.lab.Import(path, kept.project))[0]
	if imported.IsKnown == isRemoved {
		w.Fatalf("%v, though removed is %t", imported, isRemoved)
	}
	if isRemoved {
		w.versions[imported.Version.ID] = kept
	}
}

func (w *world) check() {
	w.history = must(w.lab.Read(w.history))
	got := map[lab.VersionID]keptVersion{}
	sources := map[string]bool{}
	for _, project := range w.projects {
		for _, version := range w.history.Of(project) {
			folder := filepath.Join(w.dir, "restored")
			must(0, os.RemoveAll(folder))
			must(w.lab.Restore(version, folder))
			source := string(must(os.ReadFile(filepath.Join(folder, "solver.py"))))
			sources[source] = true
			got[version.ID] = keptVersion{project, source, version.Scores[1].Energy()}
		}
	}
	if !maps.Equal(got, w.versions) {
		w.Fatalf("got  %v\nwant %v", got, w.versions)
	}
	if best := w.history.Tracks[1].Best.Energy; best != w.best {
		w.Fatalf("the best known is %d, want %d", best, w.best)
	}
	if whole := must(w.lab.Read(new(lab.History))); !reflect.DeepEqual(whole.Versions, w.history.Versions) {
		w.Fatal("reading what is new differs from reading everything")
	}
	if files := w.filesOnShelf(); files != len(sources) {
		w.Fatalf("the shelf has %d files for the sources %v", files, slices.Sorted(maps.Keys(sources)))
	}
}

func (w *world) filesOnShelf() (count int) {
	err := filepath.WalkDir(filepath.Join(w.dir, "sources"), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			count++
		}
		return err
	})
	return must(count, err)
}

func TestTheHistoryKeepsItsLaws(t *testing.T) {
	for seed := range uint64(5) {
		dir := disk.Real(t.TempDir())
		w := world{T: t, random: rand.New(rand.NewPCG(seed, 1)), dir: dir, lab: lab.Open(filepath.Join(dir, "lab.db"))}
		t.Cleanup(w.lab.Close)
		w.track = simtest.Track(t, simtest.Example)
		w.projects = []string{filepath.Join(dir, "one"), filepath.Join(dir, "two")}
		w.history = new(lab.History)
		w.versions = map[lab.VersionID]keptVersion{}
		w.record()
		w.check()
		actions := []func(){w.record, w.record, w.remove, w.claim, w.exportAndImport}
		for range 25 {
			actions[w.random.IntN(len(actions))]()
			w.check()
		}
	}
}
