package arena

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"sync"
	"time"

	"pitwall/sim/snake"
)

// restTicks is how long a finished game stays on show.
const restTicks = 21

var errNoID = errors.New("noid")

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
	mutex   sync.Mutex
	random  *mathrand.Rand
	game    *snake.Game
	info    []byte         // the game as JSON
	seats   map[string]int // each player's place in game.Snakes, by its secret ID
	bots    []int          // the places of the built-in snakes
	rested  int            // ticks since the game finished
	record  snake.Record
	overdue bool // the round has been waiting for a while
	next    *tick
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
	r.bots = append(r.bots, seq)
	return nil
}

// seat is the answer to an add. The ID is the snake's password, so it never comes from the seed.
type seat struct {
	Seq int    `json:"seq"`
	ID  string `json:"id"`
}

func (r *room) add(name string, kind snake.Kind) (s seat, next *tick, err error) {
	secret := make([]byte, 16)
	rand.Read(secret)
	s.ID = hex.EncodeToString(secret)
	r.locked(func() {
		s.Seq, err = r.game.Add(name, kind)
		if err != nil {
			return
		}
		r.seats[s.ID] = s.Seq
		next = r.next
		r.encodeInfo()
	})
	return s, next, err
}

func (r *room) turn(id string, direction snake.Direction, round int) (next *tick, err error) {
	r.locked(func() {
		if seq, known := r.seats[id]; known {
			next = r.next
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
		r.awaitAnswers(ctx, r.options.Timeout-time.Since(began))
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

// awaitAnswers returns when every living snake has answered, longest has passed, or ctx ends.
func (r *room) awaitAnswers(ctx context.Context, longest time.Duration) {
	const patience = time.Second
	timeout := time.After(longest)
	overdue := time.After(patience)
	for !r.ready() {
		select {
		case <-r.answered:
		case <-overdue:
			r.locked(func() { r.overdue = true })
			r.announce()
		case <-timeout:
			return
		case <-ctx.Done():
			return
		}
	}
}

func (r *room) snapshot() (info snake.Info) {
	r.locked(func() {
		info = r.game.Snapshot()
		info.Record = r.record
		if r.overdue {
			info.Awaited = r.game.Silent()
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
	r.overdue = false
	wasRunning := r.game.Status == snake.Running
	if r.game.Status == snake.Finished {
		r.rested++
	}
	if r.rested == restTicks {
		r.startAfresh()
	} else {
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
