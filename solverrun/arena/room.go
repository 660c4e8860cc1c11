package arena

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"slices"
	"sync"
	"time"

	"pitwall/sim/snake"
)

// restTicks is how long a finished game stays on show.
const restTicks = 21

var (
	errNoID    = errors.New("noid")
	errResting = errors.New("the last game is still on show")
)

// tick is one round's end, which calls wait for. info is the game after it as JSON, and may be read once done
// is closed.
type tick struct {
	done chan struct{}
	info []byte
}

// room plays one game after another. No network call happens under its mutex.
type room struct {
	options  Options
	number   int
	answered chan struct{} // wakes awaitAnswers after a turn

	// mutex guards the fields below.
	mutex  sync.Mutex
	random *mathrand.Rand
	game   *snake.Game
	info   []byte         // the game as JSON
	seats  map[string]int // each player's place in game.Snakes, by its secret ID
	bots   []int          // the places of the built-in snakes
	rested int            // ticks since the game finished
	record snake.Record
	slow   []int // the places of the snakes that held up this round or the last for a second
	lobby  lobby
	next   *tick
}

func newRoom(opts Options, number int) *room {
	r := &room{
		options:  opts,
		number:   number,
		answered: make(chan struct{}, 1),
		random:   mathrand.New(mathrand.NewPCG(opts.Seed, uint64(number))),
		next:     &tick{done: make(chan struct{})},
	}
	r.startAfresh()
	return r
}

// startAfresh begins a new game. The built-in bots are seated again, and all other players must join anew.
func (r *room) startAfresh() {
	bots := len(r.bots)
	r.seats = map[string]int{}
	r.bots = nil
	r.rested = 0
	r.slow = nil
	r.lobby = lobby{lastTurns: map[string]time.Time{}}
	r.game = snake.NewGame(r.options.Board, r.random)
	r.game.Players = r.options.Players
	for range bots {
		_ = r.seatBot() // a bot that finds no place sits this game out
	}
	r.encodeInfo()
}

// encodeInfo brings r.info up to date. It must follow each change that players may see.
func (r *room) encodeInfo() {
	r.info, _ = json.Marshal(&r.game.Info) // it holds nothing that JSON lacks
}

func (r *room) locked(do func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	do()
}

func (r *room) seatBot() error {
	kind := []snake.Kind{snake.Ruby, snake.Python}[len(r.bots)%2]
	seq, err := r.game.Add(fmt.Sprint("Bot ", len(r.bots)+1), kind)
	if err != nil {
		return err
	}
	r.lobby.lastJoin = time.Now()
	r.bots = append(r.bots, seq)
	return nil
}

// seat is the answer to an add. The ID is the snake's password, so it never comes from the seed.
type seat struct {
	Seq int    `json:"seq"`
	ID  string `json:"id"`
}

// add seats a player. While a finished game is on show, it returns errResting and the tick to wait for.
func (r *room) add(name string, kind snake.Kind) (s seat, next *tick, err error) {
	secret := make([]byte, 16)
	rand.Read(secret)
	s.ID = hex.EncodeToString(secret)
	r.locked(func() {
		next = r.next
		if r.game.Status == snake.Finished && kind.IsKnown() {
			err = errResting
			return
		}
		s.Seq, err = r.game.Add(name, kind)
		if err != nil {
			return
		}
		r.seats[s.ID] = s.Seq
		r.lobby.lastJoin = time.Now()
		r.encodeInfo()
	})
	return s, next, err
}

func (r *room) turn(id string, direction snake.Direction, round int) (next *tick, err error) {
	r.locked(func() {
		if seq, known := r.seats[id]; known {
			next = r.next
			r.lobby.lastTurns[id] = time.Now()
			err = r.game.Turn(seq, direction, round)
		} else {
			err = errNoID
		}
	})
	select {
	case r.answered <- struct{}{}:
	default:
	}
	return next, err
}

// run plays the room's games until ctx ends.
func (r *room) run(ctx context.Context) {
	// The rooms tick out of step, so that their answers do not queue up behind each other.
	offset := r.options.Tick / time.Duration(r.options.Rooms) * time.Duration(r.number)
	for began := time.Now().Add(offset); ; began = time.Now() {
		r.locked(r.moveBots)
		select {
		case <-time.After(r.options.Tick - time.Since(began)):
		case <-ctx.Done():
			return
		}
		r.awaitAnswers(ctx, began)
		if ctx.Err() != nil {
			return
		}
		var happened *tick
		var ended bool
		r.locked(func() { happened, ended = r.advance() })
		if ended {
			r.announce()
		}
		if r.options.OnTick != nil {
			r.options.OnTick(r.number)
		}
		close(happened.done)
	}
}

// awaitAnswers returns when every living snake has answered, the round's time is up, or ctx ends.
func (r *room) awaitAnswers(ctx context.Context, began time.Time) {
	const patience = time.Second
	timeout := time.After(r.options.Timeout - time.Since(began))
	overdue := time.After(patience - time.Since(began))
	isHeldUp := false
	for !r.ready() {
		select {
		case <-r.answered:
		case <-overdue:
			isHeldUp = true
			r.nameSlowSnakes()
		case <-timeout:
			return
		case <-ctx.Done():
			return
		}
	}
	if !isHeldUp {
		r.locked(func() { r.slow = nil })
	}
}

// nameSlowSnakes announces who holds the round up, unless the same snakes held up the last one.
func (r *room) nameSlowSnakes() {
	var isNews bool
	r.locked(func() {
		silent := r.game.Silent()
		isNews = !slices.Equal(silent, r.slow)
		r.slow = silent
	})
	if isNews {
		r.announce()
	}
}

func (r *room) snapshot() (info snake.Info) {
	r.locked(func() {
		info = r.game.Snapshot()
		info.Record = r.record
		for _, seq := range r.game.Silent() {
			if slices.Contains(r.slow, seq) {
				info.Awaited = append(info.Awaited, seq)
			}
		}
	})
	return info
}

func (r *room) announce() {
	if r.options.OnNews != nil {
		r.options.OnNews(r.number, r.snapshot())
	}
}

func (r *room) ready() (ready bool) {
	r.locked(func() { ready = r.game.Silent() == nil })
	return ready
}

func (r *room) moveBots() {
	for _, seq := range r.bots {
		if r.game.Status == snake.Running && r.game.Snakes[seq].Alive {
			_ = r.game.Turn(seq, r.game.Advise(seq), -1) // the bot never turns back
		}
	}
}

// advance plays one round. It returns the tick for the caller to close, and whether the game has just ended.
// The caller holds the mutex.
func (r *room) advance() (happened *tick, ended bool) {
	wasRunning := r.game.Status == snake.Running
	if r.game.Status == snake.Finished {
		r.rested++
	}
	if r.rested == restTicks {
		r.startAfresh()
	} else if r.game.Status != snake.Waiting || r.callRoll() {
		r.game.Tick()
		r.encodeInfo()
	}
	ended = wasRunning && r.game.Status == snake.Finished
	if ended {
		r.record = r.record.With(&r.game.Info)
	}
	happened = r.next
	r.next = &tick{done: make(chan struct{})}
	happened.info = r.info
	return happened, ended
}
