package runlog

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"pitwall/sim/words"
)

// Meaning is what a judge's verdict word does to the score.
type Meaning string

// The meanings, spelled as in the --verdict flag.
const (
	Accepted     Meaning = "accepted"
	Rejected     Meaning = "rejected"
	CompileError Meaning = "compile-error"
	// Ignored is a submission that the judge has not ruled on, or has struck out.
	Ignored Meaning = "ignored"
)

// anyOtherWord stands for every word without a meaning of its own.
const anyOtherWord = "*"

// Vocabulary gives verdict words their meanings.
type Vocabulary struct{ meanings map[string]Meaning }

// NewVocabulary knows the words of ejudge, DOMjudge, PC², Codeforces and Kattis.
// The words on which they disagree are in disputes.
func NewVocabulary() Vocabulary {
	v := Vocabulary{meanings: map[string]Meaning{}}
	for meaning, list := range map[Meaning]string{
		Accepted: "OK, Accepted, Yes, Correct, APE, Perfect result",
		Rejected: "WA, Wrong answer, No, Incorrect, " +
			"TL, TLE, Time limit, Time limit exceeded, WT, WTL, Wall time limit exceeded, " +
			"IL, ILE, Idleness limit exceeded, ML, MLE, Memory limit, Memory limit exceeded, " +
			"RT, RE, RTE, Runtime error, Run error, Crashed, PE, Presentation error, " +
			"OL, OLE, Output limit, Output limit exceeded, EO, Excessive output, IO, Incomplete output, No output, " +
			"OFE, WOF, Output format error, Wrong output format, Incorrect output format, " +
			"SE, Security violation, Security violated, Illegal function, SY, Synchronization error, " +
			"PT, Partial, Partial solution, Partial result, Challenged, Hacked, " +
			"CS, Contact staff, Other contact staff",
		CompileError: "CE, CTE, Compile error, Compiler error, Compilation error",
		Ignored: "IG, Ignored, SK, Skipped, RJ, DQ, Disqualified, Coding style violation, " +
			"CF, Check failed, JE, Judge error, Judging error, Failed, Judgement failed, " +
			"Denial of judgement, Input preparation crashed, Too late, Aborted, PD, PR, Pending, Pending check, " +
			"Pending review, Accepted for testing, SM, Summoned for defence, " +
			"Testing, Submitted, Judging, Queued, In queue, New, RU, Running, CG, Compiling, CD, Compiled, " +
			"AV, Available, EM, Empty, VS, Virtual start, VT, Virtual stop",
	} {
		for word := range strings.SplitSeq(list, ", ") {
			v.meanings[verdictKey(word)] = meaning
		}
	}
	return v
}

// Define takes a definition such as "Solved=accepted".
func (v Vocabulary) Define(definition string) error {
	cut := strings.LastIndexByte(definition, '=')
	meaning := Meaning(strings.ToLower(strings.TrimSpace(definition[cut+1:])))
	known := meaning == Accepted || meaning == Rejected || meaning == CompileError || meaning == Ignored
	if cut < 1 || !known {
		return fmt.Errorf("%q must be a word, then =accepted, =rejected, =compile-error or =ignored", definition)
	}
	v.meanings[verdictKey(definition[:cut])] = meaning
	return nil
}

// decoration is what judges put around a word, as in "No - Wrong Answer" and "Wrong answer on test 3".
var decoration = regexp.MustCompile(`(?i)^no\s+-\s+|\s+on\s+(pre)?test\s+\d+$|\s*\(\d+\)$|:\s*[\d.]+\s+points?$|[-_]`)

func verdictKey(word string) string { return words.Fold(decoration.ReplaceAllString(word, "")) }

// check refuses a word without a meaning.
func (v Vocabulary) check(word string) error {
	if meaning, _ := v.meaningOf(word, nil); meaning != "" {
		return nil
	}
	return fmt.Errorf("the verdict %q is unknown; say what it means with --verdict %q, "+
		"or =accepted, =compile-error or =ignored", word, word+"="+string(Rejected))
}

// meaningOf reads a word of a log that has these verdict words. The meaning is empty for an unknown word.
// The note, if not empty, tells the user which of two meanings was chosen.
func (v Vocabulary) meaningOf(word string, logWords []string) (meaning Meaning, note string) {
	if dispute, disputed := v.disputeOver(word); disputed {
		return dispute.settle(logWords)
	}
	return cmp.Or(v.meanings[verdictKey(word)], v.meanings[anyOtherWord]), ""
}
