package show

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"pitwall/render"
)

func TestNoTagCoversAnother(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tags := make([]tag, rapid.IntRange(1, 20).Draw(t, "cars"))
		for i := range tags {
			x := rapid.IntRange(0, 400).Draw(t, "x")
			y := rapid.SampledFrom([]int{140, 600, 610, 1040}).Draw(t, "y")
			tags[i] = tag{at: render.XY(float64(x), float64(y)), width: 200}
		}
		spread(tags)
		for i, a := range tags {
			overlaps := func(b tag) bool { return a.meets(&b) && math.Abs(a.at.Y-b.at.Y) < tagHeight }
			covers := slices.ContainsFunc(tags[:i], overlaps)
			if covers || a.at.Y < listTop || a.at.Y > stageHeight {
				t.Fatalf("tag %d of %v", i, tags)
			}
		}
	})
}

func TestNoTagCoversACarOfABunch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		corner := render.XY(rapid.Float64Range(20, trackWidth-320).Draw(t, "left"), 500)
		tags := make([]tag, rapid.IntRange(1, mostTags).Draw(t, "cars"))
		for i := range tags {
			x, y := rapid.Float64Range(0, 300).Draw(t, "x"), rapid.Float64Range(0, 100).Draw(t, "y")
			tags[i] = tag{car: corner.Add(render.XY(x, y)), width: 200}
			tags[i].at = render.XY(min(tags[i].car.X+carReach, tagsRight-200), tags[i].car.Y)
		}
		for _, placed := range cleared(tags) {
			if slices.ContainsFunc(tags, func(other tag) bool { return placed.covers(other.car) }) {
				t.Fatalf("%+v covers a car of %+v", placed, tags)
			}
		}
	})
}
