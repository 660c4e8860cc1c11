// Package solvers keeps the saved solvers and starts them: the Solvers tab and the toolbar's Run.
//
// The solvers and the conditions of a run are kept in the settings. [Solvers] edits them, turns a saved solver into
// a racing.Entrant, and hands entrants to the racing.Runner. The lab and the contest screens use the same Solvers.
package solvers

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"fyne.io/fyne/v2/container"

	"pitwall/editor/model/racing"
	"pitwall/editor/model/settings"
	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/render/logo"
	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/batch"
	"pitwall/solverrun/builtin"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/program"
)

// Solvers is the list of saved solvers, of which one is chosen. It belongs to the window's goroutine.
type Solvers struct {
	kit      *ui.Kit
	store    *settings.Store
	race     *racing.Race
	runner   *racing.Runner
	origin   func() lab.Origin
	last     []string // the names of those that ran last
	liveries map[settings.Solver]render.Livery
}

// New reruns the last solvers when their files change, if the settings say so.
func New(kit *ui.Kit, s *settings.Store, r *racing.Race, runner *racing.Runner, origin func() lab.Origin) *Solvers {
	solvers := &Solvers{kit: kit, store: s, race: r, runner: runner, origin: origin}
	solvers.liveries = map[settings.Solver]render.Livery{}
	runner.Watcher.Stale.Listen(solvers.rerunIfWanted)
	follow := func() { runner.Watcher.SetOn(s.Settings().Rerun) }
	s.Changed.Listen(follow)
	follow()
	return solvers
}

// All lists the built-in solver, which has no command, and then the saved ones.
func (s *Solvers) All() []settings.Solver {
	return slices.Concat([]settings.Solver{{Name: builtin.Name}}, s.store.Settings().Solvers)
}

func (s *Solvers) names() (names []string) {
	for _, solver := range s.All() {
		names = append(names, solver.Name)
	}
	return names
}

// chosen is an index into All.
func (s *Solvers) chosen() int { return max(0, slices.Index(s.names(), s.store.Settings().Chosen)) }

func (s *Solvers) update(change func(*settings.Settings)) { s.kit.ShowError(s.store.Update(change)) }

func (s *Solvers) choose(name string) {
	s.update(func(all *settings.Settings) { all.Chosen = name })
}

// Limit is the time limit of a run.
func (s *Solvers) Limit() time.Duration {
	return time.Duration(s.store.Settings().LimitMS) * time.Millisecond
}

// Options are those that the settings give a run.
func (s *Solvers) Options() racing.Options {
	chosen := s.store.Settings()
	return racing.Options{Limit: s.Limit(), Jobs: chosen.Jobs, Confine: chosen.Confine, Origin: s.origin()}
}

// AskJobs asks how many runs go at once.
func (s *Solvers) AskJobs() {
	cores := batch.DefaultJobs()
	jobs := min(cmp.Or(s.store.Settings().Jobs, cores), cores)
	label := fmt.Sprint("From 1 to ", cores)
	ui.Prompt(s.kit, "Runs at a time", label, strconv.Itoa(jobs), ui.Whole(1, cores), func(jobs int) error {
		if jobs == cores {
			jobs = 0 // so that it still means all of them on another computer
		}
		s.update(func(all *settings.Settings) { all.Jobs = jobs })
		return nil
	})
}

// AskLimit asks for the time limit.
func (s *Solvers) AskLimit() {
	apply := func(limit time.Duration) error {
		s.update(func(all *settings.Settings) { all.LimitMS = limit.Milliseconds() })
		return nil
	}
	ui.Prompt(s.kit, "Time limit", "Each run may take", s.Limit().String(), solverrun.ParseLimit, apply)
}

// livery reads a solver's logo once, and complains once if it cannot.
func (s *Solvers) livery(index int) render.Livery {
	solver := s.All()[index]
	livery, known := s.liveries[solver]
	if !known {
		var err error
		livery, err = logo.Livery(solver.Name, solver.Color, solver.Logo, index)
		s.liveries[solver] = livery
		s.kit.ShowError(err)
	}
	return livery
}

