package service

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/report"
)

const (
	// maxCells keeps the JSON of a solution to some megabytes.
	maxCells      = 10_000
	defaultSearch = slide.DefaultTime
	// parseCost is the most memory that reading a board takes for each byte of its text.
	parseCost = 48
)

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
		want := map[reflect.Kind]string{reflect.String: "a string", reflect.Bool: "true or false", reflect.Slice: "a list", reflect.Float64: "a number"}
		return fmt.Errorf("%s cannot be this %.40s; give %s", field, wrong.Value, cmp.Or(want[wrong.Type.Kind()], "a whole number"))
	}
	if err == nil && len(bytes.TrimSpace(body[d.InputOffset():])) == 0 {
		return nil
	}
	if name, ok := strings.CutPrefix(fmt.Sprint(err), "json: unknown field "); ok {
		return fmt.Errorf("%s has no field %.40s; check its spelling", c.Route.Name, name)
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

// setting is what kind of puzzle is meant.
type setting struct {
	Kind   string    `json:"kind"`
	Size   string    `json:"size"`
	Goal   boardText `json:"goal"`
	Metric string    `json:"metric"`
	Rules  string    `json:"rules"`
}

// puzzle is the part of a request that gives one.
type puzzle struct {
	setting
	Board boardText `json:"board"`
	Input string    `json:"input"`
	Gap   string    `json:"gap"`
	Along string    `json:"along"`
	Gates string    `json:"gates"`
	Means string    `json:"goal_means"`
}

const kindBlocks = "blocks"

// tileSetting is a setting as the library wants it.
type tileSetting struct {
	width, height int
	goal          slide.Goal
	metric        slide.Metric
}

// plain reports whether the goal is one of the usual orders, so that parity decides solvability.
func (t *tileSetting) plain() bool { return slices.Contains(usualGoals, t.goal) }

func (s *setting) tiles(gap string) (t tileSetting, err error) {
	switch {
	case s.Kind == kindBlocks:
		return t, errors.New("this is only for tiles; use solve for blocks")
	case s.Kind != "" && s.Kind != "tiles":
		return t, fmt.Errorf("kind cannot be %.40q; use tiles or blocks", s.Kind)
	case s.Rules != "":
		return t, errors.New(`rules are only for blocks; add "kind": "blocks", or leave them out`)
	}
	if s.Size != "" {
		if t.width, t.height, err = slide.ParseSize(s.Size); err != nil {
			return t, fmt.Errorf("size: %w", err)
		}
	}
	if s.Goal != "" {
		if t.goal, err = slide.ParseGoal(string(s.Goal), slide.WithSize(t.width, t.height), slide.WithGap(gap)); err != nil {
			return t, fmt.Errorf("goal: %w", err)
		}
	}
	if s.Metric != "" {
		t.metric, err = slide.ParseMetric(s.Metric)
	}
	return t, err
}

func (t *tileSetting) options(more ...slide.Option) []slide.Option {
	return append(more, slide.WithGoal(t.goal), slide.WithMetric(t.metric))
}

// tileBoard is a board that fits its goal.
type tileBoard struct {
	tileSetting
	board, target slide.Board
	ownGoal       bool // whether the goal came in the board's text
}

var errNoBoard = errors.New(`there is no board; give one, as in {"board": "1 2 3/4 0 5/7 8 6"}`)

func (p *puzzle) tiles(most int) (t tileBoard, err error) {
	if t.tileSetting, err = p.setting.tiles(p.Gap); err != nil {
		return t, err
	}
	if p.Board == "" {
		return t, errNoBoard
	} else if p.Along+p.Gates+p.Means != "" {
		return t, errors.New(`along, gates and goal_means are only for blocks; add "kind": "blocks", or leave them out`)
	}
	reading := []slide.Option{slide.WithSize(t.width, t.height), slide.WithGap(p.Gap), slide.WithInput(cmp.Or(p.Input, "auto"))}
	if p.Goal != "" {
		reading = append(reading, slide.WithGoal(t.goal))
	}
	if p.Metric != "" {
		reading = append(reading, slide.WithMetric(t.metric))
	}
	e := readTiles(string(p.Board), reading...)
	if e.Goal != nil {
		t.goal, t.ownGoal = byName(*e.Goal, e.Board), true
	}
	t.board, t.metric, err = e.Board, *cmp.Or(e.Metric, &t.metric), e.Err
	if err == nil {
		err = checkCells(t.board.Cells(), most)
	}
	if err == nil {
		t.target, err = t.goal.For(t.board)
	}
	return t, err
}

func checkCells(cells, most int) error {
	if cells > most {
		return fmt.Errorf("the board has %d cells, and the most here is %d; use the slide command for bigger ones", cells, most)
	}
	return nil
}

func (s *setting) blockMetric() (blocks.Metric, error) {
	switch m := cmp.Or(blocks.Metric(s.Metric), blocks.PerPiece); m {
	case blocks.PerPiece, blocks.PerStraight, blocks.PerStep:
		return m, nil
	}
	return "", fmt.Errorf("metric cannot be %.40q for blocks; use piece, straight or step", s.Metric)
}

func (p *puzzle) blocks() (b blocks.Puzzle, metric blocks.Metric, err error) {
	if metric, err = p.blockMetric(); err != nil {
		return b, "", err
	}
	text := string(p.Board)
	switch {
	case text == "":
		return b, "", errNoBoard
	case p.Gap != "":
		return b, "", errors.New("gap is only for tiles; write . for an empty cell")
	case p.Along != "":
		text = "along: " + p.Along + "\n" + text
	}
	e := readBlocks(text, blocks.Reading{
		Rules: blocks.Rules(p.Rules), Goal: string(p.Goal), GoalMeans: blocks.Meaning(p.Means), Gates: p.Gates, Input: p.Input,
		Metric: blocks.Metric(p.Metric),
	})
	b, metric, err = e.Puzzle, cmp.Or(e.Metric, metric), e.Err
	if err == nil && p.Size != "" && p.Size != report.Size(b) {
		err = fmt.Errorf("the board is %s, not %.20s; leave out size", report.Size(b), p.Size)
	}
	return b, metric, err
}

// limit returns the time for a request that asks for so many seconds, or for none in particular.
func (s *Service) limit(seconds float64, usual time.Duration) (time.Duration, error) {
	switch {
	case seconds < 0:
		return 0, errors.New("time cannot be negative; give a number of seconds")
	case seconds == 0:
		return min(usual, s.config.Time), nil
	}
	return max(1, time.Duration(min(seconds, s.config.Time.Seconds())*float64(time.Second))), nil
}
