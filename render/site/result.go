package site

import (
	"pitwall/render"
	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/spec"
)

// Text is a result in a few words: the best by its energy, the others by what they lack.
func Text(race *contest.Race, result contest.Result) string {
	switch {
	case result.Disqualified:
		return "Disqualified"
	case result.Barred:
		return "Not raced"
	case result.Obstacle != "":
		return "Not judged"
	case !result.Judged():
		return ""
	case result.Refused() && race.Task.Shape.Kind != spec.SolverTask:
		return "Refused"
	case result.Refused():
		return "Compile error"
	case result.Blocked:
		return "Need not met"
	case race.Task.Shape.Kind == spec.TracksTask && result.Passed:
		return "Broken"
	case race.Task.Shape.Kind == spec.TracksTask:
		return "Held"
	case result.Behind > 0:
		return "−" + words.Number(result.Behind)
	case result.Passed:
		return words.Number(result.Score.Energy)
	case result.Verdict == sim.Valid:
		return words.Number(result.Score.Energy) + ", too low"
	}
	return result.Verdict.Title()
}

// Shade is the background of a result in a grid. It fades as a route falls behind, against the best route's steps.
func Shade(result contest.Result, theme *render.Theme) render.Color {
	switch {
	case result.Obstacle != "":
		return render.Mix(theme.Ground, theme.Checkpoint, 0.25)
	case !result.Judged():
		return theme.Ground
	case !result.Passed || result.Blocked:
		return render.Mix(theme.Ground, theme.Bad, 0.22)
	case result.Behind == 0:
		return render.Mix(theme.Ground, theme.Booster, 0.5)
	}
	share := sim.Share(result.Behind, result.BestSteps)
	return render.Mix(theme.Ground, theme.Booster, 0.05+0.3*share*share)
}
