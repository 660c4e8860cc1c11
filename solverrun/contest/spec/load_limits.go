package spec

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pitwall/solverrun/confine"
	"pitwall/solverrun/disk"
)

func (l *loader) readLimits() confine.Limits {
	limits := confine.ContestLimits()
	limits.Time = l.limit("/time", l.file.Time, limits.Time)
	limits.Warmup = l.span("/warmup", l.file.Warmup, limits.Warmup)
	limits.Cores = int(l.number("/cores", l.file.Cores, int64(limits.Cores)))
	if limits.Cores < 1 {
		l.add("/cores", "a run needs at least 1 core")
	}
	if l.file.Memory != "" {
		var err error
		limits.Memory, err = parseMemory(l.file.Memory)
		l.check("/memory", err)
	}
	return limits
}

var memorySize = regexp.MustCompile(`(?i)^\s*(\d{1,7}(?:\.\d+)?)\s*([MG])(?:i?B)?\s*$`)

// parseMemory counts in powers of two, as judges and Java's -Xmx do.
func parseMemory(text string) (int64, error) {
	match := memorySize.FindStringSubmatch(text)
	if match == nil {
		return 0, fmt.Errorf(`%q is not a size like "512MB" or "2GB"`, text)
	}
	megabytes, _ := strconv.ParseFloat(match[1], 64) // the pattern has checked it
	if strings.EqualFold(match[2], "G") {
		megabytes *= 1024
	}
	if megabytes < 16 {
		return 0, errors.New("the memory limit must be at least 16MB")
	}
	return int64(megabytes * (1 << 20)), nil
}

// variable matches NAME, $NAME and NAME=value. A path is told from it by a slash, a dot or a lower-case letter.
var variable = regexp.MustCompile(`^(\$\w+|[A-Z_][A-Z0-9_]*|\w+=.*)$`)

func accessOf(file File) Access {
	words := slices.Compact(slices.Sorted(slices.Values(file.Allow)))
	if file.Trusted {
		words = append(words, "(trusted)")
	}
	return Access(strings.Join(words, "\n"))
}

func (l *loader) allowed() {
	l.Access = accessOf(l.file)
	for _, item := range l.file.Allow {
		if variable.MatchString(item) {
			l.AllowedVariables = append(l.AllowedVariables, strings.TrimPrefix(item, "$"))
			continue
		}
		if rest, found := strings.CutPrefix(item, "~/"); found {
			home, _ := os.UserHomeDir() // without one the path is reported as missing
			item = filepath.Join(home, rest)
		}
		path := filepath.Clean(l.resolve(item))
		l.AccessFault = errors.Join(l.AccessFault, l.onlyIfRun(func() { l.existing("/allow", item) }))
		if disk.Within(disk.Real(path), l.ResultsDir()) {
			const advice = "allow only what is needed of it"
			l.add("/allow", item+" holds the contest itself, with its tracks and results; "+advice)
		}
		l.AllowedPaths = append(l.AllowedPaths, path)
	}
}
