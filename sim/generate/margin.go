package generate

import (
	"fmt"
	"strconv"
	"strings"

	"pitwall/sim/words"
)

// MarginMeaning explains a margin to users.
const MarginMeaning = "The margin is the energy that a route has left at its end, in percent of its steps."

// Margin is a share of spare energy. See MarginMeaning.
type Margin float64

// The margins that have names.
const (
	Generous Margin = 60
	Fair     Margin = 25
	Tight    Margin = 5
)

const maxMargin = 10_000

// Margins lists those that have names, from the easiest on.
func Margins() []Margin { return []Margin{Generous, Fair, Tight} }

// String is the margin's name, or else its percentage. ParseMargin reads both.
func (m Margin) String() string {
	switch m {
	case Generous:
		return "generous"
	case Fair:
		return "fair"
	case Tight:
		return "tight"
	}
	return strconv.FormatFloat(float64(m), 'f', -1, 64) + "%"
}

// ParseMargin reads a name or a percentage, such as "12" or "12.5%".
func ParseMargin(text string) (Margin, error) {
	trimmed := strings.TrimSpace(text)
	for _, m := range Margins() {
		if m.String() == trimmed {
			return m, nil
		}
	}
	percent, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(trimmed, "%")), 64)
	if err != nil || !Margin(percent).inRange() {
		return 0, noSuchMargin(text)
	}
	return Margin(percent), nil
}

func (m Margin) inRange() bool { return m >= 0 && m <= maxMargin }

func noSuchMargin(text string) error {
	const format = "there is no margin %q; choose generous, fair, tight or a percentage from 0 to %s"
	return fmt.Errorf(format, text, words.Number(maxMargin))
}

// of is the energy that the margin leaves after so many steps, rounded.
func (m Margin) of(steps int) int64 { return (int64(float64(m)*float64(steps)) + 50) / 100 }
