package serve

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"

	"pitwall/solverrun/contest/spec"
)

// longestWait is how long a page's question waits for a change. Proxies tend to give up after 30 s.
const longestWait = 25 * time.Second

const htmlType = "text/html; charset=utf-8"

// answer is a file, ready to be sent.
type answer struct {
	plain       []byte
	packed      func() []byte
	tag, format string
}

func newAnswer(name string, data []byte) *answer {
	hash := sha256.Sum256(data)
	a := &answer{plain: data, tag: fmt.Sprintf(`"%x"`, hash[:12])}
	a.format = cmp.Or(mime.TypeByExtension(path.Ext(name)), "text/plain; charset=utf-8")
	a.packed = sync.OnceValue(func() []byte {
		var packed bytes.Buffer
		packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // a buffer takes every write
		_, _ = packer.Write(data)
		_ = packer.Close()
		return packed.Bytes()
	})
	return a
}

// answer makes a file once for all who ask for it. It keeps no failure, since anyone can ask for any name.
func (now *snapshot) answer(name string, render func() ([]byte, error)) (*answer, error) {
	now.mutex.Lock()
	once := now.answers[name]
	if once == nil {
		once = sync.OnceValues(func() (*answer, error) {
			data, err := render()
			return newAnswer(name, data), err
		})
		now.answers[name] = once
	}
	now.mutex.Unlock()
	a, err := once()
	if err != nil {
		now.mutex.Lock()
		delete(now.answers, name)
		now.mutex.Unlock()
	}
	return a, err
}

// send answers from the newest snapshot. If the question names the tag that the answer would have, it first waits
// for another.
func (s *Server) send(w http.ResponseWriter, r *http.Request, answerOf func(*snapshot) (*answer, error)) {
	patience := time.After(longestWait)
	for {
		now := s.newest.Load()
		a, err := answerOf(now)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			http.NotFound(w, r)
			return
		case err != nil:
			s.fail(w, err)
			return
		case a.tag != r.URL.Query().Get("after"):
			a.write(w, r)
			return
		}
		select {
		case <-now.replaced:
		case <-patience:
			a.setHeaders(w)
			w.WriteHeader(http.StatusNoContent)
			return
		case <-r.Context().Done():
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
	}
}

func (a *answer) setHeaders(w http.ResponseWriter) {
	w.Header().Set("ETag", a.tag)
	w.Header().Set("X-Time", strconv.FormatInt(time.Now().UnixMilli(), 10))
}

func (a *answer) write(w http.ResponseWriter, r *http.Request) {
	const worthPacking = 16 << 10
	a.setHeaders(w)
	w.Header().Set("Content-Type", a.format)
	data := a.plain
	if len(data) > worthPacking && strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
		data = a.packed()
	}
	_, _ = w.Write(data) // the client has gone
}

func (s *Server) servePublic(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(r.PathValue("file"), spec.PageName)
	s.send(w, r, func(now *snapshot) (*answer, error) {
		return now.answer("public/"+name, func() ([]byte, error) {
			switch {
			case now.phase != spec.Before:
				return now.pages.File(name)
			case name == spec.PageName:
				return fill("waiting", now.frame)
			}
			return nil, fs.ErrNotExist
		})
	})
}
