package tune

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// firstTracks are raced by all settings before any is dropped.
	firstTracks = 5
	// dropRisk is the chance that a setting which is as good as the leader is dropped at one look.
	dropRisk = 0.01
)

// course is where settings race. Settings and tracks are known by their indexes.
type course interface {
	// run races each of some settings on the tracks from first up to, but without, end.
	run(settings []int, first, end int) error
	// share is a setting's mean share on a track that it has raced.
	share(setting, track int) float64
}

// race narrows settings down to one.
type race struct {
	course course
	// tracks is how many there are to race on, and budget how many pairs of a setting and a track may be raced.
	tracks, budget int
	// atOnce is how many pairs keep all cores busy.
	atOnce int

	// alive has the settings that are not dropped, the leader first. They have raced the first done tracks.
	alive []int
	done  int
	// raced counts the tracks of each setting.
	raced []int
}

func newRace(c course, settings, tracks, budget, atOnce int) *race {
	r := &race{course: c, tracks: tracks, budget: budget, atOnce: atOnce, raced: make([]int, settings)}
	for setting := range settings {
		r.alive = append(r.alive, setting)
	}
	return r
}

// run ends when one setting is left, or the tracks or the budget are used up.
func (r *race) run() error {
	for len(r.alive) > 1 {
		count := len(r.alive)
		step := max(firstTracks-r.done, (r.atOnce+count-1)/count)
		step = min(step, r.tracks-r.done, r.budget/count)
		if step == 0 {
			return nil
		}
		if err := r.course.run(r.alive, r.done, r.done+step); err != nil {
			return err
		}
		r.done += step
		r.budget -= step * count
		for _, setting := range r.alive {
			r.raced[setting] = r.done
		}
		r.dropLosers()
	}
	return nil
}

// mean is a setting's mean share on the first few tracks.
func (r *race) mean(setting, tracks int) float64 {
	sum := 0.0
	for track := range tracks {
		sum += r.course.share(setting, track)
	}
	return sum / float64(max(tracks, 1))
}

// dropLosers sorts the settings, and drops those that are further behind the leader than noise explains.
func (r *race) dropLosers() {
	means := map[int]float64{}
	for _, setting := range r.alive {
		means[setting] = r.mean(setting, r.done)
	}
	slices.SortFunc(r.alive, func(a, b int) int { return cmp.Or(cmp.Compare(means[b], means[a]), a-b) })
	if r.done < firstTracks {
		return
	}
	leader := r.alive[0]
	noise, freedom := r.noise(means)
	reach := distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(1-dropRisk) * noise * math.Sqrt(2/float64(r.done))
	r.alive = slices.DeleteFunc(r.alive, func(setting int) bool { return means[leader]-means[setting] > reach })
}

// noise is the standard deviation that is left once each track's difficulty and each setting's strength are taken
// out, with its degrees of freedom.
func (r *race) noise(means map[int]float64) (deviation, freedom float64) {
	count := float64(len(r.alive))
	overall := 0.0
	for _, setting := range r.alive {
		overall += means[setting] / count
	}
	squares := 0.0
	for track := range r.done {
		difficulty := -overall
		for _, setting := range r.alive {
			difficulty += r.course.share(setting, track) / count
		}
		for _, setting := range r.alive {
			residue := r.course.share(setting, track) - means[setting] - difficulty
			squares += residue * residue
		}
	}
	freedom = (count - 1) * float64(r.done-1)
	return math.Sqrt(squares / freedom), freedom
}

// ranking lists all settings, best first: those that are alive, and then the others by how long they have lasted.
func (r *race) ranking() []int {
	var dropped []int
	for setting := range r.raced {
		if !slices.Contains(r.alive, setting) {
			dropped = append(dropped, setting)
		}
	}
	slices.SortStableFunc(dropped, func(a, b int) int {
		return cmp.Or(r.raced[b]-r.raced[a], cmp.Compare(r.mean(b, r.raced[b]), r.mean(a, r.raced[a])))
	})
	return slices.Concat(r.alive, dropped)
}

// plan says how the tracks and the runs of a tuning are shared out. It counts pairs of a setting and a track.
type plan struct {
	// choosing is how many tracks the race has, and budget how many pairs. The other tracks measure the winner.
	choosing, budget int
}

// planFor takes 0 for the usual budget. That is a third of a full grid, or more where that is too little to tell.
func planFor(settings, tracks, budget int) plan {
	const leastToHoldOut, heldOutShare, leastPerSetting, least = 8, 4, 18, 200
	p := plan{choosing: tracks}
	if tracks >= leastToHoldOut {
		p.choosing -= tracks / heldOutShare
	}
	measuring := 2 * cmp.Or(tracks-p.choosing, tracks)
	p.budget = budget - measuring
	if budget == 0 {
		p.budget = max(settings*tracks/3-measuring, leastPerSetting*settings, least)
	}
	return p
}
