package picture

import (
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/vision/jigsaw"
	"github.com/slide/slide/internal/vision/plane"
)

// Match is a board that was read from a picture.
type Match struct {
	// Board labels each piece as the goal labels its place in the reference.
	Board slide.Board
	// Goal is the goal that was given, with two exceptions. The zero Goal has its gap moved to the place of the
	// missing piece, and its tiles numbered in order round that. And pieces may be alike: no part of them differs
	// in the reference. Those then share a label, here and in Board, and are interchangeable.
	Goal slide.Goal
	// Missing lists, in order, the places of the pieces that may be the missing one. It has more than
	// the goal's gaps if pieces are so alike that the picture cannot say which of them is on the board.
	Missing []int
	// Unsure lists, in order, the cells that may have been misread.
	Unsure []int
	// Bounds is where the board's cells are in the scrambled picture.
	Bounds image.Rectangle
	// Part is the rectangle of the reference that was cut into the pieces.
	Part image.Rectangle
	// Stretched says that the pieces were cut from all of the reference, and not from the middle
	// that has the board's shape.
	Stretched bool
}

// Read finds the board that a screenshot shows, given the whole picture as a reference. The
// board may lie anywhere in it, seen straight on, and its gap must be of a plain colour. The two may
// differ in scale, brightness and compression, and there may be lines between the pieces. The reference
// may have margins, or be a screenshot of the solved puzzle. The width and height are the board's, in
// cells; if both are 0 they are the goal's, or else worked out, up to 12 each.
//
// The goal says which piece is missing, and it is a doubt if the picture says otherwise. But the zero Goal, which
// is [slide.GapLast], gives way: the missing piece is then the one that no cell shows, or the last if that may be it.
//
// If any cell is in doubt, Read returns its best Match together with an error that names
// those cells. With any other error the Match is zero.
func Read(scrambled, reference image.Image, width, height int, goal slide.Goal) (Match, error) {
	if scrambled == nil || reference == nil {
		return Match{}, errors.New("a picture is missing; give both the scrambled one and the whole one")
	}
	r, err := jigsaw.Read(scrambled, reference, width, height, goal)
	if err != nil {
		return Match{}, err
	}
	width, height = r.Board.Width(), r.Board.Height()
	match := Match{Board: r.Board, Goal: r.Goal, Missing: r.Missing, Unsure: r.Unsure, Bounds: r.Bounds, Part: r.Part}
	match.Stretched = r.Part == reference.Bounds() && r.Part != plane.Middle(r.Part, width, height)
	if r.Doubt != nil {
		return match, fmt.Errorf("the match is unsure at %s: %w", places(r.Unsure, width), r.Doubt)
	}
	return match, nil
}

// places names the first few of some cells, counting from 1.
func places(cells []int, width int) string {
	const most = 6
	var names []string
	for _, cell := range cells[:min(len(cells), most)] {
		names = append(names, fmt.Sprintf("row %d column %d", cell/width+1, cell%width+1))
	}
	if len(cells) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(cells)-most)
	}
	return strings.Join(names, ", ")
}
