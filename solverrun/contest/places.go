package contest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// place is a path into a contest file, such as "/task/0/group/1/needs".
type place string

func (p place) key(name string) place { return p + "/" + place(strings.ToLower(name)) }
func (p place) item(i int) place      { return p.key(strconv.Itoa(i)) }

// faults collects all mistakes of a file, each with its line.
type faults struct {
	path  string
	lines map[place]int
	found []fault
}

type fault struct {
	line int
	text string
}

// decode fills file and notes the line of each key. It reports whether the file can be checked further.
func (f *faults) decode(text []byte, file *File) bool {
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(file)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		for _, e := range unknown.Errors {
			line, _ := e.Position()
			f.found = append(f.found, fault{line, fmt.Sprintf("unknown key %q", strings.Join(e.Key(), "."))})
		}
	} else if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		f.found = append(f.found, fault{line, explain(bad)})
		return false
	} else if err != nil {
		f.found = append(f.found, fault{1, strings.TrimPrefix(err.Error(), "toml: ")})
		return false
	}
	f.index(text)
	return true
}

// explain puts the decoder's talk of Go types in the file's own terms.
func explain(err *toml.DecodeError) string {
	text := strings.TrimPrefix(err.Error(), "toml: ")
	_, goType, ok := strings.Cut(text, " of type ")
	if !ok || len(err.Key()) == 0 {
		return text
	}
	wanted := map[string]string{
		"string": `text in quotes, like "5s"`, "[]string": `a list like ["a", "b"]`, "[][]string": `a list of commands like [["a", "b"]]`,
		"int64": "a whole number", "[]int64": "a list of whole numbers", "bool": "true or false",
	}[strings.TrimPrefix(goType, "*")]
	return strings.Join(err.Key(), ".") + " must be " + cmp.Or(wanted, "a table in double brackets")
}

func (f *faults) index(text []byte) {
	f.lines = map[place]int{}
	counts, table, line, counted := map[place]int{}, place(""), 1, uint32(0)
	var parser unstable.Parser
	for parser.Reset(text); parser.NextExpression(); {
		node, at := parser.Expression(), table
		if node.Kind != unstable.KeyValue {
			at = ""
		}
		for keys := node.Key(); keys.Next(); {
			offset := keys.Node().Raw.Offset
			line, counted = line+bytes.Count(text[counted:offset], []byte("\n")), offset
			if at = at.key(string(keys.Node().Data)); node.Kind == unstable.ArrayTable && keys.IsLast() {
				counts[at]++
			}
			if counts[at] > 0 {
				at = at.item(counts[at] - 1)
			}
		}
		if f.lines[at] = line; node.Kind != unstable.KeyValue {
			table = at
		}
	}
}

// add notes a mistake at a key, or else at the nearest table around it.
func (f *faults) add(at place, text string) {
	for at != "" && f.lines[at] == 0 {
		at = at[:strings.LastIndexByte(string(at), '/')]
	}
	if found := (fault{max(f.lines[at], 1), text}); !slices.Contains(f.found, found) {
		f.found = append(f.found, found)
	}
}

func (f *faults) check(at place, err error) {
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
