package editor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"pitwall/editor/ui/action"
	"pitwall/editor/ui/uitest"
	"pitwall/sim/simtest"
)

// user works a whole window in-process.
type user struct {
	uitest.Window
	*Editor
	dir string
}

func newUser(t *testing.T) *user {
	dir := t.TempDir()
	loop := uitest.NewLoop(t)
	e := New(test.NewTempApp(t), loop.Post, filepath.Join(dir, ".config"), filepath.Join(dir, ".data/lab.db"))
	t.Cleanup(func() { _ = e.close() })
	return &user{uitest.Window{Loop: loop, Kit: e.kit}, e, dir}
}

func (u *user) do(ids ...action.ID) {
	for _, id := range ids {
		u.actions.Do(id)
	}
}

func (u *user) write(name, text string) string { return simtest.WriteFile(u, u.dir, name, text) }

func (u *user) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(u.dir, name))
	return string(data)
}

func (u *user) openExample() { u.Open(u.write("easy.map", simtest.Example)) }

// wantCars takes the routes in their order, ghosts in brackets.
func (u *user) wantCars(want string) {
	u.Helper()
	var routes []string
	for _, car := range u.track.Race.Cars() {
		if car.Ghost {
			routes = append(routes, "("+string(car.Route)+")")
		} else {
			routes = append(routes, string(car.Route))
		}
	}
	if got := strings.Join(routes, " "); got != want {
		u.Fatalf("the cars are %q, want %q", got, want)
	}
}

func TestEveryActionHasAnID(t *testing.T) {
	for a := range action.Walk(newUser(t).actions.Menus()) {
		if a.Do != nil && a.ID == "" {
			t.Errorf("%q has none", a.Label)
		}
	}
}

func TestEachScreenNamesTheWindow(t *testing.T) {
	u := newUser(t)
	for id, want := range map[action.ID]string{
		trackScreenAction:   "Harbour circuit",
		contestScreenAction: "Contest",
		arenaScreenAction:   "Arena",
	} {
		u.do(id)
		if got := u.screens.current().Title(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
