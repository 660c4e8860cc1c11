package sketch_test

import (
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"pitwall/sim/sketch"
)

const (
	drawings = "@point 1 2.5\n@line 0 0 3 4 5 6 color=red layer=plan step=7\r\n@box 1 2 3 4 colour=#00ff0080\n" +
		"@text 1 2 cost = 5 a=b\n@value best score 12 ms=3\n@value risk 0.5 step=2\n"
	logLines = "plain\n@point 1\n@point a b\n@point 1 NaN\n@line 1 2 3\n@box 1 2 3 4 color=blurple\n" +
		"@point 1 2 step=-1\n@ me\nmail@point 1 2\n@text 1 2\n@point 3 4"
)

func TestMalformedLinesStayInTheLogHoweverTheTextIsCut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var log strings.Builder
		r := sketch.NewRecorder(&log, nil)
		for chunk := range slices.Chunk([]byte(drawings+logLines), rapid.IntRange(1, 400).Draw(t, "size")) {
			_, _ = r.Write(chunk)
		}
		r.Close()
		s := r.Sketch(0, sketch.Everything())
		const want = "[{drawing 3} {plan 1}] [{best score false [[0.003 12]]} {risk true [[2 0.5]]}]"
		if log.String() != logLines || fmt.Sprint(s.Layers(), s.Series()) != want {
			t.Fatalf("got %q, %v, %v", log.String(), s.Layers(), s.Series())
		}
		if again := sketch.Read(s.Text()); !reflect.DeepEqual(s, again) || s.Shapes[3].Text != "cost = 5 a=b" {
			t.Fatalf("%s reads back as %s", s.Text(), again.Text())
		}
	})
}

func TestRouteMarksTakeThePlaceOfTiming(t *testing.T) {
	r := sketch.NewRecorder(io.Discard, nil)
	_, _ = io.WriteString(r, "@point 1 1\n@route\n@point 2 2\n@route\n@point 3 3\n")
	if got := r.Sketch(2, sketch.Everything()).Text(); got != "@point 2 2\n" {
		t.Errorf("got %q", got)
	}
}

func TestTheOldestShapesGo(t *testing.T) {
	boxes := strings.Repeat("@box 0 0 1 1\n", sketch.MaxPoints/2)
	values := strings.Repeat("@value v 1\n", 2*sketch.MaxValues)
	s := sketch.Read(boxes + values + "@point 7 7\n")
	keptNewest := s.Shapes[len(s.Shapes)-1].Kind == sketch.Point
	countedAll := s.Dropped+len(s.Shapes) == sketch.MaxPoints/2+1
	if !keptNewest || !countedAll || s.Dropped == 0 || len(s.Values) > sketch.MaxValues {
		t.Errorf("%d shapes, %d dropped, %d values", len(s.Shapes), s.Dropped, len(s.Values))
	}
}
