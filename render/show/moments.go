package show

import (
	"cmp"
	"slices"
	"time"

	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/sim/words"
)

// momentTime is how long the end of a car's race is announced.
const momentTime = 2 * time.Second

// endOf is when a car stops. It lies beyond the race for one that wanders on.
func (h *heat) endOf(car race.Racer) time.Duration {
	return time.Duration(float64(h.Length) * float64(car.Replay.Result.Steps) / max(h.steps, 1))
}

// stoppedLately lists the cars that are being announced, the earliest first.
func (h *heat) stoppedLately(at time.Duration) (cars []race.Racer) {
	for _, car := range h.scene.Racers {
		if end := h.endOf(car); end <= min(at, h.Length) && at < end+momentTime {
			cars = append(cars, car)
		}
	}
	slices.SortStableFunc(cars, func(a, b race.Racer) int { return cmp.Compare(h.endOf(a), h.endOf(b)) })
	return cars
}

func newsOf(car race.Racer) string {
	switch result := car.Replay.Result; result.Verdict {
	case sim.Valid:
		return "Finishes with " + words.Number(car.Replay.At(result.Steps).Energy)
	case sim.OutOfEnergy:
		return "Runs dry"
	default:
		return result.Verdict.Title()
	}
}

// drawMoments lets a banner slide in and out for each car that has just stopped. They pile up from the lower edge.
func (h *heat) drawMoments(st stage, at time.Duration) {
	const width, height, slideTime, most = 720, 56, 250 * time.Millisecond, 5
	top := float64(stageHeight - 20)
	cars := h.stoppedLately(at)
	for _, car := range cars[max(0, len(cars)-most):] {
		age := at - h.endOf(car)
		shown := eased(age, 0, slideTime) - eased(age, momentTime-slideTime, momentTime)
		left := between(-width-st.corner.X/st.scale, 20, shown)
		top -= (height + 6) * shown
		color := st.theme.Judged(car.Replay.Result.Valid())
		middle := top + height/2
		st.fill(left, top, width, height, 10, render.Mix(st.theme.Panel, color, 0.25))
		st.badge(left+36, middle, 21, h.teams[car.Name])
		st.text(left+70, middle, car.Name, big(30, st.theme.Text), 350)
		st.text(left+width-18, middle, newsOf(car), big(30, color).Aligned(render.Right), 270)
	}
}
