//go:build unix

package contest_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pitwall/sim/simtest"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/record"
)

// season is a Grand Prix whose teams' programs all come as receipts. Each program is known by the energy that it leaves.
type season struct {
	*testing.T
	random *rand.Rand
	dir    string
	// weeks are started, and tracks are in the newest of them.
	weeks, tracks int
	byEnergy      map[int64]*inboxEntry
	entries       []*inboxEntry
}

type inboxEntry struct {
	number   record.Number
	team     string
	isUndone bool
}

func (s *season) withBoard(do func(*contest.Board) error) {
	s.Helper()
	text := "trusted = true\nwarmup = '200ms'\nteam = [{name = 'Apex'}, {name = 'Blue'}]\n"
	for week := 1; week <= s.weeks; week++ {
		text += fmt.Sprintf("[[task]]\nname = 'W%d'\ntracks = ['w%[1]d/*.map']\nformerly = []\n", week)
	}
	onBoard(s.T, simtest.WriteFile(s, s.dir, "season.toml", text), do)
}

func (s *season) deliver() {
	const bestEnergy = 166
	entry := &inboxEntry{team: []string{"Apex", "Blue"}[s.random.IntN(2)]}
	drifts := len(s.entries)
	script := "read track; echo " + strings.Repeat("D", drifts) + simtest.BestRoute
	s.withBoard(func(board *contest.Board) error {
		delivery := contest.Delivery{Team: entry.team, Arrived: time.Now().Add(-time.Second)}
		receipt, err := board.NewDesk().ReceivePath(delivery, simtest.WriteFile(s, s.dir, "mail/a.sh", script))
		entry.number = receipt.Number
		return err
	})
	s.byEnergy[bestEnergy-int64(drifts)] = entry
	s.entries = append(s.entries, entry)
}

func (s *season) addTrack() {
	s.tracks++
	track := strings.Replace(simtest.Example, "[(30,", fmt.Sprintf("[(900,%d,900,%[1]d,0), (30,", s.tracks), 1)
	simtest.WriteFile(s, s.dir, fmt.Sprintf("w%d/%d.map", s.weeks, s.tracks), track)
	s.judge(contest.Request{})
}

func (s *season) addWeek() {
	s.weeks++
	s.addTrack()
}

func (s *season) undo() {
	entry := s.entries[s.random.IntN(len(s.entries))]
	if !entry.isUndone {
		entry.isUndone = true
		s.judge(contest.Request{Ruling: &contest.Ruling{Action: record.Undo, Undoes: entry.number, Reason: "A slip"}})
	}
}

// judge checks the law: every result is one of a program of that team which has not been taken back.
func (s *season) judge(request contest.Request) {
	s.withBoard(func(board *contest.Board) error {
		report, err := board.Judge(s.Context(), contest.Options{Request: request})
		if err != nil {
			return err
		}
		for _, race := range report.Standings.Races() {
			for _, result := range slices.DeleteFunc(race.Results, func(r contest.Result) bool { return !r.Judged() }) {
				entry := s.byEnergy[result.Score.Energy]
				if entry == nil || entry.isUndone || entry.team != result.Team {
					s.Fatalf("%s has %+v in %s, which is of %+v", result.Team, result.Score, race.Title, entry)
				}
			}
		}
		return nil
	})
}

func TestAProgramThatIsTakenBackNeverCountsAgain(t *testing.T) {
	for seed := range uint64(12) {
		s := &season{T: t, random: rand.New(rand.NewPCG(seed, 2)), dir: t.TempDir(), byEnergy: map[int64]*inboxEntry{}}
		s.addWeek()
		s.deliver()
		start := func() { s.judge(contest.Request{}) }
		actions := []func(){s.deliver, s.deliver, s.undo, s.undo, start, start, s.addTrack, s.addWeek}
		for range 20 {
			actions[s.random.IntN(len(actions))]()
		}
	}
}
