package solverrun

import (
	"strings"
	"testing"
	"time"
)

func TestAnExcerptHasTheTopOfAReport(t *testing.T) {
	chatter := strings.Repeat("thinking\n", 50)
	legend := strings.Repeat("legend\n", 50)
	for log, wantFirst := range map[string]string{
		chatter + "==7==ERROR: AddressSanitizer: heap-buffer-overflow\n" + legend: "==7==ERROR: AddressSanitizer",
		chatter + "panic: index out of range\n" + legend:                          "panic: index out of range",
		chatter + "Traceback\n" + strings.Repeat("frame\n", 8) + "KeyError\n":     "Traceback",
	} {
		if got := Excerpt(log, ""); !strings.HasPrefix(got, wantFirst) {
			t.Errorf("want %s first, got %s", wantFirst, got)
		}
	}
}

func TestOnlyASolverThatWaitedForACoreIsToldOfABusyComputer(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		elapsed, cpu, queued time.Duration
		isTold               bool
	}{
		"kept waiting":          {214 * ms, 45 * ms, 160 * ms, true},
		"asleep":                {214 * ms, 45 * ms, 2 * ms, false},
		"done long before":      {90 * ms, 20 * ms, 70 * ms, false},
		"more threads than fit": {214 * ms, 400 * ms, 400 * ms, false},
	} {
		hint := busyHint(&Outcome{Elapsed: c.elapsed, Usage: Usage{CPU: c.cpu}}, c.queued, 200*ms)
		if (hint != "") != c.isTold {
			t.Errorf("%s: got %q", name, hint)
		}
	}
}
