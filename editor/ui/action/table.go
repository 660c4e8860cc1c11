package action

import (
	"slices"
	"time"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"pitwall/editor/model/event"
	"pitwall/editor/ui"
)

// Screens shows one screen at a time.
type Screens interface {
	Shown() Screen
	Show(Screen)
}

// Table is all actions of a window. Where two share a key, the first that is enabled gets it.
type Table struct {
	kit     *ui.Kit
	screens Screens
	menus   []Action
	byID    map[ID]Action
	shown   string // what the menu bar was built from
	retry   func()
	buttons []*button
	checks  []check
}

// NewTable starts empty, so that the screens can ask it for their buttons before it has their actions.
func NewTable(kit *ui.Kit, screens Screens) *Table {
	t := &Table{kit: kit, screens: screens, byID: map[ID]Action{}}
	t.retry = event.Throttle(kit.Post, 200*time.Millisecond, func() { kit.Post(t.Refresh) })
	kit.SetKeys(t)
	return t
}

// SetMenus fills the table and installs its keys in the window. It panics if two actions share an ID.
func (t *Table) SetMenus(menus ...Action) {
	t.menus = menus
	shortcuts := []fyne.Shortcut{
		&fyne.ShortcutUndo{}, &fyne.ShortcutRedo{}, &fyne.ShortcutSelectAll{},
		&fyne.ShortcutCut{}, &fyne.ShortcutCopy{}, &fyne.ShortcutPaste{},
	}
	for action := range Walk(menus) {
		if _, taken := t.byID[action.ID]; taken && action.ID != "" {
			panic("two actions have the ID " + action.ID)
		}
		t.byID[action.ID] = action
		for _, key := range action.Keys {
			if key.mod&fyne.KeyModifierShortcutDefault != 0 {
				shortcuts = append(shortcuts, &desktop.CustomShortcut{KeyName: key.name, Modifier: key.mod})
			}
		}
	}
	for _, shortcut := range shortcuts {
		t.kit.Window.Canvas().AddShortcut(shortcut, t.kit.TypedShortcut)
	}
	t.Refresh()
}

// Menus is the table's top level.
func (t *Table) Menus() []Action { return t.menus }

func (t *Table) find(id ID) Action {
	action, known := t.byID[id]
	if !known {
		panic("no action has the ID " + id)
	}
	return action
}

// Do performs an action, if it is enabled.
func (t *Table) Do(id ID) { t.perform(t.find(id)) }

func (t *Table) perform(action Action) {
	t.kit.Refocus() // which applies a number that is being typed
	if !action.enabled() {
		return
	}
	if action.Screen != Anywhere {
		t.screens.Show(action.Screen)
	}
	action.Do()
}

func (t *Table) inView(action Action) bool {
	return action.Screen == Anywhere || action.Screen == t.screens.Shown()
}

func (t *Table) press(key Key) {
	for action := range Walk(t.menus) {
		if slices.Contains(action.Keys, key) && action.enabled() && t.inView(action) {
			t.perform(action)
			return
		}
	}
}

// TypedKey implements ui.Keys.
func (t *Table) TypedKey(key *fyne.KeyEvent) {
	t.press(Key{name: key.Name, mod: ui.Modifiers() & fyne.KeyModifierShift})
}

// TypedRune implements ui.Keys.
func (t *Table) TypedRune(char rune) { t.press(Char(unicode.ToLower(char))) }

// TypedShortcut implements ui.Keys.
func (t *Table) TypedShortcut(shortcut fyne.Shortcut) {
	if keys, ok := shortcut.(fyne.KeyboardShortcut); ok {
		t.press(Key{name: keys.Key(), mod: keys.Mod()})
	}
}
