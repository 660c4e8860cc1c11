package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"pitwall/sim/words"
)

// Conclusion is what a comparison shows, spelled as in JSON output.
type Conclusion string

// The conclusions.
const (
	Better  Conclusion = "better"
	Worse   Conclusion = "worse"
	Unclear Conclusion = "unclear"
)

// significance is how rarely chance alone may give a result that counts.
const significance = 0.05

// Pair is a track that two versions have raced.
type Pair struct {
	Track *Track
	// Old and New have only the seeds that both have raced.
	Old, New Runs
	// Gain is the change of the track's share, which is the mean over its seeds.
	Gain float64
}

// Comparison is a new version against an old one, on the tracks that both have raced.
type Comparison struct {
	Old, New *Version
	// Pairs go from the largest loss to the largest gain.
	Pairs               []Pair
	Better, Worse, Same int
	// Broken counts the tracks on which a larger part of the runs fails than before, and Mended those with a smaller.
	Broken, Mended int
	OldTotals      Totals
	NewTotals      Totals
	Gain           Gain
	// P is the chance of so uneven a count of better and worse, if the versions were equally good.
	P          float64
	Conclusion Conclusion
}

// Compare holds a newer version against an old one. Both must have their Scores read. The conclusion comes from
// the sign test, which no single track can sway. The mean share must agree with it, so that many small gains do
// not hide a few failures.
func (h *History) Compare(old, newer *Version) Comparison {
	c := Comparison{Old: old, New: newer, Conclusion: Unclear}
	oldRuns, newRuns := map[TrackID]Runs{}, map[TrackID]Runs{}
	for id, runs := range newer.Scores {
		if old.Raced(id) {
			oldRuns[id] = old.Scores[id].SharedWith(runs)
			newRuns[id] = runs.SharedWith(old.Scores[id])
			c.add(h.Tracks[id], oldRuns[id], newRuns[id])
		}
	}
	words.SortNaturallyBy(c.Pairs, func(pair Pair) string { return pair.Track.Name })
	slices.SortStableFunc(c.Pairs, func(a, b Pair) int { return cmp.Compare(a.Gain, b.Gain) })
	changes := make([]float64, len(c.Pairs))
	for i, pair := range c.Pairs {
		changes[i] = pair.Gain
	}
	c.Gain = GainOf(changes)
	c.OldTotals = h.Totals(&Version{Scores: oldRuns}, nil)
	c.NewTotals = h.Totals(&Version{Scores: newRuns}, nil)
	c.P = signTest(c.Better, c.Worse)
	lead := 0
	if c.P < significance {
		lead = c.Better - c.Worse
	} else if c.failuresDecide() {
		lead = c.Mended - c.Broken
	}
	switch {
	case lead > 0 && c.Gain.Mean > 0:
		c.Conclusion = Better
	case lead < 0 && c.Gain.Mean < 0:
		c.Conclusion = Worse
	}
	return c
}

// signTest is the chance that tossed coins fall as unevenly as this.
func signTest(heads, tails int) float64 {
	if heads+tails == 0 {
		return 1
	}
	return min(1, 2*distuv.Binomial{N: float64(heads + tails), P: 0.5}.CDF(float64(min(heads, tails))))
}

// failuresDecide is a second sign test, in which small changes of energy cannot drown the failures. Its bound is
// stricter, since it gives chance a second try.
func (c Comparison) failuresDecide() bool { return signTest(c.Broken, c.Mended) < significance/5 }

func (c *Comparison) add(track *Track, old, newer Runs) {
	const rounding = 1e-12 // of two means of the same numbers
	pair := Pair{Track: track, Old: old, New: newer, Gain: newer.Share(track) - old.Share(track)}
	switch {
	case pair.Gain > rounding:
		c.Better++
	case pair.Gain < -rounding:
		c.Worse++
	default:
		pair.Gain = 0
		c.Same++
	}
	switch cmp.Compare(newer.Valid()*len(old), old.Valid()*len(newer)) {
	case -1:
		c.Broken++
	case 1:
		c.Mended++
	}
	c.Pairs = append(c.Pairs, pair)
}

// Counts is the tracks by their outcome, in words.
func (c Comparison) Counts() string {
	return words.Number(c.Better) + " better, " + words.Number(c.Worse) + " worse, " + words.Number(c.Same) + " same"
}

// Title is the conclusion as a heading.
func (c Comparison) Title() string {
	if c.Same > 0 && c.Same == len(c.Pairs) {
		return "The same"
	}
	title := strings.ToUpper(string(c.Conclusion[:1])) + string(c.Conclusion[1:])
	if c.Broken > 0 {
		return title + ", with new failures"
	}
	return title
}

