package tiles

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
)

// Plain returns nil if g can be solved to the usual goals: it has one gap, no
// wall or wildcard, and distinct labels, whose numbers run from 0 or 1 without
// holes. Otherwise the error names the tile at fault, its place and the way out.
func (g Grid) Plain() error { return g.whyNotPlain().OrNil() }

func (g Grid) whyNotPlain() *lines.Error {
	if g.Labels == nil {
		return nil
	}
	if cell := slices.Index(g.Cells, Wall); cell >= 0 {
		return g.errorf(cell, "there is a wall at %s; walls need a {WithGoal} that has them too", g.place(cell))
	}
	return cmp.Or(checkNoWildcard(g), checkDistinct(g), checkOneGap(g), checkNoHole(g))
}

func checkNoWildcard(g Grid) *lines.Error {
	if cell := g.find(Wildcard); cell >= 0 {
		return g.errorf(cell, "there is a wildcard ? at %s; only a {WithGoal} may have them, so write the tile", g.place(cell))
	}
	return nil
}

func checkDistinct(g Grid) *lines.Error {
	seen := make([]bool, len(g.Labels)+1)
	for cell, code := range g.Cells {
		if code == Gap || code == Wall {
			continue
		}
		if seen[code] {
			return repeatError(g, slices.Index(g.Cells, code), cell)
		}
		seen[code] = true
	}
	return nil
}

func repeatError(g Grid, first, second int) *lines.Error {
	tile, times := lines.Show(g.Label(first)), "twice"
	if n := g.count(g.Cells[first]); n > 2 {
		times = fmt.Sprintf("%d times", n)
	}
	cause := fmt.Sprintf("tile %s appears %s (%s and %s)", tile, times, g.place(first), g.place(second))
	const alike option.Text = "or give a {WithGoal} if tiles are meant to be alike"
	switch {
	case g.count(Gap) == 0:
		return g.errorf(second, "%s and there is no gap; change one %s to 0, %s", cause, tile, alike)
	case g.numbers() == len(g.Labels):
		return g.errorf(second, "%s and %d is missing; change one %s to %[2]d, %[4]s", cause, g.missing(), tile, alike)
	default:
		return g.errorf(second, "%s; rename one, %s", cause, alike)
	}
}

func checkOneGap(g Grid) *lines.Error {
	first := slices.Index(g.Cells, Gap)
	if first < 0 {
		return errNoGap()
	}
	after := slices.Index(g.Cells[first+1:], Gap)
	if after < 0 {
		return nil
	}
	second, fix := first+1+after, "keep one"
	if g.numbers() == len(g.Labels) {
		fix = fmt.Sprintf("tile %d is missing, so write it in one", g.missing())
	}
	return g.errorf(second, "there are %d gaps (%s and %s); %s, or give a {WithGoal} with as many gaps",
		g.count(Gap), g.place(first), g.place(second), fix)
}

func errNoGap() *lines.Error {
	return lines.Errorf("there is no gap; write it as 0 or _, or name its token with {WithGap}")
}

func checkNoHole(g Grid) *lines.Error {
	numbers, missing := g.numbers(), g.missing()
	if numbers == 0 || compareLabels(g.Labels[numbers-1], strconv.Itoa(missing)) < 0 {
		return nil
	}
	if g.Labels[0] == "0" && slices.Contains(g.Cells, Gap) {
		return errZeroAndGap(g)
	}
	stray := g.Labels[len(g.Labels)-1]
	cell := g.find(stray)
	fix := option.Errorf("give a {WithGoal} with these tiles")
	if goal := g.numberedGoal(missing); goal != nil && len(g.Cells) <= 36 {
		fix = option.Errorf("if the gap's home is where %d belongs, give {WithGoal %q}", missing, goal.Append(nil))
	}
	return g.errorf(cell, "tile %s at %s does not belong on a board of %d cells, and %d is missing; change it to %[4]d, or %v",
		lines.Show(stray), g.place(cell), len(g.Cells), missing, fix)
}

