package serve

import (
	"context"
	"os"
	"slices"
	"sync"
	"time"

	"pitwall/render/site"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/inbox"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
)

const (
	// lookPause is the least time between two looks at the contest.
	lookPause = 100 * time.Millisecond
	// rereadPause is how long an edit of a track or a statement may go unnoticed.
	rereadPause = 10 * time.Second
)

// snapshot is the contest at one moment.
type snapshot struct {
	file *spec.Contest
	// desk has the whole standings, of which a team may see only its own part.
	desk  contest.Desk
	phase spec.Phase
	// isPaused means that the file has a mistake, so that this one is from before and lacks the newest receipts.
	isPaused bool
	frame    site.Frame
	liveries site.Liveries
	pages    *site.Pages
	// arrivals are by team.
	arrivals func() map[string][]contest.Arrival
	// replaced is closed when there is a newer snapshot.
	replaced chan struct{}

	mutex sync.Mutex
	// answers has the pages that were asked for, so that each is made once.
	answers map[string]func() (*answer, error)
}

// takeSnapshot leaves the last one in place if it fails.
func (s *Server) takeSnapshot(file *spec.Contest, isPaused bool) error {
	board := s.board.With(file)
	moment := time.Now()
	whole, public, err := board.Live(moment)
	if err != nil {
		return err
	}
	now := &snapshot{file: file, desk: contest.Desk{Board: board, Standings: whole}, replaced: make(chan struct{})}
	now.phase = file.Clock.PhaseAt(moment)
	now.isPaused = isPaused
	now.answers = map[string]func() (*answer, error){}
	now.arrivals = sync.OnceValue(func() map[string][]contest.Arrival { return arrivalsByTeam(whole) })
	now.frame = site.NewFrame(file.Name, true)
	now.frame.Clock = clockOf(file.Clock, now.phase)
	last := s.newest.Load()
	now.liveries = s.liveriesOf(site.LooksOf(whole), last)
	if now.pages, err = site.NewPages(board, public, now.liveries, now.frame); err != nil {
		return err
	}
	given, err := giveLinks(now.desk)
	if err != nil {
		return err
	}
	if last != nil { // the first links are the caller's to tell
		s.sayNewLinks(given)
	}
	if now.phase != spec.Before {
		if err := now.pages.RecordPublication(); err != nil {
			return err
		}
	}
	s.newest.Store(now)
	if last != nil {
		close(last.replaced)
	}
	return nil
}

// liveriesOf reads the logos only if the teams have changed. last may be nil.
func (s *Server) liveriesOf(looks []site.Look, last *snapshot) site.Liveries {
	if last != nil && slices.Equal(site.LooksOf(last.desk.Standings), looks) {
		return last.liveries
	}
	liveries, err := site.LiveriesOf(looks)
	if err != nil {
		s.options.Say(words.Sentence(err.Error()))
	}
	return liveries
}

func arrivalsByTeam(s *contest.Standings) map[string][]contest.Arrival {
	byTeam := map[string][]contest.Arrival{}
	for _, arrival := range s.Arrivals() {
		byTeam[arrival.Team] = append(byTeam[arrival.Team], arrival)
	}
	return byTeam
}

func clockOf(clock spec.Clock, phase spec.Phase) *site.Clock {
	const layout = "2 Jan 15:04 MST"
	end := clock.End()
	switch {
	case phase == spec.Before:
		text := "It starts on " + clock.Start.Format(layout) + "."
		return &site.Clock{Text: text, Before: "It starts in ", Until: clock.Start.UnixMilli()}
	case phase == spec.Ended:
		return &site.Clock{Text: "The contest has ended."}
	case !end.IsZero():
		return &site.Clock{Text: "It ends on " + end.Format(layout) + ".", After: " left", Until: end.UnixMilli()}
	}
	return nil
}

// stamp differs whenever the contest has to be read again.
type stamp struct {
	modified    time.Time
	size        int64
	lastReceipt inbox.Number
	period      time.Time
}

func stampOf(file *spec.Contest) stamp {
	s := stamp{period: time.Now().Truncate(rereadPause)}
	// Reading the contest reports what fails here.
	s.lastReceipt, _ = file.Inbox().Last()
	if info, err := os.Stat(file.Path); err == nil {
		s.modified = info.ModTime()
		s.size = info.Size()
	}
	return s
}

// follower keeps a server's snapshot up to date.
type follower struct {
	*Server
	read    stamp
	version int64
	// fault is the last one that was said.
	fault string
}

func (s *Server) follow(ctx context.Context) {
	f := follower{Server: s}
	for pause := lookPause; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		began := time.Now()
		f.look()
		// A large contest is read more rarely, which leaves the cores to its runs.
		pause = max(lookPause, 3*time.Since(began))
	}
}

func (f *follower) look() {
	now := f.newest.Load()
	file := now.file
	stamp, version := stampOf(file), f.board.Version()
	isStale := f.isStale.Swap(false)
	if !isStale && stamp == f.read && version == f.version && file.Clock.PhaseAt(time.Now()) == now.phase {
		return
	}
	f.version = version
	if stamp == f.read {
		f.sayOnce(f.takeSnapshot(file, now.isPaused), false)
		return
	}
	f.read = stamp
	err := f.reread(file.Path)
	f.sayOnce(err, true)
	if err != nil {
		_ = f.takeSnapshot(file, true) // the clock goes on with the last good file
	}
}

func (f *follower) reread(path string) error {
	file, err := site.Load(path)
	if err != nil {
		return err
	}
	if err := f.check(file); err != nil {
		return err
	}
	return f.takeSnapshot(file, false)
}

// sayOnce says a fault unless it has said it last. With isAllWell, no fault means that the last one is mended.
func (f *follower) sayOnce(err error, isAllWell bool) {
	switch {
	case err != nil && err.Error() != f.fault:
		f.fault = err.Error()
		f.options.Say(f.describeFault())
	case err == nil && isAllWell && f.fault != "":
		f.fault = ""
		f.options.Say("The contest can be read again.")
	}
}

func (f *follower) describeFault() string {
	if dir := f.newest.Load().file.Dir; !disk.IsFolder(dir) {
		return dir + " is gone, so no upload is taken. Move it back, or serve the contest anew from its new place."
	}
	return "Uploads are still taken, but none is judged until this is mended: " + f.fault
}
