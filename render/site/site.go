// Package site presents a contest's results: as tables, as web pages with CSV files, and as a show.
//
// [Open] loads a contest file and its stored results as a contest.Board, whose Standings are the input of all
// three. Nothing here runs or scores anything.
//
// [Table], [Text] and [Shade] give the wording and colours that the command line, the window and the pages
// share.
//
// [Pages] builds one struct for each page (indexPage, teamPage, racePage) and fills the template of that name in
// pages/pages.html. [Write] puts them into a draft folder, which replaces the old one only when it is complete, and
// package serve serves them live. Anyone may read the pages, so a race gets one only if Standings.Reveals allows it.
//
// [OpenShow] turns the standings into the slides of package show: race by race for a Grand Prix
// (show_races.go), and task by task for the other systems (show_reveal.go).
package site

import (
	"pitwall/render"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/spec"
)

// Load reads a contest file, and checks that its teams' colours are HTML colours.
func Load(path string) (*spec.Contest, error) { return spec.Load(path, CheckColor) }

// CheckColor accepts an HTML colour.
func CheckColor(text string) error {
	_, err := render.ParseColor(text)
	return err
}

// Open loads a contest file and opens its results.
func Open(path string) (*contest.Board, error) {
	file, err := Load(path)
	if err != nil {
		return nil, err
	}
	return contest.Open(file)
}
