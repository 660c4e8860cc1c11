package snake

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pitwall/sim/words"
)

// Label is what people call a snake. Unlike its name, it is never empty and never another snake's.
func (info *Info) Label(seq int) string { return info.labels()[seq] }

func (s Snake) shownName() string {
	return cmp.Or(strings.Join(strings.Fields(words.Printable(s.Name)), " "), "Nameless")
}

func (info *Info) labels() []string {
	labels := make([]string, len(info.Snakes))
	for seq, s := range info.Snakes {
		name := s.shownName()
		labels[seq] = name
		for n := 2; slices.Contains(labels[:seq], labels[seq]); n++ {
			labels[seq] = fmt.Sprintf("%s (%d)", name, n)
		}
	}
	return labels
}

// Labels names some snakes.
func (info *Info) Labels(seqs []int) (labels []string) {
	for _, seq := range seqs {
		labels = append(labels, info.Label(seq))
	}
	return labels
}

// Headline is the state of the game in a few words.
func (info *Info) Headline() string {
	switch names := info.Labels(info.Winners); {
	case info.Status == Waiting && info.living() >= info.Players:
		return "About to start"
	case info.Status == Waiting:
		return "Waiting for " + words.Count(info.Players-info.living(), "more player")
	case info.Status == Running && info.Awaited != nil:
		return fmt.Sprintf("Round %d is waiting for %s", info.Round, words.Some(info.Labels(info.Awaited), 3))
	case info.Status == Running:
		return fmt.Sprintf("Round %d of %d", info.Round, lastRound)
	case len(names) == 0:
		return "Nobody survived"
	case len(names) == 1:
		return names[0] + " wins"
	default:
		return words.Some(names, 3) + " share the win"
	}
}

// Order is the places in Snakes, the living and longest first.
func (info *Info) Order() []int {
	order := make([]int, len(info.Snakes))
	for i := range order {
		order[i] = i
	}
	worth := func(seq int) int {
		if !info.Snakes[seq].Alive {
			return 0
		}
		return info.Snakes[seq].Length
	}
	slices.SortStableFunc(order, func(a, b int) int { return worth(b) - worth(a) })
	return order
}

// Note is a snake's kind and fate.
func (info *Info) Note(seq int) string {
	switch s := info.Snakes[seq]; {
	case !s.Alive && info.Status == Waiting:
		return string(s.Kind) + " · left"
	case !s.Alive:
		return string(s.Kind) + " · dead"
	case slices.Contains(info.Winners, seq):
		return string(s.Kind) + " · winner"
	default:
		return string(s.Kind)
	}
}
