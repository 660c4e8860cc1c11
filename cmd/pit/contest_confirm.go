package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"pitwall/sim/words"
	"pitwall/solverrun/contest"
)

// confirmWholeSeason asks a person at a terminal before a plain start begins several tasks of a Grand Prix.
// A script is not asked.
func (r *contestRunner) confirmWholeSeason(board *contest.Board) error {
	request := r.options.Request
	isPlain := request.Tasks == nil && request.Ruling == nil && !r.rerun && !r.noRun && !r.watch
	if !isPlain || !term.IsTerminal(int(os.Stdin.Fd())) || !isTerminal(os.Stderr) {
		return nil
	}
	s, err := board.Standings(request.Provisional)
	if err != nil {
		return err
	}
	due := s.WeeksDueAtOnce()
	if due == nil {
		return nil
	}
	fmt.Fprintf(os.Stderr, "This starts %s at once. Go on? [y/N] ", words.Printable(words.Some(due, 5)))
	answer, _ := bufio.NewReader(os.Stdin).ReadString('\n') // no answer is a no
	if !strings.HasPrefix(strings.ToLower(answer), "y") {
		return errors.New("nothing was started; --task NAME starts one task")
	}
	return nil
}
