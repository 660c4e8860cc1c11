//go:build !linux

package export

import "os"

// widen does nothing, since only Linux can enlarge a pipe.
func widen(*os.File) {}
