package disk

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
)

// The usual endings of tracks and routes.
const (
	TrackExtension = ".map"
	RouteExtension = ".route"
)

// Kind is what a file holds. An output replaces only a file of its own kind.
type Kind string

// The kinds of output.
const (
	TrackFile   Kind = "track"
	RouteFile   Kind = "route"
	PictureFile Kind = "picture"
)

func (k Kind) matches(path string) bool {
	var err error
	switch k {
	case TrackFile:
		_, err = ReadTrack(path)
	case RouteFile:
		_, _, err = ReadRoutes(path)
	case PictureFile:
		head := Head(path, 1024)
		isSVG := bytes.Contains(head, []byte("<svg")) && strings.EqualFold(filepath.Ext(path), ".svg")
		medium, kind, _ := strings.Cut(http.DetectContentType(head), "/")
		return isSVG || kind == "pdf" || medium == "image" || medium == "video"
	}
	return err == nil
}

// MayReplace refuses a path that holds something other than this kind.
func (k Kind) MayReplace(path string) error {
	info, err := os.Stat(path)
	holdsData := err == nil && info.Mode().IsRegular() && info.Size() > 0
	if holdsData && !k.matches(path) {
		const format = "%s is not a %s, so it is not replaced by one; choose another name, or remove it first"
		return fmt.Errorf(format, path, k)
	}
	return nil
}

// Write is the package's Write for a path that MayReplace allows.
func (k Kind) Write(path string, data []byte) error {
	if err := k.MayReplace(path); err != nil {
		return err
	}
	return Write(path, data)
}

// Outputs checks the files that one command will write, before it writes any.
type Outputs struct {
	inputs   map[string]bool
	contents map[string]string
}

// NewOutputs starts the check for a command that reads these files.
func NewOutputs(inputs ...string) *Outputs {
	o := &Outputs{inputs: map[string]bool{}, contents: map[string]string{}}
	for _, input := range inputs {
		o.inputs[Key(Real(input))] = true
	}
	return o
}

// Add refuses an output that would replace an input, another output or a file of another kind.
// content names it in messages. An empty path is no output.
func (o *Outputs) Add(path string, kind Kind, content string) error {
	info, err := os.Stat(path)
	if path == "" || err == nil && info.Mode()&(os.ModeDevice|os.ModeNamedPipe) != 0 {
		return nil
	}
	target := Key(Real(path))
	if o.inputs[target] {
		return fmt.Errorf("writing %s would overwrite the input", path)
	}
	if other, taken := o.contents[target]; taken {
		return fmt.Errorf("%s and %s would both be saved as %s", other, content, path)
	}
	o.contents[target] = content
	if folder := filepath.Dir(path); Exists(folder) && !IsFolder(folder) {
		return fmt.Errorf("cannot save %s in %s, which is a file and not a folder", content, folder)
	}
	return kind.MayReplace(path)
}

// Real is the absolute path with all links followed, so that two names of one file compare equal.
func Real(path string) string {
	absolute, _ := filepath.Abs(path) // fails only without a working folder
	return Target(absolute)
}

// FreeName is a path at which nothing lies. If the plain one is taken, a number from 2 on comes before the extension.
func FreeName(stem, extension string) string {
	path := stem + extension
	for number := 2; Exists(path); number++ {
		path = fmt.Sprintf("%s-%d%s", stem, number, extension)
	}
	return path
}

// CheckNewFolder refuses a path that is a file, or a folder with something in it.
func CheckNewFolder(path string) error {
	if names, _ := Names(path); len(names) > 0 || Exists(path) && !IsFolder(path) {
		return fmt.Errorf("%s exists already; name a new folder", path)
	}
	return nil
}
