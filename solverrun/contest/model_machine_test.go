package contest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"time"

	"pitwall/sim"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
)

// inputs is what a run was really made on. It decides the outcome.
type inputs struct {
	// program, route and target are the contents of files. route is "" if no hand-in had one.
	program, route, target string
	track                  results.TrackHash
	limit                  time.Duration
	access                 spec.Access
	maxTracks              int
	isBuild                bool
}

func chance(texts ...string) uint32 {
	hash := fnv.New32a()
	for _, text := range texts {
		_, _ = hash.Write([]byte(text + "|"))
	}
	return hash.Sum32() >> 8
}

func (in inputs) outcome(kind spec.Kind) record.Outcome {
	luck := chance(fmt.Sprint(in))
	switch {
	case chance(in.program, fmt.Sprint(in.maxTracks))%7 == 0:
		return record.Outcome{Verdict: results.CompileError}
	case in.isBuild:
		return record.Outcome{Verdict: results.Built}
	case kind == spec.RoutesTask && in.route == "" || luck%5 == 0:
		return record.Outcome{Verdict: sim.NoRoute, HadTrack: true}
	}
	return record.Outcome{Verdict: sim.Valid, Energy: int64(luck % 97), HadTrack: true}
}

var errKilled = errors.New("killed")

// fakeMachine keeps its record in memory, and makes runs up from their inputs.
type fakeMachine struct {
	written written
	history record.Record
	// runs has the inputs of each run, by its ID less one.
	runs []inputs
	// lacksCompiler fails every run of a program. writesLeft, unless negative, counts down to a kill.
	lacksCompiler bool
	writesLeft    int
}

func (m *fakeMachine) today() files                   { return m }
func (m *fakeMachine) record() (record.Record, error) { return m.history, nil }
func (m *fakeMachine) check(*situation, []job) error  { return nil }
func (m *fakeMachine) jobs() int                      { return 1 }
func (m *fakeMachine) say(string)                     {}

func (m *fakeMachine) read(entry *spec.Entry) (version, error) {
	manifest := m.written.manifests[entry]
	return version{manifest: manifest, hash: record.ProgramHash(manifest.Files[0].Hash)}, nil
}

func (m *fakeMachine) differences(entry *spec.Entry, stored *program.Manifest) []string {
	if stored == nil {
		return nil
	}
	return m.written.manifests[entry].Differences(stored, func(string) bool { return false })
}

func (m *fakeMachine) write() error {
	if m.writesLeft == 0 {
		return errKilled
	}
	m.writesLeft--
	return nil
}

// begin cannot be killed, so that the model knows of each command whether it has happened.
func (m *fakeMachine) begin(_ context.Context, p *plan) error {
	programs := map[record.ProgramHash]func() *program.Manifest{}
	maps.Copy(programs, m.history.Programs)
	for hash, manifest := range p.programs {
		programs[hash] = func() *program.Manifest { return manifest }
	}
	m.history.Programs = programs
	for _, event := range p.events {
		m.store(event)
	}
	return nil
}

// store passes an event through JSON, as the real store does.
func (m *fakeMachine) store(event record.Event) {
	var stored record.Event
	text, err := json.Marshal(event)
	if err := errors.Join(err, json.Unmarshal(text, &stored)); err != nil {
		panic(err)
	}
	m.history = m.history.With(stored)
}

func (m *fakeMachine) add(_ context.Context, event record.Event) error {
	if err := m.write(); err != nil {
		return err
	}
	m.store(event)
	return nil
}

func (m *fakeMachine) race(_ context.Context, _ *situation, jobs []job) error {
	for _, each := range jobs {
		if err := m.write(); err != nil {
			return err
		}
		m.history.Attempts = append(m.history.Attempts, record.Attempt{
			ID:         record.AttemptID(len(m.history.Attempts) + 1),
			Submission: each.key.Submission,
			Program:    each.key.Program,
			RouteFrom:  each.key.RouteFrom,
			Setting:    &each.key.Setting,
			Cause:      each.cause,
			After:      m.history.LastEvent(),
			Outcome:    m.run(each),
		})
	}
	return nil
}

// run takes its inputs from the task and the file, and not from the key, which is what is being tested.
func (m *fakeMachine) run(each job) record.Outcome {
	shape := each.at.task.Shape
	if each.key.Program == "" || m.lacksCompiler && shape.Kind != spec.RoutesTask {
		return record.Outcome{Obstacle: "This computer has no compiler."}
	}
	in := inputs{program: string(each.key.Program), maxTracks: shape.MaxTracks, isBuild: each.at.column == buildColumn}
	if !in.isBuild {
		test := shape.Tests[each.at.column]
		in.track = test.Track
		in.limit = test.Conditions.Time
		in.target = string(each.key.Setting.Target)
	}
	if !in.isBuild && each.key.RouteFrom != "" {
		in.route = string(each.key.RouteFrom) + each.at.testName()
	}
	if shape.Kind == spec.SolverTask || in.target != "" {
		in.access = m.written.file.Access
	}
	m.runs = append(m.runs, in)
	outcome := in.outcome(shape.Kind)
	outcome.Run = results.RunID(len(m.runs))
	return outcome
}
