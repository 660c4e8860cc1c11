package serve_test

import (
	"archive/zip"
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pitwall/render/site"
	"pitwall/render/site/browsertest"
	"pitwall/render/site/serve"
	"pitwall/sim/simtest"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/record"
)

const (
	right = "echo " + simtest.BestRoute + "\n"
	// leaky prints the track, and fails on all but the sample.
	leaky       = "read track; echo \"saw $track\" >&2; echo E\n"
	secretTrack = "[(10,10,20,20,4711), (50,10,60,20,40)]\n[]\nSecret notes.\n"
	tasks       = `
[[task]]
name = "A"
statement = "a.txt"
group = [{tracks = ["sample.map"], sample = true}, {tracks = ["secret.map"]}]
[[task]]
name = "B"
tracks = ["secret.map"]
[[task]]
name = "R"
kind = "routes"
tracks = ["given.map"]
`
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// round is a contest that is being served on loopback.
type round struct {
	testing.TB
	*serve.Server
	path  string
	links map[string]string
}

// startedAgo is the head of a contest of two hours, whose last hour is frozen.
func startedAgo(system string, ago time.Duration) string {
	start := time.Now().Add(-ago).Format(time.RFC3339)
	return fmt.Sprintf("system = %q\nstart = %q\nduration = '2h'\nfreeze = '1h'\nwarmup = '0s'\n", system, start)
}

func writeRound(tb testing.TB, head string, teams ...string) string {
	dir := tb.TempDir()
	simtest.WriteFile(tb, dir, "sample.map", simtest.Example)
	simtest.WriteFile(tb, dir, "given.map", simtest.Example+"Secret notes.\n")
	simtest.WriteFile(tb, dir, "secret.map", secretTrack)
	simtest.WriteFile(tb, dir, "a.txt", "Drive fast.")
	text := head + tasks
	for _, team := range teams {
		text += fmt.Sprintf("[[team]]\nname = %q\n", team)
	}
	return simtest.WriteFile(tb, dir, "round.toml", text)
}

func serveFile(tb testing.TB, path string) *round {
	server := must(serve.Start(path, serve.Options{Address: "127.0.0.1:0", Say: func(text string) { tb.Log(text) }}))
	tb.Cleanup(server.Close)
	return &round{TB: tb, Server: server, path: path, links: must(server.Links())}
}

func newRound(tb testing.TB, head string) *round {
	return serveFile(tb, writeRound(tb, head, "Apex", "Blue <b>"))
}

func textOf(response *http.Response) (status int, text string) {
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}

func get(url string) (status int, text string) { return textOf(must(http.Get(url))) }

func upload(link, task, name, content string) (status int, text string) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	must(0, form.WriteField("task", task))
	must(io.WriteString(must(form.CreateFormFile("file", name)), content))
	must(0, form.Close())
	return textOf(must(http.Post(link, form.FormDataContentType(), &body)))
}

func (r *round) handIn(team, task, name, content string) {
	r.Helper()
	if status, text := upload(r.links[team], task, name, content); status != http.StatusOK {
		r.Fatalf("the upload got %d: %s", status, text)
	}
}

// await returns a page once it has a text.
func (r *round) await(url, wanted string) (page string) {
	r.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if _, page = get(url); strings.Contains(page, wanted) {
			return page
		}
	}
	r.Fatalf("%s never had %q: %s", url, wanted, page)
	return ""
}

func (r *round) wantNone(page string, secrets ...string) {
	r.Helper()
	for _, secret := range secrets {
		if strings.Contains(page, secret) {
			r.Errorf("a page has %q: %s", secret, page)
		}
	}
}

