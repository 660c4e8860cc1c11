package contest

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
)

// pairing finds the stored submission that each of a team's submissions in the file continues.
// It goes by path and time, then by content, then by path; never by time alone.
type pairing struct {
	drafter *drafter
	// blocks and stored are those that have no partner yet, in the order of their times.
	blocks []*spec.Submission
	stored []record.Submission
	// inForce are the stored ones that the task has. The others were taken out of the file at an earlier start.
	inForce map[record.SubmissionID]bool
	pairs   partners
}

// partners has the stored submission that each submission of the file continues.
type partners map[*spec.Submission]record.Submission

// pairSubmissions returns a *Question if the pairs could be made in two ways. They are then incomplete.
func (d *drafter) pairSubmissions(task *spec.Task, stored *record.Task) (partners, error) {
	inForce := stored.LastSeen()
	if stored.Closed != nil {
		inForce = maps.Clone(stored.Late)
		for id := range stored.Closed.Submissions {
			inForce[id] = true
		}
	}
	pairs := partners{}
	byTeam := map[string]*pairing{}
	for _, team := range d.file.Teams {
		byTeam[team.Name] = &pairing{drafter: d, inForce: inForce, pairs: pairs}
	}
	for _, submission := range task.AllSubmissions() {
		own := byTeam[submission.Entry.Owner]
		own.blocks = append(own.blocks, submission)
	}
	for _, submission := range record.InOrder(stored.Submissions) {
		if own := byTeam[d.names.roster.Teams[submission.Team]]; own != nil {
			own.stored = append(own.stored, submission)
		}
	}
	var doubt error
	for _, team := range d.file.Teams {
		if err := byTeam[team.Name].pairAll(); doubt == nil {
			doubt = err
		}
	}
	return pairs, doubt
}

// likeness is the parts of a submission that one round of pairing compares. The zero value is like nothing.
type likeness struct {
	own     bool
	address spec.Address
	at      time.Duration
	content string
}

// group is the blocks and the stored submissions that are alike.
type group struct {
	blocks []*spec.Submission
	stored []record.Submission
}

func (p *pairing) pairAll() error {
	p.pairReceived()
	for _, each := range p.groupsBy(byOwnProgram) {
		// After a team was judged under two names, its first name's results are the ones that carry over.
		slices.SortStableFunc(each.stored, func(a, b record.Submission) int { return int(a.Team - b.Team) })
		p.pairInOrder(each)
	}
	for _, each := range p.groupsBy(byAddressAndTime) {
		p.pairInOrder(p.inForceFirst(each))
	}
	p.pairByContent()
	p.stored = slices.DeleteFunc(p.stored, func(s record.Submission) bool { return !p.inForce[s.ID] })
	for _, each := range p.groupsBy(byPathAndTime) {
		p.pairInOrder(each)
	}
	for _, each := range p.groupsBy(byPath) {
		if len(each.blocks) > 1 || len(each.stored) > 1 {
			return pairingQuestion(p.drafter.file, each)
		}
		p.pairInOrder(each)
	}
	return nil
}

// pairReceived leaves none of them to the other rounds, since a receipt is known by its number alone.
func (p *pairing) pairReceived() {
	byReceipt := func(s record.Submission) likeness {
		if s.Origin != spec.Received {
			return likeness{}
		}
		return likeness{address: s.Address}
	}
	for _, each := range p.groupsBy(byReceipt) {
		p.pairInOrder(each)
	}
	p.blocks = slices.DeleteFunc(p.blocks, func(s *spec.Submission) bool { return s.Entry.Origin == spec.Received })
	p.stored = slices.DeleteFunc(p.stored, func(s record.Submission) bool { return s.Origin == spec.Received })
}

func byOwnProgram(s record.Submission) likeness { return likeness{own: s.Origin == spec.OwnProgram} }

func byAddressAndTime(s record.Submission) likeness { return likeness{address: s.Address, at: s.At} }

func byPathAndTime(s record.Submission) likeness {
	if s.Origin != spec.Block {
		return likeness{}
	}
	return likeness{address: s.Address.Path(), at: s.At}
}

func byPath(s record.Submission) likeness { return likeness{address: byPathAndTime(s).address} }

