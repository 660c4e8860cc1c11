package solverrun

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"pitwall/sim/words"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/program"
)

const (
	// drainTime bounds the wait for pipes that something holds open even after the kill.
	drainTime = 100 * time.Millisecond
	// suspension is the oversleeping from which on Pitwall counts as having been suspended.
	suspension = 300 * time.Millisecond
)

// Usage is how a process tree ended and what it used. A zero figure is unknown.
type Usage struct {
	// Exit is for people. Status is the exit status of a process that ended by itself, or -1 after a signal.
	Exit   string
	Status int
	CPU    time.Duration
	// PeakMemory is the most memory that was measured, as [confine.Use] counts it.
	PeakMemory int64
}

// Crashed reports whether the process ended by itself, and not well.
func (u Usage) Crashed() bool { return u.Status != 0 }

func (u Usage) String() string {
	text := u.Exit + ", " + words.Duration(u.CPU) + " CPU"
	if u.PeakMemory > 0 {
		text += ", " + words.Bytes(u.PeakMemory) + " at peak"
	}
	return text
}

// process is a running program and everything that it starts.
type process struct {
	family *confine.Family
	limits confine.Limits
	// queued is explained at confine.Use.
	queued time.Duration
	stdin  *os.File
	stderr *countingPipe
	pipes  []*os.File
	copies sync.WaitGroup

	exited  chan struct{} // the program itself has ended, and exit and exitErr are set
	drained chan struct{} // and so has its stdout
	exit    confine.Exit
	exitErr error

	usage     Usage
	nextLook  time.Time // when the family is to be measured again
	awake     time.Time // when Pitwall was last known to run
	exceeded  string    // the limit that the family went over
	suspended bool
}

// start uses pipes of its own: those of os/exec close at the program's exit, and lose output.
func start(c program.Command, conditions confine.Conditions) (*process, error) {
	var ours, theirs [3]*os.File
	defer closeAll(theirs[:])
	for i := range ours {
		var err error
		ours[i], theirs[i], err = os.Pipe()
		if err != nil {
			closeAll(ours[:])
			return nil, c.Diagnose(err)
		}
	}
	ours[0], theirs[0] = theirs[0], ours[0]
	family, err := launch(c, conditions, theirs)
	if err != nil {
		closeAll(ours[:])
		return nil, c.Diagnose(err)
	}
	p := &process{
		family:   family,
		limits:   conditions.Limits,
		stdin:    ours[0],
		stderr:   newCountingPipe(ours[2]),
		pipes:    ours[:],
		exited:   make(chan struct{}),
		drained:  make(chan struct{}),
		nextLook: time.Now().Add(conditions.Limits.Pause(confine.Use{})),
		awake:    time.Now(),
	}
	go func() {
		p.exit, p.exitErr = family.Wait()
		close(p.exited)
	}()
	return p, nil
}

// read starts to pass the two outputs on.
func (p *process) read(stdout, stderr io.Writer) {
	p.copies.Go(func() { pump(stderr, p.stderr) })
	p.copies.Go(func() {
		pump(stdout, p.pipes[1])
		<-p.exited
		close(p.drained)
	})
}

func launch(c program.Command, conditions confine.Conditions, files [3]*os.File) (family *confine.Family, err error) {
	l := confine.Launch{
		Args: c.Args, HostArgs: c.SystemArgs(), Dir: c.Dir, Env: c.Env,
		Stdin: files[0], Stdout: files[1], Stderr: files[2],
	}
	// A program that was just written stays busy until every fork in between has run exec.
	for range 20 {
		family, err = confine.Start(l, conditions)
		if !errors.Is(err, syscall.ETXTBSY) {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	return family, err
}

var chunks = sync.Pool{New: func() any { return new([64 << 10]byte) }}

// pump keeps reading when the writer fails, so that the program never blocks on a full pipe.
func pump(to io.Writer, from io.Reader) {
	chunk := chunks.Get().(*[64 << 10]byte)
	defer chunks.Put(chunk)
	for {
		n, err := from.Read(chunk[:])
		if n > 0 {
			_, _ = to.Write(chunk[:n])
		}
		if err != nil {
			return
		}
	}
}

func closeAll(files []*os.File) {
	for _, file := range files {
		file.Close()
	}
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

// supervise holds the family to its limits until a time, and reports whether it got that far.
// It returns early once ctx ends or one of the two channels is closed.
func (p *process) supervise(ctx context.Context, until time.Time, ended, cut <-chan struct{}) bool {
	// A look at the family must not delay the deadline.
	const lastLook = 5 * time.Millisecond
	for {
		left := time.Until(until)
		wake := until
		if left > lastLook {
			p.measureIfDue()
			wake = slices.MinFunc([]time.Time{until, p.nextLook}, time.Time.Compare)
		}
		if p.exceeded != "" || ctx.Err() != nil || isClosed(ended) || isClosed(cut) {
			return false
		}
		if left <= 0 {
			return true
		}
		select {
		case <-time.After(time.Until(wake)):
		case <-ended:
		case <-cut:
		case <-ctx.Done():
		}
		p.noteAwake()
	}
}

// noteAwake also asks the wall clock, since the monotonic one stands still while a computer sleeps.
func (p *process) noteAwake() {
	now := time.Now()
	gap := max(now.Sub(p.awake), now.Round(0).Sub(p.awake.Round(0)))
	p.suspended = p.suspended || gap > confine.LongestPause+suspension
	p.awake = now
}

func (p *process) measureIfDue() {
	if time.Now().Before(p.nextLook) {
		return
	}
	p.noteAwake()
	// A family that is slow to measure must not pass for a suspension. A timer that is on time tells the two apart.
	began := p.awake
	var ranMeanwhile atomic.Bool
	timer := time.AfterFunc(suspension/10, func() { ranMeanwhile.Store(time.Since(began) < suspension) })
	use := p.family.Measure(false)
	timer.Stop()
	p.count(use)
	p.nextLook = time.Now().Add(p.limits.Pause(use))
	if ranMeanwhile.Load() {
		p.awake = time.Now()
	}
}

func (p *process) count(use confine.Use) {
	p.usage.CPU = max(p.usage.CPU, use.CPU)
	p.queued = max(p.queued, use.Queued)
	p.usage.PeakMemory = max(p.usage.PeakMemory, use.Memory)
	if p.exceeded == "" {
		p.exceeded = p.limits.Exceeded(use)
	}
}

// end kills the whole tree and waits for the rest of its output.
func (p *process) end() {
	byItself := isClosed(p.exited)
	if !isClosed(p.drained) || p.limits.Written > 0 {
		p.count(p.family.Measure(true))
	}
	p.family.Kill()
	<-p.exited
	giveUp := time.AfterFunc(drainTime, func() { closeAll(p.pipes) })
	p.copies.Wait()
	giveUp.Stop()
	closeAll(p.pipes)

	p.count(p.exit.Use)
	p.usage.Exit = "stopped by Pitwall"
	if byItself || p.exit.Status == 0 {
		p.usage.Exit = p.exit.Text
		p.usage.Status = p.exit.Status
	}
	if p.exitErr == nil && p.usage.Crashed() && p.exceeded == "" {
		p.exitErr = p.exit.Handicap
	}
}
