package ui

import (
	"time"

	"fyne.io/fyne/v2"
)

// Ticker calls a function before each frame while it runs, with the time since the last call.
type Ticker struct {
	animation *fyne.Animation
	last      time.Time
	running   bool
}

// NewTicker starts stopped.
func NewTicker(tick func(elapsed time.Duration)) *Ticker {
	t := new(Ticker)
	t.animation = &fyne.Animation{Duration: time.Hour, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) {
		elapsed := time.Since(t.last)
		if t.running {
			t.last = time.Now()
			tick(elapsed)
		}
	}}
	return t
}

// Run starts or stops the ticker.
func (t *Ticker) Run(on bool) {
	if on == t.running {
		return
	}
	t.running = on
	t.last = time.Now()
	if on {
		t.animation.Start()
	} else {
		t.animation.Stop()
	}
}
