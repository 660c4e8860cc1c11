package trackfile

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"pitwall/solverrun/disk"
)

// Tracing is a picture that a track is drawn over. Its zero value is none.
type Tracing struct {
	// Picture is the absolute path of its file.
	Picture string `json:"picture"`
	// X and Y are its top left corner. They and the Width are in track units.
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	Width   float64 `json:"width"`
	Opacity float64 `json:"opacity"`
}

// tracingPath is where a track's Tracing is kept: beside the track's file, so that the two move together.
func tracingPath(trackPath string) string {
	return strings.TrimSuffix(trackPath, filepath.Ext(trackPath)) + ".tracing.json"
}

// ReadTracing reads the Tracing of a track's file, which need not have one.
func ReadTracing(trackPath string) (Tracing, error) {
	const mostBytes = 1 << 16
	path := tracingPath(trackPath)
	if !disk.Exists(path) {
		return Tracing{}, nil
	}
	data, err := disk.Read(path, mostBytes)
	if err != nil {
		return Tracing{}, err
	}
	var tracing Tracing
	if err := json.Unmarshal(data, &tracing); err != nil {
		return Tracing{}, fmt.Errorf("%s: %w", path, err)
	}
	if tracing.Picture == "" || tracing.Width <= 0 {
		return Tracing{}, fmt.Errorf("%s lacks the picture or its width", path)
	}
	tracing.Picture = filepath.FromSlash(tracing.Picture)
	if !filepath.IsAbs(tracing.Picture) {
		tracing.Picture = filepath.Join(filepath.Dir(trackPath), tracing.Picture)
	}
	return tracing, nil
}

// WriteTracing keeps the Tracing of a track's file, or removes it for the zero value.
// A picture in the track's folder is named by its path from there, so that the folder can move.
func WriteTracing(trackPath string, tracing Tracing) error {
	path := tracingPath(trackPath)
	if tracing == (Tracing{}) {
		return os.Remove(path)
	}
	if folder := filepath.Dir(trackPath); disk.Within(folder, tracing.Picture) {
		inFolder, _ := filepath.Rel(folder, tracing.Picture) // Within has found that path
		tracing.Picture = filepath.ToSlash(inFolder)
	}
	data, err := json.MarshalIndent(tracing, "", "  ")
	if err != nil {
		return err
	}
	return disk.Write(path, append(data, '\n'))
}
