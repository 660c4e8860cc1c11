package race

import (
	"image"
	"math"

	"pitwall/render"
)

// spot is a pixel of the routes: its colour, with the coverage in place of the opacity, and the
// moment at which a car gets there.
type spot struct {
	color  render.Pixel
	moment uint32
}

// ink holds the routes for one camera. Since each pixel knows its moment, playing and seeking
// draw no line again, however long the routes are.
type ink struct {
	area    image.Rectangle // full rows of the surface
	spots   []spot
	used    [][2]int // by row: the columns that may hold ink
	perStep float64  // how many moments make one step; the longest route spans all of uint32
}

func (k *ink) row(y int) []spot {
	y -= k.area.Min.Y
	return k.spots[y*k.area.Dx() : (y+1)*k.area.Dx()]
}

func (k *ink) reset(area image.Rectangle) {
	for i, used := range k.used {
		if used[0] < used[1] {
			clear(k.row(k.area.Min.Y + i)[used[0]:used[1]])
		}
	}
	k.area = area
	k.spots = render.Resized(k.spots, area.Dx()*area.Dy())
	k.used = render.Resized(k.used, area.Dy())
	for i := range k.used {
		k.used[i] = [2]int{area.Dx(), 0}
	}
}

func (k *ink) draw(scene *Scene, camera render.Camera, area image.Rectangle) {
	k.reset(area)
	longest := 0
	for _, racer := range scene.Racers {
		longest = max(longest, racer.Replay.Trajectory.Steps())
	}
	k.perStep = math.MaxUint32 / float64(longest+1)
	traceRoutes(scene, camera, k.add)
}

// add keeps whichever line covers a pixel more, and the earlier one if both cover it whole.
func (k *ink) add(s *segment) {
	var line render.Stroke
	if !line.Set(s.a, s.b, s.width, k.area) {
		return
	}
	color := render.PixelOf(s.color) & 0xffffff
	start := s.from * k.perStep
	duration := (s.to - s.from) * k.perStep
	for y := line.Top; y < line.Bottom; y++ {
		first, end := line.Span(y)
		row := k.row(y)
		used := &k.used[y-k.area.Min.Y]
		used[0], used[1] = min(used[0], first), max(used[1], end)
		for x := first; x < end; x++ {
			held := int(row[x].color >> 24)
			if held == 255 {
				continue
			}
			coverage, share := line.At(x, y)
			if opacity := min(int(coverage*255), 255); opacity > held {
				row[x] = spot{color | render.Pixel(opacity)<<24, uint32(start + share*duration)}
			}
		}
	}
}

// moment converts a step of the race to the unit of spot.moment.
func (k *ink) moment(step float64) uint32 { return uint32(min(step*k.perStep, math.MaxUint32)) }

func (s spot) over(dst render.Pixel, now uint32) render.Pixel {
	const ahead = 77 // how much of a route shows before its car has driven it, in 256ths
	strength := render.Pixel(256)
	if s.moment > now {
		strength = ahead
	}
	return render.Blend(dst, s.color, uint8(s.color>>24*strength>>8))
}

// layRow paints row y of the ink over a row of pixels.
func (k *ink) layRow(dst []render.Pixel, y int, now uint32) {
	used := k.used[y-k.area.Min.Y]
	if used[0] >= used[1] {
		return
	}
	dst = dst[used[0]:used[1]]
	for x, s := range k.row(y)[used[0]:used[1]] {
		if s.color != 0 {
			dst[x] = s.over(dst[x], now)
		}
	}
}
