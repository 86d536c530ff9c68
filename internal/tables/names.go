package tables

import (
	"context"
	"fmt"
	"math/bits"
	"strings"

	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
	"github.com/slide/slide/internal/tiles/pdb"
	"github.com/slide/slide/internal/tiles/prune"
)

// Exist reports whether puzzles of a shape are solved with stored tables.
func Exist(s grid.Shape, multi bool) bool {
	most := pdb.MaxCells
	if multi {
		most = pdb.MaxMultiCells
	}
	return !s.IsLine() && s.Cells() > idastar.CompleteCells && s.Cells() <= most
}

// parseName is the inverse of patternName and automatonSpec.name. It returns the pattern or the automaton that a
// name stands for, and nil for the other. Both are nil for an unknown name.
func parseName(name string) (*pdb.Pattern, *automatonSpec) {
	p := pdb.Pattern{Multi: strings.Contains(name, metricName(true))}
	format := strings.Replace(patternFormat, "%s", metricName(p.Multi), 1)
	_, err := fmt.Sscanf(name, format, &p.W, &p.H, &p.Home, &p.Tiles)
	if err == nil && patternName(p) == name && possible(p) {
		return &p, nil
	}
	var s automatonSpec
	if _, err := fmt.Sscanf(name, automatonFormat, &s.box.W, &s.box.H, &s.length); err == nil && s.name() == name {
		return nil, &s
	}
	return nil, nil
}

// possible reports whether a pattern, read from a file's name, is one that a table can be made for.
func possible(p pdb.Pattern) bool {
	if p.W <= 1 || p.W > p.H || p.H > pdb.MaxCells || !Exist(p.Shape, p.Multi) {
		return false
	}
	tilesFit := bits.Len32(p.Tiles) <= p.Cells() && p.Len() > 0 && p.Len() <= min(pdb.MaxTiles, p.Cells()-3)
	return tilesFit && uint(p.Home) < uint(p.Cells()) && p.Tiles>>p.Home&1 == 0
}

// IsTable reports whether a name is one that some version of slide might give a
// table. The cache may be a folder that holds other things too.
func IsTable(name string) bool {
	var w, h int
	var rest string
	_, err := fmt.Sscanf(name, "%dx%d-%s", &w, &h, &rest)
	return err == nil
}

// Describe says in a few words what the table with a name holds.
func Describe(name string) string {
	switch p, automaton := parseName(name); {
	case p != nil:
		picture := make([]byte, 0, 2*p.Cells())
		for cell := range p.Cells() {
			if cell > 0 && cell%p.W == 0 {
				picture = append(picture, '/')
			}
			picture = append(picture, ".#"[p.Tiles>>cell&1])
		}
		return fmt.Sprintf("%d-tile pattern %s", p.Len(), picture)
	case automaton != nil:
		return fmt.Sprintf("redundant paths of up to %d moves", automaton.length)
	}
	return "unknown to this version"
}

// verifySamples is how many entries of a table Verify follows to the goal.
const verifySamples = 500

// Verify checks a stored table: its checksum, and that its contents make sense.
func (c *Cache) Verify(ctx context.Context, name string) error {
	data, release, err := c.Load(ctx, name)
	if err != nil {
		return err
	}
	defer release()
	switch pat, automaton := parseName(name); {
	case pat != nil:
		table, err := pdb.NewTable(*pat, data)
		if err != nil {
			return err
		}
		return table.Verify(verifySamples)
	case automaton != nil:
		_, err = prune.FromBytes(data)
	}
	return err
}