// Reason says how the conclusion came about.
func (c Comparison) Reason() string {
	const fewest = 6 // tracks that must differ before the sign test can show anything
	chance := fmt.Sprintf("p = %.2g", c.P)
	if c.P < 0.001 {
		chance = "p < 0.001"
	}
	reason := ""
	switch differing := c.Better + c.Worse; {
	case len(c.Pairs) == 0:
		return "They have no track in common."
	case differing == 0:
		reason = "Both score the same on every track."
	case differing < fewest:
		reason = fmt.Sprintf("It takes at least %d tracks that differ to tell a change from chance.", fewest)
	case c.P >= significance && c.Conclusion != Unclear:
		reason = "Chance alone would rarely change so many failures."
	case c.P >= significance:
		reason = "Chance alone could give this (" + chance + ")."
	case c.Conclusion == Unclear:
		reason = "Most tracks went one way, and the total went the other."
	case c.Gain.MayBeZero():
		reason = "Chance alone would rarely give this count (" + chance + "), but a few tracks decide the mean gain."
	default:
		reason = "Chance alone would rarely give this (" + chance + ")."
	}
	return strings.Join(append([]string{reason}, c.Caveats()...), " ")
}

// Caveats are sentences on failures, and on all that makes the comparison less fair than it looks.
func (c Comparison) Caveats() (caveats []string) {
	if c.Broken > 0 {
		caveats = append(caveats, "It has new failures on "+words.Count(c.Broken, "track")+".")
	}
	if c.Mended > 0 {
		caveats = append(caveats, "It has fewer failures on "+words.Count(c.Mended, "track")+".")
	}
	if apart := len(c.New.Scores) - len(c.Pairs); apart > 0 {
		caveats = append(caveats, "Left out: "+words.Count(apart, "track")+" that only the new version has raced.")
	}
	if slices.ContainsFunc(c.Pairs, c.lacksSeeds) {
		caveats = append(caveats, "Only the seeds that both have raced are compared.")
	}
	if c.Old.Limit != c.New.Limit {
		before, now := words.Duration(c.Old.Limit), words.Duration(c.New.Limit)
		caveats = append(caveats, fmt.Sprintf("The time limit was %s, and is now %s.", before, now))
	}
	if before, now := variablesOf(c.Old), variablesOf(c.New); before != now {
		caveats = append(caveats, fmt.Sprintf("The variables were %s, and are now %s.", before, now))
	}
	caveats = slices.Concat(caveats, caveatsOf(c.Old, c.New), caveatsOf(c.New, c.Old))
	if c.Old.Project != c.New.Project && c.Old.Project != "" && c.New.Project != "" {
		caveats = append(caveats, "They are of different projects.")
	}
	return caveats
}

func (c Comparison) lacksSeeds(pair Pair) bool {
	id := pair.Track.ID
	return len(pair.Old) < len(c.Old.Scores[id]) || len(pair.New) < len(c.New.Scores[id])
}

func variablesOf(v *Version) string {
	return cmp.Or(words.Clip(strings.Join(slices.Sorted(slices.Values(v.Setup.Variables)), " "), 80), "none")
}

// caveatsOf are those that come from one side of a comparison.
func caveatsOf(v, other *Version) (caveats []string) {
	name := "This run"
	if v.ID != 0 {
		name = v.Name()
	}
	add := func(applies bool, text string) {
		if applies {
			caveats = append(caveats, name+" "+text+".")
		}
	}
	add(v.Progress != Whole && v.ID != 0, "is "+string(v.Progress))
	add(v.Setup.Confined && !other.Setup.Confined, "was confined, and the other not")
	add(v.Setup.Confined && v.Setup.Variables != nil, "had variables, which a contest would not pass")
	add(v.Setup.Busy > 0, "had a busy computer in "+words.Count(v.Setup.Busy, "run"))
	add(v.Setup.LateCrashes > 0, v.LateCrashText())
	add(v.Setup.Stale, "raced the binary of an earlier source")
	hasOtherBinary := v.Source != 0 && v.Source == other.Source && v.Setup.Binary != other.Setup.Binary
	isOfUnknownMake := v.Setup.Binary != "" && other.Setup.Binary != "" && v.Setup.Build == nil && !v.Setup.Stale
	add(
		hasOtherBinary && isOfUnknownMake,
		"has the same source as the other, but another binary, which Pitwall did not build",
	)
	add(v.Setup.Edited, "was edited during its runs")
	add(v.Setup.Imported && !other.Setup.Imported, "was imported, so it may have run on another computer")
	return caveats
}
