// Package sketch reads the drawings that a solver prints to stderr. docs/writing-a-solver.md has the format.
//
// Stderr is written to a [Recorder], which keeps each line that is a drawing as a [Shape] and passes the others
// on to the log. [Recorder.Sketch] returns the shapes that belong to one route as a [Sketch]. [Sketch.Text] is
// the form in which a sketch is stored, and [Replay] reads that back.
package sketch

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/mazznoer/csscolorparser"
)

// Kind is what a line draws, spelled as its first word.
type Kind string

// The kinds.
const (
	Point Kind = "@point"
	Line  Kind = "@line"
	Box   Kind = "@box"
	Text  Kind = "@text"
	Value Kind = "@value"
	// routeMark says that the drawings so far belong to the next route.
	routeMark = "@route"
)

// Always is the Step of a shape that is tied to none.
const Always = -1

// DefaultLayer holds the shapes that name no layer.
const DefaultLayer = "drawing"

// Shape is one line's drawing.
type Shape struct {
	Kind Kind
	// Numbers are x and y of each point, or a value's one number.
	Numbers []float64
	// Text is a text's words or a value's name.
	Text  string
	Layer string
	// Color is fully transparent if the line names none. The shape then takes the colour of its layer.
	Color color.NRGBA
	Step  int
	// At is when a value came, since the solver's start.
	At time.Duration
}

// parser shares the names and the colours between shapes.
type parser struct {
	names  map[string]string
	colors map[string]color.NRGBA
}

// The limits of what one solver may name.
const (
	MaxNames     = 64
	maxNameBytes = 200
	maxNumber    = 1e15
)

// parse reports whether a line is a drawing.
func (p *parser) parse(line string) (Shape, bool) {
	words := strings.Fields(line)
	if len(words) == 0 {
		return Shape{}, false
	}
	shape := Shape{Kind: Kind(words[0]), Step: Always, Layer: DefaultLayer}
	var plain []string
	for _, word := range words[1:] {
		isOption, good := p.option(&shape, word)
		if !good {
			return shape, false
		}
		if !isOption {
			plain = append(plain, word)
		}
	}
	numbers := plain
	switch count := len(plain); {
	case shape.Kind == Text && count > 2:
		numbers = plain[:2]
		shape.Text = strings.Join(plain[2:], " ")
	case shape.Kind == Value && count > 1:
		numbers = plain[count-1:]
		shape.Text = strings.Join(plain[:count-1], " ")
	case shape.Kind == Point && count == 2:
	case shape.Kind == Box && count == 4:
	case shape.Kind == Line && count >= 4 && count%2 == 0:
	default:
		return shape, false
	}
	shape.Text = strings.Clone(shape.Text)
	if shape.Kind == Value {
		var known bool
		shape.Text, known = p.name(shape.Text)
		if !known {
			return shape, false
		}
	}
	shape.Numbers = make([]float64, len(numbers))
	for i, word := range numbers {
		var err error
		shape.Numbers[i], err = strconv.ParseFloat(word, 64)
		if err != nil || !(math.Abs(shape.Numbers[i]) <= maxNumber) {
			return shape, false
		}
	}
	return shape, len(shape.Text) <= maxNameBytes
}

// option applies a word such as "step=3" to a shape. A word with no known key is not an option, even if it has
// an equals sign. good is false if an option has a bad value.
func (p *parser) option(shape *Shape, word string) (isOption, good bool) {
	key, value, _ := strings.Cut(word, "=")
	if len(key) == len(word) {
		return false, true
	}
	switch key {
	case "layer":
		shape.Layer, good = p.name(value)
	case "color", "colour":
		shape.Color, good = p.color(value)
	case "step":
		step, err := strconv.Atoi(value)
		shape.Step = step
		good = err == nil && step >= 0
	case "ms":
		ms, err := strconv.ParseFloat(value, 64)
		shape.At = time.Duration(ms * float64(time.Millisecond))
		good = err == nil && ms >= 0 && ms < 1e12
	default:
		return false, true
	}
	return true, good
}

// name returns the shared copy of a layer's or a value's name. It reports false for a name that is empty or too
// long, and for a new one once there are MaxNames.
func (p *parser) name(name string) (string, bool) {
	if p.names == nil {
		p.names = map[string]string{}
	}
	if p.names[name] == "" && len(p.names) < MaxNames && len(name) <= maxNameBytes {
		name = strings.Clone(name)
		p.names[name] = name
	}
	return p.names[name], p.names[name] != ""
}

func (p *parser) color(text string) (color.NRGBA, bool) {
	const cached = 1024
	if known, ok := p.colors[text]; ok {
		return known, true
	}
	parsed, err := csscolorparser.Parse(text)
	if err != nil {
		return color.NRGBA{}, false
	}
	var c color.NRGBA
	c.R, c.G, c.B, c.A = parsed.RGBA255()
	c.A = max(c.A, 1)
	if p.colors == nil || len(p.colors) == cached {
		p.colors = map[string]color.NRGBA{}
	}
	p.colors[strings.Clone(text)] = c
	return c, true
}

// appendLine writes the line that parse reads back.
func (s *Shape) appendLine(text []byte) []byte {
	text = append(text, s.Kind...)
	if s.Kind == Value {
		text = append(append(text, ' '), s.Text...)
		text = fmt.Appendf(text, " ms=%.3f", s.At.Seconds()*1000)
	}
	for _, number := range s.Numbers {
		text = strconv.AppendFloat(append(text, ' '), number, 'g', -1, 64)
	}
	if s.Kind == Text {
		text = append(append(text, ' '), s.Text...)
	}
	if s.Layer != DefaultLayer {
		text = append(append(text, " layer="...), s.Layer...)
	}
	if c := s.Color; c.A > 0 {
		text = hex.AppendEncode(append(text, " color=#"...), []byte{c.R, c.G, c.B, c.A})
	}
	if s.Step != Always {
		text = strconv.AppendInt(append(text, " step="...), int64(s.Step), 10)
	}
	return append(text, '\n')
}
