package site

import (
	"cmp"
	"context"
	"image"
	"time"

	"pitwall/render/export"
	"pitwall/render/show"
	"pitwall/solverrun/contest"
)

// DefaultRaceTime is how long a race of a show takes.
const DefaultRaceTime = 20 * time.Second

// ShowOptions steer OpenShow.
type ShowOptions struct {
	RaceTime time.Duration
	// From names the task of a Grand Prix with which the show begins. The earlier ones are in the table already.
	From string
}

// Presentation is a contest's show, with the store that it reads its races from.
type Presentation struct {
	*show.Show
	Name string
	// LogoFault says which logos are replaced by initials.
	LogoFault error
	board     *contest.Board
}

// OpenShow presents a contest's stored results, and runs nothing.
func OpenShow(path string, options ShowOptions) (*Presentation, error) {
	board, err := Open(path)
	if err != nil {
		return nil, err
	}
	s, err := board.Standings(false)
	if err != nil {
		board.Close()
		return nil, err
	}
	liveries, logoFault := LiveriesOf(LooksOf(s))
	p := &Presentation{Name: board.File.Name, LogoFault: logoFault, board: board}
	p.Show, err = newShow(board, s, liveries, options)
	if err != nil {
		board.Close()
		return nil, err
	}
	return p, nil
}

// Close lets go of the store.
func (p *Presentation) Close() { p.board.Close() }

// Encode makes a video of the whole show.
func (p *Presentation) Encode(
	ctx context.Context, size image.Point, format export.Format, progress func(done float64),
) ([]byte, error) {
	data, err := export.EncodeFilm(ctx, p.Film(size), format, progress)
	return data, cmp.Or(err, p.Fault)
}
