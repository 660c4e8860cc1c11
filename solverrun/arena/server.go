// Package arena serves the snake game over HTTP, with the API of the 2011 snake challenge. The rules are in
// package snake; this package adds the clock and the network.
//
// [Start] takes [Options] and returns a [Server] with some rooms. Each room (room.go) owns one snake.Game
// behind a mutex, and a goroutine that ticks it. A bot's call to add or turn (api.go) changes the game under
// that mutex and then waits: it is answered only after the next tick, with the new state. People watch through
// the pages of pages.go.
package arena

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"pitwall/sim/snake"
	"pitwall/solverrun/disk"
)

// MaxRooms is the limit of Options.Rooms.
const MaxRooms = 1000

// slowClient is how long a client may take over a request or an answer.
const slowClient = 10 * time.Second

// Options describe an arena.
type Options struct {
	Addr  string
	Rooms int
	Board *snake.Board
	// Tick is the least time that a round takes.
	Tick time.Duration
	// Timeout is the longest that a round waits for the snakes' answers, counted from its start.
	Timeout time.Duration
	// Seed decides where snakes and food are placed.
	Seed uint64
	// Players is how many snakes a game waits for.
	Players int
	// Draw makes the SVG picture of the board on a room's page, and gives each snake's HTML colour.
	Draw func(snake.Info) (svg []byte, colors []string)
	// OnNews, if set, is called from the room's goroutine when a game ends, or a round is held up for a second.
	OnNews func(room int, game snake.Info)
	// OnTick, if set, is called from the room's goroutine, just before the waiting calls are answered.
	OnTick func(room int)
}

// Defaults returns options that listen on the loopback address. The caller must still set Draw.
func Defaults() Options {
	return Options{
		Addr: "127.0.0.1:4567", Rooms: 5, Players: 2, Board: snake.DefaultBoard(),
		Tick: 500 * time.Millisecond, Timeout: 10 * time.Second, Seed: uint64(time.Now().UnixNano()),
	}
}

// ReadMap opens a map file.
func ReadMap(path string) (*snake.Board, error) {
	return disk.Parse(path, snake.MaxMapBytes, snake.ParseMap)
}

// Server is a running arena. It is safe for concurrent use.
type Server struct {
	url     string
	rooms   []*room
	http    *http.Server
	stop    context.CancelFunc
	working sync.WaitGroup
}

// Start listens and plays until Close.
func Start(opts Options) (*Server, error) {
	if opts.Rooms < 1 || opts.Rooms > MaxRooms {
		return nil, errors.New("an arena has 1 to 1,000 rooms")
	}
	if opts.Players < 2 || opts.Players > snake.MaxSnakes {
		return nil, errors.New("a game waits for 2 to 10 players")
	}
	listener, err := net.Listen("tcp", opts.Addr)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", opts.Addr, disk.Cause(err))
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Server{url: "http://" + listener.Addr().String(), stop: stop}
	for i := range opts.Rooms {
		room := newRoom(opts, i)
		s.rooms = append(s.rooms, room)
		s.working.Go(func() { room.run(ctx) })
	}
	s.http = &http.Server{
		Handler: s.routes(), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadTimeout: slowClient, IdleTimeout: 10 * time.Minute, MaxHeaderBytes: 16 << 10,
	}
	s.working.Go(func() { _ = s.http.Serve(listener) }) // it ends only through Close
	return s, nil
}

// Close answers the waiting calls and stops.
func (s *Server) Close() {
	s.stop()
	ctx, cancel := context.WithTimeout(context.Background(), 300*time.Millisecond)
	defer cancel()
	if s.http.Shutdown(ctx) != nil {
		s.http.Close()
	}
	s.working.Wait()
}

// URL is the address of the list of rooms.
func (s *Server) URL() string { return s.url + "/" }

// RoomURL is the address of a room's page, under which its API lies.
func (s *Server) RoomURL(room int) string { return fmt.Sprintf("%s/room/%d/", s.url, room) }

// Info is a room's game now.
func (s *Server) Info(room int) snake.Info { return s.rooms[room].snapshot() }

// AddBot seats a built-in bot, which also plays the room's later games.
func (s *Server) AddBot(room int) (err error) {
	r := s.rooms[room]
	r.locked(func() {
		err = r.seatBot()
		r.encodeInfo()
	})
	return err
}
