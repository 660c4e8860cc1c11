package main

import (
	"errors"
	"strconv"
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

// jobsFlag takes a number of at least 1. Its value stays 0 if the flag is not given.
type jobsFlag struct{ value *int }

func (f jobsFlag) String() string { return strconv.Itoa(*f.value) }
func (f jobsFlag) Type() string   { return "int" }

func (f jobsFlag) Set(text string) (err error) {
	*f.value, err = strconv.Atoi(text)
	if err != nil || *f.value < 1 {
		return errors.New("it must be a whole number of at least 1")
	}
	return nil
}

func addJobsFlag(cmd *cobra.Command, jobs *int) {
	cmd.Flags().Var(jobsFlag{jobs}, "jobs", "runs at a time, each on its own cores (default: one for each core)")
}

// onceFlag refuses a second value, which would silently replace the first.
type onceFlag struct{ value *string }

func (f onceFlag) String() string { return *f.value }
func (f onceFlag) Type() string   { return "string" }

func (f onceFlag) Set(text string) error {
	if text == "" {
		return errors.New("it must not be empty")
	}
	if *f.value != "" {
		return errors.New("it may be given only once")
	}
	*f.value = text
	return nil
}
