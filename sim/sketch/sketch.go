package sketch

import (
	"io"
	"slices"
)

// Sketch is the drawings of one route. It never changes.
type Sketch struct {
	// Shapes include the values that are tied to a step.
	Shapes []Shape
	// Values are those of the whole run, in the order of their times.
	Values []Shape
	// Dropped counts the earlier shapes that the run's bound has cost.
	Dropped int
}

// Empty reports whether the sketch has no shape and no value. A nil sketch is empty.
func (s *Sketch) Empty() bool { return s == nil || len(s.Shapes)+len(s.Values) == 0 }

// Text is the sketch as a solver would print it.
func (s *Sketch) Text() string {
	if s.Empty() {
		return ""
	}
	var text []byte
	for _, shapes := range [][]Shape{s.Shapes, s.Values} {
		for i := range shapes {
			text = shapes[i].appendLine(text)
		}
	}
	return string(text)
}

// Replay is a recorder that has been given a text.
func Replay(text string) *Recorder {
	r := NewRecorder(io.Discard, nil)
	_, _ = io.WriteString(r, text+"\n") // a recorder takes every write
	return r
}

// Read takes the drawings out of a text.
func Read(text string) *Sketch { return Replay(text).Sketch(0, Everything()) }

// Layer is a name with the number of its shapes.
type Layer struct {
	Name   string
	Shapes int
}

// Layers lists the sketch's layers in the order of their first shapes.
func (s *Sketch) Layers() (layers []Layer) {
	last := 0
	for i := range s.Shapes {
		shape := &s.Shapes[i]
		if shape.Kind == Value {
			continue
		}
		if last >= len(layers) || layers[last].Name != shape.Layer {
			last = slices.IndexFunc(layers, func(layer Layer) bool { return layer.Name == shape.Layer })
		}
		if last < 0 {
			last = len(layers)
			layers = append(layers, Layer{Name: shape.Layer})
		}
		layers[last].Shapes++
	}
	return layers
}

// Series is the values of one name: over the route's steps, or else over the run's seconds.
type Series struct {
	Name    string
	BySteps bool
	Points  [][2]float64
}

// Series groups the sketch's values by name, in the order in which the names came.
func (s *Sketch) Series() (all []Series) {
	for _, shapes := range [][]Shape{s.Values, s.Shapes} {
		for i := range shapes {
			value := &shapes[i]
			if value.Kind != Value {
				continue
			}
			bySteps := value.Step != Always
			x := value.At.Seconds()
			if bySteps {
				x = float64(value.Step)
			}
			at := slices.IndexFunc(all, func(series Series) bool {
				return series.Name == value.Text && series.BySteps == bySteps
			})
			if at < 0 {
				at = len(all)
				all = append(all, Series{Name: value.Text, BySteps: bySteps})
			}
			all[at].Points = append(all[at].Points, [2]float64{x, value.Numbers[0]})
		}
	}
	return all
}
