package language

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

const makefileName = "[Mm]akefile"

// cMain matches the definition of main in C and C++, but no mention of it in a comment.
const cMain = `(?m)(^|[;}])[ \t]*(\w+\s+)*main\s*\(`

// table has the projects first, since a project's own build goes before one made from its sources.
var table = []*Language{
	{
		Name:         "Make",
		Project:      makefileName,
		Tools:        []string{"make", "gmake"},
		commands:     makeCommands,
		startsOthers: true,
		Sample:       []File{{"Makefile", "build:\n\ttrue\nrun:\n\tread track; echo E\n"}},
	},
	{
		Name:       "Rust (Cargo)",
		Project:    "Cargo.toml",
		Extensions: []string{".rs"},
		Tools:      []string{"cargo"},
		commands:   cargoCommands,
		needs: needs{
			// The rest of Cargo's folder holds credentials.
			paths:     []string{"~/.cargo/registry", "$CARGO_HOME/registry"},
			variables: []string{"CARGO_HOME"},
		},
		Sample: []File{
			{"Cargo.toml", "[package]\nname = \"solver\"\nversion = \"0.1.0\"\nedition = \"2018\"\n"},
			{"src/main.rs", rustSample},
		},
	},
	{
		Name:       "Go (module)",
		Project:    "go.mod",
		Extensions: []string{".go"},
		commands:   func(entry) Commands { return compiled("go", "build", "-o", "solver", ".") },
		Sample:     []File{{"go.mod", "module solver\n"}, {"main.go", goSample}},
	},
	{
		Name:       "C# (.NET)",
		Project:    "*.csproj",
		Extensions: []string{".cs"},
		Tools:      []string{"dotnet"},
		commands:   dotnetCommands,
		needs: needs{
			paths:     []string{"/etc/dotnet"},
			parts:     []string{"host", "shared", "sdk", "sdk-manifests", "packs", "library-packs"},
			variables: []string{dotnetRoot},
			settings: []string{
				"DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_NOLOGO=1", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
				"DOTNET_EnableWriteXorExecute=0", // it would map its code through a file in /dev/shm
			},
			heap: func(bytes int64) string { return fmt.Sprintf("DOTNET_GCHeapHardLimit=%#x", bytes) },
		},
		Sample: []File{{"solver.csproj", dotnetProject}, {"Solver.cs", csharpSample}},
	},
	{
		Name:         "C++",
		Extensions:   []string{".cpp", ".cc", ".cxx"},
		Tools:        []string{"g++", "c++", "clang++"},
		calledByMake: []string{"g++"},
		entryPoint:   cMain,
		commands: func(e entry) Commands {
			compiler := []string{"g++", "-O2", "-pthread", "-o", "solver"}
			return compiled(slices.Concat(compiler, e.withoutOtherPrograms())...)
		},
		Sample: []File{{"solver.cpp", "#include <iostream>\nint main() { std::cin.get(); std::cout << \"E\\n\"; }\n"}},
	},
	{
		Name:         "C",
		Extensions:   []string{".c"},
		Tools:        []string{"gcc", "cc", "clang"},
		calledByMake: []string{"cc"},
		entryPoint:   cMain,
		commands: func(e entry) Commands {
			compiler := []string{"gcc", "-O2", "-o", "solver"}
			return compiled(slices.Concat(compiler, e.withoutOtherPrograms(), []string{"-lm"})...)
		},
		Sample: []File{{"solver.c", "#include <stdio.h>\nint main(void) { getchar(); puts(\"E\"); return 0; }\n"}},
	},
	{
		Name:       "Rust",
		Extensions: []string{".rs"},
		Tools:      []string{"rustc"},
		Helpers:    []string{"rustup"},
		entryPoint: `\bfn\s+main\s*\(`,
		commands:   func(e entry) Commands { return compiled("rustc", "-O", "--edition=2021", "-o", "solver", e.main) },
		needs: needs{
			paths:     []string{"~/.rustup", "$RUSTUP_HOME"},
			variables: []string{"RUSTUP_HOME", "RUSTUP_TOOLCHAIN"},
		},
		Sample: []File{{"solver.rs", rustSample}},
	},
	{
		Name:       "Go",
		Extensions: []string{".go"},
		Tools:      []string{"go"},
		entryPoint: `(?m)(^|;)\s*func\s+main\s*\(`,
		commands: func(e entry) Commands {
			return compiled(slices.Concat([]string{"go", "build", "-o", "solver"}, e.withoutOtherPrograms())...)
		},
		needs: needs{
			parts: []string{"src", "pkg", "go", "go.env", "VERSION"},
			heap:  func(bytes int64) string { return fmt.Sprint("GOMEMLIMIT=", bytes) },
		},
		Sample: []File{{"solver.go", goSample}},
	},
	{
		Name:       "Kotlin",
		Extensions: []string{".kt"},
		Tools:      []string{"kotlinc"},
		Helpers:    []string{"kotlin"},
		entryPoint: `\bfun\s+main\s*\(`,
		commands: func(e entry) Commands {
			build := slices.Concat([]string{"kotlinc", "-include-runtime", "-d", "solver.jar"}, e.sources)
			return Commands{Build: build, Run: []string{"java", "-jar", "solver.jar"}}
		},
		needs:  needs{parts: []string{"build.txt"}, variables: []string{"CONDA_PREFIX"}},
		Sample: []File{{"solver.kt", "fun main(args: Array<String>) { readLine(); println(\"E\") }\n"}},
	},
	{
		Name:       "Java",
		Extensions: []string{".java"},
		Tools:      []string{"javac"},
		Helpers:    []string{"java"},
		entryPoint: `\bvoid\s+main\s*\(`,
		commands:   javaCommands,
		needs: needs{
			paths:     []string{"/etc/java", "/etc/java-*", "/etc/jvm*", "/etc/crypto-policies", "/etc/maven"},
			parts:     []string{"conf", "jmods", "jre", "release"},
			variables: []string{javaHome},
			heap:      func(bytes int64) string { return fmt.Sprintf("JAVA_TOOL_OPTIONS=-Xmx%dm", bytes>>20) },
		},
		Sample: []File{{"Solver.java", javaSample}},
	},
	{
		Name:       "C# (Mono)",
		Extensions: []string{".cs"},
		Tools:      []string{"mcs"},
		Helpers:    []string{"mono"},
		entryPoint: `\bMain\s*\(`,
		commands: func(e entry) Commands {
			build := slices.Concat([]string{"mcs", "-optimize+", "-out:solver.exe"}, e.sources)
			return Commands{Build: build, Run: []string{"mono", "solver.exe"}}
		},
		needs: needs{
			paths: []string{"/etc/mono"},
			heap:  func(bytes int64) string { return fmt.Sprintf("MONO_GC_PARAMS=soft-heap-limit=%dm", bytes>>20) },
		},
		Sample: []File{{"Solver.cs", csharpSample}},
	},
	{
		Name:       "Haskell",
		Extensions: []string{".hs"},
		Tools:      []string{"ghc"},
		Helpers:    []string{"runghc", "runhaskell"},
		entryPoint: `(?m)^main\b`,
		commands: func(e entry) Commands {
			return compiled("ghc", "-O2", "-i"+path.Dir(e.main), "-o", "solver", e.main)
		},
		needs:  needs{paths: []string{"/var/lib/ghc"}},
		Sample: []File{{"solver.hs", "main = getLine >> putStrLn \"E\"\n"}},
	},
	{
		Name:       "Pascal",
		Extensions: []string{".pas", ".pp", ".lpr"},
		Tools:      []string{"fpc"},
		entryPoint: `(?im)^\s*program\s`,
		commands:   func(e entry) Commands { return compiled("fpc", "-O2", "-o./solver", e.main) },
		needs:      needs{paths: []string{"/etc/fpc*.cfg", "~/.fpc.cfg"}},
		Sample:     []File{{"solver.pas", "program solver;\nbegin readln; writeln('E') end.\n"}},
	},
	{
		Name:       "Python",
		Extensions: []string{".py"},
		Tools:      []string{"python3", "python", "pypy3", "py"},
		entryPoint: `__name__\s*==\s*['"]__main__['"]`,
		commands:   script("python3"),
		needs: needs{
			paths:     []string{"/etc/python3*", "~/.local/lib/python3*"},
			variables: []string{"PYENV_VERSION"},
		},
		Sample: []File{{"solver.py", "import sys\nsys.stdin.readline()\nprint('E')\n"}},
	},
	{
		Name:       "Node",
		Extensions: []string{".js", ".mjs", ".cjs"},
		Tools:      []string{"node", "nodejs"},
		commands:   script("node"),
		needs: needs{
			paths: []string{"/etc/ssl/openssl.cnf"},
			heap:  func(bytes int64) string { return fmt.Sprint("NODE_OPTIONS=--max-old-space-size=", bytes>>20) },
		},
		Sample: []File{{"solver.js", "process.stdin.once('data', () => { console.log('E'); process.exit(0) })\n"}},
	},
	{
		Name:       "Ruby",
		Extensions: []string{".rb"},
		Tools:      []string{"ruby"},
		commands:   script("ruby"),
		needs:      needs{paths: []string{"/var/lib/gems"}, variables: []string{"RBENV_VERSION"}},
		Sample:     []File{{"solver.rb", "gets\nputs 'E'\n"}},
	},
	{
		Name:         "Shell",
		Extensions:   []string{".sh", ".bash"},
		Tools:        []string{"bash", "sh", "dash", "zsh"},
		commands:     script("bash"),
		startsOthers: true,
		Sample:       []File{{"solver.sh", "read -r track\necho E\n"}},
	},
}

