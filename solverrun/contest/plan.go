package contest

import (
	"errors"
	"maps"
	"slices"

	"pitwall/sim/words"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/program"
)

// plan is all that a command adds to the record before anything runs.
type plan struct {
	events []record.Event
	// programs are those that the events bring in.
	programs map[record.ProgramHash]*program.Manifest
	// before and after are the situations without and with the events. after counts the new parts as applied.
	before, after *situation
	// scope is where missing results are then run.
	scope scope
	// resumeAfter is the event after which pending parts are worked on. Earlier ones are left alone.
	resumeAfter record.EventID
	// notes are for the organiser. refusals say which results cannot be judged again, and stand.
	notes, refusals []string
}

// planner makes one plan. Its methods add events, and look at what they come to.
type planner struct {
	file    *spec.Contest
	history record.Record
	files   files
	request Request
	plan    *plan
	// now is the situation with the events so far.
	now *situation
	// retired is the result of retiredBlocks. It is nil until it is first needed.
	retired map[blockKey]record.ProgramHash
}

// makePlan returns an error if the request cannot be carried out. Nothing is then to be stored.
func makePlan(file *spec.Contest, history record.Record, today files, request Request) (*plan, error) {
	p, err := newPlanner(file, history, today, request)
	if err != nil {
		return nil, err
	}
	switch {
	case request.Ruling != nil:
		err = p.rule(*request.Ruling)
	case request.Rerun != nil && request.Rerun.isNarrow():
		err = p.narrowRerun(*request.Rerun)
	default:
		err = p.start()
	}
	if err != nil {
		return nil, err
	}
	p.plan.after = p.now
	return p.plan, nil
}

// newPlanner finds what is wrong with the file or with the names in the request. It reads no program that is new.
func newPlanner(file *spec.Contest, history record.Record, today files, request Request) (*planner, error) {
	if request.Provisional && file.System != score.Olympiad {
		return nil, errors.New("only an Olympiad has provisional results")
	}
	if len(file.Teams) == 0 {
		return nil, errors.New(file.Path + ": the contest has no [[team]]")
	}
	if file.TimeFault != nil {
		return nil, file.TimeFault
	}
	var look outlook
	for _, name := range request.Tasks {
		task, err := writtenTask(file, name)
		if err != nil {
			return nil, err
		}
		look.named = append(look.named, task)
	}
	now, err := survey(file, history, today, look)
	if err != nil {
		return nil, err
	}
	p := &planner{file: file, history: history, files: today, request: request, now: now}
	p.plan = &plan{before: now, programs: map[record.ProgramHash]*program.Manifest{}}
	p.plan.scope, err = now.scopeOf(request.selection())
	if err != nil {
		return nil, err
	}
	// Only a command that can finish what was interrupted goes on with it.
	isFull := func(task *Task) bool { return task.stored.Full }
	skipsScoredTests := request.Provisional && slices.ContainsFunc(now.tasks, isFull)
	if request.Ruling != nil || p.plan.scope.teams != nil || p.plan.scope.tests != nil || skipsScoredTests {
		p.plan.resumeAfter = history.LastEvent()
	}
	return p, p.checkBeginnings()
}

// selection is what the request names.
func (r Request) selection() Selection {
	switch {
	case r.Ruling != nil:
		return r.Ruling.Selection()
	case r.Rerun != nil && r.Rerun.isNarrow():
		return *r.Rerun
	}
	return Selection{Tasks: r.Tasks}
}

// isStart reports whether the request may begin and close tasks.
func (r Request) isStart() bool { return r.Ruling == nil && (r.Rerun == nil || !r.Rerun.isNarrow()) }

// keepsToStartedTasks is true for a rerun of what has changed, once there is something that can have changed.
// So it is for the live judging of a season. Neither must begin a task that the organiser has only prepared.
func (p *planner) keepsToStartedTasks() bool {
	rerun := p.request.Rerun
	isOfChanges := rerun != nil && rerun.Changed && rerun.Watch == nil
	return p.request.Live && isSeason(p.file) || isOfChanges && slices.ContainsFunc(p.now.tasks, (*Task).IsStarted)
}

