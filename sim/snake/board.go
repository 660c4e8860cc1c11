// Package snake holds the rules of the snake game. Like sim it touches no file, clock or socket.
//
// [ParseMap] reads a [Board], and [NewGame] starts a [Game] on it. Players join with [Game.Add] and steer with
// [Game.Turn]. Nothing moves until the caller, which is package arena, calls [Game.Tick]. [Info] is the part of
// a game that players see; it is also the JSON of the HTTP API, and what the built-in bot, [Info.Advise], goes
// by. A [Record] counts the wins over several games.
//
// A snake is known by its index in Info.Snakes, which the API and this package call seq. A Game is not safe for
// concurrent use; [Game.Snapshot] makes a copy for other goroutines.
package snake

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"pitwall/sim"
)

// The limits of a board and of its file.
const (
	MinSide     = startLength
	MaxSide     = 500
	MaxMapBytes = 4 << 20
)

// Cell is x and y from the top left. In JSON it is [x,y].
type Cell [2]int

// Board is where a game is played. It wraps at the edges, and never changes.
type Board struct {
	Walls []Cell `json:"walls"`
	Size  Cell   `json:"size"`
}

// DefaultBoard has no walls.
func DefaultBoard() *Board { return &Board{Walls: []Cell{}, Size: Cell{50, 25}} }

// Direction is left, up, right or down, from 0 to 3.
type Direction int

// The directions.
const (
	Left Direction = iota
	Up
	Right
	Down
)

func (d Direction) opposite() Direction { return (d + 2) % 4 }

// Next is the neighbour of a cell.
func (b *Board) Next(c Cell, d Direction) Cell {
	axis := d % 2
	step := int(d&2) - 1
	c[axis] += step
	if c[axis] < 0 || c[axis] == b.Size[axis] {
		c[axis] -= step * b.Size[axis]
	}
	return c
}

func (b *Board) index(c Cell) int { return c[1]*b.Size[0] + c[0] }
func (b *Board) cell(i int) Cell  { return Cell{i % b.Size[0], i / b.Size[0]} }

// ParseMap reads a map file: "key: value" lines, of which size matters, then "map:" and the rows.
func ParseMap(data []byte) (*Board, error) {
	text, err := sim.DecodeText(data)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n")
	board := &Board{Walls: []Cell{}}
	for i, line := range lines {
		switch key, value, _ := strings.Cut(line, ":"); strings.ToLower(strings.TrimSpace(key)) {
		case "size":
			board.Size, err = parseSize(value)
			if err != nil {
				return nil, fmt.Errorf("line %d: %w", i+1, err)
			}
		case "map":
			if board.Size == (Cell{}) {
				return nil, fmt.Errorf("line %d: a line like \"size: 50x25\" must come before the map", i+1)
			}
			return board, board.readRows(lines[i+1:], i+2)
		}
	}
	return nil, errors.New(`there is no line "map:" before the rows`)
}

var sizeForm = regexp.MustCompile(`^\s*(\d+)\s*[xX×]\s*(\d+)\s*$`)

func parseSize(text string) (size Cell, err error) {
	if parts := sizeForm.FindStringSubmatch(text); parts != nil {
		size[0], _ = strconv.Atoi(parts[1])
		size[1], _ = strconv.Atoi(parts[2])
	}
	if min(size[0], size[1]) < MinSide || max(size[0], size[1]) > MaxSide {
		return size, fmt.Errorf("the size must be like 50x25, with sides of %d to %d", MinSide, MaxSide)
	}
	return size, nil
}

// readRows adds the walls of the map's rows to b. firstLine is the number of the line of rows[0], for errors.
func (b *Board) readRows(rows []string, firstLine int) error {
	width, height := b.Size[0], b.Size[1]
	for len(rows) > 0 && rows[0] == "" {
		rows = rows[1:]
		firstLine++
	}
	// A row of spaces is a row; past the last one it is a blank line.
	for n := len(rows); n > 0 && (rows[n-1] == "" || n > height && strings.TrimSpace(rows[n-1]) == ""); n = len(rows) {
		rows = rows[:n-1]
	}
	for y, row := range rows {
		cells := []rune(row)
		if y == height {
			return fmt.Errorf("line %d: one row more than the %d of the size", firstLine+y, height)
		} else if len(cells) < width || strings.TrimSpace(string(cells[width:])) != "" {
			return fmt.Errorf("line %d: the row has %d cells, and the size says %d", firstLine+y, len(cells), width)
		}
		for x, cell := range cells {
			if cell == 'W' {
				b.Walls = append(b.Walls, Cell{x, y})
			}
		}
	}
	if len(rows) < height {
		lastLine := firstLine + len(rows) - 1
		return fmt.Errorf("line %d: the map ends after %d rows, and the size says %d", lastLine, len(rows), height)
	}
	return nil
}
