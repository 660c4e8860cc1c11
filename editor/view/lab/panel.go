package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/study"
	"pitwall/editor/model/trackset"
	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/render/chart"
	"pitwall/sim/words"
	"pitwall/solverrun/lab"
)

// panel sums the folder up, and says how the chosen version compares with the baseline.
type panel struct {
	content fyne.CanvasObject
	// folder and versions are shown only where there are any.
	folder, versions *fyne.Container
	census           *widget.Label
	saveProofs       fyne.CanvasObject

	kit                         *ui.Kit
	study                       *study.Study
	version, baseline           *ui.Select
	offered                     []lab.VersionID
	conclusion, reason, problem *widget.Label
}

func newPanel(kit *ui.Kit, s *study.Study, saveProofs fyne.CanvasObject) *panel {
	p := &panel{kit: kit, study: s, reason: ui.Paragraph(""), problem: ui.Paragraph("")}
	p.census = ui.Paragraph("")
	p.saveProofs = container.NewPadded(saveProofs)
	p.version = kit.NewChoice("", func(index int) { s.Choose(p.offered[index]) })
	p.baseline = kit.NewChoice("", func(index int) { s.ChooseBaseline(p.offered[index]) })
	order := kit.NewChoice("", func(index int) { s.Sort(study.Order(index)) })
	order.SetChoices([]string{
		study.ByName:       "Name",
		study.HardestFirst: "Hardest first",
		study.TellingFirst: "Most telling first",
		study.LossFirst:    "Largest loss first",
		study.GainFirst:    "Largest gain first",
		study.BySize:       "Size",
	}, 0)
	p.conclusion = widget.NewLabelWithStyle("", fyne.TextAlignLeading, fyne.TextStyle{Bold: true})
	p.conclusion.SizeName = theme.SizeNameHeadingText
	p.problem.Importance = widget.DangerImportance
	choices := container.New(layout.NewFormLayout(),
		widget.NewLabel("Version"), p.version,
		widget.NewLabel("Baseline"), p.baseline)
	texts := container.New(ui.TightColumn(), p.conclusion, p.reason)
	head := container.NewVBox(widget.NewSeparator(), container.NewPadded(choices), texts)
	p.versions = container.NewBorder(head, nil, nil, nil, container.NewPadded(kit.NewPlots(160, p.plots)))
	p.folder = container.NewVBox(p.census, p.saveProofs)
	top := container.NewVBox(container.NewPadded(ui.Labelled("Sort by", order)), p.problem, p.folder)
	p.content = container.NewBorder(top, nil, nil, nil, p.versions)
	return p
}

// refresh takes the folder's summary, and what has gone wrong or nil.
func (p *panel) refresh(summary trackset.Summary, fault error) {
	ui.SetVisible(p.problem, fault != nil)
	if fault != nil {
		ui.SetText(p.problem, words.Clip(words.Sentence(fault.Error()), 400))
	}
	ui.SetVisible(p.folder, p.study.ShowsFolder)
	ui.SetVisible(p.saveProofs, summary.Provable > 0 && summary.Due == 0)
	ui.SetText(p.census, censusOf(summary, p.study.New != nil))
	ui.SetVisible(p.versions, p.study.New != nil)
	p.showVersions()
	p.content.Refresh()
}

func censusOf(summary trackset.Summary, hasVersion bool) string {
	text := words.Number(summary.Proven) + " of " + words.Count(summary.Tracks, "track") + " proven."
	if summary.Due > 0 {
		text += " Rating " + words.Number(summary.Due) + " more…"
	}
	if !hasVersion {
		text += "\n\nThe cells show the energy that each driver has left. " +
			"A track that the stopper finishes is easy. One on which the racer is far behind tells solvers apart." +
			"\n\nRun races your own solver on all tracks."
	}
	return text
}

func (p *panel) showVersions() {
	s := p.study
	p.offered = []lab.VersionID{0}
	var names []string
	for _, version := range slices.Backward(s.History.Versions[max(0, len(s.History.Versions)-maxOffered):]) {
		p.offered = append(p.offered, version.ID)
		names = append(names, words.Clip(version.Name(), 20)+" · "+version.Started.Local().Format("2 Jan 15:04"))
	}
	offer := func(list *ui.Select, automatic string, chosen lab.VersionID, shown *lab.Version) {
		if shown != nil && !slices.Contains(p.offered[1:], chosen) {
			automatic += ": " + shown.Name()
		}
		list.SetChoices(append([]string{automatic}, names...), max(0, slices.Index(p.offered, chosen)))
	}
	version, baseline := s.Chosen()
	offer(p.version, "The newest set", version, s.New)
	offer(p.baseline, "The run before", baseline, s.Baseline)

	p.conclusion.Importance = widget.MediumImportance
	p.conclusion.Text = "No baseline yet"
	reason := "Change the solver and run it again. The two versions are then compared here."
	if c := s.Comparison; c != nil {
		p.conclusion.Importance = importanceOf(c.Conclusion)
		p.conclusion.Text = c.Conclusion.Title()
		before, after := lab.Percent(c.OldTotals.Share), lab.Percent(c.NewTotals.Share)
		reason = fmt.Sprintf("%s\nScore %s → %s\n%s", c.Counts(), before, after, c.Reason())
	}
	if s.New != nil {
		origin := words.Clip(s.New.Solver, 60) + " · " + words.Duration(s.New.Limit) + " · " + s.New.Commit
		reason += "\n" + strings.TrimSuffix(origin, " · ")
	}
	ui.SetText(p.reason, reason)
}

func importanceOf(conclusion lab.Conclusion) widget.Importance {
	switch conclusion {
	case lab.Better:
		return widget.SuccessImportance
	case lab.Worse:
		return widget.DangerImportance
	default:
		return widget.MediumImportance
	}
}

// maxOffered bounds the lists of versions, which are slow. The grid offers the older ones.
const maxOffered = 40

func (p *panel) plots(int) []chart.Plot {
	s := p.study
	colors := p.kit.Theme()
	scores := chart.Plot{Title: "Score in % of the best known", XName: "version", WholeX: true, Series: []chart.Series{
		{Color: colors.Accent, Dots: true}, {Color: colors.Ghost, Dots: true, Line: true},
	}}
	for i, version := range s.Versions {
		point := render.XY(float64(version.ID), 100*s.Totals[i].Share)
		scores.Series[1].Points = append(scores.Series[1].Points, point)
		if version == s.New {
			scores.Series[0].Points = []render.Vec{point}
		}
	}
	if s.Comparison == nil {
		return []chart.Plot{scores}
	}
	gains := chart.Plot{Title: "Gain in points, by the size of the track", XName: "fields", LogX: true, Zero: true}
	gains.Series = []chart.Series{ // for losses, draws and gains
		{Color: colors.Bad, Dots: true}, {Color: colors.Ghost, Dots: true}, {Color: colors.Booster, Dots: true},
	}
	for _, pair := range s.Comparison.Pairs {
		series := &gains.Series[1+cmp.Compare(pair.Gain, 0)]
		series.Points = append(series.Points, render.XY(float64(pair.Track.Fields), 100*pair.Gain))
	}
	return []chart.Plot{scores, gains}
}
