package disk

import (
	"path/filepath"
	"strings"
)

// ProofPath is where the route that proves a track solvable is kept: beside the track's file.
func ProofPath(trackPath string) string {
	return strings.TrimSuffix(trackPath, filepath.Ext(trackPath)) + ".proof" + RouteExtension
}

// WithProofs lists those of some track files and of their proofs that exist. A confined solver may read none of them.
func WithProofs(trackPaths ...string) (paths []string) {
	for _, track := range trackPaths {
		for _, path := range []string{track, ProofPath(track)} {
			if track != "" && Exists(path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}
