package contest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/results"
)

// Options steer Board.Judge. The zero value is the default.
type Options struct {
	// Jobs is how many runs go at once; 0 for as many as the cores carry.
	Jobs int
	// Rerun, if set, judges these results again with today's programs.
	Rerun *Selection
	// Provisional judges an Olympiad as far as during the contest.
	Provisional bool
	// Say and Progress are optional. They are called from other goroutines, one call at a time.
	Say      func(message string)
	Progress func(done, total int)
}

// Judge runs what has no result yet. If ctx ends, the runs under way are dropped, and the next
// Judge goes on from there. A failure of the host leaves its cells unjudged, and is no error.
func (b *Board) Judge(ctx context.Context, opts Options) error {
	if opts.Provisional && b.System != score.Olympiad {
		return errors.New("only an Olympiad has provisional results")
	}
	lock, err := b.lock()
	if err != nil {
		return err
	}
	defer lock.Close()
	if err := b.store.PrepareWriting(ctx, opts.Say); err != nil {
		return err
	}
	j := &judging{Options: opts, said: map[string]bool{}, failedBuilds: map[results.ProgramID]results.RunID{}}
	j.plan, err = b.newPlan(b.shelf)
	if err == nil {
		err = j.prepare()
	}
	if err == nil && b.System == score.Olympiad {
		err = j.judgeStage(ctx, true)
	}
	if err == nil && !opts.Provisional {
		err = j.judgeStage(ctx, false)
	}
	if err == nil {
		err = j.releasePrograms()
	}
	return err
}

func (b *Board) lock() (*flock.Flock, error) {
	lock := flock.New(filepath.Join(b.ResultsDir(), "lock"))
	mine := false
	err := os.MkdirAll(b.ResultsDir(), 0o777)
	if err == nil {
		mine, err = lock.TryLock()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write in %s: %w", b.ResultsDir(), disk.Cause(err))
	}
	if !mine {
		return nil, errors.New("another Pitwall is judging this contest")
	}
	return lock, nil
}

// judging is one call of Judge.
type judging struct {
	*plan
	Options
	sandbox confine.Place

	mutex        sync.Mutex // guards the cells and all below
	said         map[string]bool
	failedBuilds map[results.ProgramID]results.RunID
	done, total  int
}

func (j *judging) prepare() error {
	if j.Rerun != nil {
		if err := j.selectAgain(*j.Rerun); err != nil {
			return err
		}
	}
	j.selectMissing()
	if !j.Trusted && j.needsSandbox(j.Provisional) {
		var err error
		j.sandbox, err = confine.NewSandbox(confine.Visibility{Paths: j.AllowedPaths, Variables: j.AllowedVariables, Secrets: j.Secrets()})
		if err != nil {
			return fmt.Errorf("%w. To run them with your own rights, write trusted = true at the top of the contest file", err)
		}
	}
	for _, task := range j.refusedTasks {
		j.say("Task "+task+" is final, so it is not judged again.", "")
	}
	if len(j.unknown) > 0 && j.Rerun.Except.hashes == nil {
		j.say("Pitwall 1.0 stored no programs, so it cannot be told whether those of "+words.Some(j.unknown, 5)+
			" have changed. Judge a team again by its name.", "")
	}
	for _, notice := range droppedTests(j.tasks) {
		j.say(notice.Text, "")
	}
	j.announceChangedTests()
	if len(j.departed) > 0 && slices.ContainsFunc(j.orders, func(o order) bool { return o.submission.id == 0 }) {
		j.say(renameAdvice(j.departed), "")
	}
	return j.commit(j.Provisional)
}

func (j *judging) announceChangedTests() {
	var tests grouping[bool] // by whether the programs are kept
	for _, order := range j.orders {
		if order.cell().outdated {
			tests.add(order.keepProgram, order.test().Name)
		}
	}
	for _, keepProgram := range tests.keys {
		programs := "today's programs"
		if keepProgram {
			programs = "the stored programs"
		}
		j.say("The track or the limits of "+words.Some(tests.names[keepProgram], 5)+" changed, so those races are run again with "+programs+".", "")
	}
}

// say adds the end of a program's output, and says each message once.
func (j *judging) say(message, output string) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if !j.said[message] && j.Say != nil {
		j.Say(strings.TrimSpace(message + "\n" + solverrun.Tail(output, "  | ", 5)))
	}
	j.said[message] = true
}

