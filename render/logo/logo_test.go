package logo_test

import (
	"bytes"
	"encoding/base64"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"pitwall/render/logo"
	"pitwall/sim/simtest"
)

const (
	redSVG = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="10 10 8 8">` +
		`<rect x="10" y="10" width="8" height="8" fill="red"/></svg>`
	redEPS  = "%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 8 8\n1 0 0 setrgbcolor 0 0 8 8 rectfill\nshowpage\n"
	redWebP = "UklGRhwAAABXRUJQVlA4TA8AAAAvB8ABAAcQ/Y/+ByKi/wEA"
)

func encoded(width int, encode func(io.Writer, image.Image) error) string {
	img := image.NewRGBA(image.Rect(0, 0, width, 8))
	draw.Draw(img, img.Rect, image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)
	var data bytes.Buffer
	_ = encode(&data, img)
	return data.String()
}

func TestEveryFormat(t *testing.T) {
	webp, _ := base64.StdEncoding.DecodeString(redWebP)
	files := map[string]string{
		"a.png": encoded(8, png.Encode), "a.bmp": encoded(8, bmp.Encode), "a.SVG": redSVG, "a.webp": string(webp),
		"a.jpg": encoded(8, func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) }),
		"a.gif": encoded(8, func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) }),
		"a.tif": encoded(8, func(w io.Writer, m image.Image) error { return tiff.Encode(w, m, nil) }),
	}
	files["a.eps"] = redEPS
	files["wide.eps"] = strings.ReplaceAll(redEPS, "0 0 8 8", "0 0 1600 900")
	for name, content := range files {
		loaded, err := logo.Load(simtest.WriteFile(t, t.TempDir(), name, content))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if c := loaded.Sized(16).RGBAAt(8, 8); c.R < 230 || c.G > 40 {
			t.Errorf("%s: the middle is %v", name, c)
		}
	}
}

func TestBadLogosGiveAMessageAndInitials(t *testing.T) {
	for name, c := range map[string]struct{ content, want string }{
		"text.png": {"hello", "no PNG"},
		"cut.png":  {encoded(8, png.Encode)[:50], "damaged"},
		"wide.png": {encoded(12_001, png.Encode), "limit is 12000"},
		"cut.svg":  {redSVG[:80], "damaged"},
		"loop.svg": {svgOf(`<defs><g id="a"><use href="#a"/></g></defs><use href="#a"/>`), "shows nothing"},
		"link.svg": {
			svgOf(`<rect width="4" height="4"/><image width="8" height="8" href="photo.png"/>`),
			"needs the file photo.png",
		},
		"big.svg": {strings.Repeat(" ", 65<<20), "limit of 64 MiB"},
	} {
		livery, err := logo.Livery("Team", "teal", simtest.WriteFile(t, t.TempDir(), name, c.content), 0)
		if err == nil || !strings.Contains(err.Error(), c.want) || livery.Logo.Sized(64).RGBAAt(8, 32).G != 128 {
			t.Errorf("%s: got %+v, %v", name, livery, err)
		}
	}
}

func svgOf(content string) string {
	const start = `<svg xmlns="http://www.w3.org/2000/svg" ` +
		`xmlns:xi="http://www.w3.org/2001/XInclude" viewBox="0 0 8 8">`
	return start + content + "</svg>"
}

func TestADrawingReadsNoOtherFile(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	for _, name := range []string{"red.svg", "file://" + simtest.WriteFile(t, dir, "red.svg", redSVG)} {
		path := simtest.WriteFile(t, dir, "a.svg", svgOf(`<xi:include href="`+name+`"><xi:fallback/></xi:include>`))
		if loaded, _ := logo.Load(path); loaded != nil {
			t.Errorf("%s was included", name)
		}
	}
}

func TestAMissingConverterIsOneErrorForAllLogos(t *testing.T) {
	t.Setenv("PATH", "")
	_, first := logo.Load(simtest.WriteFile(t, t.TempDir(), "a.svg", redSVG))
	_, second := logo.Load(simtest.WriteFile(t, t.TempDir(), "b.svg", redSVG))
	if first == nil || !errors.Is(first, second) || !strings.Contains(first.Error(), "rsvg-convert") {
		t.Errorf("got %v and %v", first, second)
	}
}

// The files are in forms that design programs and cameras write.
func TestFormsThatSimpleReadersGetWrong(t *testing.T) {
	red := color.RGBA{R: 255, A: 255}
	blue := color.RGBA{B: 255, A: 255}
	empty := color.RGBA{}
	for name, want := range map[string][2]color.RGBA{ // near the top left, and just below the middle
		"arc-flags.svg": {blue, red}, "entity.svg": {red, red},
		"evenodd.svg": {red, empty}, "gradient-after.svg": {red, red},
		"hidden-layer.svg": {red, red}, "percent-size.svg": {red, red}, "scale-one.svg": {red, red},
		"cmyk420.jpg": {red, red}, "turned.jpg": {red, blue},
	} {
		loaded, err := logo.Load("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		for i, at := range []image.Point{{3, 3}, {20, 31}} {
			got := loaded.Sized(48).RGBAAt(at.X, at.Y)
			rough := color.RGBA{R: got.R >> 6, G: got.G >> 6, B: got.B >> 6}
			if rough != (color.RGBA{R: want[i].R >> 6, B: want[i].B >> 6}) {
				t.Errorf("%s at %v is %v, want %v", name, at, got, want[i])
			}
		}
	}
}
