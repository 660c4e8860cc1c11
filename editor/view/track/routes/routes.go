// Package routes lets the user type, paste and open the route on the track.
package routes

import (
	"errors"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"

	"pitwall/editor/model/racing"
	"pitwall/editor/ui"
	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/disk"
)

// Routes has the commands that bring a route in from the keyboard, the clipboard or a file. Each makes it the
// user's own through racing.Hand. It belongs to the window's goroutine.
type Routes struct {
	Kit *ui.Kit
	racing.Hand
}

func (r Routes) show(name string, route sim.Route, count int) {
	r.Set(name, route)
	r.Player.Restart()
	if count > 1 {
		r.Kit.Say("There are " + words.Count(count, "route") + "; the last one is shown.")
	}
}

func read(text string) (sim.Route, int, error) {
	return sim.ReadRoutes(strings.NewReader(text))
}

// Enter asks for a route. One that is too long for an input comes straight from the clipboard.
func (r Routes) Enter() {
	var route sim.Route
	var count int
	form := r.Kit.NewForm()
	text := string(r.Route())
	placeholder := "N, S, E, W and D"
	hidden := len(text) > ui.MaxEntryBytes
	if hidden {
		placeholder = words.Count(len(text), "move") + ", too many to show"
		text = ""
	}
	entry := form.Entry("Moves", text, func(text string) (err error) {
		route, count, err = read(text)
		return err
	})
	entry.Map = unicode.ToUpper
	entry.PlaceHolder = placeholder
	entry.SetLines(8, fyne.TextWrapBreak)
	hide := form.Show("Enter a route", "Judge", func() error {
		if route != "" || !hidden {
			r.show("Typed", route, count)
		}
		return nil
	})
	entry.OnLongPaste = func(text string) {
		hide()
		r.Kit.ShowError(r.Take(text))
	}
}

// Take shows the route in a text from the clipboard.
func (r Routes) Take(text string) error {
	route, count, err := read(text)
	if err != nil {
		return err
	}
	if count == 0 {
		return errors.New("the clipboard is empty")
	}
	r.show("Pasted", route, count)
	return nil
}

// Paste shows the route on the clipboard.
func (r Routes) Paste() { r.Kit.ShowError(r.Take(fyne.CurrentApp().Clipboard().Content())) }

// Copy puts the route on the clipboard.
func (r Routes) Copy() {
	route := r.Race.Focus().Route
	fyne.CurrentApp().Clipboard().SetContent(string(route))
	r.Kit.Say("Copied " + words.Count(len(route), "move") + ".")
}

// Choose asks for a route file and shows it.
func (r Routes) Choose() {
	r.Kit.PickFile("Open a route", ui.Only("routes", disk.RouteExtension), r.Open)
}

// Open shows a route file.
func (r Routes) Open(path string) {
	route, count, err := disk.ReadRoutes(path)
	if err == nil && count == 0 {
		err = errors.New(path + " holds no route")
	}
	if !r.Kit.Fail("Cannot open the route", err) {
		r.show(disk.Stem(path), route, count)
		r.Document.MarkRouteSaved(route)
	}
}

// Validate says the verdict and replays the route. Without one, the empty route is judged.
func (r Routes) Validate() {
	if err := r.Race.Track().Raceable(); err != nil {
		r.Kit.ShowError(err)
		return
	}
	if r.Race.Focus() == nil {
		r.Set("Empty route", "")
	}
	if result, ok := r.Race.Result(r.Race.Focus()); ok {
		r.Kit.Say(result.Verdict.Title() + ". " + result.Message)
	}
	r.Player.Restart()
}

// KeepGhost keeps the route in focus to compare later ones against.
func (r Routes) KeepGhost() {
	car := r.Race.Focus()
	if car.Role != racing.Kept {
		r.Race.AddGhost(racing.Kept, "Ghost of "+car.Name, car.Route)
	}
	r.Kit.Say("This route stays as a ghost.")
}
