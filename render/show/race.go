package show

import (
	"cmp"
	"fmt"
	"image"
	"strconv"
	"time"

	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim"
)

// Entrant is a team in a race.
type Entrant struct {
	Team
	// Replay is nil if it has driven no route.
	Replay *sim.Replay
}

// Race is a race to be shown. Its track and routes are not loaded until one of its slides is drawn.
type Race struct {
	// Title is not called before that either.
	Title  func() string
	Note   string
	Length time.Duration
	// Load gives the entrants in an order that tells nothing of the result.
	Load func() (*sim.Track, []Entrant, error)
}

const (
	// trackWidth is the part of the stage beside the list of cars.
	trackWidth    = 1380
	countdownTime = 3 * time.Second
)

// AddRace adds the track with the teams, a countdown, and the race itself.
func (s *Show) AddRace(r Race) {
	s.Slides = append(s.Slides,
		Slide{Waits: true, draw: func(st stage, _ time.Duration) { s.heatOf(&r).drawGrid(st) }},
		Slide{Length: countdownTime, draw: func(st stage, at time.Duration) {
			s.heatOf(&r).drawGrid(st)
			st.canvas.Disc(st.at(trackWidth/2, stageHeight/2), 190*st.scale, render.Faded(st.theme.Raised, 0.92))
			left := max(1, int((countdownTime-at+time.Second-1)/time.Second))
			style := big(240, st.theme.Text).Aligned(render.Centred)
			st.text(trackWidth/2, stageHeight/2, strconv.Itoa(left), style, 300)
		}},
		Slide{Length: r.Length + momentTime, Waits: true, IsRace: true, draw: func(st stage, at time.Duration) {
			s.heatOf(&r).drawRace(st, at)
		}})
}

// heat is a race that has been read.
type heat struct {
	*Race
	scene    race.Scene
	teams    map[string]Team
	entrants []Entrant
	steps    float64
	// mostEnergy fills a gauge.
	mostEnergy int64
	views      []box
	// tags are those of the scene's racers.
	tags   []tag
	ground race.LiveView
}

func (s *Show) heatOf(r *Race) *heat {
	if s.loaded != nil && s.loaded.Race == r {
		return s.loaded
	}
	track, entrants, err := r.Load()
	if err != nil {
		s.Fault = cmp.Or(s.Fault, fmt.Errorf("%s: %w", r.Title(), err))
		track = sim.EmptyTrack()
		entrants = nil
	}
	h := &heat{Race: r, entrants: entrants, teams: map[string]Team{}}
	h.scene = race.Scene{Track: track, Theme: render.Dark(), Grid: race.DefaultGrid}
	longestValid := 0
	for _, entrant := range entrants {
		h.teams[entrant.Name] = entrant.Team
		if entrant.Replay == nil {
			continue
		}
		h.scene.Racers = append(h.scene.Racers, race.Racer{Livery: entrant.Livery, Replay: entrant.Replay})
		h.tags = append(h.tags, newTag(entrant.Name))
		_, most := entrant.Replay.EnergyRange(0, entrant.Replay.Result.Steps)
		h.mostEnergy = max(h.mostEnergy, most)
		if entrant.Replay.Result.Valid() {
			longestValid = max(longestValid, entrant.Replay.Result.Steps)
		}
	}
	// A car that wanders on for ever must not make the others' race a blink.
	h.steps = float64(min(h.scene.Steps(), cmp.Or(2*longestValid, race.Finished)))
	h.views = h.planViews()
	s.loaded = h
	return h
}

func (h *heat) stepAt(at time.Duration) float64 {
	return h.steps * max(0, min(float64(at)/float64(h.Length), 1))
}

// rankingAt has every car's result at the end.
func (h *heat) rankingAt(at time.Duration) []race.Standing {
	scene := h.scene
	scene.Step = h.stepAt(at)
	if at >= h.Length {
		scene.Step = race.Finished
	}
	return scene.Ranking()
}

// camera covers the canvas left of the list.
func (s stage) camera(view box) render.Camera {
	camera := render.Camera{Size: image.Pt(s.at(trackWidth, 0).Pixel().X, s.size.Y), Scale: 1.7 * s.scale}
	room := render.VecOfPixel(camera.Size).Sub(render.XY(240, 330).Times(s.scale))
	size := view.high.Sub(view.low)
	camera.Centre = view.low.Add(size.Times(0.5))
	camera.Zoom = min(room.X/size.X, room.Y/size.Y) / camera.Scale
	return camera.Panned(render.Vec{Y: 30 * s.scale})
}

func (h *heat) drawGrid(st stage) {
	empty := h.scene
	empty.Racers = nil
	h.ground.Draw(st.canvas, empty, st.camera(h.views[0]), 0)
	list := h.drawFrame(st)
	for i, entrant := range h.entrants {
		list.draw(float64(i), carRow{Team: entrant.Team})
	}
}

// drawFrame draws the title and the empty list.
func (h *heat) drawFrame(st stage) carList {
	st.canvas.Fill(image.Rect(st.at(trackWidth, 0).Pixel().X, 0, st.size.X, st.size.Y), 0, st.theme.Panel)
	st.canvas.Fill(image.Rect(0, 0, st.size.X, st.at(0, listTop-14).Pixel().Y), 0, st.theme.Panel)
	st.text(40, 50, h.Title(), big(52, st.theme.Text), trackWidth-400)
	st.text(trackWidth-20, 52, h.Note, plain(32, st.theme.Muted).Aligned(render.Right), 320)
	return carList{st, max(32, min(84, (stageHeight-listTop-16)/float64(max(len(h.entrants), 1))))}
}

func (h *heat) drawRace(st stage, at time.Duration) {
	const trailTime = 1500 * time.Millisecond
	order := h.rankingAt(at.Truncate(orderTime))
	scene := h.scene
	scene.Step = h.stepAt(at)
	scene.Racers = nil
	for _, standing := range order {
		scene.Racers = append(scene.Racers, standing.Racer)
	}
	h.ground.Draw(st.canvas, scene, st.camera(h.viewAt(at)), h.stepAt(trailTime))
	h.drawMoments(st, at)
	h.drawCars(st, at, order)
	h.drawList(h.drawFrame(st), at, order)
}
