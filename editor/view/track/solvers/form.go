package solvers

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pitwall/assets"
	"pitwall/editor/model/settings"
	"pitwall/editor/ui"
	"pitwall/render"
	"pitwall/render/logo"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/language"
	"pitwall/solverrun/program"
	"pitwall/solverrun/project"
)

func checkCommand(line string) error {
	_, err := program.ParseCommand(line, "")
	return err
}

func checkSolver(line string) error {
	_, err := program.ParseSolver(line, "")
	return err
}

func optional(check func(string) error) func(string) error {
	return func(text string) error {
		if strings.TrimSpace(text) == "" {
			return nil
		}
		return check(text)
	}
}

// CommandInputs adds a command and its working folder to a form. Choosing a file fills in both.
// Unless setBuild is nil, a source file gets its language's commands, and setBuild the one that builds it.
func CommandInputs(kit *ui.Kit, form *ui.Form, line, dir string, setBuild func(string)) (command, folder *ui.Entry) {
	command = form.Browse("Command", line, checkSolver, func(*ui.Entry) {
		kit.StartIn(folder.Text)
		kit.PickFile("Choose the program or script", ui.AnyFile(), func(path string) {
			if setBuild == nil {
				command.SetText(program.CommandFor(path).String())
				folder.SetText(filepath.Dir(path))
				return
			}
			solver := solverFor(path)
			command.SetText(solver.Command)
			folder.SetText(solver.Dir)
			if solver.Build != "" {
				setBuild(solver.Build)
			}
		})
	})
	command.PlaceHolder = "python3 solver.py"
	if dir == "" {
		dir, _ = os.Getwd() // else the user fills it in
	}
	folder = form.Folder("Folder", dir, CheckFolder, "Choose the working folder")
	return command, folder
}

// solverFor has the commands and the folder for a program, a script or a source file.
func solverFor(path string) settings.Solver {
	proposed, dir := proposalFor(path)
	if proposed.Build == nil {
		return settings.Solver{Command: program.CommandFor(path).String(), Dir: filepath.Dir(path)}
	}
	return settings.Solver{
		Command: program.Command{Args: proposed.Run}.String(),
		Build:   program.Command{Args: proposed.Build}.String(),
		Dir:     dir,
	}
}

// proposalFor has no commands for a file that is no source. A project goes first: beside the file, or for compiled
// source the nearest one above it. dir is where the commands run.
func proposalFor(path string) (commands language.Commands, dir string) {
	dir = filepath.Dir(path)
	if !program.IsCode(path) {
		return commands, dir
	}
	for around := dir; around == dir || !project.IsCommonFolder(around); around = filepath.Dir(around) {
		if found, isOne := language.ProposeProject(os.DirFS(around)); isOne {
			return found.Commands, around
		}
		isTop := around == filepath.Dir(around) || disk.Exists(filepath.Join(around, ".git"))
		if isTop || program.IsScript(path) {
			break
		}
	}
	proposal, _ := program.ProposeFor(filepath.Base(path), disk.Head(path, 1<<20)) // it then has none
	return proposal.Commands, dir
}

// CheckFolder accepts the path of a folder that exists.
func CheckFolder(path string) error {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return errors.New("there is no such folder")
	}
	return nil
}

// Add asks for a new solver and chooses it.
func (s *Solvers) Add() { s.edit("Add a solver", settings.Solver{}) }

// AddFile is Add, with the commands for a file filled in.
func (s *Solvers) AddFile(path string) {
	path, _ = filepath.Abs(path)
	s.edit("Add a solver", solverFor(path))
}

