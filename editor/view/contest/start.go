package contest

import (
	"context"
	"slices"

	"pitwall/editor/model/judging"
	"pitwall/editor/ui"
	"pitwall/solverrun"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/score"
)

func (v *View) unstartedTasks() (names []string) {
	for _, task := range v.Session.Standings.Tasks {
		if !task.IsStarted() {
			names = append(names, task.Name)
		}
	}
	return names
}

// start judges what has no result yet. If there are several tasks that the organiser may mean, it asks first.
func (v *View) start() {
	s := v.Session.Standings
	unstarted := v.unstartedTasks()
	isDue := slices.ContainsFunc(s.Tasks, func(task *contest.Task) bool { return task.Stage == contest.StageDue })
	isPaused := slices.ContainsFunc(s.Decisions(), func(decision contest.Decision) bool { return decision.Unfinished })
	switch {
	case v.Session.Fault != nil, isPaused && !isDue:
		v.judge(contest.Request{})
	case s.IsUpToDate() && unstarted != nil:
		v.askStartTask()
	case unstarted != nil && !isDue && s.Done == s.Total: // a new program alone may not be meant for the open task
		v.askStartTask(ui.Choice{Label: "Update the open tasks", Do: func() { v.judge(contest.Request{}) }})
	case s.WeeksDueAtOnce() != nil:
		v.askStartTask(ui.Choice{Label: "Start all tasks", Do: func() { v.judge(contest.Request{}) }})
	default:
		v.judge(contest.Request{})
	}
}

// askStartTask proposes the first task that has not been started. more are further buttons.
func (v *View) askStartTask(more ...ui.Choice) {
	tasks := v.Session.Standings.Tasks
	var names []string
	for _, task := range tasks {
		names = append(names, task.Name)
	}
	chosen := max(0, slices.IndexFunc(tasks, func(task *contest.Task) bool { return !task.IsStarted() }))
	form := v.kit.NewForm()
	form.Extra = more
	form.Choice("Task", names, chosen, func(index int) { chosen = index })
	text := "From then on, each task waits until you start it."
	if v.Session.Standings.File.System == score.GrandPrix {
		text += " Starting a new one closes the earlier ones, unless they say final = false."
	}
	form.Add("", ui.Paragraph(text))
	start := func() { v.judge(contest.Request{Tasks: names[chosen : chosen+1]}) }
	form.ShowThen("Start one task", "Start it", nil, start)
}

func (v *View) rehearse() {
	path := v.Session.Standings.File.Path
	jobs := v.solvers.Options().Jobs
	v.kit.Work("Rehearsing", func(ctx context.Context, progress func(float64)) func() {
		rehearsals, err := judging.Rehearse(ctx, path, jobs, progress)
		return func() {
			if !v.kit.Fail("The rehearsal stopped", err) {
				v.showLines("Rehearsal", rehearsalLines(rehearsals))
			}
		}
	})
}

func rehearsalLines(rehearsals []contest.Rehearsal) (lines []contest.Line) {
	for _, each := range rehearsals {
		kind := contest.LostLine
		if each.Fate == contest.Ready {
			kind = contest.PassedLine
		}
		summary := each.Who() + ": " + each.Fate.Title() + ". " + each.Message
		lines = append(lines, contest.Line{Kind: kind, Text: summary})
		for _, text := range solverrun.Lines(each.Excerpt("")) {
			lines = append(lines, contest.Line{Kind: contest.QuotedLine, Text: text})
		}
	}
	return lines
}
