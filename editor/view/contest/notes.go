package contest

import (
	"reflect"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/judging"
	"pitwall/editor/ui"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
)

// maxNotes bounds the labels, which are slow. pit contest prints all notes.
const maxNotes = 40

// notes is the part of the side panel that says what the organiser should know.
type notes struct {
	kit    *ui.Kit
	offer  func(contest.Request)
	list   *fyne.Container
	scroll *container.Scroll
	column *fyne.Container
	shown  []note
}

type note struct {
	contest.Notice
	importance widget.Importance
}

func newNotes(kit *ui.Kit, offer func(contest.Request)) *notes {
	n := &notes{kit: kit, offer: offer, list: container.NewVBox()}
	n.scroll = container.NewVScroll(n.list)
	return n
}

// below puts the notes under the standings. They take the room that they need, up to most of it.
func (n *notes) below(ranking fyne.CanvasObject) fyne.CanvasObject {
	n.column = container.New(n, ranking, n.scroll)
	return n.column
}

func (*notes) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (n *notes) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const mostShare = 0.45
	// Wrapped text knows its height only once it has a width.
	for _, object := range n.list.Objects {
		object.Resize(fyne.NewSize(size.Width, object.Size().Height))
	}
	height := min(float32(int(n.list.MinSize().Height)+1), mostShare*size.Height)
	objects[0].Resize(size.SubtractWidthHeight(0, height))
	n.scroll.Move(fyne.NewPos(0, size.Height-height))
	n.scroll.Resize(fyne.NewSize(size.Width, height))
}

func notesOf(session *judging.Session) (all []note) {
	if session.Fault != nil {
		all = append(all, note{contest.Notice{Text: words.Sentence(session.Fault.Error())}, widget.DangerImportance})
	}
	if session.Standings.Provisional {
		const text = "Provisional: only the samples count so far. Start judges in full."
		all = append(all, note{Notice: contest.Notice{Text: text}})
	}
	if len(session.Standings.Rows) == 0 {
		all = append(all, note{Notice: contest.Notice{Text: "Add a team, or drop its program on the window."}})
	}
	if session.Standings.IsFreezeOn() {
		lift := &contest.Request{Ruling: &contest.Ruling{Action: record.Unfreeze}}
		if session.Standings.File.Clock.PhaseAt(time.Now()) == spec.Running {
			lift = nil // Jury can still do it
		}
		file := session.Standings.File
		text := "You see all results here. The pages hide those from " + file.TimeText(file.Clock.FreezeAt) + " on."
		all = append(all, note{Notice: contest.Notice{Text: text, Remedy: lift}})
	}
	var routine []note
	for _, notice := range session.Notices {
		switch {
		case session.Judging():
		case notice.Routine:
			routine = append(routine, note{Notice: notice})
		default:
			all = append(all, note{notice, widget.WarningImportance})
		}
	}
	for _, text := range session.Said {
		all = append(all, note{Notice: contest.Notice{Text: text}})
	}
	all = append(all, routine...)
	if more := len(all) - maxNotes; more > 0 {
		text := words.Count(more, "more note") + "; pit contest prints them all."
		all = append(all[:maxNotes], note{Notice: contest.Notice{Text: text}})
	}
	return all
}

func remedyLabel(remedy contest.Request) string {
	switch {
	case remedy.Ruling != nil:
		return actionTitle(remedy.Ruling.Action) + "…"
	case remedy.Rerun != nil:
		return "Judge again…"
	}
	return "Start " + words.Clip(remedy.Tasks[0], 30)
}

func (n *notes) show(session *judging.Session) {
	all := notesOf(session)
	if reflect.DeepEqual(all, n.shown) {
		return
	}
	n.shown = all
	n.list.Objects = nil
	for _, each := range all {
		label := ui.Paragraph(each.Text)
		label.SizeName = theme.SizeNameCaptionText
		label.Importance = each.importance
		n.list.Objects = append(n.list.Objects, label)
		if each.Remedy != nil {
			button := n.kit.NewButton(remedyLabel(*each.Remedy), nil, "", func() { n.offer(*each.Remedy) })
			button.Importance = widget.MediumImportance
			n.list.Objects = append(n.list.Objects, container.NewPadded(container.NewHBox(button)))
		}
	}
	n.column.Refresh()
}
