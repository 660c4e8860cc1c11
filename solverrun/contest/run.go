package contest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/disk"
)

// Options steer Board.Run. The zero value is the default.
type Options struct {
	// Jobs is how many runs go at once; 0 for as many as the cores carry.
	Jobs int
	// Rerun ignores stored results, but for those of final tasks.
	Rerun bool
	// Provisional judges an Olympiad as far as during the contest.
	Provisional bool
	// Say and Progress are optional, and are called from several goroutines.
	Say      func(message string)
	Progress func(done, total int)
}

// Run judges whatever has no stored result that may stand. If ctx ends, the runs under way are
// dropped and the next Run goes on from there.
func (b *Board) Run(ctx context.Context, opts Options) error {
	if opts.Provisional && b.contest.System != score.Olympiad {
		return errors.New("only an Olympiad has provisional results")
	}
	r := &runner{Board: b, Options: opts, ready: map[*submission]*prepared{}}
	r.Jobs = cmp.Or(r.Jobs, solverrun.Slots())
	defer r.cleanUp()
	b.change(func(s *Standings) { s.Provisional = opts.Provisional })
	policy := reuseLasting
	if opts.Rerun {
		policy = reuseSession
		if err := b.closeSession(); err != nil {
			return err
		}
	}
	const passes = 3
	for pass := range passes {
		stamps := newStamper(b.contest)
		plans, resumed := b.plan(stamps, policy)
		if resumed > 0 && pass == 0 {
			r.say("Going on where the contest was interrupted, with " + words.Count(resumed, "result") + " kept.")
		}
		if err := r.judgeAll(ctx, plans); err != nil {
			return err
		}
		if !changed(plans, stamps) {
			return r.finish(plans)
		}
		r.cleanUp()
		r.say("A solver changed while the contest ran, so its runs are repeated.")
	}
	return errors.New("a solver's files keep changing while it runs; it must not write to its sources or to a file that its command names")
}

func (b *Board) closeSession() error { return b.journal.append(line{Closed: b.journal.session}, nil) }

func changed(plans []*taskPlan, before *stamper) bool {
	now := newStamper(before.Contest)
	for _, p := range plans {
		for _, sub := range p.submissions {
			if !p.final && now.named(sub) != before.named(sub) {
				return true
			}
		}
	}
	return false
}

type runner struct {
	*Board
	Options
	ready    map[*submission]*prepared
	warnings sync.Map // the messages that were said already
}

func (r *runner) say(message string) {
	if _, said := r.warnings.LoadOrStore(message, true); !said && r.Say != nil {
		r.Say(message)
	}
}

func (r *runner) finish(plans []*taskPlan) error {
	for _, p := range plans {
		if !p.sealed && !r.Provisional {
			if err := r.journal.append(line{Round: &p.Round}, nil); err != nil {
				return err
			}
		}
	}
	return r.closeSession()
}

// work is the runs of one test that are missing.
type work struct {
	plan    *taskPlan
	test    int
	entries []int
}

func (r *runner) judgeAll(ctx context.Context, plans []*taskPlan) error {
	for _, s := range []stage{samplesStage, fullStage} {
		if s == fullStage && r.Provisional {
			break
		}
		// Builds go first, since a compiler would take time from the solvers.
		if err := r.prepareAll(ctx, plans, s); err != nil {
			return err
		}
		var todo []work
		total := 0
		for _, p := range plans {
			wanted := p.wanted(r.contest.System, s)
			for test := range p.Tests {
				w := work{plan: p, test: test}
				for _, entry := range wanted {
					if p.missing(s, entry, test) {
						w.entries = append(w.entries, entry)
					}
				}
				todo, total = append(todo, w), total+len(w.entries)
			}
		}
		r.count(0, total)
		if err := r.judge(ctx, todo); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (r *runner) count(done, total int) {
	r.change(func(s *Standings) {
		if s.Done, s.Total = s.Done+done, s.Total+total; r.Progress != nil {
			r.Progress(s.Done, s.Total)
		}
	})
}

// judge goes track by track, so that each is read once and few are in memory.
func (r *runner) judge(ctx context.Context, todo []work) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(r.Jobs)
	for _, w := range todo {
		track := sync.OnceValues(func() (*sim.Track, error) { return r.contest.Track(w.plan.Tests[w.test]) })
		for _, entry := range w.entries {
			if groupCtx.Err() != nil {
				break
			}
			group.Go(func() error {
				mark, details, err := r.judgeOne(groupCtx, w.plan, entry, w.test, track)
				if err = cmp.Or(groupCtx.Err(), err); err != nil {
					return err
				}
				defer r.count(1, 0)
				return r.keep(w.plan, entry, w.test, mark, details)
			})
		}
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// Track reads a test's track, and refuses one that is no longer what it was.
func (c *Contest) Track(test Test) (*sim.Track, error) {
	track, err := disk.ReadRaceableTrack(c.TrackPath(test))
	if err == nil && HashOf(track) != test.Hash {
		return nil, fmt.Errorf("%s has changed since these results began", test.Name)
	}
	return track, err
}

// keep journals a result and puts it on the board.
func (r *runner) keep(p *taskPlan, entry, test int, mark score.Mark, details Details) error {
	record := &Record{
		slot: p.slot(entry, test), Mark: mark, Verdict: details.Result.Verdict, Steps: details.Result.Steps,
		Stamp: p.stamp(entry, test), Session: r.journal.session,
	}
	if err := r.journal.add(record, details); err != nil {
		return err
	}
	if test >= 0 || !mark.Valid {
		r.change(func(*Standings) { *p.Results.at(entry, test) = record })
	}
	return nil
}
