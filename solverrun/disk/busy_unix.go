//go:build unix

package disk

// Replace calls replace, which replaces a file or a folder. On Unix an open file is no obstacle, so once is
// enough.
func Replace(replace func() error) error { return replace() }
