package show

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/sim/words"
)

// The measures of the list of cars.
const (
	listTop   = 114
	listLeft  = trackWidth + 14
	listRight = stageWidth - 14
	// A row's energy and its gap end here.
	energyRight = listRight - 14
	gapRight    = energyRight - 104
)

// carList is the column beside the track.
type carList struct {
	stage
	height float64
}

// carRow is a line of the list.
type carRow struct {
	Team
	// figure is the energy, or a word in its place. It has the color.
	rank, gap, figure string
	color             render.Color
	// gauge is from 0 to 1.
	gauge float64
}

// orderTime lies between two changes of the list's order, so that it can be read.
const orderTime = 750 * time.Millisecond

// drawList has the cars in the order of its last change, with their present figures.
func (h *heat) drawList(list carList, at time.Duration, order []race.Standing) {
	const overtakeTime = 200 * time.Millisecond // short, since rows cover each other while they pass
	changed := at.Truncate(orderTime)
	before, now := h.rankingAt(changed-orderTime), h.rankingAt(at)
	share := eased(at, changed, changed+overtakeTime)
	if at >= h.Length {
		order = now
		share = 1
	}
	var leader race.Standing
	if len(order) > 0 {
		list.drawHead(now[0])
		leader = now[placeOf(now, order[0].Name)]
	}
	for i, car := range slices.Backward(order) { // the car that overtakes passes on top
		place := between(float64(placeOf(before, car.Name)), float64(i), share)
		list.draw(place, h.rowOf(now[placeOf(now, car.Name)], car.Rank, leader))
	}
	place := float64(len(order))
	for _, entrant := range h.entrants {
		if entrant.Replay == nil {
			list.draw(place, carRow{Team: entrant.Team, figure: "No start", color: list.theme.Muted})
			place++
		}
	}
}

func placeOf(ranking []race.Standing, team string) int {
	return slices.IndexFunc(ranking, func(standing race.Standing) bool { return standing.Name == team })
}

func (h *heat) rowOf(car race.Standing, rank int, leader race.Standing) carRow {
	const lowGauge = 0.1
	theme := h.scene.Theme
	row := carRow{Team: h.teams[car.Name], figure: "Out", color: theme.Bad}
	if car.Verdict != "" && car.Verdict != sim.Valid {
		return row
	}
	row.rank = strconv.Itoa(rank)
	row.figure = words.Number(car.State.Energy)
	row.gauge = float64(car.State.Energy) / float64(max(h.mostEnergy, 1))
	if gap := energyGap(car, leader); gap != 0 {
		row.gap = words.Signed(gap)
	}
	switch {
	case car.Verdict == sim.Valid:
		row.color = theme.Booster
	case row.gauge < lowGauge:
		row.color = theme.Checkpoint
	default:
		row.color = theme.Text
	}
	return row
}

// energyGap is how much more energy a car had than the leader, after as many checkpoints as both have reached.
func energyGap(car, leader race.Standing) int64 {
	if car.Verdict == sim.Valid && leader.Verdict == sim.Valid {
		return car.State.Energy - leader.State.Energy
	}
	shared := min(car.State.Checkpoints, leader.State.Checkpoints)
	if shared == 0 {
		return 0
	}
	energyOf := func(replay *sim.Replay) int64 { return replay.At(replay.StepOfCheckpoint(shared)).Energy }
	return energyOf(car.Replay) - energyOf(leader.Replay)
}

func (l carList) drawHead(leader race.Standing) {
	progress := fmt.Sprintf("Checkpoint %d of %d", leader.State.Checkpoints, len(leader.Replay.Track.Checkpoints()))
	l.text(listLeft+6, 44, progress, big(34, l.theme.Text), listRight-listLeft)
	column := plain(22, l.theme.Muted).Aligned(render.Right)
	l.text(gapRight, listTop-20, "gap", column, 80)
	l.text(energyRight, listTop-20, "energy", column, 100)
}

func (l carList) draw(place float64, row carRow) {
	const nameLeft = listLeft + 118
	top := listTop + place*l.height
	gaugeHeight := l.height / 10
	gaugeTop := top + l.height - 7 - gaugeHeight
	y := (top + gaugeTop) / 2
	middle := top + l.height/2 - 2
	size := min(0.56*l.height, 34)
	l.fill(listLeft, top, listRight-listLeft, l.height-4, 8, l.theme.Raised)
	l.text(listLeft+46, middle, row.rank, big(size, l.theme.Muted).Aligned(render.Right), 44)
	l.badge(listLeft+82, middle, min(0.4*l.height, 27), row.Team)
	nameRight := float64(gapRight)
	if row.figure == "" {
		nameRight = energyRight
	}
	if row.gap != "" {
		style := plain(0.8*size, l.theme.Muted).Aligned(render.Right)
		l.text(gapRight, y, row.gap, style, 90)
		nameRight -= min(style.Width(row.gap), 90) + 8
	}
	l.text(nameLeft, y, row.Name, big(size, l.theme.Text), nameRight-nameLeft)
	l.text(energyRight, y, row.figure, big(size, row.color).Aligned(render.Right), energyRight-gapRight-6)
	if row.rank == "" {
		return
	}
	l.fill(nameLeft, gaugeTop, energyRight-nameLeft, gaugeHeight, 2, l.theme.Ground)
	l.fill(nameLeft, gaugeTop, (energyRight-nameLeft)*row.gauge, gaugeHeight, 2, l.theme.Legible(row.Color))
}
