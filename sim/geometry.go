package sim

import (
	"fmt"
	"math"
)

// Point is a position or a velocity. Y grows downwards.
type Point struct{ X, Y int }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Times returns p scaled by k.
func (p Point) Times(k int) Point { return Point{p.X * k, p.Y * k} }

// Length is the Euclidean length of p.
func (p Point) Length() float64 {
	x, y := float64(p.X), float64(p.Y)
	return math.Sqrt(float64(x*x) + float64(y*y)) // the conversions forbid fused arithmetic
}

// Rect is the rectangle that holds p alone.
func (p Point) Rect() Rect { return Rect{p.X, p.Y, p.X, p.Y} }

func (p Point) String() string { return fmt.Sprintf("(%d,%d)", p.X, p.Y) }

// Rect is a rectangle with its borders. X1 ≤ X2 and Y1 ≤ Y2.
type Rect struct{ X1, Y1, X2, Y2 int }

// Span is the rectangle between two corners in any order.
func Span(a, b Point) Rect { return a.Rect().Union(b.Rect()) }

// Min is the top left corner.
func (r Rect) Min() Point { return Point{r.X1, r.Y1} }

// Max is the bottom right corner.
func (r Rect) Max() Point { return Point{r.X2, r.Y2} }

// Size is Max - Min, so a one-point field has size zero.
func (r Rect) Size() Point { return Point{r.X2 - r.X1, r.Y2 - r.Y1} }

// Centre is the middle of r, with each coordinate rounded down.
func (r Rect) Centre() Point { return Point{r.X1 + (r.X2-r.X1)/2, r.Y1 + (r.Y2-r.Y1)/2} }

// Contains reports whether p is inside r or on its border.
func (r Rect) Contains(p Point) bool {
	return (p.X-r.X1)|(r.X2-p.X)|(p.Y-r.Y1)|(r.Y2-p.Y) >= 0
}

// Touches reports whether r and s share a point.
func (r Rect) Touches(s Rect) bool {
	return (s.X2-r.X1)|(r.X2-s.X1)|(s.Y2-r.Y1)|(r.Y2-s.Y1) >= 0
}

// Union is the box around r and s.
func (r Rect) Union(s Rect) Rect {
	return Rect{min(r.X1, s.X1), min(r.Y1, s.Y1), max(r.X2, s.X2), max(r.Y2, s.Y2)}
}

// Moved returns r shifted by d.
func (r Rect) Moved(d Point) Rect { return Rect{r.X1 + d.X, r.Y1 + d.Y, r.X2 + d.X, r.Y2 + d.Y} }

// Grown returns r with a margin on every side.
func (r Rect) Grown(margin int) Rect {
	return Rect{r.X1 - margin, r.Y1 - margin, r.X2 + margin, r.Y2 + margin}
}

// Nearest is the point of r that is closest to p.
func (r Rect) Nearest(p Point) Point {
	return Point{min(max(p.X, r.X1), r.X2), min(max(p.Y, r.Y1), r.Y2)}
}

// Distance is the length of the shortest line from r to s.
func (r Rect) Distance(s Rect) float64 {
	return Point{max(0, r.X1-s.X2, s.X1-r.X2), max(0, r.Y1-s.Y2, s.Y1-r.Y2)}.Length()
}
