// Package builtin makes the built-in solver a process that speaks the protocol like any other.
package builtin

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strconv"
	"time"

	"pitwall/sim"
	"pitwall/sim/solve"
	"pitwall/solverrun"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/program"
)

// Name is what the built-in solver is called in results.
const Name = "Built-in"

const flag = "--be-the-built-in-solver"

// Command starts this very program as the solver, so that neither program needs the other.
// It searches on that many cores, or on all for 0.
func Command(cores int) program.Command {
	self, err := os.Executable()
	if err != nil {
		self = os.Args[0]
	}
	c := program.Command{Args: []string{self, flag}}
	if cores > 0 {
		c.Env = []string{"GOMAXPROCS=" + strconv.Itoa(cores)}
	}
	return c
}

// ServeIfAsked never returns in a process that Command started. Each main calls it first.
func ServeIfAsked() {
	if len(os.Args) != 2 || os.Args[1] != flag {
		return
	}
	if _, err := Serve(os.Stdin, os.Stdout, os.Stderr, Limit(), Seed()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	os.Exit(0)
}

// Limit is the time limit that the environment names, or the default.
func Limit() time.Duration {
	if ms, err := strconv.Atoi(os.Getenv(solverrun.TimeVariable)); err == nil && ms > 0 {
		return time.Duration(ms) * time.Millisecond
	}
	return confine.DefaultTime
}

// Seed is the seed that the environment names, or 1.
func Seed() uint64 {
	if seed, err := strconv.ParseUint(os.Getenv(solverrun.SeedVariable), 10, 64); err == nil {
		return seed
	}
	return 1
}

// Serve reads a track and prints ever better routes, the last one in time to count under limit.
// It reports whether it printed any. The search may still be winding down when it returns.
func Serve(in io.Reader, out, log io.Writer, limit time.Duration, seed uint64) (found bool, err error) {
	track, began, err := readTrack(in)
	if err != nil {
		return false, err
	}
	// The last route needs time to be built, judged and passed through the pipe.
	lastCall := limit - min(limit/4, 10*time.Millisecond+limit/100)
	search := max(lastCall/2, lastCall-limit/100-time.Duration(len(track.Fields()))*2*time.Microsecond)
	routes := make(chan sim.Route)
	reports := make(chan solve.Report, 1)
	over := make(chan struct{})
	defer close(over)
	go func() {
		reports <- solve.Solve(track, solve.Options{
			Seed: seed, Workers: runtime.GOMAXPROCS(0),
			Spent: func() float64 { return float64(time.Since(began)) / float64(search) },
			Found: func(r *sim.Replay) {
				select {
				case routes <- r.Trajectory.Route():
				case <-over:
				}
			},
		})
	}()
	for timeUp := time.After(lastCall - time.Since(began)); ; {
		select {
		case route := <-routes:
			if _, err := io.WriteString(out, string(route)+"\n"); err != nil {
				return found, err
			}
			found = true
		case report := <-reports:
			fmt.Fprintln(log, report)
			return found, nil
		case <-timeUp:
			fmt.Fprintln(log, timeUpText(found))
			return found, nil
		}
	}
}

func timeUpText(found bool) string {
	if found {
		return "The time is up. The last route is the best found."
	}
	return "The time is up. No valid route was found."
}

// readTrack returns as soon as the text is a whole track or can become none, since stdin stays open.
// The clock began when its first byte came.
func readTrack(in io.Reader) (track *sim.Track, began time.Time, err error) {
	var text []byte
	for chunk := make([]byte, 1<<20); ; {
		n, readErr := in.Read(chunk)
		text = append(text, chunk[:n]...)
		if began.IsZero() {
			began = time.Now()
		}
		last := readErr != nil || len(text) > sim.MaxTrackBytes
		if !last && !bytes.Contains(chunk[:n], []byte("]\n")) && !bytes.Contains(chunk[:n], []byte("]\r")) && n > 2 {
			continue
		}
		track, err = sim.ParseTrack(text)
		if err != nil && !last && mayBeUnfinished(err) {
			continue
		}
		if err != nil {
			if !errors.Is(readErr, io.EOF) {
				err = errors.Join(readErr, err)
			}
			return nil, began, fmt.Errorf("the track on stdin: %w", err)
		}
		return track, began, track.Raceable()
	}
}

// mayBeUnfinished reports whether more text might mend an error of ParseTrack.
func mayBeUnfinished(err error) bool {
	fault, isSyntax := errors.AsType[*sim.SyntaxError](err)
	return !isSyntax || fault.Unfinished
}
