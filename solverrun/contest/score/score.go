// Package score ranks teams under the four systems. It runs nothing and reads nothing.
//
// The input is a [Task] for each task: its [Rules], its tests in [Group]s, and each [Submission] with a [Mark]
// for each test. [Rank] scores the tasks one by one, with the function of its [System] in systems.go. That
// fills a [Cell] for each team, with an [Account] that explains each submission. [System.Partial] then sums
// each team's cells into a [Row] and orders the rows (order.go). rules.go puts the same rules into words for
// the teams.
package score

import (
	"fmt"
	"math"
	"slices"
	"time"

	"pitwall/sim/words"
)

// System is a way to score, spelled as in a contest file.
type System string

// The four systems.
const (
	GrandPrix System = "grand-prix"
	ACM       System = "acm"
	Kirov     System = "kirov"
	Olympiad  System = "olympiad"
)

// ParseSystem reads a system's name or its title, in any letter case.
func ParseSystem(name string) (System, error) {
	for _, system := range []System{GrandPrix, ACM, Kirov, Olympiad} {
		if slices.Contains([]string{words.Fold(string(system)), words.Fold(system.Title())}, words.Fold(name)) {
			return system, nil
		}
	}
	return "", fmt.Errorf("there is no system %q; choose grand-prix, acm, kirov or olympiad", name)
}

// Title is the system's name for people.
func (s System) Title() string {
	return map[System]string{GrandPrix: "Grand Prix", ACM: "ACM", Kirov: "Kirov", Olympiad: "Olympiad"}[s]
}

// Rules are the settings of a task that the systems go by.
type Rules struct {
	// Places is the Grand Prix points of the first place, the second and so on.
	Places []int64 `json:"places"`
	// Penalty is the ACM minutes for each rejection before the accept.
	Penalty int64 `json:"penalty"`
	// FirstBonus and RunPenalty belong to Kirov.
	FirstBonus []int64 `json:"first_bonus"`
	RunPenalty int64   `json:"run_penalty"`
}

// DefaultRules are those of a contest file that sets none.
func DefaultRules() Rules {
	return Rules{Places: []int64{12, 10, 8, 7, 6, 5, 4, 3, 2, 1, 1}, Penalty: 20}
}

// Cell is what one team has from one task.
type Cell struct {
	Points int64
	// Solved means that a submission passed every test. Minute is when, under ACM.
	Solved bool
	Minute int64
	// Penalty is the ACM minutes of a solved task.
	Penalty int64
	// Rejections counts the submissions that cost an ACM penalty, or would on a later accept.
	Rejections int
	// Counted is the index in Task.Submissions of the submission that counts, or -1.
	Counted int
	// Accounts has one account for each of the team's submissions, in their order. It is nil if there are none.
	Accounts []Account
	// Places has the team's place on each test under Grand Prix. It is nil under the other systems, and for a team
	// without a submission.
	Places []Place
	// Disqualified means that the team is out of this task, so that none of its submissions is scored.
	Disqualified bool

	acceptedAt time.Duration
}

// Row is a line of the standings.
type Row struct {
	// Rank is 0 for a team that is disqualified from the whole contest.
	Rank            int
	Disqualified    bool
	Team            string
	Points          int64
	Solved, Penalty int64
	Tasks           []Cell

	places     []int // how often the team took each place in a race
	lastAccept time.Duration
}

// Rank returns the standings, best first. Teams that appear only in submissions are included.
// The disqualified teams come last, and must have no submissions.
func Rank(system System, teams []string, tasks []Task, disqualified ...string) []Row {
	t := table{byTeam: map[string]*Row{}, tasks: len(tasks)}
	for _, team := range teams {
		t.row(team)
	}
	scorer := map[System]func(*table, int, *Task){
		GrandPrix: (*table).grandPrix, ACM: (*table).acm, Kirov: (*table).kirov, Olympiad: (*table).olympiad,
	}[system]
	for i := range tasks {
		scorer(&t, i, &tasks[i])
		for _, team := range tasks[i].Disqualified {
			t.row(team).Tasks[i].Disqualified = true
		}
	}
	for _, team := range disqualified {
		t.row(team).Disqualified = true
	}
	rows := make([]Row, len(t.rows))
	for i, row := range t.rows {
		rows[i] = *row
	}
	return system.Partial(rows, func(string, int) int { return math.MaxInt })
}

// table is the standings while they are scored. Its rows are in the order in which the teams first appeared.
type table struct {
	rows   []*Row
	byTeam map[string]*Row
	tasks  int
}

// row returns a team's row, and adds an empty one if it has none yet.
func (t *table) row(team string) *Row {
	if t.byTeam[team] == nil {
		row := &Row{Team: team, Tasks: slices.Repeat([]Cell{{Counted: -1}}, t.tasks)}
		t.byTeam[team] = row
		t.rows = append(t.rows, row)
	}
	return t.byTeam[team]
}

// MaxPoints bounds each number of the rules, so that no sum overflows.
const MaxPoints = 1_000_000_000

// Total is a team's score in a few words.
func (s System) Total(row Row) string {
	if row.Disqualified {
		return "disqualified"
	}
	if s == ACM {
		return fmt.Sprintf("%d solved, %s min", row.Solved, words.Number(row.Penalty))
	}
	return words.Count(row.Points, "point")
}
