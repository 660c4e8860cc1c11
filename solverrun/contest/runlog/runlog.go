// Package runlog reads another judge's log of submissions, as spreadsheets save it.
package runlog

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"pitwall/sim"
	"pitwall/solverrun/contest/score"
)

// MaxBytes is the limit of a log.
const MaxBytes = 256 << 20

var columns = [...]string{"team", "problem", "seconds", "verdict"}

// Log has a task of one test for each problem, in the order of their names.
type Log struct {
	Problems []string
	Tasks    []score.Task
}

// Parse reads a table with the columns team, problem, seconds and verdict, in any order and
// under any title rows.
func Parse(data []byte, rules score.Rules) (Log, error) {
	text, err := sim.DecodeText(data)
	if err != nil {
		return Log{}, err
	}
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	for _, separator := range ",;\t" {
		reader := csv.NewReader(bytes.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
		if places, ok := findHeader(reader); ok {
			return readRows(reader, places, rules)
		}
	}
	return Log{}, errors.New("no row names the columns team, problem, seconds and verdict")
}

func findHeader(reader *csv.Reader) (places [len(columns)]int, ok bool) {
	const titleRows = 50
	for range titleRows {
		row, _ := reader.Read() // a title may be no valid CSV
		for i, name := range columns {
			places[i] = slices.IndexFunc(row, func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), name) })
		}
		if slices.Min(places[:]) >= 0 {
			return places, true
		}
	}
	return places, false
}

func readRows(reader *csv.Reader, places [len(columns)]int, rules score.Rules) (log Log, err error) {
	attempts, teams, problems := map[string][]score.Attempt{}, spellings{}, spellings{}
	for {
		row, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return log, err
		}
		var cells [len(columns)]string
		for i, place := range places {
			if place < len(row) {
				cells[i] = norm.NFC.String(strings.TrimSpace(row[place]))
			}
		}
		if cells == [len(columns)]string{} {
			continue
		}
		attempt, err := attemptOf(cells)
		if err = cmp.Or(err, teams.check(cells[0]), problems.check(cells[1])); err != nil {
			line, _ := reader.FieldPos(0)
			return log, fmt.Errorf("line %d: %w", line, err)
		}
		if attempts[cells[1]] == nil {
			log.Problems = append(log.Problems, cells[1])
		}
		attempts[cells[1]] = append(attempts[cells[1]], attempt)
	}
	slices.Sort(log.Problems)
	for _, problem := range log.Problems {
		slices.SortStableFunc(attempts[problem], func(a, b score.Attempt) int { return cmp.Compare(a.At, b.At) })
		log.Tasks = append(log.Tasks, score.Task{Rules: rules, Groups: []score.Group{{Points: 1}}, Tests: []int{0}, Attempts: attempts[problem]})
	}
	return log, nil
}

func attemptOf(cells [len(columns)]string) (attempt score.Attempt, err error) {
	for i, cell := range cells {
		if cell == "" {
			return attempt, fmt.Errorf("the %s column is empty", columns[i])
		} else if !utf8.ValidString(cell) {
			return attempt, fmt.Errorf("%q is not UTF-8; save the file as CSV UTF-8", cell)
		}
	}
	verdict := plain(cells[3])
	if bare := strings.TrimFunc(verdict, unicode.IsPunct); bare != verdict && (bare == "AC" || bare == "CE") {
		return attempt, fmt.Errorf("the verdict %q may mean %s; write that, or any other word for a rejection", cells[3], bare)
	}
	attempt = score.Attempt{Team: cells[0], CompileError: verdict == "CE", Marks: []score.Mark{{Judged: true, Valid: verdict == "AC"}}}
	attempt.At, err = parseSeconds(cells[2])
	return attempt, err
}

var (
	ambiguous = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	decimal   = regexp.MustCompile(`^(\d+)(?:[.,](\d+))?$`)
	clock     = regexp.MustCompile(`^(\d+):([0-5]\d):([0-5]\d)$`)
)

func parseSeconds(text string) (time.Duration, error) {
	switch {
	case ambiguous.MatchString(text):
		return 0, fmt.Errorf("%q seconds may be thousands or a fraction; write whole seconds without a separator", text)
	case decimal.MatchString(text):
		return time.ParseDuration(decimal.ReplaceAllString(text, "${1}.${2}0s"))
	case clock.MatchString(text):
		return time.ParseDuration(clock.ReplaceAllString(text, "${1}h${2}m${3}s"))
	}
	return 0, fmt.Errorf("%q is not a number of seconds, nor a time like 1:05:30", text)
}
