package picture

import (
	"context"
	"errors"
	"path/filepath"

	"golang.design/x/clipboard"

	"pitwall/editor/ui"
	"pitwall/render/export"
	"pitwall/render/race"
	"pitwall/solverrun/disk"
)

// Encoder makes a picture's file in the format that the chosen name asks for.
type Encoder func(ctx context.Context, format export.Format, progress func(done float64)) ([]byte, error)

// Save asks for a file and writes a picture to it, in the background.
func Save(kit *ui.Kit, suggestion string, encode Encoder) {
	const failure = "Nothing was exported"
	kit.PickTarget("Export", suggestion, func(path string) {
		format, err := export.FormatOf(path)
		if kit.Fail(failure, err) {
			return
		}
		kit.Work("Exporting "+filepath.Base(path), func(ctx context.Context, progress func(float64)) func() {
			data, err := encode(ctx, format, progress)
			if err == nil && ctx.Err() == nil {
				err = disk.PictureFile.Write(path, data)
			}
			return func() {
				if !kit.Fail(failure, err) {
					kit.Say("Exported " + filepath.Base(path) + ".")
				}
			}
		})
	}, export.Extensions()...)
}

// copyToClipboard needs a library of its own, since Fyne's clipboard holds only text.
func copyToClipboard(kit *ui.Kit, pic race.Picture) {
	kit.Work("Copying the picture", func(ctx context.Context, progress func(float64)) func() {
		data, err := export.Encode(ctx, pic, export.Options{}, export.PNG, progress)
		if err == nil && (clipboard.Init() != nil || clipboard.Write(clipboard.FmtImage, data) == nil) {
			err = errors.New("this system's clipboard takes no pictures; export a file")
		}
		return func() {
			if !kit.Fail("The picture was not copied", err) {
				kit.Say("Copied the picture.")
			}
		}
	})
}
