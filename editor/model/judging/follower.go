package judging

import (
	"context"
	"errors"
	"time"

	"pitwall/render/site"
	"pitwall/sim/words"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
)

// lookPause is the least time between two looks at the store.
const lookPause = 200 * time.Millisecond

var errGone = errors.New("the contest's file was moved, renamed or deleted, so these standings follow it no more; " +
	"open it where it is now")

// follower keeps a State up to date, on a goroutine of its own.
type follower struct {
	state   State
	version int64 // the board's version at the last look, or -1 if the board is new
	// noticed means that the notices are those of the present results.
	noticed bool
	// isGone means that the contest's file was missing at the last look.
	isGone  bool
	reread  <-chan struct{}
	publish func(State)
}

func (s *State) rank() error {
	standings, err := s.Board.Standings(false)
	if err != nil {
		return err
	}
	s.Standings = standings
	s.Races = standings.Races()
	s.Arrivals = standings.Arrivals()
	return nil
}

func (f *follower) follow(ctx context.Context) {
	defer func() { f.state.Board.Close() }()
	path := f.state.Board.File.Path
	faults := make(chan string, 8)
	watch, err := batch.NewWatch(ctx, func() batch.Inputs { return spec.Inputs(path) }, func(message string) {
		select {
		case faults <- message:
		default: // the first ones say enough
		}
	})
	var due <-chan struct{}
	var watchFaults []contest.Notice
	if err != nil {
		watchFaults = []contest.Notice{{Text: words.Sentence(err.Error())}}
	} else {
		due = watch.Due
	}
	f.version = -1
	for pause := time.Duration(0); ; {
		select {
		case <-ctx.Done():
			return
		case message := <-faults:
			watchFaults = append(watchFaults, contest.Notice{Text: message})
			f.noticed = false
		case <-due:
			watch.Begin()
			f.read()
			watch.End()
		case <-f.reread:
			f.read()
		case <-time.After(pause):
		}
		began := time.Now()
		if f.findFile() {
			f.look(watchFaults)
		}
		// A large contest is read more rarely, which leaves the cores to its runs.
		pause = max(lookPause, 8*time.Since(began))
	}
}

// findFile reports whether the contest's file is in its place. While it is not, the standings stay as they were. The
// open store would go on changing in a folder that has moved, but without the receipts that belong to it.
func (f *follower) findFile() bool {
	path := f.state.Board.File.Path
	wasGone := f.isGone
	f.isGone = !disk.Exists(path)
	switch {
	case f.isGone && !errors.Is(f.state.Fault, errGone):
		f.state.Fault = errGone
		f.state.Notices = nil
		f.publish(f.state)
	case wasGone && !f.isGone:
		f.read()
	}
	return !f.isGone
}

func (f *follower) read() {
	next, err := readAfter(f.state.Board.File.Path, f.state)
	if err != nil {
		f.state.Fault = err
	} else {
		f.state.Board.Close()
		next.Notices = f.state.Notices
		f.state = next
	}
	f.version = -1
	f.noticed = false
	f.publish(f.state)
}

// look publishes new standings if the results have changed. The notices are slow to work out, so they follow at
// the first look that finds no new results. others are added to them.
func (f *follower) look(others []contest.Notice) {
	version := f.state.Board.Version()
	resting := version == f.version || f.version < 0
	var err error
	if version != f.version {
		err = f.state.rank()
		f.noticed = false
	} else if f.noticed {
		return
	}
	f.version = version
	if resting && err == nil {
		f.state.Notices = append(f.state.Board.Notices(f.state.Standings), others...)
		if fault := f.state.logoFault; fault != nil {
			f.state.Notices = append(f.state.Notices, contest.Notice{Text: words.Sentence(fault.Error())})
		}
		for _, remark := range site.ColorRemarks(site.LooksOf(f.state.Standings)) {
			f.state.Notices = append(f.state.Notices, contest.Notice{Text: remark, Routine: true})
		}
		f.noticed = true
	}
	if err != nil {
		f.state.Fault = err
	}
	f.publish(f.state)
}