func (s *Solvers) edit(title string, old settings.Solver) {
	form := s.kit.NewForm()
	var build *ui.Entry
	command, folder := CommandInputs(s.kit, form, old.Command, old.Dir, func(line string) { build.SetText(line) })
	build = form.Entry("Build first", old.Build, optional(checkCommand))
	name := form.Entry("Team name", old.Name, func(name string) error {
		name = strings.TrimSpace(name)
		if name != old.Name && slices.Contains(s.names(), name) {
			return errors.New("another solver has this name")
		}
		return nil
	})
	color := form.Entry("Colour", old.Color, optional(ui.Into(new(render.Color), render.ParseColor)))
	picture := form.Browse("Logo", old.Logo, nil, func(entry *ui.Entry) {
		s.kit.PickFile("Choose a logo", ui.Only("pictures", logo.Extensions()...), entry.SetText)
	})
	build.PlaceHolder = "optional, such as make"
	name.PlaceHolder = "optional"
	color.PlaceHolder = "optional, such as #1e88e5"
	picture.PlaceHolder = "optional"
	form.Show(title, "OK", func() error {
		solver := settings.Solver{
			Name:    strings.TrimSpace(name.Text),
			Command: command.Text,
			Build:   strings.TrimSpace(build.Text),
			Color:   color.Text,
		}
		solver.Dir, _ = filepath.Abs(folder.Text)
		if picture.Text != "" {
			solver.Logo = disk.Resolve(solver.Dir, picture.Text)
		}
		s.save(old.Name, solver)
		return nil
	})
}

// completed gives a bare script its interpreter, and a solver without a name that of its file.
// A solver whose command cannot be parsed is returned as it is.
func completed(solver settings.Solver) settings.Solver {
	parsed, err := program.ParseSolver(solver.Command, solver.Dir)
	if err != nil {
		return solver
	}
	if len(parsed.Args) == 1 && disk.Exists(disk.Resolve(solver.Dir, parsed.Args[0])) {
		if run := program.CommandFor(parsed.Args[0]); len(run.Args) > 1 || run.Dir == "." {
			run.Args[len(run.Args)-1] = run.Dir + "/" + filepath.Base(parsed.Args[0])
			run.Env = parsed.Env
			solver.Command = run.Line()
		}
	}
	files := slices.Concat(parsed.Args[:1], parsed.Files())
	solver.Name = cmp.Or(solver.Name, disk.Stem(files[len(files)-1]))
	return solver
}

// save puts a solver in the place of the one with the old name, or at the end, and chooses it.
func (s *Solvers) save(oldName string, solver settings.Solver) {
	solver = completed(solver)
	for n, base := 2, solver.Name; solver.Name != oldName && slices.Contains(s.names(), solver.Name); n++ {
		solver.Name = fmt.Sprint(base, " ", n)
	}
	clear(s.liveries)
	s.update(func(all *settings.Settings) {
		all.Chosen = solver.Name
		at := slices.IndexFunc(all.Solvers, func(saved settings.Solver) bool { return saved.Name == oldName })
		if at >= 0 {
			all.Solvers[at] = solver
		} else {
			all.Solvers = append(all.Solvers, solver)
		}
	})
	s.livery(s.chosen())
}

func (s *Solvers) remove(name string) {
	remove := func() {
		s.update(func(all *settings.Settings) {
			all.Solvers = slices.DeleteFunc(all.Solvers, func(saved settings.Solver) bool { return saved.Name == name })
		})
	}
	s.kit.Ask("Remove the solver?", name+" is taken off the list. Its files stay.",
		ui.Choice{Label: "Cancel"}, ui.Choice{Label: "Remove", Do: remove})
}

// WriteStarter asks for a language and a folder, writes that starter solver there and chooses it.
func (s *Solvers) WriteStarter() {
	starters := assets.Starters()
	var languages []string
	for _, starter := range starters {
		languages = append(languages, starter.Language)
	}
	starter := starters[0]
	form := s.kit.NewForm()
	form.Choice("Language", languages, slices.Index(languages, starter.Language), func(i int) { starter = starters[i] })
	dir, _ := filepath.Abs("my-solver")
	folder := form.Folder("Folder", dir, nil, "Choose a folder for the solver")
	form.Show("Write a starter solver", "Write", func() error {
		path, _ := filepath.Abs(filepath.Join(folder.Text, starter.File))
		if disk.Exists(path) {
			return fmt.Errorf("%s exists already; choose another folder", starter.File)
		}
		if err := disk.WriteWithFolders(path, starter.Source()); err != nil {
			return err
		}
		solver := settings.Solver{
			Name:    starter.Language + " starter",
			Command: "./solver",
			Build:   starter.Build,
			Dir:     filepath.Dir(path),
		}
		if starter.Build == "" {
			solver.Command = program.CommandFor(path).String()
		}
		s.save("", solver)
		s.kit.Say("Wrote " + path + ". Press Run to race it.")
		return nil
	})
}
