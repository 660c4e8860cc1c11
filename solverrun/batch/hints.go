package batch

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"pitwall/solverrun"
	"pitwall/solverrun/confine"
	"pitwall/solverrun/disk"
)

var (
	networkWords = regexp.MustCompile(`(?i)network is unreachable|name resolution|could not resolve|` +
		`connection refused|EAI_AGAIN|ECONNREFUSED|UnknownHost|dial tcp`)
	readOnlyWords = regexp.MustCompile(`(?i)read-only file system`)
	// missingLine matches a whole line that speaks of a missing file.
	missingLine = regexp.MustCompile(`(?im)^.*(no such file|not found|no module named|` +
		`cannot (find|open|access)|can't (find|open)).*$`)
	pathWord     = regexp.MustCompile(`[\pL\pN_./+@~-]+`)
	variableWord = regexp.MustCompile(`(?:KeyError: '|: )([A-Z][A-Z0-9_]+)` +
		`(?:'|: (?:parameter not set|unbound variable))`)
)

// addSandboxHint adds a fact about the sandbox that a failed program's last lines touch on.
// The program chooses what it prints, so a hint names no cause and never changes a verdict.
func (r *runner) addSandboxHint(result *Result, solver *Solver, b *built) {
	const lastLines = 20
	if !b.isStored() {
		return
	}
	said := solverrun.Tail(result.Stderr, " ", lastLines)
	hint := r.hiddenFileHint(said, solver, b)
	if hint == "" {
		hint = r.isolationHint(said)
	}
	if hint != "" {
		result.Hints = append(result.Hints, hint)
	}
	if script := shellScriptWithCRLF(b); script != "" {
		result.Hints = append(result.Hints, script+" has Windows line ends (CRLF). A shell needs LF.")
	}
}

// shellScriptWithCRLF finds one that the program's commands name, or returns "".
func shellScriptWithCRLF(b *built) string {
	for _, word := range slices.Concat(b.Build, b.Run.Args) {
		isShellScript := filepath.Ext(word) == ".sh"
		if isShellScript && bytes.Contains(disk.Head(disk.Resolve(b.Run.Dir, word), enoughText), []byte("\r\n")) {
			return word
		}
	}
	return ""
}

// hiddenFileHint names a file that the program asked for, and that this computer has but the run had not.
func (r *runner) hiddenFileHint(said string, solver *Solver, b *built) string {
	for _, line := range missingLine.FindAllString(said, -1) {
		for _, word := range pathWord.FindAllString(line, -1) {
			if filepath.IsAbs(word) && disk.Exists(word) && !r.Place.Shows(word) {
				return "Its output names " + word + ", which the sandbox hides. " +
					"In a contest file, allow can show it."
			}
			for _, name := range []string{word, word + ".py", word + ".js"} {
				if disk.Exists(filepath.Join(solver.Run.Dir, name)) && !disk.Exists(filepath.Join(b.Run.Dir, name)) {
					return "Its output names " + name + ", which is not among the program's files. " +
						"In a contest file, sources can add it."
				}
			}
		}
	}
	return ""
}

func (r *runner) isolationHint(said string) string {
	if r.Place == (confine.Host{}) {
		return ""
	}
	if networkWords.MatchString(said) {
		return "Its output speaks of the network, and the sandbox has none."
	}
	if readOnlyWords.MatchString(said) {
		return "In the sandbox, only the program's folder, its home folder and /tmp can be written to."
	}
	match := variableWord.FindStringSubmatch(said)
	if match != nil && os.Getenv(match[1]) != "" && !r.Place.Passes(match[1]) {
		return "Its output names the variable " + match[1] + ", which the sandbox does not pass on. " +
			"In a contest file, allow can pass it on."
	}
	return ""
}
