package solverrun

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"

	"pitwall/sim/words"
)

// drainTime bounds the wait for pipes that something holds open even after the kill.
const drainTime = 100 * time.Millisecond

// Usage is how a process tree ended and what it used. A zero figure is unknown.
type Usage struct {
	Exit       string        `json:"exit"`
	Crashed    bool          `json:"crashed"`
	CPU        time.Duration `json:"cpu_ns"`
	PeakMemory int64         `json:"peak_memory"`
}

func (u Usage) String() string {
	text := u.Exit + ", " + words.Duration(u.CPU) + " CPU"
	if u.PeakMemory > 0 {
		text += ", " + words.Megabytes(u.PeakMemory) + " at peak"
	}
	return text
}

// process is a running program and everything that it starts.
type process struct {
	cmd    *exec.Cmd
	family *family
	stdin  *os.File
	exited chan struct{} // the program itself has ended
	done   chan struct{} // and its stdout is drained
	pipes  []*os.File
	copies sync.WaitGroup
	usage  Usage
}

// start uses pipes of its own: those of os/exec close at the program's exit, and lose output.
func start(c Command, stdout, stderr io.Writer) (*process, error) {
	var ours, theirs [3]*os.File
	defer closeAll(theirs[:])
	for i := range ours {
		var err error
		if ours[i], theirs[i], err = os.Pipe(); err != nil {
			closeAll(ours[:])
			return nil, c.diagnose(err)
		}
	}
	ours[0], theirs[0] = theirs[0], ours[0]
	p := &process{stdin: ours[0], pipes: ours[:], exited: make(chan struct{}), done: make(chan struct{})}
	if err := p.launch(c, theirs); err != nil {
		closeAll(ours[:])
		return nil, c.diagnose(err)
	}
	go func() {
		_ = p.cmd.Wait() // the exit status is read from ProcessState
		close(p.exited)
	}()
	p.copies.Go(func() { pump(stderr, ours[2]) })
	p.copies.Go(func() {
		pump(stdout, ours[1])
		<-p.exited
		close(p.done)
	})
	return p, nil
}

func (p *process) launch(c Command, files [3]*os.File) (err error) {
	// A program that was just written stays busy until every fork in between has run exec.
	for range 20 {
		p.cmd = exec.Command(c.program(), c.Args[1:]...)
		p.cmd.Dir = c.Dir
		p.cmd.Env = append(p.cmd.Environ(), c.Env...)
		p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = files[0], files[1], files[2]
		if p.family, err = startFamily(p.cmd); !errors.Is(err, syscall.ETXTBSY) {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

// pump keeps reading when the writer fails, so that the program never blocks on a full pipe.
func pump(to io.Writer, from io.Reader) {
	chunk := make([]byte, 64<<10)
	for {
		n, err := from.Read(chunk)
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

// measure notes what the living processes have used, which is lost once they are killed.
func (p *process) measure() {
	cpu, memory := p.family.measure()
	p.usage.CPU, p.usage.PeakMemory = max(p.usage.CPU, cpu), max(p.usage.PeakMemory, memory)
}

// end kills the whole tree and waits for the rest of its output.
func (p *process) end() Usage {
	byItself := isClosed(p.exited)
	p.measure()
	p.family.kill()
	<-p.exited
	giveUp := time.AfterFunc(drainTime, func() { closeAll(p.pipes) })
	p.copies.Wait()
	giveUp.Stop()
	closeAll(p.pipes)

	state := p.cmd.ProcessState
	p.usage.CPU = max(p.usage.CPU, state.UserTime()+state.SystemTime())
	p.usage.PeakMemory = max(p.usage.PeakMemory, peakMemory(state))
	p.usage.Exit = "stopped by Pitwall"
	if byItself || state.Success() {
		p.usage.Exit, p.usage.Crashed = state.String(), !state.Success()
	}
	return p.usage
}

// Exec runs a helper, such as a build or a bot, until it exits or ctx ends, and then kills
// whatever it started. Both of its outputs go to log, which must be safe for concurrent use.
func Exec(ctx context.Context, c Command, log io.Writer) error {
	p, err := start(c, log, log)
	if err != nil {
		return err
	}
	p.stdin.Close()
	select {
	case <-p.exited:
	case <-ctx.Done():
		p.end()
		return context.Cause(ctx)
	}
	if usage := p.end(); usage.Crashed {
		return fmt.Errorf("%s ended with %s", c.Args[0], usage.Exit)
	}
	return nil
}

// BuildTime is how long a build may take.
const BuildTime = 60 * time.Second

// Build is Exec within BuildTime.
func Build(ctx context.Context, c Command, log io.Writer) error {
	ctx, cancel := context.WithTimeoutCause(ctx, BuildTime, errors.New("the build took more than 60 s"))
	defer cancel()
	return Exec(ctx, c, log)
}
