package results

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
)

// Tx is a transaction. After its first error it does nothing more, and Read or Write returns that error.
type Tx struct {
	store *Store
	err   error
}

// Args are the values of a query's parameters.
type Args = []any

// Fail ends the transaction with an error. It ignores nil.
func (tx *Tx) Fail(err error) {
	tx.err = cmp.Or(tx.err, err)
}

func (tx *Tx) statement(query string) *sql.Stmt {
	s := tx.store
	if known := s.statements[query]; known != nil || tx.err != nil {
		return known
	}
	statement, err := s.conn.PrepareContext(context.Background(), query)
	if err != nil {
		tx.Fail(err)
		return nil
	}
	s.statements[query] = statement
	return statement
}

// Exec runs a statement, and returns the ID of the row that it has inserted.
func (tx *Tx) Exec(query string, args ...any) (id int64) {
	statement := tx.statement(query)
	if tx.err != nil {
		return 0
	}
	result, err := statement.Exec(args...)
	if err != nil {
		tx.Fail(err)
		return 0
	}
	id, err = result.LastInsertId()
	tx.Fail(err)
	return id
}

// Rows yields once for each row of a query, with its columns read into the targets.
// The loop may run other queries, but not this one.
func (tx *Tx) Rows(query string, args Args, targets ...any) func(yield func() bool) {
	return func(yield func() bool) {
		statement := tx.statement(query)
		if tx.err != nil {
			return
		}
		rows, err := statement.Query(args...)
		if err != nil {
			tx.Fail(err)
			return
		}
		defer func() { tx.Fail(cmp.Or(rows.Err(), rows.Close())) }()
		for rows.Next() {
			tx.Fail(rows.Scan(targets...))
			if tx.err != nil || !yield() {
				return
			}
		}
	}
}

// Row reads a query's first row, and reports whether there is one.
func (tx *Tx) Row(query string, args Args, targets ...any) bool {
	for range tx.Rows(query, args, targets...) {
		return true
	}
	return false
}

// Script runs several statements, such as those that create tables.
func (tx *Tx) Script(statements string) {
	if tx.err != nil {
		return
	}
	tx.Fail(tx.store.exec(statements))
}

// Format is the version of the store's tables. It is 0 before they are made.
func (tx *Tx) Format() (format int64) {
	tx.Row("PRAGMA user_version", nil, &format)
	if known := tx.store.schema.Format; format > known {
		tx.Fail(fmt.Errorf("it has format %d, and this Pitwall reads format %d", format, known))
	}
	return format
}

// SetFormat records the version of the store's tables.
func (tx *Tx) SetFormat(format int64) { tx.Script(fmt.Sprint("PRAGMA user_version = ", format)) }

// JSON is a column that holds a value as JSON text.
type JSON[T any] struct{ Target *T }

// AsJSON serves both as a parameter and as a target.
func AsJSON[T any](target *T) JSON[T] { return JSON[T]{target} }

// Value implements driver.Valuer.
func (j JSON[T]) Value() (driver.Value, error) {
	text, err := json.Marshal(j.Target)
	return string(text), err
}

// Scan implements sql.Scanner.
func (j JSON[T]) Scan(column any) error {
	text, _ := column.(string)
	*j.Target = *new(T)
	return json.Unmarshal([]byte(text), j.Target)
}
