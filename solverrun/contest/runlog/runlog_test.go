package runlog_test

import (
	"fmt"
	"strings"
	"testing"

	"pitwall/solverrun/contest/runlog"
	"pitwall/solverrun/contest/score"
)

func TestSpreadsheetForms(t *testing.T) {
	for _, text := range []string{
		"team,problem,seconds,verdict\n\"a, b\",A,60,WA\n\"a, b\",A,90,CE\n\"a, b\",A,3725,AC\n",
		"\ufeffsep=;\r\nThe \"Cup\";;\r\n\r\nVerdict;id; Team;Problem;Seconds\r\n" +
			"ac;1;a, b ;A;3725,0\r\n;;;;\r\nTLE;2;a, b;A;60",
		"team\tproblem\tseconds\tverdict\ra, b\tA\t0:01:00\tWA\ra, b\tA\t1:02:05\tAC\r",
	} {
		log, err := runlog.Parse([]byte(text), score.DefaultRules(), runlog.NewVocabulary())
		rows := score.Rank(score.ACM, nil, log.Tasks)
		if err != nil || len(rows) != 1 || rows[0].Team != "a, b" || rows[0].Penalty != 62+20 {
			t.Errorf("%q: got %+v, %v", text, rows, err)
		}
	}
}

func TestLookAlikesReadTheSame(t *testing.T) {
	const text = "team,problem,seconds,verdict\nZo\u00eb,A,60,WA\nZoe\u0308,A,120,ＡＣ\x00\n"
	log, err := runlog.Parse([]byte(text), score.DefaultRules(), runlog.NewVocabulary())
	if rows := score.Rank(score.ACM, nil, log.Tasks); err != nil || len(rows) != 1 || rows[0].Penalty != 2+20 {
		t.Errorf("got %+v, %v", rows, err)
	}
}

func TestRefusals(t *testing.T) {
	for row, want := range map[string]string{
		`a,A,"1,234",AC`:                    `line 2: "1,234" seconds may be thousands or a fraction`,
		"a,A,-5,AC":                         "line 2: \"-5\" is not a number of seconds",
		"a,A,5":                             "line 2: the verdict column is empty",
		"\xe9,A,5,AC":                       "not UTF-8",
		"a,A,5,Solved":                      `line 2: the verdict "Solved" is unknown`,
		"Hares,A,5,WA\nHares.,A,9,AC":       `line 3: "Hares" and "Hares." may be the same`,
		"\"a,A,5,WA\nb,A,9,AC":              "line 2: a quote is out of place",
		"Red Team,A,5,WA\nred  team,A,9,AC": `line 3: "Red Team" and "red  team" may be the same`,
		"x,A,5,WA\nx,a\u200b,9,AC":          "line 3: \"A\" and",
	} {
		text := "team,problem,seconds,verdict\n" + row
		_, err := runlog.Parse([]byte(text), score.DefaultRules(), runlog.NewVocabulary())
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", row, err)
		}
	}
}

func rank(t *testing.T, text string, vocabulary runlog.Vocabulary) (runlog.Log, []score.Row) {
	t.Helper()
	log, err := runlog.Parse([]byte(text), score.DefaultRules(), vocabulary)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return log, score.Rank(score.ACM, log.Teams, log.Tasks)
}

func TestVerdictWords(t *testing.T) {
	vocabulary := runlog.NewVocabulary()
	if err := vocabulary.Define("Solved=accepted"); err != nil {
		t.Fatal(err)
	}
	// The word comes at minute 1 and an accept at minute 2, so the penalty tells its meaning.
	for penalty, list := range map[int64]string{
		1: "OK|accepted|YES|correct|AC.|solved",
		2: "Compile Error|COMPILATION_ERROR|compiler-error|No - Compilation Error|IG|SKIPPED",
		22: "wrong-answer|No - Time-limit Exceeded|Wrong answer on test 3|" +
			"run-error|RT|no-output|timelimit|Run Time Error",
	} {
		for word := range strings.SplitSeq(list, "|") {
			_, rows := rank(t, "team,problem,seconds,verdict\na,A,60,"+word+"\na,A,120,AC", vocabulary)
			if rows[0].Penalty != penalty {
				t.Errorf("%s: penalty %d, want %d", word, rows[0].Penalty, penalty)
			}
		}
	}
}

