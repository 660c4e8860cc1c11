package contest

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"pitwall/sim/words"
	"pitwall/solverrun/contest/inbox"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
)

// DecisionKind is a ruling's action, or one of the kinds below.
type DecisionKind string

// The kinds that are no rulings.
const (
	ClosingDecision DecisionKind = "closing"
	RerunDecision   DecisionKind = "rerun"
	ReceiptDecision DecisionKind = "receipt"
)

// Decision is a closing, a rerun, a ruling or a receipt, as people read it. A ruling's texts are fit for the public.
type Decision struct {
	Number  record.Number `json:"number"`
	Kind    DecisionKind  `json:"action"`
	Time    time.Time     `json:"time"`
	Summary string        `json:"summary"`
	// Reason is empty unless it is a ruling.
	Reason string `json:"reason,omitempty"`
	// Team, Task and Track are what it names, if anything.
	Team  string `json:"team,omitempty"`
	Task  string `json:"task,omitempty"`
	Track string `json:"track,omitempty"`
	// Undoes is the number that it takes back. UndoneBy is the ruling that has taken it back.
	Undoes   record.Number `json:"undoes,omitempty"`
	UndoneBy record.Number `json:"undone_by,omitempty"`
	// Unfinished means that some of its runs are still to be made.
	Unfinished bool `json:"unfinished,omitempty"`
	// Dropped means that a rerun was given up for some submissions, whose earlier results stand.
	Dropped bool `json:"dropped,omitempty"`

	// moved are the teams whose standing it has changed. It is nil where that is not known.
	moved []string
}

// IsRuling reports whether the jury has made it.
func (d Decision) IsRuling() bool {
	return d.Kind != ClosingDecision && d.Kind != RerunDecision && d.Kind != ReceiptDecision
}

// Title is its kind with its number, as in "Ruling 3".
func (d Decision) Title() string {
	switch d.Kind {
	case ClosingDecision:
		return fmt.Sprint("Closing ", d.Number)
	case RerunDecision:
		return fmt.Sprint("Rerun ", d.Number)
	case ReceiptDecision:
		return fmt.Sprint("Receipt ", d.Number)
	}
	return fmt.Sprint("Ruling ", d.Number)
}

// Date is the day on which it was made, by this computer's clock.
func (d Decision) Date() string { return d.Time.Local().Format(time.DateOnly) }

// Details is its summary, with its reason and what has become of it.
func (d Decision) Details() string {
	text := d.Summary
	if d.Reason != "" {
		text += " Reason: “" + d.Reason + "”"
	}
	if d.UndoneBy != 0 {
		return text + fmt.Sprintf(" (undone by ruling %d)", d.UndoneBy)
	}
	if d.Unfinished {
		return text + " (not finished)"
	}
	if d.Dropped {
		return text + " (given up, so earlier results stand where it was not complete)"
	}
	return text
}

// announcement is what the organiser is told as soon as a closing or a ruling is recorded.
func (d Decision) announcement() string {
	if d.Kind == ClosingDecision {
		return fmt.Sprintf("%s: %s Only a ruling changes it now; undo %d reopens it.", d.Title(), d.Summary, d.Number)
	}
	return d.Title() + " is recorded. If its runs are interrupted, the next start finishes them."
}

func (d Decision) String() string { return d.Title() + " of " + d.Date() + ": " + d.Details() }

// concerns reports whether a ruling belongs in a team's explanation. In frozen standings it belongs in all of them,
// since whom it has moved would tell of the hidden results.
func (d Decision) concerns(team string, s *Standings) bool {
	concernsAll := s.Frozen || d.moved == nil
	return d.IsRuling() && (concernsAll || d.Team == team || slices.Contains(d.moved, team))
}

func (s *situation) decisions() []Decision { return decisionsOf(s.file, s.history, s.state, s.names) }

