package puzzle

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/vision"
	"github.com/slide/slide/picture"
)

// PixelCost is the most bytes that a pixel takes while a picture is decoded: 15 for a progressive JPEG, and 4 more
// to turn it upright.
const PixelCost = 20

// SeeCost returns the most bytes that it takes to find a puzzle in a decoded picture.
func SeeCost(screenshot image.Point) int64 {
	return vision.Memory(int64(screenshot.X) * int64(screenshot.Y))
}

// A Sight is a puzzle that was read from a picture. If any cell is Unsure, the Entry has both an error and the
// best guess. With any other error there is no puzzle.
type Sight struct {
	Entry
	Kind   string
	Unsure []int
	// Bounds is where the board is in the screenshot.
	Bounds image.Rectangle
	// These are as in a [picture.Match].
	Part      image.Rectangle
	Stretched bool
	// Alike says that some pieces look alike, and so share a label.
	Alike bool
}

// See implements [Kind].
func (k *TileKind) See(screenshot, reference image.Image) Sight {
	m, err := picture.Read(screenshot, reference, k.Width, k.Height, k.Goal)
	goal, misfit := m.Goal.For(m.Board)
	if given, _ := k.Goal.For(m.Board); misfit == nil && k.goalGiven && !slices.Equal(goal.Gaps(), given.Gaps()) {
		// "last" has given way to the picture. Written out as a board, it holds.
		m, err = picture.Read(screenshot, reference, 0, 0, slide.GoalOf(given))
	}
	if misfit != nil && m.Board.Cells() > 0 {
		return Sight{Entry: Entry{Err: fmt.Errorf("the picture shows %s: %w", m.Board, misfit)}, Kind: KindTiles}
	}
	e := slide.Entry{Board: m.Board, Err: err}
	if m.Goal != k.Goal {
		e.Goal = &m.Goal
	}
	labels := slices.DeleteFunc(m.Board.Tiles(), func(label string) bool { return label == slide.Gap || label == slide.Wall })
	slices.Sort(labels)
	return Sight{k.entry(e), KindTiles, m.Unsure, m.Bounds, m.Part, m.Stretched, len(slices.Compact(labels)) < len(labels)}
}

func (k *blockKind) See(screenshot, reference image.Image) Sight {
	if reference != nil {
		return Sight{Entry: Entry{Err: errors.New("a reference is only for tiles; leave it out")}, Kind: KindBlocks}
	}
	m, err := picture.ReadBlocks(screenshot, k.reading)
	s := Sight{Entry: k.entry(blocks.Entry{Puzzle: m.Puzzle, Err: err}), Kind: KindBlocks, Unsure: m.Unsure, Bounds: m.Bounds}
	if wrong := k.checkSize(m.Puzzle); wrong != nil && m.Puzzle.Width() > 0 {
		s.Err, s.Unsure = wrong, nil
	}
	return s
}

// SeeEither is [Kind.See], but if that finds no puzzle for sure, it returns any of the other kind that it is sure of.
// If any kind will do, it also prefers an unsure one to nothing.
func (s *Solver) SeeEither(k Kind, screenshot, reference image.Image, anyKind bool) Sight {
	if anyKind && reference == nil && vision.FilledByBlocks(screenshot) {
		k, _ = s.Kind(Settings{Kind: KindBlocks}) // the default settings cannot be wrong
	}
	first := k.See(screenshot, reference)
	if first.Err == nil || reference != nil {
		return first
	}
	name := KindTiles
	if first.Kind == KindTiles {
		name = KindBlocks
	}
	other, _ := s.Kind(Settings{Kind: name}) // the default settings cannot be wrong
	second := other.See(screenshot, nil)
	switch {
	case second.Err == nil || anyKind && len(second.Unsure) > 0 && len(first.Unsure) == 0:
		return second
	case anyKind && len(first.Unsure) == 0:
		first.Err = errors.New("the picture has no numbered tiles, Rush Hour or Klotski; crop it to the board, " +
			"or if the tiles were cut from a picture, give that as the reference")
	}
	return first
}
