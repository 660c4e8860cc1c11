package plan

import (
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve/dice"
)

// SectionStops bounds a section, which keeps each change to it cheap on the largest track.
const SectionStops = 1500

// Cut divides a route's plan into sections that share their end stops. A short plan is one section.
func Cut(replay *sim.Replay, ground *Ground, random *dice.Dice) (sections []*Section) {
	stops := Of(replay)
	// The first section has a random length, so that no stop stays an end for ever.
	end := len(stops)
	if len(stops) > SectionStops {
		end = 2 + random.Below(SectionStops-2)
	}
	gained := int64(0)
	for from := 0; ; {
		s := &Section{Track: replay.Track, Ground: ground, Open: end == len(stops), Dice: random.Fork()}
		s.Stops = slices.Clone(stops[from:end])
		step, _ := replay.CollectedAt(stops[from].Field)
		s.Energy = gained + s.Field(stops[from]).Energy - int64(step)
		sections = append(sections, s)
		if s.Open {
			break
		}
		for _, stop := range stops[from : end-1] {
			gained += s.Field(stop).Energy
		}
		from = end - 1
		end = min(len(stops), end+SectionStops)
	}
	dealSpares(replay, sections, random)
	return sections
}

// Join is the plan of the sections in a row.
func Join(sections []*Section) Plan {
	stops := Plan{sections[0].Stops[0]}
	for _, s := range sections {
		stops = append(stops, s.Stops[1:]...)
	}
	return stops
}

// dealSpares gives each booster that the route leaves out to a section that passes near it.
func dealSpares(replay *sim.Replay, sections []*Section, random *dice.Dice) {
	track := replay.Track
	var spare []int
	for id := len(track.Checkpoints()); id < len(track.Fields()); id++ {
		if _, taken := replay.CollectedAt(id); !taken && IsWanted(track, id) {
			spare = append(spare, id)
		}
	}
	if spare == nil {
		return
	}
	random.Shuffle(spare)
	areas := areasOf(sections)
	for _, id := range spare {
		if owner := areas.owner(track.Fields()[id].Centre()); len(owner.Spare) < 2*SectionStops {
			owner.Spare = append(owner.Spare, id)
		}
	}
}

// The squares of an areas have sides from 2^finestShift to 2^coarsestShift. The largest holds any track.
const finestShift, coarsestShift = 4, 16

// areas knows a section for each square that holds a stop.
type areas struct {
	origin sim.Point
	owners map[square]*Section
}

type square struct{ x, y, shift int }

func (a areas) squareOf(p sim.Point, shift int) square {
	p = p.Sub(a.origin)
	return square{p.X >> shift, p.Y >> shift, shift}
}

func areasOf(sections []*Section) areas {
	a := areas{origin: sections[0].Track.Bounds().Min(), owners: map[square]*Section{}}
	for _, s := range sections {
		for _, stop := range s.Stops {
			for shift := finestShift; shift <= coarsestShift; shift += 2 {
				around := a.squareOf(stop.Car.Pos, shift)
				if a.owners[around] != nil {
					break
				}
				a.owners[around] = s
			}
		}
	}
	return a
}

// owner is the section of the smallest square around a point that holds a stop.
func (a areas) owner(p sim.Point) *Section {
	for shift := finestShift; ; shift += 2 {
		if owner := a.owners[a.squareOf(p, shift)]; owner != nil {
			return owner
		}
	}
}
