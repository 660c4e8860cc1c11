package editor

import (
	"path/filepath"
	"testing"

	"pitwall/editor/model/settings"
	"pitwall/sim/simtest"
)

// spy drives W for each file that it can read, by either path, and then E.
const spy = `for file in tracks/easy.map tracks/easy.proof.route; do
	if grep -q . $file || grep -q . "$1/$file"; then printf W; fi
done
echo E`

func newSpiedUser(t *testing.T) *user {
	u := newUser(t)
	u.write("tracks/easy.proof.route", simtest.BestRoute)
	u.Open(u.write("tracks/easy.map", simtest.Example))
	u.write("spy.sh", spy)
	u.addSolver("Spy", "sh spy.sh "+u.dir)
	return u
}

func TestARunAsInAContestCannotReadTheTrackOrItsProof(t *testing.T) {
	u := newSpiedUser(t)
	u.track.Solvers.Run()
	u.awaitRun()
	u.wantCars("WWE")

	u.set(func(s *settings.Settings) { s.Confine = true })
	u.track.Solvers.Run()
	u.awaitRun()
	u.wantCars("E (WWE)")
}

func TestTheLabAsInAContestHidesTracksAndProofs(t *testing.T) {
	u := newSpiedUser(t)
	u.set(func(s *settings.Settings) {
		s.Confine = true
		s.LabTracks = filepath.Join(u.dir, "tracks")
	})
	u.do(labScreenAction, "lab.run")
	u.openLabResult()
	u.wantCars("E")
}
