package contest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"pitwall/assets"
	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/contest/inbox"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
)

// RehearsalFate is how a program has fared in a rehearsal, spelled as in JSON.
type RehearsalFate string

// The fates.
const (
	// Ready has given a valid route on every track. On the bundled one, whose energies say nothing of the contest's,
	// a route that reaches every checkpoint will do. For a hand-in it means that it can be taken in.
	Ready RehearsalFate = "ready"
	// Failed was built, but has given no valid route on a track.
	Failed RehearsalFate = "failed"
	// NotBuilt has a compile error, or its files are refused.
	NotBuilt RehearsalFate = "compile_error"
	// NotTried has met a failure of this computer.
	NotTried RehearsalFate = "not_judged"
)

// Rehearsal is what came of one program or hand-in.
type Rehearsal struct {
	Team string `json:"team"`
	// Entry tells it from the team's others. It is empty for the team's own program.
	Entry   string        `json:"entry"`
	Fate    RehearsalFate `json:"fate"`
	Message string        `json:"message"`
	// Output is what its build or its failed run has printed.
	Output string `json:"output"`
}

// trial is an entry with the tracks to try it on.
type trial struct {
	submission *spec.Submission
	tracks     []batch.Track
	names      []string
	limits     confine.Limits
	buildLog   io.Writer
	// isBundled means that its one track is the bundled one, for want of samples.
	isBundled bool
}

// Report is a rehearsal as a text that its team may read.
func (r Rehearsal) Report() string {
	return strings.TrimSpace(r.Who() + ": " + r.Fate.Title() + ". " + r.Message + "\n" + r.Excerpt(""))
}

// Excerpt is the part of the output that says most, with a prefix before each line.
func (r Rehearsal) Excerpt(prefix string) string {
	if r.Fate == NotBuilt {
		return solverrun.Head(r.Output, prefix, compilerLines)
	}
	return solverrun.Excerpt(r.Output, prefix)
}

// Rehearse builds every program of some tasks, or of all, and runs it on the samples. Where a task has none,
// a bundled track stands in. It stores, starts and closes nothing. Of the options it reads Request.Tasks.
func (b *Board) Rehearse(ctx context.Context, opts Options) ([]Rehearsal, error) {
	tasks, err := namedTasks(b.File, opts.Request.Tasks)
	if err != nil {
		return nil, err
	}
	if tasks, err = b.withReceipts(tasks); err != nil {
		return nil, err
	}
	trials := trialsOf(b.File, tasks)
	if trials == nil {
		return nil, errors.New("there is no program and no submission to rehearse")
	}
	return rehearse(ctx, b.File, trials, opts)
}

func (b *Board) withReceipts(tasks []*spec.Task) (complete []*spec.Task, err error) {
	if len(b.File.Receipts) == 0 {
		return tasks, nil
	}
	s, err := b.Standings(false)
	if err != nil {
		return nil, err
	}
	for _, task := range tasks {
		complete = append(complete, s.now.received.into(task, record.NewTask(0)))
	}
	return complete, nil
}

// Try rehearses one receipt, and keeps the outcome for its team. buildLog may be nil.
func (b *Board) Try(ctx context.Context, receipt inbox.Receipt, buildLog io.Writer) (Rehearsal, error) {
	submission := &spec.Submission{Entry: b.File.EntryOf(&receipt, receipt.Team), Task: receipt.Task}
	only := &trial{submission: submission, limits: b.File.Limits, buildLog: buildLog}
	// The team reads what comes of this, so it meets no sample of a task that it cannot know yet.
	standings, _ := b.Standings(false)
	isPublic := func(task *spec.Task) bool {
		isThis := func(each *Task) bool { return each.Name == task.Name && each.IsStarted() }
		isStarted := standings != nil && slices.ContainsFunc(standings.Tasks, isThis)
		return task.Kind == spec.SolverTask && (isStarted || task == b.File.Tasks[0])
	}
	for _, task := range b.File.Tasks {
		if task.Name == receipt.Task {
			only.limits = limitsOf(b.File, task)
		}
		if task.Name == receipt.Task || receipt.Task == "" && isPublic(task) {
			only.addSamples(b.File, task)
		}
	}
	rehearsals, err := rehearse(ctx, b.File, []*trial{only}, Options{Jobs: 1})
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return Rehearsal{}, err
	}
	r := rehearsals[0]
	r.Entry = fmt.Sprint("receipt ", receipt.Number)
	r.Message = withoutFolders(b.File, r.Message)
	kept := inbox.Trial{IsReady: r.Fate == Ready, Summary: r.Fate.Title() + ". " + r.Message, Output: r.Excerpt("")}
	if r.Fate == NotTried {
		kept = inbox.Trial{Summary: "It could not be tried, through no fault of the team."}
	}
	return r, b.File.Inbox().KeepTrial(receipt.Number, kept)
}

func rehearse(ctx context.Context, file *spec.Contest, trials []*trial, opts Options) ([]Rehearsal, error) {
	scratch, err := disk.NewScratch()
	if err != nil {
		return nil, err
	}
	defer scratch.Remove()
	shelf := &program.Shelf{Dir: filepath.Join(scratch.Dir, "files")}
	today := newDiskFiles(file, shelf)
	rehearsals := make([]Rehearsal, len(trials))
	var jobs []batch.Job
	for i, each := range trials {
		if job := each.prepare(today, shelf, &rehearsals[i]); job != nil {
			jobs = append(jobs, *job)
		}
	}
	reportProgress(jobs, opts.Progress)
	options := batch.Options{Jobs: opts.Jobs, Say: opts.Say}
	if slices.ContainsFunc(jobs, func(job batch.Job) bool { return !job.Solver.Builtin }) {
		if options.Place, err = placeOf(file); err != nil {
			return nil, err
		}
	}
	return rehearsals, batch.Run(ctx, jobs, options)
}

