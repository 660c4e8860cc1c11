package export_test

import (
	"bytes"
	"image"
	"image/png"
	"os/exec"
	"strings"
	"testing"

	"pitwall/render"
	"pitwall/render/export"
	"pitwall/render/race"
	"pitwall/sim/simtest"
)

// printed has Ghostscript draw a PDF's pages with as many pixels as Pitwall has laid them out in.
func printed(t *testing.T, pdf []byte) (pages []image.Image) {
	gs := exec.Command("gs", "-q", "-dPDFSTOPONERROR", "-sDEVICE=png16m", "-r216", "-dGraphicsAlphaBits=4", "-o", "-",
		simtest.WriteFile(t, t.TempDir(), "a.pdf", string(pdf)))
	output, err := gs.Output()
	for reader := bytes.NewReader(output); err == nil && reader.Len() > 0; {
		var page image.Image
		page, err = png.Decode(reader)
		pages = append(pages, page)
	}
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

func TestAPDFPrintsAsItsPicture(t *testing.T) {
	const margin, tolerance = 108, 0x4000
	pic := picture(t, simtest.BestRoute)
	pic.Theme = render.Light()
	pic.Caption = true
	pic.Key = true
	pic.Coordinates = true
	pic.Title = "A (title) \\ 你好"
	pdf, err := export.Encode(t.Context(), pic, export.Options{Paper: export.Letter}, export.PDF, nil)
	if err != nil {
		t.Fatal(err)
	}
	page := printed(t, pdf)[0]
	export.Letter.Lay(&pic)
	drawn, _ := pic.Raster(func(float64) error { return nil })
	differing := 0
	for y := range pic.Size.Y {
		for x := range pic.Size.X {
			r1, g1, b1, _ := drawn.At(x, y).RGBA()
			r2, g2, b2, _ := page.At(x+margin, y+margin).RGBA()
			if max(max(r1, r2)-min(r1, r2), max(g1, g2)-min(g1, g2), max(b1, b2)-min(b1, b2)) > tolerance {
				differing++
			}
		}
	}
	if page.Bounds().Size() != image.Pt(11*216, 8.5*216) || differing > pic.Size.X*pic.Size.Y/2000 {
		t.Errorf("on a page of %v, %d pixels differ", page.Bounds().Size(), differing)
	}
}

func TestAFolderGivesABookletOrASheet(t *testing.T) {
	dir := t.TempDir()
	simtest.WriteFile(t, dir, "wide.map", simtest.Example+"Title: Harbour\nA secret.\n")
	simtest.WriteFile(t, dir, "upright.map", "[(0,0,5,5,9), (0,90,5,95,0)]\n[]\n")
	model := race.Picture{Size: image.Pt(800, 500), Caption: true}
	model.Theme = render.Light()
	pictures, err := export.PicturesOf(dir, model)
	if err != nil {
		t.Fatal(err)
	}
	pdf, _ := export.EncodeSet(t.Context(), pictures, export.Options{}, export.PDF, nil)
	pages := printed(t, pdf)
	if len(pages) != 2 || pages[0].Bounds().Dx() != pages[1].Bounds().Dy() || pages[0].Bounds().Dx() > 1800 {
		t.Errorf("got %d pages, the first of %v", len(pages), pages[0].Bounds())
	}
	svg, _ := export.EncodeSet(t.Context(), pictures, export.Options{}, export.SVG, nil)
	has := func(text string) bool { return strings.Contains(string(svg), text) }
	if !has(">Harbour<") || !has(">upright<") || has("secret") {
		t.Errorf("the sheet is %s", svg)
	}
	sheet, _ := export.EncodeSet(t.Context(), pictures, export.Options{}, export.PNG, nil)
	if _, err := png.Decode(bytes.NewReader(sheet)); err != nil || !bytes.Contains(sheet[:60], []byte("pHYs")) {
		t.Errorf("the sheet has no resolution, or is damaged: %v", err)
	}
}
