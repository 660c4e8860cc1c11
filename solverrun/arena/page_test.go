package arena_test

import (
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"pitwall/render/site/browsertest"
	"pitwall/sim/snake"
	"pitwall/solverrun/arena"
)

func TestPageInABrowser(t *testing.T) {
	const name = `<img src=x onerror="document.title='hacked'"> with a very long name`
	for _, width := range []int64{browsertest.Desktop, browsertest.Phone} {
		var hang sync.Mutex
		server := start(t, func(o *arena.Options) {
			draw := o.Draw
			o.Players = 3
			o.Timeout = 1500 * time.Millisecond
			o.Tick = 50 * time.Millisecond
			o.Draw = func(game snake.Info) ([]byte, []string) {
				hang.Lock()
				defer hang.Unlock()
				return draw(game)
			}
		})
		page := browsertest.Open(t, server.RoomURL(99), width)
		page.AwaitText("There is no such room.")
		page.Click("a")
		page.Click(`a[href="/room/0/"]`)
		page.AwaitText("Waiting for 3 more players")
		for range 2 {
			form := url.Values{"name": {name[:60]}, "type": {"ruby"}}
			post(t.Context(), oneShot, server.RoomURL(0)+"add", form.Encode())
		}
		page.AwaitText("Waiting for 1 more player")
		_ = server.AddBot(0)
		page.AwaitText("is waiting for " + name[:60] + " and " + name[:60] + " (2)")
		page.AwaitText("Last winner: Bot 1")
		page.Await("!document.querySelector('img') && " +
			"parseFloat(getComputedStyle(document.querySelector('bdi')).fontSize) >= 14")
		page.Look("snake")
		hang.Lock()
		page.AwaitText("no connection")
		hang.Unlock()
	}
}

func TestNamesArriveAsTheyWereSent(t *testing.T) {
	server := start(t, func(o *arena.Options) { o.Players = 10 })
	for _, name := range []string{"a;b", "100%", "", "", "a%3Bb"} {
		post(t.Context(), oneShot, server.RoomURL(0)+"add", "type=ruby&name="+name)
	}
	game := server.Info(0)
	got := strings.Join(game.Labels([]int{0, 1, 2, 3, 4}), "|")
	if got != "a;b|100%|Nameless|Nameless (2)|a;b (2)" || game.Snakes[4].Name != "a;b" {
		t.Errorf("got %s", got)
	}
}

func TestAnotherSitesPageCannotPlay(t *testing.T) {
	server := start(t, asIs)
	form := strings.NewReader("type=ruby&name=a")
	req, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, server.RoomURL(0)+"add", form)
	req.Header.Set("Origin", "https://example.org")
	answer, err := oneShot.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusForbidden || len(server.Info(0).Snakes) > 0 {
		t.Errorf("got %s", answer.Status)
	}
}
