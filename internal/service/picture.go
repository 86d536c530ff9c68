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
	"strings"

	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
	"github.com/slide/slide/picture"
)

var pictureFields = [...]string{"image", "reference", "kind", "size", "goal", "rules"}

// match is a puzzle that was read from a picture.
type match struct {
	Kind   string `json:"kind"`
	Size   string `json:"size"`
	Board  string `json:"board"`
	Goal   string `json:"goal"`
	Rules  string `json:"rules,omitempty"`
	Unsure []int  `json:"unsure"`
	// Reason says which cells are in doubt and why, and Doubt says only why.
	Reason string `json:"reason,omitempty"`
	Doubt  string `json:"doubt,omitempty"`
	// Bounds is where the board is in the screenshot, and Part is what was cut up of the reference.
	Bounds    edges `json:"bounds"`
	Part      edges `json:"part,omitzero"`
	Stretched bool  `json:"stretched"`
}

// edges are the left, top, right and bottom of a rectangle, in pixels.
type edges [4]int

func edgesOf(r image.Rectangle) edges { return edges{r.Min.X, r.Min.Y, r.Max.X, r.Max.Y} }

func (s *Service) picture(ctx context.Context, c *call) (Record, error) {
	form, err := c.form()
	if err != nil {
		return nil, err
	}
	if err := c.held.grow(parseCost * int64(len(form["size"])+len(form["goal"]))); err != nil {
		return nil, err
	}
	settings := puzzle.Settings{
		Kind: string(form["kind"]), Size: string(form["size"]), Goal: string(form["goal"]), Rules: string(form["rules"]),
	}
	var m match
	refused := s.pictures.run(ctx, nil, func() { m, err = s.see(form, settings, &c.held) })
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
			return nil, fmt.Errorf("the form has no field %.40q; use %s", name, strings.Join(pictureFields[:], ", "))
		}
	}
	if len(form["image"]) == 0 {
		return nil, errors.New("there is no image; send the screenshot as image")
	}
	return form, nil
}

// see reads the puzzle in a form's pictures. With no settings, it may be of either kind.
func (s *Service) see(form map[string][]byte, settings puzzle.Settings, held *reservation) (match, error) {
	kind, err := s.solver.Kind(settings)
	if err != nil {
		return match{}, err
	}
	screenshot, err := decodePicture(form, "image", held)
	if err != nil {
		return match{}, err
	}
	reference, err := decodePicture(form, "reference", held)
	if err != nil {
		return match{}, err
	}
	anyKind := settings == puzzle.Settings{}
	sight := s.solver.SeeEither(kind, screenshot, reference, anyKind)
	switch {
	case !anyKind && sight.Kind != cmp.Or(settings.Kind, puzzle.KindTiles):
		return match{}, fmt.Errorf("this is a puzzle of %s; give that as its kind", sight.Kind)
	case sight.Err != nil && len(sight.Unsure) == 0:
		return match{}, sight.Err
	}
	h := sight.Puzzle().Header()
	m := match{
		Kind: sight.Kind, Size: report.Size(h.Width, h.Height), Board: h.Board.String(), Goal: h.Goal.String(), Rules: h.Rules,
		Unsure: append([]int{}, sight.Unsure...), Bounds: edgesOf(sight.Bounds), Part: edgesOf(sight.Part), Stretched: sight.Stretched,
	}
	if sight.Err != nil {
		m.Reason, m.Doubt = option.Fields.Of(sight.Err), option.Fields.Of(errors.Unwrap(sight.Err))
	}
	return m, nil
}

// decodePicture reserves the memory to decode a picture and to search it. It returns nil if the form has no such picture.
func decodePicture(form map[string][]byte, name string, held *reservation) (image.Image, error) {
	file := form[name]
	if len(file) == 0 {
		return nil, nil
	}
	// A header that cannot be read gives no pixels, and is left for Decode to explain.
	header, _, _ := image.DecodeConfig(bytes.NewReader(file))
	pixels := int64(header.Width) * int64(header.Height)
	copied := arrivalCost * int64(len(file)) // Decode reads the file into a buffer of its own
	if most := max(0, held.room()-copied) / puzzle.PixelCost; pixels > most {
		return nil, refuse(TooLarge, "%s is %dx%d, and the server has memory for %s; scale it down, or raise --memory",
			name, header.Width, header.Height, phrase.Count(most, "pixel"))
	}
	if err := held.grow(copied + pixels*puzzle.PixelCost); err != nil {
		return nil, err
	}
	img, err := picture.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return img, held.grow(puzzle.SeeCost(img.Bounds().Size()))
}
