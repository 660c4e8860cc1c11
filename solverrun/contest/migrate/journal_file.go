package migrate

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"pitwall/sim"
	"pitwall/solverrun"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/results"
)

// journal is a contest's results in format 1: lines of JSON that were only ever appended.
type journal struct {
	file    *os.File
	records []*journalRecord
	// tasks are those that were judged to the end, and have no later record.
	tasks map[string]*journalTask
	// void is the last session whose results a rerun has dropped.
	void int
}

type journalLine struct {
	Version int            `json:"pitwall_journal"`
	Record  *journalRecord `json:"record"`
	// Size is the length of the details that follow a record.
	Size int64        `json:"size"`
	Task *journalTask `json:"round"`
	Void int          `json:"void"`
}

// journalSlot without a test is that of a build.
type journalSlot struct {
	Task, Team, Test, Group string
	Number                  int
}

type journalRecord struct {
	journalSlot
	Valid bool
	// Stamp is empty for a solver that could not be started.
	Stamp        string
	Session      int
	offset, size int64
}

type journalTask struct {
	Name   string
	Kind   spec.Kind
	Rules  score.Rules
	Groups []score.Group
	Tests  []struct {
		Name  string
		Group int
		Hash  results.TrackHash
		Limit time.Duration `json:"limit_ns"`
	}
	Submissions []struct {
		Team   string
		At     time.Duration `json:"at_ns"`
		Number int
	} `json:"entries"`
}

type journalDetails struct {
	Result      sim.Result
	Route, Late sim.Route
	Routes      int
	At          time.Duration `json:"at_ns"`
	Elapsed     time.Duration `json:"elapsed_ns"`
	Hints       []string
	Usage       struct {
		Exit       string
		Crashed    bool
		CPU        time.Duration `json:"cpu_ns"`
		PeakMemory int64         `json:"peak_memory"`
	}
	Stderr    string
	TrackName string `json:"track_name"`
	Track     string
}

var errDamagedLine = errors.New("the line is not JSON")

// readLine passes over the details that follow a line. It returns io.EOF at the end, and for a last line that
// was cut short.
func readLine(reader *bufio.Reader) (line journalLine, length int64, err error) {
	text, err := reader.ReadBytes('\n')
	if err != nil {
		return line, 0, err
	}
	if json.Unmarshal(text, &line) != nil {
		_, err := reader.Peek(1)
		return line, 0, cmp.Or(err, errDamagedLine)
	}
	_, err = reader.Discard(int(line.Size))
	return line, int64(len(text)), err
}

// readJournal stops before a last line that was not written whole.
func readJournal(file *os.File) (*journal, error) {
	j := &journal{file: file, tasks: map[string]*journalTask{}}
	reader := bufio.NewReaderSize(file, 1<<20)
	for end := int64(0); ; {
		line, length, err := readLine(reader)
		switch {
		case errors.Is(err, io.EOF):
			return j, nil
		case errors.Is(err, errDamagedLine):
			return nil, fmt.Errorf("the journal is damaged at byte %d; move it away to start afresh", end)
		case err != nil:
			return nil, err
		case end == 0 && line.Version != 1:
			return nil, fmt.Errorf("the journal has format %d, and this Pitwall reads format 1", line.Version)
		case line.Record != nil:
			line.Record.offset = end + length
			line.Record.size = line.Size
			j.records = append(j.records, line.Record)
			delete(j.tasks, line.Record.Task)
		case line.Task != nil:
			j.tasks[line.Task.Name] = line.Task
		}
		j.void = max(j.void, line.Void)
		end += length + line.Size
	}
}

func (j *journal) details(record *journalRecord) (d journalDetails, err error) {
	err = json.NewDecoder(io.NewSectionReader(j.file, record.offset, record.size)).Decode(&d)
	return d, err
}

func (d journalDetails) run() results.Run {
	outcome := solverrun.Outcome{
		Result: d.Result, Route: d.Route, Routes: d.Routes, Attempts: []solverrun.Attempt{{At: d.At}},
		Hints: d.Hints, Elapsed: d.Elapsed, Stderr: d.Stderr,
		Usage: solverrun.Usage{Exit: d.Usage.Exit, CPU: d.Usage.CPU, PeakMemory: d.Usage.PeakMemory},
	}
	if d.Usage.Crashed {
		outcome.Usage.Status = -1
		_, _ = fmt.Sscanf(d.Usage.Exit, "exit status %d", &outcome.Usage.Status) // else it was a signal
	}
	if d.Late != "" {
		outcome.Late = &solverrun.Attempt{Route: d.Late}
	}
	return results.Run{Outcome: outcome, TrackName: d.TrackName}
}
