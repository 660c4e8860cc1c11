// Pit is Pitwall's command line: it checks routes, runs solvers and contests, and draws pictures.
//
// Each command has a file of its name, with a function such as checkCommand that declares its flags;
// rootCommand lists them all. A command only reads its flags, calls a package of sim, solverrun or render, and
// prints what comes back. Results go to stdout through printText or printJSON, and messages to stderr through
// say. A command that returns errNotValid ends with status 1, and any other error with status 2.
//
// The types whose names end in JSON are the output of --json, and docs/json.md must name each of their keys.
// The scripts in testdata test the commands, and docs_test.go runs the examples of the manual.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"pitwall/assets"
	"pitwall/solverrun"
	"pitwall/solverrun/builtin"
	"pitwall/solverrun/disk"
)

// errNotValid ends the program with status 1. The verdict has been printed already.
var errNotValid = errors.New("not every verdict is valid")

var errInterrupted = errors.New("interrupted")

func main() {
	builtin.ServeIfAsked()
	err := rootCommand().Execute()
	if errors.Is(err, errNotValid) {
		os.Exit(1)
	}
	if err != nil {
		say("pit: " + err.Error())
		os.Exit(2)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "pit",
		Short: "Check routes, run solvers and contests, and draw races",
		Long: "Check routes, run solvers and contests, and draw races.\n\n" +
			"Exit status: 0 for success, 1 if a verdict is not valid, 2 if the command could not do its job.",
		Version: assets.Version, SilenceErrors: true, SilenceUsage: true,
		PersistentPreRun: func(*cobra.Command, []string) { disk.RemoveLeftovers() },
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(
		checkCommand(), runCommand(), historyCommand(), compareCommand(), tuneCommand(), renderCommand(),
		solveCommand(), genCommand(), improveCommand(), handOutCommand(),
		contestCommand(), submitCommand(), serveCommand(), juryCommand(), showCommand(), standingsCommand(),
		snakeCommand(), starterCommand(),
	)
	return root
}

// interruptible returns a context that ends when a signal asks pit to end. A command that starts processes
// needs it to stop them, since they do not get the terminal's signals.
func interruptible() (context.Context, context.CancelFunc) {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a closed stdout is then an error, not a sudden end
	return signal.NotifyContext(context.Background(), solverrun.EndSignals()...)
}

// arguments accepts from least to most of them, and otherwise shows the command's form.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if cmd.HasSubCommands() && len(args) > most {
			return fmt.Errorf("%s has no command %q; see %[1]s --help", cmd.CommandPath(), args[0])
		}
		if len(args) < least || len(args) > most {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		return nil
	}
}
