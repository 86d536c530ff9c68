package picture

import (
	"context"
	"errors"
	"image"
	"slices"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/vision"
)

var errShaky = errors.New("they are not plain to see, and the board would be unsolvable; check them, or use a sharper picture")

// readNumbers is Read with no reference.
func readNumbers(screenshot image.Image, width, height int, goal slide.Goal) (Match, error) {
	tiles, ok := vision.ReadTiles(screenshot)
	switch {
	case !ok:
		return Match{}, errors.New("the picture has no board of numbered tiles, up to 10x10; " +
			"crop it to the board, or if the tiles were cut from a picture, give that as the reference")
	case width > 0 && (width != tiles.Columns || height != tiles.Rows):
		return Match{}, option.Errorf("the picture shows a %dx%d board, not %dx%d; leave out {WithSize}",
			tiles.Columns, tiles.Rows, width, height)
	}
	board, err := slide.New(slices.Collect(slices.Chunk(tiles.Numbers, tiles.Columns)))
	if err != nil {
		return Match{}, err
	}
	match, doubt := Match{Board: board, Goal: goal, Unsure: tiles.Unsure, Bounds: tiles.Bounds}, tiles.Doubt
	// Any two numbers that are mistaken for each other make a board unsolvable, so such a board needs a wider margin.
	solvable := slide.Check(context.Background(), board, slide.WithGoal(goal))
	if doubt == nil && len(tiles.Shaky) > 0 && errors.As(solvable, new(*slide.UnsolvableError)) {
		match.Unsure, doubt = tiles.Shaky, errShaky
	}
	return match, unsure(match.Unsure, tiles.Columns, doubt)
}
