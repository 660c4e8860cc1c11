package spec

import (
	"path/filepath"
	"strings"

	"pitwall/solverrun/disk"
)

// The files that are published.
const (
	PageName      = "index.html"
	StandingsName = "standings.csv"
	RunsName      = "runs.csv"
	// PagesName is the folder of the teams' and the races' pages.
	PagesName = "pitwall-pages"
)

// PageMarker stands near the start of each page that Pitwall writes.
const PageMarker = `<meta name="generator" content="Pitwall">`

// IsPublished reports whether Pitwall wrote a file or a folder when it published a contest.
func IsPublished(path string) bool {
	head := func() string { return string(disk.Head(path, 16<<10)) }
	switch filepath.Base(path) {
	case PagesName:
		return true
	case PageName:
		return isOwnPage(head())
	case StandingsName:
		return strings.HasPrefix(head(), "\ufeffrank,team,")
	case RunsName:
		return strings.HasPrefix(head(), "\ufefftask,team,submission,seconds,test,verdict,")
	}
	return false
}

func isOwnPage(head string) bool {
	// The pages of Pitwall 1.0 and 2.0 have no marker, but all begin alike.
	const unmarked = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'`
	return strings.Contains(head, PageMarker) || strings.HasPrefix(head, unmarked)
}
