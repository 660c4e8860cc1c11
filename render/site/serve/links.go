package serve

import (
	"crypto/subtle"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/inbox"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
)

const teamsFolder = "team/"

// secretsOf is by the teams' names of today.
func secretsOf(desk contest.Desk, links inbox.Links) map[string]string {
	secrets := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(links)) {
		if team := desk.TeamOf(name); secrets[team] == "" || team == name {
			secrets[team] = links[name]
		}
	}
	return secrets
}

// giveLinks makes one for each team that has none, and returns those by their teams.
func giveLinks(desk contest.Desk) (inbox.Links, error) {
	file := desk.Board.File
	links, err := file.Inbox().Links()
	secrets := secretsOf(desk, links)
	if err != nil || !slices.ContainsFunc(file.Teams, func(team spec.Team) bool { return secrets[team.Name] == "" }) {
		return nil, err
	}
	given := inbox.Links{}
	return given, file.Inbox().ChangeLinks(func(links inbox.Links) {
		secrets := secretsOf(desk, links)
		for _, team := range file.Teams {
			if secrets[team.Name] == "" {
				links[team.Name] = inbox.NewSecret()
				given[team.Name] = links[team.Name]
			}
		}
	})
}

func (s *Server) sayNewLinks(given inbox.Links) {
	for _, team := range slices.Sorted(maps.Keys(given)) {
		s.options.Say(team + " is new, and has the link " + s.URL + teamsFolder + given[team] + " . " +
			"If it was renamed, give it formerly, and its old link works again.")
	}
}

// Renew gives a team another link. The old one stops working at once, also in a server that runs.
// It returns the path that follows the server's address.
func Renew(desk contest.Desk, team string) (path string, err error) {
	if team, err = desk.FindTeam(team); err != nil {
		return "", err
	}
	secret := inbox.NewSecret()
	err = desk.Board.File.Inbox().ChangeLinks(func(links inbox.Links) {
		maps.DeleteFunc(links, func(name, _ string) bool { return desk.TeamOf(name) == team })
		links[team] = secret
	})
	return teamsFolder + secret, err
}

// Links has each team's address, by its name.
func (s *Server) Links() (map[string]string, error) {
	now := s.newest.Load()
	links, err := now.file.Inbox().Links()
	secrets := secretsOf(now.desk, links)
	urls := map[string]string{}
	for _, team := range now.file.Teams {
		urls[team.Name] = s.URL + teamsFolder + secrets[team.Name]
	}
	return urls, err
}

// teamOf is empty for a secret that is nobody's. It reads the links anew, so that a renewal holds at once.
func (now *snapshot) teamOf(secret string) (string, error) {
	links, err := now.file.Inbox().Links()
	for name, own := range links { // a team that was renamed in two steps has a link under each name
		if subtle.ConstantTimeCompare([]byte(own), []byte(secret)) == 1 && own != "" {
			team, _ := now.desk.FindTeam(name) // it is empty if the file has lost the team
			return team, nil
		}
	}
	return "", err
}

type teamHandler func(w http.ResponseWriter, r *http.Request, team string)

// forTeam lets only a team's own link through.
func (s *Server) forTeam(handle teamHandler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		now := s.newest.Load()
		team, err := now.teamOf(r.PathValue("secret"))
		switch {
		case !disk.IsFolder(now.file.Dir):
			const text = "The contest's folder is gone, so nothing is taken. Tell the organiser."
			http.Error(w, text, http.StatusServiceUnavailable)
		case err != nil:
			s.fail(w, err)
		case team == "":
			http.Error(w, "This link is no team's. Ask the organiser for yours.", http.StatusNotFound)
		default:
			handle(w, r, team)
		}
	}
}

// fail tells the cause to the organiser alone, since it may name the organiser's files.
func (s *Server) fail(w http.ResponseWriter, err error) {
	s.options.Say(fmt.Sprint("A request has failed: ", err))
	http.Error(w, "The server has failed. The organiser has been told why.", http.StatusInternalServerError)
}
