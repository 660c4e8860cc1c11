// Package sim holds the rules of the race: tracks, their text form, routes and the referee.
// It touches no file, clock or process. Tracks, paths and replays never change once made,
// so goroutines may share them.
package sim
