// Package work is how the window does things in the background.
//
// A [Slot] belongs to the window's goroutine and holds one [Job] at a time. The latest job wins: starting one
// cancels the one before, and nothing that the earlier one posts arrives any more. Closing a slot is final.
package work

import (
	"context"

	"pitwall/editor/model/event"
)

// Slot runs its jobs one after the other, so that two never use the same files or cores.
type Slot struct {
	post event.Post
	// current is nil while the slot is idle, and after its job was dropped.
	current *Job
	// ended is closed once the newest job has returned. It is nil before the first.
	ended  chan struct{}
	closed bool
}

// NewSlot starts idle.
func NewSlot(post event.Post) *Slot { return &Slot{post: post} }

// Job is one piece of work, as its own goroutine sees it.
type Job struct {
	// Context ends when the job is stopped, dropped or replaced.
	Context context.Context

	slot   *Slot
	cancel context.CancelFunc
}

// Post runs a function on the window's goroutine, unless the job has been dropped or replaced by then.
func (j *Job) Post(do func()) {
	j.slot.post(func() {
		if j.slot.current == j {
			do()
		}
	})
}

// Start drops the present job, and calls run on another goroutine once that has returned. run is called even
// if its own job has been dropped meanwhile, so that it can release what it holds.
//
// The function that run returns may be nil. It is posted, and finds the slot idle. A closed slot starts nothing.
func (s *Slot) Start(run func(job *Job) (then func())) {
	if s.closed {
		return
	}
	s.Drop()
	ctx, cancel := context.WithCancel(context.Background())
	job := &Job{Context: ctx, slot: s, cancel: cancel}
	earlier := s.ended
	ended := make(chan struct{})
	s.current = job
	s.ended = ended
	go func() {
		defer close(ended)
		if earlier != nil {
			<-earlier
		}
		then := run(job)
		job.Post(func() {
			s.Drop()
			if then != nil {
				then()
			}
		})
	}()
}

// Busy reports whether there is a job that has been neither dropped nor finished.
func (s *Slot) Busy() bool { return s.current != nil }

// Stop asks the job to end early. What it posts still arrives.
func (s *Slot) Stop() {
	if s.current != nil {
		s.current.cancel()
	}
}

// Drop asks the job to end, and lets nothing more of it arrive.
func (s *Slot) Drop() {
	s.Stop()
	s.current = nil
}

// Close drops the job, and waits until it and all before it have returned.
func (s *Slot) Close() {
	s.closed = true
	s.Drop()
	if s.ended != nil {
		<-s.ended
	}
}
