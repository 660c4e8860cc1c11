package generate_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"pitwall/sim"
	"pitwall/sim/generate"
)

func sumOfRectangles(track *sim.Track) string {
	hash := sha256.New()
	for _, field := range track.Fields() {
		fmt.Fprintln(hash, field.X1, field.Y1, field.X2, field.Y2)
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// The rectangles depend neither on the solver, nor on what only bears on the energies.
func TestASeedKeepsItsRectanglesForGood(t *testing.T) {
	text, err := os.ReadFile("testdata/rectangles.txt")
	if err != nil {
		t.Fatal(err)
	}
	const commentLines = 2
	for i, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[commentLines:] {
		var r generate.Recipe
		var want string
		_, err := fmt.Sscan(line, &r.Kind, &r.Checkpoints, &r.Boosters, &r.Hazards, &r.Side, &r.Seed, &want)
		if err != nil {
			t.Fatal(err)
		}
		r.Margin = generate.Margins()[i%3]
		for _, r.NeedBoosters = range []bool{false, r.Boosters > 0} {
			track, _, err := r.TrackAfter(10 + i)
			if err != nil {
				t.Fatal(err)
			}
			if got := sumOfRectangles(track); got != want {
				t.Errorf("%+v has the sum %s, want %s", r, got, want)
			}
		}
	}
}

func TestASeedGivesTheSameEnergiesOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, recipe := range []generate.Recipe{
		{Kind: generate.Scatter, Checkpoints: 8, Boosters: 3, NeedBoosters: true, Seed: 5, Margin: generate.Fair},
		{Kind: generate.Circuit, Checkpoints: 30, Boosters: 5, Hazards: 9, Seed: 6, Margin: generate.Fair},
		{Kind: generate.Clusters, Checkpoints: 250, Boosters: 20, Seed: 7, Margin: generate.Generous},
	} {
		var files [][]byte
		for _, cores := range []int{1, 8} {
			runtime.GOMAXPROCS(cores)
			track, route, err := recipe.Track()
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, append(track.File(), route...))
		}
		if !bytes.Equal(files[0], files[1]) {
			t.Errorf("%+v gives two tracks or routes", recipe)
		}
	}
}
