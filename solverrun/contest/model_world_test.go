package contest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"pitwall/solverrun/confine"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
)

// world is an organiser's folder. Unlike the code under test, it knows what each thing really is,
// whatever it is named.
type world struct {
	system score.System
	limit  time.Duration
	access spec.Access
	teams  []*worldTeam
	tasks  []*worldTask
	blocks []*worldBlock
	// fresh counts up, and gives names and contents that nothing had before.
	fresh int
}

type worldTeam struct {
	name     string
	formerly []string
	inFile   bool
	// own is nil for a team without a program of its own.
	own *folder
}

type worldTask struct {
	name      string
	formerly  []string
	inFile    bool
	kind      spec.Kind
	final     spec.Finality
	points    int64
	maxTracks int
	hasSample bool
	tracks    []*worldTrack
	target    *folder
}

type worldTrack struct {
	name, content string
	inFile        bool
	// earlier is the content before the last edit.
	earlier string
}

type worldBlock struct {
	team   *worldTeam
	task   *worldTask
	at     time.Duration
	folder *folder
	inFile bool
}

// folder is a program or a hand-in.
type folder struct {
	path, content string
	// routes are the names of a hand-in's routes.
	routes []string
	// isShuffled means that its blocks were taken out or retimed, so that they may have changed places.
	isShuffled bool
}

// entrant is a team's own program in a task, or one block.
type entrant struct {
	task  *worldTask
	team  *worldTeam
	block *worldBlock
}

func (e entrant) folder() *folder {
	if e.block != nil {
		return e.block.folder
	}
	return e.team.own
}

func (e entrant) at() time.Duration {
	if e.block != nil {
		return e.block.at
	}
	return 0
}

func (w *world) freshName(prefix string) string {
	w.fresh++
	return fmt.Sprint(prefix, w.fresh)
}

func (t *worldTask) listedTracks() []*worldTrack {
	return slices.DeleteFunc(slices.Clone(t.tracks), func(track *worldTrack) bool { return !track.inFile })
}

// entrants are those of the file, in the order of their times.
func (w *world) entrants(task *worldTask) (entrants []entrant) {
	for _, team := range w.teams {
		if team.inFile && team.own != nil && task.kind == spec.SolverTask {
			entrants = append(entrants, entrant{task: task, team: team})
		}
	}
	for _, block := range w.blocks {
		if block.inFile && block.team.inFile && block.task == task {
			entrants = append(entrants, entrant{task, block.team, block})
		}
	}
	slices.SortStableFunc(entrants, func(a, b entrant) int { return cmp.Compare(a.at(), b.at()) })
	return entrants
}

// isLastOfItsFolder is false where a later block of the team names the same folder.
func (w *world) isLastOfItsFolder(e entrant) bool {
	all := w.entrants(e.task)
	later := all[slices.Index(all, e)+1:]
	hasSameFiles := func(other entrant) bool { return other.team == e.team && other.folder() == e.folder() }
	return !slices.ContainsFunc(later, hasSameFiles)
}

func (f *folder) manifest(isProgram bool) *program.Manifest {
	m := &program.Manifest{Files: []program.File{{Path: "content", Hash: f.content}}}
	if isProgram {
		m.Run = []string{"./solver"}
	}
	for _, name := range f.routes {
		m.Files = append(m.Files, program.File{Path: name + ".route", Hash: f.content + name})
	}
	return m
}

// written is a contest file as the world has it at one moment.
type written struct {
	file      *spec.Contest
	manifests map[*spec.Entry]*program.Manifest
	// teams and blocks say what an entry really is. A team's own program has no block.
	teams  map[*spec.Entry]*worldTeam
	blocks map[*spec.Entry]*worldBlock
}

func (w *world) write() written {
	out := written{
		file:      &spec.Contest{System: w.system, Access: w.access},
		manifests: map[*spec.Entry]*program.Manifest{},
		teams:     map[*spec.Entry]*worldTeam{},
		blocks:    map[*spec.Entry]*worldBlock{},
	}
	for _, team := range w.teams {
		if team.inFile {
			out.file.Teams = append(out.file.Teams, spec.Team{Name: team.name, Formerly: team.formerly})
		}
	}
	for _, task := range w.tasks {
		if task.inFile {
			out.file.Tasks = append(out.file.Tasks, w.writeTask(task, out))
		}
	}
	return out
}

func (t *worldTask) rules() (score.Rules, []score.Group) {
	rules := score.Rules{
		Places:     []int64{3 * t.points, 2, 1},
		Penalty:    20 * t.points,
		RunPenalty: 1,
		FirstBonus: []int64{5},
	}
	groups := []score.Group{{Name: "all", Points: 10 * t.points}}
	if t.hasSample {
		groups = append(groups, score.Group{Name: "sample", Sample: true})
	}
	return rules, groups
}

func (w *world) writeTask(task *worldTask, out written) *spec.Task {
	result := &spec.Task{Name: task.name, Formerly: task.formerly, Kind: task.kind, Final: task.final, Reveal: true}
	result.Rules, result.Groups = task.rules()
	limits := confine.Limits{Time: w.limit}
	if task.hasSample {
		content := "sample of " + results.TrackHash(task.target.path)
		result.Tests = append(result.Tests, spec.Test{Name: "sample.map", Group: 1, Track: content, Limits: limits})
	}
	for _, track := range task.listedTracks() {
		test := spec.Test{Name: track.name + ".map", Track: results.TrackHash(track.content), Limits: limits}
		result.Tests = append(result.Tests, test)
	}
	if task.kind == spec.TracksTask {
		target := new(spec.Entry)
		out.manifests[target] = task.target.manifest(true)
		result.MaxTracks = task.maxTracks
		result.Tests = []spec.Test{{Name: task.target.path, Target: target, Limits: limits}}
	}
	counts := map[*worldTeam]int{}
	for _, each := range w.entrants(task) {
		address := spec.Address{Folder: each.folder().path}
		entry := &spec.Entry{Owner: each.team.name, Origin: spec.Block, Address: address}
		if each.block == nil {
			entry.Origin = spec.OwnProgram
		}
		out.manifests[entry] = each.folder().manifest(task.kind == spec.SolverTask)
		out.teams[entry] = each.team
		out.blocks[entry] = each.block
		counts[each.team]++
		submission := &spec.Submission{Entry: entry, Task: task.name, At: each.at(), Number: counts[each.team]}
		result.Submissions = append(result.Submissions, submission)
	}
	return result
}

// outline is what a closed task must keep: its tests, conditions, rules, and who took part when.
type outline struct {
	Tests     []string
	Rules     string
	Entrants  map[string]int
	MaxTracks int
}

func outlineOf(kind spec.Kind, rules score.Rules, groups []score.Group, maxTracks int) outline {
	return outline{Rules: fmt.Sprint(kind, rules, groups), Entrants: map[string]int{}, MaxTracks: maxTracks}
}

func (o outline) equal(other outline) bool {
	sameShape := slices.Equal(o.Tests, other.Tests) && o.Rules == other.Rules && o.MaxTracks == other.MaxTracks
	return sameShape && maps.Equal(o.Entrants, other.Entrants)
}

func testLine(name string, track results.TrackHash, kind spec.Kind, limit time.Duration) string {
	if kind == spec.RoutesTask {
		limit = 0
	}
	return fmt.Sprint(name, " ", track, " ", limit)
}
