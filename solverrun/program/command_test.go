package program_test

import (
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"pitwall/sim/simtest"
	"pitwall/solverrun/program"
)

// A watched log would start one run after the other.
func TestCodeLeavesOutLogs(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"log", "plain", "there.sh", "solver"} {
		simtest.WriteFile(t, dir, name, "")
	}
	for line, want := range map[string]string{
		"sh there.sh log": "there.sh",
		"sh later.sh log": "later.sh",
		"sh plain log":    "plain",
		"./solver log":    "solver",
	} {
		command, _ := program.ParseCommand(line, dir)
		code := command.Code()
		if !slices.Contains(code, filepath.Join(dir, want)) || slices.Contains(code, filepath.Join(dir, "log")) {
			t.Errorf("%s: got %v", line, code)
		}
	}
}

func TestACommandReadsBackAsItWasWritten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.OneOf(
			rapid.StringOf(rapid.RuneFrom([]rune(`a "'\\/()$&é`))),
			rapid.SampledFrom([]string{"solver(1).py", "bob's.py", `C:\My Files\`}),
		)
		args := rapid.SliceOfN(word, 1, 4).Draw(t, "args")
		line := program.Command{Args: args}.String()
		if back, err := program.ParseCommand(line, ""); err != nil || !slices.Equal(back.Args, args) {
			t.Errorf("%s gives %q, %v", line, back.Args, err)
		}
	})
}
