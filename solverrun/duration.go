package solverrun

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

// ParseDuration reads a span of time as people type it: "5s", "1.5 s", "250ms", or "5" for seconds.
func ParseDuration(text string) (time.Duration, error) {
	compact := strings.ReplaceAll(text, " ", "")
	if isBareNumber(compact) {
		compact += "s"
	}
	span, err := time.ParseDuration(compact)
	if err != nil || span < 0 {
		return 0, notASpan(text)
	}
	return span, nil
}

// CheckUnit refuses a number without a unit, for where it could mean minutes as well as seconds. 0 needs none.
func CheckUnit(text string) error {
	if isBareNumber(text) && strings.TrimSpace(text) != "0" {
		return notASpan(text)
	}
	return nil
}

func isBareNumber(text string) bool { return strings.Trim(text, "0123456789. ") == "" }

func notASpan(text string) error {
	return fmt.Errorf("%q is not a span of time like 5s, 250ms or 1h30m", text)
}

// ParseLimit is ParseDuration for a time limit.
func ParseLimit(text string) (time.Duration, error) {
	limit, err := ParseDuration(text)
	if err != nil {
		return 0, err
	}
	if limit < time.Millisecond {
		return 0, errors.New("the time limit must be at least 1ms")
	}
	return limit, nil
}
