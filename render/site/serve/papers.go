package serve

import (
	"archive/zip"
	"bytes"
	"fmt"
	"mime"
	"net/http"
	"path/filepath"
	"strconv"

	"pitwall/sim/words"
	"pitwall/solverrun/contest"
	"pitwall/solverrun/contest/spec"
	"pitwall/solverrun/disk"
)

// maxPaperBytes bounds a statement, or a file that is handed out.
const maxPaperBytes = 64 << 20

// paper is a file that teams may fetch. Nothing is served to them that is not one.
type paper struct {
	name, label string
	read        func() ([]byte, error)
}

func filePaper(path, label string) paper {
	read := func() ([]byte, error) { return disk.Read(path, maxPaperBytes) }
	return paper{name: filepath.Base(path), label: label, read: read}
}

// papersOf lists a task's statement, what it hands out, its samples, and in a task of routes all its tracks.
func (now *snapshot) papersOf(task *contest.Task) (papers []paper) {
	const mostSingleTracks = 5
	written := task.Written()
	if written == nil || !now.isShown(task) {
		return nil
	}
	if written.Statement != "" {
		papers = append(papers, filePaper(written.Statement, "Statement"))
	}
	for _, path := range written.HandOuts {
		papers = append(papers, filePaper(path, filepath.Base(path)))
	}
	var tracks []paper
	for _, test := range written.Tests {
		if test.Track != "" && (written.Kind == spec.RoutesTask || written.Groups[test.Group].Sample) {
			tracks = append(tracks, now.trackPaper(test))
		}
	}
	if len(tracks) <= mostSingleTracks {
		return append(papers, tracks...)
	}
	read := func() ([]byte, error) { return zipOf(tracks) }
	return append(papers, paper{name: "tracks.zip", label: words.Count(len(tracks), "track"), read: read})
}

// trackPaper has the track's two lines, without its notes.
func (now *snapshot) trackPaper(test spec.Test) paper {
	name := disk.Stem(test.Name) + disk.TrackExtension
	return paper{name: name, label: name, read: func() ([]byte, error) {
		track, err := now.file.ReadTrack(test)
		if err != nil {
			return nil, err
		}
		return track.Canonical(), nil
	}}
}

// zipOf puts a file into a folder of its own where its name is taken.
func zipOf(papers []paper) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	isTaken := map[string]bool{}
	for i, each := range papers {
		data, err := each.read()
		if err != nil {
			return nil, err
		}
		name := each.name
		if isTaken[name] {
			name = strconv.Itoa(i+1) + "/" + name
		}
		isTaken[name] = true
		entry, _ := archive.Create(name) // a buffer takes every write
		_, _ = entry.Write(data)
	}
	err := archive.Close()
	return packed.Bytes(), err
}

func (s *Server) servePaper(w http.ResponseWriter, r *http.Request, _ string) {
	taskNumber, _ := strconv.Atoi(r.PathValue("task")) // there is no task 0
	number, _ := strconv.Atoi(r.PathValue("paper"))
	now := s.newest.Load()
	var papers []paper
	if tasks := now.desk.Standings.Tasks; taskNumber >= 1 && taskNumber <= len(tasks) {
		papers = now.papersOf(tasks[taskNumber-1])
	}
	if number < 1 || number > len(papers) || papers[number-1].name != r.PathValue("name") {
		http.NotFound(w, r)
		return
	}
	paper := papers[number-1]
	a, err := now.answer(fmt.Sprint("paper/", taskNumber, "/", number, "/", paper.name), paper.read)
	if err != nil {
		s.fail(w, err)
		return
	}
	// A page among them must not get at the link. A browser shows no PDF in a sandbox.
	if filepath.Ext(paper.name) != ".pdf" {
		w.Header().Set("Content-Security-Policy", "sandbox")
	}
	disposition := "attachment"
	if number == 1 && now.desk.Standings.Tasks[taskNumber-1].Written().Statement != "" {
		disposition = "inline"
	}
	w.Header().Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": paper.name}))
	a.write(w, r)
}
