package solverrun

import "pitwall/sim"

// Ending is why a run has no route that counts, spelled as in JSON.
type Ending string

// The endings.
const (
	Crashed   Ending = "crashed"
	TimedOut  Ending = "timed_out"
	OverLimit Ending = "over_limit"
	// GaveUp is a solver that has ended well, but printed no route.
	GaveUp Ending = "gave_up"
)

// Endings lists them all.
func Endings() []Ending { return []Ending{Crashed, TimedOut, OverLimit, GaveUp} }

// Title is the ending as a heading. It is empty for any other text.
func (e Ending) Title() string {
	switch e {
	case Crashed:
		return "Crashed"
	case TimedOut:
		return "Timed out"
	case OverLimit:
		return "Over a limit"
	case GaveUp:
		return "Gave up"
	}
	return ""
}

// Ending is empty unless the verdict is that no route came. It is not known for a run that was read from a store.
func (o *Outcome) Ending() Ending {
	switch {
	case o.Result.Verdict != sim.NoRoute:
		return ""
	case o.Exceeded:
		return OverLimit
	case o.TimedOut:
		return TimedOut
	case o.Usage.Crashed():
		return Crashed
	}
	return GaveUp
}
