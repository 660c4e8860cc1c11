package results

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"pitwall/editor/model/racing"
	"pitwall/editor/ui"
	"pitwall/sim/words"
	"pitwall/solverrun"
)

// logPage shows the end of stderr as it grows: the lines that hold the searched text, wrapped to the panel.
type logPage struct {
	*Panel
	search  *ui.Entry
	rows    *ui.Rows
	matches []string
	wrapped []string
	shown   logState
}

type logState struct {
	run    *racing.Run
	size   int64
	search string
	width  float32
}

func (p *Panel) log() *page {
	l := &logPage{Panel: p, search: p.kit.NewEntry("", nil)}
	l.search.PlaceHolder = "Search"
	l.search.OnChanged = func(string) { l.refresh() }
	row := func(i int) ui.Row { return ui.Row{Text: l.wrapped[i]} }
	l.rows = p.kit.NewRows(func() int { return len(l.wrapped) }, row, nil)
	l.rows.OnResize = func() { p.kit.Post(l.refresh) }
	copyAll := p.kit.NewButton("Copy", theme.ContentCopyIcon(), "Copy the log, or the lines that were found", func() {
		fyne.CurrentApp().Clipboard().SetContent(strings.Join(l.matches, "\n"))
		p.kit.Say("Copied " + words.Count(len(l.matches), "line") + ".")
	})
	bar := container.NewPadded(container.NewBorder(nil, nil, nil, copyAll, l.search))
	return p.newPage("Log", container.NewBorder(nil, bar, nil, nil, l.rows), l.refresh)
}

func (l *logPage) refresh() {
	run := l.run()
	state := logState{run, run.Log.Size(), strings.ToLower(l.search.Text), l.rows.Size().Width}
	if state == l.shown {
		return
	}
	l.shown = state
	lacksSearch := func(line string) bool { return !strings.Contains(strings.ToLower(line), state.search) }
	l.matches = slices.DeleteFunc(solverrun.Lines(run.Log.String()), lacksSearch)
	l.wrapped = nil
	plain := strings.NewReplacer("\t", "    ", "\r", "")
	for _, line := range l.matches {
		l.wrapped = append(l.wrapped, l.rows.Wrap(plain.Replace(line))...)
	}
	l.rows.Refresh()
	l.rows.ScrollToBottom()
}
