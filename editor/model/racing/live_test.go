package racing_test

import (
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"pitwall/editor/model/document"
	"pitwall/editor/model/racing"
	"pitwall/sim"
	"pitwall/sim/rate"
	"pitwall/sim/simtest"
	"pitwall/solverrun/lab"
)

// studio is the models of the Track view, wired as there.
type studio struct {
	racing.Hand
	loop loop
	live *racing.LiveLine
}

func newStudio(history *lab.Lab, track *sim.Track) *studio {
	s := &studio{loop: make(loop, 1000)}
	s.Document = document.New()
	s.Race = racing.New(s.loop.post)
	s.Race.Follow(s.Document)
	s.Player = racing.NewPlayer(s.Race)
	s.live = racing.NewLiveLine(s.Race, racing.NewKnown(s.Race, history), s.loop.post)
	s.live.SetOn(true)
	s.Document.Load(track)
	return s
}

func openHistory(t *testing.T) *lab.Lab {
	history := lab.Open(filepath.Join(t.TempDir(), "lab.db"))
	t.Cleanup(history.Close)
	return history
}

// awaitLine waits for the first line on the present track, unless none is searched for.
func (s *studio) awaitLine() {
	s.loop.until(func() bool {
		line := s.Race.Replay(s.Race.Line())
		return !s.live.Searching() || line != nil && line.Track == s.Document.Track() && len(line.Missed(1)) == 0
	})
}

func TestTheLineSettlesOnTheOptimumAndStops(t *testing.T) {
	s := newStudio(openHistory(t), simtest.Track(t, simtest.Example))
	defer s.live.Close()
	s.loop.until(func() bool { return !s.live.Searching() })
	if found, _ := s.Race.Found(); found.Best.Result.Energy != 166 || found.Searching {
		t.Errorf("it has settled on %+v", found.Best.Result)
	}
}

func TestALargeTrackWaitsToBeAsked(t *testing.T) {
	track, _ := sim.NewTrack(make([]sim.Field, racing.MaxLiveFields+1), nil)
	s := newStudio(openHistory(t), track)
	defer s.live.Close()
	if s.live.Searching() || !s.live.WaitsToBeAsked() {
		t.Error("it is searched")
	}
}

func TestNewNotesKeepTheFindingsOfACheck(t *testing.T) {
	track := simtest.Track(t, simtest.Example)
	s := newStudio(openHistory(t), track)
	defer s.live.Close()
	checked := racing.Found{Findings: make([]rate.Finding, 7)}
	checked.Best = track.Drive(simtest.BestRoute)
	s.Race.ShowFound(racing.Line, racing.LineName, checked)

	s.Race.SetTrack(simtest.Track(t, simtest.Example+"A note\n"))
	if findings, _ := s.Race.Findings(); len(findings) != 7 || s.live.Searching() {
		t.Errorf("%d findings are left; searching: %v", len(findings), s.live.Searching())
	}
}

// lineModel is what the laws of the live line need to remember.
type lineModel struct {
	on, paused bool
	// own and ran are the user's routes. asked is true from when the user has asked for one until the next edit.
	own, ran sim.Route
	asked    bool
}

// The laws:
//  1. The user's routes stay on the track as they are, and one of them is in focus.
//  2. The line is no unsaved work, and no step to undo.
//  3. Nothing is searched while the line is off or paused.
//  4. Otherwise a line through all checkpoints follows each edit.
func TestTheLawsOfTheLiveLine(t *testing.T) {
	history := openHistory(t)
	track := simtest.Track(t, "[(0,0,4,4,90), (30,0,34,4,9), (30,30,34,34,9)]\n[(9,9,12,12,5)]")
	rapid.Check(t, func(t *rapid.T) {
		s := newStudio(history, track)
		defer s.live.Close()
		m := &lineModel{on: true}
		edits := 0
		t.Repeat(map[string]func(*rapid.T){
			"edit": func(t *rapid.T) {
				s.Document.Select(rapid.IntRange(0, 3).Draw(t, "field"))
				_ = s.Document.Do(document.Move(sim.Point{X: rapid.IntRange(1, 9).Draw(t, "by")}))
				m.asked = false
				edits++
			},
			"drive": func(*rapid.T) {
				m.own += "E"
				s.Set("Mine", m.own)
				m.asked = true
			},
			"run": func(*rapid.T) {
				m.ran += "S"
				s.Race.Show(&racing.Car{Route: m.ran, Driving: true})
				m.asked = true
			},
			"switch": func(*rapid.T) {
				m.on = !m.on
				m.asked = false
				s.live.SetOn(m.on)
			},
			"pause": func(*rapid.T) {
				m.paused = !m.paused
				s.live.SetPaused(m.paused)
			},
			"wait": func(t *rapid.T) {
				s.awaitLine()
				line := s.Race.Replay(s.Race.Line())
				isDue := m.on && !m.paused && !m.asked
				if isDue && (line == nil || line.Track != s.Document.Track() || len(line.Missed(1)) > 0) {
					t.Fatal("no line has followed the edit")
				}
			},
			"": func(t *rapid.T) {
				m.check(t, s)
				if s.Document.Modified() != (edits > 0) || s.Document.Route().Moves != m.own {
					t.Fatal("the line has changed the document")
				}
			},
		})
	})
}

func (m *lineModel) check(t *rapid.T, s *studio) {
	for _, route := range []sim.Route{m.own, m.ran} {
		isIt := func(car *racing.Car) bool { return car.Route == route && car.Role != racing.Line }
		if route != "" && !slices.ContainsFunc(s.Race.Cars(), isIt) {
			t.Fatalf("the route %s is gone", route)
		}
	}
	if m.own+m.ran != "" && s.Race.Focus().Role == racing.Line {
		t.Fatal("the line has taken the focus")
	}
	if s.live.Searching() && (!m.on || m.paused || m.asked) {
		t.Fatal("the line is searched for")
	}
	if s.Race.Line() != nil && (!m.on || m.asked) {
		t.Fatal("the line is in the way")
	}
}
