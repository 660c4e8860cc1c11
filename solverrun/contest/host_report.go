package contest

import (
	"strings"

	"pitwall/solverrun/contest/record"
	"pitwall/solverrun/results"
)

// refreshReport leaves the report as it is while the file has a mistake or an open question.
func (b *Board) refreshReport() error {
	history, err := b.store.Read()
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
	tx.Exec("INSERT OR REPLACE INTO tasks VALUES (?, ?, ?, ?, ?, ?, ?, 1)", task.ID, task.Name, shape.Kind,
		results.AsJSON(&shape.Rules), results.AsJSON(&shape.Groups), shape.MaxTracks, task.stored.Full)
	for position, test := range shape.Tests {
		if _, isRecorded := task.stored.Tests[test.ID]; !isRecorded {
			continue
		}
		c := test.Conditions
		tx.Exec(`INSERT OR REPLACE INTO tests
			VALUES (?, ?, ?, ?, ?, nullif(?, ''), (SELECT id FROM programs WHERE hash = ?), ?, ?, ?, ?, 1)`,
			test.ID, task.ID, position, test.Name, test.Group, test.Track, task.setting(position).Target,
			c.Time, c.Warmup, c.Cores, c.Memory)
	}
	for position, submission := range task.Submissions {
		stored, isRecorded := task.stored.Submissions[submission.id]
		if !isRecorded {
			continue
		}
		source := strings.TrimSpace(stored.Address.Folder + " " + stored.Address.Commands)
		tx.Exec("INSERT OR REPLACE INTO submissions VALUES (?, ?, ?, ?, ?, ?, ?, 1)",
			submission.id, task.ID, position, submission.Team, submission.Number, submission.At, source)
	}
}
