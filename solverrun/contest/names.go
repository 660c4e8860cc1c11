package contest

import (
	"fmt"
	"maps"
	"slices"

	"pitwall/sim/words"
	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/contest/spec"
)

// Question is an edit that has two readings with different standings. Nothing runs until it is settled.
type Question struct {
	// Doubt says what cannot be told. Answers are the edits that would settle it, each as a sentence.
	Doubt   string
	Answers []string
}

func (q *Question) Error() string {
	text := q.Doubt
	for _, answer := range q.Answers {
		text += "\n  " + answer
	}
	return text
}

// names says which of the record's teams and tasks the file's are. New ones get the next free IDs.
type names struct {
	// roster has the IDs that the file lists, under their present names.
	roster  record.Roster
	teamIDs map[string]record.TeamID
	taskIDs map[*spec.Task]record.TaskID
	state   *record.State
}

// storedNames are those of the last start, whatever the file says now.
func storedNames(state *record.State) names { return names{state: state} }

// team is the name in the file, or else the last one that the team had.
func (n names) team(id record.TeamID) string {
	if name, listed := n.roster.Teams[id]; listed {
		return name
	}
	return n.state.Teams[id].Name()
}

func (n names) task(id record.TaskID) string {
	if name, listed := n.roster.Tasks[id]; listed {
		return name
	}
	return n.state.Tasks[id].Identity.Name()
}

// declaration is a team or a task as the file names it.
type declaration struct {
	name     string
	formerly []string
}

// saysNew is true for formerly = [].
func (d declaration) saysNew() bool { return d.formerly != nil && len(d.formerly) == 0 }

// claim lists, for each declaration, the identities that it names, the oldest first. An identity goes
// by its present name, and only if nobody claims that by an earlier one.
func claim[ID ~int64](declarations []declaration, identities map[ID]*record.Identity) [][]ID {
	indexes := map[string]int{}
	for i, each := range declarations {
		for _, name := range append([]string{each.name}, each.formerly...) {
			indexes[words.Fold(name)] = i
		}
	}
	claims := make([][]ID, len(declarations))
	var unclaimed []ID
	for _, id := range slices.Sorted(maps.Keys(identities)) {
		if i, named := indexes[words.Fold(identities[id].Name())]; named {
			claims[i] = append(claims[i], id)
		} else {
			unclaimed = append(unclaimed, id)
		}
	}
	for _, id := range unclaimed {
		for _, name := range slices.Backward(identities[id].Names) {
			i, named := indexes[words.Fold(name)]
			if named && claims[i] == nil && !declarations[i].saysNew() {
				claims[i] = []ID{id}
				break
			}
		}
	}
	return claims
}

func nextID[ID ~int64, Value any](used map[ID]Value) ID {
	var highest ID
	for id := range used {
		highest = max(highest, id)
	}
	return highest + 1
}

// identify returns a *Question where a task may or may not have been renamed.
func identify(file *spec.Contest, state *record.State) (names, error) {
	n := names{
		roster:  record.Roster{Teams: map[record.TeamID]string{}, Tasks: map[record.TaskID]string{}},
		teamIDs: map[string]record.TeamID{},
		taskIDs: map[*spec.Task]record.TaskID{},
		state:   state,
	}
	n.identifyTeams(file.Teams)
	if err := n.identifyTasks(file.Tasks); err != nil {
		return n, err
	}
	n.noteAliases(file)
	return n, nil
}

// noteAliases adds the names of formerly that the record lacks, so that the line may be dropped after a start.
func (n *names) noteAliases(file *spec.Contest) {
	for _, team := range file.Teams {
		id := n.teamIDs[team.Name]
		n.roster.TeamAliases = withAliases(n.roster.TeamAliases, id, team.Formerly, n.state.Teams[id])
	}
	for _, task := range file.Tasks {
		id := n.taskIDs[task]
		var identity *record.Identity
		if stored := n.state.Tasks[id]; stored != nil {
			identity = &stored.Identity
		}
		n.roster.TaskAliases = withAliases(n.roster.TaskAliases, id, task.Formerly, identity)
	}
}

// withAliases takes a nil map, and a nil identity for what is new.
func withAliases[ID ~int64](aliases map[ID][]string, id ID, formerly []string, known *record.Identity) map[ID][]string {
	for _, name := range formerly {
		if known != nil && (slices.Contains(known.Names, name) || slices.Contains(known.Aliases, name)) {
			continue
		}
		if aliases == nil {
			aliases = map[ID][]string{}
		}
		aliases[id] = append(aliases[id], name)
	}
	return aliases
}

func (n names) identifyTeams(teams []spec.Team) {
	declarations := make([]declaration, len(teams))
	for i, team := range teams {
		declarations[i] = declaration{team.Name, team.Formerly}
	}
	free := nextID(n.state.Teams)
	for i, ids := range claim(declarations, n.state.Teams) {
		if ids == nil {
			ids = []record.TeamID{free}
			free++
		}
		n.teamIDs[teams[i].Name] = ids[0]
		for _, id := range ids {
			n.roster.Teams[id] = teams[i].Name
		}
	}
}

func (n names) identifyTasks(tasks []*spec.Task) error {
	declarations := make([]declaration, len(tasks))
	for i, task := range tasks {
		declarations[i] = declaration{task.Name, task.Formerly}
	}
	identities := map[record.TaskID]*record.Identity{}
	for id, task := range n.state.Tasks {
		identities[id] = &task.Identity
	}
	var unknown []*spec.Task
	for i, ids := range claim(declarations, identities) {
		if ids == nil && !declarations[i].saysNew() {
			unknown = append(unknown, tasks[i])
		}
		if err := n.bindOneOf(tasks[i], ids); err != nil {
			return err
		}
	}
	if err := n.followRenamedTasks(unknown); err != nil {
		return err
	}
	free := nextID(n.state.Tasks)
	for _, task := range tasks {
		if n.taskIDs[task] == 0 {
			n.bind(task, free)
			free++
		}
	}
	return nil
}

