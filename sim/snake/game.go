package snake

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
)

// MaxSnakes is how many snakes a game takes, dead ones included.
const MaxSnakes = 10

const (
	startLength = 5
	maxMisses   = 3  // a snake dies after so many rounds in a row without an answer
	foodEvery   = 6  // rounds from one new egg and gem to the next
	maxFood     = 10 // of each kind
	lastRound   = 600
)

// Status is the phase of a game, spelled as in the API.
type Status string

// The phases.
const (
	Waiting  Status = "waitforplayer"
	Running  Status = "running"
	Finished Status = "finished"
)

// Kind decides what a snake eats.
type Kind string

// Pythons eat eggs and rubies gems.
const (
	Python Kind = "python"
	Ruby   Kind = "ruby"
)

// IsKnown reports whether snakes of this kind exist.
func (k Kind) IsKnown() bool { return k == Python || k == Ruby }

// The refusals. Their texts are those of the API.
var (
	ErrKind     = errors.New("snake type error")
	ErrNoPlace  = errors.New("no place for new snake")
	ErrTurnBack = errors.New("noturnback")
)

// Snake is one player. Its Body is replaced, never changed.
type Snake struct {
	Name      string    `json:"name"`
	Kind      Kind      `json:"type"`
	Alive     bool      `json:"alive"`
	Direction Direction `json:"direction"`
	Length    int       `json:"length"`
	Body      []Cell    `json:"body"`

	next     Direction // hidden from the others until the tick
	answered bool
	misses   int
}

// Info is a game as players see it.
type Info struct {
	Round  int     `json:"round"`
	Status Status  `json:"status"`
	Eggs   []Cell  `json:"eggs"`
	Gems   []Cell  `json:"gems"`
	Snakes []Snake `json:"snakes"`

	Board *Board `json:"-"`
	// Winners are the places in Snakes of the longest living snakes, once the game is finished.
	Winners []int `json:"-"`
	// Players is how many snakes it takes to start.
	Players int `json:"-"`
	// Awaited lists the snakes that hold the round up, and Record has the wins of earlier games. A Game leaves both
	// empty; its caller may set them on a snapshot.
	Awaited []int  `json:"-"`
	Record  Record `json:"-"`
}

// Game is one game from its first player to its end.
type Game struct {
	Info
	random *rand.Rand
}

// NewGame returns a game that waits for two players. random places the snakes and the food.
func NewGame(board *Board, random *rand.Rand) *Game {
	info := Info{Status: Waiting, Eggs: []Cell{}, Gems: []Cell{}, Snakes: []Snake{}, Board: board, Players: 2}
	return &Game{info, random}
}

// Snapshot is a copy that later ticks leave alone.
func (g *Game) Snapshot() Info {
	info := g.Info
	info.Eggs = slices.Clone(g.Eggs)
	info.Gems = slices.Clone(g.Gems)
	info.Snakes = slices.Clone(g.Snakes)
	return info
}

// blocked marks walls, snakes and corpses, by cell index.
func (info *Info) blocked() []bool {
	blocked := make([]bool, info.Board.Size[0]*info.Board.Size[1])
	for _, wall := range info.Board.Walls {
		blocked[info.Board.index(wall)] = true
	}
	for _, snake := range info.Snakes {
		for _, cell := range snake.Body {
			blocked[info.Board.index(cell)] = true
		}
	}
	return blocked
}

// freePlace picks a cell that has a free column of this length from it upwards. It looks at each
// cell once, so a full board cannot hang it.
func (g *Game) freePlace(length int) (bottom Cell, ok bool) {
	taken := g.blocked()
	for _, food := range slices.Concat(g.Eggs, g.Gems) {
		taken[g.Board.index(food)] = true
	}
	var places []int
	for i := range taken {
		free := 0
		for at := i; free < length && !taken[at]; at = (at + len(taken) - g.Board.Size[0]) % len(taken) {
			free++
		}
		if free == length {
			places = append(places, i)
		}
	}
	if len(places) == 0 {
		return bottom, false
	}
	return g.Board.cell(places[g.random.IntN(len(places))]), true
}

// Add seats a snake and returns its place in Snakes. That counts as its answer for this tick.
func (g *Game) Add(name string, kind Kind) (int, error) {
	if !kind.IsKnown() {
		return 0, ErrKind
	}
	// Where it can, a snake gets a free cell ahead, since its first move is not its own choice.
	head, ok := g.freePlace(startLength + 1)
	head = g.Board.Next(head, Up)
	if !ok {
		head, ok = g.freePlace(startLength)
	}
	seq := g.freeSeat()
	if !ok || seq == MaxSnakes {
		return 0, ErrNoPlace
	}
	body := []Cell{head}
	for len(body) < startLength {
		body = append(body, g.Board.Next(body[len(body)-1], Up))
	}
	if seq == len(g.Snakes) {
		g.Snakes = append(g.Snakes, Snake{})
	}
	g.Snakes[seq] = Snake{
		Name:      name,
		Kind:      kind,
		Alive:     true,
		Direction: Down,
		Length:    startLength,
		Body:      body,
		next:      Down,
		answered:  true,
	}
	return seq, nil
}

// freeSeat is the place of a snake that left before the start, or else a new one.
func (g *Game) freeSeat() int {
	left := slices.IndexFunc(g.Snakes, func(s Snake) bool { return !s.Alive })
	if g.Status == Waiting && left >= 0 {
		return left
	}
	return len(g.Snakes)
}

// Leave takes a snake out of a game that has not started. The others keep their places in Snakes, so it may lie
// there dead until a newcomer takes its place.
func (g *Game) Leave(seq int) {
	g.Snakes[seq].Alive = false
	for len(g.Snakes) > 0 && !g.Snakes[len(g.Snakes)-1].Alive {
		g.Snakes = g.Snakes[:len(g.Snakes)-1]
	}
}

func (info *Info) living() (count int) {
	for _, s := range info.Snakes {
		if s.Alive {
			count++
		}
	}
	return count
}

// Turn sets a snake's direction for the next tick. It refuses a round other than the current one or -1, and a
// turn back into the snake's own body.
func (g *Game) Turn(seq int, direction Direction, round int) error {
	s := &g.Snakes[seq]
	switch {
	case round != -1 && round != g.Round:
		return fmt.Errorf("round error, current round: %d", g.Round)
	case direction < Left || direction > Down:
		return fmt.Errorf("direction error: %d", direction)
	case direction == s.Direction.opposite() || g.Board.Next(s.Body[0], direction) == s.Body[1]:
		return ErrTurnBack
	}
	s.next = direction
	s.answered = true
	return nil
}

// Silent lists the snakes whose answer the game waits for.
func (g *Game) Silent() (seqs []int) {
	for seq, s := range g.Snakes {
		if g.Status == Running && s.Alive && !s.answered {
			seqs = append(seqs, seq)
		}
	}
	return seqs
}
