// Package sim holds the rules of the race: tracks, their text form, routes and the referee.
//
// [ParseTrack] turns text into a [Track], which is a list of checkpoints and boosters, each a [Field]. A
// [Scanner], or [ReadRoutes] for a whole file, turns text into a [Route]. The referee then works in three
// stages. A [Trajectory] drives the route, knowing nothing of the track. A [Collector] finds the fields that
// each position lies in. Last, the energy rules (Replay.settle, in judge.go) give a [Result] with its
// [Verdict].
//
// [Track.Judge] does all three and returns the Result. [Track.Drive] returns a [Replay], which can also tell
// the state at any step. simtest.PlainJudge states the same rules without any index, and the tests hold the two
// against each other, so a change to the rules belongs in both.
//
// The package touches no file, clock or process. Tracks, trajectories and replays never change once made, so
// goroutines may share them.
package sim
