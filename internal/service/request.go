package service

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/puzzle"
)

const (
	// maxCells keeps the JSON of a solution to some megabytes.
	maxCells      = 10_000
	defaultSearch = slide.DefaultTime
	// parseCost is the most memory that reading a board takes for each byte of its text.
	parseCost = 48
)

// valueKinds says what to give a field of each type, for the message about a bad value.
var valueKinds = map[reflect.Kind]string{
	reflect.String: "a string", reflect.Bool: "true or false", reflect.Slice: "a list", reflect.Float64: "a number",
}

// decode reads a request's body. It reads to the end, as only then does an HTTP server notice a client
// that leaves.
func (c *call) decode(into any) error {
	body, err := io.ReadAll(c.Body)
	if err != nil {
		return fmt.Errorf("the request did not arrive whole (%w); send it again", err)
	}
	if err := c.held.grow(parseCost * int64(len(body))); err != nil {
		return err
	}
	d := json.NewDecoder(bytes.NewReader(body))
	d.DisallowUnknownFields()
	err = d.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		field := wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:]
		return fmt.Errorf("%s cannot be this %.40s; give %s", field, wrong.Value,
			cmp.Or(valueKinds[wrong.Type.Kind()], "a whole number"))
	}
	if err == nil && len(bytes.TrimSpace(body[d.InputOffset():])) == 0 {
		return nil
	}
	if name, ok := strings.CutPrefix(fmt.Sprint(err), "json: unknown field "); ok {
		return fmt.Errorf("%s has no field %.40s; check its spelling", c.Route.Name, name)
	}
	if _, ok := errors.AsType[base64.CorruptInputError](err); ok {
		return errors.New("the packed boards are not in base64; encode their bytes")
	}
	return errors.New(`the body is not one JSON object; send one such as {"board": "1 2 3/4 0 5/7 8 6"}`)
}

// boardText is a board or a goal: a string in any notation, or the rows as JSON lists.
type boardText string

func (b *boardText) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		*b = boardText(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(b))
}

// movesText is some moves: a string in any notation, or a list of the words of one.
type movesText string

func (m *movesText) UnmarshalJSON(data []byte) error {
	var words []any
	if json.Unmarshal(data, &words) != nil {
		if json.Unmarshal(data, (*string)(m)) != nil {
			*m = movesText(data) // a number
		}
		return nil
	}
	all := make([]string, len(words))
	for i, word := range words {
		switch word.(type) {
		case string, float64:
			all[i] = fmt.Sprint(word)
		default: // places or boards, which are read as they are written
			*m = movesText(data)
			return nil
		}
	}
	*m = movesText(strings.Join(all, " "))
	return nil
}

// setting is the part of a request that says what sort of puzzle is meant.
type setting struct {
	Kind   string    `json:"kind"`
	Size   string    `json:"size"`
	Goal   boardText `json:"goal"`
	Metric string    `json:"metric"`
	Rules  string    `json:"rules"`
}

func (s *setting) settings() puzzle.Settings {
	return puzzle.Settings{Kind: s.Kind, Size: s.Size, Goal: string(s.Goal), Metric: s.Metric, Rules: s.Rules}
}

// question is the part of a request that gives a puzzle. The board's text may be a record, such as a line of
// "slide solve --format json". What that record says must agree with the other fields, as it must with flags.
type question struct {
	setting
	Board boardText `json:"board"`
	Input string    `json:"input"`
	Gap   string    `json:"gap"`
	Along string    `json:"along"`
	Gates string    `json:"gates"`
	Means string    `json:"goal_means"`
}

// read decodes a request, and returns the puzzle of its question, which may have at most so many cells.
func (s *Service) read(c *call, request any, q *question, most int) (puzzle.Puzzle, error) {
	if err := c.decode(request); err != nil {
		return nil, err
	}
	return s.puzzle(q, most)
}

func (s *Service) puzzle(q *question, most int) (puzzle.Puzzle, error) {
	settings := q.settings()
	settings.Input, settings.Gap, settings.Along, settings.Gates, settings.GoalMeans = q.Input, q.Gap, q.Along, q.Gates, q.Means
	kind, err := s.solver.Kind(settings)
	if err != nil {
		return nil, err
	} else if q.Board == "" {
		return nil, errors.New(`there is no board; give one, as in {"board": "1 2 3/4 0 5/7 8 6"}`)
	}
	e := kind.Parse(string(q.Board))
	if tiles, ok := e.Puzzle().(*puzzle.Tiles); ok && e.Err == nil {
		return tiles, checkCells(tiles.Board.Cells(), most)
	}
	return e.Puzzle(), e.Err
}

func checkCells(cells, most int) error {
	if cells > most {
		return fmt.Errorf("the board has %d cells, and the most here is %d; use the slide command for bigger ones", cells, most)
	}
	return nil
}

// limits is the part of a request that says how long to search: for so many seconds, or with an effort.
type limits struct {
	Time   float64 `json:"time"`
	Effort int     `json:"effort"`
}

// ask returns an Ask with a request's limits, lowered to the server's. A request that gives none gets the usual time.
func (s *Service) ask(l limits, usual time.Duration) (puzzle.Ask, error) {
	ask := puzzle.Ask{Effort: l.Effort}
	switch {
	case l.Time < 0:
		return ask, errors.New("time cannot be negative; give a number of seconds")
	case l.Time > 0:
		ask.Time = max(1, time.Duration(min(l.Time, s.config.Time.Seconds())*float64(time.Second)))
	case l.Effort == 0:
		ask.Time = min(usual, s.config.Time)
	}
	return ask, ask.Validate()
}
