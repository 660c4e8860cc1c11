package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/program"
)

// solverFlags are those that pit run and pit tune share.
type solverFlags struct {
	lab.Subject
	warmup time.Duration
	build  string
	// settings are the words of --set, and given the tracks and folders.
	settings, given []string
}

func (f *solverFlags) addTo(cmd *cobra.Command, setUsage string) {
	f.Limit = confine.DefaultTime
	f.warmup = confine.DefaultWarmup
	flags := cmd.Flags()
	flags.Var(durationFlag{&f.Limit, solverrun.ParseLimit}, "time", "time limit of each run")
	flags.Var(durationFlag{&f.warmup, solverrun.ParseDuration}, "warmup",
		"longest wait for the solver to be ready to read")
	addJobsFlag(cmd, &f.Jobs)
	flags.Var(onceFlag{&f.build}, "build", "run this `COMMAND` first, without a shell")
	flags.StringArrayVar(&f.settings, "set", nil, setUsage)
	flags.IntVar(&f.Repeats, "repeat", 1, "race each track `N` times, with 1 to N in $"+solverrun.SeedVariable)
}

// parse takes the tracks before the dashes, and the solver after them. Without any, that is the built-in one.
func (f *solverFlags) parse(cmd *cobra.Command, args []string) (err error) {
	f.given = args
	f.Program = program.Program{Builtin: true}
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		f.given = args[:dash]
		f.Program = program.Program{Run: program.Command{Args: args[dash:]}}
	}
	switch {
	case len(f.given) == 0 || len(f.Run.Args) == 0 && !f.Builtin:
		return fmt.Errorf("usage: %s", cmd.UseLine())
	case f.Repeats < 1 || f.Repeats > lab.MaxRepeats:
		return fmt.Errorf("--repeat must be from 1 to %s", words.Number(lab.MaxRepeats))
	case f.Builtin && (f.build != "" || f.settings != nil):
		return fmt.Errorf("--build and --set need a solver of yours; name it after --")
	case f.Builtin && slices.ContainsFunc(f.given, isProgramFile):
		return errors.New("the solver goes after two dashes, as in: tracks -- ./solver")
	case f.Builtin:
		return nil
	}
	if f.build != "" {
		build, err := program.ParseCommand(f.build, "")
		if err != nil {
			return fmt.Errorf("--build: %w", err)
		}
		f.Build = build.Args
	}
	f.Run, err = f.Run.WithVariables()
	return err
}

// isProgramFile is true for code, and for an executable file without an extension, unless it is a track.
func isProgramFile(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	if !program.IsCode(path) && (filepath.Ext(path) != "" || info.Mode()&0o100 == 0) {
		return false
	}
	_, err = disk.ReadTrack(path)
	return err != nil
}
