package rate

import (
	"slices"

	"pitwall/sim"
	"pitwall/sim/solve"
	"pitwall/sim/words"
)

// mostProbes is how many searches share the time. A smaller share would give no useful answer.
const mostProbes = 64

// probe asks what one booster, or one wall of hazards, does to the best route.
type probe struct {
	fields []int
	// with is the best valid result that is known of a route that collects the booster. without is the same
	// for the track without the fields. Either may be the zero Result.
	with, without sim.Result
	isSearched    bool
}

// probe searches a variant of the track for each booster and each wall, as far as the time goes. A better route
// that turns up on the way becomes the searcher's. It searches nothing unless the searcher's route is valid.
func (r *Rating) probe(opts solve.Options) (findings []Finding) {
	if !r.Searcher.Best.Result.Valid() {
		return nil
	}
	track := r.Searcher.Best.Track
	probes := probesOf(track)
	opts.Found = nil
	for i := range probes {
		spent := opts.Spent()
		if spent >= 1 {
			break
		}
		share := max((1-spent)/float64(len(probes)-i), 1.0/mostProbes)
		found := probes[i].search(r.Searcher.Best, opts.Until(min(1, spent+share)))
		if found.Result.Beats(r.Searcher.Best.Result) {
			r.Searcher.Best = found
		}
	}
	return findingsOf(probes, r.Searcher.Best)
}

func findingsOf(probes []probe, best *sim.Replay) (findings []Finding) {
	track := best.Track
	unsearched := 0
	var idle [][]int
	for _, p := range probes {
		p.note(best)
		switch {
		case !p.isSearched:
			unsearched += len(p.fields)
		case !track.IsHazard(p.fields[0]):
			findings = append(findings, p.boostersFinding(best))
		case !p.isCollectedBy(best) && !p.without.Beats(best.Result):
			idle = append(idle, p.fields)
		}
	}
	findings = append(findings, idleFindings(track, idle)...)
	if unsearched > 0 {
		findings = append(findings, overall(track, Unlisted, "the time was too short for "+
			words.Count(unsearched, "more field")))
	}
	return findings
}

// probesOf has a probe for each booster that gives energy, and for each wall.
func probesOf(track *sim.Track) (probes []probe) {
	isInWall := make([]bool, len(track.Fields()))
	for id, field := range track.Fields() {
		switch {
		case track.Role(id) == sim.BoosterRole && field.Energy > 0:
			probes = append(probes, probe{fields: []int{id}})
		case track.IsHazard(id) && !isInWall[id]:
			probes = append(probes, probe{fields: wallOf(track, id, isInWall)})
		}
	}
	return probes
}

// wallOf lists a hazard and all that are joined to it by touching or bordering on each other, and marks them.
func wallOf(track *sim.Track, first int, isInWall []bool) []int {
	// Among huge hazards, each touches most others. Past so many, the rest of the wall is taken as another.
	const mostCompared = 1_000_000
	wall := []int{first}
	isInWall[first] = true
	var near []int
	for i, compared := 0, 0; i < len(wall) && compared < mostCompared; i++ {
		near = track.Touching(track.Fields()[wall[i]].Grown(1), near[:0])
		compared += len(near)
		for _, id := range near {
			if track.IsHazard(id) && !isInWall[id] {
				isInWall[id] = true
				wall = append(wall, id)
			}
		}
	}
	slices.Sort(wall)
	return wall
}

func (p *probe) isCollectedBy(replay *sim.Replay) bool {
	return slices.ContainsFunc(p.fields, func(id int) bool {
		_, isCollected := replay.CollectedAt(id)
		return isCollected
	})
}

// note takes a valid route on the whole track into account.
func (p *probe) note(replay *sim.Replay) {
	side := &p.without
	if p.isCollectedBy(replay) {
		side = &p.with
	}
	if replay.Result.Beats(*side) {
		*side = replay.Result
	}
}

// search looks for the route that best does not drive: with a booster that best leaves out, and else without the
// fields. It returns that route as driven on the whole track.
func (p *probe) search(best *sim.Replay, opts solve.Options) *sim.Replay {
	track := best.Track
	p.note(best)
	checkpoints := track.Checkpoints()
	isForced := !track.IsHazard(p.fields[0]) && !p.isCollectedBy(best)
	if isForced {
		checkpoints = append(slices.Clip(checkpoints), track.Fields()[p.fields[0]])
	}
	var boosters []sim.Field
	for i, booster := range track.Boosters() {
		if _, isProbed := slices.BinarySearch(p.fields, len(track.Checkpoints())+i); !isProbed {
			boosters = append(boosters, booster)
		}
	}
	variant, err := sim.NewTrack(checkpoints, boosters)
	if err != nil {
		return best // the track has no room for another checkpoint
	}
	opts.Known = []sim.Route{best.Trajectory.Route()}
	found := solve.Solve(variant, opts).Best
	p.isSearched = true
	if isForced {
		p.with = found.Result
	} else {
		p.without = found.Result
	}
	return track.Replay(found.Trajectory)
}

func (p *probe) boostersFinding(best *sim.Replay) Finding {
	finding := about(best.Track, p.fields, Booster, names(best.Track, p.fields)+" "+p.worth())
	if step, isCollected := best.CollectedAt(p.fields[0]); isCollected {
		finding.Step = step
	}
	return finding
}

// idleFindings has one finding for each of a few walls, or else one for all of them.
func idleFindings(track *sim.Track, walls [][]int) (findings []Finding) {
	const mostListed = 3
	if len(walls) > mostListed {
		all := slices.Sorted(slices.Values(slices.Concat(walls...)))
		message := names(track, all) + " seem to change nothing: no better route was found without any one of them"
		return []Finding{about(track, all, IdleHazard, message)}
	}
	for _, wall := range walls {
		message := " seems to change nothing: no better route was found without it"
		if len(wall) > 1 {
			message = " seem to change nothing: no better route was found without them"
		}
		findings = append(findings, about(track, wall, IdleHazard, names(track, wall)+message))
	}
	return findings
}

// worth is what a booster is worth, without its name: "seems to pay 12 energy". Both searches are short.
func (p *probe) worth() string {
	gain := p.with.Energy - p.without.Energy
	switch {
	case !p.without.Valid():
		return "seems needed: no valid route was found without it"
	case !p.with.Valid():
		return "seems out of reach: no valid route was found with it"
	case gain > 0:
		return "seems to pay " + words.Number(gain) + " energy"
	case gain < 0:
		return "seems to cost " + words.Number(-gain) + " energy more than it gives"
	}
	return "seems to make no difference"
}
