// Package uitest lets tests work a window's parts in-process, as a user would: by what is on show.
package uitest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	_ "pitwall/editor/locale" // keeps Fyne quiet under the C locale
	"pitwall/editor/ui"
)

// Loop stands in for the window's goroutine, which the test's own then is.
type Loop struct {
	testing.TB
	queue chan func()
}

// NewLoop returns a loop with nothing posted. What is posted runs only during Await.
func NewLoop(tb testing.TB) Loop { return Loop{tb, make(chan func(), 10_000)} }

// Post is an event.Post.
func (l Loop) Post(do func()) { l.queue <- do }

// Await runs what is posted until a condition holds.
func (l Loop) Await(what string, done func() bool) {
	l.Helper()
	for deadline := time.After(time.Minute); !done(); {
		select {
		case do := <-l.queue:
			do()
		case <-time.After(10 * time.Millisecond):
		case <-deadline:
			l.Fatalf("timed out waiting for %s", what)
		}
	}
}

// Window is a window of Fyne's test driver.
type Window struct {
	Loop
	Kit *ui.Kit
}

// Find lists the visible objects of a type, in the topmost dialog or else in the window.
func Find[T fyne.CanvasObject](w Window) (found []T) {
	root := w.Kit.Window.Canvas().Overlays().Top()
	if root == nil {
		root = w.Kit.Window.Content()
	}
	var visit func(fyne.CanvasObject)
	visit = func(object fyne.CanvasObject) {
		if object == nil || !object.Visible() {
			return
		}
		if match, ok := object.(T); ok {
			found = append(found, match)
		}
		var children []fyne.CanvasObject
		switch parent := object.(type) {
		case *fyne.Container:
			children = parent.Objects
		case fyne.Widget:
			children = test.WidgetRenderer(parent).Objects()
		}
		for _, child := range children {
			visit(child)
		}
	}
	visit(root)
	return found
}

// Text is all labels and list rows on show.
func (w Window) Text() string {
	var texts []string
	for _, label := range Find[*widget.Label](w) {
		texts = append(texts, label.Text)
	}
	for _, rows := range Find[*ui.Rows](w) {
		for i := range rows.Length() {
			texts = append(texts, rows.Row(i).Text+" | "+rows.Row(i).Detail)
		}
	}
	return strings.Join(append(texts, w.Kit.Notice().Text), "\n")
}

// AwaitText waits until a text is on show.
func (w Window) AwaitText(text string) {
	w.Helper()
	defer func() {
		if w.Failed() {
			w.Log(w.Text())
		}
	}()
	w.Await(text, func() bool { return strings.Contains(w.Text(), text) })
}

// Press waits for the button with a text, and presses it.
func (w Window) Press(text string) {
	w.Helper()
	var buttons []*widget.Button
	w.Await("the button "+text, func() bool {
		buttons = Find[*widget.Button](w)
		for _, button := range Find[*ui.Button](w) {
			buttons = append(buttons, &button.Button)
		}
		isOther := func(button *widget.Button) bool { return button.Text != text || button.Disabled() }
		buttons = slices.DeleteFunc(buttons, isOther)
		return len(buttons) > 0
	})
	buttons[0].OnTapped()
}

// Fill sets the first inputs on show.
func (w Window) Fill(texts ...string) {
	for i, text := range texts {
		Find[*ui.Entry](w)[i].SetText(text)
	}
}

// SaveAs answers the dialog that asks where to save.
func (w Window) SaveAs(path string) {
	w.Helper()
	w.Kit.Window.Canvas().Focused().(interface{ SetText(string) }).SetText(path)
	w.Press("Save")
}

// Choose picks an item of the open pop-up menu.
func (w Window) Choose(label string) {
	w.Helper()
	for _, item := range Find[*widget.PopUpMenu](w)[0].Items {
		for _, object := range test.LaidOutObjects(item) {
			if text, ok := object.(*canvas.Text); ok && text.Text == label {
				test.Tap(item.(fyne.Tappable))
				return
			}
		}
	}
	w.Fatalf("the menu has no %q", label)
}

// OpenTab waits for the tab with a title, and selects it.
func (w Window) OpenTab(title string) {
	w.Helper()
	hasTitle := func(item *container.TabItem) bool { return item.Text == title }
	w.Await("the tab "+title, func() bool {
		for _, tabs := range Find[*container.AppTabs](w) {
			if i := slices.IndexFunc(tabs.Items, hasTitle); i >= 0 {
				tabs.SelectIndex(i)
				return true
			}
		}
		return false
	})
}
