package serve

import (
	"testing"

	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
)

func TestATrustedContestIsServedOnlyOnLoopback(t *testing.T) {
	file := &spec.Contest{System: score.GrandPrix, Trusted: true}
	for _, isLoopback := range []bool{false, true} {
		if err := (&Server{isLoopback: isLoopback}).check(file); (err == nil) != isLoopback {
			t.Errorf("on loopback %t: got %v", isLoopback, err)
		}
	}
}
