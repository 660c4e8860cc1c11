package runlog_test

import (
	"strings"
	"testing"

	"pitwall/solverrun/contest/runlog"
	"pitwall/solverrun/contest/score"
)

func TestSpreadsheetForms(t *testing.T) {
	for _, text := range []string{
		"team,problem,seconds,verdict\n\"a, b\",A,60,WA\n\"a, b\",A,90,CE\n\"a, b\",A,3725,AC\n",
		"\ufeffsep=;\r\nThe \"Cup\";;\r\n\r\nVerdict;id; Team;Problem;Seconds\r\nac;1;a, b ;A;3725,0\r\n;;;;\r\nTLE;2;a, b;A;60",
		"team\tproblem\tseconds\tverdict\ra, b\tA\t0:01:00\tWA\ra, b\tA\t1:02:05\tAC\r",
	} {
		log, err := runlog.Parse([]byte(text), score.DefaultRules())
		if rows := score.Rank(score.ACM, nil, log.Tasks); err != nil || len(rows) != 1 || rows[0].Team != "a, b" || rows[0].Penalty != 62+20 {
			t.Errorf("%q: got %+v, %v", text, rows, err)
		}
	}
}

func TestLookAlikesReadTheSame(t *testing.T) {
	log, err := runlog.Parse([]byte("team,problem,seconds,verdict\nZo\u00eb,A,60,WA\nZoe\u0308,A,120,ＡＣ\x00\n"), score.DefaultRules())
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
		"a,A,5,AC.":                         `line 2: the verdict "AC." may mean AC`,
		"Red Team,A,5,WA\nred  team,A,9,AC": `line 3: "Red Team" and "red  team" may be the same`,
		"x,A,5,WA\nx,a\u200b,9,AC":          "line 3: \"A\" and",
	} {
		if _, err := runlog.Parse([]byte("team,problem,seconds,verdict\n"+row), score.DefaultRules()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", row, err)
		}
	}
}
