package arena

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"net/http"
	"strings"
	"sync"

	"pitwall/assets"
	"pitwall/sim/snake"
	"pitwall/sim/words"
)

//go:embed pages.html
var pagesText string

var pages = sync.OnceValue(func() *template.Template { return template.Must(template.New("").Parse(pagesText)) })

type roomPage struct {
	*snake.Info
	Rows    []snakeRow
	Number  int
	Picture template.HTML // drawn by us, with all names escaped
	PauseMS int64
	// Address is where a bot joins this room.
	Address string
}

type indexPage struct {
	Rooms []*snake.Info
	// Address is where a bot joins the first room.
	Address string
}

// roomAddress uses the host by which the reader has reached the server.
func roomAddress(req *http.Request, room int) string {
	return fmt.Sprintf("http://%s/room/%d/", req.Host, room)
}

func serveStarter(w http.ResponseWriter, _ *http.Request) {
	send(w, http.StatusOK, "text/x-python; charset=utf-8", assets.SnakeBot())
}

type snakeRow struct {
	Label, Note, Color string
	Length             int
}

func sendPage[Data roomPage | indexPage | string](w http.ResponseWriter, code int, name string, data Data) {
	var page bytes.Buffer
	if err := pages().ExecuteTemplate(&page, name, data); err != nil {
		refuse(w, http.StatusInternalServerError, err.Error())
		return
	}
	send(w, code, "text/html; charset=utf-8", page.Bytes())
}

func (s *Server) serveIndex(w http.ResponseWriter, req *http.Request) {
	var rooms []*snake.Info
	for i := range s.rooms {
		rooms = append(rooms, new(s.Info(i)))
	}
	sendPage(w, http.StatusOK, "index", indexPage{rooms, roomAddress(req, 0)})
}

func (s *Server) serveRoom(w http.ResponseWriter, req *http.Request, r *room) {
	game := r.snapshot()
	picture, colors := r.options.Draw(game)
	pause := min(max(r.options.Tick.Milliseconds()/2, 50), 500)
	page := roomPage{Info: &game, Number: r.number, Picture: template.HTML(picture), PauseMS: pause}
	page.Address = roomAddress(req, r.number)
	for _, seq := range game.Order() {
		page.Rows = append(page.Rows, snakeRow{game.Label(seq), game.Note(seq), colors[seq], game.Snakes[seq].Length})
	}
	sendPage(w, http.StatusOK, "room", page)
}

// notFound gives a browser a page, and a bot JSON.
func notFound(w http.ResponseWriter, req *http.Request, cause string) {
	if strings.Contains(req.Header.Get("Accept"), "text/html") {
		sendPage(w, http.StatusNotFound, "refusal", words.Sentence(cause))
	} else {
		refuse(w, http.StatusNotFound, cause)
	}
}