func TestATeamSeesItsVerdictsAndNoSecret(t *testing.T) {
	r := newRound(t, startedAgo("acm", time.Minute)+"reveal = true\n")
	apex := r.links["Apex"]
	r.handIn("Apex", "B", "leaky.sh", leaky)
	r.wantNone(r.await(apex, "Rejected: incomplete on test 1."), "4711", "saw ")
	r.handIn("Apex", "A", "leaky.sh", leaky)
	r.wantNone(r.await(apex, "saw [(10,"), "4711")
	r.handIn("Apex", "a", "broken.c", "int main( {")
	r.wantNone(r.await(apex, "broken.c:1"), filepath.Dir(r.path))
	r.handIn("Apex", "R", "given.route", simtest.BestRoute)
	r.wantNone(r.await(r.URL, "1 min")+r.await(r.URL+"runs.csv", "given"), "secret")
	r.wantNone(r.await(r.links["Blue <b>"], "Blue &lt;b&gt;"), "leaky", "broken", apex)

	for link, want := range map[string]string{
		apex + "/1/1/a.txt":      "Drive fast.",
		apex + "/1/2/sample.map": "(10,",
		apex + "/3/1/given.map":  "(10,",
	} {
		r.wantNone(r.await(link, want), "Secret")
	}
	const raceOfA = "pitwall-pages/race-a-559aea_"
	for _, link := range []string{
		apex + "/1/3/secret.map", apex + "/2/1/secret.map", r.URL + "secret.map",
		r.URL + "round.submissions/links.json",
		r.URL + raceOfA + "secret/secret.map", r.URL + raceOfA + "secret/index.html", r.URL + "team/wrong",
	} {
		if status, _ := get(link); status != http.StatusNotFound {
			t.Errorf("%s gives %d", link, status)
		}
	}
}

func TestAFreezeHidesFromAllButTheTeamUntilItIsLifted(t *testing.T) {
	r := newRound(t, startedAgo("acm", 90*time.Minute))
	r.handIn("Apex", "R", "given.route", simtest.BestRoute)
	r.await(r.links["Apex"], "Accepted.")
	r.wantNone(r.await(r.URL+"standings.csv", "Apex,0,0,·,·,1?"), "min")
	r.wantNone(r.await(r.URL+"runs.csv", "task,"), "Apex")
	r.rule(contest.Ruling{Action: record.Unfreeze, Reason: "All teams have left"})
	r.await(r.URL+"standings.csv", "Apex,1,90")
}

func (r *round) rule(ruling contest.Ruling) {
	board := must(site.Open(r.path))
	defer board.Close()
	options := contest.Options{Request: contest.Request{Ruling: &ruling}}
	for _, err := board.Judge(r.Context(), options); err != nil; _, err = board.Judge(r.Context(), options) {
		if !errors.Is(err, contest.ErrBusy) {
			r.Fatal(err)
		}
	}
}

func TestARulingTellsNothingOfTheFreeze(t *testing.T) {
	r := serveFile(t, writeRound(t, startedAgo("acm", 90*time.Minute), "apex", "blue", "idle"))
	r.handIn("apex", "R", "given.route", simtest.BestRoute)
	r.await(r.links["apex"], "Accepted.")
	r.rule(contest.Ruling{Action: record.Disqualify, Team: "blue", Reason: "Shared code"})
	// Only in the hidden table does it move the team idle, and not the team apex.
	for _, team := range []string{"apex", "idle"} {
		r.await(r.URL+"pitwall-pages/team-"+team+".html", "Shared code")
	}
}

func TestAMovedContestGetsNoSecondInbox(t *testing.T) {
	r := newRound(t, startedAgo("acm", time.Minute))
	dir, moved := filepath.Dir(r.path), filepath.Join(t.TempDir(), "moved")
	must(0, os.Rename(dir, moved))
	if status, text := upload(r.links["Apex"], "A", "a.sh", right); status != http.StatusServiceUnavailable {
		t.Errorf("got %d, %s", status, text)
	}
	r.await(r.URL, "Standings")
	time.Sleep(300 * time.Millisecond) // for the server to look at its contest
	must(0, os.Rename(moved, dir))
	r.handIn("Apex", "A", "a.sh", right)
}

