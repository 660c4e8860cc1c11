package score

import (
	"fmt"
	"strings"

	"pitwall/sim/words"
)

// Order says in words how the system ranks teams.
func (s System) Order() string {
	switch s {
	case GrandPrix:
		return "Teams rank by points, then by most wins, most second places and so on."
	case ACM:
		return "Teams rank by solved tasks, then by least penalty, then by the earliest minute of the last accept."
	default:
		return "Teams rank by the sum of their tasks' points."
	}
}

// Describe gives a task's rules in words.
func (s System) Describe(rules Rules) []string {
	switch s {
	case GrandPrix:
		return []string{
			"A team's last submission counts. Each race is won by the most energy left.",
			"The places earn " + listOf(rules.Places) + " points. Equal energy shares the better place.",
		}
	case ACM:
		return []string{
			"A submission is accepted if it passes every test.",
			"A solved task costs the minute of its first accept, plus " + words.Count(rules.Penalty, "minute") +
				" for each rejection before it. Compile errors are free.",
		}
	case Olympiad:
		return []string{
			"The last submission that builds and passes the samples is judged in full, and earns its groups' points.",
		}
	}
	lines := []string{"A submission earns its groups' points. A team's best submission counts."}
	if rules.RunPenalty > 0 {
		deduction := words.Count(rules.RunPenalty, "point")
		lines = append(lines, "Each earlier submission takes off "+deduction+", down to 0.")
	}
	if len(rules.FirstBonus) > 0 {
		bonuses := listOf(rules.FirstBonus)
		lines = append(lines, "The first teams to pass every test get a bonus of "+bonuses+" on that submission.")
	}
	return lines
}

func listOf(numbers []int64) string {
	if len(numbers) == 0 {
		return "no"
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ", ")
}

// DescribeGroup gives the rules of one of a task's groups in words.
func (s System) DescribeGroup(task *Task, index int) string {
	group := task.Groups[index]
	tests := 0
	for _, each := range task.Tests {
		if each == index {
			tests++
		}
	}
	text := fmt.Sprintf("Group %s has %s", task.GroupName(index), words.Count(tests, "test"))
	if len(task.Groups) == 1 {
		text = "The task has " + words.Count(tests, "test")
	}
	switch {
	case group.Sample:
		text += ". Samples earn nothing, but they must pass wherever every test must"
	case s == GrandPrix || s == ACM:
	case group.OnlyAll:
		text += ", each worth " + words.Count(group.Points, "point") + " if all pass"
	default:
		text += ", each worth " + words.Count(group.Points, "point")
	}
	text += "."
	if group.MinEnergy != 0 {
		text += " A route needs " + words.Number(group.MinEnergy) + " energy to pass."
	}
	if group.Needs == nil || s == ACM {
		return text
	}
	if group.NeedsAny {
		return text + " It scores only if a test passes in each of: " + task.GroupNames(group.Needs) + "."
	}
	return text + " It scores only if all tests pass in: " + task.GroupNames(group.Needs) + "."
}

// GroupName is a group's name, or else its number.
func (t *Task) GroupName(index int) string {
	if name := t.Groups[index].Name; name != "" {
		return name
	}
	return fmt.Sprint(index + 1)
}

// GroupNames lists some groups.
func (t *Task) GroupNames(indexes []int) string {
	var names []string
	for _, index := range indexes {
		names = append(names, t.GroupName(index))
	}
	return strings.Join(names, ", ")
}
