package export

import (
	"image"
	"image/color"
	"iter"
	"math"
)

// palette is 255 colours for a race, and the transparent one at unchangedIndex.
// The standard library has only fixed palettes, which turn the themes' quiet greys into noise.
type palette struct {
	colors  color.Palette
	nearest []uint8 // by bucket; filled as needed
}

const buckets = 1 << 18

func bucket(rgb []byte) int { return int(rgb[0]>>2)<<12 | int(rgb[1]>>2)<<6 | int(rgb[2]>>2) }

// newPalette keeps adding the colour that is served worst, weighed by how common it is.
func newPalette(samples iter.Seq[*image.RGBA]) *palette {
	type shade struct {
		color        color.RGBA
		count, error float64
	}
	places := make([]int32, buckets)
	var shades []shade
	for img := range samples {
		for i := 0; i < len(img.Pix); i += 4 {
			rgb := img.Pix[i : i+3]
			place := &places[bucket(rgb)]
			if *place == 0 {
				shades = append(shades, shade{color: color.RGBA{rgb[0], rgb[1], rgb[2], 255}, error: 1e6})
				*place = int32(len(shades))
			}
			shades[*place-1].count++
		}
	}
	p := &palette{colors: color.Palette{unchangedIndex: color.RGBA{}}, nearest: make([]uint8, buckets)}
	for next := shades[0].color; len(p.colors) < 256; {
		p.colors = append(p.colors, next)
		added := next
		worst := 0.0
		for i := range shades {
			s := &shades[i]
			r := float64(s.color.R) - float64(added.R)
			g := float64(s.color.G) - float64(added.G)
			b := float64(s.color.B) - float64(added.B)
			s.error = min(s.error, r*r+g*g+b*b)
			if need := s.error * math.Sqrt(s.count); need > worst {
				next = s.color
				worst = need
			}
		}
	}
	return p
}

func (p *palette) index(rgb []byte) uint8 {
	known := &p.nearest[bucket(rgb)]
	if *known == unchangedIndex {
		*known = uint8(1 + p.colors[1:].Index(color.RGBA{rgb[0], rgb[1], rgb[2], 255}))
	}
	return *known
}