func (p *pairing) groupsBy(likenessOf func(record.Submission) likeness) []group {
	return p.groups(func(block *spec.Submission) likeness { return likenessOf(asStored(block)) }, likenessOf)
}

func asStored(block *spec.Submission) record.Submission {
	return record.Submission{Origin: block.Entry.Origin, At: block.At, Address: block.Entry.Address}
}

// groups lists those that have members on both sides. It first drops all that are paired by now.
func (p *pairing) groups(ofBlock func(*spec.Submission) likeness, ofStored func(record.Submission) likeness) []group {
	p.dropPaired()
	if len(p.blocks) == 0 || len(p.stored) == 0 {
		return nil
	}
	var groups []group
	indexes := map[likeness]int{}
	for _, block := range p.blocks {
		key := ofBlock(block)
		if _, known := indexes[key]; !known {
			indexes[key] = len(groups)
			groups = append(groups, group{})
		}
		groups[indexes[key]].blocks = append(groups[indexes[key]].blocks, block)
	}
	for _, stored := range p.stored {
		key := ofStored(stored)
		if index, known := indexes[key]; known && key != (likeness{}) {
			groups[index].stored = append(groups[index].stored, stored)
		}
	}
	return slices.DeleteFunc(groups, func(each group) bool { return each.stored == nil })
}

func (p *pairing) dropPaired() {
	taken := map[record.SubmissionID]bool{}
	p.blocks = slices.DeleteFunc(p.blocks, func(block *spec.Submission) bool {
		partner, paired := p.pairs[block]
		taken[partner.ID] = true
		return paired
	})
	p.stored = slices.DeleteFunc(p.stored, func(stored record.Submission) bool { return taken[stored.ID] })
}

func (p *pairing) pairInOrder(each group) {
	for i := range min(len(each.blocks), len(each.stored)) {
		p.pairs[each.blocks[i]] = each.stored[i]
	}
}

func (p *pairing) inForceFirst(each group) group {
	var inForce, retired []record.Submission
	for _, stored := range each.stored {
		if p.inForce[stored.ID] {
			inForce = append(inForce, stored)
		} else {
			retired = append(retired, stored)
		}
	}
	each.stored = append(inForce, retired...)
	return each
}

// pairByContent may pair in any order, since all in a group are the same program. It holds a group back
// if a block that would be left over has the path of another stored submission, as then the order matters.
func (p *pairing) pairByContent() {
	for _, each := range p.groups(p.contentToday, p.storedContent) {
		if len(each.blocks) > len(each.stored) && p.hasRivalByPath(each) {
			continue
		}
		p.pairInOrder(p.inForceFirst(each))
	}
}

func (p *pairing) contentToday(block *spec.Submission) likeness {
	today, err := p.drafter.files.read(block.Entry)
	if err != nil {
		return likeness{}
	}
	return likeness{content: today.manifest.Content()}
}

func (p *pairing) storedContent(stored record.Submission) likeness {
	programs := p.drafter.state.Programs[stored.ID]
	if programs == nil {
		return likeness{}
	}
	// One that has several programs is the same as none of them.
	for _, program := range programs.ByTest {
		if program != programs.Latest {
			return likeness{}
		}
	}
	manifest := p.drafter.history.Manifest(programs.Latest)
	if manifest == nil {
		return likeness{}
	}
	return likeness{content: manifest.Content()}
}

func (p *pairing) hasRivalByPath(each group) bool {
	paths := map[likeness]bool{}
	for _, block := range each.blocks {
		paths[byPath(asStored(block))] = true
	}
	return slices.ContainsFunc(p.stored, func(other record.Submission) bool {
		isRival := p.inForce[other.ID] && other.Origin == spec.Block && !slices.Contains(each.stored, other)
		return isRival && paths[byPath(other)]
	})
}

func pairingQuestion(file *spec.Contest, each group) *Question {
	first := each.blocks[0]
	question := new(Question)
	question.Doubt = fmt.Sprintf("it cannot be told which [[submission]] of %s to task %s is which stored one, "+
		"since they name the same files and their times have changed. Give the blocks back their stored times, "+
		"start, and then correct one time for each start:", first.Entry.Owner, first.Task)
	for _, stored := range each.stored {
		line := fmt.Sprintf("at = %q  # submission %d", file.TimeText(stored.At), stored.Number)
		question.Answers = append(question.Answers, line)
	}
	return question
}
