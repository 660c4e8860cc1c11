package main

import (
	"os"

	"github.com/spf13/cobra"

	"pitwall/solverrun"
	"pitwall/solverrun/builtin"
)

func solveCommand() *cobra.Command {
	limit := builtin.Limit()
	seed := uint64(0)
	cmd := &cobra.Command{
		Use:     "solve",
		Short:   "The built-in solver: a track on stdin, ever better routes on stdout",
		Example: "  pit solve --time 1s < easy.map | pit check easy.map -",
		Args:    arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			found, err := builtin.Serve(os.Stdin, os.Stdout, os.Stderr, limit, seed)
			if err == nil && !found {
				return errNotValid
			}
			return err
		},
	}
	timeUsage := "time limit; $" + solverrun.TimeVariable + " sets the default"
	cmd.Flags().Var(durationFlag{&limit, solverrun.ParseLimit}, "time", timeUsage)
	usage := "seed of the search; $" + solverrun.SeedVariable + " sets the default"
	cmd.Flags().Uint64Var(&seed, "seed", builtin.Seed(), usage)
	return cmd
}
