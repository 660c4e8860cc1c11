package contest

import (
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"pitwall/editor/ui"
	"pitwall/render/site/serve"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
)

func (v *View) isServing() bool { return v.Session.Server != nil }

// Guard asks before something ends the serving, and then calls proceed.
func (v *View) Guard(proceed func()) {
	if !v.isServing() {
		proceed()
		return
	}
	v.kit.Ask("Stop serving?", "Teams can then hand in nothing for "+v.Title()+", and its scoreboard is gone.",
		ui.Choice{Label: "Stop serving", Do: proceed}, ui.Choice{Label: "Go on serving"})
}

func (v *View) askServing() {
	options := serve.Options{Address: serve.DefaultAddress, Jobs: v.solvers.Options().Jobs}
	form := v.kit.NewForm()
	form.Add("", ui.Paragraph("Teams hand in through secret links, and see their verdicts and the scoreboard."))
	form.Entry("Listen on", options.Address, trimmedInto(&options.Address))
	form.Add("", ui.Paragraph("Only this computer can reach 127.0.0.1. Write :8013 to let the network in."))
	addFile := func(label string, path *string) {
		entry := form.Browse(label, "", trimmedInto(path), func(entry *ui.Entry) {
			v.kit.PickFile("Choose the "+strings.ToLower(label), ui.AnyFile(), entry.SetText)
		})
		entry.PlaceHolder = "optional, for HTTPS"
	}
	addFile("Certificate", &options.Certificate)
	addFile("Key", &options.Key)
	form.ShowThen("Serve the contest", "Serve", func() error { return v.Session.Serve(options) }, v.showLinks)
}

// showLinks copies one link at a time, since each is a secret from the other teams.
func (v *View) showLinks() {
	server := v.Session.Server
	links, err := server.Links()
	if v.kit.Fail("Cannot read the links", err) {
		return
	}
	teams := slices.Collect(maps.Keys(links))
	words.SortNaturally(teams)
	rows := v.kit.NewRows(func() int { return len(teams) + 1 }, func(i int) ui.Row {
		if i == 0 {
			return ui.Row{Text: "Scoreboard, for anyone", Detail: server.URL, Marked: true}
		}
		return ui.Row{Text: teams[i-1], Detail: links[teams[i-1]], Chip: v.Session.Liveries.Of(teams[i-1]).Color}
	}, func(i int) {
		name, link := "the scoreboard", server.URL
		if i > 0 {
			name, link = teams[i-1], links[teams[i-1]]
		}
		fyne.CurrentApp().Clipboard().SetContent(link)
		v.kit.Say("Copied the link of " + name + ".")
	})
	advice := "Click a row to copy its link. Send each team only its own."
	if server.IsExposed() {
		advice += " " + serve.ExposedText
	}
	content := container.NewBorder(ui.Paragraph(advice), nil, nil, nil, ui.Sized(720, 320, rows))
	stop := ui.Choice{Label: "Stop serving", Do: v.Session.StopServing}
	v.kit.Dialog("Serving", content, stop, ui.Choice{Label: "Close"})
}

func (v *View) askRenewal(team string) {
	renew := func() {
		link, err := serve.Renew(contest.Desk{Board: v.Session.Board, Standings: v.Session.Standings}, team)
		if v.kit.Fail("The link was not renewed", err) || !v.isServing() {
			return
		}
		fyne.CurrentApp().Clipboard().SetContent(v.Session.Server.URL + link)
		v.kit.Say("Copied the new link of " + team + ".")
	}
	v.kit.Ask("Renew the link?", "The link that "+team+" has stops working at once.",
		ui.Choice{Label: "Cancel"}, ui.Choice{Label: "Renew", Do: renew})
}