// reportProgress makes each job call progress when it is done. progress may be nil.
func reportProgress(jobs []batch.Job, progress func(done, total int)) {
	if progress == nil {
		return
	}
	var mutex sync.Mutex
	done := 0
	for i, job := range jobs {
		jobs[i].Done = func(result batch.Result) error {
			mutex.Lock()
			defer mutex.Unlock()
			done++
			progress(done, len(jobs))
			return job.Done(result)
		}
	}
}

// trialsOf has one trial for each entry. A team's own program is tried on the samples of all its tasks.
func trialsOf(file *spec.Contest, tasks []*spec.Task) (trials []*trial) {
	byEntry := map[*spec.Entry]*trial{}
	for _, task := range tasks {
		for _, submission := range task.Submissions {
			if byEntry[submission.Entry] == nil {
				byEntry[submission.Entry] = &trial{submission: submission, limits: limitsOf(file, task)}
				trials = append(trials, byEntry[submission.Entry])
			}
			byEntry[submission.Entry].addSamples(file, task)
		}
	}
	return trials
}

func namedTasks(file *spec.Contest, names []string) (tasks []*spec.Task, err error) {
	if len(names) == 0 {
		return file.Tasks, nil
	}
	for _, name := range names {
		task, err := writtenTask(file, name)
		if err != nil {
			return nil, err
		}
		if task.Fault != nil { // it could not be started either
			return nil, task.Fault
		}
		tasks = append(tasks, task)
	}
	return tasks, nil
}

// limitsOf are those of a task's first sample, or else of its first track.
func limitsOf(file *spec.Contest, task *spec.Task) confine.Limits {
	if len(task.Tests) == 0 {
		return file.Limits
	}
	sample := slices.IndexFunc(task.Tests, func(test spec.Test) bool { return task.Groups[test.Group].Sample })
	return task.Tests[max(sample, 0)].Limits
}

func (t *trial) addSamples(file *spec.Contest, task *spec.Task) {
	for _, test := range task.Tests {
		if task.Groups[test.Group].Sample && !slices.Contains(t.names, test.Name) {
			t.names = append(t.names, test.Name)
			t.tracks = append(t.tracks, func() (*sim.Track, error) { return file.ReadTrack(test) })
			t.limits.Time = max(t.limits.Time, test.Limits.Time)
		}
	}
}

// prepare returns the job that fills the rehearsal in, or fills it in at once and returns nil.
func (t *trial) prepare(today files, shelf *program.Shelf, rehearsal *Rehearsal) *batch.Job {
	entry := t.submission.Entry
	rehearsal.Team = entry.Owner
	if entry.Origin != spec.OwnProgram {
		rehearsal.Entry = "task " + t.submission.Task + ", submission " + words.Number(t.submission.Number)
	}
	stored, err := today.read(entry)
	switch {
	case err != nil:
		t.conclude(rehearsal, *batch.Failure(batch.HostFailed, err))
		return nil
	case stored.manifest.Refusal != "":
		t.conclude(rehearsal, *batch.Failure(batch.BuildFailed, errors.New(stored.manifest.Refusal)))
		return nil
	case entry.IsHandIn():
		rehearsal.Fate = Ready
		rehearsal.Message = "It holds " + words.Count(len(stored.manifest.Files), "file") + "."
		return nil
	}
	if t.tracks == nil {
		t.isBundled = true
		lesson := assets.Samples()[0]
		t.names = []string{"the bundled track “" + lesson.Title + "”"}
		t.tracks = []batch.Track{func() (*sim.Track, error) { return sim.ParseTrack(lesson.Text) }}
	}
	solver := &batch.Solver{Program: entry.Program, Stored: stored.manifest, Shelf: shelf, BuildLog: t.buildLog}
	return &batch.Job{Solver: solver, Tracks: t.tracks, Limits: t.limits, Done: func(result batch.Result) error {
		t.conclude(rehearsal, result)
		return nil
	}}
}

func (t *trial) conclude(rehearsal *Rehearsal, result batch.Result) {
	rehearsal.Message = strings.Join(append([]string{result.Result.Message}, result.Hints...), " ")
	rehearsal.Output = result.Stderr
	switch {
	case result.Fate == batch.HostFailed:
		rehearsal.Fate = NotTried
	case result.Fate == batch.BuildFailed:
		rehearsal.Fate = NotBuilt
	case result.Fate == batch.NotStarted:
		rehearsal.Fate = Failed
	case result.Result.Valid():
		rehearsal.Fate = Ready
		rehearsal.Message = "Valid on " + words.Some(t.names, 3) + "."
		if len(t.names) == 1 {
			rehearsal.Message = "Valid on " + t.names[0] + ", with " + words.Number(result.Result.Energy) + " energy."
		}
		rehearsal.Output = ""
	case t.isBundled && result.Result.Verdict == sim.OutOfEnergy && result.Track.Drive(result.Route).Missed(1) == nil:
		rehearsal.Fate = Ready
		rehearsal.Message = "It reaches every checkpoint of " + t.names[0] + ", but runs out of energy on the way."
		rehearsal.Output = ""
	default:
		rehearsal.Fate = Failed
		rehearsal.Message = "On " + t.names[result.Index] + ": " + rehearsal.Message
	}
}

// Title is the fate for people.
func (f RehearsalFate) Title() string {
	return map[RehearsalFate]string{Ready: "Ready", Failed: "Failed", NotBuilt: "Not built", NotTried: "Not judged"}[f]
}

// Who names the team, and its entry if it has several.
func (r Rehearsal) Who() string {
	if r.Entry == "" {
		return r.Team
	}
	return r.Team + ", " + r.Entry
}
