package contest

import (
	"slices"

	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
)

// isOverwritten reports whether a block's files are no longer its own. That is so if they have changed to just
// those that the team has handed in later under the same name, for another task.
func (s *situation) isOverwritten(submission *Submission, today files) bool {
	if submission.origin != spec.Block {
		return false
	}
	present, err := today.read(submission.entry)
	if err != nil {
		return false
	}
	hasPresentFiles := func(each *Submission) bool {
		programs := s.state.Programs[each.id]
		if programs == nil || s.history.Manifest(programs.Latest) == nil {
			return false
		}
		return s.history.Manifest(programs.Latest).Content() == present.manifest.Content()
	}
	if hasPresentFiles(submission) {
		return false
	}
	isHeir := func(other *Submission) bool {
		isLater := other.Team == submission.Team && other.At > submission.At && other.entry != nil
		return isLater && other.entry.Address.FileSet() == submission.entry.Address.FileSet() && hasPresentFiles(other)
	}
	return slices.ContainsFunc(s.tasks, func(task *Task) bool { return slices.ContainsFunc(task.all, isHeir) })
}

// changesOf is how one submission differs today from the first of some cells' programs that it differs from.
func changesOf(now *situation, today files, cells []position) []string {
	var compared record.ProgramHash
	for _, at := range cells {
		if at.cell().program == compared {
			continue
		}
		compared = at.cell().program
		if changes := today.differences(at.submission.entry, now.history.Manifest(compared)); len(changes) > 0 {
			return changes
		}
	}
	return nil
}

// Differing is the teams' own programs that differ today from what was judged. A watch leaves these alone.
func (b *Board) Differing() (Versions, error) {
	history, err := b.read()
	if err != nil {
		return nil, err
	}
	today := newDiskFiles(b.File, nil)
	now, err := survey(b.File, history, today, outlook{hopeful: true})
	if err != nil {
		return nil, err
	}
	differing := Versions{}
	for _, task := range now.tasks {
		for _, submission := range task.Submissions {
			if task.Stage != StageOpen || submission.origin != spec.OwnProgram {
				continue
			}
			if len(changesOf(now, today, task.cellsOf(submission))) > 0 {
				version, _ := today.read(submission.entry) // it has changes, so it was read
				differing[teamVersion{submission.Team, version.hash}] = true
			}
		}
	}
	return differing, nil
}
