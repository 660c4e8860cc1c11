package contest

import (
	"errors"
	"slices"
	"strings"

	"pitwall/editor/model/judging"
	"pitwall/editor/ui"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/record"
)

func actionTitle(action record.Action) string {
	return strings.ToUpper(string(action[:1])) + string(action[1:])
}

// showDecisions lists the closings, reruns and rulings, the newest first, and leads to a new ruling.
func (v *View) showDecisions() {
	var lines []contest.Line
	for _, decision := range slices.Backward(v.Session.Standings.Decisions()) {
		if decision.Kind == contest.ReceiptDecision {
			continue
		}
		kind := contest.SumLine
		if decision.IsRuling() && decision.UndoneBy == 0 {
			kind = contest.RulingLine
		}
		lines = append(lines, contest.Line{Kind: kind, Text: decision.String()})
	}
	if lines == nil {
		v.askAction()
		return
	}
	v.showLines("Jury", lines, ui.Choice{Label: "New ruling…", Do: v.askAction})
}

func (v *View) askAction() {
	forms := contest.Forms()
	var titles []string
	for _, each := range forms {
		titles = append(titles, actionTitle(each.Action))
	}
	chosen := forms[0]
	effect := ui.Paragraph(chosen.Effect)
	form := v.kit.NewForm()
	form.Choice("Ruling", titles, 0, func(index int) {
		chosen = forms[index]
		ui.SetText(effect, chosen.Effect)
	})
	form.Add("", effect)
	form.ShowThen("New ruling", "Next…", nil, func() { v.askRuling(contest.Ruling{Action: chosen.Action}) })
}

// askRuling asks for the details of a ruling and then makes it. The ruling's Action must be set. Any names in it
// are proposed in the form.
func (v *View) askRuling(ruling contest.Ruling) {
	s := v.Session.Standings
	forms := contest.Forms()
	needs := forms[slices.IndexFunc(forms, func(each contest.Form) bool { return each.Action == ruling.Action })]
	form := v.kit.NewForm()
	form.Add("", ui.Paragraph(needs.Effect))
	var teams, tasks []string
	for _, row := range s.Rows {
		teams = append(teams, row.Team)
	}
	words.SortNaturally(teams)
	for _, task := range s.Tasks {
		tasks = append(tasks, task.Name)
	}
	v.addNames(form, "Team", needs.Team, &ruling.Team, nil).fill(teams)
	var tracks nameChoice
	fillTracks := func() { tracks.fill(s.TrackNames(ruling.Task)) }
	v.addNames(form, "Task", needs.Task, &ruling.Task, fillTracks).fill(tasks)
	tracks = v.addNames(form, "Track", needs.Track, &ruling.Track, nil)
	fillTracks()
	if ruling.Action == record.Undo && !v.addUndoChoice(form, &ruling.Undoes) {
		v.kit.Fail("Nothing to undo", errors.New("there is no closing, rerun or ruling that stands"))
		return
	}
	reason := form.Entry("Reason", "", nil)
	request := contest.Request{Ruling: &ruling}
	check := func() error {
		ruling.Reason = reason.Text
		_, err := judging.Preview(s.File.Path, request)
		return err
	}
	title := actionTitle(ruling.Action)
	form.ShowThen(title, title, check, func() { v.judge(request) })
}

// nameChoice is a drop-down list of teams, tasks or tracks. Its zero value stands for one that is not shown.
type nameChoice struct {
	list *ui.Select
	// none is the label of the choice that names nothing.
	none   string
	names  *[]string
	chosen *string
}

// addNames adds nothing if the ruling takes no such name. changed may be nil.
func (v *View) addNames(form *ui.Form, label string, need contest.Need, chosen *string, changed func()) nameChoice {
	if need == contest.Never {
		return nameChoice{}
	}
	choice := nameChoice{none: "Choose…", names: new([]string), chosen: chosen}
	if need == contest.Optional {
		choice.none = "All " + strings.ToLower(label) + "s"
	}
	choice.list = v.kit.NewChoice("", func(index int) {
		*chosen = (*choice.names)[index]
		if changed != nil {
			changed()
		}
	})
	form.Add(label, choice.list)
	return choice
}

// fill keeps the chosen name if it is among the new ones.
func (c nameChoice) fill(names []string) {
	if c.list == nil {
		return
	}
	labels := append([]string{c.none}, names...)
	names = append([]string{""}, names...)
	*c.names = names
	index := max(0, slices.Index(names, *c.chosen))
	*c.chosen = names[index]
	c.list.SetChoices(labels, index)
}

// addUndoChoice proposes the newest decision, and reports whether there is any.
func (v *View) addUndoChoice(form *ui.Form, number *record.Number) bool {
	var labels []string
	var numbers []record.Number
	for _, decision := range slices.Backward(v.Session.Standings.Decisions()) {
		const mostListed = 40 // long lists are slow, and the list of submissions leads to any other
		if decision.UndoneBy == 0 && (len(labels) < mostListed || decision.Number == *number) {
			labels = append(labels, words.Clip(decision.Title()+": "+decision.Summary, 60))
			numbers = append(numbers, decision.Number)
		}
	}
	if numbers == nil {
		return false
	}
	index := max(0, slices.Index(numbers, *number))
	*number = numbers[index]
	form.Choice("Take back", labels, index, func(index int) { *number = numbers[index] })
	return true
}
