package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/rivo/uniseg"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"pitwall/sim"
	"pitwall/sim/words"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// printJSON writes one object on one line.
func printJSON[T any](value T) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// tint colours text green or red on a terminal.
func tint(text string, good bool) string {
	if os.Getenv("NO_COLOR") != "" || !isTerminal(os.Stdout) {
		return text
	}
	if good {
		return "\x1b[32m" + text + "\x1b[0m"
	}
	return "\x1b[31m" + text + "\x1b[0m"
}

func printResult(result sim.Result, track *sim.Track) {
	fmt.Printf("%s. %s\n", tint(result.Verdict.Title(), result.Valid()), result.Message)
	if !result.Driven() {
		return
	}
	fmt.Printf("  energy       %s\n  steps        %s", words.Number(result.Energy), words.Number(result.Steps))
	if result.FinishStep != nil && *result.FinishStep != result.Steps {
		fmt.Printf(" (finished at step %s with %s energy)", words.Number(*result.FinishStep), words.Number(*result.FinishEnergy))
	}
	fmt.Printf("\n  checkpoints  %s of %s\n", words.Number(result.Checkpoints), words.Number(len(track.Checkpoints())))
	fmt.Printf("  boosters     %s of %s\n", words.Number(result.Boosters), words.Number(len(track.Boosters())))
	fmt.Printf("  speed        %.2f at most, %.2f on average\n", result.MaxSpeed, result.AvgSpeed)
}

// printTable aligns the columns named in textColumns left and the others right.
func printTable(rows [][]string, textColumns ...int) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i := range row {
			row[i] = words.Printable(row[i])
			widths[i] = max(widths[i], uniseg.StringWidth(row[i]))
		}
	}
	left := make([]bool, len(widths))
	for _, column := range textColumns {
		left[column] = true
	}
	var table strings.Builder
	for _, row := range rows {
		for i, cell := range row {
			if padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)); left[i] {
				row[i] = cell + padding
			} else {
				row[i] = padding + cell
			}
		}
		table.WriteString(strings.TrimRight(strings.Join(row, "  "), " ") + "\n")
	}
	fmt.Print(table.String())
}

// newProgress shows nothing unless stderr is a terminal.
func newProgress(total int, what string) *progressbar.ProgressBar {
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(isTerminal(os.Stderr) && total > 1),
		progressbar.OptionSetDescription(what), progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(),
		progressbar.OptionThrottle(80*time.Millisecond), progressbar.OptionSetWidth(30), progressbar.OptionSetRenderBlankState(true))
}
