// Package solve is the built-in solver.
//
// [Solve] searches a track, and a [Line] follows one through its edits. A [Driver] is a weaker solver made of the same
// parts. Each strategy takes the best route so far, makes a plan of it (package plan), improves that (package order),
// drives it (packages leg and beam), and offers the new route to the record, whose referee judges it.
// Package proof may end the search early.
//
// # Legs
//
// Seen along x+y and x−y, every thrust is +1 or −1 on both axes, independently. Going from one position and velocity
// to another in T steps is therefore two one-dimensional problems: which of the T thrusts brake? That has a closed
// form, also with one drift, which the parity of the velocities may call for. So the fewest steps between two states
// cost a few operations, and the moves follow directly.
//
// # Stages
//
// The table in strategies.go lists them in this order, each with the tracks that it is for.
//
//  1. Sketch drives to the checkpoints nearest first, and in the file's order if that looks intended.
//  2. Resume fits the known routes to the track. A route need not be valid. It keeps the stops that it still has, and
//     each missed checkpoint is put where that costs least. Only the legs near such a place are searched anew.
//  3. Chase finds the order where fields are a step apart. What one chase leaves behind is worth more to the next.
//  4. Crawl goes around the hazards from halt to halt, and so finds a far or narrow gap in a wall.
//  5. Rounding tries a run-up to jump a wall that the route hits, and the far ends of the walls that it passes.
//  6. Reordering runs ever longer rounds. Each finds an order afresh, chooses its states, and drives it.
//  7. Tightening searches stretches of a few legs, each of which must end in the state that it had.
//
// Each core makes a plan of its own. A very long plan is cut into sections at random places, which the cores share.
//
// # The parts of a round
//
//   - Untangling anneals the order as any number of closed loops, so that any two legs can swap their ends.
//     Late in the search the loops are joined where that is cheapest, and patches of neighbours are annealed again.
//   - Annealing works on one route with real states. It is slower, but minds the energy and the hazards.
//   - Refining keeps the order, and chooses among a few dozen states for each stop by dynamic programming.
//   - Steering drives the order around the hazards. Leg by leg it floods the states, the most promising first.
//     Where that finds no way it explores, then goes back and tries more slowly and more widely.
//   - Splicing takes the better of two routes between the states that both pass with the same fields.
//     So the gains of all rounds and cores add up.
//
// BenchmarkParts switches each part off in turn, on ten kinds of track with four seeds each and 0.15 to 1.2 s on one
// core. These are the energies that are then lacking, in percent of the steps. A route that is not valid counts 25.
// The noise is about 1, and 3 among walls.
//
//	refining    5 to 25 on open tracks
//	steering    22 among mines and 9 on detour.map, but a gain of 6 among walls
//	chasing     25 on a trail of 3,000 one-point checkpoints
//	untangling  7 on 300 stops, 9 on detour.map, and 3 where energy is short
//	annealing   within the noise, and a gain of 7 on detour.map
//	tightening  within the noise, but 6 on planted minefields of 200 checkpoints in 1 to 1.5 s
//	splicing    within the noise, but about 2 on those minefields
//
// # The proof
//
// On a small track, one core meanwhile walks all states (position, velocity, fields collected) step by step. Energy
// depends only on the fields and the step, so the first visit to a state is the best. A state is dropped if it cannot
// beat the best route known, with any choice of boosters. Two bounds decide that. In T steps the car stays within the
// diamond of radius T(T+1)/2 around p + T·v. And where fields lie on both sides of it along an axis or a diagonal, it
// must come to rest on one side and then cross to the other. The second bound makes the walk three times as quick.
package solve
