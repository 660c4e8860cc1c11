// Package serve runs a contest live: it takes the teams' uploads, judges them, and serves the pages.
//
// [Start] gives a [Server] with three parts that share nothing but the newest snapshot, which never changes:
//
//	follow.go   reads the contest whenever it may have changed, and makes a snapshot of it
//	judge.go    judges whatever a snapshot says is missing, through the store like any other process
//	handlers    answer from the snapshot: public.go for anyone, team.go and upload.go for a secret link
//
// A page keeps itself up to date by asking for itself again, and the answer waits until it differs.
package serve

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"pitwall/render/site"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
)

// DefaultAddress can be reached from this computer alone.
const DefaultAddress = "127.0.0.1:8013"

// Options steer Start.
type Options struct {
	Address string
	// Certificate and Key are files in PEM, or both empty.
	Certificate, Key string
	// Jobs is how many runs go at once. 0 leaves one core to the server.
	Jobs int
	// Say is told what the organiser should know. It is called from other goroutines.
	Say func(message string)
	// OnReceipt, if set, is told of each upload, from other goroutines.
	OnReceipt func(acknowledgement string)
}

// Server is a contest that is being served.
type Server struct {
	// URL is that of the scoreboard. It ends with a slash.
	URL string

	options    Options
	isLoopback bool
	board      *contest.Board
	http       *http.Server
	newest     atomic.Pointer[snapshot]
	// isStale asks for a new snapshot after a change that the follower cannot see.
	isStale atomic.Bool
	limits  teamLimits
	stop    context.CancelFunc
	running sync.WaitGroup
}

// Start serves a contest until Close.
func Start(path string, options Options) (*Server, error) {
	if options.Jobs == 0 {
		options.Jobs = max(1, batch.DefaultJobs()-1)
	}
	listener, err := listen(options)
	if err != nil {
		return nil, err
	}
	s, err := open(path, options, listener.Addr().(*net.TCPAddr))
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	ctx, stop := context.WithCancel(context.Background())
	s.stop = stop
	s.http = &http.Server{
		Handler:           s.routes(),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       longestUpload,
		WriteTimeout:      longestUpload + time.Minute,
		MaxHeaderBytes:    16 << 10,
		ErrorLog:          log.New(io.Discard, "", 0), // it would tell of each client that fails to connect
	}
	s.running.Go(func() { _ = s.http.Serve(listener) }) // it ends with Close
	s.running.Go(func() { s.follow(ctx) })
	s.running.Go(func() { s.judge(ctx) })
	return s, nil
}

func listen(options Options) (net.Listener, error) {
	if (options.Certificate == "") != (options.Key == "") {
		return nil, errors.New("a certificate and its key go together")
	}
	if options.Certificate == "" {
		return net.Listen("tcp", options.Address)
	}
	certificate, err := tls.LoadX509KeyPair(options.Certificate, options.Key)
	if err != nil {
		return nil, fmt.Errorf("cannot use the certificate: %w", err)
	}
	return tls.Listen("tcp", options.Address, &tls.Config{Certificates: []tls.Certificate{certificate}})
}

func open(path string, options Options, address *net.TCPAddr) (*Server, error) {
	board, err := site.Open(path)
	if err != nil {
		return nil, err
	}
	s := &Server{options: options, isLoopback: address.IP.IsLoopback(), board: board}
	s.URL = urlOf(options, address)
	board.File.Inbox().RemoveLeftovers()
	if err := cmp.Or(s.check(board.File), contest.CheckPlace(board.File)); err != nil {
		board.Close()
		return nil, err
	}
	if err := s.takeSnapshot(board.File, false); err != nil {
		board.Close()
		return nil, err
	}
	return s, nil
}

// check refuses a contest that must not or cannot be served.
func (s *Server) check(file *spec.Contest) error {
	switch {
	case file.Trusted && !s.isLoopback:
		return errors.New("with trusted = true, anyone with a link could run programs with your rights; " +
			"take that line out, or serve on loopback")
	case file.System != score.GrandPrix && file.Clock.Start.IsZero():
		return errors.New(`uploads need a clock; give the contest a start with a date, such as "2027-03-01 10:00"`)
	}
	return nil
}

// urlOf keeps a host that was given by name, since a certificate is made out to that.
func urlOf(options Options, address *net.TCPAddr) string {
	host, _, _ := net.SplitHostPort(options.Address) // it is being listened on
	if address.IP.IsUnspecified() {
		host, _ = os.Hostname()
	}
	scheme := "http://"
	if options.Certificate != "" {
		scheme = "https://"
	}
	return scheme + net.JoinHostPort(host, strconv.Itoa(address.Port)) + "/"
}

// ExposedText is for the organiser of a server that IsExposed.
const ExposedText = "Without a certificate, anyone who can listen in on the network can read the links and the uploads."

// IsExposed reports whether the secret links cross a network unencrypted.
func (s *Server) IsExposed() bool { return !s.isLoopback && s.options.Certificate == "" }

// Close drops the runs under way, and waits until their processes are gone.
func (s *Server) Close() {
	s.stop()
	waiting, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	_ = s.http.Shutdown(waiting) // this lets an upload that has arrived get its receipt
	s.http.Close()
	s.running.Wait()
	s.board.Close()
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{file...}", s.servePublic)
	mux.HandleFunc("GET /"+teamsFolder+"{secret}", s.forTeam(s.serveTeam))
	mux.HandleFunc("POST /"+teamsFolder+"{secret}", s.forTeam(s.takeUpload))
	mux.HandleFunc("GET /"+teamsFolder+"{secret}/{task}/{paper}/{name}", s.forTeam(s.servePaper))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Cache-Control", "no-store")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("X-Robots-Tag", "noindex")
		mux.ServeHTTP(w, r)
	})
}
