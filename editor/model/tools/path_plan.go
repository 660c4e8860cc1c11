package tools

import (
	"fmt"

	"pitwall/render"
	"pitwall/sim"
	"pitwall/sim/words"
)

// Layout is what the Path tool lays along its curve.
type Layout int

// The layouts.
const (
	// Gates are checkpoints on the curve.
	Gates Layout = iota
	// Wall is hazards on the curve.
	Wall
	// Lane is a wall on either side of it.
	Lane
)

// Role is that of the fields that are laid.
func (l Layout) Role() sim.Role {
	if l == Gates {
		return sim.CheckpointRole
	}
	return sim.HazardRole
}

// PathOptions say how the Path tool makes fields of its points. Lengths are in track units.
type PathOptions struct {
	Layout         Layout
	Closed, Smooth bool
	// Count is the number of gates. If it is 0, they are about Spacing apart.
	Count, Spacing int
	GateSide       int
	GateEnergy     int64
	// Thickness is at least 1. LaneWidth is the room between the walls of a Lane.
	Thickness, LaneWidth int
	WallEnergy           int64
}

// usualPathOptions suit a view.
func usualPathOptions(camera render.Camera, snap int) PathOptions {
	length := func(points float64) int { return max(1, lengthOf(points, camera, snap)) }
	return PathOptions{
		Smooth:     true,
		Spacing:    length(100),
		GateSide:   length(30),
		GateEnergy: energyFor(float64(length(100))),
		Thickness:  length(16),
		LaneWidth:  length(80),
		WallEnergy: usualEnergy(sim.HazardRole, camera),
	}
}

// Plan is what the Path tool would lay.
type Plan struct {
	Fields []sim.Field
	// Spacing is the way from one gate to the next.
	Spacing float64
	// Fault is why nothing can be laid.
	Fault error

	curve polyline
}

func (o PathOptions) plan(points []render.Vec) Plan {
	plan := Plan{curve: curveThrough(points, o.Closed, o.Smooth)}
	if len(plan.curve) < 2 {
		return plan
	}
	var areas []sim.Rect
	energy := o.WallEnergy
	switch o.Layout {
	case Gates:
		areas, plan.Spacing, plan.Fault = o.gatesOn(plan.curve)
		energy = o.GateEnergy
	case Wall:
		areas, plan.Fault = wallOn(plan.curve, o.Thickness)
	case Lane:
		areas, plan.Fault = wallsBeside(plan.curve, o.Thickness, o.LaneWidth)
	}
	for _, area := range areas {
		plan.Fields = append(plan.Fields, sim.Field{Rect: area, Energy: energy})
	}
	return plan
}

// gatesOn spreads the gates evenly. An open curve has one at each end.
func (o PathOptions) gatesOn(curve polyline) (gates []sim.Rect, spacing float64, err error) {
	endGates := 1
	if curve[0].Sub(curve[len(curve)-1]).Length() < 0.5 {
		endGates = 0 // the last would lie on the first
	}
	count := o.Count
	if count == 0 {
		count = max(1, render.Round(curve.length()/float64(o.Spacing))) + endGates
	}
	if count > sim.MaxFields {
		return nil, 0, fmt.Errorf("that makes more than %s; space them wider", words.Count(sim.MaxFields, "gate"))
	}
	spacing = curve.length() / float64(max(1, count-endGates))
	side := sim.Point{X: o.GateSide, Y: o.GateSide}
	for _, centre := range curve.spread(count, spacing) {
		corner := centre.Sub(render.VecOf(side).Times(0.5)).Round()
		gates = append(gates, sim.Span(corner, corner.Add(side)))
	}
	return gates, spacing, nil
}
