package site

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
)

// Foreign lists the files in a folder that publishing would replace although Pitwall did not write them.
func Foreign(dir string) (paths []string) {
	for _, name := range []string{spec.PageName, spec.StandingsName, spec.RunsName} {
		if path := filepath.Join(dir, name); disk.Exists(path) && !spec.IsPublished(path) {
			paths = append(paths, path)
		}
	}
	return append(paths, foreignFilesIn(filepath.Join(dir, spec.PagesName))...)
}

// Write puts pages that need no server, and two CSV files, into a folder. The caller must have
// settled what becomes of Foreign files. What a freeze hides stays out.
func Write(
	ctx context.Context, board *contest.Board, s *contest.Standings, liveries Liveries, dir string,
	progress func(done float64),
) error {
	public, err := s.Public()
	if err != nil {
		return err
	}
	frame := NewFrame(board.File.Name, false)
	frame.Date = time.Now().Format("2 January 2006, 15:04 MST")
	p, err := NewPages(board, public, liveries, frame)
	if err != nil {
		return err
	}
	folder, err := newPagesFolder(dir)
	if err != nil {
		return err
	}
	defer folder.discard()
	var index []byte
	jobs := []func() error{func() (err error) {
		index, err = p.index()
		return err
	}}
	for _, part := range p.parts {
		jobs = append(jobs, func() error { return folder.add(part) })
	}
	if err := runAll(ctx, jobs, progress); err != nil {
		return err
	}
	if err := p.RecordPublication(); err != nil {
		return err
	}
	if err := folder.commit(); err != nil {
		return err
	}
	return errors.Join(
		disk.Write(filepath.Join(dir, spec.PageName), index),
		disk.Write(filepath.Join(dir, spec.StandingsName), encodeCSV(TableOf(public))),
		disk.Write(filepath.Join(dir, spec.RunsName), encodeCSV(runRows(public))))
}

func runAll(ctx context.Context, jobs []func() error, progress func(done float64)) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	var done atomic.Int64
	for _, job := range jobs {
		group.Go(func() error {
			defer done.Add(1)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			return job()
		})
		progress(float64(done.Load()) / float64(len(jobs)))
	}
	return group.Wait()
}
