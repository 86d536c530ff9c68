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
	// Board has the numbers that were read, or labels each piece as the goal labels its place in the reference.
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
	// Bounds is where the board's cells are in the screenshot.
	Bounds image.Rectangle
	// Part is the rectangle of the reference that was cut into the pieces.
	Part image.Rectangle
	// Stretched says that the pieces were cut from all of the reference, and not from the middle
	// that has the board's shape.
	Stretched bool
}

// Read finds the board of tiles that a screenshot shows, anywhere in it. The width and height are the board's, in
// cells, or 0 to have them worked out.
//
// With a nil reference, the tiles must be numbered from 1, on up to 100 cells, and the picture may be a photograph.
//
// Otherwise the reference is the whole picture that the tiles were cut from. It may have margins, or be a screenshot
// of the solved puzzle. The board must be seen straight on, and its gap must be of a plain colour. The two pictures may
// differ in scale, brightness and compression, and there may be lines between the pieces. A size that is not given is
// the goal's, or else up to 12 each way. The goal says which piece is missing, and it is a doubt if the picture says
// otherwise. But the zero Goal, which is [slide.GapLast], gives way: the missing piece is then the one that no cell
// shows, or the last if that may be it.
//
// If any cell is in doubt, Read returns its best Match together with an error that names
// those cells. With any other error the Match is zero.
func Read(screenshot, reference image.Image, width, height int, goal slide.Goal) (Match, error) {
	if screenshot == nil {
		return Match{}, errNoPicture
	}
	if reference == nil {
		return readNumbers(screenshot, width, height, goal)
	}
	r, err := jigsaw.Read(screenshot, reference, width, height, goal)
	if err != nil {
		return Match{}, err
	}
	width, height = r.Board.Width(), r.Board.Height()
	match := Match{Board: r.Board, Goal: r.Goal, Missing: r.Missing, Unsure: r.Unsure, Bounds: r.Bounds, Part: r.Part}
	match.Stretched = r.Part == reference.Bounds() && r.Part != plane.Middle(r.Part, width, height)
	return match, unsure(r.Unsure, width, r.Doubt)
}

var errNoPicture = errors.New("the picture is nil")

// unsure returns an error that names the cells in doubt, or nil if there is no doubt.
func unsure(cells []int, width int, doubt error) error {
	if doubt == nil {
		return nil
	}
	return fmt.Errorf("the match is unsure at %s: %w", places(cells, width), doubt)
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
