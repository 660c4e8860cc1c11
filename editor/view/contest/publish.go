package contest

import (
	"context"
	"path/filepath"

	"pitwall/editor/model/judging"
	"pitwall/editor/ui"
	"pitwall/render/site"
	"pitwall/sim/words"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
)

func (v *View) askPublish() {
	s := v.Session.Standings
	form := v.kit.NewForm()
	folder := form.Folder("Folder", filepath.Join(s.File.Dir, "site"), nil, "Publish into")
	if s.Done < s.Total {
		missing := words.Number(s.Total-s.Done) + " of " + words.Count(s.Total, "run")
		form.Add("", ui.Paragraph("The contest is not complete: "+missing+" not judged."))
	}
	form.ShowThen("Publish the results", "Publish", nil, func() {
		dir := disk.Resolve(s.File.Dir, folder.Text)
		foreign := site.Foreign(dir)
		if foreign == nil {
			v.publish(dir)
			return
		}
		// Enter picks the last choice, which must be the safe one.
		v.kit.Ask("Replace files?", "Publishing would replace "+words.List(foreign)+", which Pitwall did not write.",
			ui.Choice{Label: "Cancel"},
			ui.Choice{Label: "Replace", Do: func() { v.publish(dir) }},
			ui.Choice{Label: "Choose another folder…", Do: v.askPublish})
	})
}

func (v *View) publish(dir string) {
	path := v.Session.Standings.File.Path
	v.kit.Work("Publishing", func(ctx context.Context, progress func(float64)) func() {
		err := judging.Publish(ctx, path, dir, progress)
		return func() {
			if !v.kit.Fail("Nothing was published", err) {
				v.Session.Said = []string{"Published " + filepath.Join(dir, spec.PageName)}
				v.refresh()
			}
		}
	})
}
