package builtin_test

import (
	"io"
	"strings"
	"testing"
	"time"

	"pitwall/solverrun/builtin"
)

func TestStdinStaysOpen(t *testing.T) {
	for _, c := range []struct {
		pieces []string
		want   string
	}{
		{[]string{"Title [draft]\n", "[[0,0,0,0,5]\n", "]\n", "[]\n"}, "Optimal: 4 energy"},
		{[]string{"[(0,0,0,0)]\n"}, "five numbers"},
		{[]string{"[]\n[]\n"}, "no checkpoints"},
	} {
		in, sender := io.Pipe()
		go func() {
			for _, piece := range c.pieces {
				_, _ = io.WriteString(sender, piece)
			}
		}()
		var said strings.Builder
		if _, err := builtin.Serve(in, io.Discard, &said, time.Minute, 1); err != nil {
			said.WriteString(err.Error())
		}
		if !strings.Contains(said.String(), c.want) {
			t.Errorf("%q: got %q, want %q", c.pieces, &said, c.want)
		}
	}
}
