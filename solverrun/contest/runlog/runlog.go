// Package runlog reads another judge's log of submissions, as spreadsheets save it.
//
// [Parse] finds the table in the text, gives each verdict word a [Meaning] from a [Vocabulary], and returns a
// [Log], whose teams and tasks are the input of score.Rank.
package runlog

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/contest/score"
)

// MaxBytes is the limit of a log.
const MaxBytes = 256 << 20

// Log has a task of one test for each problem, in the natural order of their names.
type Log struct {
	Teams, Problems []string
	Tasks           []score.Task
	// Ignored counts the rows that do not score, by their verdict word.
	Ignored map[string]int
	// Notes say how each word was read that means different things at different judges.
	Notes []string
}

// Parse reads a table with the columns team, problem, seconds and verdict, in any order and
// under any title rows.
func Parse(data []byte, rules score.Rules, vocabulary Vocabulary) (Log, error) {
	text, err := sim.DecodeText(data)
	if err != nil {
		return Log{}, err
	}
	table, err := findTable(string(text))
	if err != nil {
		return Log{}, err
	}
	c := collector{vocabulary: vocabulary, attempts: map[string][]attempt{}, verdicts: map[string]int{}}
	for {
		next, err := table.next()
		if errors.Is(err, io.EOF) {
			return c.log(rules), nil
		}
		if err == nil && next != (row{}) {
			err = c.add(next)
		}
		if err != nil {
			return Log{}, fmt.Errorf("line %d: %w", table.line, err)
		}
	}
}

// attempt is a row whose verdict has no meaning yet, since that may depend on later rows.
type attempt struct {
	team, verdict string
	at            time.Duration
}

type collector struct {
	vocabulary      Vocabulary
	teams, problems names
	attempts        map[string][]attempt // by problem
	verdicts        map[string]int       // how many rows have each word
}

func (c *collector) add(r row) error {
	at, err := parseSeconds(r.seconds)
	if err != nil {
		return err
	}
	if c.verdicts[r.verdict] == 0 {
		if err := c.vocabulary.check(r.verdict); err != nil {
			return err
		}
	}
	if err := cmp.Or(c.teams.add(r.team), c.problems.add(r.problem)); err != nil {
		return err
	}
	c.verdicts[r.verdict]++
	c.attempts[r.problem] = append(c.attempts[r.problem], attempt{team: r.team, verdict: r.verdict, at: at})
	return nil
}

func (c *collector) log(rules score.Rules) Log {
	log := Log{Teams: c.teams.sorted(), Problems: c.problems.sorted(), Ignored: map[string]int{}}
	logWords := slices.Sorted(maps.Keys(c.verdicts))
	meanings := map[string]Meaning{}
	for _, word := range logWords {
		meaning, note := c.vocabulary.meaningOf(word, logWords)
		meanings[word] = meaning
		if meaning == Ignored {
			log.Ignored[word] = c.verdicts[word]
		}
		if note != "" && !slices.Contains(log.Notes, note) {
			log.Notes = append(log.Notes, note)
		}
	}
	for _, problem := range log.Problems {
		log.Tasks = append(log.Tasks, score.Task{
			Rules:       rules,
			Groups:      []score.Group{{Points: 1}},
			Tests:       []int{0},
			Submissions: submissionsOf(c.attempts[problem], meanings),
		})
	}
	return log
}

// submissionsOf lists the attempts that score, in the order of their times.
func submissionsOf(attempts []attempt, meanings map[string]Meaning) []score.Submission {
	var submissions []score.Submission
	for _, each := range attempts {
		meaning := meanings[each.verdict]
		if meaning == Ignored {
			continue
		}
		submissions = append(submissions, score.Submission{
			Team:         each.team,
			At:           each.at,
			CompileError: meaning == CompileError,
			Marks:        []score.Mark{{Judged: true, Score: sim.Score{Valid: meaning == Accepted}}},
		})
	}
	slices.SortStableFunc(submissions, func(a, b score.Submission) int { return cmp.Compare(a.At, b.At) })
	return submissions
}

// names collects the names in a column. Its zero value is ready.
type names struct{ byFolded map[string]string }

// add refuses a second spelling, which would silently split a team's runs in two.
func (n *names) add(name string) error {
	if n.byFolded == nil {
		n.byFolded = map[string]string{}
	}
	folded := words.Fold(name)
	first, seen := n.byFolded[folded]
	if seen && first != name {
		return fmt.Errorf("%q and %q may be the same; spell them alike, or more differently", first, name)
	}
	n.byFolded[folded] = name
	return nil
}

func (n *names) sorted() []string {
	all := slices.Collect(maps.Values(n.byFolded))
	words.SortNaturally(all)
	return all
}
