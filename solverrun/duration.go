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
	if strings.Trim(compact, "0123456789.") == "" {
		compact += "s"
	}
	span, err := time.ParseDuration(compact)
	if err != nil || span < 0 {
		return 0, fmt.Errorf("%q is not a span of time like 5s, 250ms or 1h30m", text)
	}
	return span, nil
}

// ParseLimit is ParseDuration for a time limit.
func ParseLimit(text string) (time.Duration, error) {
	limit, err := ParseDuration(text)
	if err == nil && limit < time.Millisecond {
		err = errors.New("the time limit must be at least 1ms")
	}
	return limit, err
}
