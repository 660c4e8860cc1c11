package results

import (
	"fmt"
	"strings"

	"pitwall/editor/model/racing"
	"pitwall/sim/words"
)

// message is the sentence under the verdict. A valid route has none, since its figures say all.
func (p *Panel) message() string {
	car := p.race.Focus()
	result, isJudged := p.race.Result(car)
	found, isFound := p.race.Found()
	warning := p.race.Track().Warning()
	switch {
	case isJudged && result.Valid():
		return ""
	case isFound && car.Role == racing.Line && warning == nil:
		return "This route needs " + words.Number(found.Best.Shortfall) + " more start energy."
	case isJudged && car.Role != racing.Line:
		return result.Message
	case warning != nil:
		return words.Sentence(warning.Error())
	case isJudged:
		return result.Message
	case car != nil:
		return ""
	case p.live.WaitsToBeAsked():
		return "This track is too large for a live racing line. Check track looks for one."
	}
	return "Press Run to race the chosen solver, or F4 to drive by hand."
}

// runNotes are the hints and the details of the run in focus, once that has ended.
func (p *Panel) runNotes() (hints, details string) {
	run := p.run()
	if run.Outcome == nil {
		return "", ""
	}
	var lines []string
	if run.Previous != nil && run.Track == p.race.Track() {
		lines = append(lines, "Against the previous run: "+run.Outcome.Result.Against(*run.Previous))
	}
	if usage := run.Outcome.Usage; usage.Exit != "" {
		routes := words.Count(run.Outcome.Routes, "route")
		lines = append(lines, fmt.Sprintf("%s in %s; %v", routes, words.Duration(run.Outcome.Elapsed), usage))
	}
	if run.Track != p.race.Track() && len(run.Attempts) > 0 {
		lines = append(lines, "The list shows the scores from before the track was edited.")
	}
	return strings.Join(run.Outcome.Hints, "\n"), strings.Join(lines, "\n")
}
