package simtest

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pitwall/sim"
)

// Workloads names the benchmark tracks. The last three defeat a plain grid and plain filling.
var Workloads = []string{"small", "medium", "max", "strips", "overlap", "cluster"}

// EachWorkload runs a sub-benchmark on each workload.
func EachWorkload(b *testing.B, run func(b *testing.B, track *sim.Track, route sim.Route)) {
	b.Helper()
	for _, name := range Workloads {
		b.Run(name, func(b *testing.B) {
			track, route := Workload(b, name)
			run(b, track, route)
		})
	}
}

// Workload makes a benchmark track and its route from $WORKLOAD_SEED, or reads NAME.map and
// NAME.route from $WORKLOAD_DIR if that is set.
func Workload(tb testing.TB, name string) (*sim.Track, sim.Route) {
	tb.Helper()
	if dir := os.Getenv("WORKLOAD_DIR"); dir != "" {
		read := func(extension string) string {
			data, err := os.ReadFile(filepath.Join(dir, name+extension))
			if err != nil {
				tb.Fatal(err)
			}
			return string(data)
		}
		return Track(tb, read(".map")), sim.Route(strings.TrimSpace(read(".route")))
	}
	seed, _ := strconv.ParseUint(os.Getenv("WORKLOAD_SEED"), 10, 64)
	random := rand.New(rand.NewPCG(seed, 1))
	shape := shapeOf(name, random)
	fields := make([]sim.Field, 2*shape.count)
	for i := range fields {
		fields[i] = sim.Field{Rect: shape.rect(i), Energy: random.Int64N(41)}
	}
	fields[0] = sim.Field{Rect: sim.Rect{X2: 20, Y2: 20}, Energy: 1e9}
	if name == "cluster" {
		fields[shape.count-1].Rect = sim.Point{X: sim.MaxSide, Y: sim.MaxSide}.Rect()
	}
	track, err := sim.Assemble(fields, shape.count, "")
	if err != nil {
		tb.Fatal(err)
	}
	return track, Wander(random, shape.side, shape.steps)
}

// WorkloadFiles writes a workload to a temporary folder.
func WorkloadFiles(tb testing.TB, name string) (trackPath, routePath string) {
	tb.Helper()
	track, route := Workload(tb, name)
	dir := tb.TempDir()
	return WriteFile(tb, dir, name+".map", string(track.File())), WriteFile(tb, dir, name+".route", string(route)+"\n")
}

// WriteFile writes an executable file, with the folders on its way, and returns its path.
func WriteFile(tb testing.TB, dir, name, text string) string {
	tb.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		tb.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		tb.Fatal(err)
	}
	return path
}

type shape struct {
	count, side, steps int
	rect               func(i int) sim.Rect
}

func shapeOf(name string, random *rand.Rand) shape {
	const side, count, steps = sim.MaxSide, sim.MaxFields, 1_000_000
	point := func(limit int) sim.Point { return sim.Point{X: random.IntN(limit + 1), Y: random.IntN(limit + 1)} }
	scatter := func(side, largest int) func(int) sim.Rect {
		return func(int) sim.Rect { return sim.Span(sim.Point{}, point(largest)).Moved(point(side - largest)) }
	}
	switch name {
	case "small":
		return shape{25, 1_500, 1_000, scatter(1_500, 80)}
	case "medium":
		return shape{1_000, 10_000, 20_000, scatter(10_000, 60)}
	case "strips":
		return shape{count, side, steps, func(i int) sim.Rect {
			at := random.IntN(side + 1)
			return [...]sim.Rect{{X1: at, X2: at, Y2: side}, {Y1: at, X2: side, Y2: at}}[i%2]
		}}
	case "overlap":
		return shape{count, side, steps, func(int) sim.Rect {
			return sim.Span(point(side/2-2000), point(side/2-2000).Add(sim.Point{X: side / 2, Y: side / 2}))
		}}
	case "cluster":
		return shape{count, 2_000, steps, scatter(2_000, 2)}
	default:
		return shape{count, side, steps, scatter(side, 60)}
	}
}

// Wander is a route from (10,10) that keeps heading for random points of a square.
func Wander(random *rand.Rand, side, steps int) sim.Route {
	moves := make([]byte, steps)
	car := sim.Car{Pos: sim.Point{X: 10, Y: 10}}
	goal := sim.Point{}
	patience := 2 * int(math.Sqrt(float64(side)))
	for i := range moves {
		if i%patience == 0 {
			goal = sim.Point{X: random.IntN(side + 1), Y: random.IntN(side + 1)}
		}
		root := func(d int) int { return int(math.Copysign(math.Sqrt(math.Abs(float64(d))), float64(d))) }
		wanted := sim.Point{X: root(goal.X - car.Pos.X), Y: root(goal.Y - car.Pos.Y)}
		best := math.Inf(1)
		for m := range len(sim.Moves) {
			if off := car.After(sim.Moves.Move(m)).Vel.Sub(wanted).Length(); off < best {
				moves[i], best = sim.Moves[m], off
			}
		}
		car = car.After(sim.Move(moves[i]))
	}
	return sim.Route(moves)
}
