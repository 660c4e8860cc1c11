package contest

import (
	"context"
	"image"

	"fyne.io/fyne/v2"

	"pitwall/editor/ui"
	"pitwall/editor/ui/picture"
	showview "pitwall/editor/view/show"
	"pitwall/render/export"
	"pitwall/render/site"
	"pitwall/solverrun"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/disk"
)

func (v *View) askShow() {
	s := v.Session.Standings
	options := site.ShowOptions{RaceTime: site.DefaultRaceTime}
	form := v.kit.NewForm()
	if s.File.System == score.GrandPrix {
		form.Entry("Each race takes", options.RaceTime.String(), ui.Into(&options.RaceTime, solverrun.ParseLimit))
	}
	if s.File.System == score.GrandPrix && len(s.Tasks) > 1 {
		var names []string
		for _, task := range s.Tasks {
			names = append(names, task.Name)
		}
		form.Choice("Begin with", names, 0, func(i int) { options.From = names[i] })
	}
	const keys = "Right goes on. Left pauses a race, and then goes back. Esc holds on the title; from there, Q ends it."
	form.Add("Keys", ui.Paragraph(keys))
	var presentation *site.Presentation
	open := func() (err error) {
		presentation, err = site.OpenShow(s.File.Path, options)
		return err
	}
	form.Extra = []ui.Choice{{Label: "Export a video…", Do: func() { v.exportShow(options) }}}
	form.ShowThen("Show the contest", "Start the show", open, func() {
		showview.New(fyne.CurrentApp(), s.File.Name, presentation.Show, func() {
			presentation.Close()
			v.kit.Fail("A race could not be shown", presentation.Fault)
		}).Resume(s.File.Path).Window.Show()
	})
}

func (v *View) exportShow(options site.ShowOptions) {
	path := v.Session.Standings.File.Path
	if v.kit.Fail("No video can be made", export.MP4.Available()) {
		return
	}
	encode := func(ctx context.Context, format export.Format, progress func(float64)) ([]byte, error) {
		presentation, err := site.OpenShow(path, options)
		if err != nil {
			return nil, err
		}
		defer presentation.Close()
		return presentation.Encode(ctx, image.Pt(1920, 1080), format, progress)
	}
	picture.Save(v.kit, disk.Stem(path)+string(export.MP4), encode)
}