// The variables that name the folder in which a runtime is installed.
const (
	dotnetRoot = "DOTNET_ROOT"
	javaHome   = "JAVA_HOME"
)

const (
	rustSample = `fn main() { std::io::stdin().read_line(&mut String::new()).unwrap(); println!("E"); }`
	goSample   = `package main; import "os"
func main() { os.Stdin.Read(make([]byte, 1)); os.Stdout.WriteString("E\n") }`
	javaSample = `public class Solver {
  public static void main(String[] args) throws Exception { System.in.read(); System.out.println("E"); }
}`
	csharpSample = `class Solver { static void Main() { System.Console.ReadLine(); System.Console.WriteLine("E"); } }`
	// dotnetProject aims at whichever version of .NET is installed.
	dotnetProject = `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
  <OutputType>Exe</OutputType>
  <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
</PropertyGroup></Project>`
)

// compiled is for a build that makes the program "solver".
func compiled(build ...string) Commands { return Commands{Build: build, Run: []string{"./solver"}} }

func script(interpreter string) func(entry) Commands {
	return func(e entry) Commands { return Commands{Run: []string{interpreter, e.main}} }
}

var (
	makeBuildTarget  = regexp.MustCompile(`(?m)^build\s*:`)
	makeRunTarget    = regexp.MustCompile(`(?m)^run\s*:`)
	makeSolverTarget = regexp.MustCompile(`(?m)^solver\s*:([^=]|$)`)
	cargoName        = regexp.MustCompile(`(?m)^name\s*=\s*"([^"]+)"`)
	javaPackage      = regexp.MustCompile(`(?m)^\s*package\s+([\w.]+)\s*;`)
)

