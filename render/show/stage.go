package show

import (
	"image"
	"strings"
	"time"

	"pitwall/render"
)

// A slide is laid out in the pixels of a 1080p screen.
const stageWidth, stageHeight, margin = 1920, 1080, 70

// stage scales a slide's layout into the middle of a canvas.
type stage struct {
	canvas *render.Canvas
	theme  *render.Theme
	size   image.Point
	corner render.Vec
	scale  float64
}

func newStage(canvas *render.Canvas, size image.Point) stage {
	scale := min(float64(size.X)/stageWidth, float64(size.Y)/stageHeight)
	corner := render.VecOfPixel(size).Sub(render.XY(stageWidth, stageHeight).Times(scale)).Times(0.5)
	return stage{canvas, render.Dark(), size, corner, scale}
}

func (s stage) at(x, y float64) render.Vec { return s.corner.Add(render.XY(x, y).Times(s.scale)) }

// placeOfPixel is the reverse of at.
func (s stage) placeOfPixel(pixel render.Vec) render.Vec {
	return pixel.Sub(s.corner).Times(1 / s.scale)
}

func (s stage) fill(x, y, width, height, radius float64, color render.Color) {
	s.canvas.Fill(image.Rectangle{Min: s.at(x, y).Pixel(), Max: s.at(x+width, y+height).Pixel()}, radius*s.scale, color)
}

func big(size float64, color render.Color) render.TextStyle {
	return render.TextStyle{Size: size, Bold: true, Color: color}
}

func plain(size float64, color render.Color) render.TextStyle {
	return render.TextStyle{Size: size, Color: color}
}

// text shrinks to its room by up to a third, and loses its middle after that.
func (s stage) text(x, y float64, text string, style render.TextStyle, room float64) {
	style.Size *= s.scale * max(0.66, min(1, 0.97*room/style.Width(text)))
	s.canvas.Text(s.at(x, y), style.FitName(text, room*s.scale), style)
}

// name is text that breaks into two lines around y where one has no room.
func (s stage) name(x, y float64, text string, style render.TextStyle, room float64) {
	if style.Width(text) <= 1.2*room {
		s.text(x, y, text, style, room)
		return
	}
	style.Size *= 0.7
	first := style.Wrap(text, min(1.4*room, 0.65*style.Width(text)))[0]
	s.text(x, y-0.6*style.Size, strings.TrimSpace(first), style, room)
	s.text(x, y+0.6*style.Size, text[len(first):], style, room)
}

func (s stage) heading(title, note string) {
	s.text(margin, 74, title, big(58, s.theme.Text), 1000)
	s.text(stageWidth-margin, 78, note, plain(34, s.theme.Muted).Aligned(render.Right), 700)
}

// badge is a team's logo in a ring of its colour.
func (s stage) badge(x, y, radius float64, team Team) {
	at := s.at(x, y)
	s.canvas.Disc(at, radius*s.scale, s.theme.Legible(team.Color))
	side := render.Round(2 * radius * s.scale)
	if team.Logo != nil {
		s.canvas.Disc(at, 0.84*radius*s.scale, render.RGB(0xffffff))
		side = render.Round(1.25 * radius * s.scale)
	}
	corner := at.Sub(render.XY(0.5, 0.5).Times(float64(side))).Pixel()
	s.canvas.Image(image.Rect(0, 0, side, side).Add(corner), team.emblem.Sized(max(side, 1)))
}

// Team is a livery that always has a picture.
type Team struct {
	render.Livery
	emblem *render.Logo
}

// NewTeam takes the team's initials where it has no logo.
func NewTeam(livery render.Livery) Team {
	if livery.Logo == nil {
		return Team{livery, livery.Initials()}
	}
	return Team{livery, livery.Logo}
}

// eased rises softly from 0 to 1 while a time goes from from to to.
func eased(at, from, to time.Duration) float64 {
	share := max(0, min(float64(at-from)/float64(to-from), 1))
	return share * share * (3 - 2*share)
}

func between(a, b, share float64) float64 { return a + (b-a)*share }
