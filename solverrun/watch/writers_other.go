//go:build !linux

package watch

// beingWritten cannot be asked here, so a pause in the writing has to do.
func beingWritten(map[string]stamp) bool { return false }
