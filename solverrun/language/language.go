// Package language is the one table of the languages that teams write in.
//
// A [Language] says how an entry is recognised, built and run, and what it needs of this computer.
// It also has a tiny program that is known to work, which tells a broken toolchain from a broken entry.
// [Propose] reads the table for an entry's commands, [HostPaths] and [Environment] read it for the
// sandbox, and [MemoryVariables] tells the runtimes their limit. The package starts no process.
package language

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Language is one row of the table: a language with one way to build it.
type Language struct {
	Name string
	// Project is a pattern for the file that marks a project, such as Cargo.toml. It may be empty.
	Project string
	// Extensions are those of its source files.
	Extensions []string
	// Tools are the programs that can take the first place in its commands. The first is the usual one.
	Tools []string
	// Helpers are the other programs that belong to it, such as java beside javac.
	Helpers []string
	// Sample is a whole entry that reads a line and prints the route E.
	Sample []File

	// entryPoint matches the text of the file that a program starts in. It is empty if the name must tell.
	entryPoint string
	commands   func(entry entry) Commands
	needs      needs
	// startsOthers and calledByMake are explained at their methods.
	startsOthers bool
	calledByMake []string
}

// File is a file of a sample.
type File struct{ Name, Text string }

// Commands build and run an entry. Build is nil for a script.
type Commands struct{ Build, Run []string }

// needs is what a language needs of this computer, besides the system and the usual parts of an installation.
type needs struct {
	// paths are patterns. They may begin with ~ or with a variable.
	paths []string
	// parts are further names in the folder in which the language is installed.
	parts []string
	// variables are passed on where they are set.
	variables []string
	// settings are fixed variables, as in NAME=value.
	settings []string
	// heap gives the variable that keeps the runtime's heap within so many bytes.
	heap func(bytes int64) string
}

// All lists the table's rows.
func All() []*Language { return slices.Clone(table) }

// otherTools are compilers and interpreters without a row. Their installations are shown all the same.
var otherTools = strings.Fields(`deno bun scala cmake perl php lua luajit julia Rscript ocaml ocamlfind zig nim
	swift gfortran tclsh mvn gradle`)

// toolNames has the toolName of every compiler and interpreter that is known.
var toolNames = sync.OnceValue(func() map[string]bool {
	tools := otherTools
	for _, language := range table {
		tools = slices.Concat(tools, language.Tools, language.Helpers)
	}
	names := map[string]bool{}
	for _, tool := range tools {
		names[toolName(tool)] = true
	}
	return names
})

// toolName is a program's name without its folder and version: "g++" for /usr/bin/g++-12.
func toolName(program string) string {
	name := strings.TrimSuffix(filepath.Base(program), ".exe")
	return strings.TrimRight(name, "0123456789.-")
}

func isAmong(program string, tools []string) bool {
	name := toolName(program)
	return slices.ContainsFunc(tools, func(tool string) bool { return toolName(tool) == name })
}

// OfTool is the language that a compiler or interpreter belongs to, in any version. It is nil for other programs.
func OfTool(program string) *Language {
	for _, language := range table {
		if isAmong(program, language.Tools) {
			return language
		}
	}
	for _, language := range table {
		if isAmong(program, language.Helpers) {
			return language
		}
	}
	return nil
}

// IsTool reports whether a program is a well-known compiler or interpreter, in any version.
func IsTool(program string) bool { return toolNames()[toolName(program)] }

// OfSource is the first language that has files with this extension, or nil.
func OfSource(path string) *Language {
	extension := strings.ToLower(filepath.Ext(path))
	for _, language := range table {
		if language.Project == "" && slices.Contains(language.Extensions, extension) {
			return language
		}
	}
	return nil
}

// SampleCommands build and run the language's sample. If tool is one of Tools, it takes the usual one's place.
func (l *Language) SampleCommands(tool string) Commands {
	sample := entry{main: l.Sample[0].Name, sources: []string{l.Sample[0].Name}, text: l.Sample[0].Text}
	commands := l.commands(sample)
	if !isAmong(tool, l.Tools) {
		return commands
	}
	for _, command := range [][]string{commands.Build, commands.Run} {
		if len(command) > 0 && command[0] == l.Tools[0] {
			command[0] = tool
		}
	}
	return commands
}

// MemoryVariables tell the runtimes that collect garbage how much memory a run may use. Left alone, they
// size their heaps by the computer's memory, and go over the limit with garbage alone.
func MemoryVariables(limit int64) []string {
	const runtimeItself = 48 << 20
	heap := max(limit/4, limit-limit/8-runtimeItself)
	var variables []string
	for _, language := range table {
		if language.needs.heap != nil {
			variables = append(variables, language.needs.heap(heap))
		}
	}
	return variables
}

// StartsOthers reports whether a program is a shell or make, whose job is to start other programs.
func StartsOthers(program string) bool {
	language := OfTool(program)
	return language != nil && language.startsOthers
}

// CalledByMake lists the tools that make's own rules may call for a source file of the language.
func (l *Language) CalledByMake() []string { return l.calledByMake }
