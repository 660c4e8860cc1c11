package race

import (
	"cmp"

	"pitwall/render"
	"pitwall/sim"
)

// Standing is a racer at one moment.
type Standing struct {
	Racer
	State sim.State
	Rank  int
	// Verdict is empty while the car is driving.
	Verdict sim.Verdict
}

// failureRank sorts cars that may score before those that have failed, and those before void ones.
func (s Standing) failureRank() int {
	switch {
	case s.Void != "":
		return 2
	case s.Verdict != "" && s.Verdict != sim.Valid:
		return 1
	}
	return 0
}

// Ranking orders the racers at the scene's step. Those that may still score go by checkpoints
// reached and then by score, which at the end is the order of the result. Ties share a rank.
func (s *Scene) Ranking() []Standing {
	ranking := make([]Standing, len(s.Racers))
	for i, racer := range s.Racers {
		ranking[i] = Standing{Racer: racer, State: racer.StateAt(s.Step), Verdict: racer.Void}
		hasStopped := ranking[i].State.Step == racer.Replay.Result.Steps && !racer.isCut
		if hasStopped && racer.Void == "" {
			ranking[i].Verdict = racer.Replay.Result.Verdict
		}
	}
	for i, rank := range sim.Rank(ranking, compareStandings) {
		ranking[i].Rank = rank
	}
	return ranking
}

func compareStandings(a, b Standing) int {
	if a.failureRank() > 0 || b.failureRank() > 0 {
		return a.failureRank() - b.failureRank()
	}
	return cmp.Or(b.State.Checkpoints-a.State.Checkpoints, a.score().Compare(b.score()),
		a.lastArrival()-b.lastArrival())
}

// lastArrival is the step at which a driving car reached its last checkpoint. It parts cars that are level.
// It is 0 for a car that has stopped, since the result knows no such rule.
func (s Standing) lastArrival() int {
	if s.Verdict != "" || s.State.Checkpoints == 0 {
		return 0
	}
	return s.Replay.StepOfCheckpoint(s.State.Checkpoints)
}

func (s Standing) score() sim.Score { return sim.Score{Valid: true, Energy: s.State.Energy} }

func (p painter) chip(at render.Vec, racer Racer) { p.Disc(at, 4*p.Scale, racer.Shade(p.Theme)) }
