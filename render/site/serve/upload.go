package serve

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"pitwall/sim/words"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/inbox"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/program"
)

// The bounds of uploads.
const (
	maxUploadBytes = 32 << 20
	longestUpload  = 2 * time.Minute
	// A team may send uploadBurst at once, and then one for each uploadPause, up to maxTeamBytes in all.
	uploadBurst  = 20
	uploadPause  = 10 * time.Second
	maxTeamBytes = 1 << 30
)

var unpackedBounds = program.Bounds{Bytes: 256 << 20, Files: 10_000}

// teamLimits has the rate of each team's uploads. It is safe for concurrent use.
type teamLimits struct {
	mutex  sync.Mutex
	byTeam map[string]*rate.Limiter
}

func (l *teamLimits) allow(team string) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.byTeam == nil {
		l.byTeam = map[string]*rate.Limiter{}
	}
	if l.byTeam[team] == nil {
		l.byTeam[team] = rate.NewLimiter(rate.Every(uploadPause), uploadBurst)
	}
	return l.byTeam[team].Allow()
}

// refusal is an upload's own fault.
type refusal struct {
	status int
	reason string
}

func (r *refusal) Error() string { return r.reason }

// upload is a form that has arrived. Its parcel may be nil.
type upload struct {
	task, name string
	parcel     *inbox.Parcel
}

type receiptJSON struct {
	Number  inbox.Number `json:"number"`
	Team    string       `json:"team"`
	Task    string       `json:"task"`
	Message string       `json:"message"`
}

// takeUpload answers a browser with the team's page, and any other program with JSON or a line of text.
func (s *Server) takeUpload(w http.ResponseWriter, r *http.Request, team string) {
	receipt, err := s.receive(w, r, team)
	if own, isRefused := errors.AsType[*contest.Refusal](err); isRefused {
		err = &refusal{http.StatusUnprocessableEntity, words.Sentence(own.Error())}
	}
	if err == nil && s.options.OnReceipt != nil {
		s.options.OnReceipt(s.newest.Load().desk.Acknowledge(receipt))
	}
	isBrowser := strings.Contains(r.Header.Get("Accept"), "text/html")
	refused, isRefused := errors.AsType[*refusal](err)
	switch {
	case isRefused && isBrowser:
		s.sendNews(w, r, team, refused.status, refused.reason)
	case isRefused:
		http.Error(w, refused.reason, refused.status)
	case err != nil:
		s.fail(w, err)
	case isBrowser:
		// Relative, so that it holds behind a proxy too.
		w.Header().Set("Location", fmt.Sprint(r.PathValue("secret"), "?receipt=", receipt.Number))
		w.WriteHeader(http.StatusSeeOther)
	default:
		w.Header().Set("Content-Type", "application/json")
		message := s.newest.Load().desk.Acknowledge(receipt)
		_ = json.NewEncoder(w).Encode(receiptJSON{receipt.Number, receipt.Team, receipt.Task, message})
	}
}

func (s *Server) receive(w http.ResponseWriter, r *http.Request, team string) (inbox.Receipt, error) {
	if err := s.admit(r, team); err != nil {
		return inbox.Receipt{}, err
	}
	r.Body = http.MaxBytesReader(w, r.Body, maxUploadBytes)
	form, err := readUpload(r, s.newest.Load().file.Inbox())
	if form.parcel != nil {
		defer form.parcel.Discard()
	}
	if err != nil {
		return inbox.Receipt{}, err
	}
	// Its time is that of its last byte, or a team could hold a minute open while it goes on working.
	delivery := contest.Delivery{Team: team, Arrived: time.Now()}
	now := s.newest.Load()
	if err := checkTime(now.file.Clock, delivery.Arrived); err != nil {
		return inbox.Receipt{}, err
	}
	if delivery.Task, err = chosenTask(now.choices(), form.task); err != nil {
		return inbox.Receipt{}, err
	}
	return now.desk.Receive(delivery, form.name, form.parcel, unpackedBounds)
}

