package batch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/language"
	"pitwall/solverrun/program"
)

// usedTools are the compilers and interpreters behind a command.
type usedTools struct {
	// started are certain to run: the command's own program, or its script's interpreter.
	started []string
	// mentioned may run: they are named in the command, or in a script or a Makefile.
	mentioned []string
}

var (
	comment     = regexp.MustCompile(`(?m)^\s*#[^!].*$`)
	commandWord = regexp.MustCompile(`[\w+.-]+`)
	quotedWord  = regexp.MustCompile(`["'][\w+.-]+`)
)

// enoughText is how much of a file is searched for the names of tools.
const enoughText = 64 << 10

func toolsOf(command program.Command) usedTools {
	var tools usedTools
	for _, name := range []string{command.Args[0], command.Interpreter()} {
		if name = installedTool(name, command.Dir); name != "" {
			tools.started = append(tools.started, name)
		}
	}
	isScriptWithoutInterpreter := tools.started == nil && filepath.Ext(command.Args[0]) == ".sh"
	texts := quotedWords(command)
	if isScriptWithoutInterpreter || slices.ContainsFunc(tools.started, language.StartsOthers) {
		texts = scriptTexts(command)
	}
	for _, word := range commandWord.FindAllString(strings.Join(texts, "\n"), -1) {
		isNew := !slices.Contains(tools.started, word) && !slices.Contains(tools.mentioned, word)
		if isNew && language.IsTool(word) {
			tools.mentioned = append(tools.mentioned, word)
		}
	}
	return tools
}

// scriptTexts is all that a shell or make may read commands from.
func scriptTexts(command program.Command) []string {
	texts := []string{strings.Join(command.Args[1:], " ")}
	// A folder that cannot be read mentions nothing.
	_ = filepath.WalkDir(command.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			texts = append(texts, mentionsIn(path))
		}
		return nil
	})
	return texts
}

// quotedWords has the first word of each string in the scripts that a command names. That is how a wrapper
// in Python, say, names the program that it starts.
func quotedWords(command program.Command) (quoted []string) {
	for _, arg := range command.Args {
		if program.IsScript(arg) {
			text := disk.Head(disk.Resolve(command.Dir, arg), enoughText)
			quoted = append(quoted, quotedWord.FindAllString(string(text), -1)...)
		}
	}
	return quoted
}

// installedTool is the name or path of a tool on this computer. It is empty for a program's own file.
func installedTool(name, dir string) string {
	if name == "" || !language.IsTool(name) {
		return ""
	}
	if filepath.Base(name) == name {
		return name
	}
	for _, path := range disk.LinkChain(disk.Resolve(dir, name)) {
		if !disk.Within(dir, path) && language.IsTool(path) {
			return path
		}
	}
	return ""
}

// mentionsIn is the text of a Makefile or a script. For a source file it is the tool that make's own rules call.
func mentionsIn(path string) string {
	name := strings.ToLower(filepath.Base(path))
	isScript := filepath.Ext(name) == ".sh" || string(disk.Head(path, 2)) == "#!"
	if isScript || strings.HasSuffix(name, "makefile") || filepath.Ext(name) == ".mk" {
		return comment.ReplaceAllString(string(disk.Head(path, enoughText)), "")
	}
	if source := language.OfSource(path); source != nil {
		return strings.Join(source.CalledByMake(), " ")
	}
	return ""
}

// trial is one tool under one limit on memory.
type trial struct {
	tool   string
	memory int64
}

// tryTool returns why a tool does not work here, or nil. Each is tried once in a batch.
func (r *runner) tryTool(ctx context.Context, tool string, conditions confine.Conditions) error {
	key := trial{tool, conditions.Limits.Memory}
	r.mutex.Lock()
	if r.trials == nil {
		r.trials = map[trial]func() error{}
	}
	if r.trials[key] == nil {
		r.trials[key] = sync.OnceValue(func() error { return r.trySample(ctx, tool, conditions) })
	}
	result := r.trials[key]
	r.mutex.Unlock()
	return result()
}

func (r *runner) trySample(ctx context.Context, tool string, conditions confine.Conditions) error {
	if _, err := exec.LookPath(program.Command{Args: []string{tool}}.Executable()); err != nil {
		return errors.New("this computer has no " + tool)
	}
	known := language.OfTool(tool)
	if known == nil {
		return nil
	}
	sample, err := r.writeSample(known, tool)
	defer disk.RemoveTree(sample.folder)
	if err != nil {
		return fmt.Errorf("cannot try %s out: %w", tool, disk.Cause(err))
	}
	// A runtime can be installed without its compiler, as java without javac. Then it has no sample.
	build := program.Command{Args: sample.Build, Dir: sample.folder}
	if sample.Build != nil && sample.Build[0] != tool && build.Check() != nil {
		return nil
	}
	var log solverrun.Log
	err = r.runSample(ctx, sample, conditions, &log)
	if err == nil {
		return nil
	}
	said := strings.Join(strings.Fields(solverrun.Tail(log.String(), "", 4)), " ")
	return fmt.Errorf("this computer's %s does not work: a small %s program that is known to work fails too (%w). %s",
		tool, known.Name, err, words.Clip(said, 400))
}

func (r *runner) writeSample(known *language.Language, tool string) (*built, error) {
	folder, err := r.newFolder()
	sample := &built{folder: folder}
	if err != nil {
		return sample, err
	}
	commands := known.SampleCommands(tool)
	sample.Program = program.Program{Run: program.Command{Args: commands.Run, Dir: folder}, Build: commands.Build}
	for _, file := range known.Sample {
		path := filepath.Join(folder, file.Name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return sample, err
		}
		if err := os.WriteFile(path, []byte(file.Text), 0o666); err != nil {
			return sample, err
		}
	}
	return sample, nil
}

// runSample gives the sample ample time, but the memory and the cores of the run that has failed.
func (r *runner) runSample(ctx context.Context, sample *built, failed confine.Conditions, log *solverrun.Log) error {
	conditions := failed
	if sample.Build != nil {
		build := r.buildConditions(sample.folder)
		build.CPUs = conditions.CPUs
		build.Limits.Time *= 3
		if err := solverrun.Exec(ctx, program.Command{Args: sample.Build, Dir: sample.folder}, build, log); err != nil {
			return err
		}
	}
	conditions.Limits.Time = 30 * time.Second
	track, _ := sim.ParseTrack([]byte("[(0,0,0,0,9), (1,0,1,0,0)]\n[]\n")) // E solves it
	outcome, err := r.runBuilt(ctx, sample, track, solverrun.Options{Conditions: conditions, Log: log})
	if err != nil || outcome.Result.Valid() {
		return err
	}
	return errors.New(strings.TrimSuffix(outcome.Result.Message, "."))
}
