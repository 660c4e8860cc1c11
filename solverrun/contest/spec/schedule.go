package spec

import (
	"math"
	"time"
)

// Endless is the Duration of a contest without an end.
const Endless time.Duration = math.MaxInt64

// Clock is when a contest runs.
type Clock struct {
	// Start is zero unless the file gives it with a date. Without a zone it is in that of this computer.
	Start    time.Time
	Duration time.Duration
	// From FreezeAt on, which counts from the start, the public sees no results. That holds only if HasFreeze.
	FreezeAt  time.Duration
	HasFreeze bool
}

// Phase is where a moment lies in a contest.
type Phase int

// The phases. A contest without a Start is always Running.
const (
	Before Phase = iota
	Running
	Ended
)

// PhaseAt is the phase at a moment.
func (c Clock) PhaseAt(now time.Time) Phase {
	switch {
	case c.Start.IsZero():
		return Running
	case now.Before(c.Start):
		return Before
	case c.IsLate(now.Sub(c.Start)):
		return Ended
	}
	return Running
}

// End is zero unless there are a start and a duration.
func (c Clock) End() time.Time {
	if c.Start.IsZero() || c.Duration == Endless {
		return time.Time{}
	}
	return c.Start.Add(c.Duration)
}

// IsLate reports whether a time since the start is after the end.
func (c Clock) IsLate(at time.Duration) bool { return at > c.Duration }

// IsFrozen reports whether a time since the start falls into the freeze.
func (c Clock) IsFrozen(at time.Duration) bool { return c.HasFreeze && at >= c.FreezeAt }

// holdFreeze keeps a freeze that has begun, so that making the contest longer uncovers nothing.
func (l *loader) holdFreeze() {
	for i := range l.Receipts {
		if receipt := &l.Receipts[i]; receipt.IsFrozen {
			l.Clock.FreezeAt = min(l.Clock.FreezeAt, l.TimeOf(receipt))
		}
	}
}

func (l *loader) readClock() {
	l.readStart()
	l.Clock.Duration = l.span("/duration", l.file.Duration, Endless)
	freeze := l.span("/freeze", l.file.Freeze, 0)
	l.Clock.HasFreeze = freeze > 0
	l.Clock.FreezeAt = max(0, l.Clock.Duration-freeze)
	if l.Clock.HasFreeze && l.Clock.Duration == Endless {
		l.add("/freeze", "freeze is counted back from the end, so it needs a duration")
	}
	if l.start == nil {
		return
	}
	start, ok := l.start.clockTime()
	if !ok || !start.hasDate {
		return
	}
	l.Clock.Start = start.Time
	if !start.hasZone {
		year, month, day := start.Date()
		hour, minute, second := start.Clock()
		l.Clock.Start = time.Date(year, month, day, hour, minute, second, start.Nanosecond(), time.Local)
	}
}
