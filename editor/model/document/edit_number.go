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

// Number is one of the numbers that describe a field.
type Number int

// The numbers. Numbers is how many there are.
const (
	X1 Number = iota
	Y1
	X2
	Y2
	Width
	Height
	Energy
	Numbers
)

func (n Number) String() string {
	return [...]string{"x1", "y1", "x2", "y2", "width", "height", "energy"}[n]
}

// Of reads the number from a field.
func (n Number) Of(f sim.Field) int64 {
	if n == Energy {
		return f.Energy
	}
	return int64([...]int{f.X1, f.Y1, f.X2, f.Y2, f.Size().X, f.Size().Y}[n])
}

// set changes the number in a field. A new width or height keeps its centre. An edge that is taken past the opposite
// one moves the whole field, so that a new x1 can be typed before the new x2.
func (n Number) set(f *sim.Field, value int64) {
	edges := [...]*int{&f.X1, &f.Y1, &f.X2, &f.Y2}
	switch n {
	case Energy:
		f.Energy = value
	case Width, Height:
		low, high := edges[n-Width], edges[n-Width+X2]
		*low += int(n.Of(*f)/2 - value/2)
		*high = *low + int(value)
	default:
		shift := int(value - n.Of(*f))
		*edges[n] += shift
		if f.X1 > f.X2 || f.Y1 > f.Y2 {
			*edges[(int(n)+2)%len(edges)] += shift
		}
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
			if value < 0 && (number == Width || number == Height) {
				return errors.New("a " + number.String() + " cannot be below 0")
			}
			number.set(&d.fields[id], int64(value))
		}
		return nil
	}}
}
