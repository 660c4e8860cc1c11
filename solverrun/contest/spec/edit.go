package spec

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/disk"
)

// Editor changes single keys and adds tables. All else in the file stays as it is, comments included.
type Editor struct {
	text []byte
	file File
	// tables begins with the top of the file, whose name is empty.
	tables []table
	fault  error
}

type table struct {
	name string
	// start is the offset of its head's line. end is that after the last line that has one of its keys, or its head.
	start, end int
	keys       map[string]unstable.Range
}

// errChangedMeanwhile keeps an edit from overwriting another program's.
var errChangedMeanwhile = errors.New("the contest file was changed meanwhile; look at it, and try again")

// Edit applies a change to the contest file as it is now. It writes nothing if that gives the file a mistake.
// checkColor is that of Load.
func Edit(path string, checkColor func(string) error, change func(*Editor)) error {
	before, err := disk.Read(path, maxFileBytes)
	if err != nil {
		return fmt.Errorf("%s: %w", path, disk.Cause(err))
	}
	text, err := sim.DecodeText(before)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if _, err := loadText(path, text, checkColor); err != nil {
		return err
	}
	e := new(Editor)
	e.setText(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))
	if change(e); e.fault != nil {
		return e.fault
	}
	if bytes.Contains(text, []byte("\r\n")) {
		e.text = bytes.ReplaceAll(e.text, []byte("\n"), []byte("\r\n"))
	}
	if err := checkEdited(path, e.text, checkColor); err != nil {
		return err
	}
	if now, _ := disk.Read(path, maxFileBytes); !bytes.Equal(now, before) {
		return errChangedMeanwhile
	}
	return disk.Write(path, e.text)
}

func (e *Editor) setText(text []byte) {
	if len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")) {
		text = append(text, '\n')
	}
	e.text = text
	e.file = File{}
	if err := toml.NewDecoder(bytes.NewReader(text)).EnableUnmarshalerInterface().Decode(&e.file); err != nil {
		e.fault = errors.New("the contest file is written in a way that only a text editor can change")
		return
	}
	e.tables = []table{{keys: map[string]unstable.Range{}}}
	var parser unstable.Parser
	for parser.Reset(text); parser.NextExpression(); {
		node := parser.Expression()
		var names []string
		last := node.Raw
		for keys := node.Key(); keys.Next(); {
			names = append(names, strings.ToLower(string(keys.Node().Data)))
			if node.Kind != unstable.KeyValue {
				last = keys.Node().Raw
			}
		}
		if node.Kind != unstable.KeyValue {
			head := table{name: strings.Join(names, "."), keys: map[string]unstable.Range{}}
			head.start = bytes.LastIndexByte(text[:last.Offset], '\n') + 1
			e.tables = append(e.tables, head)
		}
		current := &e.tables[len(e.tables)-1]
		current.end = e.lineEnd(int(last.Offset + last.Length))
		if node.Kind == unstable.KeyValue {
			current.keys[strings.Join(names, ".")] = node.Raw
		}
	}
}

func (e *Editor) lineEnd(offset int) int { return offset + bytes.IndexByte(e.text[offset:], '\n') + 1 }

func (e *Editor) splice(from, to int, text string) {
	e.setText(slices.Concat(e.text[:from], []byte(text), e.text[to:]))
}

// value is what a key can be set to.
type value interface{ string | []string | bool }

// line is a key with its value, without a line break.
func line[V value](key string, v V) string {
	text, _ := toml.Marshal(map[string]V{key: v}) // TOML has all of these
	return strings.TrimSpace(string(text))
}

// set puts a line in the place of a key of the nth table. An empty line removes the key, but not a comment behind it.
func (e *Editor) set(nth int, key, line string) {
	if e.fault != nil {
		return
	}
	old, isThere := e.tables[nth].keys[key]
	from, to := int(old.Offset), int(old.Offset+old.Length)
	switch {
	case !isThere && line != "":
		e.splice(e.tables[nth].end, e.tables[nth].end, line+"\n")
	case isThere && line == "" && e.text[to] == '\n':
		e.splice(from, to+1, "")
	case isThere:
		e.splice(from, to, line)
	}
}

// Change is a key's text as the user has seen it, and as it is to be. An empty one stands for no key.
type Change struct{ Was, Now string }

// change takes what the file has for the key at this moment.
func (e *Editor) change(nth int, key, present string, c Change) {
	switch {
	case c.Was == c.Now || present == c.Now:
	case present != c.Was:
		e.fault = errChangedMeanwhile
	case c.Now == "":
		e.set(nth, key, "")
	default:
		e.set(nth, key, line(key, c.Now))
	}
}

