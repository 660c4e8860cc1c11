package contest

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"pitwall/sim/words"
	"pitwall/solverrun/contest/inbox"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/language"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
)

// Delivery is something that a team hands in.
type Delivery struct {
	// Task is empty for the team's own program.
	Team, Task string
	Arrived    time.Time
	// At, unless empty, is its time as a [[submission]] would give it.
	At string
	// Commands that are not given are found.
	Commands language.Commands
	// Withdraw ends the team's own program. It takes no task and no files.
	Withdraw bool
}

// Refusal is a delivery's own fault, in words that its team may read.
type Refusal struct{ error }

func refusef(format string, args ...any) error { return &Refusal{fmt.Errorf(format, args...)} }

// Desk takes deliveries in. It is safe for concurrent use.
type Desk struct {
	Board *Board
	// Standings is nil where they cannot be worked out. A closed task then takes a delivery, and holds it back.
	Standings *Standings
}

// NewDesk works also while law 6 stops the judging.
func (b *Board) NewDesk() Desk {
	standings, _ := b.Standings(false)
	return Desk{Board: b, Standings: standings}
}

// ReceivePath receives an archive, a folder or one file.
func (d Desk) ReceivePath(delivery Delivery, source string) (inbox.Receipt, error) {
	receipt, task, err := d.Check(delivery)
	if err != nil {
		return receipt, err
	}
	if disk.IsFolder(source) && disk.Within(disk.Real(source), d.Board.File.Dir) {
		return receipt, refusef("%s holds the contest itself; give the team a folder of its own", source)
	}
	parcel, err := d.Board.File.Inbox().Pack(source, task == nil || task.Kind == spec.SolverTask)
	if err != nil {
		return receipt, err
	}
	defer parcel.Discard()
	return d.Receive(delivery, filepath.Base(disk.Real(source)), parcel, program.WidestBounds())
}

// Receive stores a delivery for good. The parcel is nil for a withdrawal, and name is what its sender has called it.
func (d Desk) Receive(delivery Delivery, name string, parcel *inbox.Parcel, b program.Bounds) (inbox.Receipt, error) {
	receipt, task, err := d.Check(delivery)
	if err != nil {
		return receipt, err
	}
	receipt.Name = name
	if parcel != nil {
		commands, err := d.commandsFor(receipt.Team, task, delivery.Commands, parcel, b)
		if err != nil {
			return receipt, refusef("%s is refused: %w", name, err)
		}
		receipt.Build = commands.Build
		receipt.Run = commands.Run
	}
	return d.Board.File.Inbox().Add(receipt, parcel, func() (last inbox.Number, err error) {
		err = d.Board.store.DB.Read(func(tx *results.Tx) { last = record.LastNumber(tx) })
		return last, err
	})
}

// Check finds all that is wrong with a delivery, but for its files. It returns the receipt so far, and the task, which
// is nil for a team's own program.
func (d Desk) Check(delivery Delivery) (receipt inbox.Receipt, task *spec.Task, err error) {
	file := d.Board.File
	receipt = inbox.Receipt{Arrived: delivery.Arrived, Withdraws: delivery.Withdraw}
	if receipt.Team, err = d.FindTeam(delivery.Team); err != nil {
		return receipt, nil, err
	}
	if delivery.Task != "" {
		if task, err = writtenTask(file, delivery.Task); err != nil {
			return receipt, nil, &Refusal{err}
		}
		receipt.Task = task.Name
	}
	isForSolvers := func(task *spec.Task) bool { return task.Kind == spec.SolverTask }
	switch {
	case task == nil && !slices.ContainsFunc(file.Tasks, isForSolvers):
		return receipt, nil, refusef("no task takes a program, so name the task")
	case task != nil && d.Standings != nil && d.Standings.isClosed(task):
		return receipt, nil, refusef("task %s is closed", task.Name)
	case task != nil && d.Standings != nil && d.Standings.couldBeStudied(task):
		return receipt, nil, refusef("the tracks of task %s are published, so the team could have studied them; "+
			"take the entry in without a task, and admit it by a ruling", task.Name)
	case delivery.Withdraw:
		return receipt, nil, nil
	}
	receipt.IsTimeGiven = delivery.At != ""
	receipt.At, err = d.timeOf(delivery, task)
	if task == nil && file.System != score.GrandPrix && receipt.At > 0 {
		return receipt, nil, refusef("name the task, since a program without one counts at 0:00 in every task; " +
			"if you mean that, give it the time 0m")
	}
	receipt.IsFrozen = task != nil && file.Clock.IsFrozen(receipt.At) && !file.Clock.IsLate(receipt.At)
	return receipt, task, err
}

