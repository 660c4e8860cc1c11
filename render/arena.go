package render

import (
	"image"
	"slices"
	"strconv"

	"pitwall/sim/snake"
)

// ArenaSize is the size of a snake game's picture at a scale of 1.
func ArenaSize() image.Point { return image.Pt(1200, 540) }

// ArenaSVG is DrawArena as a document.
func ArenaSVG(theme *Theme, game snake.Info) []byte {
	svg := NewSVG(ArenaSize(), game.Headline(), "")
	DrawArena(svg, ArenaSize(), 1, theme, game)
	return svg.Bytes()
}

// DrawArena draws a snake game with its scores beside it.
func DrawArena(s Surface, size image.Point, scale float64, theme *Theme, game snake.Info) {
	const margin, scoresWidth = 18, 236
	p := painter{s, &Scene{Theme: theme}, Camera{Size: size, Scale: scale}}
	p.Fill(p.bounds(), 0, theme.Panel)
	room := Vec{float64(size.X) - (2*margin+scoresWidth)*scale, float64(size.Y) - 2*margin*scale}
	cells := Vec{float64(game.Board.Size[0]), float64(game.Board.Size[1])}
	b := arenaBoard{painter: p, side: max(0.1, min(room.X/cells.X, room.Y/cells.Y))}
	b.corner = p.offset(room.Sub(cells.Times(b.side)).Times(0.5), margin, margin)
	b.draw(game, cells)
	p.arenaScores(Vec{float64(size.X) - scoresWidth*scale, min(b.corner.Y, float64(size.Y)-460*scale)}, (scoresWidth-margin)*scale, game)
}

type arenaBoard struct {
	painter
	corner Vec
	side   float64
}

func (b arenaBoard) centre(c snake.Cell) Vec {
	return b.corner.Add(Vec{float64(c[0]) + 0.5, float64(c[1]) + 0.5}.Times(b.side))
}

func (b arenaBoard) draw(game snake.Info, cells Vec) {
	area := image.Rectangle{Min: b.corner.pixel(), Max: b.corner.Add(cells.Times(b.side)).pixel()}
	b.Fill(area.Inset(-b.px(1)), 0, b.Theme.Border)
	b.Fill(area, 0, b.Theme.Ground)
	for i := 1.0; i < max(cells.X, cells.Y) && b.side >= 6; i++ {
		at := b.corner.Add(Vec{i, i}.Times(b.side)).pixel()
		b.Fill(image.Rect(at.X, area.Min.Y, at.X+1, area.Max.Y).Intersect(area), 0, b.Theme.Grid)
		b.Fill(image.Rect(area.Min.X, at.Y, area.Max.X, at.Y+1).Intersect(area), 0, b.Theme.Grid)
	}
	walls := make([]image.Rectangle, len(game.Board.Walls))
	for i, wall := range game.Board.Walls {
		walls[i] = around(b.centre(wall), Vec{0.5, 0.5}.Times(b.side))
	}
	b.Boxes(walls, BoxStyle{Fill: b.Theme.Border, Edge: Mix(b.Theme.Border, b.Theme.Muted, 0.3), EdgeWidth: 1})
	for _, egg := range game.Eggs {
		b.food(b.centre(egg), b.side, snake.Python)
	}
	for _, gem := range game.Gems {
		b.food(b.centre(gem), b.side, snake.Ruby)
	}
	for i, s := range game.Snakes {
		b.snake(s, b.snakeColor(i, s))
	}
}

// food is a round egg for pythons, and a pointed gem for rubies.
func (p painter) food(at Vec, side float64, eater snake.Kind) {
	if eater == snake.Python {
		p.Disc(at, 0.3*side, p.Theme.Checkpoint)
	} else {
		p.Polygon(shape([]Vec{{0, -0.4}, {0.34, 0}, {0, 0.4}, {-0.34, 0}}, at, Vec{X: side}), p.Theme.Booster)
	}
}

func (p painter) snakeColor(seq int, s snake.Snake) Color {
	if !s.Alive {
		return Mix(p.Theme.Ground, Mix(TeamColor(seq), p.Theme.Ghost, 0.7), 0.5)
	}
	return TeamColor(seq)
}

func (b arenaBoard) snake(s snake.Snake, color Color) {
	for i, cell := range s.Body[1:] {
		from, to := b.centre(s.Body[i]), b.centre(cell)
		if to.Sub(from).Length() > 1.5*b.side { // it wraps around the edge here
			from = to
		}
		b.Line(from, to, 0.7*b.side, color)
	}
	head, facing := b.centre(s.Body[0]), [...]Vec{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}[s.Direction]
	b.Disc(head, 0.47*b.side, color)
	for _, eye := range shape([]Vec{{0.14, -0.19}, {0.14, 0.19}}, head, facing.Times(b.side)) {
		b.Disc(eye, 0.1*b.side, b.Theme.Ground)
	}
}

func (p painter) arenaScores(corner Vec, width float64, game snake.Info) {
	corner.Y = max(corner.Y, 12*p.Scale)
	title, muted := p.bold(17, p.Theme.Text), p.style(11, p.Theme.Muted)
	p.Text(p.offset(corner, 0, 12), title.Fit(game.Headline(), width), title)
	for i, kind := range []snake.Kind{snake.Python, snake.Ruby} {
		p.food(p.offset(corner, 6+float64(108*i), 40), 16*p.Scale, kind)
		p.Text(p.offset(corner, 17+float64(108*i), 40), []string{"python food", "ruby food"}[i], muted)
	}
	order := make([]int, len(game.Snakes))
	for i := range order {
		order[i] = i
	}
	worth := func(seq int) int {
		if !game.Snakes[seq].Alive {
			return 0
		}
		return game.Snakes[seq].Length
	}
	slices.SortStableFunc(order, func(a, b int) int { return worth(b) - worth(a) })
	for place, seq := range order {
		s, row := game.Snakes[seq], p.offset(corner, 0, float64(76+38*place))
		name, note := p.bold(13, p.Theme.Text), string(s.Kind)
		if !s.Alive {
			name.Color, note = p.Theme.Muted, note+" · dead"
		} else if slices.Contains(game.Winners, seq) {
			name.Color, note = p.Theme.Booster, note+" · winner"
		}
		p.Disc(p.offset(row, 6, 6), 6*p.Scale, p.snakeColor(seq, s))
		p.Text(p.offset(row, 20, 0), name.Fit(s.Name, width-56*p.Scale), name)
		p.Text(p.offset(row, 20, 15), note, muted)
		p.Text(p.offset(row.Add(Vec{X: width}), 0, 6), strconv.Itoa(s.Length), p.bold(16, name.Color).aligned(Right))
	}
}
