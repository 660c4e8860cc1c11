package show

import (
	"slices"
	"strconv"
	"time"

	"pitwall/render"
)

// AddPodium raises the first three ranks, the last of them first. Teams that tie share a step.
func (s *Show) AddPodium(rows []Row) {
	const riseTime = 900 * time.Millisecond
	var steps [][]Row // the best first
	for _, row := range rows {
		if last := len(steps) - 1; last >= 0 && steps[last][0].Rank == row.Rank {
			steps[last] = append(steps[last], row)
		} else if row.Rank <= 3 {
			steps = append(steps, []Row{row})
		}
	}
	for rising := range slices.Backward(steps) {
		s.Slides = append(s.Slides, Slide{Length: riseTime, Waits: true, draw: func(st stage, at time.Duration) {
			st.text(stageWidth/2, 90, s.name, big(64, st.theme.Text).Aligned(render.Centred), stageWidth-2*margin)
			if len(steps) == 2 { // the right one is missing
				st.corner.X += 290 * st.scale
			}
			st.step(rising, steps[rising], eased(at, 0, riseTime))
			for i := rising + 1; i < len(steps); i++ {
				st.step(i, steps[i], 1)
			}
		}})
	}
}

func (s stage) step(index int, rows []Row, risen float64) {
	const width, mostNames = 560, 4
	rank := rows[0].Rank
	x := stageWidth/2 + [...]float64{0, -width - 20, width + 20}[index]
	medal := [...]render.Color{render.RGB(0xf6c445), render.RGB(0xc5ccd8), render.RGB(0xd08b55)}[rank-1]
	top := between(stageHeight+500, [...]float64{600, 710, 800}[rank-1], risen)
	s.fill(x-width/2, top, width, 2*stageHeight, 16, render.Mix(s.theme.Panel, medal, 0.22))
	s.text(x, top+100, strconv.Itoa(rank), big(130, medal).Aligned(render.Centred), width)
	s.text(x, top+215, rows[0].Total, plain(44, s.theme.Text).Aligned(render.Centred), width-40)
	if len(rows) == 1 {
		s.badge(x, top-240, 110, rows[0].Team)
		s.name(x, top-66, rows[0].Name, big(64, s.theme.Text).Aligned(render.Centred), width)
		return
	}
	line := 420 / float64(max(len(rows), mostNames))
	for i, row := range rows {
		y := top - 10 - line*(float64(len(rows)-i)-0.5)
		s.badge(x-width/2+line/2, y, 0.43*line, row.Team)
		s.name(x-width/2+line+10, y, row.Name, big(0.52*line, s.theme.Text), width-line-20)
	}
}
