package serve

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"pitwall/render/site"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
)

//go:embed team.html
var teamText string

var templates = sync.OnceValue(func() *template.Template { return template.Must(site.Templates().Parse(teamText)) })

func fill[Data site.Frame | teamPage](name string, data Data) ([]byte, error) {
	var page bytes.Buffer
	err := templates().ExecuteTemplate(&page, name, data)
	return page.Bytes(), err
}

// detailedArrivals is how many of a team's newest submissions come with their output.
const detailedArrivals = 10

// teamPage is the data of the template "desk".
type teamPage struct {
	site.Frame
	Team, Secret, Limit string
	// News is the answer to an upload.
	News      string
	IsRefusal bool
	IsBefore  bool
	IsPaused  bool
	Choices   []choice
	// MustChoose means that no choice is preselected, since a wrong one would cost the team.
	MustChoose bool
	Tasks      []teamTask
	Arrivals   []teamArrival
}

// choice is something that the team can hand in for. Task is empty for its own program.
type choice struct{ Task, Label string }

type teamTask struct {
	Name, About string
	Papers      []paperLink
}

type paperLink struct{ Name, Link string }

type teamArrival struct {
	contest.Arrival
	Details string
}

// choices hold while the contest runs.
func (now *snapshot) choices() (choices []choice) {
	s := now.desk.Standings
	if s.IsSeason() {
		choices = append(choices, choice{Label: "Your program, for the tasks to come"})
	}
	for _, task := range s.Tasks {
		if s.TakesUploads(task) {
			choices = append(choices, choice{Task: task.Name, Label: task.Name})
		}
	}
	return choices
}

func (now *snapshot) teamPage(team, secret string) (page teamPage, err error) {
	page = teamPage{Frame: now.frame, Team: team, Secret: secret, Limit: words.Bytes(maxUploadBytes)}
	page.IsBefore = now.phase == spec.Before
	page.IsPaused = now.isPaused
	if page.IsBefore {
		return page, nil
	}
	if now.phase == spec.Running {
		page.Choices = now.choices()
		page.MustChoose = len(page.Choices) > 1 && page.Choices[0].Task != ""
	}
	for index, task := range now.desk.Standings.Tasks {
		shown := teamTask{Name: task.Name, About: now.about(task)}
		for number, paper := range now.papersOf(task) {
			link := path.Join(secret, strconv.Itoa(index+1), strconv.Itoa(number+1), url.PathEscape(paper.name))
			shown.Papers = append(shown.Papers, paperLink{Name: paper.label, Link: link})
		}
		page.Tasks = append(page.Tasks, shown)
	}
	for i, arrival := range now.arrivals()[team] {
		shown := teamArrival{Arrival: arrival}
		if i < detailedArrivals {
			if shown.Details, err = now.desk.Board.Details(arrival); err != nil {
				return page, err
			}
			shown.Details = strings.TrimSpace(now.desk.Board.Commands(arrival) + "\n" + shown.Details)
		}
		page.Arrivals = append(page.Arrivals, shown)
	}
	return page, nil
}

// isShown is false for a task of which only the name is known.
func (now *snapshot) isShown(task *contest.Task) bool {
	return now.phase != spec.Before && (task.IsStarted() || now.desk.Standings.TakesUploads(task))
}

func (now *snapshot) about(task *contest.Task) string {
	switch {
	case !now.isShown(task):
		return "It has not been started."
	case task.IsFrozen():
		return "It is closed."
	case task.Shape.Kind == spec.RoutesTask:
		return "Hand in NAME.route for each NAME.map: one file, or a zip of several."
	case task.Shape.Kind == spec.TracksTask:
		most := words.Count(task.Shape.MaxTracks, "track")
		return "Hand in a zip of up to " + most + " on which the targets fail, each with a .route that proves it."
	case len(task.Shape.Tests) == 0:
		return ""
	}
	var limits []string
	for _, test := range task.Shape.Tests {
		if limit := words.Duration(test.Conditions.Time); !slices.Contains(limits, limit) {
			limits = append(limits, limit)
		}
	}
	memory := words.Bytes(task.Shape.Tests[0].Conditions.Memory)
	return "A solver gets " + strings.Join(limits, " or ") + " and " + memory + " for each track." + leastEnergies(task)
}

// leastEnergies is a sentence after a space, or empty if any valid route passes.
func leastEnergies(task *contest.Task) string {
	var needs []string
	rules := score.Task{Groups: task.Shape.Groups}
	for i, group := range rules.Groups {
		if group.MinEnergy != 0 {
			needs = append(needs, words.Number(group.MinEnergy)+" energy in group "+rules.GroupName(i))
		}
	}
	if needs == nil {
		return ""
	}
	return " To pass, a route needs " + words.List(needs) + "."
}

func (s *Server) serveTeam(w http.ResponseWriter, r *http.Request, team string) {
	secret := r.PathValue("secret")
	if number, err := strconv.Atoi(r.URL.Query().Get("receipt")); err == nil {
		s.sendNews(w, r, team, http.StatusOK, fmt.Sprintf("Received. Its receipt has the number %d.", number))
		return
	}
	s.send(w, r, func(now *snapshot) (*answer, error) {
		// The link may have been renewed while this waited.
		if owner, err := now.teamOf(secret); owner != team {
			return nil, cmp.Or(err, fs.ErrNotExist)
		}
		page, err := now.teamPage(team, secret)
		if err != nil {
			return nil, err
		}
		text, err := fill("desk", page)
		return newAnswer(spec.PageName, text), err
	})
}

// sendNews sends a team's page with the answer to an upload at its top.
func (s *Server) sendNews(w http.ResponseWriter, r *http.Request, team string, status int, news string) {
	page, err := s.newest.Load().teamPage(team, r.PathValue("secret"))
	page.News = news
	page.IsRefusal = status != http.StatusOK
	text, fillErr := fill("desk", page)
	if err := cmp.Or(err, fillErr); err != nil {
		s.fail(w, err)
		return
	}
	w.Header().Set("Content-Type", htmlType)
	w.WriteHeader(status)
	_, _ = w.Write(text) // the client has gone
}
