package ui

import (
	"context"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/work"
	"pitwall/sim/words"
)

// Work runs a task on another goroutine. If it takes a while, a dialog shows its progress and offers
// to cancel. The function that the task returns is then run on the window's goroutine, unless cancelled.
func (k *Kit) Work(title string, task func(ctx context.Context, progress func(done float64)) (then func())) {
	bar := widget.NewProgressBar()
	k.work(title, bar, (*work.Slot).Drop, func(job *work.Job) func() { return task(job.Context, progressOn(bar, job)) })
}

// WorkWithLog is Work for a task that cannot tell how far it has come, but can show the last line of a log.
// What the task returns is called after Cancel too, since a part of its work may stand.
func (k *Kit) WorkWithLog(title string, task func(ctx context.Context, show func(line string)) (then func())) {
	label := widget.NewLabel("")
	label.Truncation = fyne.TextTruncateEllipsis
	bar := widget.NewProgressBarInfinite()
	k.work(title, Sized(480, 0, container.NewVBox(bar, label)), (*work.Slot).Stop, func(job *work.Job) func() {
		defer k.Post(bar.Stop)
		var last atomic.Pointer[string]
		return task(job.Context, func(line string) {
			if isPosted := last.Swap(&line) != nil; !isPosted {
				job.Post(func() { label.SetText(words.Clip(*last.Swap(nil), 200)) })
			}
		})
	})
}

func (k *Kit) work(title string, content fyne.CanvasObject, end func(*work.Slot), task func(*work.Job) (then func())) {
	const unnoticed = 200 * time.Millisecond
	// Each task has a slot of its own, since a second one must not cancel an export in silence.
	slot := work.NewSlot(k.Post)
	k.working[slot] = true
	hide := func() {}
	cancel := Choice{Label: "Cancel", Do: func() { end(slot) }}
	showDialog := func() { hide = k.Dialog(title, container.NewPadded(content), cancel) }
	slot.Start(func(job *work.Job) func() {
		defer k.Post(func() { delete(k.working, slot) })
		timer := time.AfterFunc(unnoticed, func() { job.Post(showDialog) })
		defer timer.Stop()
		then := task(job)
		return func() {
			hide()
			then()
		}
	})
}

// progressOn moves a bar, but no more often than can be seen.
func progressOn(bar *widget.ProgressBar, job *work.Job) func(done float64) {
	const pause = 50 * time.Millisecond
	var shown time.Time
	return func(done float64) {
		if time.Since(shown) > pause {
			shown = time.Now()
			job.Post(func() { bar.SetValue(done) })
		}
	}
}

// Close cancels all that Work has started, and waits for it.
func (k *Kit) Close() {
	for slot := range k.working {
		slot.Close()
	}
}
