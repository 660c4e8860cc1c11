package sketch

import (
	"bytes"
	"io"
	"math"
	"slices"
	"sort"
	"sync"
	"time"
)

// The bounds of one run. Past them the oldest shapes go, and the values are thinned out.
const (
	MaxPoints    = 500_000
	MaxValues    = 50_000
	maxLineBytes = 1 << 20
)

// Recorder takes a solver's stderr apart into drawings and log. It is safe for concurrent use.
type Recorder struct {
	log   io.Writer
	clock func() time.Duration

	mutex   sync.Mutex
	parser  parser
	offset  int64  // of the next byte
	pending []byte // the start of a line that may be a drawing
	inLog   bool   // the line under way is no drawing, and goes to the log
	shapes  []Shape
	ends    []int64 // by shape: the offset after its line
	marks   []int64 // the offsets of the route marks
	values  []Shape
	points  int
	dropped int
}

// NewRecorder passes every other line on to log. clock, if not nil, tells the time of values.
func NewRecorder(log io.Writer, clock func() time.Duration) *Recorder {
	return &Recorder{log: log, clock: clock}
}

func (r *Recorder) Write(chunk []byte) (int, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(r.pending) == 0 && len(chunk) > 0 && bytes.IndexByte(chunk, '@') < 0 {
		r.offset += int64(len(chunk))
		r.inLog = chunk[len(chunk)-1] != '\n'
		return r.log.Write(chunk)
	}
	for part := range bytes.Lines(chunk) {
		r.offset += int64(len(part))
		whole := part[len(part)-1] == '\n'
		if r.inLog || len(r.pending) == 0 && part[0] != '@' {
			_, _ = r.log.Write(part) // the solver must never wait for the log
			r.inLog = !whole
			continue
		}
		r.pending = append(r.pending, part...)
		if whole {
			r.takeLine()
		} else if len(r.pending) > maxLineBytes {
			r.flush()
		}
	}
	return len(chunk), nil
}

func (r *Recorder) flush() {
	_, _ = r.log.Write(r.pending)
	r.inLog = len(r.pending) > 0 && r.pending[len(r.pending)-1] != '\n'
	r.pending = r.pending[:0]
}

// Close gives the log a last line that was never finished.
func (r *Recorder) Close() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.flush()
}

func (r *Recorder) takeLine() {
	line := string(bytes.TrimSpace(r.pending))
	shape, isDrawing := r.parser.parse(line)
	switch {
	case line == routeMark && len(r.marks) < MaxPoints:
		r.marks = append(r.marks, r.offset)
	case !isDrawing:
		r.flush()
	case shape.Kind == Value && shape.Step == Always:
		r.addValue(shape)
	default:
		r.addShape(shape)
	}
	r.pending = r.pending[:0]
}

func (s *Shape) points() int { return (len(s.Numbers) + 1) / 2 }

// addShape keeps a shape. Past MaxPoints it drops the oldest ones, and copies the rest, since earlier sketches
// share the old slice.
func (r *Recorder) addShape(shape Shape) {
	r.shapes = append(r.shapes, shape)
	r.ends = append(r.ends, r.offset)
	r.points += shape.points()
	if r.points <= MaxPoints {
		return
	}
	cut := 0
	for ; r.points > MaxPoints*3/4; cut++ {
		r.points -= r.shapes[cut].points()
	}
	r.shapes = slices.Clone(r.shapes[cut:])
	r.ends = slices.Clone(r.ends[cut:])
	r.dropped += cut
}

// addValue thins out each name's values by half when there are too many.
func (r *Recorder) addValue(value Shape) {
	if r.clock != nil && value.At == 0 {
		value.At = r.clock()
	}
	if len(r.values) == MaxValues {
		var kept []Shape
		skip := map[string]bool{}
		for _, old := range r.values {
			if !skip[old.Text] && len(kept) < MaxValues*3/4 {
				kept = append(kept, old)
			}
			skip[old.Text] = !skip[old.Text]
		}
		r.values = kept
	}
	r.values = append(r.values, value)
}

// Span is the part of stderr that a solver printed on the way to one route.
type Span struct{ From, To int64 }

// Everything is the Span for a run without a route.
func Everything() Span { return Span{0, math.MaxInt64} }

// Sketch is the drawings of the route with this number, counted from 1.
// If the solver has printed route marks, they take the place of span.
func (r *Recorder) Sketch(number int, span Span) *Sketch {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if number >= 1 && number <= len(r.marks) {
		span = Span{To: r.marks[number-1]}
		if number > 1 {
			span.From = r.marks[number-2]
		}
	}
	after := func(offset int64) int {
		return sort.Search(len(r.ends), func(i int) bool { return r.ends[i] > offset })
	}
	s := &Sketch{Shapes: slices.Clip(r.shapes[after(span.From):after(span.To)]), Values: slices.Clip(r.values)}
	if after(span.From) == 0 {
		s.Dropped = r.dropped
	}
	return s
}

// Size is the number of bytes written to the recorder so far.
func (r *Recorder) Size() int64 {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.offset
}
