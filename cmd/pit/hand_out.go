package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"pitwall/sim/words"
	"pitwall/solverrun/trackfile"
)

func handOutCommand() *cobra.Command {
	var folder string
	cmd := &cobra.Command{
		Use:     "hand-out FOLDER -o NEW-FOLDER",
		Short:   "Copy a folder's tracks for the contestants, without notes and proofs",
		Example: "  pit hand-out season -o for-teams",
		Args:    arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			done, err := trackfile.HandOut(args[0], folder)
			if err != nil {
				return err
			}
			return printText(func(out io.Writer) { fmt.Fprintln(out, words.Printable(done)) })
		},
	}
	addOutputFlag(cmd, &folder, "the `FOLDER`, which must be new or empty")
	return cmd
}
