package order

import (
	"pitwall/sim"
	"pitwall/sim/solve/dice"
	"pitwall/sim/solve/leg"
	"pitwall/sim/solve/plan"
)

const (
	loopNeighbours = 20
	relaxPasses    = 8
	// frictionWeight turns steps into the cost of a curve, which also has its thrust in it.
	frictionWeight = 1.3
	// Refining soon speeds a slow stop up. One that is too fast makes the car turn round, which is hard to mend.
	cautiousSpeed = 0.83
)

// port is one side of a node: twice the node's index, plus 1 for the side on which its velocity leaves.
type port int32

const (
	finish port = 0 // the side of the start that the route's end is linked to
	unused port = -1
)

func (p port) node() int32    { return int32(p >> 1) }
func (p port) opposite() port { return p ^ 1 }

func portsOf(node int32) [2]port { return [2]port{port(2 * node), port(2*node + 1)} }

// link is a leg, as each of its two ports holds it.
type link struct {
	to         port
	time, cost float64
	// friction is the part of the cost that comes from hazards.
	friction float64
	chord    chord
}

// node is a field that the route may stop at.
type node struct {
	leg.Motion
	links [2]link
	// saving is that of its two chords.
	saving float64
}

func unusedNode(motion leg.Motion) node {
	return node{Motion: motion, links: [2]link{{to: unused}, {to: unused}}}
}

// loops is a section's stops, linked into any number of closed loops. Since they need not form one
// route, any two legs can swap their ends, and no change takes longer for a longer route.
type loops struct {
	section    *plan.Section
	dice       *dice.Dice
	trial      trial
	nodes      []node
	fields     []int // by node
	neighbours [][]int32
	// fixedEnd is the node at the end of a section that is not open, or else that of the start.
	fixedEnd int32
	heat     float64
	usualLeg float64 // the cost of an average leg
	// isJoined means that there is one loop, which no change may split.
	isJoined bool
	// backup has the nodes as they were before a patch.
	backup []node
}

func newLoops(s *plan.Section) *loops {
	candidates := s.Candidates()
	l := &loops{section: s, dice: s.Dice, neighbours: nearestOf(candidates, loopNeighbours)}
	if !s.Open {
		l.fixedEnd = int32(len(s.Stops) - 1)
	}
	for _, stop := range candidates {
		l.nodes = append(l.nodes, unusedNode(leg.MotionOf(stop.Car)))
		l.fields = append(l.fields, stop.Field)
	}
	for i := range s.Stops {
		l.connect(port(2*i+1), port(2*((i+1)%len(s.Stops))))
	}
	l.relaxAll(l.everyNode())
	l.measureUsualLeg()
	return l
}

func (l *loops) everyNode() []int32 {
	ids := make([]int32, len(l.nodes))
	for id := range ids {
		ids[id] = int32(id)
	}
	return ids
}

func (l *loops) link(p port) *link { return &l.nodes[p.node()].links[p&1] }

// across is the port at the other end of a port's leg.
func (l *loops) across(p port) port { return l.link(p).to }

func (l *loops) costAt(p port) float64 { return l.link(p).cost }

func (l *loops) isUsed(node int32) bool { return l.nodes[node].links[0].to != unused }

// isFixed reports whether a node is an end of the section that keeps its state.
func (l *loops) isFixed(node int32) bool { return node == 0 || node == l.fixedEnd }

// leaving is the state of a car that leaves a node through a port.
func (l *loops) leaving(p port) leg.Motion {
	n := &l.nodes[p>>1]
	sign := float64(p&1*2 - 1)
	return leg.Motion{Pos: n.Pos, Vel: leg.Vector{X: n.Vel.X * sign, Y: n.Vel.Y * sign}}
}

func (l *loops) entering(p port) leg.Motion { return l.leaving(p ^ 1) }

// connect makes a leg with a guess of its time, and as yet without a cost.
func (l *loops) connect(p, q port) {
	const endless = 1e4 // the finish then has no say in the last stop's velocity
	*l.link(p) = link{to: q}
	*l.link(q) = link{to: p}
	l.measure(p)
	time := leg.ShortestTime + l.link(p).chord.root
	if p == finish || q == finish {
		time = endless
	}
	l.link(p).time = time
	l.link(q).time = time
}

// refit brings the time and the cost of a port's leg up to date, and returns the cost.
func (l *loops) refit(p port) float64 {
	here := l.link(p)
	if p == finish || here.to == finish {
		return 0
	}
	from, to := l.leaving(p), l.entering(here.to)
	time, cost := leg.FitCurve(from, to, here.time)
	if ground := l.section.Ground; !ground.IsOpen() {
		here.friction = frictionWeight * ground.Friction(from, to, time)
		cost += here.friction
	}
	there := l.link(here.to)
	there.time = time
	there.cost = cost
	there.friction = here.friction
	here.time = time
	here.cost = cost
	return cost
}

// smoothen gives a node the velocity that suits its two legs.
func (l *loops) smoothen(id int32) {
	if l.isFixed(id) {
		return
	}
	n := &l.nodes[id]
	in, out := &n.links[0], &n.links[1]
	n.Vel = leg.SmoothestVelocity(l.leaving(in.to), n.Pos, l.entering(out.to), in.time, out.time)
}

// shift gives a node the position that suits its two legs and its velocity.
func (l *loops) shift(id int32) {
	if l.isFixed(id) {
		return
	}
	n := &l.nodes[id]
	in, out := &n.links[0], &n.links[1]
	n.Pos = leg.SmoothestPosition(l.leaving(in.to), l.fieldOf(id), n.Vel, l.entering(out.to), in.time, out.time)
}

// relax moves a node and its legs towards their best state.
func (l *loops) relax(id int32) {
	if !l.isUsed(id) {
		return
	}
	l.shift(id)
	l.smoothen(id)
	for _, p := range portsOf(id) {
		l.refit(p)
		l.measure(p)
	}
}

// relaxAll relaxes some nodes until they hardly move.
func (l *loops) relaxAll(ids []int32) {
	for range relaxPasses {
		for _, id := range ids {
			l.relax(id)
		}
	}
}

func (l *loops) fieldOf(node int32) *sim.Field { return &l.section.Track.Fields()[l.fields[node]] }

func (l *loops) measureUsualLeg() {
	cost := 1.0
	ports := 0.0
	for id := range int32(len(l.nodes)) {
		if l.isUsed(id) {
			cost += l.nodes[id].links[0].cost + l.nodes[id].links[1].cost
			ports += 2
		}
	}
	l.usualLeg = cost / ports
}

// writeBack makes the loop through the start the section's plan.
func (l *loops) writeBack() {
	var stops plan.Plan
	var spare []int
	planned := make([]bool, len(l.nodes))
	for p := finish.opposite(); !planned[p.node()]; p = l.across(p).opposite() {
		motion := l.leaving(p)
		if !l.isFixed(p.node()) {
			motion.Vel = motion.Vel.Times(cautiousSpeed)
		}
		stops = append(stops, plan.Stop{Field: l.fields[p.node()], Car: motion.Car()})
		planned[p.node()] = true
	}
	for id, field := range l.fields {
		if !planned[id] {
			spare = append(spare, field)
		}
	}
	l.section.Stops = stops
	l.section.Spare = spare
}
