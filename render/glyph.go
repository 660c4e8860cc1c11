package render

import (
	"bytes"
	"image"
	"image/png"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/draw"
	"golang.org/x/image/vector"
)

// phases is how many places within a pixel a glyph is drawn for.
const phases = 3

type glyphKey struct {
	face              *font.Face
	id                font.GID
	halfPixels, phase int
}

// glyphPicture lies around the glyph's origin. It is a mask, or an emoji's own colours.
type glyphPicture struct {
	mask   *image.Alpha
	colors *image.RGBA
}

func (t *typesetter) picture(key glyphKey) *glyphPicture {
	const maxPictures = 20_000
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.pictures[key] == nil {
		if len(t.pictures) >= maxPictures {
			clear(t.pictures)
		}
		t.pictures[key] = key.draw()
	}
	return t.pictures[key]
}

func (key glyphKey) draw() *glyphPicture {
	scale := float64(key.halfPixels) / 2 / float64(key.face.Upem())
	pixel := func(x, y float32) Vec { return Vec{float64(x)*scale + float64(key.phase)/phases, -float64(y) * scale} }
	extents, _ := key.face.GlyphExtents(key.id) // a glyph without any is empty
	low := pixel(extents.XBearing, extents.YBearing)
	high := pixel(extents.XBearing+extents.Width, extents.YBearing+extents.Height)
	box := image.Rect(int(math.Floor(low.X)), int(math.Floor(low.Y)), int(math.Ceil(high.X)), int(math.Ceil(high.Y)))
	picture := &glyphPicture{mask: image.NewAlpha(box)}
	data := key.face.GlyphData(key.id)
	fillOutline(picture.mask, outlineOf(data), pixel)
	if data, isPicture := data.(font.GlyphBitmap); isPicture {
		emoji, err := png.Decode(bytes.NewReader(data.Data))
		if err != nil {
			return picture // it stays blank
		}
		picture.colors = image.NewRGBA(box)
		draw.BiLinear.Scale(picture.colors, box, emoji, emoji.Bounds(), draw.Src, nil)
	}
	return picture
}

// outlineOf is empty for a glyph that is a picture.
func outlineOf(data font.GlyphData) font.GlyphOutline {
	switch data := data.(type) {
	case font.GlyphOutline:
		return data
	case font.GlyphSVG:
		return data.Outline
	}
	return font.GlyphOutline{}
}

func fillOutline(mask *image.Alpha, outline font.GlyphOutline, pixel func(x, y float32) Vec) {
	pen := vector.NewRasterizer(mask.Rect.Dx(), mask.Rect.Dy())
	for _, segment := range outline.Segments {
		var x, y [3]float32
		for i, point := range segment.ArgsSlice() {
			at := pixel(point.X, point.Y).Sub(VecOfPixel(mask.Rect.Min))
			x[i], y[i] = float32(at.X), float32(at.Y)
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			pen.ClosePath()
			pen.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			pen.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			pen.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			pen.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	pen.ClosePath()
	pen.Draw(mask, mask.Rect, image.Opaque, image.Point{})
}
