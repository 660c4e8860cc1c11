package logo

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kovidgoyal/imaging"

	"pitwall/solverrun/disk"
)

// keptSide is the most pixels a side that are kept of a picture to trace.
const keptSide = 2048

// TracingExtensions lists the endings of the files that LoadTracing reads.
func TracingExtensions() []string {
	return slices.DeleteFunc(Extensions(), func(ending string) bool { return ending == ".eps" })
}

// LoadTracing reads a picture to trace. A large one is scaled down.
func LoadTracing(path string) (*image.RGBA, error) {
	img, err := disk.Parse(path, MaxBytes, func(data []byte) (image.Image, error) {
		if strings.EqualFold(filepath.Ext(path), ".svg") {
			return decodeSVG(data, keptSide)
		}
		return decodeRaster(data)
	})
	if missing, ok := errors.AsType[MissingConverter](err); ok {
		return nil, fmt.Errorf("%s needs %s; install %s, or use PNG", path, missing.Program, missing.Package)
	}
	if err != nil {
		return nil, err
	}
	if img.Bounds().Empty() {
		return nil, fmt.Errorf("%s has no pixels", path)
	}
	img = imaging.Fit(img, keptSide, keptSide, imaging.Box)
	picture := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	draw.Draw(picture, picture.Rect, img, img.Bounds().Min, draw.Src)
	return picture, nil
}
