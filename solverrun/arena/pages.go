package arena

import (
	"bytes"
	_ "embed"
	"html/template"
	"net/http"
	"sync"

	"pitwall/sim/snake"
)

//go:embed pages.html
var pagesText string

var pages = sync.OnceValue(func() *template.Template { return template.Must(template.New("").Parse(pagesText)) })

type roomPage struct {
	Number  int
	Picture template.HTML // drawn by us, with all names escaped
	PauseMS int64
}

func sendPage[Data roomPage | []*snake.Info](w http.ResponseWriter, name string, data Data) {
	var page bytes.Buffer
	if err := pages().ExecuteTemplate(&page, name, data); err != nil {
		refuse(w, http.StatusInternalServerError, err.Error())
		return
	}
	send(w, http.StatusOK, "text/html; charset=utf-8", page.Bytes())
}

func (s *Server) serveIndex(w http.ResponseWriter, _ *http.Request) {
	var rooms []*snake.Info
	for i := range s.rooms {
		rooms = append(rooms, new(s.Info(i)))
	}
	sendPage(w, "index", rooms)
}

func (s *Server) serveRoom(w http.ResponseWriter, _ *http.Request, r *room) {
	sendPage(w, "room", roomPage{r.number, template.HTML(r.Draw(s.Info(r.number))), min(max(r.Tick.Milliseconds()/2, 50), 500)})
}

func (s *Server) servePicture(w http.ResponseWriter, _ *http.Request, r *room) {
	send(w, http.StatusOK, "image/svg+xml", r.Draw(s.Info(r.number)))
}
