package contest

import (
	"slices"
	"time"

	"pgregory.net/rapid"

	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
)

// This file has every kind of edit that the model's organiser makes.

// impossible ends an action that does not fit the present world. rapid's own Skip will not do,
// since it drops the action's draws from a replay, together with what the action has done so far.
type impossible string

func ifPossible(action func(*rapid.T)) func(*rapid.T) {
	return func(t *rapid.T) {
		defer func() {
			cause := recover()
			if _, isImpossible := cause.(impossible); cause != nil && !isImpossible {
				panic(cause)
			}
		}()
		action(t)
	}
}

func pick[T any](t *rapid.T, label string, items []T, fits func(T) bool) T {
	items = slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !fits(item) })
	if len(items) == 0 {
		panic(impossible("there is no " + label))
	}
	return items[rapid.IntRange(0, len(items)-1).Draw(t, label)]
}

func oneIn(t *rapid.T, count int, label string) bool {
	return rapid.IntRange(1, count).Draw(t, label) == count
}

func (m *model) anyTeam(t *rapid.T) *worldTeam {
	return pick(t, "team", m.teams, func(team *worldTeam) bool { return team.inFile })
}

func (m *model) anyTask(t *rapid.T) *worldTask {
	return pick(t, "task", m.tasks, func(task *worldTask) bool { return task.inFile })
}

func (m *model) anyBlock(t *rapid.T) *worldBlock {
	return pick(t, "block", m.blocks, func(*worldBlock) bool { return true })
}

// anyTrack notes that the track's task is edited.
func (m *model) anyTrack(t *rapid.T) (*worldTask, *worldTrack) {
	task := pick(t, "task", m.tasks, func(task *worldTask) bool { return task.inFile && task.kind != spec.TracksTask })
	m.of(task).trackEdits++
	return task, pick(t, "track", task.tracks, func(*worldTrack) bool { return true })
}

func (m *model) newFolder() *folder {
	return &folder{path: m.freshName("f"), content: m.freshName("p")}
}

func (m *model) newTrack() *worldTrack {
	content := m.freshName("h")
	return &worldTrack{name: m.freshName("t"), content: content, earlier: content, inFile: true}
}

func (m *model) addTeam(t *rapid.T) {
	if len(m.teams) == 4 {
		panic(impossible("enough teams"))
	}
	team := &worldTeam{name: m.freshName("Team "), inFile: true}
	if !oneIn(t, 4, "without a program") {
		team.own = m.newFolder()
	}
	m.teams = append(m.teams, team)
}

func (m *model) addTask(t *rapid.T) {
	if len(m.tasks) == 4 {
		panic(impossible("enough tasks"))
	}
	task := &worldTask{name: m.freshName("Task "), inFile: true, points: 1, maxTracks: 1, target: m.newFolder()}
	kinds := []spec.Kind{spec.SolverTask, spec.SolverTask, spec.RoutesTask, spec.TracksTask}
	task.kind = rapid.SampledFrom(kinds).Draw(t, "kind")
	task.hasSample = task.kind == spec.SolverTask && m.system == score.Olympiad && rapid.Bool().Draw(t, "sample")
	task.final = m.drawFinality(t)
	task.tracks = []*worldTrack{m.newTrack(), m.newTrack()}
	if len(m.tasks) > 0 && oneIn(t, 3, "reuses tracks") {
		task.tracks = nil
		for _, track := range m.tasks[len(m.tasks)-1].tracks {
			task.tracks = append(task.tracks, new(*track))
		}
		task.formerly = []string{} // otherwise it may rightly be taken for that task
	}
	m.tasks = append(m.tasks, task)
}

func (m *model) drawFinality(t *rapid.T) spec.Finality {
	if m.isCalm {
		return spec.NeverFinal
	}
	finalities := []spec.Finality{spec.DefaultFinality, spec.DefaultFinality, spec.Final, spec.NeverFinal}
	return rapid.SampledFrom(finalities).Draw(t, "final")
}

func drawTime(t *rapid.T) time.Duration {
	return time.Duration(rapid.IntRange(1, 5).Draw(t, "minute")) * time.Minute
}

func (m *model) drawRoutes(t *rapid.T, task *worldTask, files *folder) {
	files.routes = nil
	for _, track := range task.tracks {
		if task.kind == spec.RoutesTask && rapid.Bool().Draw(t, "has the route") {
			files.routes = append(files.routes, track.name)
		}
	}
}

func (m *model) addBlock(t *rapid.T) {
	block := &worldBlock{team: m.anyTeam(t), task: m.anyTask(t), at: drawTime(t), folder: m.newFolder(), inFile: true}
	m.drawRoutes(t, block.task, block.folder)
	m.blocks = append(m.blocks, block)
}

// resend hands in new files under an earlier block's name.
func (m *model) resend(t *rapid.T) {
	earlier := m.anyBlock(t)
	block := *earlier
	block.inFile = true
	for _, other := range m.blocks {
		block.at = max(block.at, other.at+time.Minute)
	}
	m.blocks = append(m.blocks, &block)
	if !m.isCalm {
		block.folder.content = m.freshName("p")
		m.drawRoutes(t, block.task, block.folder)
	}
}

func (m *model) changeProgram(t *rapid.T) {
	if m.isCalm {
		panic(impossible("no program changes"))
	}
	var folders []*folder
	for _, team := range m.teams {
		folders = append(folders, team.own, team.own)
	}
	for _, block := range m.blocks {
		folders = append(folders, block.folder)
	}
	for _, task := range m.tasks {
		folders = append(folders, task.target)
	}
	pick(t, "folder", folders, func(each *folder) bool { return each != nil }).content = m.freshName("p")
}

