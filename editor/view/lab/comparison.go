package lab

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/study"
	"pitwall/editor/ui"
	"pitwall/editor/ui/action"
	"pitwall/render"
	"pitwall/render/chart"
	"pitwall/sim/words"
	"pitwall/solverrun/lab"
)

// maxOffered bounds the lists of versions, which are slow. The grid offers the older ones.
const maxOffered = 40

// comparisonPanel says how the version in view compares with the baseline, and on which tracks it is weak.
type comparisonPanel struct {
	content *fyne.Container

	kit                *ui.Kit
	study              *study.Study
	version, baseline  *ui.Select
	offered            []lab.VersionID
	conclusion, reason *widget.Label
	// scored holds all that needs a reference, and unscored what stands there without one.
	scored, unscored *fyne.Container
	lack             *widget.Label
	trait            lab.Trait
	groups           []ui.Row
}

func newComparisonPanel(kit *ui.Kit, s *study.Study, actions *action.Table) *comparisonPanel {
	p := &comparisonPanel{kit: kit, study: s, reason: ui.Paragraph(""), lack: ui.Paragraph(""), trait: lab.BySize}
	p.version = kit.NewChoice("", func(index int) { s.Choose(p.offered[index]) })
	p.baseline = kit.NewChoice("", func(index int) { s.ChooseBaseline(p.offered[index]) })
	p.conclusion = widget.NewLabelWithStyle("", fyne.TextAlignLeading, fyne.TextStyle{Bold: true})
	p.conclusion.Wrapping = fyne.TextWrapWord
	p.conclusion.SizeName = theme.SizeNameHeadingText
	choices := container.NewVBox(ui.Labelled("Version", p.version), ui.Labelled("Baseline", p.baseline))
	buttons := container.NewGridWithColumns(2, actions.Buttons(changesAction, labelAction).Objects...)
	head := container.NewVBox(container.NewPadded(choices),
		container.New(ui.TightColumn(), p.conclusion, p.reason), container.NewPadded(buttons))
	p.unscored = container.NewVBox(p.lack, container.NewPadded(actions.Button(referenceAction)))
	p.scored = p.layOutScores()
	p.content = container.NewBorder(head, nil, nil, nil, container.NewStack(p.scored, p.unscored))
	return p
}

func (p *comparisonPanel) layOutScores() *fyne.Container {
	groups := p.kit.NewRows(func() int { return len(p.groups) }, func(i int) ui.Row { return p.groups[i] }, nil)
	var traits []string
	for _, trait := range lab.Traits() {
		traits = append(traits, string(trait))
	}
	trait := p.kit.NewChoice("", func(index int) {
		p.trait = lab.Traits()[index]
		p.fillGroups()
		groups.Refresh()
	})
	trait.SetChoices(traits, slices.Index(lab.Traits(), p.trait))
	plot := container.NewPadded(p.kit.NewPlots(120, p.plots))
	top := container.NewVBox(plot, container.NewPadded(ui.Labelled("Score by", trait)))
	return container.NewBorder(top, nil, nil, nil, ui.Sized(0, 100, groups))
}

// refresh needs a version in view.
func (p *comparisonPanel) refresh() {
	s := p.study
	p.offerVersions()
	p.conclusion.Importance = widget.MediumImportance
	p.conclusion.Text = "No baseline yet"
	reason := "Change the solver and run it again. The two versions are then compared here."
	if c := s.Comparison; c != nil {
		p.conclusion.Importance = importanceOf(c.Conclusion)
		p.conclusion.Text = c.Title()
		reason = fmt.Sprintf("%s\n%v\n%s", c.Counts(), c.Gain, c.Reason())
	}
	ui.SetText(p.reason, reason+"\n"+describe(s.New))

	unreferenced := s.History.Totals(s.New, nil).Unreferenced
	ui.SetVisible(p.scored, unreferenced == 0)
	ui.SetVisible(p.unscored, unreferenced > 0)
	ui.SetText(p.lack, "There is no score yet, since only your own routes are known on "+
		words.Count(unreferenced, "track")+".")
	p.fillGroups()
}

// describe says in one line how a version was run.
func describe(v *lab.Version) string {
	parts := []string{words.Clip(v.Solver, 60)}
	if variables := strings.Join(v.Setup.Variables, " "); !strings.Contains(parts[0], variables) {
		parts = append(parts, words.Clip(variables, 60))
	}
	parts = append(parts, words.Duration(v.Limit))
	if v.Commit != "" {
		parts = append(parts, v.Commit)
	}
	return strings.Join(append(parts, v.Marks()...), " · ")
}

func (p *comparisonPanel) offerVersions() {
	s := p.study
	p.offered = []lab.VersionID{0}
	var names []string
	versions := s.History.Of(s.Project)
	for _, version := range slices.Backward(versions[max(0, len(versions)-maxOffered):]) {
		p.offered = append(p.offered, version.ID)
		standing := s.History.Totals(version, nil).ScoreText()
		if version.Progress != lab.Whole {
			standing = string(version.Progress)
		} else if version.Setup.Stale {
			standing = version.Marks()[0]
		}
		names = append(names, words.Clip(version.Name(), 20)+" · "+standing)
	}
	offer := func(list *ui.Select, automatic string, chosen lab.VersionID, shown *lab.Version) {
		if shown != nil && !slices.Contains(p.offered[1:], chosen) {
			automatic += ": " + shown.Name()
		}
		list.SetChoices(append([]string{automatic}, names...), max(0, slices.Index(p.offered, chosen)))
	}
	version, baseline := s.Chosen()
	offer(p.version, "The newest", version, s.New)
	offer(p.baseline, "The one before", baseline, s.Baseline)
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

// fillGroups gives each group its score, and its gain against the baseline on the tracks that both have raced.
func (p *comparisonPanel) fillGroups() {
	s := p.study
	p.groups = nil
	for _, group := range s.History.Groups(s.New, p.trait) {
		totals := s.History.Totals(s.New, group.Has)
		row := ui.Row{Text: group.Name + " · " + words.Count(totals.Tracks, "track"), Detail: totals.ScoreText()}
		row.Alarm = totals.Valid < totals.Tracks
		var changes []float64
		if s.Comparison != nil {
			for _, pair := range s.Comparison.Pairs {
				if group.Has(pair.Track.ID) {
					changes = append(changes, pair.Gain)
				}
			}
		}
		if changes != nil {
			row.Detail += "  " + lab.Points(lab.GainOf(changes).Mean)
		}
		p.groups = append(p.groups, row)
	}
}

// plots has a point for each whole version.
func (p *comparisonPanel) plots(int) []chart.Plot {
	s := p.study
	colors := p.kit.Theme()
	scores := chart.Plot{Title: "Score in % of the best known", XName: "version", WholeX: true, Series: []chart.Series{
		{Color: colors.Accent, Dots: true}, {Color: colors.Ghost, Dots: true, Line: true},
	}}
	for i, version := range s.Versions {
		if version.Progress != lab.Whole {
			continue
		}
		point := render.XY(float64(version.ID), 100*s.Totals[i].Share)
		scores.Series[1].Points = append(scores.Series[1].Points, point)
		if version == s.New {
			scores.Series[0].Points = []render.Vec{point}
		}
	}
	return []chart.Plot{scores}
}
