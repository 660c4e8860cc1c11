package racing

import (
	"time"

	"pitwall/editor/model/event"
	"pitwall/render/race"
)

// stepsPerSecond is the pace of playback at 1×.
const stepsPerSecond = 10

// Speeds lists the playback speeds. The last plays the longest route in 10 s.
func Speeds() []float64 {
	return []float64{0.1, 0.25, 0.5, 1, 2, 5, 10, 25, 100, 250, 1e3, 2.5e3, 1e4, 1e5, 1e6}
}

// Player is the playback clock. It belongs to the window's goroutine.
type Player struct {
	// Moved is emitted when the step changes, and Changed when anything else does.
	Moved, Changed event.Signal

	race         *Race
	step         float64
	playing      bool
	speed        int // an index into Speeds
	speedChosen  bool
	loop, follow bool
}

// NewPlayer starts paused at the end, where it stays as routes grow.
func NewPlayer(r *Race) *Player { return &Player{race: r, step: race.Finished, speed: 3} }

// Steps is the length of the race.
func (p *Player) Steps() int {
	return (&race.Scene{Racers: p.race.Racers(), Drawing: p.race.Drawing()}).Steps()
}

// Step is the present moment.
func (p *Player) Step() float64 { return min(p.step, float64(p.Steps())) }

// AtEnd reports whether the whole race has been played.
func (p *Player) AtEnd() bool { return p.step >= float64(p.Steps()) }

// Pause stops at the present whole step.
func (p *Player) Pause() { p.Seek(int(min(p.step, race.Finished))) }

// Playing reports whether the clock runs.
func (p *Player) Playing() bool { return p.playing }

// Speed is an index into Speeds.
func (p *Player) Speed() int { return p.speed }

// Loop reports whether playback starts over at the end.
func (p *Player) Loop() bool { return p.loop }

// Follow reports whether the camera is to stay on the car.
func (p *Player) Follow() bool { return p.follow }

// SetLoop switches looping.
func (p *Player) SetLoop(on bool) {
	p.loop = on
	p.Changed.Emit()
}

// SetFollow switches the following camera.
func (p *Player) SetFollow(on bool) {
	p.follow = on
	p.Changed.Emit()
	p.Moved.Emit()
}

// SetSpeed picks one of Speeds, which then stays for further routes.
func (p *Player) SetSpeed(index int) {
	p.speed = min(max(index, 0), len(Speeds())-1)
	p.speedChosen = true
	p.Changed.Emit()
}

// Restart plays from the start.
func (p *Player) Restart() { p.set(0, p.Steps() > 0 || p.race.Pending()) }

// fitSpeed makes the race end within a quarter of a minute or so.
func (p *Player) fitSpeed() {
	const longest = 18 // seconds
	for p.speed = 3; float64(p.Steps()) > longest*stepsPerSecond*Speeds()[p.speed] && p.speed < len(Speeds())-1; {
		p.speed++
	}
	p.Changed.Emit()
}

// Toggle pauses, or plays on. At the end it plays from the start.
func (p *Player) Toggle() {
	if !p.playing && p.AtEnd() {
		p.Restart()
	} else {
		p.set(p.step, !p.playing)
	}
}

// Seek pauses at a step.
func (p *Player) Seek(step int) {
	if step >= p.Steps() {
		step = race.Finished
	}
	p.set(float64(max(step, 0)), false)
}

// Nudge pauses at the next whole step, or for -1 at the one before.
func (p *Player) Nudge(direction int) {
	step := int(p.Step())
	if direction < 0 && float64(step) < p.Step() {
		step++
	}
	p.Seek(step + direction)
}

// JumpToCheckpoint pauses where the first car reaches its next checkpoint, or for -1 the one before.
func (p *Player) JumpToCheckpoint(direction int) {
	racers := p.race.Racers()
	if len(racers) == 0 {
		return
	}
	if direction > 0 {
		p.Seek(racers[0].Replay.StepOfCheckpoint(racers[0].StateAt(p.Step()).Checkpoints + 1))
	} else {
		p.Seek(racers[0].Replay.StepOfCheckpoint(racers[0].StateAt(max(0, p.Step()-0.001)).Checkpoints))
	}
}

// Advance lets some time pass.
func (p *Player) Advance(elapsed time.Duration) {
	if !p.playing || p.race.Pending() && p.step == 0 {
		return
	}
	if p.step == 0 && !p.speedChosen {
		p.fitSpeed()
	}
	switch step := p.step + elapsed.Seconds()*stepsPerSecond*Speeds()[p.speed]; {
	case step < float64(p.Steps()):
		p.set(step, true)
	case p.loop && p.Steps() > 0:
		p.set(0, true)
	default:
		p.set(race.Finished, false)
	}
}

func (p *Player) set(step float64, playing bool) {
	changed := playing != p.playing || step == 0
	p.step = step
	p.playing = playing
	if changed {
		p.Changed.Emit()
	}
	p.Moved.Emit()
}
