package site

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html/template"
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	unsafeRun    = regexp.MustCompile(`[^a-z0-9]+`)
	accent       = regexp.MustCompile(`\p{Mn}`)
	reservedName = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d|index)$`)
)

// fileName is safe on every system and in a link. Where that changes a name, a hash keeps it apart from others.
func fileName(name string) string {
	const longest = 40
	plain := accent.ReplaceAllString(norm.NFD.String(strings.ToLower(name)), "")
	safe := strings.Trim(unsafeRun.ReplaceAllString(plain, "-"), "-")
	if safe == name && len(safe) <= longest && !reservedName.MatchString(safe) {
		return safe
	}
	hash := sha256.Sum256([]byte(name))
	if len(safe) > longest { // thousands of tracks may begin alike, so that only the hash tells them apart
		return fmt.Sprintf("%s-%x", safe[:longest], hash[:8])
	}
	return strings.TrimPrefix(fmt.Sprintf("%s-%x", safe, hash[:3]), "-")
}

func teamFile(team string) string { return "team-" + fileName(team) + ".html" }

// joinedName is made of two names. It is unambiguous, since no fileName has an underscore.
func joinedName(first, second string) string { return fileName(first) + "_" + fileName(second) }

// raceFolder depends on no position, so a link outlasts the removal of other races.
func raceFolder(task, track string) string { return "race-" + joinedName(task, track) }

// picking is the end of an address that opens a race with a team picked.
func picking(team string) string { return "#team=" + url.QueryEscape(team) }

// download is a link that saves a file.
type download struct {
	Name string
	Link template.URL
}

// newDownload puts a small file into the link itself. A browser that reads the pages from a disk would show a
// linked file, and not save it.
func newDownload(name string, data []byte) *download {
	const largestInLink = 32 << 10
	if len(data) > largestInLink {
		return &download{Name: name, Link: template.URL(name)}
	}
	link := "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data)
	return &download{Name: name, Link: template.URL(link)}
}
