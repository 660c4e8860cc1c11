package track

import (
	"slices"

	"fyne.io/fyne/v2"

	"pitwall/editor/model/document"
	"pitwall/editor/model/event"
	"pitwall/editor/model/racing"
	"pitwall/editor/model/settings"
	"pitwall/editor/model/tools"
	"pitwall/editor/model/tracing"
	"pitwall/editor/ui"
	"pitwall/editor/view/track/fields"
	"pitwall/editor/view/track/stage"
	"pitwall/render"
	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/sim/rate"
)

// canvas connects the models to the stage. It builds the scene that the stage draws, owns the tools, and decides
// when the camera moves by itself. It is no Fyne canvas and draws nothing.
type canvas struct {
	// Changed is emitted when the tool or what is shown changes.
	Changed event.Signal

	kit      *ui.Kit
	store    *settings.Store
	document *document.Document
	race     *racing.Race
	player   *racing.Player
	stage    *stage.Stage
	menu     func(at fyne.Position)
	energy   *fields.EnergyInput

	tools toolbox

	routesHidden, guided bool
	guide                []int      // the checkpoints in the order in which the guide line joins them
	guideFor             *sim.Track // the track that guide was worked out for
	fittedTo             sim.Rect   // the area that fit last brought into view
	fitDue               bool       // the routes were still being judged when they began to play
}

func newCanvas(kit *ui.Kit, s *settings.Store, hand racing.Hand, picture *tracing.Tracing) *canvas {
	d := hand.Document
	player := hand.Player
	c := &canvas{kit: kit, store: s, document: d, race: hand.Race, player: player}
	c.tools = newToolbox(d, picture, c, driver{hand, c})
	c.energy = fields.NewEnergyInput(kit, d)
	c.stage = stage.New(kit, c, c.tools.selector)
	c.tools.path.Changed.Listen(c.Changed.Emit)
	picture.Changed.Listen(c.Changed.Emit)
	for _, signal := range []*event.Signal{&d.Changed, &c.race.Changed, &s.Changed, &player.Moved, &c.Changed} {
		signal.Listen(c.stage.Redraw)
	}
	player.Moved.Listen(c.follow)
	// A race that starts to play is one to see whole. While the user edits or drives, the view must keep still.
	player.Moved.Listen(func() {
		if player.Playing() && (player.Step() == 0 || c.fitDue) {
			c.fitDue = c.race.Pending() || player.Step() == 0
			c.fitRoutes()
		}
	})
	return c
}

// Scene implements stage.Source.
func (c *canvas) Scene() race.Scene {
	track := c.document.Track()
	scene := race.Scene{Track: track, Theme: c.kit.Theme(), Selection: c.document.Selection(), Step: c.player.Step()}
	if settings := c.store.Settings(); settings.ShowGrid {
		scene.Grid = settings.Grid
	}
	if !c.routesHidden {
		scene.Racers = c.race.Racers()
		scene.Drawing = c.race.Drawing()
		found, _ := c.race.Found()
		scene.Highlights = found.Marks
		// While driving, every checkpoint ahead would count as missed.
		if !c.race.Pending() && !c.driving() {
			scene.Misses = c.race.Misses()
		}
	}
	if c.guided {
		// On a large track the order is kept during a drag, as long as its IDs still fit.
		const instant = 2000
		keepOrder := c.document.Busy() && len(c.guide) >= instant && len(c.guide) == len(track.Checkpoints())
		if c.guideFor != track && !keepOrder {
			c.guide = track.NearestTour()
			c.guideFor = track
		}
		scene.Guide = c.guide
	}
	return scene
}

// Overlay implements stage.Source.
func (c *canvas) Overlay() race.Overlay {
	overlay := race.Overlay{Rulers: c.store.Settings().Rulers, Minimap: c.store.Settings().Minimap}
	overlay.Tracing = c.tools.trace.Tracing.Shown()
	isBlank := len(c.document.Track().Fields()) == 0 && overlay.Tracing.Picture == nil && !c.isDrawingCurve()
	if isBlank {
		overlay.Hint = "Draw with the tools on the left. The first checkpoint is the start."
	}
	return overlay
}

// Snap implements stage.Source.
func (c *canvas) Snap() int {
	if settings := c.store.Settings(); settings.Snap {
		return settings.Grid
	}
	return 1
}

// ContextMenu implements stage.Source.
func (c *canvas) ContextMenu(pointer tools.Pointer, at fyne.Position) {
	if id, ok := c.tools.selector.FieldAt(pointer); ok && !c.document.IsSelected(id) {
		c.document.Select(id)
	}
	c.menu(at)
}

// DoubleClick implements stage.Source.
func (c *canvas) DoubleClick(pointer tools.Pointer) {
	if c.uses(c.tools.path) {
		c.layPath()
		return
	}
	_, onField := c.tools.selector.FieldAt(pointer)
	if onField && len(c.document.Selection()) > 0 && !c.uses(c.tools.trace) {
		c.editEnergy()
	}
}