// begins reports whether this command starts a task for the first time.
func (p *planner) begins(task *Task) bool {
	if !p.request.isStart() || task.IsStarted() || p.keepsToStartedTasks() {
		return false
	}
	if len(p.request.Tasks) > 0 {
		return p.plan.scope.hasTask(task.ID)
	}
	return task.Stage == StageDue
}

func (p *planner) checkBeginnings() error {
	var faults []error
	for _, task := range p.now.tasks {
		if p.begins(task) {
			faults = append(faults, task.draft.task.Fault)
		}
	}
	if isSeason(p.file) && len(p.request.Tasks) == 0 && errors.Join(faults...) != nil && slices.Contains(faults, nil) {
		const advice = "this start would begin several tasks; start one by its name to let the others wait"
		faults = append(faults, errors.New(advice))
	}
	hasStarted := slices.ContainsFunc(p.now.tasks, (*Task).IsStarted)
	ruling := p.request.Ruling
	needsNoResults := ruling != nil && (ruling.Action == record.Disqualify || p.file.Receipt(ruling.Undoes) != nil)
	if !p.request.isStart() && !hasStarted && !needsNoResults && len(p.history.Events) == 0 {
		faults = append(faults, errors.New("the contest has not been started, so it has no results yet"))
	}
	return errors.Join(faults...)
}

// add adds events to the plan, and surveys what they come to.
func (p *planner) add(events ...record.Event) error {
	p.plan.events = append(p.plan.events, events...)
	if len(events) == 0 && len(p.now.state.Pending) == 0 {
		return nil
	}
	history := p.history.With(p.plan.events...)
	history.Programs = maps.Clone(history.Programs)
	if history.Programs == nil {
		history.Programs = map[record.ProgramHash]func() *program.Manifest{}
	}
	for hash, manifest := range p.plan.programs {
		history.Programs[hash] = func() *program.Manifest { return manifest }
	}
	var err error
	p.now, err = survey(p.file, history, p.files, outlook{hopeful: true, since: p.plan.resumeAfter})
	return err
}

// take reads an entry as it is today, and makes it a part of the plan.
func (p *planner) take(entry *spec.Entry) (record.ProgramHash, error) {
	today, err := p.files.read(entry)
	if err != nil {
		return "", err
	}
	p.plan.programs[today.hash] = today.manifest
	return today.hash, nil
}

// note says a thing once, however often it is noted.
func (p *planner) note(text string) {
	if !slices.Contains(p.plan.notes, text) {
		p.plan.notes = append(p.plan.notes, text)
	}
}

// Preview is what a request would do.
type Preview struct {
	// Replaced counts the results that it would judge again, and Teams names whose they are.
	Replaced int
	Teams    []string
	// Closes names the tasks that it would close.
	Closes []string
	// Notes say what it would leave alone, and why.
	Notes []string
}

func (p *plan) preview() Preview {
	preview := Preview{Notes: slices.Concat(p.notes, p.refusals)}
	for _, event := range p.events {
		if event.Closing != nil {
			preview.Closes = append(preview.Closes, p.after.names.task(event.Closing.Task))
		}
	}
	for _, task := range p.after.tasks {
		for _, at := range task.wanted(p.after.file.System, !task.stored.Full) {
			if at.cell().orderedBy <= p.before.history.LastEvent() {
				continue
			}
			preview.Replaced++
			if !slices.Contains(preview.Teams, at.submission.Team) {
				preview.Teams = append(preview.Teams, at.submission.Team)
			}
		}
	}
	return preview
}

// describe names a submission in a message.
func (p position) describe() string {
	return p.submission.Team + ", task " + p.task.Name + ", submission " + words.Number(p.submission.Number)
}
