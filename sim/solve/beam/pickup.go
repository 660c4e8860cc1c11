package beam

// pickup is an entry in a list of collected fields, the latest first. Walkers share the lists of
// their ancestors. Skew-binary jumps make a search by step logarithmic.
type pickup struct {
	field, step  int32
	count        int32 // the entries before this one
	before, jump *pickup
}

// noPickups is the entry in which a list ends.
func noPickups() *pickup {
	end := &pickup{step: -1}
	end.jump = end
	return end
}

// with is the list that has one more entry.
func (p *pickup) with(field, step int32) *pickup {
	jump := p
	if p.count-p.jump.count == p.jump.count-p.jump.jump.count {
		jump = p.jump.jump
	}
	return &pickup{field: field, step: step, count: p.count + 1, before: p, jump: jump}
}

// holds reports whether the list has the field at one of these steps, which are in rising order.
func (p *pickup) holds(field int32, steps []int32) bool {
	for i := len(steps) - 1; i >= 0; i-- {
		for p.step > steps[i] {
			if p.jump.step > steps[i] {
				p = p.jump
			} else {
				p = p.before
			}
		}
		for ; p.step == steps[i]; p = p.before {
			if p.field == field {
				return true
			}
		}
	}
	return false
}
