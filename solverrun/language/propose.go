package language

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"pitwall/sim/words"
)

// Proposal is how an entry can be built and run.
type Proposal struct {
	Language *Language
	Commands
	// main is the file that it starts from.
	main string
}

// entry is what a language's commands are made from.
type entry struct {
	// main is the project's file, or the source file that the program starts in. text is its content.
	main, text string
	// sources are all files of the language.
	sources []string
	// programs are the sources that have an entry point.
	programs []string
}

// withoutOtherPrograms is the sources for a language whose linker takes only one entry point.
func (e entry) withoutOtherPrograms() []string {
	isAnother := func(name string) bool { return name != e.main && slices.Contains(e.programs, name) }
	return slices.DeleteFunc(slices.Clone(e.sources), isAnother)
}

// ErrUnusableMakefile is an entry that would be built in one way by its Makefile, and in another by the table.
var ErrUnusableMakefile = errors.New("its Makefile must lie at the top, and have the target run or solver")

// Propose recognises an entry by its files. Where they can be read in two ways, the error names both.
func Propose(files fs.FS) (Proposal, error) {
	proposal, found := ProposeProject(files)
	if found {
		return proposal, nil
	}
	proposal, err := proposeBySources(files)
	if proposal.Build != nil && hasMakefileAbove(files, proposal.main) {
		return Proposal{}, ErrUnusableMakefile
	}
	return proposal, err
}

// hasMakefileAbove looks in a file's folder, and in those around it.
func hasMakefileAbove(files fs.FS, name string) bool {
	for dir := path.Dir(name); ; dir = path.Dir(dir) {
		folder, _ := fs.Sub(files, dir) // the path is valid
		if found, _ := fs.Glob(folder, makefileName); found != nil || dir == "." {
			return found != nil
		}
	}
}

// IsMake reports whether a build is left to a Makefile.
func IsMake(build []string) bool { return len(build) > 0 && build[0] == "make" }

func proposeBySources(files fs.FS) (Proposal, error) {
	sources, err := sourcesByLanguage(files)
	if err != nil {
		return Proposal{}, err
	}
	var starts []entry
	for _, language := range table {
		starts = append(starts, language.starts(files, sources[language])...)
	}
	if len(starts) == 0 {
		return Proposal{}, errors.New("it holds no program in a language that Pitwall knows")
	}
	if len(starts) > 1 {
		return Proposal{}, ambiguity(starts)
	}
	start := starts[0]
	start.text = readText(files, start.main)
	language := OfSource(start.main)
	return Proposal{language, language.commands(start), start.main}, nil
}

func ambiguity(starts []entry) error {
	var names []string
	for _, start := range starts {
		names = append(names, start.main)
	}
	return fmt.Errorf("it cannot be told which of %s is the solver", words.Some(names, 5))
}

// ProposeProject looks only for a Makefile or the like at the top. It passes over one that does not say how it is run.
func ProposeProject(files fs.FS) (Proposal, bool) {
	for _, language := range table {
		if language.Project == "" {
			continue
		}
		names, _ := fs.Glob(files, language.Project) // the patterns are well-formed
		if len(names) != 1 {
			continue
		}
		commands := language.commands(entry{main: names[0], text: readText(files, names[0])})
		if commands.Run != nil {
			return Proposal{language, commands, names[0]}, true
		}
	}
	return Proposal{}, false
}

// projectOf is the language whose project's file has a name, or nil.
func projectOf(name string) *Language {
	for _, language := range table {
		if isIts, _ := path.Match(language.Project, name); isIts && name != "" { // the patterns are well-formed
			return language
		}
	}
	return nil
}

// IsProject reports whether a name is that of a Makefile or the like.
func IsProject(name string) bool { return projectOf(name) != nil }

// IsBuiltBy reports whether a project's file is the one that a build's tool looks for, as make does for a Makefile.
func IsBuiltBy(project string, build []string) bool {
	language := projectOf(project)
	return language != nil && len(build) > 0 && language.commands(entry{}).Build[0] == build[0]
}

// HasMakefile reports whether there is one in any folder.
func HasMakefile(files fs.FS) bool {
	found, _ := doublestar.Glob(files, "**/"+makefileName) // the pattern is well-formed
	return len(found) > 0
}

func sourcesByLanguage(files fs.FS) (map[*Language][]string, error) {
	sources := map[*Language][]string{}
	err := fs.WalkDir(files, ".", func(name string, file fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		foreign := strings.HasPrefix(file.Name(), ".") || file.Name() == "node_modules"
		if foreign && file.IsDir() {
			return fs.SkipDir
		}
		if language := OfSource(name); language != nil && !foreign && !file.IsDir() {
			sources[language] = append(sources[language], asArgument(name))
		}
		return nil
	})
	return sources, err
}

// asArgument keeps a file's name from being read as an option.
func asArgument(name string) string {
	if strings.HasPrefix(name, "-") {
		return "./" + name
	}
	return name
}

// starts lists the sources that a program may start in: those with an entry point, or else all.
// Among several, one that is named main or solver is taken, or else one that is named index.
// Their text is left empty.
func (l *Language) starts(files fs.FS, sources []string) (starts []entry) {
	entryPoint := regexp.MustCompile(l.entryPoint)
	hasNoEntryPoint := func(name string) bool { return !entryPoint.MatchString(readText(files, name)) }
	programs := slices.DeleteFunc(slices.Clone(sources), hasNoEntryPoint)
	candidates := programs
	if len(candidates) == 0 {
		candidates = sources
	}
	for _, stems := range [][]string{{"main", "solver"}, {"index"}} {
		if named := withStem(candidates, stems); len(named) > 0 {
			candidates = named
			break
		}
	}
	for _, name := range candidates {
		starts = append(starts, entry{main: name, sources: sources, programs: programs})
	}
	return starts
}

func withStem(names, stems []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !slices.Contains(stems, strings.ToLower(strings.TrimSuffix(path.Base(name), path.Ext(name))))
	})
}

// readText is empty for a file that cannot be read. Its build then says why.
func readText(files fs.FS, name string) string {
	text, _ := fs.ReadFile(files, path.Clean(name))
	return string(text)
}
