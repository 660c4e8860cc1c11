package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"pitwall/render/site"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
)

type rehearsalJSON struct {
	Name      string              `json:"name"`
	Rehearsal []contest.Rehearsal `json:"rehearsal"`
}

func (r *contestRunner) runRehearsal(ctx context.Context) error {
	board, err := site.Open(r.path)
	if err != nil {
		return err
	}
	defer board.Close()
	options := r.options
	options.Say = say
	rehearsals, err := board.Rehearse(ctx, options)
	if ctx.Err() != nil {
		return errInterrupted
	}
	if err != nil {
		return err
	}
	if r.asJSON {
		err = printJSON(rehearsalJSON{Name: board.File.Name, Rehearsal: rehearsals})
	} else {
		err = printText(func(out io.Writer) { printRehearsals(out, rehearsals) })
	}
	if err != nil {
		return err
	}
	return rehearsalStatus(rehearsals)
}

func printRehearsals(out io.Writer, rehearsals []contest.Rehearsal) {
	for _, each := range rehearsals {
		fate := tint(each.Fate.Title(), each.Fate == contest.Ready)
		fmt.Fprintf(out, "%s: %s. %s\n", words.Printable(each.Who()), fate, words.Printable(each.Message))
		if output := each.Excerpt("  | "); output != "" {
			fmt.Fprintln(out, output)
		}
	}
}

func rehearsalStatus(rehearsals []contest.Rehearsal) error {
	if slices.ContainsFunc(rehearsals, func(each contest.Rehearsal) bool { return each.Fate == contest.NotTried }) {
		return errors.New("this computer could not try every program")
	}
	if slices.ContainsFunc(rehearsals, func(each contest.Rehearsal) bool { return each.Fate != contest.Ready }) {
		return errNotValid
	}
	return nil
}
