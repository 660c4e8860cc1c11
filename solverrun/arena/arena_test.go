package arena_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"pitwall/assets"
	snakeart "pitwall/render/snake"
	"pitwall/sim/simtest"
	"pitwall/sim/snake"
	"pitwall/solverrun"
	"pitwall/solverrun/arena"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/program"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func start(tb testing.TB, change func(*arena.Options)) *arena.Server {
	tb.Helper()
	opts := arena.Defaults()
	opts.Addr = "127.0.0.1:0"
	opts.Seed = 1
	opts.Tick = time.Millisecond
	opts.Timeout = time.Hour
	opts.Draw = snakeart.PageBoard
	change(&opts)
	server, err := arena.Start(opts)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(server.Close)
	return server
}

func asIs(*arena.Options) {}

// call sends no Content-Type, like the real clients.
func call(ctx context.Context, client *http.Client, method, address, form string) (code int, body string) {
	req, _ := http.NewRequestWithContext(ctx, method, address, strings.NewReader(form))
	answer, err := client.Do(req)
	if err != nil {
		return 0, err.Error()
	}
	defer answer.Body.Close()
	data, _ := io.ReadAll(answer.Body)
	return answer.StatusCode, string(data)
}

var oneShot = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

type reply struct {
	Seq        int
	ID, Status string
}

func post(ctx context.Context, client *http.Client, address, form string) (first reply, info snake.Info) {
	_, body := call(ctx, client, http.MethodPost, address, form)
	var pair [2]json.RawMessage
	if json.Unmarshal([]byte(body), &pair) != nil {
		return reply{Status: body}, info
	}
	_, _ = json.Unmarshal(pair[0], &first), json.Unmarshal(pair[1], &info)
	return first, info
}

func TestAPI(t *testing.T) {
	room := start(t, asIs).RoomURL(0)
	for path, want := range map[string]string{
		"map":  `{"walls":[],"size":[50,25]}`,
		"info": `{"round":0,"status":"waitforplayer","eggs":[],"gems":[],"snakes":[]}`,
	} {
		if _, got := call(t.Context(), oneShot, http.MethodGet, room+path, ""); got != want {
			t.Errorf("%s: got %s", path, got)
		}
	}
	seat, info := post(t.Context(), oneShot, room+"add", "name=a+b&type=ruby")
	hasID := regexp.MustCompile(`^[0-9a-f]{32}$`).MatchString(seat.ID)
	if !hasID || info.Snakes[0].Name != "a b" || info.Snakes[0].Direction != snake.Down {
		t.Fatalf("%+v, %+v", seat, info)
	}
	for form, want := range map[string]string{
		"id=x&direction=9&round=9":     "noid",
		"id=ID&direction=9&round=9":    "round error, current round: 0",
		"id=ID&direction=9&round=-1":   "direction error: 9",
		"id=ID&direction=1":            "noturnback",
		"id=ID&direction=None&round=0": "ok",
	} {
		got, _ := post(t.Context(), oneShot, room+"turn", strings.Replace(form, "ID", seat.ID, 1))
		if got.Status != want {
			t.Errorf("%s: got %q, want %q", form, got.Status, want)
		}
	}
	if got, _ := post(t.Context(), oneShot, room+"add", "name=a&type=perl"); got.Status != "snake type error" {
		t.Errorf("got %+v", got)
	}
	for _, path := range []string{"info", ""} {
		code, body := call(t.Context(), oneShot, http.MethodGet, room+path, "")
		if code != http.StatusOK || strings.Contains(body, seat.ID) {
			t.Errorf("%q: status %d, or it gives the ID away", path, code)
		}
	}
}

func TestBadRequestsGetJSONErrors(t *testing.T) {
	server := start(t, func(o *arena.Options) { o.Tick = time.Hour })
	for _, c := range []struct {
		method, path, form string
		want               int
	}{
		{"GET", "room/5/info", "", 404},
		{"GET", "room/x/", "", 404},
		{"GET", "room/0/nothing", "", 404},
		{"GET", "room/0/add", "", 405},
		{"POST", "room/0/map", "", 405},
		{"POST", "room/0/add", "type=ruby&x=" + strings.Repeat("a", 4096), 413},
		{"POST", "room/0/add", "type=ruby&name=" + strings.Repeat("é", 65), 400},
	} {
		code, body := call(t.Context(), oneShot, c.method, server.URL()+c.path, c.form)
		if code != c.want || !strings.HasPrefix(body, `{"error":"`) {
			t.Errorf("%s %s: got %d %s", c.method, c.path, code, body)
		}
	}
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("timed out waiting for", what)
		}
	}
}

func TestStalledClientsHoldUpNoOtherRoomAndCloseReleasesCalls(t *testing.T) {
	server := start(t, asIs)
	stalled, err := net.Dial("tcp", strings.Trim(strings.TrimPrefix(server.URL(), "http://"), "/"))
	if err != nil {
		t.Fatal(err)
	}
	defer stalled.Close()
	fmt.Fprint(stalled, "POST /room/1/turn HTTP/1.1\r\nHost: x\r\nContent-Length: 50\r\n\r\nid=")

	seat, _ := post(t.Context(), oneShot, server.RoomURL(0)+"add", "type=ruby")
	post(t.Context(), oneShot, server.RoomURL(0)+"add", "type=ruby") // and is never heard of again
	released := make(chan reply)
	go func() {
		got, _ := post(t.Context(), oneShot, server.RoomURL(0)+"turn", "direction=3&round=-1&id="+seat.ID)
		released <- got
	}()
	_, _ = server.AddBot(1), server.AddBot(1)
	await(t, "room 1 to play", func() bool { return server.Info(1).Round > 50 })
	server.Close()
	if server.Info(0).Round != 0 || !strings.Contains((<-released).Status, "the server is stopping") {
		t.Error("room 0 did not wait, or its call was not released")
	}
}

func TestSilentSnakesDieAndTheRoomStartsAfresh(t *testing.T) {
	states := make(chan snake.Info, 1<<16)
	ready := make(chan *arena.Server, 1)
	server := start(t, func(o *arena.Options) {
		o.Rooms = 1
		o.Timeout = 2 * time.Millisecond
		o.OnTick = func(int) {
			server := <-ready
			ready <- server
			states <- server.Info(0)
		}
	})
	ready <- server
	for range 2 {
		post(t.Context(), oneShot, server.RoomURL(0)+"add", "type=ruby")
	}
	finished := 0
	for state := range states {
		if state.Status == snake.Finished && state.Round == 3 {
			finished++
		} else if finished > 0 {
			if finished != 21 || state.Status != snake.Waiting || len(state.Snakes) != 0 {
				t.Errorf("after %d ticks on show: %+v", finished, state)
			}
			return
		}
	}
}

func TestStarterBotPlaysAWholeGame(t *testing.T) {
	server := start(t, asIs)
	_ = server.AddBot(0)
	bot := program.CommandFor(simtest.WriteFile(t, t.TempDir(), "bot.py", string(assets.SnakeBot())))
	bot.Args = append(bot.Args, server.RoomURL(0))
	var log solverrun.Log
	err := solverrun.Exec(t.Context(), bot, confine.Conditions{Limits: confine.Limits{Time: time.Hour}}, &log)
	if err != nil || !regexp.MustCompile(`Finished after \d\d+ rounds`).MatchString(log.String()) {
		t.Errorf("%v: %s", err, log.String())
	}
}