func TestARenamingIsRecordedWhileItIsServed(t *testing.T) {
	r := newRound(t, startedAgo("acm", time.Minute))
	r.handIn("Apex", "A", "a.sh", right)
	r.await(r.links["Apex"], "Accepted.")
	text := string(must(os.ReadFile(r.path)))
	rename := func(line string) {
		must(0, os.WriteFile(r.path, []byte(strings.Replace(text, `name = "Apex"`, line, 1)), 0o600))
	}
	// Without formerly, the old link takes uploads until the organiser has answered.
	rename("name = 'Zenith'")
	r.await(r.links["Apex"], "Judging is paused.")
	r.handIn("Apex", "B", "b.sh", right)

	rename("name = 'Zenith'\nformerly = ['Apex']")
	r.await(r.links["Apex"], "Zenith")
	for deadline := time.Now().Add(time.Minute); r.hasNewNames(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the new name is never recorded")
		}
	}
	rename("name = 'Zenith'\n[[team]]\nname = 'Third'")
	r.await(r.URL, "Third")
	r.await(r.links["Apex"], "Accepted.")
}

func (r *round) hasNewNames() bool {
	board := must(site.Open(r.path))
	defer board.Close()
	return must(board.Standings(false)).HasNewNames()
}

func TestAnOlympiadTellsOnlyOfSamples(t *testing.T) {
	r := newRound(t, startedAgo("olympiad", time.Minute))
	r.handIn("Apex", "A", "right.sh", right)
	r.wantNone(r.await(r.links["Apex"], "Accepted for testing."), "tests passed")
	r.wantNone(r.await(r.URL+"standings.csv", "Apex,0,accepted"), "secret")
}

func TestNothingIsShownBeforeTheStartOrTakenAfterTheEnd(t *testing.T) {
	early := newRound(t, startedAgo("acm", -time.Hour))
	early.wantNone(early.await(early.URL, "It starts on")+early.await(early.links["Apex"], "It starts on"), "sample")
	for _, link := range []string{early.links["Apex"] + "/1/1/a.txt", early.URL + "standings.csv"} {
		if status, _ := get(link); status != http.StatusNotFound {
			t.Errorf("%s gives %d", link, status)
		}
	}
	for _, r := range []*round{early, newRound(t, startedAgo("acm", 3*time.Hour))} {
		if status, text := upload(r.links["Apex"], "A", "right.sh", right); status != http.StatusForbidden {
			t.Errorf("got %d: %s", status, text)
		}
	}
}

func zipOfZeros(size int64) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	must(archive.CreateRaw(&zip.FileHeader{Name: "solver.py", UncompressedSize64: uint64(size)}))
	must(0, archive.Close())
	return packed.String()
}

func TestBadUploadsAreRefusedAndLeaveNothing(t *testing.T) {
	r := newRound(t, startedAgo("acm", time.Minute))
	for _, c := range []struct{ task, name, content, want string }{
		{"C", "right.sh", right, "Give one of these as the task: A, B and R."},
		{"A", "notes.txt", "Hello", "no program in a language"},
		{"A", "cut.zip", "PK", "whole zip"},
		{"A", "large.zip", zipOfZeros(1 << 30), "unpacks to more than 256 MB"},
		{"R", "right.sh", right, "no .route file"},
		{"A", "..", right, "plain name"},
	} {
		status, text := upload(r.links["Apex"], c.task, c.name, c.content)
		if status/100 != 4 || !strings.Contains(text, c.want) {
			t.Errorf("%s got %d: %s", c.name, status, text)
		}
	}
	status := 0
	for tries := 0; status != http.StatusTooManyRequests && tries < 100; tries++ {
		status, _ = upload(r.links["Apex"], "C", "right.sh", right)
	}
	kept := must(filepath.Glob(strings.TrimSuffix(r.path, "toml") + "submissions/*.zip"))
	if status != http.StatusTooManyRequests || kept != nil {
		t.Errorf("the last status is %d, and the inbox has %q", status, kept)
	}
	r.handIn("Blue <b>", "A", "right.sh", right)
}

