package arena_test

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"pitwall/assets"
	"pitwall/render/site/browsertest"
	"pitwall/sim/snake"
	"pitwall/solverrun/arena"
)

func TestABotThatHangsUpBeforeTheStartIsNoPlayer(t *testing.T) {
	server := start(t, func(o *arena.Options) { o.Tick = time.Hour })
	join := func(name, headline string) (hangUp func()) {
		ctx, hangUp := context.WithCancel(t.Context())
		go post(ctx, oneShot, server.RoomURL(0)+"add", "type=ruby&name="+name)
		awaitHeadline(t, server, headline)
		return hangUp
	}
	hangUp := join("first", "Waiting for 1 more player")
	join("second", "About to start")
	hangUp()
	awaitHeadline(t, server, "Waiting for 1 more player")
	join("third", "About to start")
	if snakes := server.Info(0).Snakes; len(snakes) != 2 || snakes[0].Name != "third" || snakes[1].Name != "second" {
		t.Errorf("got %+v", snakes)
	}
}

func awaitHeadline(t *testing.T, server *arena.Server, want string) {
	t.Helper()
	await(t, want, func() bool { return strings.Contains(new(server.Info(0)).Headline(), want) })
}

func TestABotThatJoinsAfterAGameGetsTheNext(t *testing.T) {
	server := start(t, func(o *arena.Options) {
		o.Tick = 30 * time.Millisecond
		o.Timeout = o.Tick
	})
	for range 2 {
		post(t.Context(), oneShot, server.RoomURL(0)+"add", "type=ruby")
	}
	await(t, "the end", func() bool { return server.Info(0).Status == snake.Finished })
	seat, info := post(t.Context(), oneShot, server.RoomURL(0)+"add", "type=ruby&name=late")
	if seat.ID == "" || info.Status != snake.Waiting || len(info.Snakes) != 1 {
		t.Errorf("got %+v, %+v", seat, info)
	}
}

func TestASlowBotStaysNamed(t *testing.T) {
	server := start(t, asIs)
	_ = server.AddBot(0)
	seat, _ := post(t.Context(), oneShot, server.RoomURL(0)+"add", "type=ruby&name=Snail")
	awaitHeadline(t, server, "Round 0 is waiting for Snail")
	post(t.Context(), oneShot, server.RoomURL(0)+"turn", "direction=3&round=-1&id="+seat.ID)
	if got := new(server.Info(0)).Headline(); got != "Round 1 is waiting for Snail" {
		t.Errorf("got %q", got)
	}
}

func TestTheRoomListKeepsItsFocusAndSaysHowToPlay(t *testing.T) {
	server := start(t, asIs)
	_, got := call(t.Context(), oneShot, http.MethodGet, server.URL()+"bot.py", "")
	if got != string(assets.SnakeBot()) {
		t.Errorf("the starter is %q", got)
	}
	page := browsertest.Open(t, server.URL(), browsertest.Phone)
	page.AwaitText("python3 bot.py " + server.RoomURL(0))
	page.Do(`document.querySelector("main a").focus()`)
	_ = server.AddBot(0)
	page.AwaitText("Waiting for 1 more player")
	page.Await(`document.activeElement.textContent == "Room 0"`)
	page.Look("rooms")
}

func TestNoGameStartsWithABotThatQuitBetweenTwoCalls(t *testing.T) {
	server := start(t, func(o *arena.Options) { o.Timeout = time.Second })
	seat, _ := post(t.Context(), oneShot, server.RoomURL(0)+"add", "type=ruby")
	post(t.Context(), oneShot, server.RoomURL(0)+"turn", "direction=3&round=-1&id="+seat.ID)
	if _, info := post(t.Context(), oneShot, server.RoomURL(0)+"add", "type=ruby"); info.Status != snake.Waiting {
		t.Errorf("got %+v", info)
	}
	awaitHeadline(t, server, "Waiting for 1 more player")
}
