package runlog

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// plain drops what people do not tell apart: case, width, spaces and invisible characters.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf) {
			return -1
		}
		return unicode.ToUpper(r)
	}, norm.NFKC.String(text))
}

// spellings holds the names of a column by their plain form.
type spellings map[string]string

// check refuses a second spelling, which would silently split a team's runs in two.
func (s spellings) check(name string) error {
	key := plain(name)
	if first, seen := s[key]; seen && first != name {
		return fmt.Errorf("%q and %q may be the same; spell them alike, or more differently", first, name)
	}
	s[key] = name
	return nil
}
