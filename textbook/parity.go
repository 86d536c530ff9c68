package textbook

import "github.com/slide/slide"

// Parity is the working behind both of the usual tests of solvability.
//
// By inversions: on a board of odd width, Inversions must be even. On one of even width,
// it must be even or odd as GapRow - GoalGapRow is.
//
// By cycles: Swaps and GapDistance must be both even or both odd.
//
// Neither holds for a single row or column, which is solvable only if it has no inversions.
type Parity struct {
	// Inversions counts the pairs of tiles that the board has in one order and the goal
	// in the other, reading row by row and skipping the gap.
	Inversions int64
	// The gap's row on the board and in the goal, counted from 1 at the top.
	GapRow, GoalGapRow int
	// Cycles lists the tiles that are not home, each followed by the one that is where it
	// belongs. The gap is among them, as [slide.Gap].
	Cycles [][]string
	// Swaps is the fewest exchanges that would sort the board: a cycle of k takes k - 1.
	Swaps int
	// GapDistance is the gap's Manhattan distance from home.
	GapDistance int
}

// ParityOf returns the working for a board that has one gap and tiles that all differ.
func ParityOf(b slide.Board, goal slide.Goal) (Parity, error) {
	rename, err := renamer(b, goal)
	if err != nil {
		return Parity{}, err
	}
	p := rename(b)
	working := Parity{
		Inversions: int64(p.Inversions()), GapRow: p.Gap/p.W + 1, GoalGapRow: p.Home/p.W + 1,
		Swaps: p.Swaps(), GapDistance: p.Distance(p.Gap, p.Home),
	}
	seen := make([]bool, p.Cells())
	for start := range p.Tiles {
		var cycle []string
		for cell := start; !seen[cell]; cell = int(p.Tiles[cell]) {
			seen[cell], cycle = true, append(cycle, b.Tile(cell))
		}
		if len(cycle) > 1 {
			working.Cycles = append(working.Cycles, cycle)
		}
	}
	return working, nil
}
