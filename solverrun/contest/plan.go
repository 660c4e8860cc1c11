package contest

import (
	"fmt"
	"hash"

	"pitwall/solverrun/contest/score"
)

// reuse says which stored results may stand, besides those of final rounds.
type reuse int

const (
	reuseLasting reuse = iota // of this session, or of a submission with sources
	reuseSamples              // the same, but none of a scored test
	reuseAny                  // of any session, for looking at
)

// taskPlan is a task with the versions of what it depends on.
type taskPlan struct {
	*Task
	Results  Results
	sealed   bool     // it is final and all of its results are in
	versions []string // by entry
	targets  []string // by test
}

// plan starts the board afresh, with the stored results that may stand.
// It returns how many of them an interrupted session left.
func (b *Board) plan(stamps *stamper, data *surveyor, policy reuse) (plans []*taskPlan, resumed int) {
	rounds := make([]Results, len(b.contest.Tasks))
	for i, task := range b.contest.Tasks {
		p := &taskPlan{Task: task, Results: newResults(&task.Round)}
		if round := b.journal.rounds[task.Name]; task.final && round != nil {
			p.Results, p.sealed = newResults(round), true
		} else {
			p.stampAll(func(sub *submission) string { return fmt.Sprint(stamps.version(sub), data.edits(sub)) })
		}
		resumed += p.recall(b.journal, policy)
		plans, rounds[i] = append(plans, p), p.Results
	}
	b.change(func(s *Standings) { s.Rounds, s.Done, s.Total = rounds, 0, 0 })
	return plans, resumed
}

func (p *taskPlan) stampAll(versionOf func(*submission) string) {
	before := map[string]string{}
	for i, sub := range p.submissions {
		version := versionOf(sub)
		if team := p.Entries[i].Team; p.Kind == RoutesTask { // routes carry over
			version += before[team]
			before[team] = version
		}
		p.versions = append(p.versions, version)
	}
	for _, target := range p.Task.targets {
		p.targets = append(p.targets, versionOf(&submission{run: target}))
	}
}

func (p *taskPlan) stamp(entry, test int) string {
	return digest(func(h hash.Hash) {
		if fmt.Fprintln(h, p.versions[entry], p.maxTracks); test >= 0 {
			fmt.Fprintln(h, p.Tests[test].Hash, p.Tests[test].Limit, p.warmup)
		}
		if test >= 0 && p.Kind == TracksTask {
			fmt.Fprintln(h, p.targets[test])
		}
	})
}

func (p *taskPlan) recall(j *journal, policy reuse) (resumed int) {
	for entry := range p.Results.Entries {
		for test := -1; test < len(p.Results.Tests); test++ {
			record := j.records[p.Results.slot(entry, test)]
			if record == nil || test < 0 && record.Valid || !p.stands(record, entry, test, j, policy) {
				continue
			}
			if *p.Results.at(entry, test) = record; record.Session == j.session {
				resumed++
			}
		}
	}
	return resumed
}

func (p *taskPlan) stands(record *Record, entry, test int, j *journal, policy reuse) bool {
	switch {
	case policy == reuseSamples && test >= 0 && !p.Results.IsSample(test):
		return false
	case p.sealed:
		return true
	}
	lasts := record.Session > j.void && (policy == reuseAny || p.submissions[entry].sources != nil)
	return (lasts || record.Session == j.session) && record.Stamp == p.stamp(entry, test)
}

// Recall fills the board with the stored results of the solvers as they are now, and runs nothing.
// It reports whether an interrupted session is waiting to go on.
func (b *Board) Recall() (interrupted bool) {
	_, resumed := b.plan(newStamper(b.contest), b.newSurveyor(), reuseAny)
	return resumed > 0
}

// stage is a part of the judging. Only under Olympiad does the first hold anything.
type stage int

const (
	samplesStage stage = iota
	fullStage
)

// wanted lists the entries that a stage judges.
func (p *taskPlan) wanted(system score.System, s stage) (entries []int) {
	if p.sealed || s == samplesStage && system != score.Olympiad {
		return nil
	}
	scored, last := p.Results.scored(), map[string]int{}
	for i, attempt := range scored.Attempts {
		if system == score.GrandPrix || scored.AcceptedForTesting(attempt) {
			last[attempt.Team] = i + 1
		}
	}
	onlyLast := s == fullStage && (system == score.GrandPrix || system == score.Olympiad)
	for i, entry := range p.Entries {
		if p.Results.Failures[i] == nil && (!onlyLast || last[entry.Team] == i+1) {
			entries = append(entries, i)
		}
	}
	return entries
}

// missing reports whether a stage has yet to judge an entry on a test.
func (p *taskPlan) missing(s stage, entry, test int) bool {
	return p.Results.Records[entry][test] == nil && p.Results.Failures[entry] == nil && (s == fullStage || p.IsSample(test))
}
