package picture

import (
	"errors"
	"image"
	"slices"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/vision"
)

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
	match := Match{Board: board, Goal: goal, Unsure: tiles.Unsure, Bounds: tiles.Bounds}
	return match, unsure(tiles.Unsure, tiles.Columns, tiles.Doubt)
}
