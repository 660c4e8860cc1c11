package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"pitwall/sim/words"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
	"pitwall/solverrun/project"
)

func diffCommand() *cobra.Command {
	return &cobra.Command{
		Use: "diff OLD NEW", Short: "Show how two versions differ in conditions and source", Args: arguments(2, 2),
		RunE: withHistory(func(h *openHistory, args []string) error {
			versions, err := h.find(args)
			if err != nil {
				return err
			}
			text, err := h.lab.Diff(versions[0], versions[1])
			if text == "" && err == nil {
				say(lab.NoDifference)
			}
			if isTerminal(os.Stdout) {
				text = words.PrintableLines(text)
			}
			return cmp.Or(printText(func(out io.Writer) { fmt.Fprint(out, text) }), err)
		}),
	}
}

// addOutputFlag adds a -o that must be given.
func addOutputFlag(cmd *cobra.Command, path *string, usage string) {
	cmd.Flags().VarP(onceFlag{path}, "output", "o", usage)
	_ = cmd.MarkFlagRequired("output") // it was just added
}

func restoreCommand() *cobra.Command {
	var folder string
	cmd := &cobra.Command{
		Use: "restore VERSION -o FOLDER", Short: "Write a version's source into a new folder", Args: arguments(1, 1),
		RunE: withVersion(func(h *openHistory, v *lab.Version, _ []string) error {
			files, err := h.lab.Restore(v, folder)
			if err != nil {
				return err
			}
			return printText(func(out io.Writer) {
				done := "Wrote " + words.Count(files, "file") + " of " + v.Name() + " to " + folder + "."
				fmt.Fprintln(out, words.Printable(done))
				printConditions(out, v)
			})
		}),
	}
	addOutputFlag(cmd, &folder, "the `FOLDER`, which must be new or empty")
	return cmd
}

func exportCommand() *cobra.Command {
	var path string
	cmd := &cobra.Command{
		Use:   "export [VERSION...] -o FILE",
		Short: "Pack versions for a team-mate; without any, all of this project",
		RunE: withHistory(func(h *openHistory, args []string) error {
			versions, err := h.find(args)
			if len(args) == 0 {
				versions = h.Of(h.project)
			}
			if err != nil || len(versions) == 0 {
				return cmp.Or(err, errors.New(h.project+" has no versions"))
			}
			slices.SortFunc(versions, func(a, b *lab.Version) int { return cmp.Compare(a.ID, b.ID) })
			exported, err := h.lab.Export(h.History, slices.Compact(versions), path)
			if err != nil {
				return err
			}
			return printText(func(out io.Writer) { fmt.Fprintln(out, words.Printable(exported.String())) })
		}),
	}
	addOutputFlag(cmd, &path, "the `FILE`, which is a zip")
	return cmd
}

func importCommand() *cobra.Command {
	return &cobra.Command{
		Use: "import FILE", Short: "Add a team-mate's versions to this project", Args: arguments(1, 1),
		RunE: withHistory(func(h *openHistory, args []string) error {
			all, err := h.lab.Import(args[0], h.project)
			if err != nil {
				return err
			}
			return printText(func(out io.Writer) {
				for _, each := range all {
					fmt.Fprintln(out, words.Printable(each.String()))
				}
			})
		}),
	}
}

func claimCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "claim OLD-FOLDER|VERSION...",
		Short: "Move the history of a folder that has moved, or some versions, into this folder's project",
		Args:  arguments(1, math.MaxInt),
		RunE: withHistory(func(h *openHistory, args []string) error {
			var versions []*lab.Version
			for _, name := range args {
				claimed, err := h.claimable(name)
				if err != nil {
					return err
				}
				versions = append(versions, claimed...)
			}
			root := project.At(".").Root
			if err := h.lab.Claim(root, versions); err != nil {
				return err
			}
			done := root + " has taken over " + words.Count(len(versions), "version") + "."
			return printText(func(out io.Writer) { fmt.Fprintln(out, words.Printable(done)) })
		}),
	}
}

// claimable is the versions of a project's former folder, or else one version.
func (h *openHistory) claimable(name string) ([]*lab.Version, error) {
	if versions := h.Of(disk.Real(name)); len(versions) > 0 {
		return versions, nil
	}
	version, err := h.Find(name, "")
	if err != nil {
		return nil, fmt.Errorf("%s is neither a project nor a version; pit history --all lists them", name)
	}
	return []*lab.Version{version}, nil
}