// Entrant readies the solver at an index of All.
func (s *Solvers) Entrant(index int) (racing.Entrant, error) {
	solver := s.All()[index]
	entrant := racing.Entrant{Livery: s.livery(index)}
	if index == 0 {
		entrant.Builtin = true
		return entrant, nil
	}
	var build program.Command
	var err error
	entrant.Run, err = program.ParseSolver(solver.Command, solver.Dir)
	if err == nil && solver.Build != "" {
		build, err = program.ParseCommand(solver.Build, solver.Dir)
	}
	if err != nil {
		return entrant, fmt.Errorf("%s: %w", solver.Name, err)
	}
	entrant.Build = build.Args
	return entrant, nil
}

func (s *Solvers) start(names []string) {
	if err := s.race.Track().Raceable(); err != nil {
		s.kit.ShowError(err)
		return
	}
	var entrants []racing.Entrant
	for index, name := range s.names() {
		if slices.Contains(names, name) {
			entrant, err := s.Entrant(index)
			if err != nil {
				s.kit.ShowError(err)
				return
			}
			entrants = append(entrants, entrant)
		}
	}
	if len(entrants) > 0 {
		s.last = names
		s.runner.Start(entrants, s.Options())
	}
}

// SetVariables puts variables, each NAME=VALUE, into the command of the solver with a name.
func (s *Solvers) SetVariables(name string, variables []string) {
	s.update(func(all *settings.Settings) {
		for i, solver := range all.Solvers {
			command, err := program.ParseSolver(solver.Command, solver.Dir)
			if err == nil && solver.Name == name {
				command.Env = append(program.WithoutVariables(command.Env, variables), variables...)
				all.Solvers[i].Command = command.Line()
			}
		}
	})
}

// Chosen readies the chosen solver.
func (s *Solvers) Chosen() (racing.Entrant, error) { return s.Entrant(s.chosen()) }

// Run races the chosen solver.
func (s *Solvers) Run() { s.start([]string{s.names()[s.chosen()]}) }

// Forget keeps the solvers that ran on the last track from being rerun on a new one.
func (s *Solvers) Forget() { s.last = nil }

// rerunIfWanted races the last solvers again, if that is switched on.
func (s *Solvers) rerunIfWanted() {
	if s.store.Settings().Rerun && len(s.last) > 0 {
		s.start(s.last)
	}
}

// Choices adds a ticked check box for each solver to a form. ticked returns the names of those that are ticked
// then, or an error if none is.
func (s *Solvers) Choices(form *ui.Form) (ticked func() ([]string, error)) {
	chosen := s.addChoices(form, "Solvers", true)
	return func() ([]string, error) {
		if chosen() == nil {
			return nil, fmt.Errorf("tick at least one of the %s", words.Count(len(s.names()), "solver"))
		}
		return chosen(), nil
	}
}

// OptionalChoices is Choices with none ticked at first, and none needed.
func (s *Solvers) OptionalChoices(form *ui.Form, label string) (ticked func() []string) {
	return s.addChoices(form, label, false)
}

func (s *Solvers) addChoices(form *ui.Form, label string, isTicked bool) (ticked func() []string) {
	names := s.names()
	boxes := container.NewVBox()
	ticks := slices.Repeat([]bool{isTicked}, len(names))
	for i, name := range names {
		boxes.Add(form.NewCheck(name, &ticks[i]))
	}
	form.Add(label, ui.Sized(0, min(boxes.MinSize().Height, 160), container.NewVScroll(boxes)))
	return func() (chosen []string) {
		for i, name := range names {
			if ticks[i] {
				chosen = append(chosen, name)
			}
		}
		return chosen
	}
}

// RunSeveral asks which solvers are to race each other.
func (s *Solvers) RunSeveral() {
	form := s.kit.NewForm()
	ticked := s.Choices(form)
	form.Show("Race several solvers", "Race", func() error {
		names, err := ticked()
		if err != nil {
			return err
		}
		s.start(names)
		return nil
	})
}
