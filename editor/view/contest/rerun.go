package contest

import (
	"context"
	"fmt"
	"strings"

	"pitwall/editor/model/judging"
	"pitwall/editor/ui"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
)

// askRerun lets the organiser narrow down what is judged again.
func (v *View) askRerun() {
	var teams, tasks []string
	for _, team := range v.Session.Standings.File.Teams {
		teams = append(teams, team.Name)
	}
	for _, task := range v.Session.Standings.Tasks {
		if task.IsStarted() {
			tasks = append(tasks, task.Name)
		}
	}
	form := v.kit.NewForm()
	var sel contest.Selection
	oneOrAll := func(label, all string, names []string, chosen *[]string) {
		form.Choice(label, append([]string{all}, names...), 0, func(index int) {
			*chosen = nil
			if index > 0 {
				*chosen = names[index-1 : index]
			}
		})
	}
	oneOrAll("Team", "All teams", teams, &sel.Teams)
	oneOrAll("Task", "All tasks", tasks, &sel.Tasks)
	form.Check("", "Only programs that have changed", &sel.Changed)
	form.ShowThen("Judge again", "Next…", nil, func() { v.confirmRerun(sel) })
}

// confirmRerun says what would be replaced, and then judges it again.
func (v *View) confirmRerun(sel contest.Selection) {
	request := contest.Request{Rerun: &sel, Provisional: v.Session.Standings.Provisional}
	path := v.Session.Standings.File.Path
	v.kit.Work("Reading the programs", func(context.Context, func(float64)) func() {
		preview, err := judging.Preview(path, request)
		return func() {
			if !v.kit.Fail("Nothing is judged again", err) && v.idle() {
				v.askToReplace(request, preview)
			}
		}
	})
}

func (v *View) askToReplace(request contest.Request, preview contest.Preview) {
	notes := preview.Notes
	if preview.Closes != nil {
		notes = append(notes, "It is a start too, and closes "+words.List(preview.Closes)+".")
	}
	if preview.Replaced == 0 {
		text := strings.Join(append([]string{"No result would be replaced."}, preview.Notes...), " ")
		v.kit.Ask("Nothing to judge again", text, ui.Choice{Label: "Close"})
		return
	}
	where := ""
	if sel := request.Rerun; sel.Tracks != nil {
		where = " on " + words.List(sel.Tracks)
	} else if sel.Tasks != nil {
		where = " in " + words.Some(sel.Tasks, 3)
	}
	question := fmt.Sprintf("This replaces %s of %s%s, using today's files. What is replaced stays in the store, "+
		"and the jury can undo it.", words.Count(preview.Replaced, "result"), words.Some(preview.Teams, 4), where)
	v.kit.Ask("Judge again?", strings.Join(append([]string{question}, notes...), " "),
		ui.Choice{Label: "Cancel"}, ui.Choice{Label: "Judge again", Do: func() { v.judge(request) }})
}