func (j *judging) judgeStage(ctx context.Context, samplesOnly bool) error {
	var missing []position
	for _, task := range j.tasks {
		missing = append(missing, task.wanted(j.System, samplesOnly)...)
	}
	missing = slices.DeleteFunc(missing, func(at position) bool { return at.cell().Judged() || at.cell().program == 0 })
	j.total += len(missing)
	if j.Progress != nil && len(missing) > 0 {
		j.Progress(j.done, j.total)
	}
	maker := newJobMaker(j)
	var jobs []batch.Job
	for _, at := range missing {
		job, err := maker.job(ctx, at)
		err = cmp.Or(err, ctx.Err())
		if err != nil {
			return err
		}
		if job != nil {
			jobs = append(jobs, *job)
		}
	}
	return batch.Run(ctx, jobs, batch.Options{Jobs: j.Jobs, Place: j.sandbox, Say: func(message string) { j.say(message, "") }})
}

// keep stores what came of a cell.
func (j *judging) keep(at position, result batch.Result, trackName string) error {
	j.report(at, result)
	j.mutex.Lock()
	defer j.mutex.Unlock()
	cell := at.cell()
	err := j.store.Write(func(tx *results.Tx) {
		if result.Fate == batch.HostFailed {
			cell.Obstacle = result.Result.Message
		} else {
			j.addRun(tx, at, result, trackName)
		}
		at.write(tx)
	})
	j.done++
	if j.Progress != nil {
		j.Progress(j.done, j.total)
	}
	return err
}

// addRun stores a failed build once, however many tests it fails.
func (j *judging) addRun(tx *results.Tx, at position, result batch.Result, trackName string) {
	cell := at.cell()
	run := results.Run{Outcome: result.Outcome, Finished: time.Now(), Drawings: result.Sketch().Text()}
	switch {
	case result.Fate == batch.BuildFailed:
		run.Result.Verdict = results.CompileError
	case at.test() == nil:
		run.Result.Verdict = results.Built
	case at.task.Kind != spec.TracksTask:
		run.Track, run.TrackName, run.Limit = at.test().Track, at.test().Name, at.test().Terms.Time
	case result.Track != nil:
		run.Track, run.TrackName, run.Limit = tx.AddTrack(result.Track), trackName, at.test().Terms.Time
	}
	id := j.failedBuilds[cell.program]
	if result.Fate != batch.BuildFailed || id == 0 {
		id = tx.AddRun(run)
	}
	if result.Fate == batch.BuildFailed {
		j.failedBuilds[cell.program] = id
	}
	cell.Obstacle = ""
	cell.setRun(id, run.Result, at.task.Kind, run.Track != "")
}

// report tells the organiser of failures that may be slips of their own.
func (j *judging) report(at position, result batch.Result) {
	who := at.submission.Team
	if at.task.Kind == spec.TracksTask && result.Track != nil {
		who = "The target " + at.test().Name
	}
	hints := ""
	if len(result.Hints) > 0 {
		hints = " " + strings.Join(result.Hints, " ")
	}
	switch {
	case result.Fate == batch.BuildFailed && at.task.Kind != spec.SolverTask: // it gets a lasting notice
	case result.Fate == batch.BuildFailed:
		j.say(at.describe()+": "+result.Result.Message+hints, result.Stderr)
	case result.Fate == batch.NotStarted || result.Exceeded:
		j.say(who+": "+result.Result.Message, "")
	case result.Fate == batch.Ran && result.Routes == 0 && result.Late != nil:
		j.say(who+": no route in time on "+at.test().Name+"."+hints, "")
	case result.Fate == batch.Ran && result.Usage.Crashed() && result.Routes == 0:
		j.say(who+": no route."+hints, result.Stderr)
	}
}

func (p position) describe() string {
	return fmt.Sprintf("%s, task %s, submission %d", p.submission.Team, p.task.Name, p.submission.Number)
}

// releasePrograms lets go of each program that the host could not run at all.
// Its command may have a slip in it, which the organiser mends before the next start.
func (j *judging) releasePrograms() error {
	type use struct {
		submission *Submission
		program    results.ProgramID
	}
	proven, blocked := map[use]bool{}, map[use]bool{}
	all, _ := Selection{}.choose(j.Contest, j.tasks) // it names nothing that could be missing
	for _, at := range all {
		key := use{at.submission, at.cell().program}
		proven[key] = proven[key] || at.cell().Judged() || at.test() != nil && at.test().otherTerms
		blocked[key] = blocked[key] || at.cell().Obstacle != ""
	}
	return j.store.Write(func(tx *results.Tx) {
		for _, at := range all {
			if key := (use{at.submission, at.cell().program}); key.program != 0 && blocked[key] && !proven[key] {
				at.cell().program = 0
				at.write(tx)
			}
		}
	})
}
