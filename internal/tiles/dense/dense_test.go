package dense

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/oracle"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
)

func never() bool { return false }

// walled returns the end of a random walk on a floor with some walls, unless the gap is shut in.
func walled(s grid.Shape, steps int, rng *rand.Rand) (grid.Puzzle, bool) {
	p := grid.Solved(s, rng.IntN(s.Cells()))
	for cell := range p.Tiles {
		p.Walls = append(p.Walls, cell != p.Home && rng.IntN(6) == 0)
	}
	for back := grid.Dir(4); steps > 0; steps-- {
		if d := grid.Dir(rng.IntN(4)); d != back && p.Move(d) {
			back = d.Opposite()
		}
	}
	return p, !p.IsSolved()
}

func TestSearchMatchesBreadthFirstSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 150 {
		p, ok := walled([]grid.Shape{{W: 3, H: 3}, {W: 4, H: 3}, {W: 5, H: 2}, {W: 5, H: 4}}[i%4], []int{300, 70, 90, 40}[i%4], rng)
		if !ok {
			continue
		}
		room, _ := NewRoom(p.Floor(), p.Home)
		var tables []*Table
		for _, homes := range room.Partition(p.Floor(), p.Home, 1+i%3) {
			tables = append(tables, room.Additive(homes, p.Home, never))
		}
		s, want := NewSearch(p, tables), oracle.Distance(p)
		var path grid.Path
		for limit, found := s.Bound(), false; !found && limit <= want; limit += 2 {
			s.Begin(limit)
			outcome := idastar.Paused
			for outcome == idastar.Paused { // it is paused at every chance, or never
				outcome = s.Run(budget.NewPool(i%2), func() bool { return i%5 > 1 })
			}
			found = outcome == idastar.Found
			path, _ = s.Path()
		}
		if path.Len() != want || !p.SolvedBy(path) {
			t.Fatalf("%v: got %v from the bound %d, want %d moves", p, path, s.Bound(), want)
		}
	}
}

func TestAWholeTableOfEveryTileIsExact(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 40 {
		p, ok := walled(grid.Shape{W: 3, H: 2}, 60, rng)
		if !ok {
			continue
		}
		room, _ := NewRoom(p.Floor(), p.Home)
		homes := room.Partition(p.Floor(), p.Home, MaxTiles)[0]
		var cells []int
		for _, home := range homes {
			cells = append(cells, slices.Index(p.Tiles, uint16(home)))
		}
		if got := room.Whole(homes, []int{p.Home}, never).Steps(p.Gap, cells); got != oracle.Distance(p) {
			t.Errorf("%v: got %d, want %d", p, got, oracle.Distance(p))
		}
	}
}
