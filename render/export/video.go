package export

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"pitwall/solverrun/tool"
)

// ErrNoFFmpeg is returned for MP4 and WebM if the program ffmpeg is not on the PATH.
var ErrNoFFmpeg = errors.New(
	"MP4 and WebM need the program ffmpeg, which is not installed; install it, or export a GIF")

// Available returns nil if this computer can write the format, and ErrNoFFmpeg otherwise.
func (f Format) Available() error {
	if f != MP4 && f != WebM {
		return nil
	}
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		return ErrNoFFmpeg
	}
	return nil
}

// FFmpegArguments make the installed ffmpeg read raw frames from stdin and write a file.
// The codecs need even sides, so an odd one loses a pixel.
func FFmpegArguments(ctx context.Context, film Film, format Format, path string) ([]string, error) {
	encoder, err := chooseEncoder(ctx, format, film.Size)
	if err != nil {
		return nil, err
	}
	return slices.Concat([]string{
		"-loglevel", "error", "-y", "-f", "rawvideo", "-pixel_format", "rgba",
		"-video_size", fmt.Sprintf("%dx%d", film.Size.X, film.Size.Y), "-framerate", strconv.Itoa(videoRate), "-i", "-",
		"-vf", "crop=trunc(iw/2)*2:trunc(ih/2)*2:0:0,scale=out_color_matrix=bt709,format=yuv420p",
		"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
		"-c:v", encoder.name,
	}, encoder.options, []string{path}), nil
}

func encodeVideo(ctx context.Context, film Film, format Format, step func(done float64) error) ([]byte, error) {
	if err := format.Available(); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "pitwall-video")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // the system clears what stays
	path := filepath.Join(dir, "video"+string(format))
	arguments, err := FFmpegArguments(ctx, film, format, path)
	if err != nil {
		return nil, err
	}
	cmd := tool.Command(ctx, "ffmpeg", arguments...)
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	pipe, err := startWithInput(cmd)
	if err != nil {
		return nil, err
	}
	frames := film.frames(videoRate)
	for i := 0; i < frames && err == nil && step(float64(i)/float64(frames)) == nil; i++ {
		_, err = pipe.Write(film.Draw(film.timeOf(i, frames)).Pix)
	}
	err = errors.Join(err, pipe.Close(), cmd.Wait())
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		reason, _, _ := strings.Cut(complaints.String()+err.Error(), "\n")
		return nil, errors.New("ffmpeg failed: " + reason)
	}
	return os.ReadFile(path)
}

func startWithInput(cmd *exec.Cmd) (*os.File, error) {
	theirs, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	widen(ours)
	cmd.Stdin = theirs
	if err := cmd.Start(); err != nil {
		ours.Close()
		return nil, err
	}
	return ours, nil
}
