package site

import (
	"fmt"
	"strconv"
	"strings"

	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/score"
)

// Table is standings as text: a head row, then a row for each team. Its second column is the team.
func Table(system score.System, tasks []string, rows []score.Row, provisional bool) [][]string {
	head := []string{"rank", "team", "points"}
	if system == score.ACM {
		head = []string{"rank", "team", "solved", "penalty"}
	}
	// The points of a single task would only repeat the total.
	detailed := len(tasks) > 1 || system == score.ACM || provisional
	if detailed {
		head = append(head, tasks...)
	}
	table := [][]string{head}
	for _, row := range rows {
		line := []string{RankText(row), row.Team, strconv.FormatInt(row.Points, 10)}
		if system == score.ACM {
			line = append(line[:2], strconv.FormatInt(row.Solved, 10), strconv.FormatInt(row.Penalty, 10))
		}
		if row.Disqualified {
			line = append(line[:2], make([]string, len(line)-2)...)
		}
		for _, cell := range row.Tasks {
			if detailed {
				line = append(line, cellText(system, cell, provisional))
			}
		}
		table = append(table, line)
	}
	return table
}

// TableOf is Table for a contest.
func TableOf(s *contest.Standings) [][]string {
	var tasks []string
	for _, task := range s.Tasks {
		tasks = append(tasks, task.Name)
	}
	table := Table(s.File.System, tasks, s.Rows, s.Provisional)
	for i, row := range s.Rows {
		// With one task, its column is that of the total.
		cells := table[i+1][len(table[i+1])-len(tasks):]
		for index, task := range s.Tasks {
			isSettled := s.File.System == score.ACM && row.Tasks[index].Solved
			if hidden := task.Hidden[row.Team]; hidden > 0 && !isSettled {
				cells[index] = strings.TrimPrefix(fmt.Sprintf("%s %d?", cells[index], hidden), "· ")
			}
		}
	}
	return table
}

// RankText is "DQ" for a team that is disqualified.
func RankText(row score.Row) string {
	if row.Disqualified {
		return "DQ"
	}
	return strconv.Itoa(row.Rank)
}

func cellText(system score.System, cell score.Cell, provisional bool) string {
	switch {
	case cell.Disqualified:
		return "DQ"
	case cell.Accounts == nil:
		return "·"
	case cell.Counted < 0 && provisional:
		return "not accepted"
	case provisional:
		return "accepted"
	case system != score.ACM:
		return strconv.FormatInt(cell.Points, 10)
	case cell.Solved && cell.Rejections == 0:
		return fmt.Sprintf("%d min", cell.Minute)
	case cell.Solved:
		return fmt.Sprintf("%d min (%d✗)", cell.Minute, cell.Rejections)
	case cell.Rejections > 0:
		return fmt.Sprintf("%d✗", cell.Rejections)
	}
	return "·"
}
