package results

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"pitwall/editor/model/racing"
	"pitwall/editor/ui"
	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/batch"
)

// carRow is a car at the present step. One without a route in view has no rank.
type carRow struct {
	*racing.Car
	standing race.Standing
}

// cars ranks the cars as the race goes. A click puts one in focus, and a click on its dot hides or shows it.
func (p *Panel) cars(buttons fyne.CanvasObject) *page {
	var ranked []carRow
	row := func(i int) ui.Row { return p.carRow(ranked[i]) }
	focus := func(i int) { p.race.SetFocus(ranked[i].Car) }
	rows := p.kit.NewRows(func() int { return len(ranked) }, row, focus)
	rows.OnChip = func(i int) { p.race.SetHidden(ranked[i].Car, !ranked[i].Hidden) }
	pg := p.newPage("Cars", container.NewBorder(nil, container.NewPadded(buttons), nil, nil, rows), func() {
		ranked = p.rankCars()
		rows.Refresh()
	})
	pg.wanted = func() bool {
		cars := p.race.Cars()
		return len(cars) > 1 || len(cars) == 1 && cars[0].Hidden
	}
	return pg
}

func (p *Panel) rankCars() (ranked []carRow) {
	byName := func(a, b *racing.Car) int { return strings.Compare(a.Name, b.Name) }
	cars := slices.SortedFunc(slices.Values(p.race.Cars()), byName)
	scene := race.Scene{Step: p.player.Step()}
	byReplay := map[*sim.Replay]*racing.Car{}
	var others []carRow
	for _, car := range cars {
		if racer, ok := p.race.Racer(car); ok {
			scene.Racers = append(scene.Racers, racer)
			byReplay[racer.Replay] = car
		} else {
			others = append(others, carRow{Car: car})
		}
	}
	if p.player.AtEnd() {
		scene.Step = race.Finished
	}
	for _, standing := range scene.Ranking() {
		ranked = append(ranked, carRow{byReplay[standing.Replay], standing})
	}
	return append(ranked, others...)
}

func (p *Panel) carRow(car carRow) ui.Row {
	row := ui.Row{Chip: car.Color, Logo: car.Logo, Text: car.Name, Marked: car.Car == p.race.Focus(), Off: car.Hidden}
	if car.Ghost {
		row.Chip = p.kit.Theme().Ghost
	}
	state := car.standing.State
	result, judged := p.race.Result(car.Car)
	switch {
	case car.standing.Rank > 0 && car.standing.Verdict == "":
		checkpoints := len(p.race.Track().Checkpoints())
		row.Detail = fmt.Sprintf("%d/%d   %s", state.Checkpoints, checkpoints, words.Number(state.Energy))
	case judged:
		row.Detail = result.Summary()
		row.Alarm = !result.Valid()
	case car.Run != nil && car.Run.Phase != batch.Ended:
		row.Detail = car.Run.Phase.String() + "…"
	}
	if car.standing.Rank > 0 && !row.Alarm && len(p.race.Cars()) > 1 {
		row.Text = fmt.Sprintf("%d.  %s", car.standing.Rank, row.Text)
	}
	return row
}