// makeCommands has no Run for a Makefile without the target run or solver. make is silenced, since its echo is no route.
func makeCommands(e entry) Commands {
	commands := Commands{Build: []string{"make"}}
	if makeBuildTarget.MatchString(e.text) {
		commands.Build = []string{"make", "build"}
	}
	if makeRunTarget.MatchString(e.text) {
		commands.Run = []string{"make", "--silent", "--no-print-directory", "run"}
	} else if makeSolverTarget.MatchString(e.text) {
		commands = compiled("make", "solver")
	}
	return commands
}

func cargoCommands(e entry) Commands {
	commands := Commands{Build: []string{"cargo", "build", "--release", "--offline"}}
	if name := cargoName.FindStringSubmatch(e.text); name != nil {
		commands.Run = []string{"./target/release/" + name[1]}
	}
	return commands
}

func dotnetCommands(e entry) Commands {
	return Commands{
		Build: []string{"dotnet", "build", e.main, "-c", "Release", "-o", "out", "-p:AssemblyName=solver"},
		Run:   []string{"./out/solver"},
	}
}

func javaCommands(e entry) Commands {
	class := strings.TrimSuffix(path.Base(e.main), ".java")
	if name := javaPackage.FindStringSubmatch(e.text); name != nil {
		class = name[1] + "." + class
	}
	return Commands{
		Build: slices.Concat([]string{"javac", "-encoding", "UTF-8", "-d", "classes"}, e.sources),
		Run:   []string{"java", "-cp", "classes", class},
	}
}
