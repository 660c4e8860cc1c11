package contest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pitwall/solverrun/contest/record"
)

// Ruling is a decision of the jury as the organiser words it. Names that it does not need are empty.
type Ruling struct {
	Action            record.Action
	Team, Task, Track string
	// Undoes is the number that record.Undo takes back.
	Undoes record.Number
	Reason string
}

// Need is whether an action takes a name.
type Need int

// The needs.
const (
	Never Need = iota
	Optional
	Required
)

// Form says which names an action takes. Callers ask for the reason, and for Undo's number, themselves.
type Form struct {
	Action            record.Action
	Team, Task, Track Need
	// Effect says what it does, in a sentence.
	Effect string
}

// Forms lists the actions.
func Forms() []Form {
	return []Form{
		{
			Action: record.Rejudge, Team: Optional, Task: Optional, Track: Optional,
			Effect: "Runs the stored programs again.",
		},
		{
			Action: record.Correct, Task: Required, Track: Optional,
			Effect: "A closed task takes over the file's tracks, conditions and points.",
		},
		{
			Action: record.Admit, Team: Required, Task: Required,
			Effect: "Enters the team's present program, also in place of the one that it had.",
		},
		{
			Action: record.Disqualify, Team: Required, Task: Optional,
			Effect: "Lists the team without rank or points. The others move up.",
		},
		{
			Action: record.Undo,
			Effect: "Scores as if a ruling, a closing, a rerun or a receipt had never been.",
		},
		{
			Action: record.Unfreeze,
			Effect: "Lets everyone see the results of the freeze.",
		},
	}
}

// Check says what the ruling lacks, or has too much.
func (r Ruling) Check() error {
	forms := Forms()
	index := slices.IndexFunc(forms, func(form Form) bool { return form.Action == r.Action })
	if index < 0 {
		const actions = "rejudge, correct, admit, disqualify, undo, unfreeze or list"
		return fmt.Errorf("there is no action %q; choose %s", r.Action, actions)
	}
	form := forms[index]
	err := errors.Join(r.checkName("team", r.Team, form.Team), r.checkName("task", r.Task, form.Task),
		r.checkName("track", r.Track, form.Track))
	if err == nil && strings.TrimSpace(r.Reason) == "" && r.Action != record.Unfreeze {
		return errors.New("a ruling needs a reason, which the pages show")
	}
	return err
}

func (r Ruling) checkName(what, name string, need Need) error {
	if name == "" && need == Required {
		return fmt.Errorf("%s needs a %s", r.Action, what)
	}
	if name != "" && need == Never {
		return fmt.Errorf("%s takes no %s", r.Action, what)
	}
	return nil
}

// Selection is what the ruling names.
func (r Ruling) Selection() Selection {
	return Selection{Teams: oneOrNone(r.Team), Tasks: oneOrNone(r.Task), Tracks: oneOrNone(r.Track)}
}

func oneOrNone(name string) []string {
	if name == "" {
		return nil
	}
	return []string{name}
}
