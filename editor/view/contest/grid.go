package contest

import (
	"image"

	"fyne.io/fyne/v2"

	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/render/site"
	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
)

// raceGrid has a row for each race and a column for each team.
type raceGrid struct{ *View }

func (g raceGrid) Size() image.Point { return image.Pt(g.teamCount(), len(g.Session.Races)) }

func (g raceGrid) team(column int) string { return g.Session.Standings.Rows[column].Team }

func (g raceGrid) Cell(at image.Point) ui.GridCell {
	switch {
	case at == image.Pt(ui.Head, ui.Head):
		return ui.GridCell{Text: "energy, or behind the best", Muted: true}
	case at.Y == ui.Head:
		team := g.team(at.X)
		return ui.GridCell{Text: team, Bold: true, Stripe: g.kit.Theme().Legible(g.Session.Liveries.Of(team).Color)}
	case at.X == ui.Head:
		return g.raceCell(&g.Session.Races[at.Y])
	}
	race := &g.Session.Races[at.Y]
	result := race.Results[at.X]
	isBest := result.Passed && result.Behind == 0
	cell := ui.GridCell{Text: site.Text(race, result), Back: site.Shade(result, g.kit.Theme()), Bold: isBest}
	if g.showsPictures() && result.Place.Rank > 0 {
		cell.Details = []ui.Span{{Text: words.Count(result.Place.Points, "point"), Color: g.kit.Theme().Text}}
	}
	return cell
}

func (g raceGrid) raceCell(race *contest.Race) ui.GridCell {
	cell := ui.GridCell{Text: race.Title, Muted: !race.Task.IsStarted()}
	if !g.showsPictures() || race.Test.Track == "" {
		return cell
	}
	cell.Picture = g.thumbnails.Of(race.Test.Track, func() *sim.Track { return g.Session.Board.TrackOf(race) }, nil)
	switch {
	case !race.Task.IsStarted():
		cell.Details = []ui.Span{{Text: "not started"}}
	case race.Task.IsSample(race.TestIndex):
		cell.Details = []ui.Span{{Text: "sample"}}
	case race.Task.IsFrozen():
		cell.Details = []ui.Span{{Text: "closed"}}
	}
	return cell
}

func (g raceGrid) Tap(at image.Point) {
	if at.Y == ui.Head {
		if at.X != ui.Head {
			g.explain(at.X)
		}
		return
	}
	race := g.Session.Races[at.Y]
	if at.X == ui.Head {
		g.replay(race, race.Ranked())
		return
	}
	result := race.Results[at.X]
	if result.Judged() {
		shown := []contest.Result{result}
		winner := race.Ranked()[0]
		hasOtherWinner := winner.Passed && winner.Team != result.Team
		sameTrack := race.Task.Shape.Kind != spec.TracksTask
		if hasOtherWinner && sameTrack && !result.Refused() {
			shown = append(shown, winner)
		}
		g.replay(race, shown)
	} else if result.Obstacle != "" {
		g.kit.Ask("Not judged", result.Obstacle+" Start tries again.", ui.Choice{Label: "Close"})
	}
}

// Menu offers what can be done with the cell's result, race, task and team.
func (g raceGrid) Menu(at image.Point, position fyne.Position) {
	var items []action.Action
	if at.Y != ui.Head {
		items = g.raceMenu(g.Session.Races[at.Y], at.X)
	}
	if at.X != ui.Head {
		team := g.team(at.X)
		items = append(items,
			action.New("contest.edit-this", "Edit "+words.Clip(team, 40)+"…", func() { g.askTeam(team) }),
			action.New("contest.withdraw", "Withdraw its program…", func() { g.askWithdrawal(team) }),
			action.New("contest.renew", "Renew its link…", func() { g.askRenewal(team) }).When(g.isServing),
			g.item("contest.rerun-team", "Judge the team "+words.Clip(team, 40)+" again…",
				contest.Request{Rerun: &contest.Selection{Teams: []string{team}}}),
			g.item("contest.disqualify", "Disqualify "+words.Clip(team, 40)+"…",
				contest.Request{Ruling: &contest.Ruling{Action: record.Disqualify, Team: team}}))
	}
	if items != nil {
		g.actions.PopUp(action.Menu("", items...), position)
	}
}

func (g raceGrid) item(id action.ID, label string, request contest.Request) action.Action {
	return action.New(id, label, func() { g.offer(request) }).When(g.idle)
}

// raceMenu lists what can be done with a race and its task. If column is a team's and not ui.Head, it also lists
// what can be done with that team's result.
func (g raceGrid) raceMenu(race contest.Race, column int) (items []action.Action) {
	task := race.Task.Name
	track := race.Test.Name
	if !race.Task.IsStarted() {
		label := "Start the task " + words.Clip(task, 40)
		return []action.Action{
			g.item("contest.start-this", label, contest.Request{Tasks: []string{task}}),
			action.New("contest.remove-task", "Remove the task…", func() { g.askTaskRemoval(task) }),
		}
	}
	// again is a rerun while the task is open, and a ruling once it is closed.
	again := func(id action.ID, what string, ruling contest.Ruling, number int) {
		request := contest.Request{Ruling: &ruling}
		if !race.Task.IsFrozen() {
			sel := ruling.Selection()
			sel.Number = number
			request = contest.Request{Rerun: &sel}
		}
		items = append(items, g.item(id, "Judge "+what+" again…", request))
	}
	ruling := contest.Ruling{Action: record.Rejudge, Task: task, Track: track}
	if column != ui.Head && race.Results[column].Submission != nil {
		ofTeam := ruling
		ofTeam.Team = g.team(column)
		again("contest.rerun-cell", "this result", ofTeam, race.Results[column].Submission.Number)
	}
	again("contest.rerun-track", "the race "+words.Clip(race.Title, 40), ruling, 0)
	ruling.Track = ""
	again("contest.rerun-task", "the task "+words.Clip(task, 40), ruling, 0)
	return items
}
