package race

import (
	"sync/atomic"
	"time"

	"pitwall/render"
)

const (
	// frameBudget is the most that a layer of a million pixels may take inside a frame.
	frameBudget = 3 * time.Millisecond
	// settleTime is the pause after which a change counts as ended.
	settleTime = 25 * time.Millisecond
	// restFactor times its cost lies between two redraws of a layer while it keeps changing,
	// which leaves the cores to the frames.
	restFactor = 6
)

// version is what a layer shows: some content through a camera.
type version[Key comparable] struct {
	key    Key
	camera render.Camera
}

// layer is a part of the window's picture that is kept between frames. A quick one is redrawn
// in the frame that needs it. A slow one is redrawn in the background, and until then the old
// one is shown, moved and scaled to the present camera.
type layer[Key comparable, Buffer any] struct {
	front, back *Buffer
	shown       version[Key]
	wanted      version[Key]
	drawing     version[Key]
	wantedSince time.Time
	drawnAt     time.Time
	cost        time.Duration
	busy        bool
	finished    atomic.Int64 // the cost of the background drawing, once it is done
	alarm       *time.Timer
}

// update brings the layer towards want and reports whether it is there. Otherwise wake is called
// when it is worth asking again. heavy says that the drawing is slow whatever the last one took.
func (l *layer[Key, Buffer]) update(want version[Key], heavy bool, draw func(*Buffer), wake func()) bool {
	now := time.Now()
	if cost := l.finished.Swap(0); cost > 0 {
		l.front, l.back = l.back, l.front
		l.shown = l.drawing
		l.busy = false
		l.cost = time.Duration(cost)
		l.drawnAt = now
	}
	if want != l.wanted {
		l.wanted = want
		l.wantedSince = now
	}
	budget := frameBudget * time.Duration(max(1, want.camera.Size.X*want.camera.Size.Y/1e6))
	switch {
	case l.front != nil && l.shown == want:
		return true
	case l.busy:
	case wake == nil || !heavy && l.cost <= budget:
		if l.front == nil {
			l.front = new(Buffer)
		}
		draw(l.front)
		l.shown = want
		l.cost = time.Since(now)
		return true
	case now.Sub(l.wantedSince) >= settleTime || now.Sub(l.drawnAt) >= restFactor*l.cost:
		l.start(want, draw, wake)
	case l.alarm == nil:
		l.alarm = time.AfterFunc(settleTime, wake)
	default:
		l.alarm.Reset(settleTime - now.Sub(l.wantedSince))
	}
	return false
}

func (l *layer[Key, Buffer]) start(want version[Key], draw func(*Buffer), wake func()) {
	if l.back == nil {
		l.back = new(Buffer)
	}
	l.busy = true
	l.drawing = want
	go func(buffer *Buffer) {
		began := time.Now()
		draw(buffer)
		l.finished.Store(int64(time.Since(began)) + 1)
		wake()
	}(l.back)
}

// remap finds, for each pixel of one camera, the pixel of another that shows the same place.
type remap struct {
	columns    []int32 // for the columns from first on that have one
	first      int
	top, ratio float64
	height     int
}

func (m *remap) set(from, to render.Camera) {
	origin := from.ToScreen(to.ToTrack(render.XY(0.5, 0.5)))
	m.top = origin.Y
	m.ratio = from.Pixels() / to.Pixels()
	m.height = from.Size.Y
	m.columns = m.columns[:0]
	m.first = 0
	for x := range to.Size.X {
		if source := origin.X + float64(x)*m.ratio; source < 0 {
			m.first = x + 1
		} else if source < float64(from.Size.X) {
			m.columns = append(m.columns, int32(source))
		}
	}
}

func (m *remap) row(y int) (source int, ok bool) {
	at := m.top + float64(y)*m.ratio
	return int(at), at >= 0 && at < float64(m.height)
}
