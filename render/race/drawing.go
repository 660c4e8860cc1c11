package race

import (
	"image"

	"pitwall/render"
	"pitwall/sim/sketch"
)

const (
	// maxQuickShapes is how many shapes of one step are drawn anew in each frame. More go into the ground's layer.
	maxQuickShapes = 2000
	maxTexts       = 2000
)

// Drawing is a solver's sketch, ready to be drawn. It never changes.
type Drawing struct {
	// byStep has the shapes that are tied to no step under sketch.Always.
	byStep map[int][]*sketch.Shape
	colors map[string]render.Color // by layer
	// Steps is how many steps can be played for the drawing's sake, where no route says so.
	Steps int
}

// LayerColor is the colour of the shapes that name none of their own, in the layer with that index.
func LayerColor(index int) render.Color { return render.TeamColor(index + 3) }

// NewDrawing prepares a sketch for drawing, without the layers whose names are in hidden.
// If the sketch has no route, it can be played up to its own last step. It returns nil for an empty sketch.
func NewDrawing(s *sketch.Sketch, hidden map[string]bool, hasRoute bool) *Drawing {
	if s.Empty() {
		return nil
	}
	d := &Drawing{byStep: map[int][]*sketch.Shape{}, colors: map[string]render.Color{}}
	for i, layer := range s.Layers() {
		d.colors[layer.Name] = LayerColor(i)
	}
	for i := range s.Shapes {
		if shape := &s.Shapes[i]; shape.Kind != sketch.Value && !hidden[shape.Layer] {
			d.byStep[shape.Step] = append(d.byStep[shape.Step], shape)
		}
	}
	if !hasRoute {
		for step := range d.byStep {
			d.Steps = max(d.Steps, step)
		}
	}
	return d
}

// drawingStep is the step whose shapes are shown.
func (s *Scene) drawingStep() int { return min(int(s.Step), s.Steps()) }

// crowdedStep is drawingStep if the ground has to hold its shapes, and else sketch.Always.
func (s *Scene) crowdedStep() int {
	if s.Drawing != nil && len(s.Drawing.byStep[s.drawingStep()]) > maxQuickShapes {
		return s.drawingStep()
	}
	return sketch.Always
}

// slowShapes lie under the routes, and quickShapes over them.
func (p painter) slowShapes() {
	p.shapes(sketch.Always)
	if step := p.crowdedStep(); step != sketch.Always {
		p.shapes(step)
	}
}

func (p painter) quickShapes() {
	if p.crowdedStep() == sketch.Always {
		p.shapes(p.drawingStep())
	}
}

func (p painter) shapes(step int) {
	if p.Drawing == nil {
		return
	}
	shapes := p.Drawing.byStep[step]
	texts := 0
	radius := 2.5 * p.Scale
	if len(shapes) > maxQuickShapes {
		radius = 1.2 * p.Scale
	}
	for _, shape := range shapes {
		color := shape.Color
		if color.A == 0 {
			color = p.Drawing.colors[shape.Layer]
		}
		point := func(i int) render.Vec { return p.ToScreen(render.XY(shape.Numbers[2*i], shape.Numbers[2*i+1])) }
		switch at := point(0); {
		case shape.Kind == sketch.Line:
			for i := 1; i < len(shape.Numbers)/2; i++ {
				p.clippedLine(point(i-1), point(i), color)
			}
		case shape.Kind == sketch.Box:
			box := image.Rectangle{Min: p.nearView(at), Max: p.nearView(point(1))}.Canon()
			box.Max = box.Max.Add(image.Pt(1, 1))
			render.Frame(p, box, p.Px(1), color)
		case !p.InView(at):
		case shape.Kind == sketch.Point:
			p.Disc(at, radius, color)
		case texts < maxTexts:
			texts++
			p.Text(p.Offset(at, 5, -7), shape.Text, p.Style(11, color))
		}
	}
}

func (p painter) clippedLine(a, b render.Vec, color render.Color) {
	if from, to := render.ClipLine(a, b, p.Area(), p.Scale); from <= to {
		way := b.Sub(a)
		p.Line(a.Add(way.Times(from)), a.Add(way.Times(to)), 1.2*p.Scale, color)
	}
}

// nearView pulls a far position to just outside the surface, where it still fits an int.
func (p painter) nearView(at render.Vec) image.Point {
	rim := 8 * p.Scale
	return render.XY(min(max(at.X, -rim), float64(p.Size.X)+rim), min(max(at.Y, -rim), float64(p.Size.Y)+rim)).Pixel()
}
