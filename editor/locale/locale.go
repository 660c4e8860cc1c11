// Package locale keeps Fyne from logging errors under the C locale, which it does before main.
// Go initialises this package first because it imports next to nothing.
package locale

import (
	"cmp"
	"os"
)

func init() {
	name := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	if os.Getenv("LANGUAGE") == "" && len(name) > 1 && name[:2] == "C." {
		_ = os.Setenv("LANGUAGE", "en") // at worst Fyne complains
	}
}
