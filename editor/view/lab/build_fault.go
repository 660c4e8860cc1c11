package lab

import (
	"errors"

	"pitwall/editor/ui"
	"pitwall/sim/words"
	"pitwall/solverrun"
	"pitwall/solverrun/lab"
)

// buildFault is nil unless the last run has ended at its build.
func (v *View) buildFault() *lab.BuildError {
	fault, _ := errors.AsType[*lab.BuildError](v.Runner.Fault)
	return fault
}

func (v *View) hasBuildFault() bool { return v.buildFault() != nil }

// faultText leaves out the compiler's words, which a narrow panel would garble.
func faultText(fault error) string {
	if build, isBuild := errors.AsType[*lab.BuildError](fault); isBuild {
		fault = build.Err
	}
	return words.Clip(words.Sentence(fault.Error()), 600)
}

func (v *View) showBuildLog() {
	log := v.buildFault().Stderr
	var rows []ui.Row
	for _, line := range solverrun.Lines(log) {
		rows = append(rows, ui.Row{Text: line, Code: true})
	}
	v.kit.ShowLines("The build has failed", rows, log)
}
