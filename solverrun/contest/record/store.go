package record

import (
	"database/sql"
	_ "embed"
	"encoding/json"
	"maps"
	"sync"
	"time"

	"pitwall/sim"
	"pitwall/solverrun/program"
	"pitwall/solverrun/results"
)

//go:embed schema.sql
var tables string

// Schema is that of results.db.
func Schema() results.Schema { return results.Schema{Format: 2, Tables: tables} }

// Store keeps a Record in a database. It is safe for concurrent use.
type Store struct {
	// DB also has the runs in full, and their tracks.
	DB *results.Store

	mutex sync.Mutex // guards what has been read so far
	known Record
	// hashes and settings are by their rows' IDs.
	hashes      map[results.ProgramID]ProgramHash
	settings    map[int64]*Setting
	lastProgram results.ProgramID
	lastSetting int64
}

// NewStore touches nothing.
func NewStore(db *results.Store) *Store {
	return &Store{DB: db, hashes: map[results.ProgramID]ProgramHash{}, settings: map[int64]*Setting{}}
}

// Read returns the record as it is now. It reads only the rows that were added since its last call.
func (s *Store) Read() (Record, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	err := s.DB.Read(func(tx *results.Tx) {
		s.readPrograms(tx)
		s.readEvents(tx)
		s.readSettings(tx)
		s.readAttempts(tx)
	})
	return s.known, err
}

func (s *Store) readPrograms(tx *results.Tx) {
	added := map[ProgramHash]func() *program.Manifest{}
	var hash ProgramHash
	var text string
	const query = "SELECT id, hash, manifest FROM programs WHERE id > ? ORDER BY id"
	for range tx.Rows(query, results.Args{s.lastProgram}, &s.lastProgram, &hash, &text) {
		s.hashes[s.lastProgram] = hash
		added[hash] = lazyManifest(text)
	}
	if len(added) > 0 { // earlier records keep their map
		maps.Copy(added, s.known.Programs)
		s.known.Programs = added
	}
}

// lazyManifest gives nil for a manifest that is damaged, which then counts as not stored.
func lazyManifest(text string) func() *program.Manifest {
	return sync.OnceValue(func() *program.Manifest {
		manifest := new(program.Manifest)
		if json.Unmarshal([]byte(text), manifest) != nil {
			return nil
		}
		return manifest
	})
}

func (s *Store) readEvents(tx *results.Tx) {
	var event Event
	var id EventID
	var number Number
	var when string
	const query = "SELECT id, coalesce(number, 0), time, event FROM events WHERE id > ? ORDER BY id"
	for range tx.Rows(query, results.Args{s.known.LastEvent()}, &id, &number, &when, results.AsJSON(&event)) {
		event.ID = id
		event.Number = number
		event.Time, _ = time.Parse(time.RFC3339, when) // zero where it is not known
		s.known.Events = append(s.known.Events, event)
	}
}

const settingColumns = "test, track, route_name, target, max_tracks, limit_ns, warmup_ns, cores, memory, access"

func (s *Store) readSettings(tx *results.Tx) {
	var x Setting
	c := &x.Conditions
	const query = "SELECT id, " + settingColumns + " FROM settings WHERE id > ? ORDER BY id"
	for range tx.Rows(query, results.Args{s.lastSetting}, &s.lastSetting,
		&x.Test, &x.Track, &x.RouteName, &x.Target, &x.MaxTracks, &c.Time, &c.Warmup, &c.Cores, &c.Memory, &c.Access) {
		s.settings[s.lastSetting] = new(x)
	}
}

