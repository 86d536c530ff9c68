package blocks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/slide/slide/internal/text/lines"
)

// Meaning says which pieces may fill the places of a goal. It is [Named], [AnyLikePiece], or a result of [AnyOf].
type Meaning string

// The meanings that list no pieces.
const (
	// Named wants the very pieces that the goal names.
	Named Meaning = "named"
	// AnyLikePiece lets a piece stand in for any that is like it: one that has the same shape and axis, and may
	// cross the same gates.
	AnyLikePiece Meaning = "any-like-piece"
)

// AnyOf returns the meaning under which the pieces of each group may stand in for each other, while every other
// piece of the goal must reach its own place. A group lists like pieces, as in "CDE", or with spaces between
// their names if the board has long ones.
func AnyOf(groups ...string) Meaning { return Meaning("any-of " + strings.Join(groups, ", ")) }

// GoalMeans says which pieces may fill the places of the goal.
func (p Puzzle) GoalMeans() Meaning { return cmp.Or(p.means, Named) }

// standsInFor reports whether a piece may fill the place that the goal gives to another, or to itself.
func (piece Piece) standsInFor(other Piece) bool {
	return piece.Name == other.Name || piece.Group != 0 && piece.Group == other.Group
}

// alike reports whether two pieces have the same shape and axis, and may cross the same gates.
func (p Puzzle) alike(a, b Piece) bool {
	tellsApart := func(g Gate) bool { return p.admits(g, a) != p.admits(g, b) }
	return a.Axis == b.Axis && p.sameShape(a, b) && !slices.ContainsFunc(p.gates, tellsApart)
}

func (p Puzzle) sameShape(a, b Piece) bool {
	corner := box(p.shape, b.Cells)
	moved, _ := p.moveTo(a, corner.X, corner.Y) // it has no cells if it would be off the board
	return slices.Equal(moved.Cells, b.Cells)
}

// anyOfList matches a meaning like those of [AnyOf], and captures its groups.
var anyOfList = lines.Pattern(`(?is)^any[-_ ]of[\s:]+([^\s,].*)$`)

// groupPieces reads a meaning as a person may have written it, and gives the pieces their groups.
func (p *Puzzle) groupPieces(given Meaning) error {
	text := strings.TrimSpace(lines.Fold(string(given)))
	keyword, anyOf := Meaning(hyphenated(text)), anyOfList().FindStringSubmatch(text)
	switch {
	case p.inCodes && (keyword == Named || anyOf != nil):
		return errors.New("a goal in shape codes names no pieces; draw it with the board's letters, or let any like piece do")
	case keyword == AnyLikePiece, keyword == "" && p.inCodes:
		p.means = AnyLikePiece
		for i, piece := range p.pieces {
			p.pieces[i].Group = 1 + slices.IndexFunc(p.pieces, func(first Piece) bool { return p.alike(first, piece) })
		}
		return nil
	case keyword == "", keyword == Named:
		return nil
	case anyOf != nil:
		return p.readGroups(anyOf[1])
	}
	return fmt.Errorf(`a goal cannot mean %.20q; use named, any-like-piece, or groups of pieces as in "any-of CD, EFG"`, text)
}

// readGroups reads the list that follows "any-of". Commas part the groups, and so do spaces unless they are
// needed between long names.
func (p *Puzzle) readGroups(list string) error {
	if p.separator() == "" {
		list = strings.Join(strings.Fields(list), ",")
	}
	for group := range strings.SplitSeq(list, ",") {
		if err := p.addGroup(p.Split(group)); err != nil {
			return err
		}
	}
	// The meaning is written afresh, so that equal puzzles have equal text however their groups were ordered.
	members := make([][]string, len(p.pieces)+1)
	for _, piece := range p.pieces {
		members[piece.Group] = append(members[piece.Group], piece.Name)
	}
	var groups []string
	for _, names := range members[1:] {
		if names != nil {
			groups = append(groups, strings.Join(names, p.separator()))
		}
	}
	p.means = AnyOf(groups...)
	return nil
}

// addGroup lets some pieces stand in for each other.
func (p *Puzzle) addGroup(names []string) error {
	first := slices.IndexFunc(p.pieces, func(piece Piece) bool { return slices.Contains(names, piece.Name) })
	for _, name := range names {
		switch i := indexOf(p.pieces, name); {
		case i < 0:
			return fmt.Errorf("any-of names piece %.20q, which is not on the board; check its letter", name)
		case len(names) == 1:
			return fmt.Errorf("any-of has piece %s in a group by itself; write a group as in %q, with commas only between groups",
				name, "C"+p.separator()+"D")
		case p.pieces[i].Group != 0:
			return fmt.Errorf("any-of names piece %s twice; leave one out", name)
		case !p.alike(p.pieces[first], p.pieces[i]):
			return fmt.Errorf("pieces %s and %s differ in shape, axis or gates, so neither can stand in for the other; "+
				"put them in separate groups", p.pieces[first].Name, name)
		default:
			p.pieces[i].Group = 1 + first
		}
	}
	return nil
}

// assign names each of a goal's places after a piece that may fill it, and reports whether there are enough such
// pieces. A place with no name takes any piece of its shape. Each place prefers the piece that stands on it, and
// then the piece that it is named after.
func (p Puzzle) assign(places []Piece) (goal []Piece, ok bool) {
	goal, free := make([]Piece, len(places)), slices.Clone(p.pieces)
	for _, prefers := range []func(piece, place Piece) bool{
		func(piece, place Piece) bool { return piece.Cells[0] == place.Cells[0] },
		func(piece, place Piece) bool { return piece.Name == place.Name },
		func(_, _ Piece) bool { return true },
	} {
		for g, place := range places {
			i := slices.IndexFunc(free, func(piece Piece) bool {
				return goal[g].Name == "" && prefers(piece, place) &&
					(piece.standsInFor(place) || place.Name == "" && p.sameShape(piece, place))
			})
			if i >= 0 {
				goal[g] = free[i]
				goal[g].Cells = place.Cells
				free = slices.Delete(free, i, i+1)
			}
		}
	}
	return goal, indexOf(goal, "") < 0
}
