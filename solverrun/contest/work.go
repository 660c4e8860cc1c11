package contest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"pitwall/sim"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/disk"
)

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
			group.Go(func() error { return r.judgeAndKeep(groupCtx, w, entry, track) })
		}
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

func (r *runner) judgeAndKeep(ctx context.Context, w work, entry int, track func() (*sim.Track, error)) error {
	mark, details, err := r.judgeOne(ctx, w.plan, entry, w.test, track)
	stamp := w.plan.stamp(entry, w.test)
	if errors.Is(err, errNotStarted) {
		stamp, err = "", nil
	}
	if err = cmp.Or(ctx.Err(), err, r.data.ran(w.plan.submissions[entry])); err != nil {
		return err
	}
	defer r.count(1, 0)
	return r.keep(w.plan, entry, w.test, stamp, mark, details)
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
func (r *runner) keep(p *taskPlan, entry, test int, stamp string, mark score.Mark, details Details) error {
	record := &Record{
		slot: p.slot(entry, test), Mark: mark, Verdict: details.Result.Verdict, Steps: details.Result.Steps,
		Stamp: stamp, Session: r.journal.session,
	}
	if err := r.journal.add(record, details); err != nil {
		return err
	}
	if test >= 0 || !mark.Valid {
		r.change(func(*Standings) { *p.Results.at(entry, test) = record })
	}
	return nil
}
