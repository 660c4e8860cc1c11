package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"pitwall/assets"
)

func starterCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "starter python|go|c++|snake",
		Short:     "Print the source of a starter solver, or of a snake bot",
		Example:   "  pit starter python > solver.py",
		Args:      arguments(1, 1),
		ValidArgs: []string{"python", "go", "c++", "snake"},
		RunE: func(cmd *cobra.Command, args []string) error {
			var source []byte
			if args[0] == "snake" {
				source = assets.SnakeBot()
			}
			for _, starter := range assets.Starters() {
				if strings.EqualFold(starter.Language, args[0]) {
					source = starter.Source()
				}
			}
			if source == nil {
				return fmt.Errorf("usage: %s", cmd.UseLine())
			}
			_, err := os.Stdout.Write(source)
			return err
		},
	}
}
