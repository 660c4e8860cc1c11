package sim

import "math/bits"

// sieve rules out most points that lie in no field with one look at a bitmap. Its cells are
// about as large as the fields, and the bitmap repeats across the track, so a dense cluster
// is sifted as well as an even scatter.
type sieve struct {
	cells     []uint64
	cellShift uint // log2 of a cell's side
	sideShift uint // log2 of the bitmap's side
}

func newSieve(fields []Field, origin Point) sieve {
	const cellsPerField, bitsPerField = 5, 32
	s := sieve{sideShift: uint(max(6, (bits.Len(uint(len(fields)*bitsPerField-1))+1)/2))}
	s.cells = make([]uint64, 1<<(2*s.sideShift)/64)
	var area, rim int
	for i := range fields {
		size := fields[i].Size()
		area += size.X * size.Y
		rim += size.X + size.Y
	}
	for area>>(2*s.cellShift)+rim>>s.cellShift > (cellsPerField-1)*len(fields) {
		s.cellShift++
	}
	for i := range fields {
		r := fields[i].Moved(origin.Times(-1))
		for y := r.Y1 >> s.cellShift; y <= r.Y2>>s.cellShift; y++ {
			for x := r.X1 >> s.cellShift; x <= r.X2>>s.cellShift; x++ {
				cell := s.cell(x, y)
				s.cells[cell/64] |= 1 << (cell % 64)
			}
		}
	}
	return s
}

func (s *sieve) cell(x, y int) uint {
	mask := 1<<(s.sideShift%64) - 1
	return uint(y&mask<<(s.sideShift%64) | x&mask)
}

func (s *sieve) mayHold(x, y int) bool {
	cell := s.cell(x>>(s.cellShift%64), y>>(s.cellShift%64))
	return s.cells[cell/64]>>(cell%64)&1 != 0
}
