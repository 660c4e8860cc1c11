package contest

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"pitwall/solverrun/archive"
	"pitwall/solverrun/contest/inbox"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/language"
	"pitwall/solverrun/program"
)

// commandsFor takes those that are given, else those that the language table finds, else the team's last.
// A hand-in has none.
func (d Desk) commandsFor(
	team string, task *spec.Task, given language.Commands, parcel *inbox.Parcel, bounds program.Bounds,
) (language.Commands, error) {
	files, err := program.Inspect(parcel.Path, bounds)
	switch {
	case err != nil:
		return given, err
	case len(files) == 0:
		return given, errors.New("it holds no file")
	case task != nil && task.Kind != spec.SolverTask:
		return given, checkHandIn(task, given, slices.Collect(maps.Keys(files)))
	case given.Run != nil:
		return given, nil
	}
	proposal, err := language.Propose(files)
	found := proposal.Commands
	last := d.lastCommands(team)
	passesMakefileOver := last.Build != nil && !language.IsMake(last.Build) && language.HasMakefile(files)
	if err != nil && !passesMakefileOver && canBeMeant(last, files) {
		found = last
	}
	if found.Run == nil {
		return given, withAdvice(err, files)
	}
	if given.Build != nil {
		found.Build = given.Build
	}
	return found, nil
}

// withAdvice says what to do about an entry for which no commands were found.
func withAdvice(cause error, files fstest.MapFS) error {
	names := slices.Sorted(maps.Keys(files))
	if inner := slices.IndexFunc(names, archive.Is); inner >= 0 && !slices.ContainsFunc(names, program.IsCode) {
		return fmt.Errorf("it holds another archive, %s; send that one itself", names[inner])
	}
	const advice = "A Makefile at the top, with the targets build and run, always works. " +
		"The organiser can also give the commands"
	return fmt.Errorf("%w. %s", cause, advice)
}

// canBeMeant is false for commands that name code which some files lack, and for files that hold no program at all.
func canBeMeant(commands language.Commands, files fstest.MapFS) bool {
	namesAFile := false
	for _, word := range slices.Concat(commands.Build, commands.Run) {
		isThere := files[path.Clean(word)] != nil
		isMade := commands.Build != nil && filepath.Ext(word) == ".jar"
		if program.IsCode(word) && !isThere && !isMade {
			return false
		}
		namesAFile = namesAFile || isThere
	}
	return namesAFile || slices.ContainsFunc(slices.Collect(maps.Keys(files)), program.IsCode)
}

func checkHandIn(task *spec.Task, given language.Commands, names []string) error {
	if given.Run != nil || given.Build != nil {
		return fmt.Errorf("task %s takes %s, and no commands", task.Name, task.Kind)
	}
	isRoute := func(name string) bool { return strings.Contains(strings.ToLower(name), disk.RouteExtension) }
	if !slices.ContainsFunc(names, isRoute) {
		return errors.New("it holds no " + disk.RouteExtension + " file")
	}
	return nil
}

// lastCommands are those of the team's last receipt that stands and has any, or else those of its program in the file.
func (d Desk) lastCommands(team string) language.Commands {
	for _, receipt := range slices.Backward(d.Board.File.Receipts) {
		if receipt.Run != nil && !d.isUndone(receipt) && d.TeamOf(receipt.Team) == team {
			return language.Commands{Build: receipt.Build, Run: receipt.Run}
		}
	}
	for _, written := range d.Board.File.Written.Teams {
		if written.Name == team {
			return language.Commands{Build: written.Build, Run: written.Run}
		}
	}
	return language.Commands{}
}

// CommandLines says how a receipt's program is built and run.
func CommandLines(receipt inbox.Receipt) (lines []string) {
	if receipt.Build != nil {
		lines = append(lines, "build: "+program.Command{Args: receipt.Build}.String())
	}
	if receipt.Run != nil {
		lines = append(lines, "run: "+program.Command{Args: receipt.Run}.String())
	}
	return lines
}
