package solverrun

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"pitwall/sim/words"
)

// logEnd is how much of each end of a stream a Log keeps.
const logEnd = 512 << 10

// Log keeps the first and the last 512 KiB written to it. It is safe for concurrent use,
// and its zero value is ready.
type Log struct {
	mutex      sync.Mutex
	head, tail []byte
	size       int64
}

func (l *Log) Write(p []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.size += int64(len(p))
	room := min(len(p), logEnd-len(l.head))
	l.head, l.tail = append(l.head, p[:room]...), append(l.tail, p[room:]...)
	if len(l.tail) > 2*logEnd {
		l.tail = append(l.tail[:0], l.tail[len(l.tail)-logEnd:]...)
	}
	return len(p), nil
}

// Size is how many bytes were written, kept or not.
func (l *Log) Size() int64 {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.size
}

// String is the kept text, with a line where some was left out.
func (l *Log) String() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	tail, gap := l.tail[max(0, len(l.tail)-logEnd):], ""
	if dropped := l.size - int64(len(l.head)+len(tail)); dropped > 0 {
		gap = fmt.Sprintf("\n[… %s left out …]\n", words.Count(dropped, "byte"))
	}
	return string(l.head) + gap + string(tail)
}

var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*[A-Za-z]")

// Lines cuts a log into its lines, without the codes that colour a terminal.
func Lines(log string) []string {
	log = colourCode.ReplaceAllString(log, "")
	log = strings.TrimRight(log, "\r\n")
	if log == "" {
		return nil
	}
	return strings.Split(log, "\n")
}

// Tail is the last lines of a log, each clipped and after a prefix.
func Tail(log, prefix string, count int) string {
	lines := Lines(log)
	return quoted(lines[max(0, len(lines)-count):], prefix)
}

// Head is Tail for the first lines. It says how many more there are.
func Head(log, prefix string, count int) string { return headOf(Lines(log), prefix, count) }

func headOf(lines []string, prefix string, count int) string {
	if len(lines) > count {
		lines = append(lines[:count:count], "… and "+words.Count(len(lines)-count, "more line"))
	}
	return quoted(lines, prefix)
}

func quoted(lines []string, prefix string) string {
	for i, line := range lines {
		lines[i] = prefix + words.Printable(words.Clip(strings.TrimRight(line, "\r"), 300))
	}
	return strings.Join(lines, "\n")
}

// reportStart finds the first line of a report that names its cause at the top: that of a sanitizer, of Go, of Rust
// or of Java.
var reportStart = regexp.MustCompile(
	`(ERROR|WARNING): \w+Sanitizer|: runtime error: |^panic: |^fatal error: |^thread '.*panicked|^Exception in thread`)

// Excerpt is the part of a failed run's log that says most: the top of a crash report, or else the last lines.
func Excerpt(log, prefix string) string {
	const reportLines, lastLines = 30, 10
	lines := Lines(log)
	if first := slices.IndexFunc(lines, reportStart.MatchString); first >= 0 && first < len(lines)-lastLines {
		return headOf(lines[first:], prefix, reportLines)
	}
	return Tail(log, prefix, lastLines)
}

// Tee also writes to a second writer, unless that is nil.
func Tee(first, second io.Writer) io.Writer {
	if second == nil {
		return first
	}
	return io.MultiWriter(first, second)
}

// LastLine is a writer that tells a function the last line of each write, fit to be shown.
type LastLine func(line string)

func (tell LastLine) Write(p []byte) (int, error) {
	if lines := Lines(string(p)); len(lines) > 0 {
		tell(words.Printable(strings.TrimSpace(lines[len(lines)-1])))
	}
	return len(p), nil
}
