package web

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"net/http"
	"slices"

	"github.com/slide/slide/internal/report"
	"github.com/slide/slide/picture"
)

// pixelBytes is what a pixel may take in each of two pictures, decoded and turned upright.
const pixelBytes = 2 * (8 + 4)

var pictureFields = [...]string{"image", "reference", "size", "goal"}

// match is a board that was read from a picture.
type match struct {
	Size   string `json:"size"`
	Board  string `json:"board"`
	Goal   string `json:"goal"`
	Unsure []int  `json:"unsure"`
	Reason string `json:"reason,omitempty"`
}

func (s *Server) picture(out *reply, r *http.Request) error {
	form, err := readForm(r)
	if err != nil {
		return err
	}
	t, err := (&setting{Size: string(form["size"]), Goal: boardText(form["goal"])}).tiles("")
	if err != nil {
		return err
	} else if t.plain() && t.width == 0 {
		return errors.New("a picture does not show the board's size; give size, such as 4x4")
	}
	var m match
	refused := s.pictures.run(r.Context(), nil, func() { m, err = s.match(form, &t) })
	if err := cmp.Or(refused, err); err != nil {
		return err
	}
	return out.value(m)
}

// readForm keeps the parts in memory, where net/http would spill them to disk.
func readForm(r *http.Request) (map[string][]byte, error) {
	parts, err := r.MultipartReader()
	if err != nil {
		return nil, errors.New("the body is not a form; send image, reference and size as multipart/form-data")
	}
	form := map[string][]byte{}
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a form that was cut short
			return form, nil
		}
		if err == nil {
			if !slices.Contains(pictureFields[:], part.FormName()) {
				return nil, fmt.Errorf("the form has no field %.40q; use image, reference, size and goal", part.FormName())
			}
			form[part.FormName()], err = io.ReadAll(part)
		}
		if err != nil {
			return nil, fmt.Errorf("the form cannot be read (%w); send it again", err)
		}
	}
}

func (s *Server) match(form map[string][]byte, t *tileSetting) (match, error) {
	scrambled, err := s.decodePicture(form, "image")
	if err != nil {
		return match{}, err
	}
	reference, err := s.decodePicture(form, "reference")
	if err != nil {
		return match{}, err
	}
	m, doubt := picture.Read(scrambled, reference, t.width, t.height, t.goal)
	if doubt != nil && len(m.Unsure) == 0 {
		return match{}, doubt
	}
	goal, err := m.Goal.For(m.Board)
	found := match{Size: report.Size(m.Board), Board: m.Board.String(), Goal: goal.String(), Unsure: append([]int{}, m.Unsure...)}
	if doubt != nil {
		found.Reason = doubt.Error()
	}
	return found, err
}

func (s *Server) decodePicture(form map[string][]byte, name string) (image.Image, error) {
	file := form[name]
	if len(file) == 0 {
		return nil, fmt.Errorf("there is no %s; send the scrambled picture as image and the whole one as reference", name)
	}
	// A header that cannot be read is left for Decode to explain.
	if header, _, err := image.DecodeConfig(bytes.NewReader(file)); err == nil {
		if most := s.shares.pictures / pixelBytes; int64(header.Width)*int64(header.Height) > most {
			return nil, refuse(http.StatusRequestEntityTooLarge, "%s is %dx%d, and the server has memory for %s; scale it down, or raise --memory",
				name, header.Width, header.Height, report.Count(most, "pixel"))
		}
	}
	img, err := picture.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return img, nil
}
