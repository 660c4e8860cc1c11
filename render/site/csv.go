package site

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"pitwall/solverrun/contest"
)

// inert keeps a spreadsheet from running users' text as a formula.
func inert(text string) string {
	_, err := strconv.ParseInt(text, 10, 64)
	isNumber := err == nil
	trimmed := strings.TrimSpace(text)
	if !isNumber && trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
		return "'" + text
	}
	return text
}

// encodeCSV starts with a byte order mark, without which Excel garbles names.
func encodeCSV(rows [][]string) []byte {
	data := bytes.NewBufferString("\ufeff")
	for _, row := range rows {
		for i := range row {
			row[i] = inert(row[i])
		}
	}
	_ = csv.NewWriter(data).WriteAll(rows) // a buffer takes every write
	return data.Bytes()
}

// runRows has a row for each judged run of each submission. It names tests by their titles, which hide the
// organiser's paths.
func runRows(s *contest.Standings) [][]string {
	rows := [][]string{{"task", "team", "submission", "seconds", "test", "verdict", "energy", "steps"}}
	for _, task := range s.Tasks {
		if s.HidesTests(task) {
			continue
		}
		titles := task.Titles()
		for _, submission := range task.Submissions {
			seconds := strconv.Itoa(int(submission.At.Seconds()))
			who := []string{task.Name, submission.Team, strconv.Itoa(submission.Number), seconds}
			if cell, refused := submission.CompileError(); refused {
				rows = append(rows, append(who, "", string(cell.Verdict), "", ""))
				continue
			}
			for test, cell := range submission.Cells {
				if cell.Judged() {
					energy := strconv.FormatInt(cell.Score.Energy, 10)
					run := []string{titles[test], string(cell.Verdict), energy, strconv.Itoa(cell.Steps)}
					rows = append(rows, slices.Concat(who, run))
				}
			}
		}
	}
	return rows
}
