package lab

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Gain is the mean change of some tracks' shares.
type Gain struct {
	Mean float64
	// Low and High bound the 95 % interval of the mean on other tracks like these. They hold only if HasInterval.
	Low, High   float64
	HasInterval bool
}

// GainOf takes one change for each track. Repeats of a track must have been averaged, since they are not
// independent evidence.
func GainOf(changes []float64) Gain {
	if len(changes) == 0 {
		return Gain{}
	}
	gain := Gain{Mean: stat.Mean(changes, nil), HasInterval: len(changes) > 1}
	if !gain.HasInterval {
		return gain
	}
	count := float64(len(changes))
	spread := distuv.StudentsT{Sigma: 1, Nu: count - 1}.Quantile(1 - significance/2)
	reach := spread * stat.StdDev(changes, nil) / math.Sqrt(count)
	gain.Low = max(gain.Mean-reach, -1)
	gain.High = min(gain.Mean+reach, 1)
	return gain
}

// MayBeZero reports whether the interval leaves the direction open.
func (g Gain) MayBeZero() bool { return !g.HasInterval || g.Low <= 0 && g.High >= 0 }

// String is in points: "+1.20 points (+0.40 to +2.00)".
func (g Gain) String() string {
	text := Points(g.Mean) + " points"
	if g.HasInterval {
		text += " (" + Points(g.Low) + " to " + Points(g.High) + ")"
	}
	return text
}
