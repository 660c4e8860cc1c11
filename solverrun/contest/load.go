package contest

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"pitwall/sim"
	"pitwall/solverrun"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/disk"
)

const (
	maxFileBytes = 16 << 20
	maxPoints    = 1_000_000_000
)

// loader turns a File into a Contest and notes each mistake on the way.
type loader struct {
	faults
	*Contest
	file   File
	hashes map[string]string // by track path
}

// Load reads and checks a contest file and all of its tracks. The error lists every mistake with
// its line. checkColor judges the teams' colours.
func Load(path string, checkColor func(string) error) (*Contest, error) {
	c, err := load(path, checkColor)
	if err != nil {
		return nil, err
	}
	return c, nil
}

// load also returns a contest with mistakes, as long as its file is TOML.
func load(path string, checkColor func(string) error) (*Contest, error) {
	data, err := disk.Read(path, maxFileBytes)
	if err == nil {
		data, err = sim.DecodeText(data)
	}
	if err != nil {
		return nil, err
	}
	l := loader{faults: faults{path: path}, Contest: new(Contest), hashes: map[string]string{}}
	if !l.decode(data, &l.file) {
		return nil, l.err()
	}
	l.Path, _ = filepath.Abs(path)
	l.Name = cmp.Or(l.file.Name, disk.Stem(path))
	l.System, err = score.ParseSystem(cmp.Or(l.file.System, string(score.GrandPrix)))
	l.check("/system", err)
	l.teams(checkColor)
	l.tasks()
	l.submissions()
	return l.Contest, l.err()
}

func (l *loader) span(at place, text string, fallback time.Duration) time.Duration {
	if text == "" {
		return fallback
	}
	span, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
	if err != nil || span < 0 {
		l.add(at, fmt.Sprintf(`%q is not a span of time like "5s", "42m" or "1h30m"`, text))
		return fallback
	}
	return span
}

func (l *loader) limit(at place, text string, fallback time.Duration) time.Duration {
	limit := l.span(at, text, fallback)
	if limit < time.Millisecond && text != "" {
		l.add(at, "the time limit must be at least 1ms")
	}
	return limit
}

func (l *loader) number(at place, value *int64, fallback int64) int64 {
	if value == nil {
		return fallback
	}
	if *value < 0 || *value > maxPoints {
		l.add(at, fmt.Sprintf("%d is not a whole number from 0 to 1,000,000,000", *value))
	}
	return *value
}

func (l *loader) numbers(at place, values, fallback []int64) []int64 {
	if values == nil {
		return fallback
	}
	for i := range values {
		l.number(at, &values[i], 0)
	}
	return values
}

// oneOf returns the word, or the first of the allowed ones in place of none.
func (l *loader) oneOf(at place, word string, allowed ...string) string {
	if word != "" && !slices.Contains(allowed, word) {
		l.add(at, fmt.Sprintf("%q is not one of %s", word, strings.Join(allowed, ", ")))
	}
	return cmp.Or(word, allowed[0])
}

// unique notes a name that is missing or taken.
func (l *loader) unique(at place, what, name string, taken map[string]bool) {
	if strings.TrimSpace(name) == "" {
		l.add(at, "this "+what+" needs a name")
	} else if taken[name] {
		l.add(at.key("name"), fmt.Sprintf("there is another %s named %q", what, name))
	}
	taken[name] = true
}

func (l *loader) existing(at place, path string) string {
	full := disk.Resolve(l.Dir(), filepath.FromSlash(path))
	if _, err := os.Stat(full); err != nil {
		l.add(at, fmt.Sprintf("%s: %v", path, disk.Cause(err)))
	}
	return full
}

// glob lists the files of a pattern, which is taken as a plain path first.
func glob(dir, pattern string) ([]string, error) {
	pattern = filepath.ToSlash(pattern)
	if info, err := os.Stat(disk.Resolve(dir, pattern)); err == nil && !info.IsDir() {
		return []string{disk.Resolve(dir, pattern)}, nil
	}
	base, rest := doublestar.SplitPattern(pattern)
	base = disk.Resolve(dir, base)
	names, err := doublestar.Glob(os.DirFS(base), rest, doublestar.WithFilesOnly(), doublestar.WithNoHidden())
	slices.Sort(names)
	for i, name := range names {
		names[i] = filepath.Join(base, name)
	}
	return names, err
}

func (l *loader) glob(at place, pattern string) []string {
	paths, err := glob(l.Dir(), pattern)
	if err != nil {
		l.add(at, fmt.Sprintf("%q is not a valid pattern", pattern))
	} else if len(paths) == 0 {
		l.add(at, fmt.Sprintf("%q matches no file", pattern))
	}
	l.patterns = append(l.patterns, pattern)
	return paths
}

func (l *loader) teams(checkColor func(string) error) {
	if len(l.file.Teams) == 0 {
		l.add("", "the contest has no [[team]]")
	}
	taken := map[string]bool{}
	for i, team := range l.file.Teams {
		at := place("/team").item(i)
		l.unique(at, "team", team.Name, taken)
		if team.Color != "" {
			l.check(at.key("color"), checkColor(team.Color))
		}
		if team.Logo != "" {
			team.Logo = l.existing(at.key("logo"), team.Logo)
		}
		l.Teams = append(l.Teams, Team{team.Name, team.Color, team.Logo})
	}
}

func (l *loader) defaultTerms() (limit, warmup time.Duration) {
	return l.limit("/time", l.file.Time, solverrun.DefaultLimit), l.span("/warmup", l.file.Warmup, solverrun.DefaultWarmup)
}
