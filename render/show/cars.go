package show

import (
	"slices"
	"time"

	"pitwall/render"
	"pitwall/render/race"
)

const (
	// carRadius is that of the badge on a car.
	carRadius = 17
	// mostTags is the most cars whose names leave the track visible. More are known by their badges.
	mostTags = 8
)

// carBody points along the x axis, and is measured in carRadius.
var carBody = []render.Vec{
	{X: 2.3}, {X: 0.6, Y: 1.15}, {X: -1.5, Y: 1.3}, {X: -1.15}, {X: -1.5, Y: -1.3}, {X: 0.6, Y: -1.15},
}

func (h *heat) isOut(car race.Racer, at time.Duration) bool {
	return !car.Replay.Result.Valid() && h.stepAt(at) >= float64(car.Replay.Result.Steps)
}

func (h *heat) colorOf(car race.Racer, at time.Duration) render.Color {
	if h.isOut(car, at) {
		return h.scene.Theme.Border
	}
	return car.Shade(h.scene.Theme)
}

// drawCars puts the cars above all tags, and the leader on top.
func (h *heat) drawCars(st stage, at time.Duration, order []race.Standing) {
	if len(order) <= mostTags {
		h.drawTags(st, at)
	}
	camera := st.camera(h.viewAt(at))
	size := carRadius * st.scale
	for _, car := range h.stoppedLately(at) {
		position, _ := car.Pose(h.stepAt(at))
		age := eased(at-h.endOf(car), 0, momentTime/2)
		color := st.theme.Judged(car.Replay.Result.Valid())
		st.canvas.Disc(camera.ToScreen(position), between(2, 6, age)*size, render.Faded(color, 0.6*(1-age)))
	}
	for _, car := range slices.Backward(order) {
		position, facing := car.Pose(h.stepAt(at))
		centre := camera.ToScreen(position)
		st.canvas.Polygon(render.Shape(carBody, centre, facing.Times(1.12*size)), st.theme.Text)
		st.canvas.Polygon(render.Shape(carBody, centre, facing.Times(size)), h.colorOf(car.Racer, at))
		onStage := st.placeOfPixel(centre)
		st.badge(onStage.X, onStage.Y, carRadius, h.teams[car.Name])
	}
}
