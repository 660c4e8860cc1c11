package sim

import (
	"bytes"
	"fmt"
	"unicode/utf8"
)

// ParseTrack reads a track file. A fault in the text is a *SyntaxError.
func ParseTrack(data []byte) (*Track, error) {
	if len(data) > MaxTrackBytes {
		return nil, ErrTrackTooLarge
	}
	text, err := DecodeText(data)
	if err != nil {
		return nil, err
	}
	p := parser{text: text, fields: make([]Field, 0, min(bytes.Count(text, []byte(","))/5+1, 2*MaxFields))}
	if !p.seekList() {
		return nil, p.endedAt(0, "no list of checkpoints found; a line must start like [(10,10,20,20,40)]")
	}
	if err := p.list(Checkpoint); err != nil {
		return nil, err
	}
	checkpoints := len(p.fields)
	end := p.at
	if !p.seekListAfterList() {
		return nil, p.endedAt(end, "the list of boosters is missing after this one; write [] for none")
	}
	if err := p.list(Booster); err != nil {
		return nil, err
	}
	if p.seekListAfterList() {
		return nil, p.failAt(p.at, "a third list; a track has one of checkpoints and one of boosters")
	}
	return Assemble(p.fields, checkpoints, string(p.notes))
}

// parser reads the text of a track. at is the offset of the next byte; the other fields hold what it has read.
type parser struct {
	text   []byte
	at     int
	fields []Field
	bounds Rect
	notes  []byte
}

// endedAt is failAt for a text that stops too early, so that more text could mend it.
func (p *parser) endedAt(offset int, cause string) *SyntaxError {
	fault := p.failAt(offset, cause)
	fault.Unfinished = true
	return fault
}

// failAt returns a fault at the line and column of an offset into the text.
func (p *parser) failAt(offset int, cause string) *SyntaxError {
	before := p.text[:offset]
	breaks := bytes.Count(before, []byte("\n")) + bytes.Count(before, []byte("\r"))
	breaks -= bytes.Count(before, []byte("\r\n"))
	line := before[bytes.LastIndexAny(before, "\r\n")+1:]
	return &SyntaxError{Line: breaks + 1, Column: utf8.RuneCount(line) + 1, Cause: cause}
}

func (p *parser) unexpected(wanted string) error {
	if p.at == len(p.text) {
		return p.endedAt(len(bytes.TrimRight(p.text, " \t\r\n")), "the list is cut short; expected "+wanted)
	}
	return p.failAt(p.at, fmt.Sprintf("expected %s, found %s", wanted, DescribeFirst(p.text[p.at:])))
}

// peek skips white space and returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	for ; p.at < len(p.text); p.at++ {
		if c := p.text[p.at]; c > ' ' || c != ' ' && c != '\t' && c != '\r' && c != '\n' {
			return c
		}
	}
	return 0
}

// accept skips white space, and then c if that comes next. It reports whether it did.
func (p *parser) accept(c byte) bool {
	if p.peek() != c {
		return false
	}
	p.at++
	return true
}

// atList moves to the bracket of a list if one comes next.
func (p *parser) atList() bool {
	from := p.at
	if p.accept('[') {
		bracket := p.at - 1
		if c := p.peek(); c == '(' || c == '[' || c == ']' || p.at == len(p.text) {
			p.at = bracket
			return true
		}
	}
	p.at = from
	return false
}

// seekList moves to the next list and keeps the lines before it as notes.
func (p *parser) seekList() bool {
	for !p.atList() {
		from := p.at
		p.peek()
		if p.at == len(p.text) {
			return false
		}
		skipped := p.text[from:p.at]
		if length := bytes.IndexAny(p.text[p.at:], "\r\n"); length >= 0 {
			p.addNote(skipped, p.text[p.at:p.at+length])
			p.at += length
		} else {
			p.addNote(skipped, p.text[p.at:])
			p.at = len(p.text)
		}
	}
	return true
}

// addNote keeps a line with its indent, and a blank line before it as a paragraph break.
func (p *parser) addNote(skipped, line []byte) {
	if len(p.notes) > 0 {
		p.notes = append(p.notes, '\n')
		if max(bytes.Count(skipped, []byte("\n")), bytes.Count(skipped, []byte("\r"))) > 1 {
			p.notes = append(p.notes, '\n')
		}
		if lastBreak := bytes.LastIndexAny(skipped, "\r\n"); lastBreak >= 0 {
			p.notes = append(p.notes, skipped[lastBreak+1:]...)
		}
	}
	p.notes = append(p.notes, bytes.TrimRight(line, " \t")...)
}

// seekListAfterList is seekList for the end of a list. It skips a comma on the same line. A comma on a later
// line starts a note.
func (p *parser) seekListAfterList() bool {
	if end := p.at; !p.accept(',') || bytes.ContainsAny(p.text[end:p.at], "\r\n") {
		p.at = end
	}
	return p.seekList()
}
