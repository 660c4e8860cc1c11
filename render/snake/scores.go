package snake

import (
	"slices"
	"strconv"

	"pitwall/render"
	"pitwall/sim/snake"
)

func (p painter) scores(at render.Vec, width float64, game snake.Info) {
	title, muted := p.Bold(17, p.Theme.Text), p.Style(11, p.Theme.Muted)
	for _, line := range title.Wrap(game.Headline(), width) {
		p.Text(p.Offset(at, 0, 12), line, title)
		at = p.Offset(at, 0, 22)
	}
	for i, kind := range []snake.Kind{snake.Python, snake.Ruby} {
		p.food(p.Offset(at, 6+float64(108*i), 18), 16*p.Scale, kind)
		p.Text(p.Offset(at, 17+float64(108*i), 18), string(kind)+" food", muted)
	}
	at = p.Offset(at, 0, 50)
	for _, seq := range game.Order() {
		s := game.Snakes[seq]
		name := p.Bold(13, p.Theme.Text)
		if !s.Alive {
			name.Color = p.Theme.Muted
		} else if slices.Contains(game.Winners, seq) {
			name.Color = p.Theme.Booster
		}
		p.Disc(p.Offset(at, 6, 6), 6*p.Scale, p.snakeColor(seq, s))
		p.Text(p.Offset(at, 20, 0), name.FitName(game.Label(seq), width-56*p.Scale), name)
		p.Text(p.Offset(at, 20, 15), game.Note(seq), muted)
		lengthStyle := p.Bold(16, name.Color).Aligned(render.Right)
		p.Text(p.Offset(at.Add(render.Vec{X: width}), 0, 6), strconv.Itoa(s.Length), lengthStyle)
		at = p.Offset(at, 0, 36)
	}
	if game.Record.Wins != nil {
		p.record(p.Offset(at, 0, 8), width, game.Record)
	}
}

// record lists as many of the wins as there is room for.
func (p painter) record(at render.Vec, width float64, record snake.Record) {
	style, muted := p.Style(13, p.Theme.Text), p.Style(11, p.Theme.Muted)
	p.Text(at, "Wins", p.Bold(13, p.Theme.Text))
	at = p.Offset(at, 0, 18)
	p.Text(at, muted.FitName("Last winner: "+record.Last(), width), muted)
	for _, wins := range record.Wins {
		at = p.Offset(at, 0, 20)
		if at.Y > float64(p.Size.Y)-10*p.Scale {
			return
		}
		p.Text(at, style.FitName(wins.Label, width-40*p.Scale), style)
		p.Text(at.Add(render.Vec{X: width}), strconv.Itoa(wins.Games), style.Aligned(render.Right))
	}
}
