package judging

import (
	"context"

	"pitwall/render/site"
	"pitwall/solverrun/contest"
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
	file, err := site.Load(path)
	if err != nil {
		return nil, err
	}
	options := contest.Options{Jobs: jobs, Progress: func(done, total int) { progress(float64(done) / float64(total)) }}
	return contest.Rehearse(ctx, file, options)
}
