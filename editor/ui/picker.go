package ui

import (
	"fmt"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/browse"
	"pitwall/sim/words"
	"pitwall/solverrun/disk"
)

// Only is the filter for some kind of file.
func Only(name string, extensions ...string) browse.Filter {
	return browse.Filter{Name: name, Extensions: extensions}
}

// AnyFile is no filter.
func AnyFile() browse.Filter { return browse.Filter{} }

// picker is the file dialog. Its entry keeps the focus: typing narrows the list, and the arrows move in it.
type picker struct {
	kit    *Kit
	filter browse.Filter
	saving bool
	// finish takes a path that is no folder to enter, and says why it will not do.
	finish func(path string) error

	folder         string
	showAll        bool
	entries        []browse.Entry
	marked         int // -1 for none
	place, problem *widget.Label
	name           *Entry
	rows           *Rows
	hide           func()
}

// StartIn sets the folder that the next file dialog shows.
func (k *Kit) StartIn(dir string) { k.location = dir }

// PickFile asks for an existing file.
func (k *Kit) PickFile(title string, filter browse.Filter, use func(path string)) {
	p := &picker{kit: k, filter: filter}
	p.finish = func(path string) error {
		if !disk.Exists(path) {
			return fmt.Errorf("there is no file %s", filepath.Base(path))
		}
		p.close(path, use)
		return nil
	}
	p.show(title, "Open", "")
}

// PickFolder asks for a folder.
func (k *Kit) PickFolder(title string, use func(path string)) {
	p := &picker{kit: k, filter: browse.Filter{FoldersOnly: true}}
	p.finish = func(path string) error {
		if !disk.IsFolder(path) {
			return fmt.Errorf("there is no folder %s", filepath.Base(path))
		}
		p.close(path, use)
		return nil
	}
	p.show(title, "Choose", "")
}

// PickTarget asks where to save, and touches no file. A new name gets the suggestion's extension,
// unless it ends in that or in one of the others.
func (k *Kit) PickTarget(title, suggestion string, use func(path string), others ...string) {
	extensions := append([]string{filepath.Ext(suggestion)}, others...)
	p := &picker{kit: k, saving: true, filter: Only("files of this kind", extensions...)}
	p.finish = func(path string) error {
		path = p.filter.WithExtension(path)
		switch {
		case !disk.IsFolder(filepath.Dir(path)):
			return fmt.Errorf("there is no folder %s", filepath.Dir(path))
		case disk.Exists(path):
			overwrite := Choice{Label: "Overwrite", Do: func() { p.close(path, use) }}
			// Cancel comes last, so that a second Enter destroys nothing.
			k.Ask("Overwrite?", filepath.Base(path)+" exists already.", overwrite, Choice{Label: "Cancel"})
		default:
			p.close(path, use)
		}
		return nil
	}
	p.show(title, "Save", suggestion)
}

func (p *picker) close(path string, use func(path string)) {
	p.kit.location = filepath.Dir(path)
	p.hide()
	use(path)
}

