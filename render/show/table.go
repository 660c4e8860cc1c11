package show

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"time"

	"pitwall/render"
)

// Row is a line of a table.
type Row struct {
	Team
	// Rank is 0 for none.
	Rank int
	// Cells stand between the name and the Total. Gain is what the row has just won.
	Cells       []Cell
	Gain, Total string
	// Failed dims the row, and Marked makes it stand out.
	Failed, Marked bool
}

// Tone is the look of a Cell.
type Tone int

// The tones.
const (
	Empty Tone = iota
	Hidden
	Won
	Lost
)

// Cell is a team's task.
type Cell struct {
	Text string
	Tone Tone
}

// Table is rows under a title. Each team comes once.
type Table struct {
	Title   string
	Columns []string
	Rows    []Row
}

const (
	tableTop    = 170
	tableHeight = 870
	moveTime    = 1200 * time.Millisecond
	// PageRows is the most rows that stay readable.
	PageRows = 16
)

// AddTable shows the rows of a table from one index up to another, a page at a time.
func (s *Show) AddTable(table func() Table, from, to int) {
	for first := from; first < to; first += PageRows {
		s.Slides = append(s.Slides, Slide{Waits: true, draw: func(st stage, _ time.Duration) {
			now := s.tableOf(&table)
			s.drawTable(st, now, now, 1, float64(first))
		}})
	}
}

// AddMove shows a table whose rows, after a pause, move from the places that they had before.
// The view keeps the marked row in sight, or else the top.
func (s *Show) AddMove(before, after func() Table, pause time.Duration, waits bool) {
	s.Slides = append(s.Slides, Slide{Length: pause + moveTime, Waits: waits, draw: func(st stage, at time.Duration) {
		old, now := s.tableOf(&before), s.tableOf(&after)
		share := eased(at, pause, pause+moveTime)
		first := 0.0
		if marked := slices.IndexFunc(now.Rows, func(row Row) bool { return row.Marked }); marked >= 0 {
			place := between(float64(old.indexOf(now.Rows[marked].Name)), float64(marked), share)
			first = max(0, min(place-PageRows+4, float64(len(now.Rows)-PageRows)))
		}
		s.drawTable(st, old, now, share, first)
	}})
}

// tableOf keeps the last few tables, so that none is made anew for each frame and not all stay in memory.
func (s *Show) tableOf(source *func() Table) Table {
	const kept = 8
	if _, known := s.tables[source]; !known {
		if len(s.tables) >= kept {
			clear(s.tables)
		}
		s.tables[source] = (*source)()
	}
	return s.tables[source]
}

func (t Table) indexOf(team string) int {
	return slices.IndexFunc(t.Rows, func(row Row) bool { return row.Name == team })
}

// drawTable starts at a row, which need not be whole.
func (s *Show) drawTable(st stage, old, now Table, share, first float64) {
	height := min(tableHeight/float64(min(len(now.Rows), PageRows)), 104)
	layout := rowLayout{stage: st, height: height, columns: len(now.Columns)}
	for _, marked := range []bool{false, true} { // the marked row passes over the others
		for i, row := range slices.Backward(now.Rows) {
			before := old.indexOf(row.Name)
			place := between(float64(before), float64(i), share) - first
			if share < 0.5 {
				row.Rank = old.Rows[before].Rank
				row.Total = old.Rows[before].Total
			}
			if row.Marked == marked && place > -1 && place < PageRows {
				layout.draw(row, tableTop+place*height)
			}
		}
	}
	st.canvas.Fill(image.Rect(0, 0, st.size.X, st.at(0, tableTop).Pixel().Y), 0, st.theme.Ground)
	note := s.name
	if len(now.Rows) > PageRows {
		note = fmt.Sprintf("%d to %d of %d", int(first)+1, min(int(first)+PageRows, len(now.Rows)), len(now.Rows))
	}
	st.heading(now.Title, note)
	for i, column := range now.Columns {
		x, width := layout.cell(i)
		st.text(x+width/2, tableTop-26, column, big(36, st.theme.Muted).Aligned(render.Centred), width-8)
	}
}

type rowLayout struct {
	stage
	height  float64
	columns int
}

const totalWidth = 400

func (l rowLayout) cell(column int) (x, width float64) {
	width = math.Min(190, 780/float64(max(l.columns, 1)))
	return stageWidth - margin - totalWidth - width*float64(l.columns-column), width
}

func (l rowLayout) draw(row Row, top float64) {
	back := l.theme.Panel
	ink := l.theme.Text
	middle := top + l.height/2 - 3
	size := min(0.56*l.height, 50)
	if row.Marked {
		back = render.Mix(l.theme.Panel, l.theme.Accent, 0.35)
	}
	if row.Failed {
		ink = l.theme.Muted
	}
	l.fill(margin, top, stageWidth-2*margin, l.height-6, 10, back)
	if row.Rank > 0 {
		l.text(margin+86, middle, strconv.Itoa(row.Rank), big(size, l.theme.Muted).Aligned(render.Right), 80)
	}
	l.badge(margin+145, middle, 0.38*l.height, row.Team)
	cellsStart, _ := l.cell(0)
	nameRoom := cellsStart - margin - 215
	if row.Gain != "" {
		nameRoom -= 220
		l.text(cellsStart, middle, row.Gain, big(size, l.theme.Booster).Aligned(render.Right), 210)
	}
	l.text(margin+205, middle, row.Name, big(size, ink), nameRoom)
	tones := [...]render.Color{Empty: back, Hidden: l.theme.Muted, Won: l.theme.Booster, Lost: l.theme.Bad}
	for i, cell := range row.Cells {
		x, width := l.cell(i)
		l.fill(x+4, top+5, width-8, l.height-16, 8, render.Mix(back, tones[cell.Tone], 0.45))
		l.text(x+width/2, middle, cell.Text, big(0.9*size, l.theme.Text).Aligned(render.Centred), width-14)
	}
	l.text(stageWidth-margin-26, middle, row.Total, big(size, ink).Aligned(render.Right), totalWidth-50)
}
