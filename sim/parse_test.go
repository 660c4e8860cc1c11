package sim_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"pitwall/sim"
	"pitwall/sim/simtest"
)

func utf16(text string, order unicode.Endianness) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

var forms = map[string]string{
	"CRLF":             strings.ReplaceAll(simtest.Example, "\n", "\r\n"),
	"CR":               strings.ReplaceAll(simtest.Example, "\n", "\r"),
	"UTF-8 mark":       "\ufeff" + simtest.Example,
	"UTF-16 little":    utf16(simtest.Example, unicode.LittleEndian),
	"UTF-16 big":       utf16(simtest.Example, unicode.BigEndian),
	"no final newline": strings.TrimSpace(simtest.Example),
	"loose":            "\n\t[ ( 10, 10,20 ,20,40 ),\n\n  (50,10,\n60,20,40)\n]\n\n [\n(30,30,40,40,+100)]  \n\n",
	"trailing commas":  "[(10,10,20,20,40,),(50,10,60,20,40),],\n[(30,30,40,40,100),]",
	"square fields":    "[[10,10,20,20,40], [50,10,60,20,40]]\n[[30,30,40,40,100]]",
	"corners swapped":  "[(20,20,10,10,40), (60,10,50,20,40)]\n[(30,40,40,30,100)]",
	"one line":         "[(10,10,20,20,40), (50,10,60,20,40)] [(30,30,40,40,100)]",
}

func TestFileFormsReadAlike(t *testing.T) {
	for name, text := range forms {
		if got := string(simtest.Track(t, text).File()); got != simtest.Example {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestNotesAreKeptAndNeverSent(t *testing.T) {
	track := simtest.Track(t, "Stra\xdfe [(v2)]\r\n\r\n  [2013] cup\r\n[(1,1,1,1,1)] # start\r\n[]\r\nend\r\n")
	if got := string(track.Canonical()); got != "[(1,1,1,1,1)]\n[]\n" {
		t.Errorf("canonical form %q", got)
	}
	if got, want := track.Notes(), "Stra\xdfe [(v2)]\n\n  [2013] cup\n# start\nend"; got != want {
		t.Errorf("notes %q, want %q", got, want)
	}
}

func TestRefusals(t *testing.T) {
	tooMany := "[" + strings.Repeat("(0,0,0,0,0),", sim.MaxFields+1) + "]"
	for _, c := range []struct{ text, want string }{
		{"", "line 1, column 1: no list of checkpoints"},
		{"[(1,2,3,4)]\n[]", "line 1, column 2: a field needs five numbers (x1,y1,x2,y2,energy); this one has 4"},
		{"[]\r[(1,2,3,4,5,6)]", "line 2, column 2: a field needs five numbers"},
		{"[]\r\n[(1,2.5,3,4,5)]", "line 2, column 5: a fraction"},
		{"[(1,2,3,4,5), (1,2\n", "line 1, column 19: the list is cut short"},
		{"[]\n[", "line 2, column 2: the list is cut short"},
		{"[(1,2,3,4,5)\n[]", "line 2, column 1: expected ',' or the ']' that ends the list, found '['"},
		{"[(1,2,3,4,5)]\n", "line 1, column 14: the list of boosters is missing after this one; write [] for none"},
		{"[]\n[]\n[]", "line 3, column 1: a third list"},
		{"[]\n[] []", "line 2, column 4: a third list"},
		{"[(1,2,3,4,−5)]\n[]", "line 1, column 11: expected a whole number, found '−' (U+2212)"},
		{"[(0,0,0,1000000001,0)]\n[]", "line 1, column 9: a coordinate must lie within ±1,000,000,000"},
		{
			"[(0,0,0,0,-99999999999999999999)]\n[]",
			"line 1, column 11: a field's energy must lie within ±1,000,000,000,000",
		},
		{"[(0,0,0,0,0)]\n[(9,0,65536,0,0)]", "line 2, column 2: the track would be 65,536 wide; the limit is 65,535"},
		{"[(0,-1,0,65535,0)]\n[]", "65,536 high"},
		{tooMany + "\n[]", "at most 65,535 checkpoints"},
		{"[]\n" + tooMany, "at most 65,535 boosters"},
		{strings.Repeat(" ", sim.MaxTrackBytes+1), "at most 64 MiB"},
	} {
		if _, err := sim.ParseTrack([]byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestLimitsThemselvesAreAllowed(t *testing.T) {
	text := "[(-1000000000,999934465,-999934465,1000000000,-1000000000000)]\n[]\n"
	if got := string(simtest.Track(t, text).File()); got != text {
		t.Errorf("got %q", got)
	}
}

func FuzzParseTrack(f *testing.F) {
	for _, text := range forms {
		f.Add([]byte("title\n" + text + "\n\n note"))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		track, err := sim.ParseTrack(data)
		if err != nil {
			return
		}
		again, err := sim.ParseTrack(track.File())
		if err != nil || !bytes.Equal(again.File(), track.File()) {
			t.Fatalf("%q does not read back: %v", track.File(), err)
		}
		track.Judge("EESDWW")
	})
}

func TestReadRoutes(t *testing.T) {
	for _, c := range []struct {
		text, want string
		count      int
	}{
		{"", "", 0},
		{"EE", "EE", 1},
		{"\ufeff NN \r\n\r\n\tSD\r\n", "SD", 2},
		{utf16("EW\r\n", unicode.LittleEndian), "EW", 1},
		{"EE\nEx\nEE\n", "line 2, column 2: 'x' is not one of the moves N, S, E, W, D", 1},
		{" EE EE", "line 1, column 4: a space is not one of the moves N, S, E, W, D", 0},
		{"e", "line 1, column 1: 'e' is not one of the moves N, S, E, W, D, which are capitals", 0},
	} {
		route, count, err := sim.ReadRoutes(strings.NewReader(c.text))
		got := string(route)
		if err != nil {
			got = err.Error()
		}
		if got != c.want || count != c.count {
			t.Errorf("%q: got %q, %d", c.text, got, count)
		}
	}
}

type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestRouteLimit(t *testing.T) {
	if route, _, err := sim.ReadRoutes(io.LimitReader(endless('D'), sim.MaxSteps)); len(route) != sim.MaxSteps {
		t.Errorf("the longest route gave %d steps, %v", len(route), err)
	}
	for _, c := range []endless{'D', ' ', 0} {
		if _, _, err := sim.ReadRoutes(c); err == nil || !strings.Contains(err.Error(), "100,000,000 steps") {
			t.Errorf("endless %q: %v", c, err)
		}
	}
}

func FuzzReadRoutes(f *testing.F) {
	f.Add("EE \r\n NSD\nW E\n")
	f.Add("D\n\n\tNN\t")
	f.Fuzz(func(t *testing.T, text string) {
		whole, count, err := sim.ReadRoutes(strings.NewReader(text))
		pieces, piecesCount, piecesErr := sim.ReadRoutes(iotest.OneByteReader(strings.NewReader(text)))
		if whole != pieces || count != piecesCount || strings.Trim(string(whole), "NSEWD") != "" {
			t.Fatalf("%q, %d at once; %q, %d in pieces", whole, count, pieces, piecesCount)
		}
		var a, b *sim.SyntaxError
		if errors.As(err, &a) != errors.As(piecesErr, &b) || a != nil && (a.Line != b.Line || a.Column != b.Column) {
			t.Fatalf("%v at once; %v in pieces", err, piecesErr)
		}
	})
}
