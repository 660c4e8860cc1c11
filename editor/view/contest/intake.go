package contest

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"pitwall/editor/model/judging"
	"pitwall/editor/ui"
	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/program"
)

// TakeIn asks for each of some archives, folders or files whose it is, and takes them in one after the other.
func (v *View) TakeIn(paths ...string) {
	if len(paths) > 0 {
		v.askDelivery(paths, v.teamNames(), teamNamedIn(paths[0], v.teamNames()))
	}
}

// teamNamedIn is the team whose name a file has, or empty.
func teamNamedIn(path string, teams []string) string {
	index := slices.IndexFunc(teams, func(team string) bool { return words.Fold(team) == words.Fold(entryName(path)) })
	if index < 0 {
		return ""
	}
	return teams[index]
}

func entryName(path string) string { return strings.TrimSuffix(disk.Stem(path), ".tar") }

// askDelivery is for the first of the paths. team may be empty.
func (v *View) askDelivery(paths, teams []string, team string) {
	path := paths[0]
	addTeam := func() {
		v.askNewTeam(entryName(path), func(name string) { v.askDelivery(paths, append(teams, name), name) })
	}
	if len(teams) == 0 {
		addTeam()
		return
	}
	file := v.Session.Standings.File
	delivery := contest.Delivery{Team: team}
	form := v.kit.NewForm()
	form.Extra = []ui.Choice{{Label: "New team…", Do: addTeam}}
	if len(paths) > 1 {
		form.Extra = append(form.Extra, ui.Choice{Label: "Skip", Do: func() { v.TakeIn(paths[1:]...) }})
	}
	labels := append([]string{"Choose…"}, teams...)
	form.Choice("Team", labels, slices.Index(teams, team)+1, func(index int) {
		delivery.Team = append([]string{""}, teams...)[index]
	})
	v.addTaskChoice(form, &delivery.Task)
	if file.System != score.GrandPrix || !file.Clock.Start.IsZero() {
		form.Entry("Time", "", trimmedInto(&delivery.At)).PlaceHolder = "now, unless you type one: 42m or 10:42"
	}
	const found = "found by its language, unless you type one"
	form.Entry("Build", "", ui.Into(&delivery.Commands.Build, program.ParseOptional)).PlaceHolder = found
	form.Entry("Run", "", ui.Into(&delivery.Commands.Run, program.ParseOptional)).PlaceHolder = found
	check := func() error {
		if delivery.Team == "" {
			return errors.New("choose the team")
		}
		delivery.Arrived = time.Now()
		return judging.CheckDelivery(file.Path, delivery)
	}
	title := "Take in " + words.Clip(filepath.Base(path), 50)
	if len(paths) > 1 {
		title += ", with " + words.Number(len(paths)-1) + " more to come"
	}
	form.ShowThen(title, "Take in", check, func() { v.receive(delivery, paths) })
}

// addTaskChoice proposes the team's own program in a Grand Prix, and otherwise the first task.
func (v *View) addTaskChoice(form *ui.Form, task *string) {
	s := v.Session.Standings
	names, labels := []string{""}, []string{"The team's program, from now on"}
	for _, each := range s.Tasks {
		if !each.IsFrozen() {
			names = append(names, each.Name)
			labels = append(labels, "A submission to "+words.Clip(each.Name, 40))
		}
	}
	chosen := 0
	if s.File.System != score.GrandPrix && len(names) > 1 {
		chosen = 1
	}
	*task = names[chosen]
	form.Choice("As", labels, chosen, func(index int) { *task = names[index] })
}

// receive takes the first of the paths in and tries it. Closing its report goes on to the next.
func (v *View) receive(delivery contest.Delivery, paths []string) {
	contestPath := v.Session.Standings.File.Path
	title := "Trying " + words.Clip(filepath.Base(paths[0]), 50)
	v.kit.WorkWithLog(title, func(ctx context.Context, show func(line string)) func() {
		taken, err := judging.TakeIn(ctx, contestPath, delivery, paths[0], solverrun.LastLine(show))
		return func() {
			v.Session.Reread()
			if err != nil {
				choices := append([]ui.Choice{{Label: "Close"}}, v.nextOf(paths[1:])...)
				v.kit.Ask("It was not taken in", words.Sentence(err.Error()), choices...)
				return
			}
			v.showReport(taken, paths[1:])
		}
	})
}

// showReport shows a text that can be copied and sent to the team.
func (v *View) showReport(taken judging.Taken, waiting []string) {
	lines := []contest.Line{{Kind: contest.TotalLine, Text: taken.Acknowledgement}}
	for _, command := range contest.CommandLines(taken.Receipt) {
		lines = append(lines, contest.Line{Kind: contest.SumLine, Text: command})
	}
	lines = append(lines, rehearsalLines([]contest.Rehearsal{taken.Rehearsal})...)
	v.showLines(taken.Rehearsal.Fate.Title(), lines, v.nextOf(waiting)...)
}

// nextOf is the button that goes on with the paths that wait, if there are any.
func (v *View) nextOf(waiting []string) []ui.Choice {
	if len(waiting) == 0 {
		return nil
	}
	label := "Next: " + words.Clip(filepath.Base(waiting[0]), 30)
	return []ui.Choice{{Label: label, Do: func() { v.TakeIn(waiting...) }}}
}

func (v *View) askWithdrawal(team string) {
	path := v.Session.Standings.File.Path
	withdraw := func() {
		v.kit.Fail("Nothing was withdrawn", judging.Withdraw(path, team))
		v.Session.Reread()
	}
	v.kit.Ask("Withdraw the program?", team+" keeps its points, and sits out the tasks that start from now on.",
		ui.Choice{Label: "Cancel"}, ui.Choice{Label: "Withdraw", Do: withdraw})
}
