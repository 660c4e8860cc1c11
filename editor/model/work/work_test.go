package work_test

import (
	"slices"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"pitwall/editor/model/work"
)

// The laws of a slot: its jobs never overlap, only the job that is current is heard, and none runs after Close.
func TestOnlyTheLatestJobIsHeard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		posted := make(chan func(), 1000)
		slot := work.NewSlot(func(do func()) { posted <- do })
		var running, ran atomic.Int64
		var heard, want []int
		var started, current int
		closed := false
		start := func(*rapid.T) {
			number := started + 1
			slot.Start(func(job *work.Job) func() {
				if running.Add(1) != 1 {
					panic("two jobs at once")
				}
				defer running.Add(-1)
				defer ran.Add(1)
				job.Post(func() { heard = append(heard, -number) })
				<-job.Context.Done()
				return func() { heard = append(heard, number) }
			})
			if !closed {
				started = number
				current = number
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"start": start,
			"stop and wait": func(*rapid.T) {
				slot.Stop()
				for slot.Busy() {
					(<-posted)()
				}
				if current != 0 {
					want = append(want, -current, current)
				}
				current = 0
			},
			"drop": func(*rapid.T) {
				slot.Drop()
				current = 0
			},
			"close": func(t *rapid.T) {
				slot.Close()
				closed = true
				current = 0
				if ran.Load() != int64(started) {
					t.Fatalf("%d of %d jobs have returned", ran.Load(), started)
				}
			},
			"": func(t *rapid.T) {
				if !slices.Equal(heard, want) || slot.Busy() != (current != 0) {
					t.Fatalf("heard %v, want %v; busy is %v", heard, want, slot.Busy())
				}
			},
		})
		slot.Close()
	})
}
