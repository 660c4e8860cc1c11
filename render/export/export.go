// Package export encodes pictures as PNG, JPEG, SVG and PDF, and films as GIF, MP4 and WebM.
//
// [Encode] takes a race.Picture to any [Format]. For a film it plays the race as a [Motion] says, and passes the
// resulting [Film] to [EncodeFilm], which also takes films from elsewhere. Videos need the program ffmpeg.
package export

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"path/filepath"
	"strconv"
	"strings"

	"pitwall/render/race"
	"pitwall/sim/words"
)

// Format is a file type, spelled as its usual extension.
type Format string

// The formats.
const (
	PNG  Format = ".png"
	JPEG Format = ".jpg"
	SVG  Format = ".svg"
	PDF  Format = ".pdf"
	GIF  Format = ".gif"
	MP4  Format = ".mp4"
	WebM Format = ".webm"
)

// The limits of a picture.
const (
	MaxSide      = 16_384
	MaxGIFSide   = 1_920
	MaxVideoSide = 4_096
)

// Extensions lists the endings that FormatOf knows.
func Extensions() []string {
	return []string{
		string(PNG), string(JPEG), ".jpeg", string(SVG), string(PDF), string(GIF), string(MP4), string(WebM),
	}
}

// Moves reports whether the format holds a film.
func (f Format) Moves() bool { return f == GIF || f == MP4 || f == WebM }

// FormatOf goes by a file name's extension.
func FormatOf(path string) (Format, error) {
	switch format := Format(strings.ToLower(filepath.Ext(path))); format {
	case PNG, JPEG, SVG, PDF, GIF, MP4, WebM:
		return format, nil
	case ".jpeg":
		return JPEG, nil
	}
	return "", fmt.Errorf("%s: a picture's name must end in .png, .jpg, .svg, .pdf, .gif, .mp4 or .webm", path)
}

// ParseSize reads "1600x1000" and holds it to the format's limit.
func (f Format) ParseSize(text string) (image.Point, error) {
	width, height, _ := strings.Cut(strings.NewReplacer("×", "x", "X", "x", " ", "").Replace(text), "x")
	x, errX := strconv.Atoi(width)
	y, errY := strconv.Atoi(height)
	if errX != nil || errY != nil {
		return image.Point{}, fmt.Errorf("%q is not a size like 1600x1000", text)
	}
	return image.Pt(x, y), f.check(image.Pt(x, y))
}

func (f Format) check(size image.Point) error {
	least, most := 1, MaxSide
	what := "a picture"
	if f == GIF {
		most = MaxGIFSide
		what = "a GIF"
	} else if f.Moves() {
		least, most = 16, MaxVideoSide
		what = "a video"
	}
	if min(size.X, size.Y) < least || max(size.X, size.Y) > most {
		return fmt.Errorf("%s must have %d to %s pixels a side", what, least, words.Number(most))
	}
	return nil
}

// stepper reports progress, and ends the work once ctx has ended.
func stepper(ctx context.Context, progress func(done float64)) func(done float64) error {
	return func(done float64) error {
		if progress != nil {
			progress(done)
		}
		return ctx.Err()
	}
}

// Options are what only some formats need.
type Options struct {
	Motion
	Paper Paper
}

// Encode draws and encodes a picture. progress, if set, gets the share of the work that is done.
func Encode(
	ctx context.Context, pic race.Picture, options Options, format Format, progress func(done float64),
) ([]byte, error) {
	if format == PDF {
		return EncodeSet(ctx, []race.Picture{pic}, options, format, progress)
	}
	if err := cmp.Or(format.check(pic.Size), options.Check(&pic, format)); err != nil {
		return nil, err
	}
	if format.Moves() {
		return EncodeFilm(ctx, options.film(&pic, format), format, progress)
	}
	step := stepper(ctx, progress)
	if format == SVG {
		return pic.SVG(), step(1)
	}
	img, err := pic.Raster(func(done float64) error { return step(done / 2) })
	if err != nil {
		return nil, err
	}
	if err := step(0.5); err != nil {
		return nil, err
	}
	return Still(ctx, img, format)
}

// Still encodes an image as JPEG, or else as PNG.
func Still(ctx context.Context, img image.Image, format Format) (data []byte, err error) {
	out := &cancellable{ctx: ctx}
	if format == JPEG {
		err = jpeg.Encode(out, img, &jpeg.Options{Quality: 92})
		return out.data.Bytes(), err
	}
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(out, img); err != nil {
		return nil, err
	}
	return withResolution(out.data.Bytes(), img.Bounds().Dx()), nil
}

// cancellable stops an encoder at its next write.
type cancellable struct {
	ctx  context.Context
	data bytes.Buffer
}

func (c *cancellable) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.data.Write(p)
}
