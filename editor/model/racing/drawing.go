package racing

import (
	"maps"

	"pitwall/render/race"
	"pitwall/sim/sketch"
)

// drawn is the layers that are switched off, and the last drawing.
type drawn struct {
	hidden  map[string]bool // by name, so that it lasts over reruns
	sketch  *sketch.Sketch
	drawing *race.Drawing
}

// Sketch is what the solver in focus has drawn for the route in view. It may be nil.
func (r *Race) Sketch() *sketch.Sketch {
	if car := r.Focus(); car != nil && car.Run != nil && !car.Hidden {
		return car.Run.sketch
	}
	return nil
}

// Drawing is the Sketch without its hidden layers, in the form that a race.Scene takes.
func (r *Race) Drawing() *race.Drawing {
	if d := &r.drawn; d.sketch != r.Sketch() {
		d.sketch = r.Sketch()
		d.drawing = race.NewDrawing(d.sketch, d.hidden, d.sketch != nil && len(r.Focus().Run.Attempts) > 0)
	}
	return r.drawn.drawing
}

// LayerHidden reports whether a layer is switched off.
func (r *Race) LayerHidden(name string) bool { return r.drawn.hidden[name] }

// ToggleLayer hides the layer of the Sketch with that name, or shows it again.
func (r *Race) ToggleLayer(name string) {
	hidden := map[string]bool{}
	maps.Copy(hidden, r.drawn.hidden)
	hidden[name] = !hidden[name]
	r.drawn = drawn{hidden: hidden}
	r.Changed.Emit()
}

// readSketch takes the drawings of the route in view, or all so far while there is none.
func (r *Run) readSketch() {
	if r.recorder == nil {
		return
	}
	r.sketched = r.recorder.Size()
	if len(r.Attempts) == 0 {
		r.sketch = r.recorder.Sketch(0, sketch.Everything())
		return
	}
	attempt := r.Attempts[r.Shown]
	r.sketch = r.recorder.Sketch(attempt.Number, attempt.Span)
}