// numberedGoal returns the goal of a board whose cells are numbered in order, from 0 or 1, and
// whose gap stands for one of those numbers; or nil if g is no such board.
func (g Grid) numberedGoal(gap int) *Grid {
	n := len(g.Cells)
	if len(g.Labels) != n-1 || g.numbers() != n-1 || g.count(Gap) != 1 {
		return nil
	}
	first := min(gap, value(g.Labels[0]))
	if first < 0 || first > 1 || max(gap, value(g.Labels[n-2])) != first+n-1 || value(g.Labels[n-2]) < 0 {
		return nil
	}
	goal := Grid{Width: g.Width, Height: g.Height, Labels: g.Labels}
	for code := range uint16(n - 1) {
		goal.Cells = append(goal.Cells, code+1)
	}
	goal.Cells = slices.Insert(goal.Cells, gap-first, Gap)
	return &goal
}

// errZeroAndGap is for a board whose tile 0 is more likely a second gap.
func errZeroAndGap(g Grid) *lines.Error {
	zero := g.find("0")
	return g.errorf(zero,
		"there are two gaps (the 0 at %s, and %s); keep one, or number the tiles from 0 without holes and write the gap as _",
		g.place(zero), g.place(slices.Index(g.Cells, Gap)))
}

// Fits returns nil if g has the size, walls, number of gaps and tiles of goal,
// where a wildcard matches any tile, and any gap too if the goal shows none.
// Otherwise the error names a difference.
func (g Grid) Fits(goal Grid) error { return g.misfit(goal).OrNil() }

func (g Grid) misfit(goal Grid) *lines.Error {
	if g.Width != goal.Width || g.Height != goal.Height {
		return lines.Errorf("the board is %dx%d but the goal is %dx%d; give a {WithGoal} of the board's size",
			g.Width, g.Height, goal.Width, goal.Height)
	}
	if g.Labels == nil && goal.Labels == nil {
		return nil
	}
	if err := checkNoWildcard(g); err != nil {
		return err
	}
	for cell := range g.Cells {
		if g.isWall(cell) != goal.isWall(cell) {
			return g.errorf(cell,
				"only one of the board and the goal has a wall at %s; walls never move, so give a {WithGoal} with the same walls",
				g.place(cell))
		}
	}
	if have, want := g.count(Gap), goal.count(Gap); have != want && (want > 0 || !goal.hasWildcard()) {
		return lines.Errorf("the board has %s but the goal has %d; write each gap as 0, or give a {WithGoal} with as many",
			phrase.Count(have, "gap"), want)
	}
	return g.matchTiles(goal)
}

func (g Grid) hasWildcard() bool { return len(g.Labels) > 0 && g.Labels[len(g.Labels)-1] == Wildcard }

// matchTiles returns an error unless each tile that the goal names has its own match on the board. The two
// grids must have equally many tiles.
func (g Grid) matchTiles(goal Grid) *lines.Error {
	unmatched := map[string]int{}
	for cell := range goal.Cells {
		unmatched[goal.tile(cell)]++
	}
	extra := -1
	for cell := range g.Cells {
		switch tile := g.tile(cell); {
		case unmatched[tile] > 0:
			unmatched[tile]--
		case extra < 0:
			extra = cell
		}
	}
	for cell := range goal.Cells {
		if lacking := goal.tile(cell); lacking != Wildcard && unmatched[lacking] > 0 {
			return g.errorf(extra, "tile %s at %s has no match in the goal, and the goal's %s has none on the board; "+
				"change one, or give a {WithGoal} with the board's tiles",
				lines.Show(g.tile(extra)), g.place(extra), lines.Show(lacking))
		}
	}
	return nil
}

// tile returns a cell's label as FromLabels takes it.
func (g Grid) tile(cell int) string {
	if g.Cells[cell] == Gap {
		return ""
	}
	return g.Label(cell)
}

// find returns the first cell with one of g.Labels, or -1.
func (g Grid) find(label string) int {
	i := slices.Index(g.Labels, label)
	if i < 0 {
		return -1
	}
	return slices.Index(g.Cells, uint16(i+1))
}

func (g Grid) count(code uint16) int {
	n := 0
	for _, c := range g.Cells {
		if c == code {
			n++
		}
	}
	return n
}

// numbers returns how many of g.Labels are numbers.
func (g Grid) numbers() int {
	if i := slices.IndexFunc(g.Labels, func(label string) bool { return !phrase.IsNumber(label) }); i >= 0 {
		return i
	}
	return len(g.Labels)
}

// missing returns the least positive number that is not in g.Labels.
func (g Grid) missing() int {
	next := 1
	for _, label := range g.Labels {
		if value(label) == next {
			next++
		}
	}
	return next
}
