package tune

import (
	"fmt"
	"slices"
	"strings"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/lab"
)

// Report is what a tuning has found.
type Report struct {
	// Standings has all settings, best first.
	Standings []Standing
	// Effects has one entry for each parameter with several values. They come from the first BalancedTracks tracks,
	// which all settings have raced.
	Effects        []Effect
	BalancedTracks int
	// Check is nil if the tuning was stopped.
	Check *Check
	// Made counts the runs of this tuning, and Reused those that it has taken from an earlier one.
	Made, Reused int
	// Busy counts the runs made that had to wait for a core. Failure tells of the first that failed, if any.
	Busy    int
	Failure string
}

// Standing is how far a setting has come in the race.
type Standing struct {
	Setting Setting
	// Tracks is how many it has raced, and Failed counts its runs without a valid route.
	Tracks, Runs, Failed int
	// Behind is its mean share less the winner's, on those tracks. Since they chose the winner, it flatters that one.
	Behind  float64
	Dropped bool
}

// Effect is what a parameter's values do, each averaged over all values of the other parameters.
type Effect struct {
	Parameter
	// Gains has each value's mean share less that of the best value.
	Gains []float64
}

// Check is the winner against a rival, on runs that had no part in choosing it.
type Check struct {
	Rival Setting
	// RivalIsFirst means that the rival has each parameter's first value. Otherwise that setting has won, and the
	// rival is the runner-up.
	RivalIsFirst bool
	// OnNewTracks is false where the set is too small to hold tracks back. The runs then differ only in their seeds.
	OnNewTracks bool
	Tracks      int
	Gain        lab.Gain
}

func (s *session) reportOf(r *race) *Report {
	report := &Report{BalancedTracks: slices.Min(r.raced)}
	ranking := r.ranking()
	for _, setting := range ranking {
		tracks := r.raced[setting]
		standing := Standing{Setting: s.settings[setting], Tracks: tracks, Runs: tracks * s.Repeats}
		standing.Behind = r.mean(setting, tracks) - r.mean(ranking[0], tracks)
		standing.Dropped = !slices.Contains(r.alive, setting)
		for i := range standing.Runs {
			if s.scores[s.runOf(setting, i/s.Repeats, i%s.Repeats)].Compare(sim.Score{}) == 0 {
				standing.Failed++
			}
		}
		report.Standings = append(report.Standings, standing)
	}
	for i, parameter := range s.Parameters {
		if len(parameter.Values) > 1 {
			report.Effects = append(report.Effects, s.effectOf(i, r, report.BalancedTracks))
		}
	}
	return report
}

func (s *session) effectOf(index int, r *race, tracks int) Effect {
	effect := Effect{Parameter: s.Parameters[index]}
	effect.Gains = make([]float64, len(effect.Values))
	settingsPerValue := float64(len(s.settings) / len(effect.Values))
	for setting, variables := range s.settings {
		value := slices.Index(effect.Values, strings.TrimPrefix(variables[index], effect.Name+"="))
		effect.Gains[value] += r.mean(setting, tracks) / settingsPerValue
	}
	best := slices.Max(effect.Gains)
	for i := range effect.Gains {
		effect.Gains[i] -= best
	}
	return effect
}

// Best is the winner, or the leader of a tuning that was stopped.
func (r *Report) Best() Setting { return r.Standings[0].Setting }

// HasWinner is false if no setting has found a valid route.
func (r *Report) HasWinner() bool { return r.Standings[0].Failed < r.Standings[0].Runs }

// EffectsTitle says what the Effects are.
func (r *Report) EffectsTitle() string {
	tracks := words.Count(r.BalancedTracks, "track")
	return "A first look at each parameter, in points on the " + tracks + " that all settings raced:"
}

func (e Effect) String() string {
	if slices.Min(e.Gains) == 0 {
		return e.Name + " made no difference at all. Does the solver read it?"
	}
	parts := make([]string, len(e.Values))
	for i, value := range e.Values {
		parts[i] = e.Name + "=" + value + " (" + lab.Points(e.Gains[i]) + ")"
		if e.Gains[i] == 0 {
			parts[i] = e.Name + "=" + value + " (best)"
		}
	}
	return strings.Join(parts, ", ")
}

// RunsText counts the runs.
func (r *Report) RunsText() string {
	text := "It made " + words.Count(r.Made, "run")
	if r.Reused > 0 {
		text += ", and took " + words.Number(r.Reused) + " from an earlier tuning of the same source and binary"
	}
	text += "."
	if r.Busy > 0 {
		text += " The computer was busy during " + words.Number(r.Busy) + " of them, which may sway the figures." +
			" The same tuning makes just those anew."
	}
	return strings.TrimSpace(text + " " + r.Failure)
}

// Conclusion is a few sentences on the winner.
func (r *Report) Conclusion() []string {
	if !r.HasWinner() {
		return []string{"No setting has found a valid route, so none is best. Race the solver once to see why."}
	}
	if r.Check == nil {
		return []string{"So far " + r.Best().String() + " leads. Start the same tuning again to resume it."}
	}
	lines := []string{"Best: " + r.Best().String()}
	tied := slices.DeleteFunc(slices.Clone(r.Standings[1:]), func(s Standing) bool { return s.Dropped })
	if len(tied) > 0 {
		lines = append(lines, "The race could not tell it from "+words.Count(len(tied), "other setting")+".")
	}
	lines = append(lines, r.Check.sentences()...)
	return append(lines, "A contest passes no variables, so write your choice into the source.")
}

func (c *Check) sentences() []string {
	rival := "the runner-up"
	if c.RivalIsFirst {
		rival = "the first values"
	}
	where := words.Count(c.Tracks, "track") + " that had no part in choosing it"
	if !c.OnNewTracks {
		where = "the same " + words.Count(c.Tracks, "track") + " with new seeds"
	}
	lines := []string{fmt.Sprintf("Against %s, %s, it gains %s, on %s.", rival, c.Rival, c.Gain, where)}
	if c.Gain.MayBeZero() {
		lines = append(lines, "That could be chance.")
	}
	if c.RivalIsFirst && c.Gain.Mean <= 0 {
		lines = append(lines, "So you may as well keep the first values.")
	}
	if !c.OnNewTracks {
		lines = append(lines, "It may only suit these tracks. With 8 or more, some are held back for this check.")
	}
	return lines
}

// Fate says in a word or two how the race has ended for the setting. first is true for the leader.
func (s Standing) Fate(first bool) string {
	switch {
	case first:
		return "leads"
	case s.Dropped:
		return "dropped"
	}
	return "still in"
}
