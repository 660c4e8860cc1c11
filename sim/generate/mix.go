package generate

import (
	"cmp"
	"errors"
	"math/rand/v2"
)

// Mix describes a set of tracks that differ in layout and size.
type Mix struct {
	// Recipe has all that the tracks share. Its Kind, Checkpoints and Seed are not used.
	Recipe Recipe
	Kinds  []Kind
	// Fewest and Most bound the number of checkpoints.
	Fewest, Most int
}

// Check says why some track of the mix cannot be made.
func (m Mix) Check() error {
	if len(m.Kinds) == 0 {
		return errors.New("a track needs a kind; choose scatter, circuit, clusters or grid")
	}
	for _, kind := range m.Kinds {
		smallest, largest := m.Recipe, m.Recipe
		smallest.Kind, smallest.Checkpoints = kind, m.Fewest
		largest.Kind, largest.Checkpoints = kind, m.Most
		if err := cmp.Or(smallest.Check(), largest.Check()); err != nil {
			return err
		}
	}
	return nil
}

// Of is the recipe of one seed. It does not depend on which other seeds are in the set, and stays the same in every
// release. The kinds take turns from seed 1 on.
func (m Mix) Of(seed uint64) Recipe {
	const sizeStream = 1 // a layout draws from stream 0
	recipe := m.Recipe
	recipe.Seed = seed
	kinds := uint64(len(m.Kinds))
	recipe.Kind = m.Kinds[(seed%kinds+kinds-1)%kinds]
	recipe.Checkpoints = m.Fewest + rand.New(rand.NewPCG(seed, sizeStream)).IntN(m.Most-m.Fewest+1)
	return recipe
}
