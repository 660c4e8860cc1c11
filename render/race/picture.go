package race

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"sync"

	"pitwall/render"
	"pitwall/sim"
	"pitwall/sim/words"
)

// Picture is a scene laid out for export.
type Picture struct {
	Scene
	Size image.Point
	// View is the camera whose part of the track is shown. Nil shows everything.
	View *render.Camera
	// Caption adds a band with the Title, the track's counts and each car's figures.
	Caption bool
	Title   string
	// FileName, if set, follows the title.
	FileName string
	// PageNumber stands at the caption's right end, unless it is 0.
	PageNumber int
	// Legend explains the colours of a single route. ScaleBar shows a distance.
	Legend, ScaleBar bool
	// Coordinates number the grid. Key adds the fields' colours to the caption.
	Coordinates, Key bool
	// Scale is the pixels for each display point. 0 lets it grow with the Size.
	Scale float64
}

const (
	captionHead = 44.0
	captionRow  = 22.0
	captionRows = 12
)

// scale lets lines and text grow with the picture.
func (pic *Picture) scale() float64 {
	fit := min(float64(pic.Size.X)/800, float64(pic.Size.Y)/500)
	return cmp.Or(pic.Scale, max(0.75, min(fit, 1), fit/1.5))
}

// scene is what is drawn.
func (pic *Picture) scene() *Scene {
	scene := pic.Scene
	scene.export = &exportLook{isOnPaper: pic.Key}
	if pic.Step < float64(pic.Steps()) {
		scene.cutRoutes(int(math.Ceil(pic.Step)))
	}
	return &scene
}

// cutRoutes takes away all that comes after a step. So nothing in a picture can give that away: neither its frame,
// nor its scale of speeds, nor the way that a car faces.
func (s *Scene) cutRoutes(step int) {
	s.Racers = slices.Clone(s.Racers)
	for i, racer := range s.Racers {
		route := racer.Replay.Trajectory.Route()
		if step >= len(route) {
			continue
		}
		if i == 0 {
			s.Misses = nil
		}
		s.Racers[i].isCut = step < racer.Replay.Result.Steps
		s.Racers[i].Replay = racer.Replay.Track.Drive(route[:step])
	}
}

// Bounds is the box around the fields, and the routes as far as the picture shows them.
func (pic *Picture) Bounds() sim.Rect { return pic.scene().Bounds() }

// camera covers the picture without its caption.
func (pic *Picture) camera(scene *Scene) render.Camera {
	size := pic.Size
	if pic.Caption {
		height := captionHead + captionRow*float64(min(len(pic.Racers), captionRows))
		if pic.Key {
			height += captionRow
		}
		size.Y = max(size.Y-render.Round(height*pic.scale()), (size.Y+1)/2)
	}
	if pic.View != nil {
		return pic.View.Resized(size, pic.scale())
	}
	return render.Camera{Size: size, Scale: pic.scale()}.Fitted(scene.Bounds())
}

// Raster draws the picture. step is called between its parts with the share that is done,
// and ends the drawing by returning an error.
func (pic *Picture) Raster(step func(done float64) error) (*image.RGBA, error) {
	const bandPixels = 8 << 20 // the routes of a huge picture are drawn band by band
	canvas := render.NewCanvas(pic.Size)
	scene := pic.scene()
	camera := pic.camera(scene)
	p := newPainter(canvas, scene, camera)
	var grounding sync.WaitGroup
	defer grounding.Wait()
	grounding.Go(func() { new(ground).draw(p) })
	var routes ink
	for top, rows := 0, bandPixels/pic.Size.X; top < camera.Size.Y && len(pic.Racers) > 0; top += rows {
		if err := step(float64(top) / float64(camera.Size.Y)); err != nil {
			return nil, err
		}
		band := image.Rect(0, top, pic.Size.X, min(top+rows, camera.Size.Y))
		routes.draw(p.Scene, camera, band)
		grounding.Wait()
		for y := band.Min.Y; y < band.Max.Y; y++ {
			routes.layRow(canvas.Row(y), y, routes.moment(pic.Step))
		}
	}
	grounding.Wait()
	pic.finish(p)
	return canvas.RGBA(), nil
}

