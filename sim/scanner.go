package sim

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"pitwall/sim/words"
)

var isMove = [256]bool{North: true, South: true, West: true, East: true, Drift: true}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\r' }

// Scanner cuts a stream of text into routes, one a line. It holds only the moves of the
// current line, so no input makes it grow past MaxSteps. The zero value is ready.
type Scanner struct {
	lines     int      // finished so far
	column    int      // bytes seen of the current line
	parts     [][]byte // moves of the current line from earlier chunks
	steps     int
	gapColumn int // of the first blank after moves, which is a fault only if more follows
	gap       byte
	fault     *SyntaxError // in the current line; it counts once the line ends
}

// Feed takes the next chunk and calls found for each route that a newline completes. The bytes
// given to found are good only during the call. After an error the scanner is spent.
func (s *Scanner) Feed(chunk []byte, found func(moves []byte)) *SyntaxError {
	for len(chunk) > 0 {
		if s.column == 0 {
			chunk = s.cleanLines(chunk, found)
			if len(chunk) == 0 {
				break
			}
		}
		part, rest, ended := bytes.Cut(chunk, []byte("\n"))
		chunk = rest
		moves := s.scan(part)
		if s.steps > MaxSteps || s.column > 2*MaxSteps {
			s.parts = nil
			return s.tooLong()
		}
		if !ended {
			if len(moves) > 0 {
				s.parts = append(s.parts, bytes.Clone(moves))
			}
			break
		}
		if s.fault != nil {
			return s.fault
		}
		if len(s.parts) > 0 {
			moves = bytes.Join(append(s.parts, moves), nil)
		}
		if len(moves) > 0 {
			found(moves)
		}
		*s = Scanner{lines: s.lines + 1}
	}
	return nil
}

func (s *Scanner) tooLong() *SyntaxError {
	cause := "the line is longer than the limit of " + words.Count(MaxSteps, "step")
	fault := &SyntaxError{Line: s.lines + 1, Column: MaxSteps + 1, Cause: cause}
	if s.fault != nil {
		fault.Excerpt = s.fault.Excerpt
	}
	return fault
}

// cleanLines takes the lines at the head of chunk that hold moves and nothing else.
func (s *Scanner) cleanLines(chunk []byte, found func(moves []byte)) []byte {
	for {
		n := countMoves(chunk)
		if n == len(chunk) || chunk[n] != '\n' || n > MaxSteps {
			return chunk
		}
		if n > 0 {
			found(chunk[:n])
		}
		s.lines++
		chunk = chunk[n+1:]
	}
}

func countMoves(text []byte) int {
	for i, c := range text {
		if !isMove[c] {
			return i
		}
	}
	return len(text)
}

// scan checks a piece of the current line and returns its moves.
func (s *Scanner) scan(part []byte) (moves []byte) {
	for at := 0; at < len(part) && s.fault == nil; {
		switch c := part[at]; {
		case isBlank(c):
			if s.steps > 0 && s.gapColumn == 0 {
				s.gapColumn = s.column + at + 1
				s.gap = c
			}
			at++
		case s.gapColumn > 0:
			s.fault = notAMove(s.lines+1, s.gapColumn, []byte{s.gap})
		case isMove[c]:
			moves = part[at : at+countMoves(part[at:])]
			s.steps += len(moves)
			at += len(moves)
		default:
			s.fault = notAMove(s.lines+1, s.column+at+1, part[at:])
		}
		if s.fault != nil {
			s.fault.Excerpt = string(bytes.ToValidUTF8(bytes.TrimSpace(part[max(0, at-20):min(len(part), at+40)]), nil))
		}
	}
	s.column += len(part)
	return moves
}

func notAMove(line, column int, text []byte) *SyntaxError {
	cause := DescribeFirst(text) + " is not one of the moves N, S, E, W, D"
	if r, _ := utf8.DecodeRune(text); bytes.ContainsRune([]byte("nsewd"), r) {
		cause += ", which are capitals"
	}
	return &SyntaxError{Line: line, Column: column, Cause: cause}
}

// Unfinished reports whether text has come since the last newline.
func (s *Scanner) Unfinished() bool { return s.steps > 0 || s.fault != nil }

// ReadRoutes reads a route file and returns its last route and how many it holds.
// A fault in the text is a *SyntaxError.
func ReadRoutes(r io.Reader) (last Route, count int, err error) {
	var scanner Scanner
	found := func(moves []byte) { last, count = Route(moves), count+1 }
	text := io.MultiReader(Text(r), bytes.NewReader([]byte("\n")))
	chunk := make([]byte, 64<<10)
	for {
		n, err := text.Read(chunk)
		if fault := scanner.Feed(chunk[:n], found); fault != nil {
			return "", count, fault
		}
		if errors.Is(err, io.EOF) {
			return last, count, nil
		} else if err != nil {
			return "", count, fmt.Errorf("reading the route: %w", err)
		}
	}
}
