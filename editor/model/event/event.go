// Package event lets the parts of the window follow the models without the models knowing them.
// Everything here belongs to the window's goroutine.
package event

import "time"

// Post runs a function on the window's goroutine, later. It may be called from any goroutine.
type Post func(func())

// Signal calls its listeners in the order in which they came. Its zero value is ready.
type Signal struct{ listeners []func() }

// Listen adds a listener. It cannot be removed again.
func (s *Signal) Listen(listener func()) { s.listeners = append(s.listeners, listener) }

// Emit calls the listeners.
func (s *Signal) Emit() {
	for _, listener := range s.listeners {
		listener()
	}
}

// Throttle returns a function that runs work at most once in each pause. If work last ran longer ago than that,
// it runs at once. Otherwise it runs when the pause is over, once for all the calls made until then.
func Throttle(post Post, pause time.Duration, work func()) func() {
	var last time.Time
	waiting := false
	run := func() {
		waiting = false
		last = time.Now()
		work()
	}
	return func() {
		if waiting {
			return
		}
		if left := pause - time.Since(last); left > 0 {
			waiting = true
			time.AfterFunc(left, func() { post(run) })
		} else {
			run()
		}
	}
}
