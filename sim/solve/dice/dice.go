// Package dice is the solver's source of chance. It is the generator of math/rand/v2 without the interface
// around it, which would cost a search a tenth of its time.
package dice

import (
	"math"
	"math/bits"
	"math/rand/v2"
)

// Dice gives the same numbers for the same seed. It belongs to one goroutine.
type Dice struct {
	source rand.PCG
	// The padding keeps the dice of two goroutines out of one cache line.
	_ [112]byte
}

// New returns dice for a seed.
func New(seed uint64) *Dice { return &Dice{source: *rand.NewPCG(seed, 0)} }

// Fork returns other dice, for another goroutine.
func (d *Dice) Fork() *Dice { return New(d.source.Uint64()) }

// Roll is 64 random bits, from which several small choices can be taken.
func (d *Dice) Roll() Roll { return Roll(d.source.Uint64()) }

// Below is a number from 0 to n-1. n must fit 32 bits.
func (d *Dice) Below(n int) int { return int(d.source.Uint64() >> 32 * uint64(n) >> 32) }

// Share is a number from 0 up to 1.
func (d *Dice) Share() float64 { return float64(int64(d.source.Uint64()>>11)) / (1 << 53) }

// Shuffle puts some numbers in a random order.
func (d *Dice) Shuffle(numbers []int) {
	rand.New(&d.source).Shuffle(len(numbers), func(i, j int) { numbers[i], numbers[j] = numbers[j], numbers[i] })
}

// Roll is a stock of random bits. Each choice among n uses up about log2(n) of them.
type Roll uint64

// Below is a number from 0 to n-1.
func (r *Roll) Below(n int) int {
	choice, rest := bits.Mul64(uint64(*r), uint64(n))
	*r = Roll(rest)
	return int(choice)
}

// exponentials has evenly spaced quantiles of the exponential distribution with a mean of 1.
var exponentials = func() (table [1024]float64) {
	for i := range table {
		table[i] = -math.Log((float64(i) + 0.5) / float64(len(table)))
	}
	return table
}()

// Exponential is how much worse, in heats, an annealer lets a change be.
func (r *Roll) Exponential() float64 { return exponentials[r.Below(len(exponentials))] }
