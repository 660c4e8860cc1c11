// Package tune finds the best values for a solver's parameters, in far fewer runs than a full grid takes.
//
// Each combination of the [Parameter]s' values is a [Setting]. A [Tuner] races all settings on a few tracks, drops
// those that are clearly behind, and goes on with the others, track by track (race.go). It then measures the winner on
// runs that had no part in choosing it, and gives a [Report]. The runs are stored, so a tuning can be resumed.
package tune

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pitwall/sim/words"
	"pitwall/solverrun/program"
)

// MaxSettings is the most combinations that a tuning may have.
const MaxSettings = 1000

// Parameter is a variable of the solver, with the values to try.
type Parameter struct {
	Name   string
	Values []string
}

// ParseParameters reads words of the form NAME=A,B,C. A parameter with one value is fixed.
func ParseParameters(texts []string) (parameters []Parameter, err error) {
	if err := program.CheckVariables(texts); err != nil {
		return nil, err
	}
	settings := 1
	for _, text := range texts {
		name, list, _ := strings.Cut(text, "=")
		parameter := Parameter{Name: name}
		for value := range strings.SplitSeq(list, ",") {
			value = strings.TrimSpace(value)
			if value == "" || slices.Contains(parameter.Values, value) {
				return nil, fmt.Errorf("%s has a value that is empty or comes twice", name)
			}
			parameter.Values = append(parameter.Values, value)
		}
		parameters = append(parameters, parameter)
		settings *= len(parameter.Values)
		if settings > MaxSettings {
			return nil, errors.New("the values make more than " + words.Count(MaxSettings, "setting") + "; try fewer")
		}
	}
	if settings == 1 {
		return nil, errors.New("there is nothing to tune; give a parameter several values, as in WIDTH=10,20,40")
	}
	return parameters, nil
}

// Setting has one NAME=VALUE for each parameter, in their order.
type Setting []string

func (s Setting) String() string { return strings.Join(s, " ") }

// key does not depend on the order of the parameters.
func (s Setting) key() string {
	return program.Command{Args: slices.Sorted(slices.Values(s))}.Portable()
}

// Values maps each name to its value.
func (s Setting) Values() map[string]string {
	values := map[string]string{}
	for _, variable := range s {
		name, value, _ := strings.Cut(variable, "=")
		values[name] = value
	}
	return values
}

// settingsOf lists all combinations. The first has the first value of each parameter.
func settingsOf(parameters []Parameter) []Setting {
	settings := []Setting{nil}
	for _, parameter := range parameters {
		var longer []Setting
		for _, setting := range settings {
			for _, value := range parameter.Values {
				longer = append(longer, append(slices.Clone(setting), parameter.Name+"="+value))
			}
		}
		settings = longer
	}
	return settings
}
