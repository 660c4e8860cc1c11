package export

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"slices"
	"strings"

	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim/words"
	"pitwall/solverrun/disk"
)

// Paper is the size of a PDF's pages, spelled as on the command line.
type Paper string

// The papers. The zero value is A4.
const (
	A4     Paper = "a4"
	Letter Paper = "letter"
)

// ParsePaper takes any letter case.
func ParsePaper(name string) (Paper, error) {
	if paper := Paper(strings.ToLower(name)); paper == A4 || paper == Letter {
		return paper, nil
	}
	return "", fmt.Errorf("there is no paper %q; choose a4 or letter", name)
}

const (
	pixelsPerPoint = 3
	marginPoints   = 36
	// printScale makes a label about as large as a book's letters.
	printScale = 2.3
)

// Lay gives a picture the size of a page's printed part. The page is upright for a track that is clearly taller than
// wide. It returns the page's size in points.
func (p Paper) Lay(pic *race.Picture) render.Vec {
	page := render.XY(595.28, 841.89)
	if p == Letter {
		page = render.XY(612, 792)
	}
	if size := pic.Bounds().Size(); 5*size.X >= 4*size.Y || pic.View != nil {
		page = render.XY(page.Y, page.X)
	}
	pic.Size = page.Sub(render.XY(2*marginPoints, 2*marginPoints)).Times(pixelsPerPoint).Pixel()
	pic.Scale = printScale
	return page
}

func booklet(pictures []race.Picture, paper Paper, step func(done float64) error) ([]byte, error) {
	title := ""
	if len(pictures) == 1 && pictures[0].Caption {
		title = pictures[0].Title
	}
	file := render.NewPDF(title)
	for i, pic := range pictures {
		if err := step(float64(i) / float64(len(pictures))); err != nil {
			return nil, err
		}
		page := paper.Lay(&pic)
		if len(pictures) > 1 {
			pic.PageNumber = i + 1
		}
		file.Page(page, pic.Size, pixelsPerPoint, func() {
			pic.Draw(file)
			render.Frame(file, image.Rectangle{Max: pic.Size}, 2, pic.Theme.Border)
		})
	}
	return file.Bytes()
}

// PicturesOf has a copy of a model for each of a folder's tracks. A track without a title has its file's name.
func PicturesOf(folder string, model race.Picture) (pictures []race.Picture, err error) {
	paths, _, err := disk.FindTracks([]string{folder})
	if err != nil {
		return nil, err
	}
	names := disk.ShortNames(paths)
	for i, path := range paths {
		if model.Track, err = disk.ReadTrack(path); err != nil {
			return nil, err
		}
		model.Title = cmp.Or(model.Track.Title(), names[i])
		model.FileName = ""
		if model.Title != names[i] {
			model.FileName = names[i] + disk.TrackExtension
		}
		pictures = append(pictures, model)
	}
	return pictures, nil
}

// EncodeSet gives a PDF a page for each picture. Any other format gets a contact sheet of the first one's size.
func EncodeSet(
	ctx context.Context, pictures []race.Picture, options Options, format Format, progress func(done float64),
) ([]byte, error) {
	step := stepper(ctx, progress)
	if format == PDF {
		return booklet(pictures, options.Paper, step)
	}
	sheet := race.Sheet{Pictures: pictures, Size: pictures[0].Size}
	switch {
	case format.Moves():
		return nil, errors.New("a folder of tracks makes a PDF or a picture, but no film")
	case !sheet.Fits():
		const text = "a picture of this size has no room for %s; choose a larger one, or a PDF"
		return nil, fmt.Errorf(text, words.Count(len(pictures), "track"))
	case format == SVG:
		return sheet.SVG(), step(1)
	}
	img, err := sheet.Raster(step)
	if err != nil {
		return nil, err
	}
	return Still(ctx, img, format)
}

// withResolution lets a PNG say how large it is in print: as wide as the text of an A4 page, but at no less than the
// 96 dots an inch of a screen.
func withResolution(png []byte, width int) []byte {
	const headBytes = 33 // the signature and the first chunk
	const textMetres, screenDots, inMetres = 0.17, 3780, 1
	dots := uint32(max(float64(width)/textMetres, screenDots))
	chunk := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("pHYs"), dots), dots), inMetres)
	length := binary.BigEndian.AppendUint32(nil, uint32(len(chunk)-len("pHYs")))
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk))
	return slices.Concat(png[:headBytes], length, chunk, png[headBytes:])
}
