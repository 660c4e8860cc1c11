// Package settings keeps what a user would miss after a restart: settings, solvers and unsaved work.
// Several windows may use the same folder at once.
//
// A [Store] reads and writes the [Settings]. Each window also has a [Recovery], which writes its unsaved [Work] to
// a locked file. A file whose lock is free was left by a window that is gone, and is offered as an [Orphan].
package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"pitwall/editor/model/event"
	"pitwall/render/race"
	"pitwall/solverrun/disk"
)

// formatVersion is that of settings.json.
const formatVersion = 1

// Solver is a saved solver with its team's look.
type Solver struct {
	Name    string `json:"name"`
	Command string `json:"command"`
	Build   string `json:"build,omitempty"`
	Dir     string `json:"folder,omitempty"`
	Color   string `json:"color,omitempty"`
	Logo    string `json:"logo,omitempty"`
}

// Settings is the content of settings.json.
type Settings struct {
	Version     int      `json:"version"`
	Theme       string   `json:"theme"`
	Grid        int      `json:"grid"`
	ShowGrid    bool     `json:"show_grid"`
	Snap        bool     `json:"snap"`
	Rulers      bool     `json:"rulers"`
	Minimap     bool     `json:"minimap"`
	LiveLine    bool     `json:"live_line"`
	Width       float32  `json:"width"`
	Height      float32  `json:"height"`
	PanelWidth  float32  `json:"panel_width"`
	ChartHeight float32  `json:"chart_height"`
	Recent      []string `json:"recent"`
	Solvers     []Solver `json:"solvers"`
	// Chosen names the solver that Run starts.
	Chosen  string `json:"chosen"`
	LimitMS int64  `json:"time_limit_ms"`
	Rerun   bool   `json:"rerun_on_change"`
	// Jobs is how many runs go at once; 0 for one on each core.
	Jobs    int  `json:"jobs"`
	Confine bool `json:"confine"`
	// LabTracks is the folder that the Lab runs solvers on.
	LabTracks string `json:"lab_tracks"`
	// Repeats is how many seeds the Lab races each track with. Tuning is the parameters that were last tuned.
	Repeats int    `json:"repeats"`
	Tuning  string `json:"tuning,omitempty"`
}

func defaults() Settings {
	return Settings{
		Version:    formatVersion,
		Theme:      "dark",
		Grid:       race.DefaultGrid,
		ShowGrid:   true,
		Snap:       true,
		Rulers:     true,
		Minimap:    true,
		LiveLine:   true,
		Width:      1280,
		Height:     800,
		PanelWidth: 344,
		LimitMS:    5000,
		Repeats:    1,
	}
}

// Remember puts a file at the top of the recent ones.
func (s *Settings) Remember(path string) {
	const kept = 10
	s.Recent = slices.Insert(slices.DeleteFunc(s.Recent, func(p string) bool { return p == path }), 0, path)
	s.Recent = s.Recent[:min(len(s.Recent), kept)]
}

// FollowRename gives a recent track its new name.
func (s *Settings) FollowRename(from, to string) {
	if i := slices.Index(s.Recent, from); i >= 0 {
		s.Recent[i] = to
	}
}

// FollowMove lets the solvers and the Lab's tracks follow a folder that they were in, if it is gone.
func (s *Settings) FollowMove(from, to string) {
	follow := func(path *string) {
		if *path != "" && disk.Within(from, *path) && !disk.Exists(*path) {
			inFolder, _ := filepath.Rel(from, *path) // Within has found that path
			*path = filepath.Join(to, inFolder)
		}
	}
	follow(&s.LabTracks)
	for i := range s.Solvers {
		follow(&s.Solvers[i].Dir)
		follow(&s.Solvers[i].Logo)
	}
}

// Store is one window's copy of the settings, and the folder that they are saved in.
// It must be used from one goroutine only.
type Store struct {
	// Changed is emitted after each Update.
	Changed  event.Signal
	dir      string
	settings Settings
}

// Open reads the store in a folder. After an error it works with the defaults.
func Open(dir string) (*Store, error) {
	s := &Store{dir: dir, settings: defaults()}
	return s, s.read()
}

// Settings returns the present settings. They must not be changed other than through Update.
func (s *Store) Settings() *Settings { return &s.settings }

func (s *Store) path() string { return filepath.Join(s.dir, "settings.json") }

// read replaces the settings by those in the file. If there is no file, or it cannot be read, they stay.
func (s *Store) read() error {
	settings, err := readSettings(s.path())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("settings are not saved until %s is mended or removed: %w", s.path(), err)
	}
	s.settings = settings
	return nil
}

func readSettings(path string) (Settings, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Settings{}, err
	}
	settings := defaults()
	if err := json.Unmarshal(data, &settings); err != nil {
		return Settings{}, err
	}
	if settings.Version > formatVersion {
		return Settings{}, errors.New("a newer Pitwall wrote it")
	}
	settings.Grid = max(settings.Grid, 1)
	settings.LimitMS = max(settings.LimitMS, 1)
	settings.Repeats = max(settings.Repeats, 1)
	settings.Jobs = max(settings.Jobs, 0)
	return settings, nil
}

// Update changes the settings here and in the file, on top of what other windows have saved.
// A file that cannot be read is never overwritten. After an error the change holds until exit.
// change is called twice: on this window's settings, and on those read from the file.
func (s *Store) Update(change func(*Settings)) error {
	defer s.Changed.Emit()
	mine := s.settings
	mine.Recent = slices.Clone(mine.Recent)
	mine.Solvers = slices.Clone(mine.Solvers)
	change(&mine)
	if err := s.save(change); err != nil {
		s.settings = mine
		return err
	}
	// Only the lists are taken over from other windows. In all else, each window keeps its own settings.
	mine.Recent = s.settings.Recent
	mine.Solvers = s.settings.Solvers
	s.settings = mine
	return nil
}

func (s *Store) save(change func(*Settings)) error {
	lock := flock.New(s.path() + ".lock")
	if err := errors.Join(os.MkdirAll(s.dir, 0o700), lock.Lock()); err != nil {
		return fmt.Errorf("cannot save the settings in %s: %w", s.dir, disk.Cause(err))
	}
	defer lock.Close()
	if err := s.read(); err != nil {
		return err
	}
	change(&s.settings)
	data, err := json.MarshalIndent(s.settings, "", "  ")
	if err != nil {
		return err
	}
	return disk.Write(s.path(), append(data, '\n'))
}
