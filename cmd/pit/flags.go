package main

import (
	"time"

	"github.com/spf13/cobra"
)

// durationFlag takes "5" for five seconds, as well as "5s".
type durationFlag struct {
	value *time.Duration
	parse func(string) (time.Duration, error)
}

func (f durationFlag) String() string { return f.value.String() }
func (f durationFlag) Type() string   { return "duration" }

func (f durationFlag) Set(text string) (err error) {
	*f.value, err = f.parse(text)
	return err
}

// offer makes the shell complete a flag's values.
func offer(cmd *cobra.Command, flag string, values ...string) {
	// This fails only for an unknown flag, which the completion test would show.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