// Film returns a function that draws the picture at any step, into the same image each time.
func (pic *Picture) Film() func(step float64) *image.RGBA {
	var view View
	canvas := render.NewCanvas(pic.Size)
	whole := pic.scene()
	camera := pic.camera(whole)
	return func(step float64) *image.RGBA {
		scene := *whole
		scene.Step = step
		view.compose(&scene, camera)
		copy(canvas.Pixels(), view.frame.Pixels())
		pic.finish(newPainter(canvas, &scene, camera))
		return canvas.RGBA()
	}
}

// finish draws all that lies over the routes.
func (pic *Picture) finish(p painter) {
	pic.overlay(p)
	if pic.Caption {
		pic.caption(p)
	}
}

// overlay draws the cars and their marks, the legend and the scale bar.
func (pic *Picture) overlay(p painter) {
	if pic.Coordinates {
		p.coordinates()
	}
	p.marks()
	if pic.Legend && float64(p.Size.X) > 480*p.Scale {
		p.legend(p.Offset(render.Vec{Y: float64(p.Size.Y)}, 12, -12))
	}
	if pic.ScaleBar {
		p.scaleBar(p.Offset(render.VecOfPixel(p.Size), -16, -16))
	}
}

func (pic *Picture) caption(p painter) {
	band := image.Rect(0, p.Size.Y, pic.Size.X, pic.Size.Y)
	p.Fill(band, 0, p.Theme.Panel)
	p.Fill(image.Rect(0, band.Min.Y, band.Max.X, band.Min.Y+p.Px(1)), 0, p.Theme.Border)
	width := float64(pic.Size.X)/p.Scale - 32
	row := p.Offset(render.VecOfPixel(band.Min), 16, captionHead/2)
	title, muted := p.Bold(15, p.Theme.Text), p.Style(12, p.Theme.Muted)
	if pic.PageNumber > 0 {
		p.Text(p.Offset(row, width, 0), strconv.Itoa(pic.PageNumber), title.Aligned(render.Right))
		width -= 50
	}
	const narrow = 300 // there the title needs all the room
	name := title.Fit(pic.Title, max(0.7*width, min(width, narrow))*p.Scale)
	p.Text(row, name, title)
	about := p.Track.Census()
	if pic.FileName != "" {
		about = pic.FileName + " · " + about
	}
	indent := title.Width(name) + 12*p.Scale
	if room := width*p.Scale - indent; room > muted.Width("00 checkpoints") {
		p.Text(row.Add(render.Vec{X: indent}), muted.Fit(about, room), muted)
	}

	if pic.Key {
		row = p.Offset(row, 0, captionRow)
		p.key(row)
	}
	ranking := p.Ranking()
	nameWidth := 0.0
	ranking = ranking[:min(len(ranking), captionRows)]
	for _, standing := range ranking {
		nameWidth = max(nameWidth, min(p.Bold(12, render.Color{}).Width(standing.Name)/p.Scale+1, width/4))
	}
	for _, standing := range ranking {
		row = p.Offset(row, 0, captionRow)
		p.chip(p.Offset(row, 4, 0), standing.Racer)
		p.captionRow(row, standing, nameWidth, width)
	}
}

func (p painter) captionRow(row render.Vec, standing Standing, nameWidth, width float64) {
	name := p.Bold(12, p.Theme.Text)
	verdict := p.Bold(12, p.Theme.Muted)
	state := standing.State
	p.Text(p.Offset(row, 16, 0), name.Fit(standing.Name, nameWidth*p.Scale), name)
	status := "Driving"
	if standing.Verdict != "" {
		status = standing.Verdict.Title()
		verdict.Color = p.Theme.Judged(standing.failureRank() == 0)
	}
	p.Text(p.Offset(row, nameWidth+32, 0), status, verdict)
	figures := fmt.Sprintf("%s energy  ·  %s  ·  max speed %.2f  ·  average %.2f",
		words.Number(state.Energy), words.Count(state.Step, "step"), state.Speeds.Max, state.Speeds.Average)
	style := p.Style(12, p.Theme.Text)
	p.Text(p.Offset(row, nameWidth+130, 0), style.Fit(figures, (width-nameWidth-130)*p.Scale), style)
}
