package contest

import (
	"strings"

	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/results"
)

// refreshReport leaves the report as it is while the file has a mistake or an open question.
func (b *Board) refreshReport() error {
	history, err := b.read()
	if err != nil {
		return err
	}
	now, err := survey(b.File, history, newDiskFiles(b.File, nil), outlook{})
	if err != nil {
		return nil //nolint:nilerr // the standings report it
	}
	return b.store.DB.Write(func(tx *results.Tx) { writeReport(tx, now) })
}

// writeReport fills the tables that other programs read, which docs/results.md describes.
func writeReport(tx *results.Tx, now *situation) {
	tx.Script("UPDATE tasks SET listed = 0; UPDATE tests SET listed = 0; UPDATE submissions SET listed = 0")
	counting := []record.AttemptID{}
	for _, task := range now.tasks {
		if !task.IsStarted() {
			continue
		}
		reportTask(tx, task)
		for _, submission := range task.Submissions {
			for _, column := range task.columns(now.file.System) {
				if attempt := submission.cell(column).attempt; attempt != 0 {
					counting = append(counting, attempt)
				}
			}
		}
	}
	tx.Exec("DELETE FROM counting")
	tx.Exec("INSERT INTO counting SELECT value FROM json_each(?) ORDER BY value", results.AsJSON(&counting))
}

func reportTask(tx *results.Tx, task *Task) {
	shape := task.Shape
	tx.Put("tasks", results.Columns{
		{"id", task.ID},
		{"name", task.Name},
		{"kind", shape.Kind},
		{"rules", results.AsJSON(&shape.Rules)},
		{"groups", results.AsJSON(&shape.Groups)},
		{"max_tracks", shape.MaxTracks},
		{"started", task.stored.Full},
		{"listed", true},
	})
	for position, test := range shape.Tests {
		if _, isRecorded := task.stored.Tests[test.ID]; !isRecorded {
			continue
		}
		tx.Put("tests", results.Columns{
			{"id", test.ID},
			{"task", task.ID},
			{"position", position},
			{"name", test.Name},
			{"group_index", test.Group},
			{"track", results.NullIfZero(test.Track)},
			{"target", record.ProgramID(tx, task.setting(position).Target)},
			{"limit_ns", test.Conditions.Time},
			{"warmup_ns", test.Conditions.Warmup},
			{"cores", test.Conditions.Cores},
			{"memory", test.Conditions.Memory},
			{"listed", true},
		})
	}
	for position, submission := range task.Submissions {
		stored, isRecorded := task.stored.Submissions[submission.id]
		if !isRecorded {
			continue
		}
		source := strings.TrimSpace(stored.Address.Folder + " " + stored.Address.Commands)
		tx.Put("submissions", results.Columns{
			{"id", submission.id},
			{"task", task.ID},
			{"position", position},
			{"team", submission.Team},
			{"number", submission.Number},
			{"at_ns", submission.At},
			{"source", source},
			{"listed", true},
		})
	}
}
