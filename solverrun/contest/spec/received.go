package spec

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"pitwall/solverrun/contest/inbox"
	"pitwall/solverrun/program"
)

// Inbox holds what the contest has received.
func (c *Contest) Inbox() inbox.Inbox {
	return inbox.Beside(filepath.Join(c.Dir, filepath.Base(c.Path)))
}

// Receipt is nil if there is none with this number.
func (c *Contest) Receipt(number inbox.Number) *inbox.Receipt {
	byNumber := func(receipt inbox.Receipt, number inbox.Number) int { return cmp.Compare(receipt.Number, number) }
	if index, found := slices.BinarySearchFunc(c.Receipts, number, byNumber); found {
		return &c.Receipts[index]
	}
	return nil
}

// TimeOf is a receipt's time since the start, as the file has that today.
func (c *Contest) TimeOf(receipt *inbox.Receipt) time.Duration {
	if receipt.IsTimeGiven || c.Clock.Start.IsZero() {
		return receipt.At
	}
	return max(0, receipt.Arrived.Sub(c.Clock.Start))
}

// receivedEntries gives a receipt the same entry each time, so that its files are read only once.
type receivedEntries struct {
	mutex   sync.Mutex
	entries map[ownedReceipt]*Entry
}

type ownedReceipt struct {
	number inbox.Number
	owner  string
}

// EntryOf is a receipt's files and commands. owner is its team's name of today.
func (c *Contest) EntryOf(receipt *inbox.Receipt, owner string) *Entry {
	c.received.mutex.Lock()
	defer c.received.mutex.Unlock()
	key := ownedReceipt{receipt.Number, owner}
	if entry := c.received.entries[key]; entry != nil {
		return entry
	}
	entry := &Entry{Owner: owner, Origin: Received, Receipt: receipt.Number}
	if receipt.Task == "" {
		entry.Origin = OwnProgram
	}
	entry.Build = receipt.Build
	entry.Run = program.Command{Args: receipt.Run, Dir: filepath.Join(c.Inbox().Dir, receipt.Archive)}
	entry.Address = Address{Folder: fmt.Sprint("receipt ", receipt.Number)}
	c.received.entries[key] = entry
	return entry
}

// With is a copy of a task that has other submissions. It sorts and numbers copies of them, and sets the late ones
// apart.
func (t *Task) With(submissions []*Submission, clock Clock) *Task {
	task := *t
	task.Submissions = nil
	task.Late = nil
	byTime := func(a, b *Submission) int { return cmp.Compare(a.At, b.At) }
	counts := map[string]int{}
	for _, each := range slices.SortedStableFunc(slices.Values(submissions), byTime) {
		submission := *each
		counts[submission.Entry.Owner]++
		submission.Number = counts[submission.Entry.Owner]
		if clock.IsLate(submission.At) {
			task.Late = append(task.Late, &submission)
		} else {
			task.Submissions = append(task.Submissions, &submission)
		}
	}
	return &task
}

// ParseTime reads what the key at of a [[submission]] takes.
func (c *Contest) ParseTime(text string) (time.Duration, error) {
	l := loader{Contest: new(Contest), file: File{Start: c.start}}
	since := l.sinceStart("", moment{text})
	if len(l.found) > 0 {
		return 0, errors.New(l.found[0].text)
	}
	return since, nil
}
