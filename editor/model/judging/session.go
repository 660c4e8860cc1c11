// Package judging is the window's model of an open contest. It follows the contest's files and
// its store, whoever writes them, and can judge it. It needs no window.
package judging

import (
	"context"
	"errors"
	"sync"

	"pitwall/editor/model/event"
	"pitwall/render/site"
	"pitwall/solverrun/contest"
)

// State is a contest at one moment. It never changes.
type State struct {
	Board     *contest.Board
	Standings *contest.Standings
	Races     []contest.Race
	Liveries  site.Liveries
	// Notices lag behind while results come in, since they take a reading of every program.
	Notices []contest.Notice
	// Fault is why the contest cannot be read any more. The rest is then from before.
	Fault error

	logoFault error
}

// Session belongs to the window's goroutine.
type Session struct {
	// Changed is emitted with each new State, and when judging starts, speaks or ends.
	Changed event.Signal
	// State has no Board while no contest is open.
	State
	// Said is what the last judging had to say.
	Said []string

	post     event.Post
	workers  sync.WaitGroup
	unfollow context.CancelFunc
	pause    context.CancelFunc // nil unless the contest is being judged
	reread   chan struct{}
}

// New starts without a contest.
func New(post event.Post) *Session { return &Session{post: post, unfollow: func() {}} }

// Read opens a contest for Show. It may be called on any goroutine.
func Read(path string) (State, error) {
	board, err := site.Open(path)
	if err != nil {
		return State{}, err
	}
	state := State{Board: board}
	if err := state.rank(); err != nil {
		board.Close()
		return State{}, err
	}
	state.Liveries, state.logoFault = site.LiveriesOf(board.File)
	return state, nil
}

// Show takes the place of the open contest.
func (s *Session) Show(state State) {
	s.Close()
	ctx, unfollow := context.WithCancel(context.Background())
	s.State, s.Said, s.unfollow, s.reread = state, nil, unfollow, make(chan struct{}, 1)
	f := &follower{state: state, reread: s.reread, publish: func(next State) {
		s.post(func() {
			if ctx.Err() == nil {
				s.State = next
				s.Changed.Emit()
			}
		})
	}}
	s.workers.Go(func() { f.follow(ctx) })
	s.Changed.Emit()
}

// IsOpen reports whether there is a contest.
func (s *Session) IsOpen() bool { return s.Board != nil }

// Judging reports whether this window is judging the contest.
func (s *Session) Judging() bool { return s.pause != nil }

// Judge reads the contest anew and judges it. ended is called unless the contest is closed first.
// After a pause it gets neither a report nor an error.
func (s *Session) Judge(options contest.Options, ended func(*contest.Report, error)) {
	ctx, pause := context.WithCancel(context.Background())
	path, reread := s.Board.File.Path, s.reread
	whileOpen := func(do func()) {
		s.post(func() {
			if s.reread == reread {
				do()
				s.Changed.Emit()
			}
		})
	}
	options.Say = func(message string) { whileOpen(func() { s.Said = append(s.Said, message) }) }
	s.pause, s.Said = pause, nil
	s.Changed.Emit()
	s.workers.Go(func() {
		defer pause()
		askFor(reread)
		report, err := judge(ctx, path, options)
		askFor(reread)
		if errors.Is(err, context.Canceled) {
			err = nil
		}
		whileOpen(func() {
			s.pause = nil
			ended(report, err)
		})
	})
}

func askFor(reread chan<- struct{}) {
	select {
	case reread <- struct{}{}:
	default:
	}
}

func judge(ctx context.Context, path string, options contest.Options) (*contest.Report, error) {
	board, err := site.Open(path)
	if err != nil {
		return nil, err
	}
	defer board.Close()
	return board.Judge(ctx, options)
}

// Pause drops the runs under way. Their results are made at the next start.
func (s *Session) Pause() {
	if s.Judging() {
		s.pause()
	}
}

// Close waits until the contest's processes are gone and its store is closed.
func (s *Session) Close() {
	s.Pause()
	s.unfollow()
	s.workers.Wait()
	s.State, s.pause, s.reread = State{}, nil, nil
}
