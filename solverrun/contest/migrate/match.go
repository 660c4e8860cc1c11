package migrate

import (
	"cmp"
	"slices"

	"pitwall/solverrun/contest/spec"
)

// matchTasks pairs stored tasks with the file's as Pitwall 2.0 did, so that each keeps the results that it showed:
// by its name and a test, then by most of its tests, then by its name alone.
func matchTasks(stored []*oldTask, file *spec.Contest) map[*oldTask]*spec.Task {
	listedFirst := slices.Clone(stored)
	slices.SortStableFunc(listedFirst, func(a, b *oldTask) int { return cmp.Compare(rankOf(a), rankOf(b)) })
	matches, taken := map[*oldTask]*spec.Task{}, map[*spec.Task]bool{}
	for _, fits := range []func(*spec.Task, *oldTask) bool{hasNameAndTest, hasMostTests, hasName} {
		for _, task := range file.Tasks {
			for _, old := range listedFirst {
				if matches[old] == nil && !taken[task] && task.Kind == old.shape.Kind && fits(task, old) {
					matches[old] = task
					taken[task] = true
				}
			}
		}
	}
	return matches
}

func rankOf(task *oldTask) int {
	if task.listed {
		return 0
	}
	return 1
}

func hasName(task *spec.Task, old *oldTask) bool {
	return task.Name == old.name || slices.Contains(task.Formerly, old.name)
}

func hasNameAndTest(task *spec.Task, old *oldTask) bool {
	shared, _ := sharedTests(task, old)
	return hasName(task, old) && shared > 0
}

func hasMostTests(task *spec.Task, old *oldTask) bool {
	shared, stored := sharedTests(task, old)
	return old.listed && 2*shared > min(len(task.Tests), stored)
}

// sharedTests counts the file's tests whose content the stored task lists, and all that it lists.
func sharedTests(task *spec.Task, old *oldTask) (shared, stored int) {
	contents := map[string]bool{}
	for _, each := range old.tests {
		if each.listed {
			contents[cmp.Or(string(each.test.Track), each.test.Name)] = true
			stored++
		}
	}
	for _, test := range task.Tests {
		if contents[cmp.Or(string(test.Track), test.Name)] {
			shared++
		}
	}
	return shared, stored
}
