//go:build !linux

package confine

import "time"

// NewSandbox always fails with an *UnavailableError.
func NewSandbox(Visibility) (Place, error) {
	return nil, &UnavailableError{"Pitwall has a sandbox only on Linux"}
}

// Waiting cannot be told on this system.
func (*Family) Waiting(bool) Waiting { return Unknown }

// Nap sleeps for a moment.
func Nap(span time.Duration) { time.Sleep(span) }