func TestAFloodWaitsItsTurn(t *testing.T) {
	path := writeRound(t, startedAgo("acm", time.Minute), "Apex", "Blue")
	board := must(site.Open(path))
	defer board.Close()
	entry := simtest.WriteFile(t, t.TempDir(), "given.route", "E")
	for _, team := range append(slices.Repeat([]string{"Apex"}, 9), "Blue") {
		must(board.NewDesk().ReceivePath(contest.Delivery{Team: team, Task: "R", Arrived: time.Now()}, entry))
	}
	live := contest.Options{Request: contest.Request{Live: true}}
	arrivals := must(board.With(must(site.Load(path))).Judge(t.Context(), live)).Standings.Arrivals()
	var judged []record.Number
	for _, each := range arrivals {
		if each.Tone != contest.Waiting {
			judged = append(judged, each.Receipt.Number)
		}
	}
	if !slices.Equal(judged, []record.Number{10, 1}) {
		t.Errorf("the first turn has judged %v", judged)
	}
}

func TestARenewedLinkHoldsAtOnceAndLinksOutlastTheServer(t *testing.T) {
	r := newRound(t, startedAgo("acm", time.Minute))
	board := must(site.Open(r.path))
	defer board.Close()
	renewed := must(serve.Renew(board.NewDesk(), "apex"))
	r.await(r.URL+renewed, "Apex")
	if status, _ := get(r.links["Apex"]); status != http.StatusNotFound {
		t.Errorf("the old link gives %d", status)
	}
	if again := serveFile(t, r.path); again.links["Apex"] != again.URL+renewed {
		t.Errorf("the next server has %s", again.links["Apex"])
	}
}

func TestUploadsAreTakenWhileTheFileHasAMistake(t *testing.T) {
	r := newRound(t, startedAgo("acm", time.Minute))
	good := must(os.ReadFile(r.path))
	must(0, os.WriteFile(r.path, append(good, "oops"...), 0o644))
	r.handIn("Apex", "R", "given.route", simtest.BestRoute)
	r.await(r.links["Apex"], "Judging is paused.")
	must(0, os.WriteFile(r.path, good, 0o644))
	r.await(r.links["Apex"], "Accepted.")
}

func TestHTTPS(t *testing.T) {
	lender := httptest.NewTLSServer(http.NotFoundHandler())
	defer lender.Close()
	asFile := func(kind string, data []byte) string {
		text := pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data})
		return simtest.WriteFile(t, t.TempDir(), "a.pem", string(text))
	}
	pair := lender.TLS.Certificates[0]
	options := serve.Options{Address: "127.0.0.1:0", Say: func(text string) { t.Log(text) }}
	options.Certificate = asFile("CERTIFICATE", pair.Certificate[0])
	options.Key = asFile("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(pair.PrivateKey)))
	server := must(serve.Start(writeRound(t, startedAgo("acm", time.Minute), "Apex"), options))
	defer server.Close()
	if _, page := textOf(must(lender.Client().Get(server.URL))); !strings.Contains(page, "Standings") {
		t.Errorf("got %s", page)
	}
}

func TestInABrowser(t *testing.T) {
	for _, width := range []int64{browsertest.Desktop, browsertest.Phone} {
		r := newRound(t, "name = 'Winter Round'\n"+startedAgo("acm", 7*time.Minute))
		page := browsertest.Open(t, r.links["Apex"], width)
		page.AwaitText(" left")
		for name, content := range map[string]string{"broken.c": "int main( {", "right.sh": right} {
			page.Do(fmt.Sprintf(`const chosen = new DataTransfer(); chosen.items.add(new File([%q], %q));
				document.forms[0].file.files = chosen.files; document.forms[0].task.value = "A"`, content, name))
			page.Click("button")
			page.AwaitText(name)
		}
		page.AwaitText("Received.")
		page.AwaitText("Compile error.")
		page.AwaitText("Accepted.")
		page.Look("desk")

		page.Do(`location.href = "../"`)
		page.AwaitText("Standings")
		r.handIn("Blue <b>", "R", "given.route", simtest.BestRoute)
		page.Await(`document.querySelector(".standings").innerText.split("7 min").length == 3`)
		page.Look("scoreboard")
	}
}
