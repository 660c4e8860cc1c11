package spec

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"pitwall/solverrun/confine"
	"pitwall/solverrun/disk"
)

func (l *loader) readTerms() confine.Limits {
	terms := confine.ContestLimits()
	terms.Time = l.limit("/time", l.file.Time, terms.Time)
	terms.Warmup = l.span("/warmup", l.file.Warmup, terms.Warmup)
	terms.Cores = int(l.number("/cores", l.file.Cores, int64(terms.Cores)))
	if terms.Cores < 1 {
		l.add("/cores", "a run needs at least 1 core")
	}
	if l.file.Memory != "" {
		var err error
		terms.Memory, err = parseMemory(l.file.Memory)
		l.check("/memory", err)
	}
	return terms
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

func (l *loader) allowed() {
	for _, item := range l.file.Allow {
		if variable.MatchString(item) {
			l.AllowedVariables = append(l.AllowedVariables, strings.TrimPrefix(item, "$"))
			continue
		}
		if rest, found := strings.CutPrefix(item, "~/"); found {
			home, _ := os.UserHomeDir() // without one the path is reported as missing
			item = filepath.Join(home, rest)
		}
		path := filepath.Clean(l.existing("/allow", item))
		if disk.Within(disk.Real(path), l.ResultsDir()) {
			l.add("/allow", item+" holds the contest itself, with its tracks and results; allow only what is needed of it")
		}
		l.AllowedPaths = append(l.AllowedPaths, path)
	}
}