func (c *canvas) editEnergy() {
	bounds, _ := c.document.SelectionBounds()
	at := c.stage.Camera().At(bounds.Centre()).Times(1 / c.stage.Camera().Scale)
	c.energy.Open(fyne.NewPos(float32(at.X), float32(at.Y)))
}

// Visit implements results.Viewer.
func (c *canvas) Visit(area sim.Rect, step int) {
	c.player.Seek(step)
	margin := 20
	if racers := c.race.Racers(); len(racers) > 0 {
		margin += int(2 * racers[0].StateAt(float64(step)).Vel.Length())
	}
	c.stage.Fit(area.Grown(margin))
}

// VisitFinding implements results.Viewer. It selects the finding's fields, unless track has been edited since.
func (c *canvas) VisitFinding(finding rate.Finding, track *sim.Track) {
	if track == c.document.Track() {
		c.document.Select(slices.Clone(finding.Fields)...)
	}
	if finding.Step != rate.NoStep {
		c.player.Seek(finding.Step)
	}
	// Small fields are shown with enough around them to tell where they are.
	size := track.Bounds().Size()
	c.stage.Fit(finding.Area.Grown(min(max(size.X, size.Y)/8, 200) + 10))
}

func (c *canvas) use(tool tools.Tool) {
	c.stage.SetTool(tool)
	if c.driving() {
		c.document.Select()
		c.player.Pause()
	}
	c.Changed.Emit()
}

func (c *canvas) driving() bool { return c.uses(c.tools.drive) }

func (c *canvas) uses(tool tools.Tool) bool { return c.stage.Tool() == tool }

// isDrawingCurve reports whether the Path tool is in use and has a curve that is not laid yet.
func (c *canvas) isDrawingCurve() bool {
	return c.uses(c.tools.path) && c.tools.path.HasCurve() && !c.tools.path.IsLaid()
}

// undoesCurve reports whether the user's last change was one of the curve.
func (c *canvas) undoesCurve() bool { return c.uses(c.tools.path) && c.tools.path.CanUndo() }

func (c *canvas) canUndo() bool { return c.undoesCurve() || c.document.CanUndo() }

func (c *canvas) undo() {
	if c.undoesCurve() {
		c.tools.path.Undo()
		return
	}
	c.document.Undo()
}

func (c *canvas) layPath() {
	dropsEnergies := c.tools.path.DropsEnergies()
	err := c.tools.path.Lay()
	c.kit.ShowError(err)
	if err == nil && dropsEnergies {
		c.kit.Say("The new fields have the tool's energy, in place of those that you had set. Undo brings them back.")
	}
}

// Camera implements options.View.
func (c *canvas) Camera() render.Camera { return c.stage.Camera() }

func (c *canvas) showRoutes(shown bool) {
	c.routesHidden = !shown
	c.Changed.Emit()
}

func (c *canvas) toggleGuide() {
	c.guided = !c.guided
	c.Changed.Emit()
}

// reset readies the view for another track. It leaves room for the racing line, which starts from the proof.
func (c *canvas) reset(proof sim.Route) {
	c.routesHidden = false
	c.tools.path.Reset()
	if len(c.document.Track().Fields()) == 0 {
		c.use(c.tools.checkpoint)
	} else {
		c.use(c.tools.selector)
	}
	scene := c.Scene()
	if track := scene.Track; proof != "" && track.Raceable() == nil && len(track.Fields()) <= racing.MaxLiveFields {
		if replay := track.Drive(proof); replay.Result.Valid() {
			scene.Racers = []race.Racer{{Replay: replay}}
		}
	}
	c.fitTo(scene)
}

func (c *canvas) fit() { c.fitTo(c.Scene()) }

func (c *canvas) fitTo(scene race.Scene) {
	if len(scene.Track.Fields()) > 0 {
		c.fittedTo = scene.NearBounds()
		c.stage.Fit(c.fittedTo)
		return
	}
	// An empty track starts at 200 %, with the origin near the top left corner.
	camera := c.stage.Camera()
	camera.Zoom = 2
	camera.Centre = render.Vec{}
	c.stage.SetCamera(camera.Panned(render.Vec{X: 40, Y: 40}.Times(camera.Scale).Sub(camera.ToScreen(render.Vec{}))))
}

// fitRoutes widens the view to the routes, unless the user has chosen another view.
func (c *canvas) fitRoutes() {
	area, fitted := c.stage.Fitted()
	if scene := c.Scene(); fitted && area == c.fittedTo && area.Union(scene.NearBounds()) != area {
		c.fit()
	}
}

// Racers implements tools.Routes.
func (c *canvas) Racers() []race.Racer { return c.Scene().Racers }

// Seek implements tools.Routes.
func (c *canvas) Seek(step int) { c.player.Seek(step) }

func (c *canvas) follow() {
	if racers := c.race.Racers(); c.player.Follow() && len(racers) > 0 {
		at, _ := racers[0].Pose(c.player.Step())
		c.stage.CentreOn(at)
	}
}
