package show

import (
	"cmp"
	"math"
	"slices"
	"time"

	"pitwall/render"
)

// tag is a car's name, which keeps clear of the other tags and of the cars. Its measures are those of the stage.
type tag struct {
	name string
	// at is the middle of the tag's left edge.
	car, at render.Vec
	width   float64
	// isLeft means that it has found no room right of its car.
	isLeft bool
}

const (
	tagHeight, tagTextSize = 40, 24
	// carReach is how far a car's body reaches from its middle.
	carReach = 2.4 * carRadius
	// A tag stays between these.
	tagsLeft, tagsRight = 10, trackWidth - 10
)

// newTag has no place yet.
func newTag(name string) tag {
	style := big(tagTextSize, render.Color{})
	name = style.FitName(name, 220)
	return tag{name: name, width: 28 + style.Width(name)}
}

func (t *tag) meets(other *tag) bool {
	return t.at.X < other.at.X+other.width && other.at.X < t.at.X+t.width
}

func (t *tag) covers(car render.Vec) bool {
	const slack = 1 // a tag that has stepped aside just touches the car
	isLevel := math.Abs(car.Y-t.at.Y) < tagHeight/2+carRadius
	return isLevel && car.X+carReach-slack > t.at.X && car.X-carReach+slack < t.at.X+t.width
}

// stepAside moves a tag past a car: to the right while there is room, and from then on to the left.
func (t *tag) stepAside(car render.Vec) {
	if !t.isLeft && car.X+carReach+t.width <= tagsRight {
		t.at.X = max(tagsLeft, car.X+carReach)
		return
	}
	if !t.isLeft {
		t.isLeft = true
		car = t.car
	}
	t.at.X = max(tagsLeft, min(car.X-carReach, tagsRight)-t.width)
}

func (t *tag) isInView() bool {
	return t.car.X > 0 && t.car.X < trackWidth && t.car.Y > listTop && t.car.Y < stageHeight
}

// tagsAt puts each tag right beside its car, whatever it covers there.
func (h *heat) tagsAt(st stage, at time.Duration) []tag {
	camera := st.camera(h.viewAt(at))
	tags := slices.Clone(h.tags)
	for i, racer := range h.scene.Racers {
		position, _ := racer.Pose(h.stepAt(at))
		t := &tags[i]
		t.car = st.placeOfPixel(camera.ToScreen(position))
		t.at.X = max(tagsLeft, min(t.car.X+carReach, tagsRight-t.width))
		t.at.Y = max(listTop+tagHeight/2, min(t.car.Y, stageHeight-tagHeight))
	}
	return tags
}

// cleared has the tags where they cover neither each other nor a car.
func cleared(tags []tag) []tag {
	aside := slices.Clone(tags)
	for round := 0; ; round++ {
		placed := slices.Clone(aside)
		spread(placed)
		isClear := true
		for i, t := range placed {
			if covered := slices.IndexFunc(tags, func(other tag) bool { return t.covers(other.car) }); covered >= 0 {
				aside[i].stepAside(tags[covered].car)
				isClear = false
			}
		}
		if isClear || round > len(tags)*len(tags) { // cars from edge to edge leave no room
			return placed
		}
	}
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
		for car, placed := range cleared(free) {
			tags[car].at = tags[car].at.Add(placed.at.Sub(free[car].at).Times(weight))
		}
	}
	return cleared(tags)
}

// drawTags leaves out those of cars that have left the picture.
func (h *heat) drawTags(st stage, at time.Duration) {
	tags := h.placedTags(st, at)
	for i, t := range tags {
		if t.isInView() {
			color := render.Faded(h.colorOf(h.scene.Racers[i], at), 0.7)
			endX := max(t.at.X+tagHeight/2, min(t.car.X, t.at.X+t.width-tagHeight/2))
			st.canvas.Line(st.at(t.car.X, t.car.Y), st.at(endX, t.at.Y), 2*st.scale, color)
		}
	}
	for i, t := range tags {
		if t.isInView() {
			color := h.colorOf(h.scene.Racers[i], at)
			st.fill(t.at.X, t.at.Y-tagHeight/2, t.width, tagHeight, tagHeight/2, color)
			st.text(t.at.X+14, t.at.Y, t.name, big(tagTextSize, render.InkOn(color)), t.width)
		}
	}
}
