// Package judging is the window's model of an open contest. It follows the contest's files and
// its store, whoever writes them, and can judge it. It needs no window.
//
// [Read] loads a [State], and [Session.Show] makes it the open contest. From then on a goroutine posts a new State
// whenever the files or the results change. [Session.Judge] only writes results to the store, so they reach the
// window in the same way as those of another process.
package judging

import (
	"context"
	"errors"
	"slices"

	"pitwall/editor/model/event"
	"pitwall/editor/model/work"
	"pitwall/render/site"
	"pitwall/render/site/serve"
	"pitwall/solverrun/contest"
)

// State is a contest at one moment. It never changes.
type State struct {
	Board     *contest.Board
	Standings *contest.Standings
	Races     []contest.Race
	Arrivals  []contest.Arrival
	Liveries  site.Liveries
	// Notices lag behind while results come in, since they take a reading of every program.
	Notices []contest.Notice
	// Fault is why the contest cannot be read any more. The rest is then from before.
	Fault error

	logoFault error
}

// Session is the open contest, and the judging of it that this window has started.
// It belongs to the window's goroutine.
type Session struct {
	// Changed is emitted with each new State, when judging starts or ends, and when Said grows.
	Changed event.Signal
	// State has no Board while no contest is open.
	State
	// Said holds the messages of the last judging.
	Said []string
	// Server is nil unless this window serves the contest.
	Server *serve.Server

	post            event.Post
	follower, judge *work.Slot
	// reread asks the follower to read the contest file again.
	reread chan struct{}
}

// New starts without a contest.
func New(post event.Post) *Session {
	return &Session{post: post, follower: work.NewSlot(post), judge: work.NewSlot(post)}
}

// Read opens a contest for Show. It may be called on any goroutine.
func Read(path string) (State, error) { return readAfter(path, State{}) }

// readAfter keeps the logos of an earlier state while the teams are the same, since a photo is slow to read.
func readAfter(path string, earlier State) (State, error) {
	board, err := site.Open(path)
	if err != nil {
		return State{}, err
	}
	state := State{Board: board}
	if err := state.rank(); err != nil {
		board.Close()
		return State{}, err
	}
	state.Liveries = earlier.Liveries
	looks := site.LooksOf(state.Standings)
	hasSameTeams := earlier.Board != nil && slices.Equal(site.LooksOf(earlier.Standings), looks)
	if !hasSameTeams || earlier.logoFault != nil {
		state.Liveries, state.logoFault = site.LiveriesOf(looks)
	}
	return state, nil
}

// Show takes the place of the open contest, and stops its judging. The session then owns the state's Board.
func (s *Session) Show(state State) {
	s.judge.Drop()
	s.StopServing()
	s.State = state
	s.Said = nil
	s.reread = make(chan struct{}, 1)
	f := &follower{state: state, reread: s.reread}
	s.follower.Start(func(job *work.Job) func() {
		f.publish = func(next State) { s.update(job, func() { s.State = next }) }
		f.follow(job.Context)
		return nil
	})
	s.Changed.Emit()
}

// update changes the session from a job's goroutine.
func (s *Session) update(job *work.Job, change func()) {
	job.Post(func() {
		change()
		s.Changed.Emit()
	})
}

// IsOpen reports whether there is a contest.
func (s *Session) IsOpen() bool { return s.Board != nil }

// Judging reports whether this window is judging the contest.
func (s *Session) Judging() bool { return s.judge.Busy() }

// Judge reads the contest anew and judges it. ended is called unless the contest is closed first.
// After a pause it gets neither a report nor an error.
func (s *Session) Judge(options contest.Options, ended func(*contest.Report, error)) {
	path := s.Board.File.Path
	reread := s.reread
	s.judge.Start(func(job *work.Job) func() {
		options.Say = func(message string) { s.update(job, func() { s.Said = append(s.Said, message) }) }
		askFor(reread)
		report, err := judge(job.Context, path, options)
		askFor(reread)
		if errors.Is(err, context.Canceled) {
			err = nil
		}
		return func() {
			ended(report, err)
			s.Changed.Emit()
		}
	})
	s.Said = nil
	s.Changed.Emit()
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

// Reread shows a change of the contest's files at once.
func (s *Session) Reread() { askFor(s.reread) }

// Serve serves the contest until StopServing, or until it is closed.
func (s *Session) Serve(options serve.Options) (err error) {
	const mostSaid = 20
	options.Say = func(message string) {
		s.post(func() {
			s.Said = append(s.Said[max(0, len(s.Said)+1-mostSaid):], message)
			askFor(s.reread)
			s.Changed.Emit()
		})
	}
	s.Server, err = serve.Start(s.Board.File.Path, options)
	s.Changed.Emit()
	return err
}

// StopServing waits until the server's processes are gone.
func (s *Session) StopServing() {
	if s.Server != nil {
		s.Server.Close()
		s.Server = nil
		s.Changed.Emit()
	}
}

// Pause drops the runs under way. Their results are made at the next start.
func (s *Session) Pause() { s.judge.Stop() }

// Close waits until the contest's processes are gone and its store is closed.
func (s *Session) Close() {
	s.StopServing()
	s.judge.Close()
	s.follower.Close()
	s.State = State{}
}