// FindTeam is a team's name as the file spells it.
func (d Desk) FindTeam(name string) (string, error) {
	var names []string
	for _, team := range d.Board.File.Teams {
		if isSameName(team.Name, d.TeamOf(name)) {
			return team.Name, nil
		}
		names = append(names, team.Name)
	}
	if names == nil {
		return "", refusef("there is no team named %q; first give it a [[team]] in the contest file", name)
	}
	return "", refusef("there is no team named %q; give it a [[team]] in the contest file, or choose among %s",
		name, words.Some(names, 20))
}

func (s *Standings) isClosed(written *spec.Task) bool {
	task := s.now.task(s.now.names.taskIDs[written])
	return task == nil || task.IsFrozen()
}

// couldBeStudied is true once the tracks of a task that guards them are published. The task must not be closed.
func (s *Standings) couldBeStudied(written *spec.Task) bool {
	return s.guardsTracks(written) && s.isPublished(s.now.task(s.now.names.taskIDs[written]))
}

func (d Desk) timeOf(delivery Delivery, task *spec.Task) (time.Duration, error) {
	file := d.Board.File
	switch {
	case delivery.At != "":
		return file.ParseTime(delivery.At)
	case file.Clock.Start.IsZero() && file.System != score.GrandPrix:
		return 0, refusef(`its time cannot be told; give the contest a start with a date, or give the time with --at`)
	case file.Clock.Start.IsZero():
		return d.latestTime(task), nil
	case task != nil && delivery.Arrived.Before(file.Clock.Start):
		return 0, refusef("the contest has not started yet")
	}
	return max(0, delivery.Arrived.Sub(file.Clock.Start)), nil
}

// latestTime lets a submission without a clock come after all that its task has.
func (d Desk) latestTime(task *spec.Task) (latest time.Duration) {
	if task == nil {
		return 0
	}
	for _, submission := range task.Submissions {
		latest = max(latest, submission.At)
	}
	for _, receipt := range d.Board.File.Receipts {
		if isSameName(receipt.Task, task.Name) && !d.Board.File.Clock.IsLate(receipt.At) {
			latest = max(latest, receipt.At)
		}
	}
	return latest
}

func (d Desk) isUndone(receipt inbox.Receipt) bool {
	return d.Standings != nil && d.Standings.now.state.UndoneBy[receipt.Number] != 0
}

// TeamOf is today's name of a team that has had a name. It is that name itself where there is no such team.
func (d Desk) TeamOf(name string) string {
	if d.Standings == nil {
		return name
	}
	return cmp.Or(d.Standings.now.received.teamOf(name), name)
}

// Acknowledge says in a sentence or two what a receipt means.
func (d Desk) Acknowledge(receipt inbox.Receipt) string {
	text := fmt.Sprintf("Receipt %d: ", receipt.Number)
	switch {
	case receipt.Withdraws:
		return text + receipt.Team + " sits out the tasks that start from now on."
	case receipt.Task == "" && d.Board.File.System != score.GrandPrix:
		return text + receipt.Name + " is now the program of " + receipt.Team + ". It counts at 0:00 in each task that takes it."
	case receipt.Task == "":
		return text + receipt.Name + " is now the program of " + receipt.Team + ". It changes no result so far."
	}
	text += receipt.Name + " of " + receipt.Team + ", for task " + receipt.Task
	if d.Board.File.System != score.GrandPrix || receipt.At > 0 {
		text += ", at " + clock(receipt.At)
	}
	if d.Board.File.Clock.IsLate(receipt.At) {
		return text + ". That is after the end, so it is not judged."
	}
	return text + "."
}

// Twin is a remark for the organiser if another team's receipt has the very same file, and else empty.
func (d Desk) Twin(receipt inbox.Receipt) string {
	hashOf := func(receipt inbox.Receipt) string {
		hash, _ := program.HashFile(filepath.Join(d.Board.File.Inbox().Dir, receipt.Archive)) // judging reports that
		return hash
	}
	ownHash := sync.OnceValue(func() string { return hashOf(receipt) })
	for _, other := range d.Board.File.Receipts {
		isRival := d.TeamOf(other.Team) != receipt.Team && other.Archive != "" && !d.isUndone(other)
		if isRival && other.Bytes == receipt.Bytes && hashOf(other) == ownHash() {
			return fmt.Sprintf("This is the same file as in receipt %d, of %s.", other.Number, other.Team)
		}
	}
	return ""
}
