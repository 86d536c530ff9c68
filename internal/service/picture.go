package service

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
	"github.com/slide/slide/picture"
)

// pixelCost is the most memory that a pixel takes: 15 bytes while a progressive JPEG is decoded, and
// 4 more to turn it upright.
const pixelCost = 20

// Looking for the board takes searchCost bytes for each pixel of either picture, which is reduced to searchedPixels.
const searchCost, searchedPixels = 24, 1400 * 1400

var pictureFields = [...]string{"image", "reference", "size", "goal"}

// match is a board that was read from a picture.
type match struct {
	Size   string `json:"size"`
	Board  string `json:"board"`
	Goal   string `json:"goal"`
	Unsure []int  `json:"unsure"`
	// Reason says which cells are in doubt and why, and Doubt says only why.
	Reason string `json:"reason,omitempty"`
	Doubt  string `json:"doubt,omitempty"`
	// Bounds are the left, top, right and bottom of the board, in pixels.
	Bounds    [4]int `json:"bounds"`
	Stretched bool   `json:"stretched"`
}

func (s *Service) picture(ctx context.Context, c *call) (Record, error) {
	form, err := c.form()
	if err != nil {
		return nil, err
	}
	if err := c.held.grow(parseCost * int64(len(form["size"])+len(form["goal"]))); err != nil {
		return nil, err
	}
	t, err := s.solver.Tiles(puzzle.Settings{Size: string(form["size"]), Goal: string(form["goal"])})
	if err != nil {
		return nil, err
	}
	var m match
	refused := s.pictures.run(ctx, nil, func() { m, err = readPictures(form, t, &c.held) })
	if err := cmp.Or(refused, err); err != nil {
		return nil, err
	}
	return Value(m), nil
}

// form reads the body of a picture request.
func (c *call) form() (map[string][]byte, error) {
	form, err := c.Form(c.Body)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(form)) {
		if !slices.Contains(pictureFields[:], name) {
			return nil, fmt.Errorf("the form has no field %.40q; use image, reference, size and goal", name)
		}
	}
	return form, nil
}

func readPictures(form map[string][]byte, t *puzzle.TileKind, held *reservation) (match, error) {
	scrambled, err := decodePicture(form, "image", held)
	if err != nil {
		return match{}, err
	}
	reference, err := decodePicture(form, "reference", held)
	if err != nil {
		return match{}, err
	}
	for _, img := range []image.Image{scrambled, reference} {
		pixels := int64(img.Bounds().Dx()) * int64(img.Bounds().Dy())
		if err := held.grow(searchCost * min(searchedPixels, pixels)); err != nil {
			return match{}, err
		}
	}
	m, doubt := picture.Read(scrambled, reference, t.Width, t.Height, t.Goal)
	if doubt != nil && len(m.Unsure) == 0 {
		return match{}, doubt
	}
	goal, err := m.Goal.For(m.Board)
	found := match{
		Size: report.Size(m.Board.Width(), m.Board.Height()), Board: m.Board.String(), Goal: goal.String(),
		Unsure: append([]int{}, m.Unsure...), Stretched: m.Stretched,
		Bounds: [4]int{m.Bounds.Min.X, m.Bounds.Min.Y, m.Bounds.Max.X, m.Bounds.Max.Y},
	}
	if doubt != nil {
		found.Reason, found.Doubt = doubt.Error(), errors.Unwrap(doubt).Error()
	}
	return found, err
}

func decodePicture(form map[string][]byte, name string, held *reservation) (image.Image, error) {
	file := form[name]
	if len(file) == 0 {
		return nil, fmt.Errorf("there is no %s; send the scrambled picture as image and the whole one as reference", name)
	}
	// A header that cannot be read gives no pixels, and is left for Decode to explain.
	header, _, _ := image.DecodeConfig(bytes.NewReader(file))
	pixels := int64(header.Width) * int64(header.Height)
	copied := arrivalCost * int64(len(file)) // Decode reads the file into a buffer of its own
	if most := max(0, held.room()-copied) / pixelCost; pixels > most {
		return nil, refuse(TooLarge, "%s is %dx%d, and the server has memory for %s; scale it down, or raise --memory",
			name, header.Width, header.Height, phrase.Count(most, "pixel"))
	}
	if err := held.grow(copied + pixels*pixelCost); err != nil {
		return nil, err
	}
	img, err := picture.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return img, nil
}
