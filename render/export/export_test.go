package export_test

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pitwall/render"
	"pitwall/render/export"
	"pitwall/render/logo"
	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/sim/simtest"
)

func picture(t *testing.T, route sim.Route) race.Picture {
	t.Helper()
	track := simtest.Track(t, "[(10,10,20,20,5000), (50,10,60,20,40)]\n[(30,30,40,40,100)]")
	racers := []race.Racer{{Replay: track.Drive(route)}}
	scene := race.Scene{Track: track, Theme: render.Light(), Step: race.Finished, Racers: racers}
	return race.Picture{Scene: scene, Size: image.Pt(320, 200), Caption: true}
}

func TestStillsHaveTheirSizeAndFormat(t *testing.T) {
	for format, want := range map[export.Format]string{export.PNG: "png", export.JPEG: "jpeg"} {
		data, _ := export.Encode(t.Context(), picture(t, simtest.BestRoute), export.Options{}, format, nil)
		img, name, err := image.Decode(bytes.NewReader(data))
		if err != nil || name != want || img.Bounds().Size() != image.Pt(320, 200) {
			t.Errorf("%s: %s, %v", format, name, err)
		}
	}
}

func TestGIFEndsOnTheStillPicture(t *testing.T) {
	long := sim.Route(strings.Repeat("EWWE", 500))
	for route, frames := range map[sim.Route]int{"": 1, simtest.BestRoute: 57, long: 301} {
		pic := picture(t, route)
		data, _ := export.Encode(t.Context(), pic, export.Options{}, export.GIF, nil)
		film, err := gif.DecodeAll(bytes.NewReader(data))
		if err != nil || len(film.Image) != frames {
			t.Fatalf("%.20s: %v", route, err)
		}
		screen := image.NewRGBA(image.Rect(0, 0, 320, 200))
		for _, frame := range film.Image {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		}
		still, _ := pic.Raster(func(float64) error { return nil })
		for i, want := range still.Pix {
			if off := int(screen.Pix[i]) - int(want); off > 48 || off < -48 {
				t.Fatalf("%.20s: byte %d is %d, want %d", route, i, screen.Pix[i], want)
			}
		}
	}
}

func TestCancelling(t *testing.T) {
	for _, format := range []export.Format{export.PNG, export.JPEG, export.SVG, export.GIF, export.MP4} {
		ctx, cancel := context.WithCancel(t.Context())
		stop := func(float64) { cancel() }
		_, err := export.Encode(ctx, picture(t, simtest.BestRoute), export.Options{}, format, stop)
		cancel()
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}

func TestVideosHaveTheirLengthAndColours(t *testing.T) {
	for _, format := range []export.Format{export.MP4, export.WebM} {
		pic := picture(t, simtest.BestRoute)
		pic.Size.X++
		fromStep4 := export.Options{Motion: export.Motion{From: 4, Speed: 10}}
		data, err := export.Encode(t.Context(), pic, fromStep4, format, nil)
		path := simtest.WriteFile(t, t.TempDir(), "a"+string(format), string(data))
		frames, _ := exec.Command("ffmpeg", "-i", path, "-f", "rawvideo", "-pix_fmt", "rgba", "-").Output()
		if err != nil || len(frames) != 61*320*200*4 {
			t.Fatalf("%s: %d bytes of frames, %v", format, len(frames), err)
		}
		if off := int(frames[0]) - int(pic.Theme.Ground.R); off > 4 || off < -4 {
			t.Errorf("%s: the ground is %v", format, frames[:3])
		}
	}
	t.Setenv("PATH", "")
	_, err := export.Encode(t.Context(), picture(t, "E"), export.Options{}, export.MP4, nil)
	if !errors.Is(err, export.ErrNoFFmpeg) {
		t.Errorf("without ffmpeg: %v", err)
	}
}

// BenchmarkVideo exports 10 s at 1080p, and then gives ffmpeg alone the same frames from a file.
func BenchmarkVideo(b *testing.B) {
	track, route := simtest.Workload(b, "medium")
	racers := []race.Racer{{Replay: track.Drive(route)}}
	scene := race.Scene{Track: track, Theme: render.Dark(), Step: race.Finished, Racers: racers}
	pic := race.Picture{Scene: scene, Size: image.Pt(1920, 1080), Caption: true}
	draw := pic.Film()
	dir := b.TempDir()
	film := export.Film{Size: pic.Size, Length: 10 * time.Second, Draw: func(at time.Duration) *image.RGBA {
		return draw(float64(pic.Steps()) * at.Seconds() / 10)
	}}
	began := time.Now()
	if _, err := export.EncodeFilm(b.Context(), film, export.MP4, nil); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(time.Since(began).Seconds(), "export-s")
	frames, _ := os.Create(filepath.Join(dir, "frames"))
	defer frames.Close()
	for i := range 301 {
		_, _ = frames.Write(film.Draw(time.Duration(i) * time.Second / 30).Pix)
	}
	_, _ = frames.Seek(0, 0)
	arguments, err := export.FFmpegArguments(b.Context(), film, export.MP4, filepath.Join(dir, "a.mp4"))
	if err != nil {
		b.Fatal(err)
	}
	alone := exec.Command("ffmpeg", arguments...)
	alone.Stdin = frames
	began = time.Now()
	if err := alone.Run(); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(time.Since(began).Seconds(), "ffmpeg-s")
	b.ReportMetric(0, "ns/op")
}

func TestNoExportHoldsWhatIsNotPictured(t *testing.T) {
	var logoFile bytes.Buffer
	if err := jpeg.Encode(&logoFile, image.NewGray(image.Rect(0, 0, 8, 8)), nil); err != nil {
		t.Fatal(err)
	}
	const comment = "\xff\xfe\x00\x0dsecret logo" // a JPEG's marker, length and text
	commented := logoFile.String()[:2] + comment + logoFile.String()[2:]
	encode := func(format export.Format, caption bool, logoData, notes, title string) []byte {
		pic := picture(t, simtest.BestRoute)
		pic.Track = simtest.Track(t, string(pic.Track.Canonical())+notes)
		pic.Caption = caption
		pic.Title = title
		var err error
		pic.Racers[0].Logo, err = logo.Load(simtest.WriteFile(t, t.TempDir(), "logo.jpg", logoData))
		if err != nil {
			t.Fatal(err)
		}
		data, err := export.Encode(t.Context(), pic, export.Options{Motion: export.Motion{Speed: 100}}, format, nil)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	for _, format := range []export.Format{export.PNG, export.JPEG, export.SVG, export.GIF, export.MP4, export.WebM} {
		captioned := encode(format, true, commented, "The caption shows this line.\nsecret note", "Title")
		bare := encode(format, false, commented, "Title: secret name\nsecret note", "secret title")
		if bytes.Contains(captioned, []byte("secret")) || bytes.Contains(bare, []byte("secret")) {
			t.Errorf("%s holds a text that it does not show", format)
		}
		hasRandomID := format == export.WebM
		if !hasRandomID && !bytes.Equal(bare, encode(format, false, logoFile.String(), "", "")) {
			t.Errorf("%s depends on the notes, the title or the logo's comment", format)
		}
	}
}
