package assets_test

import (
	"sync/atomic"
	"testing"

	"pitwall/assets"
	"pitwall/sim/simtest"
	"pitwall/sim/solve"
)

func TestEverySampleIsCanonicalAndSolvable(t *testing.T) {
	samples := assets.Samples()
	if len(samples) < 8 {
		t.Errorf("only %d samples", len(samples))
	}
	for _, sample := range samples {
		track := simtest.Track(t, string(sample.Text))
		var looks atomic.Int64
		report := solve.Solve(track, solve.Options{Spent: func() float64 { return float64(looks.Add(1)) / 800 }})
		if string(track.File()) != string(sample.Text) || !report.Best.Result.Valid() {
			t.Errorf("%s: %v", sample.Title, report)
		}
	}
}
