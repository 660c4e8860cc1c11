package leg

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"pitwall/sim"
)

// leastSteps finds by plain search every car within ten steps and one drift.
func leastSteps(from sim.Car) map[sim.Car]int {
	type node struct {
		car     sim.Car
		drifted bool
	}
	least, layer := map[sim.Car]int{from: 0}, map[node]bool{{car: from}: true}
	for steps := 1; steps <= 10; steps++ {
		next := map[node]bool{}
		for n := range layer {
			for _, m := range []byte(sim.Moves) {
				if move := sim.Move(m); move != sim.Drift || !n.drifted {
					car := n.car.After(move)
					next[node{car, n.drifted || move == sim.Drift}] = true
					if _, known := least[car]; !known {
						least[car] = steps
					}
				}
			}
		}
		layer = next
	}
	return least
}

func TestLegsAreTheShortestWithOneDrift(t *testing.T) {
	for _, from := range []sim.Car{{}, {Vel: sim.Point{X: 3, Y: -2}}} {
		for car, want := range leastSteps(from) {
			if got := Steps(from, car, math.MaxInt); got != want {
				t.Fatalf("%v to %v: %d steps, want %d", from, car, got, want)
			}
			if a, b := Turn(from), Turn(car); !MayTake(&a, &b, want, want) {
				t.Fatalf("%v to %v in %d steps is ruled out", from, car, want)
			}
		}
	}
}

func TestLegsArrive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		point := func(limit int) sim.Point {
			coordinate := rapid.IntRange(-limit, limit)
			return sim.Point{X: coordinate.Draw(t, "x"), Y: coordinate.Draw(t, "y")}
		}
		for range 20 {
			car, goal := sim.Car{Pos: point(65_000), Vel: point(300)}, sim.Car{Pos: point(65_000), Vel: point(300)}
			for _, move := range Append(nil, car, goal) {
				car = car.After(sim.Move(move))
			}
			if car != goal {
				t.Fatalf("arrived as %v, want %v", car, goal)
			}
		}
	})
}
