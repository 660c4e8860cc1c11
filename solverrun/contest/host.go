package contest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gofrs/flock"

	"pitwall/solverrun/batch"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/results"
)

// ErrBusy is the error of a contest that is being judged already.
var ErrBusy = errors.New("another Pitwall is judging this contest, so nothing was done; try again when it has ended")

// host is the real machine: this computer, with a contest's store. It holds the contest's lock until it is closed.
type host struct {
	board   *Board
	options Options
	lock    *flock.Flock
	files   *diskFiles
	// place is nil until a job needs it.
	place confine.Place
	// hasWritten means that the report in the store is out of date.
	hasWritten bool

	mutex       sync.Mutex // guards the fields below, and the calls of Say and Progress
	said        map[string]bool
	done, total int
}

func (b *Board) newHost(options Options) (*host, error) {
	dir := b.File.ResultsDir()
	// A contest that has been moved gets no second store in its old place.
	if err := disk.MakeFolder(dir); err != nil {
		return nil, fmt.Errorf("cannot write in %s: %w", dir, disk.Cause(err))
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	isOurs, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot write in %s: %w", dir, disk.Cause(err))
	}
	if !isOurs {
		return nil, ErrBusy
	}
	files := newDiskFiles(b.File, b.shelf)
	return &host{board: b, options: options, lock: lock, files: files, said: map[string]bool{}}, nil
}

// close brings the report up to date, however the command has ended.
func (h *host) close() error {
	defer h.lock.Close()
	if !h.hasWritten {
		return nil
	}
	if err := h.board.refreshReport(); err != nil {
		return err
	}
	if !h.board.store.DB.Flush() {
		h.say("Another program is in the middle of reading results.db, so a part of the results stays in " +
			"results.db-wal until Pitwall next opens the contest. Copy the two only together.")
	}
	return nil
}

func (h *host) jobs() int { return cmp.Or(h.options.Jobs, batch.DefaultJobs()) }

func (h *host) today() files { return h.files }

func (h *host) record() (record.Record, error) { return h.board.read() }

// say says each message once.
func (h *host) say(message string) { h.sayWithOutput(message, "") }

// sayWithOutput adds some quoted lines of a program's output.
func (h *host) sayWithOutput(message, output string) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if !h.said[message] && h.options.Say != nil {
		h.options.Say(strings.TrimSpace(message + "\n" + output))
	}
	h.said[message] = true
}

// count adds to the jobs that are done and to their total.
func (h *host) count(done, total int) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.done += done
	h.total += total
	if h.options.Progress != nil {
		h.options.Progress(h.done, h.total)
	}
}

// check sets the sandbox up if a program from outside is about to run.
func (h *host) check(now *situation, jobs []job) error {
	runsOutsideProgram := func(each job) bool {
		hash := each.key.Program
		if each.at.task.Shape.Kind != spec.SolverTask {
			hash = each.key.Setting.Target
		}
		manifest := now.history.Manifest(hash)
		return manifest != nil && manifest.Builtin == ""
	}
	if h.place != nil || !slices.ContainsFunc(jobs, runsOutsideProgram) {
		return nil
	}
	var err error
	h.place, err = placeOf(h.board.File)
	return err
}

// CheckPlace says why this computer cannot run a contest's programs, if so.
func CheckPlace(file *spec.Contest) error {
	_, err := placeOf(file)
	return err
}

// placeOf is where a contest's programs run.
func placeOf(file *spec.Contest) (confine.Place, error) {
	if file.Trusted {
		return confine.Host{}, nil
	}
	if file.AccessFault != nil {
		return nil, file.AccessFault
	}
	visible := confine.Visibility{Paths: file.AllowedPaths, Variables: file.AllowedVariables, Secrets: file.Secrets()}
	place, err := confine.NewSandbox(visible)
	if _, isUnavailable := errors.AsType[*confine.UnavailableError](err); isUnavailable {
		const advice = "To run them with your own rights, write trusted = true at the top of the contest file"
		return nil, fmt.Errorf("%w. %s", err, advice)
	}
	return place, err
}

// prepareWriting must come before the first write, since only it can be interrupted while it waits.
func (h *host) prepareWriting(ctx context.Context) error {
	if err := h.board.store.DB.PrepareWriting(ctx, h.say); err != nil {
		return err
	}
	h.hasWritten = true
	return nil
}

func (h *host) begin(ctx context.Context, p *plan) error {
	if len(p.events) == 0 {
		return nil
	}
	if err := h.prepareWriting(ctx); err != nil {
		return err
	}
	store := func(lastReceipt record.Number) error {
		return h.board.store.DB.Write(func(tx *results.Tx) { h.addPlan(tx, p, lastReceipt) })
	}
	if !slices.ContainsFunc(p.events, record.Event.IsNumbered) {
		return store(0)
	}
	return h.board.File.Inbox().Locked(store)
}

func (h *host) addPlan(tx *results.Tx, p *plan, lastReceipt record.Number) {
	for _, manifest := range p.programs {
		tx.AddProgram(manifest)
	}
	for _, task := range p.after.tasks {
		h.addTracks(tx, task)
	}
	for _, event := range p.events {
		record.AddEventAfter(tx, event, lastReceipt)
	}
	if len(p.after.state.Pending) == 0 { // otherwise it would count runs that do not count yet
		writeReport(tx, p.after)
	}
}

// addTracks stores the tracks of a task's recorded tests, so that their files can be put away.
func (h *host) addTracks(tx *results.Tx, task *Task) {
	if task.draft == nil {
		return
	}
	for _, test := range task.draft.shape.Tests {
		if test.Track == "" || task.stored.Tests[test.ID].Track != test.Track || tx.HasTrack(test.Track) {
			continue
		}
		track, err := h.board.File.ReadTrack(*task.draft.tests[test.ID])
		if err != nil {
			tx.Fail(err)
			return
		}
		if tx.AddTrack(track) != test.Track {
			tx.Fail(errors.New(test.Name + " has changed since the contest was read; start again"))
		}
	}
}

func (h *host) add(ctx context.Context, event record.Event) error {
	if err := h.prepareWriting(ctx); err != nil {
		return err
	}
	return h.board.store.DB.Write(func(tx *results.Tx) { record.AddEvent(tx, event) })
}
