package snake_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"pitwall/sim/snake"
)

func newGame(board *snake.Board, seed uint64) *snake.Game {
	return snake.NewGame(board, rand.New(rand.NewPCG(seed, 0)))
}

// running has pythons that face down, with their heads in these cells.
func running(heads ...snake.Cell) *snake.Game {
	g := newGame(&snake.Board{Size: snake.Cell{50, 25}, Walls: []snake.Cell{{40, 11}}}, 1)
	for i, head := range heads {
		_, _ = g.Add("s", snake.Python)
		for k := range g.Snakes[i].Body {
			g.Snakes[i].Body[k] = snake.Cell{head[0], head[1] - k}
		}
	}
	g.Tick()
	g.Round = 1 // no food appears
	return g
}

func play(g *snake.Game, directions ...snake.Direction) {
	for i, d := range directions {
		_ = g.Turn(i, d, -1)
	}
	g.Tick()
}

func TestMoves(t *testing.T) {
	const left, right, down = snake.Left, snake.Right, snake.Down
	far := snake.Cell{30, 10}
	for name, c := range map[string]struct {
		heads      []snake.Cell
		eggs, gems []snake.Cell
		moves      []snake.Direction
		lengths    []int // 0 for dead
	}{
		"two heads in one cell": {
			heads: []snake.Cell{{5, 10}, {7, 10}}, moves: []snake.Direction{right, left}, lengths: []int{0, 0},
		},
		"a tail that is about to leave": {
			heads: []snake.Cell{{5, 10}, {6, 14}}, moves: []snake.Direction{right, down}, lengths: []int{0, 5},
		},
		"a wall": {
			heads: []snake.Cell{{40, 10}, far}, moves: []snake.Direction{down, down}, lengths: []int{0, 5},
		},
		"the own food, across the edge": {
			eggs:  []snake.Cell{{49, 10}},
			heads: []snake.Cell{{0, 10}, far}, moves: []snake.Direction{left, down}, lengths: []int{6, 5},
		},
		"the wrong food at the smallest": {
			gems:  []snake.Cell{{5, 11}},
			heads: []snake.Cell{{5, 10}, far}, moves: []snake.Direction{down, down}, lengths: []int{0, 5},
		},
	} {
		g := running(c.heads...)
		g.Eggs, g.Gems = c.eggs, c.gems
		play(g, c.moves...)
		for i, s := range g.Snakes {
			if s.Alive != (c.lengths[i] > 0) || s.Alive && len(s.Body) != c.lengths[i] {
				t.Errorf("%s: snake %d is %+v", name, i, s)
			}
		}
	}
}

func TestWrongFoodShrinksAndSilenceKills(t *testing.T) {
	g := running(snake.Cell{5, 10}, snake.Cell{30, 10})
	g.Eggs, g.Gems = []snake.Cell{{5, 11}}, []snake.Cell{{5, 12}}
	play(g, snake.Down)
	play(g, snake.Down)
	if g.Snakes[0].Length != 5 || !g.Snakes[1].Alive || g.Snakes[1].Body[0] != (snake.Cell{30, 12}) {
		t.Fatalf("after two rounds: %+v", g.Snakes)
	}
	play(g, snake.Down)
	if g.Snakes[1].Alive || g.Status != snake.Finished || !slices.Equal(g.Winners, []int{0}) {
		t.Errorf("after the third miss: %+v", g.Info)
	}
}

func TestTwoTurnsInOneTickCannotReverse(t *testing.T) {
	g := running(snake.Cell{5, 10}, snake.Cell{30, 10})
	first := g.Turn(0, snake.Left, 1)
	second := g.Turn(0, snake.Up, 1)
	if first != nil || !errors.Is(second, snake.ErrTurnBack) {
		t.Errorf("%v, %v", first, second)
	}
	if g.Snapshot().Snakes[0].Direction != snake.Down {
		t.Error("the others can see the turn before the tick")
	}
}

func TestFullBoardsShowError(t *testing.T) {
	for size, want := range map[snake.Cell]int{{5, 5}: 5, {50, 25}: snake.MaxSnakes} {
		g := newGame(&snake.Board{Size: size}, 1)
		var err error
		for err == nil {
			_, err = g.Add("s", snake.Ruby)
		}
		g.Tick()
		g.Tick()
		if len(g.Snakes) != want || !errors.Is(err, snake.ErrNoPlace) {
			t.Errorf("%v: %d snakes, %v", size, len(g.Snakes), err)
		}
	}
}

func botGame(seed uint64, each func(*snake.Game)) snake.Info {
	g := newGame(snake.DefaultBoard(), seed)
	for _, kind := range []snake.Kind{snake.Python, snake.Ruby, snake.Python} {
		_, _ = g.Add("bot", kind)
	}
	for g.Status != snake.Finished {
		for i := range g.Snakes {
			_ = g.Turn(i, g.Advise(i), -1)
		}
		g.Tick()
		each(g)
	}
	return g.Snapshot()
}

func TestWholeGames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		botGame(rapid.Uint64().Draw(t, "seed"), func(g *snake.Game) {
			cells := slices.Concat(g.Eggs, g.Gems, g.Snakes[0].Body, g.Snakes[1].Body, g.Snakes[2].Body)
			seen := map[snake.Cell]bool{}
			for _, cell := range cells {
				seen[cell] = true
			}
			tooManyEggs := len(g.Eggs) > min(10, (g.Round+5)/6)
			if len(seen) != len(cells) || g.Round > 600 || tooManyEggs || g.Round == 1 && len(g.Gems) != 1 {
				t.Fatalf("%+v", g.Info)
			}
		})
	})
	first := botGame(7, func(*snake.Game) {})
	second := botGame(7, func(*snake.Game) {})
	if diff := cmp.Diff(first, second, cmp.AllowUnexported(snake.Snake{})); diff != "" {
		t.Errorf("the same seed gave another game:\n%s", diff)
	}
}

const smallMap = "name: box\nsize: 6x5\nmap:\nW.....\n      \n..é..W\n......\n      \n"

func TestParseMap(t *testing.T) {
	for _, text := range []string{smallMap, "\ufeff" + strings.ReplaceAll(smallMap, "\n", "\r\n") + "\r\n \r\n"} {
		board, err := snake.ParseMap([]byte(text))
		if err != nil || board.Size != (snake.Cell{6, 5}) || !slices.Equal(board.Walls, []snake.Cell{{0, 0}, {5, 2}}) {
			t.Errorf("%q: %+v, %v", text, board, err)
		}
	}
	for change, want := range map[[2]string]string{
		{"W.....", "W...."}:                  "line 4: the row has 5 cells",
		{"6x5", "6x6"}:                       "line 8: the map ends after 5 rows",
		{"map:\n", "map:\n......\n......\n"}: "line 9: one row more",
		{"6x5", "6x99999999999999999999"}:    "line 2: the size",
		{"map:", ""}:                         "no line",
	} {
		text := strings.Replace(smallMap, change[0], change[1], 1)
		if _, err := snake.ParseMap([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", change, err, want)
		}
	}
}

func FuzzParseMap(f *testing.F) {
	f.Add(smallMap)
	f.Fuzz(func(t *testing.T, text string) {
		board, err := snake.ParseMap([]byte(text))
		if err != nil {
			return
		}
		for _, wall := range board.Walls {
			if wall[0] >= board.Size[0] || wall[1] >= board.Size[1] {
				t.Fatalf("wall %v outside %v", wall, board.Size)
			}
		}
		_, _ = newGame(board, 1).Add("s", snake.Ruby)
	})
}
