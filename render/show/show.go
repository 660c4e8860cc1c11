// Package show presents a contest's results to a hall: races, tables and a podium.
// Each picture depends on its slide and its time alone, so the window and a video show the same.
//
// A [Show] is filled with slides by its Add methods. A [Player] steps through them for a presenter, and [Show.Film]
// plays them without one.
package show

import (
	"image"
	"time"

	"pitwall/render"
	"pitwall/render/export"
)

// Slide is one part of a show.
type Slide struct {
	// Length is how long it moves.
	Length time.Duration
	// Waits says that it then stays until the presenter goes on.
	Waits bool
	// IsRace says that going back pauses it first.
	IsRace bool
	draw   func(s stage, at time.Duration)
}

// Show is slides in their order. It belongs to one goroutine.
type Show struct {
	Slides []Slide
	// Fault is the first race that could not be read.
	Fault error

	name   string
	canvas render.Canvas
	tables map[*func() Table]Table
	loaded *heat // the one race that is in memory
}

// New starts a show with its title.
func New(name, subtitle string) *Show {
	s := &Show{name: name, tables: map[*func() Table]Table{}}
	s.Slides = []Slide{{Waits: true, draw: func(st stage, _ time.Duration) {
		st.text(stageWidth/2, 470, name, big(120, st.theme.Text).Aligned(render.Centred), stageWidth-2*margin)
		st.text(stageWidth/2, 600, subtitle, plain(48, st.theme.Muted).Aligned(render.Centred), stageWidth-2*margin)
	}}}
	return s
}

// Draw gives a slide at a time. The image is reused by the next call.
func (s *Show) Draw(slide int, at time.Duration, size image.Point) *image.RGBA {
	s.canvas.Resize(size)
	st := newStage(&s.canvas, size)
	if !s.Slides[slide].IsRace {
		s.canvas.Fill(image.Rectangle{Max: size}, 0, st.theme.Ground)
	}
	s.Slides[slide].draw(st, min(at, s.Slides[slide].Length))
	return s.canvas.RGBA()
}

// filmTime is how long a slide takes without a presenter.
func (s Slide) filmTime() time.Duration {
	const wait = 3 * time.Second
	if s.Waits {
		return s.Length + wait
	}
	return s.Length
}

// Film is the whole show without a presenter.
func (s *Show) Film(size image.Point) export.Film {
	film := export.Film{Size: size, Draw: func(at time.Duration) *image.RGBA {
		slide := 0
		for slide < len(s.Slides)-1 && at >= s.Slides[slide].filmTime() {
			at -= s.Slides[slide].filmTime()
			slide++
		}
		return s.Draw(slide, at, size)
	}}
	for _, slide := range s.Slides {
		film.Length += slide.filmTime()
	}
	return film
}
