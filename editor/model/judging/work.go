package judging

import (
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"pitwall/render/site"
	"pitwall/sim/words"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/inbox"
	"pitwall/solverrun/program"
)

// The functions here are for other goroutines. Each opens the contest for itself, since the session
// closes its own Board whenever the file changes.

// Preview works out what a request would do.
func Preview(path string, request contest.Request) (contest.Preview, error) {
	board, err := site.Open(path)
	if err != nil {
		return contest.Preview{}, err
	}
	defer board.Close()
	return board.Preview(request)
}

// Publish writes the pages into a folder.
func Publish(ctx context.Context, path, dir string, progress func(done float64)) error {
	state, err := Read(path)
	if err != nil {
		return err
	}
	defer state.Board.Close()
	return site.Write(ctx, state.Board, state.Standings, state.Liveries, dir, progress)
}

// Rehearse tries every program, with so many runs at a time.
func Rehearse(ctx context.Context, path string, jobs int, progress func(done float64)) ([]contest.Rehearsal, error) {
	board, err := site.Open(path)
	if err != nil {
		return nil, err
	}
	defer board.Close()
	options := contest.Options{Jobs: jobs, Progress: func(done, total int) { progress(float64(done) / float64(total)) }}
	return board.Rehearse(ctx, options)
}

// CheckDelivery finds all that is wrong with one, but for its files.
func CheckDelivery(path string, delivery contest.Delivery) error {
	board, err := site.Open(path)
	if err != nil {
		return err
	}
	defer board.Close()
	_, _, err = board.NewDesk().Check(delivery)
	return err
}

// Taken is an entry that was taken in and tried.
type Taken struct {
	Receipt         inbox.Receipt
	Acknowledgement string
	Rehearsal       contest.Rehearsal
}

// TakeIn receives an entry and tries it. An error means that it was not received.
func TakeIn(ctx context.Context, path string, d contest.Delivery, entry string, log io.Writer) (Taken, error) {
	board, err := site.Open(path)
	if err != nil {
		return Taken{}, err
	}
	defer board.Close()
	desk := board.NewDesk()
	receipt, err := desk.ReceivePath(d, entry)
	if err != nil {
		return Taken{}, err
	}
	rehearsal, err := board.Try(ctx, receipt, log)
	if ctx.Err() != nil {
		err = errors.New("it is received, but its trial was cancelled")
	}
	if err != nil {
		rehearsal = contest.Rehearsal{Team: receipt.Team, Fate: contest.NotTried, Message: words.Sentence(err.Error())}
	}
	acknowledgement := strings.TrimSpace(desk.Acknowledge(receipt) + " " + desk.Twin(receipt))
	return Taken{Receipt: receipt, Acknowledgement: acknowledgement, Rehearsal: rehearsal}, nil
}

// Withdraw ends a team's own program.
func Withdraw(path, team string) error {
	board, err := site.Open(path)
	if err != nil {
		return err
	}
	defer board.Close()
	delivery := contest.Delivery{Team: team, Arrived: time.Now(), Withdraw: true}
	_, err = board.NewDesk().Receive(delivery, "", nil, program.Bounds{})
	return err
}
