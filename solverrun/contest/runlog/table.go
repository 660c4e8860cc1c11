package runlog

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var columns = [...]string{"team", "problem", "seconds", "verdict"}

// row is the cells of one submission.
type row struct{ team, problem, seconds, verdict string }

// table reads the rows under a log's head.
type table struct {
	text    string
	reader  *csv.Reader
	width   int
	indexes [len(columns)]int
	line    int // of the last row
}

// findTable looks for the head under any title rows, with each of the usual separators.
func findTable(text string) (*table, error) {
	const titleRows = 50
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for _, separator := range ",;\t" {
		t := &table{text: text, reader: csv.NewReader(strings.NewReader(text))}
		t.reader.Comma = separator
		t.reader.FieldsPerRecord = -1
		t.reader.TrimLeadingSpace = separator != '\t'
		for range titleRows {
			cells, _ := t.reader.Read() // a title may be no valid CSV
			if t.takeHead(cells) {
				return t, nil
			}
		}
	}
	return nil, errors.New("no row names the columns team, problem, seconds and verdict")
}

func (t *table) takeHead(cells []string) bool {
	t.width = len(cells)
	for i, name := range columns {
		isColumn := func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), name) }
		t.indexes[i] = slices.IndexFunc(cells, isColumn)
	}
	return slices.Min(t.indexes[:]) >= 0
}

// next returns the zero row for a blank one, and io.EOF at the end.
func (t *table) next() (row, error) {
	cells, err := t.read()
	if err != nil {
		return row{}, err
	}
	var picked [len(columns)]string
	for i, index := range t.indexes {
		if index < len(cells) {
			picked[i] = norm.NFC.String(strings.TrimSpace(cells[index]))
		}
	}
	if picked == [len(columns)]string{} {
		return row{}, nil
	}
	for i, cell := range picked {
		if cell == "" {
			return row{}, fmt.Errorf("the %s column is empty", columns[i])
		}
		if !utf8.ValidString(cell) {
			return row{}, fmt.Errorf("%q is not UTF-8; save the file as CSV UTF-8", cell)
		}
	}
	return row{picked[0], picked[1], picked[2], picked[3]}, nil
}

// read takes quotes inside a cell as text, provided that the line then has the head's width.
func (t *table) read() ([]string, error) {
	start := t.reader.InputOffset()
	cells, err := t.reader.Read()
	if fault, misquoted := errors.AsType[*csv.ParseError](err); misquoted {
		t.line = fault.StartLine
		return t.splitPlainly(t.text[start:t.reader.InputOffset()])
	}
	if err != nil {
		return cells, err
	}
	t.line, _ = t.reader.FieldPos(0)
	return cells, nil
}

// splitPlainly cuts a line at each separator, whatever its quotes. It must give as many cells as the head has.
func (t *table) splitPlainly(line string) ([]string, error) {
	const misquoted = `a quote is out of place; put the whole cell in quotes, and write each quote in it as ""`
	line = strings.Trim(line, "\n")
	cells := strings.Split(line, string(t.reader.Comma))
	if strings.Contains(line, "\n") || len(cells) != t.width {
		return nil, errors.New(misquoted)
	}
	return cells, nil
}