func (n names) bind(task *spec.Task, id record.TaskID) {
	n.taskIDs[task] = id
	n.roster.Tasks[id] = task.Name
}

// bindOneOf takes the closed one among the tasks that a declaration names, or else the oldest that was started.
func (n names) bindOneOf(task *spec.Task, ids []record.TaskID) error {
	closed := slices.DeleteFunc(slices.Clone(ids), func(id record.TaskID) bool { return !isCounted(n.state.Tasks[id]) })
	if len(closed) > 1 {
		return &Question{
			Doubt: fmt.Sprintf("task %s names the two closed tasks %s and %s.",
				task.Name, n.task(closed[0]), n.task(closed[1])),
			Answers: []string{"Take one of them out of its formerly."},
		}
	}
	isUnstarted := func(id record.TaskID) bool { return n.state.Tasks[id].Shape == nil }
	started := slices.DeleteFunc(slices.Clone(ids), isUnstarted)
	if candidates := slices.Concat(closed, started, ids); len(candidates) > 0 {
		n.bind(task, candidates[0])
	}
	return nil
}

// isCounted reports whether a task counts even if the file has lost it.
func isCounted(task *record.Task) bool { return task.Closed != nil && task.Closed.StruckBy == 0 }

// goneTasks are the started tasks that no task of the file is bound to. Struck ones are left out.
func (n names) goneTasks() (gone []*record.Task) {
	for _, id := range slices.Sorted(maps.Keys(n.state.Tasks)) {
		task := n.state.Tasks[id]
		_, listed := n.roster.Tasks[id]
		if !listed && task.Shape != nil && (task.Closed == nil || isCounted(task)) {
			gone = append(gone, task)
		}
	}
	return gone
}

// followRenamedTasks binds a task that has exactly the tracks of a gone one, and asks where that is not enough.
func (n names) followRenamedTasks(unknown []*spec.Task) error {
	gone := n.goneTasks()
	for _, old := range gone {
		hasOtherTests := func(task *spec.Task) bool { return !hasSameTests(task, old) }
		heirs := slices.DeleteFunc(slices.Clone(unknown), hasOtherTests)
		if len(heirs) != 1 {
			continue
		}
		isRival := func(other *record.Task) bool { return other != old && hasSameTests(heirs[0], other) }
		hasRival := slices.ContainsFunc(gone, isRival)
		if !hasRival {
			n.bind(heirs[0], old.ID)
		}
	}
	for _, old := range n.goneTasks() {
		for _, task := range unknown {
			if n.taskIDs[task] == 0 && (old.Closed != nil || sharesTest(task, old)) {
				return renameQuestion("task", old.Identity.Name(), task.Name)
			}
		}
	}
	return nil
}

func renameQuestion(what, gone, added string) *Question {
	return &Question{
		Doubt: fmt.Sprintf("the file has lost the %s %q, which has results, and has a new %[1]s %[3]q. "+
			"Add one of these lines to the new [[%[1]s]]:", what, gone, added),
		Answers: []string{
			fmt.Sprintf("formerly = [%q]  # it is the same %s under a new name", gone, what),
			"formerly = []  # it is another " + what,
		},
	}
}

// contentsOf lists a task's tracks by their hashes, or its targets by their commands.
func contentsOf(task *spec.Task) (contents []string) {
	for _, test := range task.Tests {
		contents = append(contents, testContent(record.Test{Name: test.Name, Track: test.Track}))
	}
	return contents
}

func storedContents(task *record.Task) (contents []string) {
	for _, test := range task.InForce().Tests {
		contents = append(contents, testContent(test))
	}
	return contents
}

func hasSameTests(task *spec.Task, old *record.Task) bool {
	if task.Kind != old.InForce().Kind || len(task.Tests) != len(old.InForce().Tests) {
		return false
	}
	contents, oldContents := contentsOf(task), storedContents(old)
	slices.Sort(contents)
	slices.Sort(oldContents)
	return slices.Equal(contents, oldContents)
}

// sharesTest goes by a track's content and by its path, since a track may be mended as its task is renamed.
func sharesTest(task *spec.Task, old *record.Task) bool {
	known := map[string]bool{}
	for _, test := range old.InForce().Tests {
		known[test.Name] = true
		known[testContent(test)] = true
	}
	isKnown := func(test spec.Test) bool { return known[test.Name] || known[string(test.Track)] }
	return slices.ContainsFunc(task.Tests, isKnown)
}

// isRecorded reports whether the last start has seen just these teams and tasks, under these names.
func (n names) isRecorded() bool {
	if n.roster.TeamAliases != nil || n.roster.TaskAliases != nil {
		return false
	}
	recorded := record.Roster{Teams: map[record.TeamID]string{}, Tasks: map[record.TaskID]string{}}
	for id, team := range n.state.Teams {
		if team.Listed {
			recorded.Teams[id] = team.Name()
		}
	}
	for id, task := range n.state.Tasks {
		if task.Identity.Listed {
			recorded.Tasks[id] = task.Identity.Name()
		}
	}
	return maps.Equal(recorded.Teams, n.roster.Teams) && maps.Equal(recorded.Tasks, n.roster.Tasks)
}
