package race

import (
	"image"

	"pitwall/render"
	"pitwall/sim"
)

// Minimap is where the overview lies in a camera's picture, and the camera that draws it.
// ok is false while the whole track is in view, or the picture is too small for an overview.
func Minimap(track *sim.Track, main render.Camera) (place image.Rectangle, camera render.Camera, ok bool) {
	size := image.Pt(main.Px(168), main.Px(120))
	corner := main.Size.Sub(image.Pt(main.Px(14), main.Px(14)))
	// At this scale marks shrink to dots and the margin to a rim.
	camera = render.Camera{Size: size, Scale: main.Scale / 6}.Fitted(track.Bounds())
	view := main.Visible(0)
	ok = len(track.Fields()) > 0 && view.Union(track.Bounds()) != view && main.Size.X > 2*size.X
	return image.Rectangle{Min: corner.Sub(size), Max: corner}, camera, ok
}

func (v *View) drawMinimap(p painter) {
	place, camera, ok := Minimap(p.Track, p.Camera)
	if !ok {
		return
	}
	v.sharp = v.updateGround(&v.minimap, &Scene{Track: p.Track, Theme: p.Theme}, camera) && v.sharp
	p.Card(place.Inset(-p.Px(3)))
	p.Image(place, v.minimap.front.RGBA())
	if view := camera.Box(p.Visible(0), p.Px(5)).Add(place.Min).Intersect(place); !view.Empty() {
		p.Fill(view, 0, render.Faded(p.Theme.Accent, 0.15))
		render.Frame(p, view, p.Px(1), p.Theme.Accent)
	}
}
