package runlog

import (
	"fmt"
	"slices"
	"strings"
)

// dispute is a verdict word that means one thing at ejudge and another at other judges.
type dispute struct {
	word                string
	atEjudge, elsewhere reading
}

// reading is one judge's use of a word.
type reading struct {
	name    string
	meaning Meaning
}

var disputes = []dispute{
	{"AC", reading{"accepted for testing", Ignored}, reading{"accepted", Accepted}},
	{"SV", reading{"coding style violation", Ignored}, reading{"security violation", Rejected}},
	{"Rejected", reading{"rejected by the jury", Ignored}, reading{"a failed attempt", Rejected}},
}

// ejudgeAccept is ejudge's word for a solved problem. A log that has it is read as ejudge's.
const ejudgeAccept = "OK"

// ejudgeCodes hint at ejudge in a log without ejudgeAccept.
const ejudgeCodes = "RJ DQ SY RU CG CD PD PR SM PT CF IG SK WT AV EM VS VT"

// disputeOver finds a word among the disputed ones, unless the user has defined it.
func (v Vocabulary) disputeOver(word string) (dispute, bool) {
	key := verdictKey(word)
	index := slices.IndexFunc(disputes, func(d dispute) bool { return verdictKey(d.word) == key })
	if _, defined := v.meanings[key]; defined || index < 0 {
		return dispute{}, false
	}
	return disputes[index], true
}

// settle chooses a meaning by the other verdict words of the log, and explains the choice in a note.
// The note is empty only where there is no doubt: for an accept in a log with no sign of ejudge.
func (d dispute) settle(logWords []string) (meaning Meaning, note string) {
	logHas := func(code string) bool {
		return slices.ContainsFunc(logWords, func(word string) bool { return verdictKey(word) == verdictKey(code) })
	}
	if logHas(ejudgeAccept) {
		const format = "%q is read as at ejudge (%s), since the log has %q. For another judge, add --verdict %s=%s."
		note = fmt.Sprintf(format, d.word, d.atEjudge.name, ejudgeAccept, d.word, d.elsewhere.meaning)
		return d.atEjudge.meaning, note
	}
	hintsAtEjudge := slices.ContainsFunc(strings.Fields(ejudgeCodes), logHas)
	if d.elsewhere.meaning == Accepted && !hintsAtEjudge {
		return Accepted, ""
	}
	const format = "%q is read as %s, since the log has no %q. For ejudge, add --verdict %s=%s."
	note = fmt.Sprintf(format, d.word, d.elsewhere.name, ejudgeAccept, d.word, d.atEjudge.meaning)
	return d.elsewhere.meaning, note
}
