package export

import (
	"bytes"
	"errors"
	"image"
	"image/gif"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

const (
	frameDelay     = 100 / gifRate // hundredths of a second
	endDelay       = 200           // the result stays for a while
	unchangedIndex = 0
)

// encodeGIF makes frames that hold only what changed.
func encodeGIF(film Film, step func(done float64) error) ([]byte, error) {
	frames := film.frames(gifRate)
	colors := newPalette(func(yield func(*image.RGBA) bool) {
		_ = yield(film.Draw(0)) && yield(film.Draw(film.Length/2)) && yield(film.Draw(film.Length))
	})
	parts := make([][]byte, frames)
	var encoders errgroup.Group
	encoders.SetLimit(runtime.GOMAXPROCS(0))
	var before *image.RGBA
	for i := range frames {
		if err := step(float64(i) / float64(frames)); err != nil {
			return nil, errors.Join(err, encoders.Wait())
		}
		img := film.Draw(film.timeOf(i, frames))
		delay := frameDelay
		if i == frames-1 {
			delay = endDelay
		}
		frame := colors.changes(before, img)
		encoders.Go(func() (err error) {
			parts[i], err = encodeFrame(frame, delay, film.Size, i == 0)
			return err
		})
		if before == nil {
			before = image.NewRGBA(img.Rect)
		}
		copy(before.Pix, img.Pix)
	}
	err := encoders.Wait()
	return append(slices.Concat(parts...), ';'), err
}

// encodeFrame lets image/gif encode a one-frame file and keeps the part that is needed.
// Its EncodeAll would need all frames in memory at once, up to a gigabyte.
func encodeFrame(frame *image.Paletted, delay int, size image.Point, first bool) ([]byte, error) {
	const headerBytes = 13 + 3*256 // the screen's description and its palette
	const loopForEver = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	var one bytes.Buffer
	err := gif.EncodeAll(&one, &gif.GIF{
		Image: []*image.Paletted{frame}, Delay: []int{delay}, Disposal: []byte{gif.DisposalNone},
		Config: image.Config{ColorModel: frame.Palette, Width: size.X, Height: size.Y},
	})
	if err != nil {
		return nil, err
	}
	header, body := one.Bytes()[:headerBytes], one.Bytes()[headerBytes:one.Len()-1]
	if first {
		return slices.Concat(header, []byte(loopForEver), body), nil
	}
	return body, nil
}

// changes is the part of img that differs from before, which is nil for the first frame.
func (p *palette) changes(before, img *image.RGBA) *image.Paletted {
	row := func(img *image.RGBA, y int) []byte { return img.Pix[y*img.Stride : (y+1)*img.Stride] }
	same := func(y int) bool { return before != nil && bytes.Equal(row(before, y), row(img, y)) }
	box := img.Rect
	for box.Dy() > 1 && same(box.Min.Y) {
		box.Min.Y++
	}
	for box.Dy() > 1 && same(box.Max.Y-1) {
		box.Max.Y--
	}
	frame := image.NewPaletted(box, p.colors)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		if same(y) {
			continue
		}
		now := row(img, y)
		indexes := frame.Pix[frame.PixOffset(0, y):]
		for x := range box.Dx() {
			if before == nil || [4]byte(now[4*x:]) != [4]byte(before.Pix[y*img.Stride+4*x:]) {
				indexes[x] = p.index(now[4*x:])
			}
		}
	}
	return frame
}
