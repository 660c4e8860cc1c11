package options

import (
	"cmp"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"pitwall/editor/model/event"
	"pitwall/editor/model/tools"
	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/sim"
	"pitwall/sim/words"
)

// pathPage has the inputs of the Path tool. Those of gates and those of walls take turns.
type pathPage struct {
	*Panel
	tool *tools.Path

	help                             *widget.Label
	layout                           *ui.Select
	closed, smooth                   *ui.Check
	count, spacing, side, gateEnergy number
	thickness, wallEnergy, laneWidth number
	gates, walls                     *fyne.Container
}

// AddPath adds the page of the Path tool.
func (p *Panel) AddPath(tool *tools.Path) {
	g := &pathPage{Panel: p, tool: tool, help: ui.Paragraph("")}
	g.addGateInputs()
	g.addWallInputs()
	g.layout = p.kit.NewChoice("", func(index int) {
		g.change(func(o *tools.PathOptions) { o.Layout = tools.Layout(index) })
	})
	g.closed = p.kit.NewCheck("Closed", false, func(on bool) { g.change(func(o *tools.PathOptions) { o.Closed = on }) })
	g.smooth = p.kit.NewCheck("Smooth", false, func(on bool) { g.change(func(o *tools.PathOptions) { o.Smooth = on }) })
	buttons := p.actions.Buttons(ClearAction, LayAction)
	p.pages[tool] = page{
		content: p.layOut("Path", g.help,
			container.NewBorder(nil, nil, nil, container.NewHBox(g.closed, g.smooth), g.layout),
			container.NewStack(g.gates, g.walls),
			container.NewGridWithColumns(2, buttons.Objects...)),
		read: g.read,
	}
	refresh := event.Throttle(p.kit.Post, 100*time.Millisecond, p.Refresh)
	tool.Changed.Listen(refresh)
	tool.Document.Changed.Listen(refresh)
}

func (g *pathPage) options() tools.PathOptions { return g.tool.Options(g.view.Camera(), g.view.Snap()) }

func (g *pathPage) change(set func(*tools.PathOptions)) {
	if g.isReading {
		return
	}
	options := g.options()
	set(&options)
	g.tool.SetOptions(options)
}

func (g *pathPage) input(label string, least, most int64, set func(*tools.PathOptions, int64)) number {
	input := g.newNumber(label, least, most, func(value int64) {
		g.change(func(o *tools.PathOptions) { set(o, value) })
	})
	input.entry.OnKey = func(key fyne.KeyName) (isDealtWith bool) {
		if (key == fyne.KeyReturn || key == fyne.KeyEnter) && input.entry.Check() == nil {
			g.actions.Do(LayAction)
		}
		return false
	}
	return input
}

func (g *pathPage) addGateInputs() {
	least, most := energyRange(sim.CheckpointRole)
	g.count = g.input("count", 1, sim.MaxFields, func(o *tools.PathOptions, value int64) { o.Count = int(value) })
	g.spacing = g.input("spacing", 1, sim.MaxSide, func(o *tools.PathOptions, value int64) {
		o.Spacing = int(value)
		o.Count = 0
	})
	g.side = g.input("size", 0, sim.MaxSide, func(o *tools.PathOptions, value int64) { o.GateSide = int(value) })
	g.gateEnergy = g.input("energy", least, most, func(o *tools.PathOptions, value int64) { o.GateEnergy = value })
	g.gates = inPairs(g.count, g.spacing, g.side, g.gateEnergy)
}

func (g *pathPage) addWallInputs() {
	least, most := energyRange(sim.HazardRole)
	g.thickness = g.input("thickness", 1, sim.MaxSide, func(o *tools.PathOptions, value int64) {
		o.Thickness = int(value)
	})
	g.wallEnergy = g.input("energy", least, most, func(o *tools.PathOptions, value int64) { o.WallEnergy = value })
	g.laneWidth = g.input("lane", 1, sim.MaxSide, func(o *tools.PathOptions, value int64) { o.LaneWidth = int(value) })
	// The empty cell keeps the second row while the lane's input is hidden.
	g.walls = container.NewGridWithColumns(2,
		g.thickness.Container, g.wallEnergy.Container, container.NewStack(g.laneWidth.Container))
}

func (g *pathPage) read() {
	options := g.options()
	plan := g.tool.Plan()
	ui.SetText(g.help, g.helpText())
	layouts := []string{tools.Gates: "Gates", tools.Wall: "A wall", tools.Lane: "Two walls"}
	g.layout.SetChoices(layouts, int(options.Layout))
	g.closed.SetChecked(options.Closed)
	g.smooth.SetChecked(options.Smooth)
	ui.SetVisible(g.gates, options.Layout == tools.Gates)
	ui.SetVisible(g.walls, options.Layout != tools.Gates)
	ui.SetVisible(g.laneWidth.Container, options.Layout == tools.Lane)
	// Of count and spacing, the one that was typed last rules, and the other shows what follows from it.
	spacing := options.Spacing
	if options.Count > 0 && plan.Spacing > 0 {
		spacing = render.Round(plan.Spacing)
	}
	if count := cmp.Or(options.Count, len(plan.Fields)); count > 0 {
		g.count.show(int64(count))
	} else {
		g.count.showText("")
	}
	g.spacing.show(int64(spacing))
	g.side.show(int64(options.GateSide))
	g.gateEnergy.show(options.GateEnergy)
	g.thickness.show(int64(options.Thickness))
	g.wallEnergy.show(options.WallEnergy)
	g.laneWidth.show(int64(options.LaneWidth))
}

// helpText says what can be done next. Each takes one line, so that the page keeps its height.
func (g *pathPage) helpText() string {
	plan := g.tool.Plan()
	switch {
	case plan.Fault != nil:
		return words.Sentence(plan.Fault.Error())
	case len(plan.Fields) == 0:
		return "Click points, or drag to draw freehand."
	case g.tool.CanLay():
		return "Enter lays " + words.Count(len(plan.Fields), g.options().Layout.Role().String()) + "."
	}
	return "Laid. Change it and lay again, or start a new curve."
}
