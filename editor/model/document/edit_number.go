package document

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	"pitwall/sim"
	"pitwall/sim/words"
)

// Number is one of a field's five numbers.
type Number int

// The numbers, in the order of a track file.
const (
	X1 Number = iota
	Y1
	X2
	Y2
	Energy
)

func (n Number) String() string { return [...]string{"x1", "y1", "x2", "y2", "energy"}[n] }

// Of reads the number from a field.
func (n Number) Of(f sim.Field) int64 {
	return [...]int64{int64(f.X1), int64(f.Y1), int64(f.X2), int64(f.Y2), f.Energy}[n]
}

// set changes the number in a field. If that takes an edge past the opposite one, the whole field moves instead,
// so that a new x1 can be typed before the new x2.
func (n Number) set(f *sim.Field, value int64) {
	if n == Energy {
		f.Energy = value
		return
	}
	edges := [...]*int{&f.X1, &f.Y1, &f.X2, &f.Y2}
	shift := int(value - n.Of(*f))
	*edges[n] += shift
	if f.X1 > f.X2 || f.Y1 > f.Y2 {
		*edges[(n+2)%Energy] += shift
	}
}

// Formula turns an old number into Factor*old + Addend. With a Factor of 0 it sets the number to Addend.
type Formula struct{ Factor, Addend float64 }

var relative = regexp.MustCompile(`^([-+]=|[*/]=?)\s*(-?\d*\.?\d+)$`)

// ParseFormula reads a whole number, or a change such as +=5, -=5, *1.2 or /2.
func ParseFormula(text string) (Formula, error) {
	match := relative.FindStringSubmatch(strings.TrimSpace(text))
	if match == nil {
		value, err := words.ParseNumber(text)
		if err != nil {
			return Formula{}, errors.New("enter a whole number, or a change such as +=5, -=5, *1.2 or /2")
		}
		return Formula{Addend: float64(value)}, nil
	}
	operand, _ := strconv.ParseFloat(match[2], 64) // too large a one fails at the track's limits
	switch match[1][0] {
	case '+':
		return Formula{1, operand}, nil
	case '-':
		return Formula{1, -operand}, nil
	case '*':
		return Formula{Factor: operand}, nil
	}
	if operand == 0 {
		return Formula{}, errors.New("a number cannot be divided by 0")
	}
	return Formula{Factor: 1 / operand}, nil
}

// SetNumber applies a formula to one number of each selected field, and rounds the result.
func SetNumber(number Number, formula Formula) Edit {
	const pastAllLimits = 1 << 50
	return Edit{"Set " + number.String(), func(d *draft) error {
		for _, id := range d.selection {
			value := math.Round(formula.Factor*float64(number.Of(d.fields[id])) + formula.Addend)
			if !(math.Abs(value) < pastAllLimits) {
				return errors.New("that number is too large")
			}
			number.set(&d.fields[id], int64(value))
		}
		return nil
	}}
}
