package contest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"pitwall/sim/words"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
)

// machine is all that the executor needs of the world. It can only add to the record.
type machine interface {
	// today also stores the files that it reads.
	today() files
	record() (record.Record, error)
	// check returns an error if this computer cannot run some jobs at all.
	check(now *situation, jobs []job) error
	// begin stores a plan at once: its events, with the programs and tracks that they name.
	begin(ctx context.Context, p *plan) error
	add(ctx context.Context, event record.Event) error
	// race adds an attempt for each job, unless ctx ends first.
	race(ctx context.Context, now *situation, jobs []job) error
	say(message string)
	// jobs is how many runs go at once.
	jobs() int
}

// job is a missing result.
type job struct {
	at  position
	key record.Key
	// cause is the pending rerun or ruling that wants it, or 0.
	cause record.EventID
}

// Report is what a command has come to.
type Report struct {
	Standings *Standings
	// Moves is nil unless the command was a rerun or a ruling.
	Moves []Move
	// Decisions are the closings, the rerun or the ruling that it has made.
	Decisions []Decision
	// Refusals say which results could not be judged again, and still stand.
	Refusals []string
	// Judged counts the missing results that the command has made.
	Judged int
	// NotJudged counts the results that are still missing among those that the command covers.
	NotJudged int
}

// Shortfall is nil if the command has done all of its job.
func (r *Report) Shortfall() error {
	if r.NotJudged > 0 {
		s := r.Standings
		return fmt.Errorf("the contest is not complete: %s of %s not judged",
			words.Number(s.Total-s.Done), words.Count(s.Total, "run"))
	}
	if len(r.Refusals) > 0 {
		return errors.New("not everything could be judged again; those results stand as they were")
	}
	return nil
}

// execution is one command at work.
type execution struct {
	file    *spec.Contest
	machine machine
	request Request
	plan    *plan
	// tried are the jobs that were started. One that is still missing has met a failure of the host.
	tried    map[jobID]bool
	refusals []string
	// atOnce is how many submissions a live request judges.
	atOnce int
}

type jobID struct {
	cell               cellID
	cause              record.EventID
	program, routeFrom record.ProgramHash
	target             record.ProgramHash
}

func (j job) id() jobID {
	cell := cellID{j.key.Submission, j.key.Setting.Test}
	return jobID{cell, j.cause, j.key.Program, j.key.RouteFrom, j.key.Setting.Target}
}

func execute(ctx context.Context, file *spec.Contest, m machine, request Request) (*Report, error) {
	history, err := m.record()
	if err != nil {
		return nil, err
	}
	p, err := makePlan(file, history, m.today(), request)
	if err != nil {
		return nil, err
	}
	e := &execution{file: file, machine: m, request: request, plan: p, tried: map[jobID]bool{}, refusals: p.refusals}
	e.atOnce = m.jobs()
	if err := m.check(p.after, e.missing(p.after)); err != nil {
		return nil, err
	}
	if err := m.begin(ctx, p); err != nil {
		return nil, err
	}
	if err := e.announce(); err != nil {
		return nil, err
	}
	if err := e.work(ctx); err != nil {
		return nil, err
	}
	return e.report(ctx)
}

func (e *execution) announce() (err error) {
	for _, note := range e.plan.notes {
		e.machine.say(note)
	}
	stored := e.plan.after
	// A receipt may have taken a number since the plan was made.
	if slices.ContainsFunc(e.plan.events, record.Event.IsNumbered) {
		if stored, err = e.survey(); err != nil {
			return err
		}
	}
	for _, decision := range e.decisions(stored) {
		if decision.Kind == ClosingDecision || decision.IsRuling() && len(e.missing(e.plan.after)) > 0 {
			e.machine.say(decision.announcement())
		}
	}
	if names := outdatedTests(e.plan.after, e.plan.scope); names != nil {
		e.machine.say("The track or the conditions of " + words.Some(names, 5) +
			" changed, so those races are run again with the stored programs.")
	}
	return nil
}

// decisions are those that this command has made.
func (e *execution) decisions(now *situation) []Decision {
	isOthers := func(d Decision) bool {
		return d.Kind == ReceiptDecision || d.Number <= e.plan.before.history.LastNumber()
	}
	return slices.DeleteFunc(now.decisions(), isOthers)
}

