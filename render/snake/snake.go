// Package snake draws a game of snake.
package snake

import (
	"image"

	"pitwall/render"
	"pitwall/sim/snake"
)

// Size is the size of a snake game's picture at a scale of 1.
func Size() image.Point { return image.Pt(1240, 680) }

// SVG is Draw as a document.
func SVG(theme *render.Theme, game snake.Info) []byte {
	svg := render.NewSVG(Size(), game.Headline())
	Draw(svg, Size(), 1, theme, game)
	return svg.Bytes()
}

// PageBoard is the board alone as a document, with each snake's HTML colour. A page sets the scores itself.
func PageBoard(game snake.Info) (svg []byte, colors []string) {
	const side = 20
	cells := render.XY(float64(game.Board.Size[0]), float64(game.Board.Size[1]))
	size := cells.Times(side).Pixel().Add(image.Pt(2, 2))
	document := render.NewSVG(size, "The board")
	b := board{painter{render.NewPainter(document, size, 1, render.Dark())}, render.XY(1, 1), side}
	b.draw(game, cells)
	for seq, s := range game.Snakes {
		colors = append(colors, render.Hex(b.snakeColor(seq, s)))
	}
	return document.Bytes(), colors
}

// Draw draws a snake game with its scores beside it.
func Draw(s render.Surface, size image.Point, scale float64, theme *render.Theme, game snake.Info) {
	const margin, scoresWidth = 18, 260
	p := painter{render.NewPainter(s, size, scale, theme)}
	p.Fill(p.Area(), 0, theme.Panel)
	room := render.XY(float64(size.X)-(2*margin+scoresWidth)*scale, float64(size.Y)-2*margin*scale)
	cells := render.XY(float64(game.Board.Size[0]), float64(game.Board.Size[1]))
	b := board{painter: p, side: max(0.1, min(room.X/cells.X, room.Y/cells.Y))}
	b.corner = p.Offset(room.Sub(cells.Times(b.side)).Times(0.5), margin, margin)
	b.draw(game, cells)
	p.scores(render.XY(float64(size.X)-scoresWidth*scale, margin*scale), (scoresWidth-margin)*scale, game)
}

type painter struct{ render.Painter }

type board struct {
	painter
	corner render.Vec
	side   float64
}

func (b board) centre(c snake.Cell) render.Vec {
	return b.corner.Add(render.XY(float64(c[0])+0.5, float64(c[1])+0.5).Times(b.side))
}

func (b board) draw(game snake.Info, cells render.Vec) {
	area := image.Rectangle{Min: b.corner.Pixel(), Max: b.corner.Add(cells.Times(b.side)).Pixel()}
	b.Fill(area.Inset(-b.Px(1)), 0, b.Theme.Border)
	b.Fill(area, 0, b.Theme.Ground)
	for i := 1.0; i < max(cells.X, cells.Y) && b.side >= 6; i++ {
		at := b.corner.Add(render.XY(i, i).Times(b.side)).Pixel()
		b.Fill(image.Rect(at.X, area.Min.Y, at.X+1, area.Max.Y).Intersect(area), 0, b.Theme.Grid)
		b.Fill(image.Rect(area.Min.X, at.Y, area.Max.X, at.Y+1).Intersect(area), 0, b.Theme.Grid)
	}
	walls := make([]image.Rectangle, len(game.Board.Walls))
	for i, wall := range game.Board.Walls {
		walls[i] = render.Around(b.centre(wall), render.XY(0.5, 0.5).Times(b.side))
	}
	wallEdge := render.Mix(b.Theme.Border, b.Theme.Muted, 0.3)
	b.Boxes(walls, render.BoxStyle{Fill: b.Theme.Border, Edge: wallEdge, EdgeWidth: 1})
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
func (p painter) food(at render.Vec, side float64, eater snake.Kind) {
	if eater == snake.Python {
		p.Disc(at, 0.3*side, p.Theme.Checkpoint)
	} else {
		gem := []render.Vec{{X: 0, Y: -0.4}, {X: 0.34, Y: 0}, {X: 0, Y: 0.4}, {X: -0.34, Y: 0}}
		p.Polygon(render.Shape(gem, at, render.Vec{X: side}), p.Theme.Booster)
	}
}

func (p painter) snakeColor(seq int, s snake.Snake) render.Color {
	if !s.Alive {
		return render.Mix(p.Theme.Ground, render.TeamColor(seq), 0.45)
	}
	return render.TeamColor(seq)
}

func (b board) snake(s snake.Snake, color render.Color) {
	for i, cell := range s.Body[1:] {
		from, to := b.centre(s.Body[i]), b.centre(cell)
		if to.Sub(from).Length() > 1.5*b.side { // it wraps around the edge here
			from = to
		}
		b.Line(from, to, 0.7*b.side, color)
	}
	head := b.centre(s.Body[0])
	facing := [...]render.Vec{{X: -1, Y: 0}, {X: 0, Y: -1}, {X: 1, Y: 0}, {X: 0, Y: 1}}[s.Direction]
	b.Disc(head, 0.47*b.side, color)
	if !s.Alive {
		for _, arm := range []render.Vec{{X: 0.2, Y: 0.2}, {X: 0.2, Y: -0.2}} {
			b.Line(head.Sub(arm.Times(b.side)), head.Add(arm.Times(b.side)), 0.12*b.side, b.Theme.Ground)
		}
		return
	}
	eyes := []render.Vec{{X: 0.14, Y: -0.19}, {X: 0.14, Y: 0.19}}
	for _, eye := range render.Shape(eyes, head, facing.Times(b.side)) {
		b.Disc(eye, 0.1*b.side, b.Theme.Ground)
	}
}
