// Package words spells numbers and lists for messages that people read.
package words

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Number groups the digits of n in threes: 65,535.
func Number[N ~int | ~int64](n N) string {
	text := strconv.FormatInt(int64(n), 10)
	first := strings.IndexAny(text, "0123456789")
	for at := len(text) - 3; at > first; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// Signed is Number with a plus sign on gains.
func Signed[N ~int | ~int64](n N) string {
	if n > 0 {
		return "+" + Number(n)
	}
	return Number(n)
}

// Count puts n before a noun whose plural ends in s: "1 step", "2 steps".
func Count[N ~int | ~int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// List joins items as a sentence does: "a, b and c".
func List(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// Duration keeps about three digits: "12 ms", "1.25 s".
func Duration(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return strconv.FormatFloat(float64(d.Round(10*time.Millisecond).Milliseconds())/1000, 'f', -1, 64) + " s"
}

// Bytes spells a size in the units that contest files use, where 1 GB is 1,024 MB.
func Bytes(bytes int64) string {
	size, unit := float64(bytes)/(1<<20), " MB"
	if size >= 1024 {
		size, unit = size/1024, " GB"
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", size), ".0") + unit
}

// Clip shortens text to at most limit characters and marks the cut.
func Clip(text string, limit int) string {
	count, cut := 0, 0
	for at := range text {
		count++
		if count == limit {
			cut = at
		} else if count > limit {
			return text[:cut] + "…"
		}
	}
	return text
}

// Sentence turns an error's text into a sentence.
func Sentence(text string) string {
	first, _, _ := strings.Cut(text, " ")
	if first != "" && strings.Trim(first, "abcdefghijklmnopqrstuvwxyz") == "" {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	return strings.TrimSuffix(text, ".") + "."
}

// Decimal is Number with one decimal, unless that is 0: "1,234.5" or "12".
func Decimal(x float64) string {
	tenths := int64(math.Round(math.Abs(x) * 10))
	text := Number(tenths / 10)
	if tenths%10 != 0 {
		text += "." + Number(tenths%10)
	}
	if x < 0 && tenths > 0 {
		return "-" + text
	}
	return text
}

// SignedDecimal is Decimal with a plus sign on gains.
func SignedDecimal(x float64) string {
	text := Decimal(x)
	if x > 0 && text != "0" {
		return "+" + text
	}
	return text
}

// Printable keeps users' text on one line, and from steering a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// PrintableLines is Printable for text of several lines.
func PrintableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return strings.Join(lines, "\n")
}
