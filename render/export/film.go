package export

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"pitwall/render/race"
)

// The frames a second.
const (
	gifRate   = 25
	videoRate = 30
)

// The limits of a film's length.
const (
	maxGIFLength   = time.Minute
	maxVideoLength = 3 * time.Hour
)

// Film is a moving picture.
type Film struct {
	Size   image.Point
	Length time.Duration
	// Draw gives the picture at a time from 0 to Length. It may reuse the image.
	Draw func(at time.Duration) *image.RGBA
}

func (f Film) frames(rate int) int { return int(math.Round(f.Length.Seconds()*float64(rate))) + 1 }

func (f Film) timeOf(frame, frames int) time.Duration {
	return time.Duration(float64(f.Length) * float64(frame) / float64(max(frames-1, 1)))
}

// Motion is how a race plays in a film, up to its picture's step.
type Motion struct {
	// From is the first step.
	From int
	// Speed is in steps a second. 0 takes 6.25, or more if the race would last over 12 s.
	Speed float64
}

// Length is how long a picture's race plays.
func (m Motion) Length(pic *race.Picture) time.Duration {
	const usualSpeed, usualSeconds = 6.25, 12
	steps := max(0, min(pic.Step, float64(pic.Steps()))-float64(m.From))
	seconds := min(steps/usualSpeed, usualSeconds)
	if m.Speed > 0 {
		seconds = min(steps/m.Speed, 2*maxVideoLength.Seconds())
	}
	return time.Duration(seconds * float64(time.Second))
}

// Check says why a picture cannot play like this in a format.
func (m Motion) Check(pic *race.Picture, format Format) error {
	end := min(int(pic.Step), pic.Steps())
	switch {
	case !format.Moves():
		return nil
	case m.From < 0 || m.From > end:
		return fmt.Errorf("the first step must be from 0 to %d", end)
	case !(m.Speed >= 0):
		return errors.New("the speed must be above 0")
	}
	return format.checkLength(m.Length(pic))
}

func (f Format) checkLength(length time.Duration) error {
	if f == GIF && length > maxGIFLength {
		return errors.New("a GIF may last a minute; raise the speed, or export a video")
	}
	if length > maxVideoLength {
		return errors.New("a video may last three hours")
	}
	return nil
}

// film holds the last picture for a while, except in a GIF, whose last frame has a delay of its own.
func (m Motion) film(pic *race.Picture, format Format) Film {
	playing := m.Length(pic)
	draw := pic.Film()
	from, end := float64(m.From), min(pic.Step, float64(pic.Steps()))
	film := Film{Size: pic.Size, Length: playing, Draw: func(at time.Duration) *image.RGBA {
		if at >= playing {
			return draw(end)
		}
		return draw(from + (end-from)*float64(at)/float64(playing))
	}}
	if format != GIF {
		film.Length += time.Second
	}
	return film
}

// EncodeFilm makes a GIF or a video. progress, if set, gets the share of the work that is done.
func EncodeFilm(ctx context.Context, film Film, format Format, progress func(done float64)) ([]byte, error) {
	if err := errors.Join(format.check(film.Size), format.checkLength(film.Length)); err != nil {
		return nil, err
	}
	switch format {
	case GIF:
		return encodeGIF(film, stepper(ctx, progress))
	case MP4, WebM:
		return encodeVideo(ctx, film, format, stepper(ctx, progress))
	default:
		return nil, errors.New("a film's name must end in .mp4, .webm or .gif")
	}
}
