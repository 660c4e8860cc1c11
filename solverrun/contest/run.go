package contest

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/contest/score"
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
	r := &runner{Board: b, Options: opts, ready: map[*submission]*prepared{}, data: b.newSurveyor()}
	r.Jobs = cmp.Or(r.Jobs, solverrun.Slots())
	defer r.cleanUp()
	b.change(func(s *Standings) { s.Provisional = opts.Provisional })
	if opts.Rerun {
		if err := b.journal.append(line{Closed: b.journal.session, Void: b.journal.session}, nil); err != nil {
			return err
		}
	}
	const passes = 3
	for pass := 1; ; pass++ {
		plans, teams, err := r.pass(ctx, pass == 1)
		if err != nil {
			return err
		}
		if len(teams) > 0 && pass < passes {
			r.say("The files of " + words.List(teams) + " changed while the contest ran, so their runs are repeated.")
			r.cleanUp()
			continue
		}
		if len(teams) > 0 {
			r.say("The files of " + words.List(teams) + " keep changing. A solver should not write to its sources, or to a file that its command names.")
		}
		return r.finish(plans)
	}
}

type runner struct {
	*Board
	Options
	ready    map[*submission]*prepared
	data     *surveyor
	warnings sync.Map // the messages that were said already
}

// pass judges all that is missing, and names the teams whose solvers changed meanwhile.
func (r *runner) pass(ctx context.Context, first bool) (plans []*taskPlan, changed []string, err error) {
	policy, before := reuseLasting, newStamper(r.contest)
	if r.Provisional {
		policy = reuseSamples
	}
	plans, resumed := r.plan(before, r.data, policy)
	if r.count(resumed, resumed); resumed > 0 && first {
		r.say("Going on where the contest was interrupted, with " + words.Count(resumed, "result") + " kept.")
	}
	if err := r.data.update(); err != nil {
		return nil, nil, err
	}
	if err := cmp.Or(r.judgeAll(ctx, plans), r.data.update()); err != nil {
		return nil, nil, err
	}
	now := newStamper(r.contest)
	for _, p := range plans {
		if p.sealed && !slices.Equal(p.Entries, p.Results.Entries) {
			r.say("Task " + p.Name + " is final, so changes to its submissions are not judged.")
		}
		for i, sub := range p.submissions {
			if team := p.Entries[i].Team; !p.sealed && now.version(sub) != before.version(sub) && !slices.Contains(changed, team) {
				changed = append(changed, team)
			}
		}
	}
	return plans, changed, nil
}

func (r *runner) say(message string) { r.sayOnce(message, "") }

// sayOnce adds the end of a program's output, the first time that the message comes up.
func (r *runner) sayOnce(message, output string) {
	if _, said := r.warnings.LoadOrStore(message, true); !said && r.Say != nil {
		r.Say(strings.TrimSpace(message + "\n" + solverrun.Tail(output, "  | ", 5)))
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
	return r.journal.append(line{Closed: r.journal.session}, nil)
}
