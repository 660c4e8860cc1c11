//go:build unix

package export_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"pitwall/render/export"
	"pitwall/sim/simtest"
)

// replaceFFmpeg puts a script on the PATH that lists these encoders, and runs a shell command for any other request.
func replaceFFmpeg(t *testing.T, command string, encoders ...string) {
	t.Helper()
	script := "#!/bin/sh\nif [ \"$2\" = -encoders ]; then\n"
	for _, name := range encoders {
		script += "echo ' V....D " + name + "  like libx264 and libvpx-vp9'\n"
	}
	dir := t.TempDir()
	simtest.WriteFile(t, dir, "ffmpeg", script+"exit\nfi\n"+command+"\n")
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
}

func TestMP4TakesTheBestEncoderThatFFmpegHas(t *testing.T) {
	const writeArguments = `for output; do :; done; cat >/dev/null; echo "$@" >"$output"`
	for encoders, want := range map[string]string{
		"libopenh264 libx264":    "-c:v libx264 ",
		"libx264rgb libopenh264": "-c:v libopenh264 ",
	} {
		replaceFFmpeg(t, writeArguments, strings.Fields(encoders)...)
		arguments, err := export.Encode(t.Context(), picture(t, "E"), export.Options{}, export.MP4, nil)
		if err != nil || !strings.Contains(string(arguments), want) {
			t.Errorf("with %s: got %s, %v", encoders, arguments, err)
		}
	}
}

func TestWebMWithoutVP9(t *testing.T) {
	ffmpeg, err := exec.LookPath("ffmpeg")
	if err != nil {
		t.Fatal(err)
	}
	replaceFFmpeg(t, `exec '`+ffmpeg+`' "$@"`, "libvpx")
	video, err := export.Encode(t.Context(), picture(t, "E"), export.Options{}, export.WebM, nil)
	if err != nil || !strings.Contains(string(video), "V_VP8") {
		t.Errorf("got %.100q, %v", video, err)
	}
}

func TestMissingEncodersAreNamed(t *testing.T) {
	replaceFFmpeg(t, "exit 1", "mpeg4")
	_, err := export.Encode(t.Context(), picture(t, "E"), export.Options{}, export.MP4, nil)
	if err == nil || !strings.Contains(err.Error(), "needs an ffmpeg with libx264 or libopenh264") {
		t.Errorf("got %v", err)
	}
}
