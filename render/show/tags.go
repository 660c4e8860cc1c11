package show

import (
	"cmp"
	"slices"
	"time"

	"pitwall/render"
)

// tag is a car's name, which keeps clear of the others'. Its measures are those of the stage.
type tag struct {
	car, at render.Vec
	width   float64
}

const tagHeight, tagTextSize = 40, 24

func (t *tag) meets(other *tag) bool {
	return t.at.X < other.at.X+other.width && other.at.X < t.at.X+t.width
}

func tagName(name string) string { return big(tagTextSize, render.Color{}).FitName(name, 220) }

func (h *heat) tagsAt(st stage, at time.Duration) []tag {
	camera := st.camera(h.viewAt(at))
	tags := make([]tag, len(h.scene.Racers))
	for i, racer := range h.scene.Racers {
		position, _ := racer.Pose(h.stepAt(at))
		t := tag{car: st.placeOfPixel(camera.ToScreen(position))}
		t.width = 28 + big(tagTextSize, render.Color{}).Width(tagName(racer.Name))
		t.at.X = max(10, min(t.car.X+2.4*carRadius, trackWidth-10-t.width))
		t.at.Y = max(listTop+tagHeight/2, min(t.car.Y, stageHeight-tagHeight))
		tags[i] = t
	}
	return tags
}

// spread moves tags up and down until none covers another.
func spread(tags []tag) {
	const rounds, gap = 60, tagHeight + 2
	order := make([]*tag, len(tags))
	for i := range tags {
		order[i] = &tags[i]
	}
	slices.SortStableFunc(order, func(a, b *tag) int { return cmp.Compare(a.at.Y, b.at.Y) })
	for round := range rounds + 1 {
		for i, lower := range order {
			for _, upper := range order[:i] {
				lack := upper.at.Y + gap - lower.at.Y
				if lack <= 0 || !lower.meets(upper) {
					continue
				}
				// In the last round only the lower one gives way, which leaves no overlap.
				if round < rounds {
					upper.at.Y = max(upper.at.Y-lack/2, listTop+tagHeight/2)
				}
				lower.at.Y = upper.at.Y + gap
			}
		}
	}
	for i, upper := range slices.Backward(order) { // back up from the lower edge
		floor := float64(stageHeight - tagHeight/2)
		for _, lower := range order[i+1:] {
			if upper.meets(lower) {
				floor = min(floor, lower.at.Y-gap)
			}
		}
		upper.at.Y = min(upper.at.Y, floor)
	}
}

// placedTags glides between the places of two beats, so that tags do not jump as their cars cross.
func (h *heat) placedTags(st stage, at time.Duration) []tag {
	const beatTime = 500 * time.Millisecond
	tags := h.tagsAt(st, at)
	beat := at.Truncate(beatTime)
	share := eased(at, beat, beat+beatTime)
	for i, weight := range []float64{1 - share, share} {
		free := h.tagsAt(st, beat+time.Duration(i)*beatTime)
		placed := slices.Clone(free)
		spread(placed)
		for car := range tags {
			tags[car].at.Y += weight * (placed[car].at.Y - free[car].at.Y)
		}
	}
	spread(tags)
	return tags
}

func (h *heat) drawTags(st stage, at time.Duration) {
	tags := h.placedTags(st, at)
	for i, racer := range h.scene.Racers {
		t := tags[i]
		color := h.colorOf(racer, at)
		st.canvas.Line(st.at(t.car.X, t.car.Y), st.at(t.at.X+tagHeight/2, t.at.Y), 2*st.scale, render.Faded(color, 0.7))
	}
	for i, racer := range h.scene.Racers {
		t := tags[i]
		color := h.colorOf(racer, at)
		st.fill(t.at.X, t.at.Y-tagHeight/2, t.width, tagHeight, tagHeight/2, color)
		st.text(t.at.X+14, t.at.Y, tagName(racer.Name), big(tagTextSize, render.InkOn(color)), t.width)
	}
}
