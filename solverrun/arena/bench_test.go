package arena_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"pitwall/sim/snake"
	"pitwall/solverrun/arena"
)

// load is what the bots of a benchmark have seen.
type load struct {
	ticks  []atomic.Int64 // by room: when it last ticked
	views  []view         // by room
	mutex  sync.Mutex
	delays []time.Duration
	lost   int
}

// view is a room's latest info. Its ten bots decode it only once, to leave the cores to the server.
type view struct {
	sync.Mutex
	text string
	info snake.Info
}

func (v *view) post(ctx context.Context, client *http.Client, address, form string) (first reply, info snake.Info) {
	_, body := call(ctx, client, http.MethodPost, address, form)
	head, rest, _ := strings.Cut(strings.TrimPrefix(body, "["), "},")
	_ = json.Unmarshal([]byte(head+"}"), &first) // a bad answer counts as a lost turn
	v.Lock()
	defer v.Unlock()
	if rest != v.text {
		v.text, v.info = rest, snake.Info{}
		_ = json.NewDecoder(strings.NewReader(rest)).Decode(&v.info)
	}
	return first, v.info
}

// play keeps one bot in a room, game after game, until ctx ends.
func (l *load) play(ctx context.Context, address string, room int) {
	client := &http.Client{Transport: new(http.Transport)}
	defer client.CloseIdleConnections()
	board, post := snake.DefaultBoard(), l.views[room].post
	for ctx.Err() == nil {
		seat, info := post(ctx, client, address+"add", "name=bot&type=ruby")
		if seat.ID == "" {
			time.Sleep(20 * time.Millisecond)
		}
		for seat.ID != "" && len(info.Snakes) > seat.Seq {
			info.Board = board
			before, form := info, fmt.Sprintf("id=%s&round=%d&direction=%d", seat.ID, info.Round, info.Advise(seat.Seq))
			var answer reply
			answer, info = post(ctx, client, address+"turn", form)
			if ctx.Err() != nil || before.Status != snake.Running || !before.Snakes[seat.Seq].Alive {
				continue
			}
			delay := time.Duration(time.Now().UnixNano() - l.ticks[room].Load())
			l.mutex.Lock()
			l.delays = append(l.delays, delay)
			if answer.Status != "ok" || info.Round != before.Round+1 {
				l.lost++
			}
			l.mutex.Unlock()
		}
	}
}

// BenchmarkLoad holds 20 rooms of 10 bots at a 50 ms tick for 30 s. The bots share the process.
func BenchmarkLoad(b *testing.B) {
	const rooms = 20
	l := load{ticks: make([]atomic.Int64, rooms), views: make([]view, rooms)}
	server := start(b, func(o *arena.Options) {
		o.Rooms = rooms
		o.Tick = 50 * time.Millisecond
		o.Timeout = 10 * time.Second
		o.OnTick = func(room int) { l.ticks[room].Store(time.Now().UnixNano()) }
	})
	for b.Loop() {
		ctx, cancel := context.WithTimeout(b.Context(), 30*time.Second)
		var bots sync.WaitGroup
		for i := range rooms * snake.MaxSnakes {
			bots.Go(func() { l.play(ctx, server.RoomURL(i%rooms), i%rooms) })
		}
		bots.Wait()
		cancel()
	}
	slices.Sort(l.delays)
	b.ReportMetric(float64(len(l.delays)), "turns")
	b.ReportMetric(float64(l.lost), "lost")
	b.ReportMetric(l.delays[len(l.delays)*99/100].Seconds()*1000, "ms-p99")
}
