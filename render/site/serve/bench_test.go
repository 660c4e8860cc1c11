package serve_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pitwall/render/site"
)

// follow asks for a page as its script does, until ctx ends or done is true of it.
func follow(ctx context.Context, link string, done func(page string) bool) {
	for tag := ""; ; {
		request := must(http.NewRequestWithContext(ctx, http.MethodGet, link+"?after="+url.QueryEscape(tag), nil))
		response, err := scoreboards.Do(request)
		if err != nil {
			return
		}
		tag = response.Header.Get("ETag")
		page, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if done(string(page)) {
			return
		}
	}
}

// scoreboards unpack nothing, since real ones do that on their own computers.
var scoreboards = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 500, DisableCompression: true}}

// BenchmarkRush has 100 teams upload within ten seconds, with their pages and 300 scoreboards open. A verdict
// is timed from the upload, so with its runs. Times are in ms.
func BenchmarkRush(b *testing.B) {
	var teams []string
	for i := range 100 {
		teams = append(teams, fmt.Sprint("Team ", i))
	}
	r := serveFile(b, writeRound(b, startedAgo("acm", time.Minute), teams...))
	ctx, stop := context.WithTimeout(b.Context(), time.Minute)
	defer stop()
	for range 300 {
		go follow(ctx, r.URL, func(string) bool { return false })
	}
	receipts := make([]time.Duration, len(teams))
	verdicts := make([]time.Duration, len(teams))
	var all sync.WaitGroup
	for i, team := range teams {
		all.Go(func() {
			time.Sleep(time.Duration(i) * 100 * time.Millisecond)
			began := time.Now()
			upload(r.links[team], "A", "right.sh", right)
			receipts[i] = time.Since(began)
			follow(ctx, r.links[team], func(page string) bool { return strings.Contains(page, "Accepted.") })
			verdicts[i] = time.Since(began)
		})
	}
	all.Wait()
	board := must(site.Open(r.path))
	defer board.Close()
	submissions := must(board.Standings(false)).Tasks[0].Submissions
	b.ReportMetric(float64(len(teams)-len(submissions)), "lost")
	b.ReportMetric(float64(slices.Max(receipts).Milliseconds()), "slowest-receipt")
	b.ReportMetric(float64(slices.Max(verdicts).Milliseconds()), "slowest-verdict")
	b.ReportMetric(0, "ns/op")
}
