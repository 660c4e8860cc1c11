package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/rivo/uniseg"
	"github.com/schollz/progressbar/v3"

	"pitwall/sim"
	"pitwall/sim/words"
)

// printJSON writes one object on one line.
func printJSON[T any](value T) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// printText sends what write prints to stdout. It returns the error of a failed write, such as to a full disk.
func printText(write func(out io.Writer)) error {
	out := bufio.NewWriter(os.Stdout)
	write(out)
	return out.Flush()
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

// printResult prints a verdict with its figures. If replay is nil, no route was driven, and it prints only the
// verdict.
func printResult(out io.Writer, result sim.Result, replay *sim.Replay) {
	fmt.Fprintf(out, "%s. %s\n", tint(result.Verdict.Title(), result.Valid()), result.Message)
	if replay == nil {
		return
	}
	fmt.Fprintf(out, "  energy       %s\n  steps        %s", words.Number(result.Energy), words.Number(result.Steps))
	if result.FinishStep != nil && *result.FinishStep != result.Steps {
		step, energy := words.Number(*result.FinishStep), words.Number(*result.FinishEnergy)
		fmt.Fprintf(out, " (finished at step %s with %s energy)", step, energy)
	}
	checkpoints := len(replay.Track.Checkpoints())
	fmt.Fprintf(out, "\n  checkpoints  %s of %s\n", words.Number(result.Checkpoints), words.Number(checkpoints))
	tally := replay.Tally()
	fmt.Fprintf(out, "  boosters     %s of %s\n", words.Number(tally.Boosters), words.Number(tally.OfBoosters))
	if tally.OfHazards > 0 {
		fmt.Fprintf(out, "  hazards hit  %s of %s\n", words.Number(tally.Hazards), words.Number(tally.OfHazards))
	}
	fmt.Fprintf(out, "  speed        %.2f at most, %.2f on average\n", result.MaxSpeed, result.AvgSpeed)
}

// printTable aligns the columns named in textColumns left and the others right.
func printTable(out io.Writer, rows [][]string, textColumns ...int) {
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
	for _, row := range rows {
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell))
			if left[i] {
				row[i] = cell + padding
			} else {
				row[i] = padding + cell
			}
		}
		fmt.Fprintln(out, strings.TrimRight(strings.Join(row, "  "), " "))
	}
}

// unknownTotal makes a progress bar that only counts.
const unknownTotal = -1

// newProgress returns a progress bar on stderr. The bar is hidden unless stderr is a terminal and total is
// not 1.
func newProgress(total int, what string) *progressbar.ProgressBar {
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetVisibility(isTerminal(os.Stderr) && total != 1),
		progressbar.OptionSetDescription(what),
		progressbar.OptionShowCount(),
		progressbar.OptionClearOnFinish(),
		progressbar.OptionThrottle(80*time.Millisecond),
		progressbar.OptionSetWidth(30),
		progressbar.OptionSetRenderBlankState(true),
	)
}

// say prints a message to stderr, in place of a progress bar. Users' text in it cannot steer the terminal.
func say(message string) {
	if isTerminal(os.Stderr) {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
	fmt.Fprintln(os.Stderr, words.PrintableLines(message))
}
