package program

import "testing"

func TestNamesThatWindowsCannotHave(t *testing.T) {
	for name, fits := range map[string]bool{
		"src/main.c": true, "../lib.py": true,
		"src/nul": false, "a:b": false, "what?": false, "dot.": false, "README": false,
	} {
		if unfit := unfitName([]File{{Path: "readme"}, {Path: name}}); (unfit == "") != fits {
			t.Errorf("%s: got %q", name, unfit)
		}
	}
}
