package batch

import (
	"io/fs"
	"maps"
	"os"
	"slices"

	"pitwall/solverrun/disk"
	"pitwall/solverrun/language"
	"pitwall/solverrun/program"
	"pitwall/solverrun/project"
)

// maxLooked bounds the files and folders looked at around one program.
const maxLooked = 20_000

// Inputs are the files whose change calls for a rerun.
type Inputs struct {
	// Files are known to matter. While one is missing, the rerun waits.
	Files []string
	// Helpers are the other code around a solver that runs in its own folder, and so may write there.
	Helpers []string
	// Folders are where more may appear.
	Folders []string
	// Crowded names the folders that hold too much to watch all of it.
	Crowded []string
}

// OwnInputs is for solvers that run where they lie. A track may be a folder of them.
func OwnInputs(tracks []string, programs ...program.Program) Inputs {
	var in Inputs
	in.Files, in.Folders, _ = disk.FindTracks(tracks) // the run reports what is wrong
	for _, p := range programs {
		in.addOwn(p)
	}
	return in
}

func (in *Inputs) addOwn(p program.Program) {
	if p.Builtin {
		return
	}
	source := sourceOf(p)
	if p.Build == nil { // otherwise the command names what the build makes
		in.Files = append(in.Files, namedCode(source.Run)...)
	}
	in.Helpers = append(in.Helpers, in.walk(source)...)
}

// AddStored adds a program or a hand-in that is copied before it is used.
func (in *Inputs) AddStored(s program.Source) {
	switch {
	case s.Builtin:
	case s.IsArchive():
		in.Files = append(in.Files, s.Run.Dir)
	default:
		// The organiser's own folder also holds what is no input, such as this command's output.
		if s.Wanted == nil && !disk.Within(s.Run.Dir, s.Home) {
			s.Wanted = func(string) bool { return true }
		}
		files := in.walk(s)
		if s.Run.Args != nil {
			isMissing := func(path string) bool { return !disk.Exists(path) }
			files = append(files, slices.DeleteFunc(namedCode(s.Run), isMissing)...)
		}
		in.Files = append(in.Files, files...)
	}
}

// namedCode is the files that a command names, without those of an installed toolchain.
func namedCode(c program.Command) []string {
	isInstalled := func(path string) bool { return !disk.Within(c.Dir, path) && language.Installed(path) }
	return slices.DeleteFunc(c.Code(), isInstalled)
}

// walk lists a program's code, or all of its sources if it names them.
func (in *Inputs) walk(s program.Source) (files []string) {
	if s.Wanted == nil && s.Files == nil {
		s.Wanted = func(path string) bool { return program.IsCode(path) || project.IsSource(path) }
	}
	looked, foreign := 0, s.Foreign
	folders := map[string]bool{s.Run.Dir: true}
	s.Foreign = func(path string) bool {
		looked++
		if looked > maxLooked || foreign != nil && foreign(path) {
			return true
		}
		if !disk.IsFolder(path) {
			return false
		}
		if program.IsPackageFolder(path) {
			return true
		}
		folders[path] = true
		return false
	}
	// The run itself reports a program's folder that cannot be read.
	_ = s.Walk(func(path string, _ fs.FileInfo) error {
		if _, err := os.Stat(path); err == nil {
			files = append(files, path)
		}
		return nil
	})
	in.Folders = slices.AppendSeq(in.Folders, maps.Keys(folders))
	if looked > maxLooked {
		in.Crowded = append(in.Crowded, s.Run.Dir)
	}
	return files
}
