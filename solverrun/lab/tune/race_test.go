package tune

import (
	"math/rand/v2"
	"testing"
)

// noisyCourse has one setting that is ahead of all others, by some standard deviations of a run's noise.
type noisyCourse struct {
	shares [][]float64
	runs   int
}

func newNoisyCourse(random *rand.Rand, settings, tracks, best int, lead float64) *noisyCourse {
	const noise = 0.02
	c := &noisyCourse{shares: make([][]float64, settings)}
	for range tracks {
		difficulty := 0.4 + 0.4*random.Float64()
		for setting := range settings {
			share := difficulty + noise*random.NormFloat64()
			if setting == best {
				share += lead * noise
			}
			c.shares[setting] = append(c.shares[setting], share)
		}
	}
	return c
}

func (c *noisyCourse) run(settings []int, first, end int) error {
	c.runs += len(settings) * (end - first)
	return nil
}

func (c *noisyCourse) share(setting, track int) float64 { return c.shares[setting][track] }

// tuneOften returns the share of tunings that find the best setting, and their mean and most runs.
func tuneOften(seed uint64, trials int, lead float64) (found, meanRuns float64, mostRuns int) {
	const settings, tracks, cores = 16, 60, 2
	random := rand.New(rand.NewPCG(seed, 0))
	p := planFor(settings, tracks, 0)
	for range trials {
		best := random.IntN(settings)
		c := newNoisyCourse(random, settings, tracks, best, lead)
		r := newRace(c, settings, p.choosing, p.budget, cores)
		_ = r.run()
		if r.ranking()[0] == best {
			found += 1 / float64(trials)
		}
		runs := c.runs + 2*(tracks-p.choosing)
		meanRuns += float64(runs) / float64(trials)
		mostRuns = max(mostRuns, runs)
	}
	return found, meanRuns, mostRuns
}

func TestItFindsTheBestOfSixteenWithAThirdOfTheGrid(t *testing.T) {
	if found, _, mostRuns := tuneOften(1, 400, 1); found < 0.95 || mostRuns > 16*60/3 {
		t.Errorf("it finds the best in %.1f %%, with up to %d runs", 100*found, mostRuns)
	}
}

func TestClearLosersGoEarly(t *testing.T) {
	if _, _, mostRuns := tuneOften(1, 50, 10); mostRuns > 16*firstTracks+30 {
		t.Errorf("it takes up to %d runs", mostRuns)
	}
}

func BenchmarkTuning(b *testing.B) {
	found, meanRuns, mostRuns := tuneOften(2027, 5000, 1)
	b.ReportMetric(100*found, "%-found")
	b.ReportMetric(meanRuns, "mean-runs")
	b.ReportMetric(float64(mostRuns), "most-runs")
	b.ReportMetric(0, "ns/op")
}