// tablesNamed lists the indexes of some tables.
func (e *Editor) tablesNamed(name string) (indexes []int) {
	for i, each := range e.tables {
		if each.name == name {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// addTable puts a table after the last of its kind, or else at the end.
func (e *Editor) addTable(name string, lines []string) {
	if e.fault != nil {
		return
	}
	at := len(e.text)
	for _, each := range e.tables {
		if each.name == name || strings.HasPrefix(each.name, name+".") {
			at = each.end
		}
	}
	e.splice(at, at, "\n[["+name+"]]\n"+strings.Join(lines, "\n")+"\n")
}

// Settings are the keys at the top that the window edits.
type Settings struct{ Name, Time, Start, Duration, Freeze string }

// Settings are as the file writes them.
func (f File) Settings() Settings {
	settings := Settings{Name: f.Name, Time: f.Time, Duration: f.Duration, Freeze: f.Freeze}
	if f.Start != nil {
		settings.Start = f.Start.text
	}
	return settings
}

// ChangeSettings changes those keys that differ between was and now.
func (e *Editor) ChangeSettings(was, now Settings) {
	present := e.file.Settings()
	e.change(0, "name", present.Name, Change{was.Name, now.Name})
	e.change(0, "time", present.Time, Change{was.Time, now.Time})
	e.change(0, "start", present.Start, Change{was.Start, now.Start})
	e.change(0, "duration", present.Duration, Change{was.Duration, now.Duration})
	e.change(0, "freeze", present.Freeze, Change{was.Freeze, now.Freeze})
}

// AddTeam writes a team's name, colour and logo.
func (e *Editor) AddTeam(team TeamFile) {
	lines := []string{line("name", team.Name)}
	if team.Color != "" {
		lines = append(lines, line("color", team.Color))
	}
	if team.Logo != "" {
		lines = append(lines, line("logo", team.Logo))
	}
	e.addTable("team", lines)
}

// ChangeTeam changes the name, the colour and the logo, as far as they differ. An old name goes into formerly.
func (e *Editor) ChangeTeam(was, now TeamFile) {
	index := slices.IndexFunc(e.file.Teams, func(team TeamFile) bool { return team.Name == was.Name })
	tables := e.tablesNamed("team")
	if index < 0 || len(tables) != len(e.file.Teams) {
		e.fault = errChangedMeanwhile
		return
	}
	present, nth := e.file.Teams[index], tables[index]
	e.change(nth, "color", present.Color, Change{was.Color, now.Color})
	e.change(nth, "logo", present.Logo, Change{was.Logo, now.Logo})
	e.change(nth, "name", present.Name, Change{was.Name, now.Name})
	if words.Fold(was.Name) != words.Fold(now.Name) {
		isNow := func(name string) bool { return words.Fold(name) == words.Fold(now.Name) }
		e.set(nth, "formerly", line("formerly", append(slices.DeleteFunc(present.Formerly, isNow), was.Name)))
	}
}

// NewTask is a task to be added.
type NewTask struct {
	Name, Statement string
	Kind            Kind
	// Tracks and Samples are patterns. Samples may be empty.
	Tracks, Samples string
}

// AddTask first makes a task of the tracks at the top of the file, if there are any.
func (e *Editor) AddTask(task NewTask) {
	if tracks := e.file.Tracks; tracks != nil {
		e.set(0, "tracks", "")
		e.addTable("task", []string{line("name", onlyTaskName), line("tracks", tracks)})
	}
	lines := []string{line("name", task.Name)}
	if task.Kind != SolverTask {
		lines = append(lines, line("kind", string(task.Kind)))
	}
	if task.Statement != "" {
		lines = append(lines, line("statement", task.Statement))
	}
	tracks := line("tracks", []string{task.Tracks})
	if task.Samples == "" {
		e.addTable("task", append(lines, tracks))
		return
	}
	const group = "\n[[task.group]]"
	samples := line("tracks", []string{task.Samples})
	lines = append(lines, group, line("name", "samples"), samples, line("sample", true))
	e.addTable("task", append(lines, group, line("name", "tests"), tracks))
}

// RemoveTask takes out a task with its groups. Comments before and after it stay.
func (e *Editor) RemoveTask(name string) {
	index := slices.IndexFunc(e.file.Tasks, func(task taskFile) bool { return task.Name == name })
	tables := e.tablesNamed("task")
	switch {
	case len(e.file.Tasks) < 2:
		e.fault = errors.New("a contest needs a task; add the other one first")
		return
	case index < 0 || len(tables) != len(e.file.Tasks):
		e.fault = errChangedMeanwhile
		return
	}
	for nth := len(e.tables) - 1; nth >= tables[index] && e.fault == nil; nth-- {
		isBeforeTheNext := index+1 == len(tables) || nth < tables[index+1]
		if each := e.tables[nth]; isBeforeTheNext && (nth == tables[index] || each.name == "task.group") {
			e.splice(each.start, each.end, "")
		}
	}
}

// NewText is that of a new contest file at a path: some keys and teams, and then what a change adds.
func NewText(path string, file File, checkColor func(string) error, change func(*Editor)) ([]byte, error) {
	text, err := toml.Marshal(file)
	if err != nil {
		return nil, err
	}
	e := new(Editor)
	e.setText(text)
	if change(e); e.fault != nil {
		return nil, e.fault
	}
	return e.text, checkEdited(path, e.text, checkColor)
}

// checkEdited names no line, since the user sees none.
func checkEdited(path string, text []byte, checkColor func(string) error) error {
	l, err := loadText(path, text, checkColor)
	if l != nil && len(l.found) > 0 {
		return errors.New(l.found[0].text)
	}
	return err
}
