package show

import (
	"image"
	"time"

	"pitwall/render"
)

// Player is where a presenter is in a show.
type Player struct {
	*Show
	Slide  int
	At     time.Duration
	Paused bool
	// Held means that the title covers the slide, which waits.
	Held bool
}

// Moving reports whether the picture changes by itself.
func (p *Player) Moving() bool {
	slide := p.Slides[p.Slide]
	return !p.Paused && !p.Held && (p.At < slide.Length || !slide.Waits)
}

// Advance lets some time pass.
func (p *Player) Advance(by time.Duration) {
	if !p.Moving() {
		return
	}
	p.At += by
	if slide := p.Slides[p.Slide]; p.At >= slide.Length && !slide.Waits {
		p.GoTo(p.Slide + 1)
	}
}

// GoTo starts a slide.
func (p *Player) GoTo(slide int) {
	p.Slide = max(0, min(slide, len(p.Slides)-1))
	p.At = 0
	p.Paused = false
	p.Held = false
}

// Hold covers the slide with the title. It reports whether that was so already.
func (p *Player) Hold() (wasHeld bool) {
	wasHeld = p.Held
	p.Held = true
	return wasHeld
}

// Next ends a hold or a pause, or else goes on to the next slide.
func (p *Player) Next() {
	switch {
	case p.Held:
		p.Held = false
	case p.Paused:
		p.Paused = false
	case p.Slide < len(p.Slides)-1:
		p.GoTo(p.Slide + 1)
	}
}

// Back pauses a race that is under way. Otherwise it goes to the last slide that waits and is no race.
func (p *Player) Back() {
	if p.Held {
		return
	}
	if p.Slides[p.Slide].IsRace && p.Moving() {
		p.Paused = true
		return
	}
	p.GoTo(p.Slide - 1)
	for p.Slide > 0 && (!p.Slides[p.Slide].Waits || p.Slides[p.Slide].IsRace) {
		p.Slide--
	}
	p.At = p.Slides[p.Slide].Length
}

// TogglePause stops or resumes what is moving.
func (p *Player) TogglePause() {
	if p.Held {
		p.Held = false
		return
	}
	p.Paused = p.Moving()
}

// Frame is the present picture.
func (p *Player) Frame(size image.Point) *image.RGBA {
	if p.Held {
		const keys = "Right resumes · Home starts again · Q ends"
		frame := p.Draw(0, 0, size)
		st := newStage(&p.canvas, size)
		st.text(stageWidth/2, stageHeight-60, keys, plain(26, st.theme.Muted).Aligned(render.Centred), stageWidth)
		return frame
	}
	frame := p.Draw(p.Slide, p.At, size)
	st := newStage(&p.canvas, size)
	if p.Paused {
		st.fill(margin, stageHeight-110, 200, 64, 12, st.theme.Raised)
		st.text(margin+100, stageHeight-78, "Paused", big(36, st.theme.Text).Aligned(render.Centred), 200)
	}
	return frame
}
