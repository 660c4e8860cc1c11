package snake_test

import (
	"testing"

	"pitwall/sim/snake"
)

func TestWinsCountByNameWhateverTheOrderOfJoining(t *testing.T) {
	game := snake.Info{Snakes: []snake.Snake{{Name: "Starter"}, {Name: "Starter"}}}
	var record snake.Record
	for _, winners := range [][]int{{0}, {1}, {0, 1}} {
		game.Winners = winners
		record = record.With(&game)
	}
	if got := record.String(); got != "Starter 3" {
		t.Errorf("got %s", got)
	}
}
