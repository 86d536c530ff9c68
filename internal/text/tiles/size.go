package tiles

import (
	"math"
	"strings"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
)

// ParseSize reads a size, WIDTHxHEIGHT as in "4x3" or "4×3", or the side of a
// square, and checks it against the limits.
func ParseSize(s string) (width, height int, err error) {
	across, down, found := strings.Cut(strings.ToLower(lines.Fold(s)), "x")
	if !found {
		down = across
	}
	across, down = Canonical(strings.TrimSpace(across)), Canonical(strings.TrimSpace(down))
	if !phrase.IsNumber(across) || !phrase.IsNumber(down) {
		return 0, 0, lines.Errorf("%s is not a size; write WIDTHxHEIGHT, such as 4x3", lines.Show(s))
	}
	width, height = value(across), value(down)
	if width < 0 || height < 0 {
		return 0, 0, errTooLarge()
	}
	if err := checkSize(width, height); err != nil {
		return 0, 0, err
	}
	return width, height, nil
}

func checkSize(width, height int) *lines.Error {
	switch {
	case width > MaxSide || height > MaxSide || width*height > MaxCells:
		return errTooLarge()
	case width < 1 || height < 1 || width*height < 2:
		return lines.Errorf("%dx%d is too small; a board needs a tile and a gap", width, height)
	}
	return nil
}

func errTooLarge() *lines.Error {
	return lines.Errorf("the board is too large; the limits are %d cells, and %d a side", MaxCells, MaxSide)
}

// squareSide returns the side of a square board of n cells, or 0.
func squareSide(n int) int {
	if side := int(math.Sqrt(float64(n))); side >= 2 && side*side == n {
		return side
	}
	return 0
}
