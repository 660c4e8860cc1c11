package race

import (
	"image"
	"math"

	"pitwall/render"
	"pitwall/sim"
)

// look sorts fields into those that are painted alike, in the order of painting.
// The looks come in pairs, the collected one first; collected, color and ground.fields rely on that.
type look uint8

const (
	boosterCollected look = iota
	booster
	hazardCollected
	hazard
	checkpointCollected
	checkpoint
	looks
)

func (l look) collected() bool { return l%2 == 0 }

func (l look) color(t *render.Theme) render.Color {
	return [...]render.Color{t.Booster, t.Bad, t.Checkpoint}[l/2]
}

// ground draws all that lies under the routes. It keeps its buffers between frames.
type ground struct {
	visible []int32
	boxes   []image.Rectangle
	traced  tracedGround
}

func (g *ground) draw(p painter) {
	if p.tracing.Picture == nil {
		p.Fill(p.Area(), 0, p.Theme.Ground)
	} else {
		p.Image(p.Area(), g.traced.picture(p))
	}
	p.grid()
	p.guide()
	lookOf := g.fields(p)
	if len(g.visible) <= maxLabels && !p.NoLabels {
		p.labels(g.visible, lookOf)
	}
	p.slowShapes()
}

// smallestField is the side, in pixels, below which no field shrinks. Crowded fields get less.
func (p painter) smallestField(count int) int {
	track := p.Box(p.Track.Bounds(), 1).Intersect(p.Area())
	room := math.Sqrt(float64(track.Dx()*track.Dy()) / float64(count+1))
	if count < 50 {
		return p.Px(7)
	}
	return min(p.Px(7), max(1, int(room/3)))
}

func (g *ground) fields(p painter) (lookOf func(id int) look) {
	fields := p.Track.Fields()
	view := p.Visible(8)
	lead := p.Lead()
	until := p.collectedUntil()
	checkpoints := len(p.Track.Checkpoints())
	lookOf = func(id int) look {
		l := checkpoint
		if id >= checkpoints {
			l = booster
			if fields[id].Energy < 0 {
				l = hazard
			}
		}
		if until >= 0 {
			if step, ok := lead.CollectedAt(id); ok && step <= until {
				l--
			}
		}
		return l
	}
	var starts [looks + 1]int
	g.visible = g.visible[:0]
	for id := range fields {
		if fields[id].Touches(view) {
			g.visible = append(g.visible, int32(id))
			starts[lookOf(id)+1]++
		}
	}
	for l := range looks {
		starts[l+1] += starts[l]
	}
	g.boxes = render.Resized(g.boxes, len(g.visible))
	projection := p.Projection(p.smallestField(len(g.visible)))
	next := starts
	for _, id := range g.visible {
		l := lookOf(int(id))
		g.boxes[next[l]] = projection.Box(&fields[id].Rect)
		next[l]++
	}
	for l := range looks {
		if boxes := g.boxes[starts[l]:starts[l+1]]; len(boxes) > 0 {
			p.Boxes(boxes, p.boxStyle(l))
		}
	}
	g.selection(p, &projection, view)
	return lookOf
}

func (p painter) boxStyle(l look) render.BoxStyle {
	color := l.color(p.Theme)
	if l == hazardCollected { // a hit stands out, where all else that is done with fades
		return render.BoxStyle{Fill: render.Faded(color, 0.55), Edge: color, EdgeWidth: p.Px(2)}
	}
	if l == hazard && p.isOnPaper() { // in grey it would look like a booster
		return render.BoxStyle{Fill: render.Faded(color, 0.7), Edge: color, EdgeWidth: p.Px(1)}
	}
	if l.collected() {
		edge := render.Mix(p.Theme.Ground, color, 0.62)
		return render.BoxStyle{Fill: render.Faded(color, 0.1), Edge: edge, EdgeWidth: p.Px(1)}
	}
	return render.BoxStyle{Fill: render.Faded(color, 0.3), Edge: color, EdgeWidth: p.Px(1)}
}

func (g *ground) selection(p painter, projection *render.Projection, view sim.Rect) {
	g.boxes = g.boxes[:0]
	for _, id := range p.Selection {
		if field := &p.Track.Fields()[id]; field.Touches(view) {
			g.boxes = append(g.boxes, projection.Box(&field.Rect))
		}
	}
	if len(g.boxes) > 0 {
		accent := p.Theme.Accent
		p.Boxes(g.boxes, render.BoxStyle{Fill: render.Faded(accent, 0.14), Edge: accent, EdgeWidth: p.Px(2)})
	}
}

func (p painter) guide() {
	if len(p.Guide) == 0 {
		return
	}
	fields := p.Track.Fields()
	color := render.Mix(p.Theme.Ground, p.Theme.Checkpoint, 0.5)
	from := p.At(p.Track.Start())
	for _, id := range p.Guide[1:] {
		if to := p.At(fields[id].Centre()); to.Sub(from).Length() >= 1 {
			p.Line(from, to, p.Scale, color)
			from = to
		}
	}
}
