package site

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"pitwall/render/show"
	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
)

// showBuilder makes the slides of a show.
type showBuilder struct {
	standings *contest.Standings
	options   ShowOptions
	board     *contest.Board
	show      *show.Show
	teams     map[string]show.Team
	// rows has the teams that are not disqualified. They are in the order of their names, so that the order of tied
	// teams does not give the final result away.
	rows []score.Row
}

func newShow(board *contest.Board, s *contest.Standings, liveries Liveries, options ShowOptions) (*show.Show, error) {
	from := words.Fold(options.From)
	first := slices.IndexFunc(s.Tasks, func(task *contest.Task) bool { return words.Fold(task.Name) == from })
	switch {
	case s.Provisional || s.Done < s.Total || s.Total == 0 && len(s.Decisions()) == 0:
		return nil, errors.New("the contest is not judged in full, so a show would give a wrong result; run it first")
	case options.RaceTime < time.Second || options.RaceTime > time.Hour:
		return nil, errors.New("a race must take from 1 s to 1 h")
	case options.From != "" && (first < 0 || s.File.System != score.GrandPrix):
		return nil, fmt.Errorf("there is no Grand Prix task named %q to begin with", options.From)
	}
	ranked := slices.DeleteFunc(slices.Clone(s.Rows), func(row score.Row) bool { return row.Disqualified })
	if len(ranked) == 0 {
		return nil, errors.New("every team is disqualified, so there is nothing to show")
	}
	p := &showBuilder{
		standings: s,
		options:   options,
		board:     board,
		teams:     map[string]show.Team{},
		rows:      slices.Clone(ranked),
	}
	p.show = show.New(s.File.Name, s.File.System.Title()+" · "+words.Count(len(ranked), "team"))
	words.SortNaturallyBy(p.rows, func(row score.Row) string { return row.Team })
	for _, row := range s.Rows {
		p.teams[row.Team] = show.NewTeam(liveries.Of(row.Team))
	}
	if s.File.System == score.GrandPrix {
		p.addRaces(max(first, 0))
	} else if err := p.addReveal(); err != nil {
		return nil, err
	}
	final := p.table("Final standings", ranked)
	p.show.AddPodium(final.Rows)
	if s.File.System == score.GrandPrix {
		p.show.AddTable(func() show.Table { return final }, 0, len(ranked))
	}
	return p.show, nil
}

func (p *showBuilder) table(title string, rows []score.Row) show.Table {
	table := show.Table{Title: title}
	for _, row := range rows {
		total := p.standings.File.System.Total(row)
		table.Rows = append(table.Rows, show.Row{Team: p.teams[row.Team], Rank: row.Rank, Total: total})
	}
	return table
}

func (p *showBuilder) addRaces(firstTask int) {
	const readingTime = 1200 * time.Millisecond
	races := slices.DeleteFunc(p.standings.Races(), func(race contest.Race) bool {
		return race.TaskIndex < firstTask || race.Task.IsSample(race.TestIndex) || !race.Task.IsStarted()
	})
	for i, race := range races {
		title := sync.OnceValue(func() string { return p.titleOf(race) })
		if race.Task.Shape.Kind != spec.TracksTask {
			p.show.AddRace(show.Race{
				Title: title, Note: fmt.Sprintf("Race %d of %d", i+1, len(races)), Length: p.options.RaceTime,
				Load: func() (*sim.Track, []show.Entrant, error) { return p.load(race) },
			})
		}
		p.show.AddTable(func() show.Table { return p.result(title(), race) }, 0, len(race.Ranked()))
		if i == len(races)-1 {
			return // the standings would give the podium away
		}
		before := func() show.Table { return p.standingsAt(race, race.TestIndex) }
		after := func() show.Table { return p.standingsAt(race, race.TestIndex+1) }
		p.show.AddMove(before, after, readingTime, true)
		p.show.AddTable(after, show.PageRows, len(p.rows))
	}
}

// titleOf reads the track's file.
func (p *showBuilder) titleOf(race contest.Race) string {
	if race.Task.Shape.Kind == spec.TracksTask {
		return race.Title
	}
	return cmp.Or(p.board.TrackTitle(&race), race.Title)
}

func (p *showBuilder) load(race contest.Race) (*sim.Track, []show.Entrant, error) {
	unjudged := func(result contest.Result) bool { return !result.Judged() }
	results := slices.DeleteFunc(slices.Clone(race.Results), unjudged)
	words.SortNaturallyBy(results, func(result contest.Result) string { return result.Team })
	track, err := p.board.Track(race.Test.Track)
	if err != nil {
		return nil, nil, err
	}
	routes, err := p.board.Routes(results)
	entrants := make([]show.Entrant, len(results))
	for i, result := range results {
		entrants[i].Team = p.teams[result.Team]
		if routes[i] != nil {
			entrants[i].Replay = track.Drive(*routes[i])
		}
	}
	return track, entrants, err
}

func (p *showBuilder) result(title string, race contest.Race) show.Table {
	table := show.Table{Title: title}
	words.SortNaturallyBy(race.Results, func(result contest.Result) string { return result.Team })
	for _, result := range race.Ranked() {
		row := show.Row{
			Team:   p.teams[result.Team],
			Rank:   result.Place.Rank,
			Total:  Text(&race, result),
			Failed: result.Place.Rank == 0,
			Gain:   gainOf(result),
		}
		if result.Place.Rank > 0 && race.Task.Shape.Kind != spec.TracksTask {
			row.Total = words.Number(result.Score.Energy) + " energy"
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func gainOf(result contest.Result) string {
	if result.Place.Points == 0 {
		return ""
	}
	return words.Signed(result.Place.Points)
}

// standingsAt is the table after all earlier tasks and the first racesDone races of this race's task. Each row
// also shows what the team gains in this race.
func (p *showBuilder) standingsAt(race contest.Race, racesDone int) show.Table {
	table := p.table("Standings", p.standings.File.System.Partial(p.rows, func(_ string, task int) int {
		switch {
		case task < race.TaskIndex:
			return len(p.standings.Tasks[task].Shape.Tests)
		case task == race.TaskIndex:
			return racesDone
		}
		return 0
	}))
	for i, row := range table.Rows {
		own := slices.IndexFunc(race.Results, func(result contest.Result) bool { return result.Team == row.Name })
		table.Rows[i].Gain = gainOf(race.Results[own])
	}
	return table
}
