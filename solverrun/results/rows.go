package results

import (
	"database/sql"
	"strings"
)

// This file reads and writes rows with each value beside the name of its column, so that no two can change places.

// Columns are the values of one row, each under its column's name.
type Columns []struct {
	Name  string
	Value any
}

// NullIfZero makes a zero value NULL.
func NullIfZero[T comparable](value T) sql.Null[T] {
	var zero T
	return sql.Null[T]{V: value, Valid: value != zero}
}

// Insert adds a row to a table, and returns its ID.
func (tx *Tx) Insert(table string, row Columns) (id int64) {
	return tx.insert("INSERT INTO "+table, row)
}

// Put is Insert, but takes the place of a row that has the same key.
func (tx *Tx) Put(table string, row Columns) { tx.insert("INSERT OR REPLACE INTO "+table, row) }

func (tx *Tx) insert(into string, row Columns) int64 {
	names, parameters, values := split(row)
	return tx.Exec(into+" ("+names+") VALUES ("+parameters+")", values...)
}

// Find returns the ID of a table's row that has just these values, or 0.
func (tx *Tx) Find(table string, row Columns) (id int64) {
	names, parameters, values := split(row)
	tx.Row("SELECT id FROM "+table+" WHERE ("+names+") = ("+parameters+")", values, &id)
	return id
}

// Select reads a query's first row into the columns' values, which are pointers. It takes the query from its
// FROM on, and reports whether there is a row.
func (tx *Tx) Select(into Columns, from string, args ...any) bool {
	names, _, targets := split(into)
	return tx.Row("SELECT "+names+" "+from, args, targets...)
}

// split returns "a, b", "?, ?" and the two values.
func split(row Columns) (names, parameters string, values Args) {
	list := make([]string, len(row))
	values = make(Args, len(row))
	for i, column := range row {
		list[i] = column.Name
		values[i] = column.Value
	}
	return strings.Join(list, ", "), "?" + strings.Repeat(", ?", len(row)-1), values
}
