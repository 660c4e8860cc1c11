package lab

import (
	"image"

	"pitwall/editor/model/study"
	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/results"
)

// mostThumbnails is how many are kept. A screen holds far fewer.
const mostThumbnails = 200

// thumbnails draws the tracks that come into view, and keeps their pictures for a while.
type thumbnails struct {
	lab  *lab.Lab
	kept map[thumbnailKey]*image.RGBA
}

type thumbnailKey struct {
	track results.TrackHash
	route *sim.Replay
	theme *render.Theme
	size  image.Point
}

// of is the picture of a row's track with a route, which may be nil. It is nil if the track cannot be read.
func (t *thumbnails) of(row study.Row, route *sim.Replay, p render.Painter, size image.Point) *image.RGBA {
	key := thumbnailKey{route: route, theme: p.Theme, size: size}
	if row.Entry != nil {
		key.track = row.Entry.Hash
	} else {
		key.track = row.Raced.Hash
	}
	if picture, isKept := t.kept[key]; isKept {
		return picture
	}
	if t.kept == nil || len(t.kept) >= mostThumbnails {
		t.kept = map[thumbnailKey]*image.RGBA{}
	}
	t.kept[key] = nil
	if track := t.trackOf(row); track != nil {
		t.kept[key] = race.Thumbnail(track, route, p.Theme, size, p.Scale)
	}
	return t.kept[key]
}

func (t *thumbnails) trackOf(row study.Row) *sim.Track {
	if row.Entry != nil {
		return row.Entry.Track
	}
	track, _ := t.lab.Track(row.Raced) // opening the row reports the error
	return track
}