// decisionsOf lists them in the order of their numbers.
func decisionsOf(file *spec.Contest, history record.Record, state *record.State, n names) (decisions []Decision) {
	byNumber := map[record.Number]*Decision{}
	for _, receipt := range file.Receipts {
		byNumber[receipt.Number] = describeReceipt(receipt)
	}
	for _, event := range history.Events {
		if event.IsNumbered() {
			byNumber[event.Number] = new(describe(event, n, byNumber))
		}
		if event.Effect != nil {
			moved := []string{}
			for _, id := range event.Effect.Teams {
				moved = append(moved, n.team(id))
			}
			byNumber[event.Effect.Ruling].moved = moved
		}
	}
	for _, pending := range state.Pending {
		byNumber[pending.Number].Unfinished = true
	}
	for _, number := range slices.Sorted(maps.Keys(byNumber)) {
		decision := *byNumber[number]
		decision.UndoneBy = state.UndoneBy[number]
		decision.Dropped = state.Dropped[number]
		decisions = append(decisions, decision)
	}
	return decisions
}

func describeReceipt(receipt inbox.Receipt) *Decision {
	d := &Decision{Number: receipt.Number, Kind: ReceiptDecision, Time: receipt.Arrived}
	d.Team = receipt.Team
	d.Task = receipt.Task
	switch {
	case receipt.Withdraws:
		d.Summary = d.Team + " withdraws its program."
	case d.Task == "":
		d.Summary = d.Team + " hands in " + receipt.Name + " as its program."
	default:
		d.Summary = d.Team + " hands in " + receipt.Name + " for task " + d.Task + "."
	}
	return d
}

func describe(event record.Event, n names, earlier map[record.Number]*Decision) Decision {
	d := Decision{Number: event.Number, Time: event.Time}
	if event.Closing != nil {
		d.Kind = ClosingDecision
		d.Task = n.task(event.Closing.Task)
		d.Summary = "Task " + d.Task + " is closed."
		return d
	}
	if event.Rerun != nil {
		d.Kind = RerunDecision
		d.Summary = "The " + event.Rerun.Summary + " are judged again with the programs of that day."
		return d
	}
	ruling := event.Ruling
	d.Kind = DecisionKind(ruling.Action)
	d.Reason = ruling.Reason
	d.Track = ruling.Track
	d.Undoes = ruling.Undoes
	if ruling.Team != 0 {
		d.Team = n.team(ruling.Team)
	}
	if ruling.Task != 0 {
		d.Task = n.task(ruling.Task)
	}
	d.Summary = d.summaryOf(ruling, earlier)
	return d
}

func (d Decision) summaryOf(ruling *record.Ruling, earlier map[record.Number]*Decision) string {
	switch ruling.Action {
	case record.Rejudge:
		sel := Ruling{Team: d.Team, Task: d.Task, Track: d.Track}.Selection()
		return "The " + sel.summary() + " are judged again with the stored programs."
	case record.Correct:
		if ruling.Correction.Struck {
			return "Task " + d.Task + " is struck, and no longer counts."
		}
		if patch := ruling.Correction.Patch; patch != nil && patch.Put == nil && patch.Removed != nil {
			return "The track " + d.Track + " is removed from task " + d.Task + ", and no longer counts."
		}
		if d.Track != "" {
			return "The track " + d.Track + " of task " + d.Task + " is corrected."
		}
		if dropped := ruling.Correction.Dropped; len(dropped) > 0 {
			return "Task " + d.Task + " is corrected, and no longer has the track " + words.Some(dropped, 5) + "."
		}
		return "Task " + d.Task + " is corrected."
	case record.Admit:
		return "The present entry of " + d.Team + " is admitted to task " + d.Task + "."
	case record.Disqualify:
		if d.Task != "" {
			return d.Team + " is disqualified from task " + d.Task + "."
		}
		return d.Team + " is disqualified."
	case record.Unfreeze:
		return "The freeze is lifted."
	case record.Undo:
		undone := earlier[ruling.Undoes]
		if undone == nil {
			return fmt.Sprintf("Receipt %d is taken back.", ruling.Undoes)
		}
		if undone.Kind == ReceiptDecision {
			return undone.Title() + ", of " + undone.Team + ", is taken back."
		}
		if undone.Kind == ClosingDecision {
			return "Task " + undone.Task + " is open again."
		}
		if undone.Kind == RerunDecision {
			return "The rerun of " + undone.Date() + " is taken back."
		}
		return undone.Title() + " is taken back."
	}
	return "Its action, " + string(ruling.Action) + ", is not known to this Pitwall."
}
