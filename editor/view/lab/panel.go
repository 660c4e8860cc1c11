package lab

import (
	"cmp"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/study"
	"pitwall/editor/model/trackset"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/sim/words"
	"pitwall/solverrun/disk"
)

// panel is the side panel. It sums the folder up while no version is in view, and else holds the comparison.
type panel struct {
	content fyne.CanvasObject

	study           *study.Study
	problem, census *widget.Label
	buildLog        fyne.CanvasObject
	saveProofs      fyne.CanvasObject
	comparison      *comparisonPanel
	// project is shown only where there are several. offered has the root for each of its choices but the first.
	project    *ui.Select
	projectRow fyne.CanvasObject
	order      *ui.Select
	offered    []string
}

func newPanel(kit *ui.Kit, s *study.Study, actions *action.Table) *panel {
	p := &panel{study: s, problem: ui.Paragraph(""), census: ui.Paragraph("")}
	p.problem.Importance = widget.DangerImportance
	p.buildLog = container.NewPadded(actions.Button(buildLogAction))
	p.saveProofs = container.NewPadded(actions.Button(proofsAction))
	p.comparison = newComparisonPanel(kit, s, actions)
	p.order = kit.NewChoice("", func(index int) { s.Sort(study.Order(index)) })
	p.project = kit.NewChoice("", func(index int) {
		if index == 0 {
			s.ChooseProject(nil)
		} else {
			s.ChooseProject(&p.offered[index-1])
		}
	})
	p.projectRow = ui.Labelled("Project", p.project)
	choices := container.NewPadded(container.NewVBox(ui.Labelled("Sort by", p.order), p.projectRow))
	top := container.New(ui.TightColumn(), choices, p.problem, p.buildLog, p.census, p.saveProofs)
	p.content = container.NewBorder(top, nil, nil, nil, p.comparison.content)
	return p
}

// refresh takes the folder's summary, and what has gone wrong or nil.
func (p *panel) refresh(summary trackset.Summary, fault error) {
	hasVersion := p.study.New != nil
	ui.SetVisible(p.problem, fault != nil)
	if fault != nil {
		ui.SetText(p.problem, faultText(fault))
	}
	ui.SetVisible(p.census, !hasVersion)
	ui.SetText(p.census, censusOf(summary))
	ui.SetVisible(p.saveProofs, !hasVersion && summary.Provable > 0 && summary.Due == 0)
	p.showOrders()
	p.showProjects()
	ui.SetVisible(p.comparison.content, hasVersion)
	if hasVersion {
		p.comparison.refresh()
	}
	p.content.Refresh()
}

func censusOf(summary trackset.Summary) string {
	text := words.Number(summary.Proven) + " of " + words.Count(summary.Tracks, "track") + " proven."
	if summary.Due > 0 {
		text += " Rating " + words.Number(summary.Due) + " more…"
	}
	return text + "\n\nThe cells show the energy that each driver has left. " +
		"A track that the stopper finishes is easy. One on which the racer is far behind tells solvers apart." +
		"\n\nRun races your own solver on all tracks."
}

// showOrders offers those that go by a version only while there is one.
func (p *panel) showOrders() {
	names := []string{
		study.ByName:       "Name",
		study.BySize:       "Size",
		study.HardestFirst: "Hardest first",
		study.TellingFirst: "Most telling first",
		study.WeakestFirst: "Largest gap to the best first",
		study.LossFirst:    "Largest loss first",
		study.GainFirst:    "Largest gain first",
	}
	if p.study.New == nil && p.study.Order < study.WeakestFirst {
		names = names[:study.WeakestFirst]
	}
	p.order.SetChoices(names, int(p.study.Order))
}

func (p *panel) showProjects() {
	s := p.study
	p.offered = s.History.Projects()
	names := []string{"The last raced"}
	chosen := 0
	for i, root := range p.offered {
		names = append(names, projectName(root))
		if s.ChosenProject() != nil && *s.ChosenProject() == root {
			chosen = i + 1
		}
	}
	if chosen == 0 && s.New != nil {
		names[0] += ": " + projectName(s.Project)
	}
	p.project.SetChoices(names, chosen)
	ui.SetVisible(p.projectRow, len(p.offered) > 1)
}

func projectName(root string) string {
	switch {
	case root == "":
		return "Versions from before 3.0"
	case !disk.IsFolder(root):
		return filepath.Base(root) + " (its folder is gone)"
	}
	return filepath.Base(root) + " in " + cmp.Or(filepath.Base(filepath.Dir(root)), root)
}
