package record

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"pitwall/solverrun/contest/score"
)

// State is what the events come to.
type State struct {
	Teams map[TeamID]*Identity
	Tasks map[TaskID]*Task
	// Staged means that a start without a name begins no task.
	Staged   bool
	Programs map[SubmissionID]*Programs
	Targets  Targets
	// Published has the event in which a test's track was first made public.
	Published map[TestID]EventID
	// Disqualified are the rulings of that kind that stand.
	Disqualified []Event
	// Unfrozen means that the public may see the results of the freeze.
	Unfrozen bool
	// Pending are the parts that wait for their runs, the oldest first.
	Pending []PendingPart
	// UndoneBy has the number of the ruling that has taken an event back.
	UndoneBy map[Number]Number
	// Dropped has the reruns of which a part was given up.
	Dropped map[Number]bool
	// LastTest and LastSubmission are the highest IDs so far, also of events that were undone.
	LastTest       TestID
	LastSubmission SubmissionID

	// replaced holds the submissions whose runs for a rerun or a rejudging count.
	replaced map[cause]bool
}

type cause struct {
	event      EventID
	submission SubmissionID
}

// Counts reports whether an attempt may count. One that was ordered does so only once its part is applied.
func (s *State) Counts(attempt *Attempt) bool {
	return attempt.Cause == 0 || s.replaced[cause{attempt.Cause, attempt.Submission}]
}

// Identity is a team or a task under all the names that it has had.
type Identity struct {
	// Names ends with the present name.
	Names []string
	// Aliases are names that it had between two starts, or before the first. A receipt or a link may bear one.
	Aliases []string
	// Listed means that the file had it at the last start.
	Listed bool
}

// Name is the name at the last start that listed it.
func (i *Identity) Name() string { return i.Names[len(i.Names)-1] }

// Task is what the record knows of a task.
type Task struct {
	ID       TaskID
	Identity Identity
	// Shape is as the task was last judged while it was open. It is nil until the task is started.
	Shape *Shape
	// Full is false while an Olympiad has judged only its samples.
	Full bool
	// Tests and Submissions have all that the task ever had, each as it was last seen.
	Tests       map[TestID]Test
	Submissions map[SubmissionID]Submission
	// Listed are the submissions that it had when it was last judged. Late are those that came after the end.
	Listed, Late map[SubmissionID]bool
	// StartedIn is the event that started it, or 0.
	StartedIn EventID
	// Joined has the event in which a team first took part. It is 0 for a team that was admitted.
	Joined map[TeamID]EventID
	// Closed is nil for an open task. Reopened means that a closing of it has been undone.
	Closed   *Closed
	Reopened bool

	// shapedIn is the event that recorded Shape.
	shapedIn EventID
	// seated has the submission that was last listed in each seat.
	seated map[seat]SubmissionID
}

// seat is a place among a team's submissions to a task. At most one listed submission has it.
type seat struct {
	team   TeamID
	number int
}

func seatOf(submission Submission) seat { return seat{submission.Team, submission.Number} }

// Closed is a closed task: as it was last judged, with the rulings since.
type Closed struct {
	Number      Number
	System      score.System
	Shape       Shape
	Submissions map[SubmissionID]Submission
	// StruckBy is the ruling that has taken the task out of the contest, or 0.
	StruckBy Number

	shapedIn    EventID
	correctedIn map[TestID]EventID
}

// ShapedIn is the event that gave a test its present conditions.
func (c *Closed) ShapedIn(test TestID) EventID { return cmp.Or(c.correctedIn[test], c.shapedIn) }

// LastSeen is the submissions that the file had when the task was last judged, be they late or not.
func (t *Task) LastSeen() map[SubmissionID]bool {
	seen := maps.Clone(t.Listed)
	maps.Copy(seen, t.Late)
	return seen
}

// InForce is the shape that counts: that of the closing, or else the last one. It is nil before the start.
func (t *Task) InForce() *Shape {
	if t.Closed != nil {
		return &t.Closed.Shape
	}
	return t.Shape
}

// Programs are those of one submission.
type Programs struct {
	// ByTest has the program that was given for a test. An empty hash is a program that was never stored.
	ByTest map[TestID]ProgramHash
	// Whole is for all other tests. Latest is the last one that was taken in.
	Whole, Latest ProgramHash
	// Order lists them as they were first taken in, and Taken has those times.
	Order []ProgramHash
	Taken map[ProgramHash]time.Time
}

// PendingPart is a part that is neither applied nor dropped.
type PendingPart struct {
	ID   PartID
	Part Part
	// Number is that of its rerun or ruling.
	Number   Number
	IsRuling bool
}

// With applies a patch. A test whose group the shape lacks is left out, and reported through ok.
func (s Shape) With(patch Patch) (patched Shape, ok bool) {
	ok = true
	isRemoved := func(test Test) bool { return slices.Contains(patch.Removed, test.ID) }
	s.Tests = slices.DeleteFunc(slices.Clone(s.Tests), isRemoved)
	for _, test := range patch.Put {
		test.Group = s.groupLike(test.Group, patch.GroupNames)
		if test.Group < 0 {
			ok = false
			continue
		}
		index := slices.IndexFunc(s.Tests, func(old Test) bool { return old.ID == test.ID })
		if index < 0 {
			s.Tests = append(s.Tests, test)
		} else {
			s.Tests[index] = test
		}
	}
	return s, ok
}

// groupLike finds the shape's group that stands for a group of another shape, whose groups' names it takes.
// It goes by the name, or for a group without one by its place. It returns -1 if there is none.
func (s Shape) groupLike(index int, names []string) int {
	if index < len(s.Groups) && s.Groups[index].Name == names[index] {
		return index
	}
	if names[index] == "" {
		return -1
	}
	return slices.IndexFunc(s.Groups, func(group score.Group) bool { return group.Name == names[index] })
}

// InOrder lists submissions by their times, and those of one team at one time by their numbers.
func InOrder(submissions map[SubmissionID]Submission) []Submission {
	return slices.SortedFunc(maps.Values(submissions), func(a, b Submission) int {
		return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.Number, b.Number), cmp.Compare(a.ID, b.ID))
	})
}
