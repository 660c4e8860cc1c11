//go:build ignore

// A first Pitwall solver. It stops on each checkpoint, nearest first: easy to beat.
// Build it with: go build solver.go
package main

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strings"
)

type field struct{ x1, y1, x2, y2, energy int }

func (f field) wayFrom(x, y int) (dx, dy int) {
	return min(max(x, f.x1), f.x2) - x, min(max(y, f.y1), f.y2) - y
}

func readFields(in *bufio.Reader) (fields []field) {
	line, _ := in.ReadString('\n')
	for _, text := range strings.Split(line, "(")[1:] {
		var f field
		fmt.Sscanf(text, "%d,%d,%d,%d,%d", &f.x1, &f.y1, &f.x2, &f.y2, &f.energy)
		fields = append(fields, f)
	}
	return fields
}

// straight adds the moves that go from rest to rest along one axis.
func straight(route []byte, distance int, forward, backward byte) []byte {
	if distance < 0 {
		distance = -distance
		forward, backward = backward, forward
	}
	for speed := 0; distance > 0 || speed > 0; distance -= speed {
		switch {
		case distance >= (speed+1)*(speed+2)/2:
			route = append(route, forward)
			speed++
		case distance >= speed*(speed+1)/2:
			route = append(route, 'D')
		default:
			route = append(route, backward)
			speed--
		}
	}
	return route
}

func solve(checkpoints, boosters []field, seed int) (route []byte) {
	start := checkpoints[0]
	x, y := start.x1+(start.x2-start.x1)/2, start.y1+(start.y2-start.y1)/2
	distance := func(f field) int {
		dx, dy := f.wayFrom(x, y)
		return max(dx, -dx) + max(dy, -dy)
	}
	for left := checkpoints[1:]; len(left) > 0; {
		next := slices.MinFunc(left, func(a, b field) int { return distance(a) - distance(b) })
		left = slices.DeleteFunc(left, func(f field) bool { return f == next })
		dx, dy := next.wayFrom(x, y)
		if seed%2 == 1 {
			route = straight(straight(route, dx, 'E', 'W'), dy, 'S', 'N')
		} else {
			route = straight(straight(route, dy, 'S', 'N'), dx, 'E', 'W')
		}
		// Lines like these draw in Pitwall's window. In a contest they are just a log.
		fmt.Fprintln(os.Stderr, "@line", x, y, x+dx, y+dy, "layer=plan")
		fmt.Fprintf(os.Stderr, "@value checkpoints left %d step=%d\n", len(left), len(route))
		x, y = x+dx, y+dy
	}
	if len(route) == 0 {
		return []byte("D") // an empty line would not count
	}
	return route
}

func main() {
	// Read exactly two lines: stdin stays open, so waiting for its end would hang.
	in := bufio.NewReader(os.Stdin)
	checkpoints, boosters := readFields(in), readFields(in)
	// pit run --repeat gives each run another seed. Seed your randomness with it, so that a run can be repeated.
	seed := 1
	fmt.Sscan(os.Getenv("PITWALL_SEED"), &seed)
	fmt.Fprintln(os.Stderr, len(checkpoints), "checkpoints") // log to stderr only
	fmt.Printf("%s\n", solve(checkpoints, boosters, seed))   // the last route counts
}