// work runs what is missing and settles what is complete, until neither is left.
func (e *execution) work(ctx context.Context) error {
	now := e.plan.after
	for {
		settlement := e.settlement(now)
		jobs := e.missing(now)
		if e.request.Live {
			jobs = e.nextInTurn(now, jobs)
		}
		var err error
		switch {
		case settlement != nil:
			err = e.machine.add(ctx, record.Event{Settlement: settlement})
		case len(jobs) > 0:
			for _, each := range jobs {
				e.tried[each.id()] = true
			}
			err = e.machine.race(ctx, now, jobs)
		default:
			e.noteStuckRulings(now)
			return nil
		}
		if err != nil {
			return err
		}
		if now, err = e.survey(); err != nil {
			return err
		}
	}
}

func (e *execution) omissions() omissions { return omissions{provisional: e.request.Provisional} }

func (e *execution) survey() (*situation, error) {
	history, err := e.machine.record()
	if err != nil {
		return nil, err
	}
	return survey(e.file, history, e.machine.today(), outlook{hopeful: true, since: e.plan.resumeAfter})
}

// missing lists the jobs in scope that were not tried yet. In an Olympiad the samples come first and alone,
// since they decide which submission is judged in full.
func (e *execution) missing(now *situation) []job {
	var jobs, samples []job
	for _, task := range now.tasks {
		if !task.IsStarted() || !e.plan.scope.hasTask(task.ID) {
			continue
		}
		for _, at := range task.wanted(e.file.System, e.request.Provisional || !task.stored.Full) {
			if at.cell().Judged() || !e.plan.scope.has(at) || !at.isRecorded() {
				continue
			}
			each := job{at: at, key: e.keyOf(at), cause: at.cell().orderedBy}
			if e.tried[each.id()] {
				continue
			}
			jobs = append(jobs, each)
			if e.file.System == score.Olympiad && task.judgedDuringContest(at.column) {
				samples = append(samples, each)
			}
		}
	}
	if samples != nil {
		return samples
	}
	return jobs
}

// keyOf has the access under which the run is really made. That is always the file's, in a closed task too.
func (e *execution) keyOf(at position) record.Key {
	key := at.key()
	runsTarget := at.task.Shape.Kind == spec.TracksTask && at.column != buildColumn
	runsProgram := at.task.Shape.Kind == spec.SolverTask || runsTarget
	if runsProgram {
		key.Setting.Conditions.Access = e.file.Access
	}
	return key
}

// report is the last step. It also records whom a ruling has moved.
func (e *execution) report(ctx context.Context) (*Report, error) {
	history, err := e.machine.record()
	if err != nil {
		return nil, err
	}
	after, err := standingsOf(e.file, history, e.machine.today(), e.omissions())
	if err != nil {
		return nil, err
	}
	report := &Report{Standings: after, Refusals: e.refusals, Decisions: e.decisions(after.now)}
	for _, at := range after.wanted {
		if at.cell().Judged() && e.tried[job{at: at, key: e.keyOf(at)}.id()] {
			report.Judged++
		}
		isCovered := e.plan.scope.has(at) && at.task.IsStarted() && at.isRecorded()
		hasOnlySamples := e.file.System == score.Olympiad && !at.task.stored.Full
		waitsForTheEnd := hasOnlySamples && !at.task.judgedDuringContest(at.column)
		if isCovered && !waitsForTheEnd && !at.cell().Judged() {
			report.NotJudged++
		}
	}
	if e.request.Rerun != nil || e.request.Ruling != nil {
		before, err := standingsOf(e.file, e.plan.before.history, e.machine.today(), e.omissions())
		if err != nil {
			return nil, err
		}
		report.Moves = after.movesSince(before)
	}
	if e.request.Ruling != nil && report.Shortfall() == nil {
		if err := e.recordEffect(ctx, report); err != nil {
			return nil, err
		}
	}
	return report, nil
}

// recordEffect also brings the report's standings up to date.
func (e *execution) recordEffect(ctx context.Context, report *Report) error {
	effect := &record.Effect{Ruling: report.Decisions[len(report.Decisions)-1].Number}
	now := report.Standings.now
	for id := range nextID(now.state.Teams) {
		isMoved := func(move Move) bool { return move.After.Team == now.names.team(id) }
		if now.state.Teams[id] != nil && slices.ContainsFunc(report.Moves, isMoved) {
			effect.Teams = append(effect.Teams, id)
		}
	}
	if err := e.machine.add(ctx, record.Event{Effect: effect}); err != nil {
		return err
	}
	history, err := e.machine.record()
	if err != nil {
		return err
	}
	report.Standings, err = standingsOf(e.file, history, e.machine.today(), e.omissions())
	return err
}
