package serve

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/inbox"
	"pitwall/solverrun/contest/spec"
)

// retryPause is how long it waits before it tries again what the computer has failed at.
const retryPause = 30 * time.Second

// judge has a board of its own, whose writes reach the follower as those of another process do.
type judge struct {
	*Server
	own   *contest.Board
	tried map[inbox.Number]bool
	// stuck is what was missing when a turn last got nothing done, and stuckAt is when.
	stuck   lack
	stuckAt time.Time

	mutex sync.Mutex
	said  map[string]bool
}

// lack tells two states of a contest apart, as far as there is something to judge.
type lack struct {
	done, total, receipts int
	edited                time.Time
}

func (s *Server) judge(ctx context.Context) {
	own, err := contest.Open(s.newest.Load().file)
	if err != nil {
		s.options.Say("Nothing is judged: " + err.Error())
		return
	}
	defer own.Close()
	j := &judge{Server: s, own: own, tried: map[inbox.Number]bool{}, said: map[string]bool{}}
	for ctx.Err() == nil {
		now := s.newest.Load()
		if j.takeTurn(ctx, now) || j.tryProgram(ctx, now) {
			continue
		}
		select {
		case <-ctx.Done():
		case <-now.replaced:
		case <-time.After(time.Second):
		}
	}
}

// say says each thing once, although each turn is a judging of its own.
func (j *judge) say(message string) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if !j.said[message] {
		j.said[message] = true
		j.options.Say(message)
	}
}

// takeTurn reports whether it has got something done.
func (j *judge) takeTurn(ctx context.Context, now *snapshot) bool {
	s := now.desk.Standings
	done, total := s.StartedResults()
	missing := lack{done, total, len(now.file.Receipts), stampOf(now.file).modified}
	isDue := func(task *contest.Task) bool { return task.Stage == contest.StageDue && !s.IsSeason() }
	hasWork := done < total || slices.ContainsFunc(s.Tasks, isDue) || s.HasNewNames()
	if !hasWork || now.phase == spec.Before || missing == j.stuck && time.Since(j.stuckAt) < retryPause {
		return false
	}
	options := contest.Options{Request: contest.Request{Live: true}, Jobs: j.options.Jobs, Say: j.say}
	report, err := j.own.With(now.file).Judge(ctx, options)
	switch {
	case errors.Is(err, contest.ErrBusy) || ctx.Err() != nil:
		return false
	case err != nil:
		j.say("Nothing is judged: " + err.Error())
	case report.Judged > 0:
		return true
	}
	j.stuck = missing
	j.stuckAt = time.Now()
	return false
}

// tryProgram rehearses the oldest of the teams' own programs that has not been tried, and reports whether it has.
func (j *judge) tryProgram(ctx context.Context, now *snapshot) bool {
	var oldest *inbox.Receipt
	for _, arrivals := range now.arrivals() {
		for _, each := range arrivals {
			isUntried := each.Task == "" && each.Tone == contest.Waiting && !j.tried[each.Receipt.Number]
			if isUntried && (oldest == nil || each.Receipt.Number < oldest.Number) {
				oldest = each.Receipt
			}
		}
	}
	if oldest == nil {
		return false
	}
	j.tried[oldest.Number] = true
	rehearsal, err := j.own.With(now.file).Try(ctx, *oldest, nil)
	if err == nil {
		j.say(rehearsal.Who() + ": " + rehearsal.Fate.Title() + ". " + rehearsal.Message)
	} else if ctx.Err() == nil {
		j.say("A program could not be tried: " + err.Error())
	}
	j.isStale.Store(true)
	return true
}
