package settings

import (
	"maps"
	"slices"

	"pitwall/solverrun/disk"
)

// Tracing is a picture that a track is drawn over. Its zero value is none.
type Tracing struct {
	// Picture is the absolute path of its file.
	Picture string `json:"picture"`
	// X and Y are its top left corner. They and the Width are in track units.
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	Width   float64 `json:"width"`
	Opacity float64 `json:"opacity"`
}

// TracingOf is the picture of a track's file.
func (s *Settings) TracingOf(trackPath string) Tracing {
	if trackPath == "" {
		return Tracing{}
	}
	return s.Tracings[disk.Real(trackPath)]
}

// SetTracing remembers the picture of a track's file, or forgets it for the zero Tracing.
func (s *Settings) SetTracing(trackPath string, tracing Tracing) {
	tracings := map[string]Tracing{disk.Real(trackPath): tracing}
	for path, other := range s.Tracings {
		if path != disk.Real(trackPath) {
			tracings[path] = other
		}
	}
	maps.DeleteFunc(tracings, func(_ string, each Tracing) bool { return each == Tracing{} })
	s.Tracings = tracings
}

// FollowRename moves all that is remembered of a track's file to its new name.
func (s *Settings) FollowRename(from, to string) {
	tracing := s.TracingOf(from)
	s.SetTracing(from, Tracing{})
	s.SetTracing(to, tracing)
	if i := slices.Index(s.Recent, from); i >= 0 {
		s.Recent[i] = to
	}
}
