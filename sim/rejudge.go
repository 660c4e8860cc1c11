package sim

// On judges the same route on an edited track. It drives only against the fields that are new or have moved,
// since the others are reached at the same steps as before.
func (r *Replay) On(track *Track) *Replay {
	if r.Track.Raceable() != nil || track.Raceable() != nil {
		return track.Replay(r.Trajectory)
	}
	next := &Replay{Track: track, Trajectory: r.Trajectory, collectedAt: make([]int32, len(track.fields))}
	var changedIDs []int32
	var changed []Field
	var found []keyed // by step
	old := r.Track.fields
	shift := r.Track.Start().Sub(track.Start())
	for id, f := range track.fields {
		// A field keeps its ID, or its distance from the end of the list.
		place := f.Moved(shift)
		before := id
		if before >= len(old) || old[before].Rect != place {
			before += len(old) - len(track.fields)
		}
		if before < 0 || old[before].Rect != place {
			changedIDs = append(changedIDs, int32(id))
			changed = append(changed, f)
		} else if step, reached := r.CollectedAt(before); reached {
			found = append(found, keyed{uint64(step), int32(id)})
		}
		if len(changed) > len(track.fields)/2 {
			return track.Replay(r.Trajectory)
		}
	}
	for _, t := range next.touches(assemble(changed, 0, "")) {
		found = append(found, keyed{uint64(t.step), changedIDs[t.id]})
	}
	next.pickups = make([]pickup, 1, len(found)+1)
	for _, t := range radixSort(found) {
		next.take(int(t.id), int(t.key))
	}
	next.settle()
	return next
}
