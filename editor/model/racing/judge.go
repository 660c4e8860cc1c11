package racing

import (
	"runtime"
	"time"

	"pitwall/editor/model/work"
	"pitwall/render/race"
	"pitwall/sim"
)

const (
	// instantSize is the most fields and steps, summed over the cars, that Refresh judges before it returns.
	// While edits keep coming, as in a drag, it is instantSizeInADrag.
	instantSize, instantSizeInADrag = 30_000, 5000
	// While edits keep coming, a larger race is judged once they pause for editPause, or else after longestWait.
	editPause   = 30 * time.Millisecond
	longestWait = 400 * time.Millisecond
)

// Refresh has the cars judged again, after one of them was changed.
func (r *Race) Refresh() {
	mostInstant := instantSize
	if time.Since(r.lastEdit) < editPause {
		mostInstant = instantSizeInADrag
	}
	r.version++
	r.lastEdit = time.Now()
	r.explanations.Drop()
	size := 0
	for _, car := range r.cars {
		if !r.lags(car) {
			size += len(r.track.Fields()) + len(car.Route)
		}
	}
	if size > mostInstant {
		r.judgeInBackground()
		r.Changed.Emit()
		return
	}
	r.verdicts.Drop()
	now := r.takeSnapshot()
	now.judge()
	r.show(now, now.misses())
}

// judgeInBackground starts to judge the latest change. If an older one is still being judged, that finishes first
// and calls this again, so the routes are brought up to date now and then even during a long drag.
func (r *Race) judgeInBackground() {
	if r.verdicts.Busy() || !r.Pending() {
		return
	}
	wait := editPause - time.Since(r.lastEdit)
	if wait > 0 && time.Since(r.lastVerdict) < longestWait {
		r.verdicts.Start(func(*work.Job) func() {
			time.Sleep(wait)
			return r.judgeInBackground
		})
		return
	}
	now := r.takeSnapshot()
	r.verdicts.Start(func(*work.Job) func() {
		now.judge()
		return func() {
			r.lastVerdict = time.Now()
			r.show(now, nil)
			r.explain(now)
			r.judgeInBackground()
		}
	})
}

// explain adds the misses, which can take longer than the verdict and so must not hold it up.
func (r *Race) explain(judged *snapshot) {
	if r.Pending() {
		return
	}
	r.explanations.Start(func(job *work.Job) func() {
		if job.Context.Err() != nil {
			return nil
		}
		misses := judged.misses()
		return func() {
			r.misses = misses
			r.Changed.Emit()
		}
	})
}

func (r *Race) show(judged *snapshot, misses []sim.Miss) {
	r.judged = judged.version
	r.misses = misses
	r.racers = nil
	for i, car := range judged.cars {
		copied := &judged.copies[i]
		if !judged.lagging[i] {
			car.replay = copied.replay
		}
		if copied.replay != nil && !copied.Hidden {
			r.racers = append(r.racers, copied.racer())
		}
	}
	r.Changed.Emit()
}

// snapshot has copies of the cars, so that they can be judged on any goroutine.
type snapshot struct {
	version int
	track   *sim.Track
	cars    []*Car
	copies  []Car
	// lagging says for each car whether it keeps its replay. See Race.lags.
	lagging []bool
}

func (r *Race) takeSnapshot() *snapshot {
	s := &snapshot{version: r.version, track: r.track, cars: r.cars}
	for _, car := range r.cars {
		s.copies = append(s.copies, *car)
		s.lagging = append(s.lagging, r.lags(car))
	}
	return s
}

func (s *snapshot) judge() {
	for i := range s.copies {
		switch car := &s.copies[i]; {
		case s.lagging[i]:
		case !car.Driving || s.track.Raceable() != nil:
			car.replay = nil
		case car.replay == nil || car.replay.Trajectory.Route() != car.Route:
			car.replay = s.track.Drive(car.Route)
		case car.replay.Track != s.track:
			car.replay = car.replay.On(s.track)
		}
	}
}

// misses are those of the car in focus.
func (s *snapshot) misses() []sim.Miss {
	if len(s.copies) == 0 || s.copies[0].replay == nil || s.copies[0].Hidden {
		return nil
	}
	// One core stays free, or the window's frames would queue behind this.
	return race.MissesOf(s.copies[0].replay, runtime.GOMAXPROCS(0)-1)
}
