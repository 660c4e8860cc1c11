package track

import (
	"pitwall/editor/model/document"
	"pitwall/editor/model/racing"
	"pitwall/editor/model/tools"
	"pitwall/editor/model/tracing"
	"pitwall/sim"
)

// toolbox has one of each tool.
type toolbox struct {
	selector                    *tools.Select
	checkpoint, booster, hazard *tools.Draw
	path                        *tools.Path
	trace                       tools.Trace
	drive                       tools.Drive
}

func newToolbox(d *document.Document, picture *tracing.Tracing, routes tools.Routes, driver tools.Driver) toolbox {
	selector := &tools.Select{Document: d, Routes: routes}
	return toolbox{
		selector:   selector,
		checkpoint: tools.NewDraw(selector, sim.CheckpointRole),
		booster:    tools.NewDraw(selector, sim.BoosterRole),
		hazard:     tools.NewDraw(selector, sim.HazardRole),
		path:       &tools.Path{Document: d},
		trace:      tools.Trace{Tracing: picture},
		drive:      tools.Drive{Driver: driver},
	}
}

// driver drives by hand and keeps the car in view.
type driver struct {
	racing.Hand
	canvas *canvas
}

func (d driver) Add(move sim.Move) {
	if err := d.Race.Track().Raceable(); err != nil {
		d.canvas.kit.ShowError(err)
		return
	}
	d.Hand.Add(move)
	d.canvas.showRoutes(true)
	if car, ok := d.Car(); ok {
		d.canvas.stage.Reveal(car.After(sim.Drift).Pos.Rect())
	}
}