// readAttempts reads into plain types, which the driver fills in without reflection.
func (s *Store) readAttempts(tx *results.Tx) {
	const query = `SELECT attempts.id, submission, setting, coalesce(program, 0), coalesce(route_from, 0),
		coalesce(cause, 0), after_event, coalesce(run, 0), coalesce(verdict, obstacle), coalesce(energy, 0),
		iif(track IS NULL, -1, steps)
		FROM attempts LEFT JOIN runs ON runs.id = run WHERE attempts.id > ? ORDER BY attempts.id`
	var id, submission, setting, program, routeFrom, cause, after, run, energy, steps int64
	var verdictOrObstacle string
	if count := len(s.known.Attempts); count > 0 {
		id = int64(s.known.Attempts[count-1].ID)
	}
	for range tx.Rows(query, results.Args{id},
		&id, &submission, &setting, &program, &routeFrom, &cause, &after, &run, &verdictOrObstacle, &energy, &steps) {
		outcome := Outcome{Obstacle: verdictOrObstacle}
		if run != 0 {
			outcome = Outcome{
				Run:      results.RunID(run),
				Verdict:  sim.Verdict(verdictOrObstacle),
				Energy:   energy,
				Steps:    int(max(steps, 0)),
				HadTrack: steps >= 0,
			}
		}
		s.known.Attempts = append(s.known.Attempts, Attempt{
			ID:         AttemptID(id),
			Submission: SubmissionID(submission),
			Program:    s.hashes[results.ProgramID(program)],
			RouteFrom:  s.hashes[results.ProgramID(routeFrom)],
			Setting:    s.settings[setting],
			Cause:      EventID(cause),
			After:      EventID(after),
			Outcome:    outcome,
		})
	}
}

// AddEvent gives an event its ID and its number. It takes the present time unless the event has one.
func AddEvent(tx *results.Tx, event Event) { AddEventAfter(tx, event, 0) }

// LastNumber is that of the store's events.
func LastNumber(tx *results.Tx) (last Number) {
	tx.Row("SELECT coalesce(max(number), 0) FROM events", nil, &last)
	return last
}

// AddEventAfter is AddEvent for a contest that has receipts.
func AddEventAfter(tx *results.Tx, event Event, lastReceipt Number) {
	var number Number
	if event.IsNumbered() {
		number = max(LastNumber(tx), lastReceipt) + 1
	}
	if event.Time.IsZero() {
		event.Time = time.Now()
	}
	tx.Exec("INSERT INTO events VALUES (NULL, ?, ?, ?)",
		results.NullIfZero(number), event.Time.UTC().Format(time.RFC3339), results.AsJSON(&event))
}

// Addition is an attempt to be stored. It has a Run or an Obstacle.
type Addition struct {
	Key      Key
	Cause    EventID
	Run      results.RunID
	Obstacle string
}

// AddAttempt stores an attempt, whose programs must be stored. One that fills a gap goes into the report at once.
func AddAttempt(tx *results.Tx, a Addition) {
	var lastEvent EventID
	tx.Row("SELECT coalesce(max(id), 0) FROM events", nil, &lastEvent)
	id := tx.Insert("attempts", results.Columns{
		{"submission", a.Key.Submission},
		{"setting", settingID(tx, a.Key.Setting)},
		{"program", ProgramID(tx, a.Key.Program)},
		{"route_from", ProgramID(tx, a.Key.RouteFrom)},
		{"cause", results.NullIfZero(a.Cause)},
		{"after_event", lastEvent},
		{"run", results.NullIfZero(a.Run)},
		{"obstacle", results.NullIfZero(a.Obstacle)},
	})
	if a.Cause == 0 && a.Run != 0 {
		tx.Exec("INSERT INTO counting VALUES (?)", id)
	}
}

// ProgramID is the value for a column that refers to a program. It is NULL for one that is not stored.
func ProgramID(tx *results.Tx, hash ProgramHash) sql.Null[int64] {
	if hash == "" {
		return sql.Null[int64]{}
	}
	return results.NullIfZero(tx.Find("programs", results.Columns{{"hash", hash}}))
}

// settingID stores a setting unless it is there.
func settingID(tx *results.Tx, setting Setting) int64 {
	row := results.Columns{
		{"test", setting.Test},
		{"track", setting.Track},
		{"route_name", setting.RouteName},
		{"target", setting.Target},
		{"max_tracks", setting.MaxTracks},
		{"limit_ns", setting.Conditions.Time},
		{"warmup_ns", setting.Conditions.Warmup},
		{"cores", setting.Conditions.Cores},
		{"memory", setting.Conditions.Memory},
		{"access", setting.Conditions.Access},
	}
	if id := tx.Find("settings", row); id != 0 {
		return id
	}
	return tx.Insert("settings", row)
}
