package ui

import (
	"image"

	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/solverrun/results"
)

// mostThumbnails is a few screens full.
const mostThumbnails = 200

// Thumbnails draws the tracks that come into view, and keeps their pictures for a while. Its zero value is ready.
type Thumbnails struct{ kept map[thumbnailKey]*image.RGBA }

type thumbnailKey struct {
	track results.TrackHash
	route *sim.Replay
	theme *render.Theme
	size  image.Point
}

// Of is a GridCell's picture of a track with a route, which may be nil. load may give nil, and there is then none.
func (t *Thumbnails) Of(hash results.TrackHash, load func() *sim.Track, route *sim.Replay) Picture {
	return func(p render.Painter, size image.Point) *image.RGBA {
		key := thumbnailKey{hash, route, p.Theme, size}
		if picture, isKept := t.kept[key]; isKept {
			return picture
		}
		if t.kept == nil || len(t.kept) >= mostThumbnails {
			t.kept = map[thumbnailKey]*image.RGBA{}
		}
		t.kept[key] = nil
		if track := load(); track != nil {
			t.kept[key] = race.Thumbnail(track, route, p.Theme, size, p.Scale)
		}
		return t.kept[key]
	}
}
