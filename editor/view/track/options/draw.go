package options

import (
	"strings"

	"pitwall/editor/model/tools"
	"pitwall/editor/ui"
	"pitwall/sim"
	"pitwall/sim/words"
)

// AddDraw adds the page of a tool that draws single fields.
func (p *Panel) AddDraw(tool *tools.Draw) {
	stamp := func() tools.Stamp { return tool.Stamp(p.view.Camera(), p.view.Snap()) }
	input := func(label string, least, most int64, set func(*tools.Stamp, int64)) number {
		return p.newNumber(label, least, most, func(value int64) {
			changed := stamp()
			set(&changed, value)
			tool.SetStamp(changed)
		})
	}
	least, most := energyRange(tool.Role)
	width := input("width", 0, sim.MaxSide, func(s *tools.Stamp, value int64) { s.Size.X = int(value) })
	height := input("height", 0, sim.MaxSide, func(s *tools.Stamp, value int64) { s.Size.Y = int(value) })
	energy := input("energy", least, most, func(s *tools.Stamp, value int64) { s.Energy = value })
	title := strings.TrimSuffix(words.Sentence("the next "+tool.Role.String()), ".")
	help := ui.Paragraph("Drag to draw it, or click the ground for this size.")
	p.pages[tool] = page{
		content: p.layOut(title, help, inPairs(width, height, energy)),
		read: func() {
			width.show(int64(stamp().Size.X))
			height.show(int64(stamp().Size.Y))
			energy.show(stamp().Energy)
		},
	}
	tool.Changed.Listen(p.Refresh)
}

// energyRange is the energies with which a field keeps its role.
func energyRange(role sim.Role) (least, most int64) {
	switch role {
	case sim.BoosterRole:
		return 0, sim.MaxEnergy
	case sim.HazardRole:
		return -sim.MaxEnergy, -1
	default:
		return -sim.MaxEnergy, sim.MaxEnergy
	}
}
