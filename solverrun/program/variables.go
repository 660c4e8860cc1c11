package program

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var variablePattern = regexp.MustCompile(`^[A-Za-z_]\w*=`)

// CheckVariables refuses what is no NAME=VALUE, a name that Pitwall sets itself, and one that comes twice.
func CheckVariables(variables []string) error {
	var names []string
	for _, variable := range variables {
		name, _, _ := strings.Cut(variable, "=")
		switch {
		case !variablePattern.MatchString(variable):
			return fmt.Errorf("%q is no NAME=VALUE; a name has only letters, digits and _", variable)
		case strings.HasPrefix(strings.ToUpper(name), "PITWALL_"):
			return fmt.Errorf("%s is set by Pitwall", name)
		case slices.Contains(names, name):
			return fmt.Errorf("%s is set twice", name)
		}
		names = append(names, name)
	}
	return nil
}

// WithVariables takes the words NAME=VALUE at the start of a command for its variables, as a shell does.
func (c Command) WithVariables() (Command, error) {
	first := slices.IndexFunc(c.Args, func(arg string) bool { return !variablePattern.MatchString(arg) })
	if first < 0 {
		return c, errors.New("the command names no program")
	}
	c.Env = slices.Concat(c.Env, c.Args[:first])
	c.Args = c.Args[first:]
	return c, CheckVariables(c.Env)
}

// ParseSolver is ParseCommand for a line that may begin with variables.
func ParseSolver(line, dir string) (Command, error) {
	c, err := ParseCommand(line, dir)
	if err != nil {
		return c, err
	}
	return c.WithVariables()
}

// Line is what ParseSolver reads back.
func (c Command) Line() string {
	var words []string
	for _, variable := range c.Env {
		name, value, _ := strings.Cut(variable, "=")
		words = append(words, name+"="+joinLine([]string{value}))
	}
	return strings.Join(append(words, c.String()), " ")
}

// WithoutVariables leaves out the variables whose names others have.
func WithoutVariables(variables, others []string) []string {
	return slices.DeleteFunc(slices.Clone(variables), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.ContainsFunc(others, func(other string) bool { return strings.HasPrefix(other, name+"=") })
	})
}
