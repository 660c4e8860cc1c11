package spec

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"pitwall/sim"
)

// keyPath is a path into a contest file, such as "/task/0/group/1/needs".
type keyPath string

func (p keyPath) key(name string) keyPath { return p + "/" + keyPath(strings.ToLower(name)) }
func (p keyPath) item(i int) keyPath      { return p.key(strconv.Itoa(i)) }

// faults collects all mistakes of a file, each with its line.
type faults struct {
	path  string
	lines map[keyPath]int
	found []fault
}

type fault struct {
	line int
	text string
}

// decode fills file and notes the line of each key. It reports whether the file can be checked further.
func decode[Content any](f *faults, text []byte, file *Content) bool {
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().EnableUnmarshalerInterface().Decode(file)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		for _, e := range unknown.Errors {
			line, _ := e.Position()
			key, advice := strings.Join(e.Key(), "."), ""
			if key == "final" || key == "kind" {
				advice = "; it belongs in a [[task]]"
			}
			f.found = append(f.found, fault{line, fmt.Sprintf("unknown key %q%s", key, advice)})
		}
	} else if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := bad.Position()
		f.found = append(f.found, fault{line, cmp.Or(strayCharacter(text, line, column), explain(bad))})
		return false
	} else if err != nil {
		f.found = append(f.found, fault{1, strings.TrimPrefix(err.Error(), "toml: ")})
		return false
	}
	f.index(text)
	return true
}

// strayCharacter names the character that the decoder stumbled over, if it is not ASCII.
// The decoder itself would name only its first byte.
func strayCharacter(text []byte, line, column int) string {
	lines := bytes.Split(text, []byte("\n"))
	if line < 1 || line > len(lines) || column < 1 || column > len(lines[line-1]) {
		return ""
	}
	rest := lines[line-1][column-1:]
	switch first, _ := utf8.DecodeRune(rest); {
	case first < utf8.RuneSelf:
		return ""
	case first == utf8.RuneError:
		return sim.DescribeFirst(rest) + " is not UTF-8; save the file as UTF-8"
	case unicode.IsSpace(first):
		return sim.DescribeFirst(rest) + " is not allowed here; type a plain space"
	}
	return sim.DescribeFirst(rest) + ` is not allowed here; text goes in straight quotes, as in "text"`
}

// explain puts the decoder's talk of Go types in the file's own terms.
func explain(err *toml.DecodeError) string {
	text := strings.TrimPrefix(err.Error(), "toml: ")
	_, goType, ok := strings.Cut(text, " of type ")
	if !ok || len(err.Key()) == 0 {
		return text
	}
	wanted := map[string]string{
		"string":     `text in quotes, like "5s"`,
		"[]string":   `a list like ["a", "b"]`,
		"[][]string": `a list of commands like [["a", "b"]]`,
		"int64":      "a whole number",
		"[]int64":    "a list of whole numbers",
		"bool":       "true or false",
	}[strings.TrimPrefix(goType, "*")]
	return strings.Join(err.Key(), ".") + " must be " + cmp.Or(wanted, "a table in double brackets")
}

// index notes the line of each key and table.
func (f *faults) index(text []byte) {
	f.lines = map[keyPath]int{}
	counts := map[keyPath]int{} // of the [[tables]] so far
	var table keyPath
	var counted uint32 // the offset up to which lines have been counted
	line := 1
	var parser unstable.Parser
	for parser.Reset(text); parser.NextExpression(); {
		node, at := parser.Expression(), table
		if node.Kind != unstable.KeyValue {
			at = ""
		}
		for keys := node.Key(); keys.Next(); {
			offset := keys.Node().Raw.Offset
			line += bytes.Count(text[counted:offset], []byte("\n"))
			counted = offset
			at = at.key(string(keys.Node().Data))
			if node.Kind == unstable.ArrayTable && keys.IsLast() {
				counts[at]++
			}
			if counts[at] > 0 {
				at = at.item(counts[at] - 1)
			}
		}
		f.lines[at] = line
		if node.Kind != unstable.KeyValue {
			table = at
		}
	}
}

// add notes a mistake at a key, or else at the nearest table around it.
func (f *faults) add(at keyPath, text string) {
	for at != "" && f.lines[at] == 0 {
		at = at[:strings.LastIndexByte(string(at), '/')]
	}
	if found := (fault{max(f.lines[at], 1), text}); !slices.Contains(f.found, found) {
		f.found = append(f.found, found)
	}
}

func (f *faults) check(at keyPath, err error) {
	if err != nil {
		f.add(at, err.Error())
	}
}

func (f *faults) err() error {
	slices.SortStableFunc(f.found, func(a, b fault) int { return a.line - b.line })
	errs := make([]error, len(f.found))
	for i, found := range f.found {
		errs[i] = fmt.Errorf("%s: line %d: %s", f.path, found.line, found.text)
	}
	return errors.Join(errs...)
}