func TestQuotesInNames(t *testing.T) {
	for _, name := range []string{`The "Fast" Ones`, `"Fast" Ones`} {
		for _, separator := range []string{"\t", ","} {
			text := "team|problem|seconds|verdict\n" + name + "|A|60|AC\nb|A|120|AC\n"
			_, rows := rank(t, strings.ReplaceAll(text, "|", separator), runlog.NewVocabulary())
			if len(rows) != 2 || rows[0].Team != name {
				t.Errorf("%s: got %+v", name, rows)
			}
		}
	}
}

func TestTimesAndTheOrderOfProblems(t *testing.T) {
	const text = "team;problem;seconds;verdict\na;10;1:05:30.250;AC\na;2;3.10E+02;AC\na;1;1,2E+02;AC"
	log, rows := rank(t, text, runlog.NewVocabulary())
	if got := strings.Join(log.Problems, " "); got != "1 2 10" || rows[0].Penalty != 65+5+2 {
		t.Errorf("problems %s, penalty %d", got, rows[0].Penalty)
	}
}

// attempts is a log of one team on one problem, with a verdict in each minute from the first on.
func attempts(verdicts ...string) string {
	text := "team,problem,seconds,verdict\n"
	for i, verdict := range verdicts {
		text += fmt.Sprintf("a,A,%d,%s\n", 60*(i+1), verdict)
	}
	return text
}

// The words are those of lib/runlog_static.c in ejudge, whose table of failed attempts says which cost a penalty.
func TestEjudgeWords(t *testing.T) {
	for penalty, list := range map[int64]string{
		2: "CE|CF|AC|IG|DQ|PD|SV|PR|SM|RJ|SK|RU|CD|CG|AV|EM|VS|VT|Accepted for testing|Disqualified|Rejected|" +
			"Coding style violation|Running...|Compiled|Compiling...|Available|EMPTY|Virtual start|Virtual stop",
		22: "RT|TL|WT|PE|WA|ML|SE|SY|Synchronization error|Security violation|Wall time-limit exceeded",
	} {
		for word := range strings.SplitSeq(list, "|") {
			_, rows := rank(t, attempts(word, "OK"), runlog.NewVocabulary())
			if rows[0].Penalty != penalty {
				t.Errorf("%s: penalty %d, want %d", word, rows[0].Penalty, penalty)
			}
		}
	}
}

func TestAWordWithTwoMeaningsIsNeverChosenInSilence(t *testing.T) {
	for _, test := range []struct {
		verdicts, definition, note string
		penalty                    int64
	}{
		{verdicts: "WA AC", penalty: 22},
		{verdicts: "AC ac OK", penalty: 3, note: `"AC" is read as at ejudge (accepted for testing)`},
		{verdicts: "AC OK", definition: "AC=accepted", penalty: 1},
		{verdicts: "AC OK", definition: "*=rejected", penalty: 2, note: "--verdict AC=accepted"},
		{verdicts: "PD AC", penalty: 2, note: `"AC" is read as accepted, since the log has no "OK"`},
		{verdicts: "SV AC", penalty: 22, note: `"SV" is read as security violation`},
		{verdicts: "SV OK", penalty: 2, note: "--verdict SV=rejected"},
		{verdicts: "REJECTED OK", penalty: 2, note: "--verdict Rejected=rejected"},
		{verdicts: "Rejected Accepted", penalty: 22, note: "--verdict Rejected=ignored"},
	} {
		vocabulary := runlog.NewVocabulary()
		if test.definition != "" {
			if err := vocabulary.Define(test.definition); err != nil {
				t.Fatal(err)
			}
		}
		log, rows := rank(t, attempts(strings.Fields(test.verdicts)...), vocabulary)
		noted := len(log.Notes) == 1 && strings.Contains(log.Notes[0], test.note)
		if test.note == "" {
			noted = len(log.Notes) == 0
		}
		if rows[0].Penalty != test.penalty || !noted {
			t.Errorf("%+v: penalty %d, notes %q", test, rows[0].Penalty, log.Notes)
		}
	}
}
