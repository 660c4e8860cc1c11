package picture

import (
	"context"
	"image"
	"path/filepath"

	"fyne.io/fyne/v2/widget"

	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/render/export"
	"pitwall/render/race"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/trackfile"
)

// ExportSet asks what to make of a folder's tracks, and saves that. It shows the warnings first.
func ExportSet(kit *ui.Kit, folder string, warnings []string) {
	ways := []struct {
		name string
		save func()
	}{
		{"A booklet on A4", func() { saveSet(kit, folder, export.PDF, export.A4) }},
		{"A booklet on Letter paper", func() { saveSet(kit, folder, export.PDF, export.Letter) }},
		{"A contact sheet", func() { saveSet(kit, folder, export.PNG, export.A4) }},
		{"A folder for the contestants, without notes and proofs", func() { askHandOut(kit, folder) }},
	}
	var names []string
	for _, way := range ways {
		names = append(names, way.name)
	}
	chosen := 0
	form := kit.NewForm()
	form.Choice("As", names, chosen, func(index int) { chosen = index })
	for _, warning := range warnings {
		label := ui.Paragraph(warning)
		label.Importance = widget.WarningImportance
		form.Add("", label)
	}
	form.ShowThen("Export the set", "Export…", nil, func() { ways[chosen].save() })
}

func saveSet(kit *ui.Kit, folder string, suggested export.Format, paper export.Paper) {
	encode := func(ctx context.Context, format export.Format, progress func(float64)) ([]byte, error) {
		model := race.Picture{Size: image.Pt(2400, 1600), Caption: true}
		model.Theme = render.Light()
		model.Grid = race.DefaultGrid
		model.Coordinates = format == export.PDF
		model.Key = format == export.PDF
		pictures, err := export.PicturesOf(folder, model)
		if err != nil {
			return nil, err
		}
		return export.EncodeSet(ctx, pictures, export.Options{Paper: paper}, format, progress)
	}
	Save(kit, filepath.Base(folder)+string(suggested), encode)
}

func askHandOut(kit *ui.Kit, folder string) {
	form := kit.NewForm()
	target := form.Folder("New folder", disk.FreeName(folder+"-hand-out", ""), nil, "Choose an empty folder")
	var done string
	copyTracks := func() (err error) {
		done, err = trackfile.HandOut(folder, target.Text)
		return err
	}
	report := func() { kit.Ask("Handed out", done, ui.Choice{Label: "OK"}) }
	form.ShowThen("Hand the tracks out", "Copy", copyTracks, report)
}
