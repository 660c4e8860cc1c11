package arena

import (
	"time"

	"pitwall/sim/snake"
)

// lobby tells which players are still there before a game starts.
type lobby struct {
	// lastTurns is by secret ID. A bot that waits by asking for info is not in it, and is taken to be there.
	lastTurns map[string]time.Time
	lastJoin  time.Time
}

// callRoll unseats the bots that have stopped calling turn. It reports whether all that remain have called since
// the last player joined. The caller holds the mutex.
func (r *room) callRoll() (areAllThere bool) {
	areAllThere = true
	for id, last := range r.lobby.lastTurns {
		if time.Since(last) > r.options.Tick+r.options.Timeout {
			r.leave(id)
		} else if last.Before(r.lobby.lastJoin) {
			areAllThere = false
		}
	}
	return areAllThere
}

// leave frees a player's seat, unless its game has started. The caller holds the mutex.
func (r *room) leave(id string) {
	seq, isSeated := r.seats[id]
	if !isSeated || r.game.Status != snake.Waiting {
		return
	}
	delete(r.seats, id)
	delete(r.lobby.lastTurns, id)
	r.game.Leave(seq)
	r.encodeInfo()
}