func (m *model) renameTeam(t *rapid.T) {
	team := m.anyTeam(t)
	team.formerly = append(team.formerly, team.name)
	team.name = m.freshName("Team ")
	m.realTeams[team.name] = team
}

// renameTask may forget formerly where the task is closed, since Pitwall must then find out or ask.
// A struck task is the exception: a ruling has ended it, so a new name without formerly is a new task.
func (m *model) renameTask(t *rapid.T) {
	task := m.anyTask(t)
	state := m.of(task)
	state.names = append(state.names, task.name)
	task.formerly = slices.Clone(state.names)
	if !state.isStarted {
		task.formerly = []string{}
	}
	if state.isClosed && !m.isStruck(task) && !m.hasTaskOutOfFile() && rapid.Bool().Draw(t, "forgets formerly") {
		task.formerly = nil
		state.forgotFormerly = true
	}
	task.name = m.freshName("Task ")
}

func (m *model) isStruck(task *worldTask) bool {
	for _, stored := range m.machine.history.State().Tasks {
		if stored.Closed != nil && stored.Closed.StruckBy != 0 && m.realTask(stored.Identity.Name()) == task {
			return true
		}
	}
	return false
}

func (m *model) hasTaskOutOfFile() bool {
	return slices.ContainsFunc(m.tasks, func(task *worldTask) bool { return !task.inFile || m.of(task).forgotFormerly })
}

func (m *model) toggleTask(t *rapid.T) {
	task := pick(t, "task", m.tasks, func(*worldTask) bool { return true })
	others := slices.ContainsFunc(m.tasks, func(other *worldTask) bool { return other != task && other.inFile })
	if !others || slices.ContainsFunc(m.tasks, func(each *worldTask) bool { return m.of(each).forgotFormerly }) {
		panic(impossible("the task must stay"))
	}
	task.inFile = !task.inFile
	for _, other := range m.tasks { // a task that has this one's tracks must say that it is not this one
		if other.formerly == nil && (oneIn(t, 2, "says that it is new") || sharesTrack(other, task)) {
			other.formerly = []string{}
		}
	}
}

func sharesTrack(a, b *worldTask) bool {
	return a != b && slices.ContainsFunc(a.tracks, func(track *worldTrack) bool {
		isAlike := func(other *worldTrack) bool { return other.name == track.name || other.content == track.content }
		return slices.ContainsFunc(b.tracks, isAlike)
	})
}

func (m *model) toggleTeam(t *rapid.T) {
	team := pick(t, "team", m.teams[1:], func(*worldTeam) bool { return true })
	team.inFile = !team.inFile
}

func (m *model) toggleTrack(t *rapid.T) {
	task, track := m.anyTrack(t)
	if !track.inFile || len(task.listedTracks()) > 1 {
		track.inFile = !track.inFile
	}
}

func (m *model) addTrack(t *rapid.T) {
	task, other := m.anyTrack(t)
	if len(task.tracks) == 4 {
		panic(impossible("enough tracks"))
	}
	track := m.newTrack()
	if oneIn(t, 4, "is a copy") {
		track.content = other.content
		m.of(task).hasTwins = true
	}
	task.tracks = append(task.tracks, track)
}

func (m *model) editTrack(t *rapid.T) {
	_, track := m.anyTrack(t)
	content := m.freshName("h")
	if rapid.Bool().Draw(t, "goes back") {
		content = track.earlier
	}
	track.earlier = track.content
	track.content = content
}

func (m *model) swapTrackNames(t *rapid.T) {
	task, track := m.anyTrack(t)
	other := pick(t, "other track", task.tracks, func(other *worldTrack) bool { return other != track })
	track.name, other.name = other.name, track.name
}

func (m *model) edits() map[string]func(*rapid.T) {
	return map[string]func(*rapid.T){
		"add a team":     m.addTeam,
		"toggle a team":  m.toggleTeam,
		"rename a team":  m.renameTeam,
		"add a task":     m.addTask,
		"toggle a task":  m.toggleTask,
		"rename a task":  m.renameTask,
		"edit final":     func(t *rapid.T) { m.anyTask(t).final = m.drawFinality(t) },
		"edit points":    func(t *rapid.T) { m.anyTask(t).points ^= 3 },
		"edit maxTracks": func(t *rapid.T) { m.anyTask(t).maxTracks ^= 3 },
		"edit time":      func(*rapid.T) { m.limit = 3*time.Second - m.limit },
		"edit allow":     func(t *rapid.T) { m.access = rapid.SampledFrom([]spec.Access{"", "LIB"}).Draw(t, "allow") },
		"add a track":    m.addTrack,
		"toggle a track": m.toggleTrack,
		"edit a track":   m.editTrack,
		"swap tracks":    m.swapTrackNames,
		"rename a track": func(t *rapid.T) {
			_, track := m.anyTrack(t)
			track.name = m.freshName("t")
		},
		"add a block":      m.addBlock,
		"resend":           m.resend,
		"change a program": m.changeProgram,
		"toggle a block": func(t *rapid.T) {
			block := m.anyBlock(t)
			block.inFile = !block.inFile
			block.folder.isShuffled = true
		},
		"retime a block": func(t *rapid.T) {
			block := m.anyBlock(t)
			block.at = drawTime(t)
			block.folder.isShuffled = true
		},
		"move a folder": func(t *rapid.T) {
			files := m.anyBlock(t).folder
			files.path = m.freshName("f")
			files.isShuffled = true
		},
		"toggle the compiler": func(*rapid.T) { m.machine.lacksCompiler = !m.machine.lacksCompiler },
	}
}
