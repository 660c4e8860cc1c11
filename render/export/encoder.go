package export

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"pitwall/solverrun/tool"
)

// encoder is one of ffmpeg's video encoders, with the options that we give it.
type encoder struct {
	name    string
	options []string
}

// encodersFor lists the encoders that can make a video of a format and size, best first.
func encodersFor(format Format, size image.Point) []encoder {
	// OpenH264 and VP8 need a bit rate. This one keeps thin lines and text sharp while the camera moves.
	const bitsPerPixel, leastBitRate = 0.2, 1_000_000
	bitRate := strconv.Itoa(max(leastBitRate, int(bitsPerPixel*videoRate*float64(size.X*size.Y))))
	if format == WebM {
		return []encoder{
			{"libvpx-vp9", strings.Fields("-deadline realtime -cpu-used 8 -row-mt 1 -crf 28 -b:v 0")},
			{"libvpx", strings.Fields("-deadline realtime -cpu-used 8 -crf 10 -b:v " + bitRate)},
		}
	}
	return []encoder{
		{"libx264", strings.Fields("-preset veryfast -crf 20 -movflags +faststart")},
		{"libopenh264", strings.Fields("-movflags +faststart -b:v " + bitRate)},
	}
}

// chooseEncoder asks ffmpeg which encoders it was built with, and returns the best of them for a video.
func chooseEncoder(ctx context.Context, format Format, size image.Point) (encoder, error) {
	listing, err := tool.Command(ctx, "ffmpeg", "-hide_banner", "-encoders").Output()
	if err != nil {
		return encoder{}, cmp.Or(ctx.Err(), fmt.Errorf("ffmpeg cannot list its encoders: %w", err))
	}
	installed := encoderNames(string(listing))
	var lacking []string
	for _, candidate := range encodersFor(format, size) {
		if slices.Contains(installed, candidate.name) {
			return candidate, nil
		}
		lacking = append(lacking, candidate.name)
	}
	return encoder{}, fmt.Errorf("a %s file needs an ffmpeg with %s; install one, or export another format",
		format, strings.Join(lacking, " or "))
}

// encoderNames reads lines like " V....D libx264  H.264 / AVC".
func encoderNames(listing string) (names []string) {
	for line := range strings.Lines(listing) {
		if columns := strings.Fields(line); len(columns) > 1 {
			names = append(names, columns[1])
		}
	}
	return names
}