func (p *picker) show(title, verb, suggestion string) {
	k := p.kit
	p.place = widget.NewLabel("")
	p.place.Truncation = fyne.TextTruncateEllipsis
	p.problem = widget.NewLabel("")
	p.problem.Truncation = fyne.TextTruncateEllipsis
	p.problem.Importance = widget.DangerImportance
	p.name = k.NewEntry(suggestion, nil)
	p.name.PlaceHolder = "Type a name or a path"
	p.name.OnKey = p.typedKey
	p.name.OnChanged = func(text string) { p.list(text) }
	p.rows = k.NewRows(func() int { return len(p.entries) }, p.row, p.choose)
	buttons := container.NewHBox(
		k.NewButton("", theme.MoveUpIcon(), "", func() { p.enter(filepath.Dir(p.folder)) }),
		k.NewButton("", theme.HomeIcon(), "", func() { p.enter(browse.Resolve("", "~")) }))
	foot := container.NewBorder(nil, nil, nil, nil, p.problem)
	if p.filter.Extensions != nil {
		foot = container.NewBorder(nil, nil, nil, k.NewCheck("Only "+p.filter.Name, true, func(only bool) {
			p.showAll = !only
			p.enter(p.folder)
		}), p.problem)
	}
	head := container.NewVBox(container.NewBorder(nil, nil, buttons, nil, p.place), p.name)
	size := fyne.NewSize(640, 440).Min(k.Window.Canvas().Size().SubtractWidthHeight(80, 160))
	p.hide = k.Dialog(title, Sized(size.Width, size.Height, container.NewBorder(head, foot, nil, nil, p.rows)),
		Choice{Label: "Cancel"}, Choice{Label: verb, Allowed: p.accept})
	start, _ := filepath.Abs(k.location) // the working folder, if there is none
	for !disk.IsFolder(start) && start != filepath.Dir(start) {
		start = filepath.Dir(start)
	}
	p.enter(start)
}

// enter shows a folder. It clears the typed text, unless that is the name that a file is to be saved as.
func (p *picker) enter(folder string) {
	const shownRunes = 70
	p.folder = folder
	if runes := []rune(folder); len(runes) > shownRunes {
		folder = "…" + string(runes[len(runes)-shownRunes:])
	}
	SetText(p.place, folder)
	if !p.saving {
		p.name.SetText("")
	}
	p.list("")
	p.name.Take()
}

func (p *picker) list(typed string) {
	filter := p.filter
	if p.showAll {
		filter = AnyFile()
	}
	var err error
	p.entries, err = browse.List(p.folder, typed, filter)
	p.complain(err)
	// A name to save as, and one that exists, are meant as typed.
	p.marked = -1
	if !p.saving && len(p.entries) > 0 && !disk.Exists(browse.Resolve(p.folder, typed)) {
		p.marked = 0
	}
	p.rows.ScrollToOffset(0)
	p.rows.Refresh()
}

func (p *picker) complain(err error) {
	SetText(p.problem, "")
	if err != nil {
		SetText(p.problem, words.Sentence(err.Error()))
	}
}

func (p *picker) row(i int) Row {
	row := Row{Text: filepath.Base(p.entries[i].Path), Marked: i == p.marked}
	if p.entries[i].IsFolder {
		row.Text += string(filepath.Separator)
		row.Detail = "folder"
	}
	row.Off = p.filter.FoldersOnly && !p.entries[i].IsFolder
	return row
}

func (p *picker) typedKey(key fyne.KeyName) bool {
	if key == fyne.KeyBackspace && p.name.Text == "" {
		p.enter(filepath.Dir(p.folder))
		return true
	}
	by, moves := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -10, fyne.KeyPageDown: 10}[key]
	if moves {
		p.marked = max(-1, min(p.marked+by, len(p.entries)-1))
		p.rows.ScrollTo(max(p.marked, 0))
		p.rows.Refresh()
	}
	return moves
}

func (p *picker) choose(i int) {
	switch entry := p.entries[i]; {
	case entry.IsFolder:
		p.enter(entry.Path)
	case p.filter.FoldersOnly: // a file stands for its folder
		p.name.SetText("")
		p.enter(filepath.Dir(entry.Path))
	case p.saving:
		p.name.SetText(filepath.Base(entry.Path))
		p.enter(filepath.Dir(entry.Path))
	default:
		p.complain(p.finish(entry.Path))
	}
}

// accept acts on the marked entry or the typed path. It always returns false, so that the button does not close
// the dialog: finish does that, perhaps only after a question.
func (p *picker) accept() bool {
	switch path := browse.Resolve(p.folder, p.name.Text); {
	case p.marked >= 0:
		p.choose(p.marked)
	case disk.IsFolder(path) && !p.filter.FoldersOnly:
		p.name.SetText("")
		p.enter(path)
	default:
		p.complain(p.finish(path))
	}
	return false
}
