package leg

import (
	"pitwall/sim"
)

// Vector is a position or a velocity between whole numbers.
type Vector struct{ X, Y float64 }

// VectorOf is a point as a Vector.
func VectorOf(p sim.Point) Vector { return Vector{float64(p.X), float64(p.Y)} }

// Plus returns v + w.
func (v Vector) Plus(w Vector) Vector { return Vector{v.X + w.X, v.Y + w.Y} }

// Minus returns v - w.
func (v Vector) Minus(w Vector) Vector { return Vector{v.X - w.X, v.Y - w.Y} }

// Times returns v scaled by f.
func (v Vector) Times(f float64) Vector { return Vector{v.X * f, v.Y * f} }

// Dot is the scalar product.
func (v Vector) Dot(w Vector) float64 { return v.X*w.X + v.Y*w.Y }

// Rounded is the nearest point.
func (v Vector) Rounded() sim.Point { return sim.Point{X: Round(v.X), Y: Round(v.Y)} }

// Round is the nearest whole number. It is quicker than math.Round, and good for any coordinate.
func Round(x float64) int {
	const offset = 1 << 40
	return int(x+(offset+0.5)) - offset
}

// Motion is the state of a car that moves along smooth curves.
type Motion struct{ Pos, Vel Vector }

// MotionOf is a car as a Motion.
func MotionOf(car sim.Car) Motion { return Motion{VectorOf(car.Pos), VectorOf(car.Vel)} }

// Car is the nearest state that a real car can be in.
func (m Motion) Car() sim.Car { return sim.Car{Pos: m.Pos.Rounded(), Vel: m.Vel.Rounded()} }
