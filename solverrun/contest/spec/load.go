package spec

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/contest/score"
	"pitwall/solverrun/disk"
)

const maxFileBytes = 16 << 20

// loader turns a File into a Contest and notes each mistake on the way.
type loader struct {
	faults
	*Contest
	file File
	// taskFaults are those that are also kept in the tasks.
	taskFaults []fault
	hasResults bool
	bundles    []string
	teamFiles  map[string]TeamFile  // by folded name, also a former one
	tracks     map[string]trackFile // by path
}

// Load reads and checks a contest file and all of its tracks. The error lists every mistake with
// its line. checkColor, if not nil, judges the teams' colours.
func Load(path string, checkColor func(string) error) (*Contest, error) {
	l, err := load(path, checkColor)
	if err != nil {
		return nil, err
	}
	return l.Contest, nil
}

// load also returns what it has of a contest with mistakes, as long as its file is TOML.
func load(path string, checkColor func(string) error) (*loader, error) {
	data, err := disk.Parse(path, maxFileBytes, sim.DecodeText)
	if err != nil {
		return nil, err
	}
	return loadText(path, data, checkColor)
}

// loadText is load for a file that has been read.
func loadText(path string, data []byte, checkColor func(string) error) (l *loader, err error) {
	l = &loader{
		faults:    faults{path: path},
		Contest:   new(Contest),
		teamFiles: map[string]TeamFile{},
		tracks:    map[string]trackFile{},
	}
	decoded := decode(&l.faults, data, &l.file)
	if !decoded {
		return nil, l.err()
	}
	l.Path, _ = filepath.Abs(path)
	l.Dir = disk.Real(filepath.Dir(path))
	l.hasResults = disk.IsFolder(l.ResultsDir())
	l.Name = cmp.Or(l.file.Name, disk.Stem(path))
	l.System, err = score.ParseSystem(cmp.Or(l.file.System, string(score.GrandPrix)))
	l.check("/system", err)
	if l.file.System == "" && l.lines["/system"] > 0 {
		l.add("/system", "system is empty; choose grand-prix, acm, kirov or olympiad")
	}
	l.Written = l.file
	l.received = &receivedEntries{entries: map[ownedReceipt]*Entry{}}
	if l.Receipts, err = l.Inbox().Receipts(); err != nil {
		return l, err
	}
	l.Trusted = l.file.Trusted
	l.Limits = l.readLimits()
	l.allowed()
	l.readClock()
	l.holdFreeze()
	l.teams(checkColor)
	l.tasks()
	l.submissions()
	var tracks []string
	for _, track := range l.tracks {
		tracks = append(tracks, track.real)
	}
	for _, path := range l.bundles {
		tracks = append(tracks, disk.Real(path))
	}
	l.claims = sync.OnceValue(func() *claims { return l.findClaims(tracks) })
	// Before the first start nothing is stored, so a file that needs mending gets all its mistakes at once.
	if len(l.found) > 0 && !l.hasResults {
		l.found = append(l.found, l.taskFaults...)
	}
	return l, l.err()
}

// apart returns the mistakes that check notes, and keeps them out of the file's own.
func (l *loader) apart(check func()) faults {
	others := l.found
	l.found = nil
	check()
	own := l.faults
	l.found = others
	return own
}

// onlyIfRun is for mistakes in what the results may hold a copy of, or need no more.
// It returns them if there are results, and otherwise notes them as the file's own.
func (l *loader) onlyIfRun(check func()) error {
	if !l.hasResults {
		check()
		return nil
	}
	own := l.apart(check)
	return own.err()
}

func (l *loader) span(at keyPath, text string, fallback time.Duration) time.Duration {
	return l.duration(at, text, fallback, solverrun.ParseDuration)
}

func (l *loader) limit(at keyPath, text string, fallback time.Duration) time.Duration {
	return l.duration(at, text, fallback, solverrun.ParseLimit)
}

type durationParser func(string) (time.Duration, error)

// duration returns the fallback for a key that is not given, and for one with a mistake.
func (l *loader) duration(at keyPath, text string, fallback time.Duration, parse durationParser) time.Duration {
	if text == "" {
		return fallback
	}
	span, err := parse(text)
	if err := cmp.Or(solverrun.CheckUnit(text), err); err != nil {
		l.check(at, err)
		return fallback
	}
	return span
}

func (l *loader) number(at keyPath, value *int64, fallback int64) int64 {
	if value == nil {
		return fallback
	}
	if *value < 0 || *value > score.MaxPoints {
		l.add(at, fmt.Sprintf("%d is not a whole number from 0 to 1,000,000,000", *value))
	}
	return *value
}

func (l *loader) numbers(at keyPath, values, fallback []int64) []int64 {
	if values == nil {
		return fallback
	}
	for i := range values {
		l.number(at, &values[i], 0)
	}
	return values
}

// oneOf returns the word in lower case, or the first of the allowed ones in place of none.
func (l *loader) oneOf(at keyPath, word string, allowed ...string) string {
	lower := strings.ToLower(strings.TrimSpace(word))
	if word != "" && !slices.Contains(allowed, lower) {
		l.add(at, fmt.Sprintf("%q is not one of %s", word, strings.Join(allowed, ", ")))
	}
	return cmp.Or(lower, allowed[0])
}

// unique notes a name that is missing, or that people would take for another one. taken is by folded name.
func (l *loader) unique(at keyPath, what, name string, taken map[string]string) {
	folded := words.Fold(name)
	if folded == "" {
		l.add(at, "this "+what+" needs a name")
	} else if other, clash := taken[folded]; clash {
		l.add(at.key("name"), fmt.Sprintf("there is another %s named %q", what, other))
	}
	taken[folded] = name
}

func (l *loader) existing(at keyPath, path string) string {
	full := l.resolve(path)
	if _, err := os.Stat(full); err != nil {
		l.add(at, fmt.Sprintf("%s: %v", path, disk.Cause(err)))
	}
	return full
}

func (l *loader) teams(checkColor func(string) error) {
	taken := map[string]string{}
	for i, team := range l.file.Teams {
		at := keyPath("/team").item(i)
		l.unique(at, "team", team.Name, taken)
		for _, name := range team.Formerly {
			l.unique(at, "team", name, taken)
			l.teamFiles[words.Fold(name)] = team
		}
		l.teamFiles[words.Fold(team.Name)] = team
		if team.Color != "" && checkColor != nil {
			l.check(at.key("color"), checkColor(team.Color))
		}
		if team.Logo != "" {
			team.Logo = l.resolve(team.Logo)
		}
		l.Teams = append(l.Teams, Team{team.Name, team.Color, team.Logo, team.Formerly})
	}
}
