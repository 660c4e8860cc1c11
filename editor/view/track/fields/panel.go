// Package fields is the Fields tab: all fields in a list, the numbers of the selected ones,
// and the track's notes.
package fields

import (
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/document"
	"pitwall/editor/model/event"
	"pitwall/editor/ui"
	"pitwall/sim"
	"pitwall/sim/words"
)

// Panel follows the document while it is in view.
type Panel struct {
	// Content is the panel as a widget.
	Content fyne.CanvasObject

	kit      *ui.Kit
	document *document.Document
	rows     *ui.Rows
	numbers  *numbers
	warning  *widget.Label
	notes    *widget.Label
	anchor   int // where a Shift-click's range begins
	scrolled int // the field that the list was last scrolled to
}

// New makes the panel. reveal brings an area of the track into view.
func New(kit *ui.Kit, d *document.Document, reveal func(sim.Rect)) *Panel {
	p := &Panel{kit: kit, document: d, numbers: newNumbers(kit, d), scrolled: -1}
	p.warning = ui.Paragraph("")
	p.warning.Importance = widget.WarningImportance
	p.notes = ui.Paragraph("")
	p.notes.SizeName = theme.SizeNameCaptionText
	p.rows = kit.NewRows(func() int { return len(d.Track().Fields()) }, p.row, func(id int) {
		p.click(id)
		reveal(d.Track().Fields()[id].Rect)
	})
	edit := kit.NewButton("", theme.DocumentCreateIcon(), "Edit the track's title and notes", p.EditNotes)
	notesText := ui.Sized(0, 56, container.NewVScroll(p.notes))
	notes := container.NewBorder(widget.NewSeparator(), nil, nil, container.NewVBox(edit), notesText)
	head := container.NewVBox(p.warning, p.numbers.content, widget.NewSeparator())
	p.Content = container.NewBorder(head, notes, nil, nil, p.rows)
	d.Changed.Listen(event.Throttle(kit.Post, 100*time.Millisecond, p.Refresh))
	return p
}

func (p *Panel) row(id int) ui.Row {
	track := p.document.Track()
	colors := p.kit.Theme()
	field := track.Fields()[id]
	row := ui.Row{
		Chip: colors.Checkpoint, Text: fmt.Sprintf("%s   %v – %v", track.ShortName(id), field.Min(), field.Max()),
		Detail: words.Signed(field.Energy), Marked: p.document.IsSelected(id), Alarm: field.Energy < 0,
	}
	if track.Kind(id) == sim.Booster {
		row.Chip = colors.Booster
	} else if id == 0 {
		row.Text += "   start"
	}
	if track.IsHazard(id) {
		row.Chip = colors.Bad
	}
	return row
}

func (p *Panel) click(id int) {
	p.scrolled = id
	switch held := ui.Modifiers(); {
	case held&fyne.KeyModifierShift != 0 && p.anchor < len(p.document.Track().Fields()):
		p.document.Select(document.IDRange(min(p.anchor, id), max(p.anchor, id)+1)...)
		return
	case held&fyne.KeyModifierShortcutDefault != 0:
		p.document.Toggle(id)
	default:
		p.document.Select(id)
	}
	p.anchor = id
}

// Refresh brings the panel up to date, if it is in view.
func (p *Panel) Refresh() {
	if !p.Content.Visible() {
		return
	}
	track := p.document.Track()
	warning := track.Warning()
	if warning != nil {
		ui.SetText(p.warning, words.Sentence(warning.Error()))
	}
	if p.warning.Visible() != (warning != nil) {
		ui.SetVisible(p.warning, warning != nil)
		p.Content.Refresh() // Fyne closes no gap by itself
	}
	if track.Notes() == "" {
		ui.SetText(p.notes, "No notes.")
	} else {
		ui.SetText(p.notes, words.Clip(track.Notes(), 600))
	}
	p.numbers.show()
	p.rows.Refresh()
	if selection := p.document.Selection(); len(selection) > 0 && !p.document.IsSelected(p.scrolled) {
		p.scrolled = selection[0]
		p.anchor = selection[0]
		p.rows.ScrollTo(selection[0])
	}
}

// EditNotes opens the title and the notes in a dialog.
func (p *Panel) EditNotes() {
	notes := p.document.Track().Notes()
	if len(notes) > ui.MaxEntryBytes || !utf8.ValidString(notes) {
		p.kit.ShowError(errors.New("these notes are too long or not UTF-8; change them in a text editor"))
		return
	}
	form := p.kit.NewForm()
	title := form.Entry("Title", p.document.Track().Title(), nil)
	remarks := form.Entry("Notes", p.document.Track().Remarks(), nil)
	remarks.TakesEnter = true
	remarks.SetLines(6, fyne.TextWrapWord)
	form.Add("", ui.Paragraph("Both are saved in the track's file. Pictures show only the title."))
	form.HasProse = func() bool { return remarks.Text != p.document.Track().Remarks() }
	form.Show("Title and notes", "OK", func() error {
		return p.document.Do(document.SetNotes(sim.Notes(title.Text, remarks.Text)))
	})
}

func subject(d *document.Document) string {
	if selection := d.Selection(); len(selection) == 1 {
		return d.Track().Name(selection[0])
	}
	return words.Count(len(d.Selection()), "field")
}