// admit refuses what it can before anything is read.
func (s *Server) admit(r *http.Request, team string) error {
	now := s.newest.Load()
	if err := checkTime(now.file.Clock, time.Now()); err != nil {
		return err
	}
	var stored int64
	for _, receipt := range now.file.Receipts {
		if receipt.Team == team {
			stored += receipt.Bytes
		}
	}
	switch {
	case r.ContentLength > maxUploadBytes:
		return errTooLarge
	case stored > maxTeamBytes:
		return &refusal{http.StatusForbidden, "Your uploads come to more than " + words.Bytes(maxTeamBytes) + "."}
	case !s.limits.allow(team):
		return &refusal{http.StatusTooManyRequests, "Too many uploads. Wait " + words.Duration(uploadPause) + "."}
	}
	return nil
}

var errTooLarge = &refusal{
	http.StatusRequestEntityTooLarge, "An upload may have " + words.Bytes(maxUploadBytes) + " at most.",
}

func checkTime(clock spec.Clock, moment time.Time) error {
	switch clock.PhaseAt(moment) {
	case spec.Before:
		return &refusal{http.StatusForbidden, "The contest has not started yet."}
	case spec.Ended:
		return &refusal{http.StatusForbidden, "The contest has ended."}
	default:
		return nil
	}
}

// chosenTask takes no name for the only choice. A task that waits is refused like one that there is not.
func chosenTask(choices []choice, name string) (string, error) {
	if name == "" && len(choices) == 1 {
		return choices[0].Task, nil
	}
	var names []string
	for _, each := range choices {
		if words.Fold(each.Task) == words.Fold(name) {
			return each.Task, nil
		}
		if each.Task != "" {
			names = append(names, each.Task)
		}
	}
	if names == nil && choices != nil {
		return "", &refusal{http.StatusForbidden, "No task takes uploads now. Leave the task out to send your program."}
	}
	if names == nil {
		return "", &refusal{http.StatusForbidden, "No task takes uploads now."}
	}
	return "", &refusal{http.StatusUnprocessableEntity, "Give one of these as the task: " + words.Some(names, 20) + "."}
}

func readUpload(r *http.Request, box inbox.Inbox) (form upload, err error) {
	parts, err := r.MultipartReader()
	for err == nil {
		var part *multipart.Part
		if part, err = parts.NextPart(); err == nil {
			err = form.read(part, box)
		}
	}
	_, isTooLarge := errors.AsType[*http.MaxBytesError](err)
	_, isRefused := errors.AsType[*refusal](err)
	_, isOfTheDisk := errors.AsType[*fs.PathError](err)
	switch {
	case isTooLarge:
		return form, errTooLarge
	case isRefused || isOfTheDisk || errors.Is(err, inbox.ErrCannotWrite):
		return form, err
	case err != io.EOF || form.parcel == nil: //nolint:errorlint // a form that is cut short wraps it
		return form, &refusal{http.StatusBadRequest, "Send a whole multipart form with a task and a file."}
	}
	return form, nil
}

func (u *upload) read(part *multipart.Part, box inbox.Inbox) (err error) {
	const longestTask, longestName = 1000, 200
	switch part.FormName() {
	case "task":
		text, err := io.ReadAll(io.LimitReader(part, longestTask))
		u.task = string(text)
		return err
	case "file":
		u.name = path.Base(strings.ReplaceAll(part.FileName(), `\`, "/"))
		isPlain := len(u.name) <= longestName && words.Printable(u.name) == u.name
		if u.parcel != nil || !isPlain || slices.Contains([]string{".", "..", "/"}, u.name) {
			return &refusal{http.StatusBadRequest, "Send one file with a plain name. Zip several."}
		}
		u.parcel, err = box.PackFile(u.name, part)
		return err
	}
	return &refusal{http.StatusBadRequest, "The form may have only a task and a file."}
}
