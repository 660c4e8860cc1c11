package spec

import (
	"fmt"
	"strings"
	"time"
)

// moment is a time as the file has it, with or without quotes.
type moment struct{ text string }

// UnmarshalTOML takes the value as it is written, since TOML has four kinds of time besides text.
func (m *moment) UnmarshalTOML(value []byte) error {
	m.text = strings.Trim(string(value), `"' `)
	return nil
}

// clockTime is a moment that has been read. One without a zone counts as UTC.
type clockTime struct {
	time.Time
	hasDate, hasZone bool
}

func (m moment) clockTime() (clockTime, bool) {
	text := strings.Replace(strings.ToUpper(m.text), " ", "T", 1)
	for _, date := range []string{"", "2006-01-02T"} {
		for _, clock := range []string{"15:04", "15:04:05"} {
			for _, zone := range []string{"", "Z07:00"} {
				if at, err := time.Parse(date+clock+zone, text); err == nil {
					return clockTime{at, date != "", zone != ""}, true
				}
			}
		}
	}
	return clockTime{}, false
}

func (l *loader) readStart() {
	if l.file.Start == nil {
		return
	}
	l.start = l.file.Start
	if _, ok := l.file.Start.clockTime(); !ok {
		l.add("/start", fmt.Sprintf(`%q is not a time like "10:00" or "2027-03-01 10:00"`, l.file.Start.text))
	}
}

// sinceStart takes a span of time, or a clock time. That has the start's date and zone unless it names its own.
func (l *loader) sinceStart(at keyPath, m moment) time.Duration {
	own, isClock := m.clockTime()
	if !isClock && strings.Contains(m.text, ":") {
		l.add(at, fmt.Sprintf(`%q is not a clock time like "10:42"`, m.text))
		return 0
	}
	if !isClock {
		return l.span(at, m.text, 0)
	}
	if l.file.Start == nil {
		l.add(at, m.text+` is a clock time, which needs a start at the top; or write a span of time like "42m"`)
		return 0
	}
	start, ok := l.file.Start.clockTime()
	if ok && (own.hasDate && !start.hasDate || own.hasZone && !start.hasZone) {
		l.add(at, m.text+" has a date or a zone, so the start needs one too")
		return 0
	}
	day, zone := own, own.Location()
	if !own.hasDate {
		day = start
	}
	if !own.hasZone {
		zone = start.Location()
	}
	year, month, dayOfMonth := day.Date()
	hour, minute, second := own.Clock()
	since := time.Date(year, month, dayOfMonth, hour, minute, second, own.Nanosecond(), zone).Sub(start.Time)
	if ok && since < 0 {
		l.add(at, m.text+" is before the start; if it is on a later day, give both their dates")
	}
	return max(since, 0)
}

// TimeText is a submission's time as the file can say it: by the clock if the contest has a start.
func (c *Contest) TimeText(since time.Duration) string {
	if c.start == nil {
		return since.String()
	}
	start, _ := c.start.clockTime() // Load has checked it
	at := start.Add(since)
	clock := strings.TrimSuffix(at.Format("15:04:05.999999999"), ":00")
	switch {
	case at.YearDay() == start.YearDay():
		return clock
	case start.hasDate:
		return at.Format(time.DateOnly) + " " + clock
	}
	return since.String()
}
