package arena

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"pitwall/sim/snake"
)

const (
	maxBodyBytes = 4 << 10
	maxNameRunes = 64
)

type roomHandler func(http.ResponseWriter, *http.Request, *room)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, req *http.Request) { notFound(w, req, "there is no such page") })
	mux.HandleFunc("/{$}", only(http.MethodGet, s.serveIndex))
	mux.HandleFunc("/bot.py", only(http.MethodGet, serveStarter))
	inRoom := func(method, path string, handle roomHandler) {
		mux.HandleFunc("/room/{room}/"+path, only(method, func(w http.ResponseWriter, req *http.Request) {
			if number, err := strconv.Atoi(req.PathValue("room")); err != nil || number < 0 || number >= len(s.rooms) {
				notFound(w, req, "there is no such room")
			} else {
				handle(w, req, s.rooms[number])
			}
		}))
	}
	inRoom(http.MethodGet, "{$}", s.serveRoom)
	inRoom(http.MethodGet, "map", func(w http.ResponseWriter, _ *http.Request, r *room) {
		send(w, http.StatusOK, jsonType, encode(r.options.Board))
	})
	inRoom(http.MethodGet, "info", func(w http.ResponseWriter, _ *http.Request, r *room) {
		send(w, http.StatusOK, jsonType, r.currentInfo())
	})
	inRoom(http.MethodPost, "add", withForm(serveAdd))
	inRoom(http.MethodPost, "turn", withForm(serveTurn))
	guard := http.NewCrossOriginProtection()
	guard.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		refuse(w, http.StatusForbidden, "a page of another site may not play here")
	}))
	return guard.Handler(mux)
}

// only refuses every request that has another method.
func only(method string, handle http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, req *http.Request) {
		if req.Method == method {
			handle(w, req)
			return
		}
		w.Header().Set("Allow", method)
		refuse(w, http.StatusMethodNotAllowed, "this call needs "+method)
	}
}

// withForm parses the body into req.Form before it calls handle. It does not use ParseForm, since real clients
// send no Content-Type.
func withForm(handle roomHandler) roomHandler {
	return func(w http.ResponseWriter, req *http.Request, r *room) {
		var body []byte
		var err error
		if req.ContentLength <= maxBodyBytes {
			body, err = io.ReadAll(http.MaxBytesReader(w, req.Body, maxBodyBytes))
		}
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge || req.ContentLength > maxBodyBytes {
			w.Header().Set("Connection", "close")
			refuse(w, http.StatusRequestEntityTooLarge, "the body is larger than 4 KiB")
		} else if err != nil {
			refuse(w, http.StatusBadRequest, "the body was cut short")
		} else {
			req.Form, _ = url.ParseQuery(escapeStrays(strings.TrimSpace(string(body)))) // no pair is bad any more
			handle(w, req, r)
		}
	}
}

var strays = regexp.MustCompile(`%[0-9a-fA-F]{2}|[%;]`)

// escapeStrays takes a semicolon or a lone percent sign as itself, where ParseQuery would drop its pair.
func escapeStrays(form string) string {
	return strays.ReplaceAllStringFunc(form, func(found string) string {
		if len(found) == 1 {
			return url.QueryEscape(found)
		}
		return found
	})
}

type status struct {
	Status string `json:"status"`
}

func serveAdd(w http.ResponseWriter, req *http.Request, r *room) {
	name := req.Form.Get("name")
	if utf8.RuneCountInString(name) > maxNameRunes {
		refuse(w, http.StatusBadRequest, "the name is longer than 64 characters")
		return
	}
	name = strings.ToValidUTF8(name, "\uFFFD")
	for {
		seat, next, err := r.add(name, snake.Kind(req.Form.Get("type")))
		if !errors.Is(err, errResting) {
			answer(w, req, r, seat.ID, encode(seat), next, err)
			return
		}
		if !awaitTick(w, req, next) {
			return
		}
	}
}

func serveTurn(w http.ResponseWriter, req *http.Request, r *room) {
	number := func(key string) int {
		n, _ := strconv.Atoi(req.Form.Get(key)) // anything else, such as None, counts as 0
		return n
	}
	id := req.Form.Get("id")
	next, err := r.turn(id, snake.Direction(number("direction")), number("round"))
	answer(w, req, r, id, encode(status{"ok"}), next, err)
}

// answer sends the JSON pair [first, game] once the next tick has happened. If refusal is not nil, it sends
// that in place of first, and at once. A player that hangs up meanwhile has left.
func answer(w http.ResponseWriter, req *http.Request, r *room, id string, first []byte, next *tick, refusal error) {
	pair := func(first, info []byte) {
		send(w, http.StatusOK, jsonType, slices.Concat([]byte("["), first, []byte(","), info, []byte("]")))
	}
	if refusal != nil {
		pair(encode(status{refusal.Error()}), r.currentInfo())
		return
	}
	if !awaitTick(w, req, next) {
		r.locked(func() { r.leave(id) })
		return
	}
	pair(first, next.info)
}

// awaitTick refuses the request and returns false if the client hangs up first, or the server stops.
func awaitTick(w http.ResponseWriter, req *http.Request, next *tick) bool {
	select {
	case <-next.done:
		return true
	case <-req.Context().Done():
		refuse(w, http.StatusServiceUnavailable, "the server is stopping")
		return false
	}
}

func (r *room) currentInfo() (info []byte) {
	r.locked(func() { info = r.info })
	return info
}

const jsonType = "application/json"

func encode[T seat | status | *snake.Board | failure](value T) []byte {
	data, _ := json.Marshal(value) // these hold nothing that JSON lacks
	return data
}

type failure struct {
	Error string `json:"error"`
}

func refuse(w http.ResponseWriter, code int, cause string) {
	send(w, code, jsonType, encode(failure{cause}))
}

// send writes a whole answer. It states the length, since old clients that keep their connection expect one.
func send(w http.ResponseWriter, code int, contentType string, body []byte) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(slowClient))
	header := w.Header()
	header.Set("Content-Type", contentType)
	header.Set("Content-Length", strconv.Itoa(len(body)))
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(code)
	_, _ = w.Write(body) // a client that has left needs no answer
}
