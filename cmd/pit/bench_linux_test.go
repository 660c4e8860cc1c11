package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pitwall/sim"
	"pitwall/sim/simtest"
	"pitwall/solverrun/lab/labtest"
)

// build makes the real program, since the test binary starts more slowly.
func build(b *testing.B) string {
	b.Helper()
	path := filepath.Join(b.TempDir(), "pit")
	b.Setenv("XDG_DATA_HOME", filepath.Dir(path))
	cmd := exec.Command("go", "build", "-o", path, ".")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return path
}

// timeProcess takes the peak memory from GNU time, since a child of ours would inherit our own.
func timeProcess(b *testing.B, name string, args ...string) {
	b.Helper()
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			cmd := exec.Command(args[0], args[1:]...)
			output, _ := cmd.CombinedOutput()
			if cmd.ProcessState.ExitCode() > 1 {
				b.Fatalf("%s", output)
			}
		}
		output, _ := exec.Command("/usr/bin/time", append([]string{"-f", "\n%M"}, args...)...).CombinedOutput()
		if words := strings.Fields(string(output)); len(words) > 0 {
			kilobytes, _ := strconv.ParseFloat(words[len(words)-1], 64)
			b.ReportMetric(kilobytes*1024/1e6, "MB")
		}
	})
}

func BenchmarkPit(b *testing.B) {
	pit, out := build(b), b.TempDir()
	for _, name := range simtest.Workloads {
		track, route := simtest.WorkloadFiles(b, name)
		timeProcess(b, "check/"+name, pit, "check", track, route)
		formats := []string{"png"}
		if name == "small" || name == "medium" || name == "max" {
			formats = []string{"png", "jpg", "svg", "pdf", "gif"}
		}
		for _, format := range formats {
			picture := filepath.Join(out, "a."+format)
			timeProcess(b, format+"/"+name, pit, "render", track, route, "--size", "1920x1080", "-o", picture)
		}
		if name == "max" {
			moves := simtest.Wander(rand.New(rand.NewPCG(1, 1)), sim.MaxSide, 10_000_000)
			long := simtest.WriteFile(b, out, "long.route", string(moves))
			timeProcess(b, "check/ten million steps", pit, "check", track, long)
			picture := filepath.Join(out, "a.png")
			timeProcess(b, "png/ten million steps", pit, "render", track, long, "--size", "1920x1080", "-o", picture)
			timeProcess(b, "run/max", pit, "run", track, "--time", "2s")
		}
	}
	largest := filepath.Join(out, "a.map")
	timeProcess(b, "gen/largest", pit, "gen", "--checkpoints", "65535", "--boosters", "65535", "-o", largest)
}

// BenchmarkContest has 20 teams and 500 tracks. Its times include starting the solver, which is echo.
func BenchmarkContest(b *testing.B) {
	const teams, tracks = 20, 500
	pit, dir := build(b), b.TempDir()
	text := "trusted = true\ntracks = ['*.map']\n"
	for i := range teams {
		text += fmt.Sprintf("[[team]]\nname = 'Team %d'\nrun = ['echo', '%s']\n", i, simtest.BestRoute)
	}
	for i := range tracks {
		simtest.WriteFile(b, dir, fmt.Sprint(i, ".map"), simtest.Example)
	}
	file := simtest.WriteFile(b, dir, "cup.toml", text)
	b.Run("one job", func(b *testing.B) {
		for b.Loop() {
			cmd := exec.Command(pit, "contest", file, "--rerun", "--jobs", "1")
			if output, err := cmd.CombinedOutput(); err != nil {
				b.Fatalf("%s", output)
			}
		}
		b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*teams*tracks), "ms/run")
	})
	timeProcess(b, "resume", pit, "contest", file)
	timeProcess(b, "publish", pit, "contest", file, "--out", filepath.Join(dir, "site"))
}

// BenchmarkHundredTracks holds pit run, with its default flags, against xargs on the C++ starter. Its project is
// a repository of 1,000 source files.
func BenchmarkHundredTracks(b *testing.B) {
	pit, dir := build(b), b.TempDir()
	b.Chdir(dir)
	prepare := pit + " starter cpp >s.cpp && c++ -O2 -o solver s.cpp && " +
		pit + " gen --seed 1-100 -o . && git init -q && mkdir lib && " +
		"for i in $(seq 999); do { cat s.cpp; echo // $i; } >lib/$i.cpp; done && " +
		"git add . && git -c user.name=a -c user.email=a@example.com commit -qm first"
	if output, err := exec.Command("sh", "-c", prepare).CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	timeProcess(b, "xargs", "sh", "-c", `ls *.map | xargs -P $(nproc) -I {} sh -c './solver <{} >/dev/null 2>&1'`)
	timeProcess(b, "pit run", "sh", "-c", pit+" run *.map -- ./solver")
	timeProcess(b, "booklet", pit, "render", ".", "-o", "booklet.pdf")
}

// BenchmarkLab has 1,000 tracks and 100 versions.
func BenchmarkLab(b *testing.B) {
	pit := build(b)
	labtest.Fill(b, filepath.Join(filepath.Dir(pit), "pitwall", "lab.db"), 1000, 100)
	b.Chdir(filepath.Join(filepath.Dir(pit), "pitwall")) // that is their project
	timeProcess(b, "compare", pit, "compare")
	timeProcess(b, "history", pit, "history")
}
