// Package assets embeds the icon, the sample tracks and the starter programs.
package assets

import (
	"embed"
	"io/fs"
	"strings"
)

// The product's identity. FyneApp.toml must say the same.
const (
	ID      = "app.pitwall.editor"
	Name    = "Pitwall"
	Version = "3.0.0"
)

// Icon is a PNG.
//
//go:embed icon.png
var Icon []byte

//go:embed samples starters
var files embed.FS

func read(name string) []byte {
	data, err := files.ReadFile(name)
	if err != nil {
		panic(err) // the names are ours
	}
	return data
}

// Sample is a track that comes with the program.
type Sample struct {
	Title string
	Text  []byte
}

// Samples lists the sample tracks from the easiest on.
func Samples() (samples []Sample) {
	names, _ := fs.Glob(files, "samples/*.map") // the pattern is well-formed
	for _, name := range names {
		samples = append(samples, sample(name))
	}
	return samples
}

// Showcase is the sample of the first launch.
func Showcase() Sample { return sample("samples/3-harbour-circuit.map") }

func sample(name string) Sample {
	_, title, _ := strings.Cut(strings.TrimSuffix(name, ".map"), "-")
	return Sample{strings.ToUpper(title[:1]) + strings.ReplaceAll(title[1:], "-", " "), read(name)}
}

// Starter is a small solver to begin from.
type Starter struct {
	Language, File string
	// Build is a command line that makes the program "solver". It is empty for a script.
	Build string
}

// Starters lists the starter solvers.
func Starters() []Starter {
	return []Starter{
		{"Python", "solver.py", ""},
		{"Go", "solver.go", "go build solver.go"},
		{"C++", "solver.cpp", "c++ -O2 -o solver solver.cpp"},
	}
}

// Source is the starter's text.
func (s Starter) Source() []byte { return read("starters/" + s.File) }

// SnakeBot is a starter bot for the snake arena, in Python.
func SnakeBot() []byte { return read("starters/snake_bot.py") }
