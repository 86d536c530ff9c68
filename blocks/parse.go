package blocks

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/slide/slide/internal/option"
	blocktext "github.com/slide/slide/internal/text/blocks"
	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/records"
	"github.com/slide/slide/internal/tiles/grid"
)

// Reading settles what a puzzle's text leaves open. With the zero value, everything is worked out from the text.
type Reading struct {
	Rules Rules
	// Goal is a grid like the board's with only the pieces that matter, or a list such as
	// "A 3 1, B 0 0" of pieces and the row and column, from 0, of their top left corners. It may be
	// the contents of a file, as saved. The name of a piece alone sends that piece to the exit of the rules.
	Goal string
	// Input settles how the text is read. It is "letters" if each symbol is one piece, or "codes" if the pieces of
	// one shape share a digit. It is "pair" if each board is followed by its goal, or "list" if every grid is a
	// board, even one whose title calls it a goal.
	Input string
	// Along lists the pieces that move on only one axis, as in "BC I:horizontal J:vertical". A piece that is listed
	// with no axis moves along its length.
	Along string
	// Gates names the pieces that may cross the cells drawn as hyphens, as in "AB". The default is the piece *, if
	// the board has one. Or it lists gates with their own pieces, as in "A 6 2, AB 6 3", with rows and columns
	// counted from 0.
	Gates string
	// GoalMeans says which pieces may fill the goal's places. The default is Named, unless the goal is in shape
	// codes.
	GoalMeans Meaning
	// Metric, if it is given, makes it an error for an entry to state a different metric.
	Metric Metric
	// Memory is the limit in bytes, as in [Limits]. A line that is too long to read within it is an error.
	Memory int64

	versioned bool // the text is a file with a version
}

// classics are the layouts that are known by name.
var classics = map[string]string{
	"huarong-dao":       "BAAC/BAAC/DEEF/DGHF/I..J",
	"pennant":           "board: AABB/AACC/DE../FGHH/FGII\ngoal: A 3 0",
	"century":           "BAAC/DAAE/DF.E/GF.H/IIJJ",
	"rush-hour-hardest": "GBB.L./GHI.LM/GHIAAM/CCCK.M/..JKDD/EEJFF.",
}

// Names returns the names of the built-in layouts, which [Parse] accepts.
func Names() []string { return slices.Sorted(maps.Keys(classics)) }

func classic(name string) string { return classics[strings.ToLower(strings.Trim(name, " \t,;"))] }

// Entry is one puzzle of a list.
type Entry struct {
	Puzzle Puzzle
	// Metric, if not empty, is the entry's own, which overrides the list's.
	Metric Metric
	// ID is its name in a table, if it has one.
	ID string
	// Source and Line say where it was read. [Read] counts lines from 1, and leaves Source to the
	// caller.
	Source string
	Line   int
	// Moves is the text of the moves that came with the puzzle, from [ReadAttempts].
	Moves string
	// Err says why the entry could not be read.
	Err error
}

// Read yields the puzzles in a stream, which may take any form that [slide.Read] accepts, or be
// the files of [Puzzle.MarshalText] one after another. A table has a column named board and perhaps
// id, rules, along, gates, metric, goal_means, and goal or else piece, row and column. A bad entry
// spoils only itself.
func Read(in io.Reader, r Reading) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		r, err := r.checked()
		empty := true
		if err == nil {
			for record := range records.Read(in, r.dialect(), r.framing()) {
				empty = false
				if !yield(r.entry(record)) {
					return
				}
			}
		}
		if empty {
			yield(Entry{Err: cmp.Or(err, blocktext.ErrNoBoard)})
		}
	}
}

// Parse reads one puzzle: a name, a grid of letters or of shape codes, a Rush Hour string or
// database line, or the form that [Puzzle.MarshalText] writes. Where the text could mean two
// things, it says what would settle it.
func Parse(text string, r Reading) (Puzzle, error) {
	r, err := r.checked()
	if err != nil {
		return Puzzle{}, err
	}
	return r.parse(lines.Decode(text))
}

// checked validates r.Input, and strips r.Goal of the encoding, comments and titles of its file.
func (r Reading) checked() (Reading, error) {
	if !slices.Contains([]string{"", "auto", "letters", "codes", "pair", "list"}, r.Input) {
		return r, fmt.Errorf("there is no input %q; use letters, codes, pair or list", r.Input)
	}
	r.Goal = strings.Trim(r.Goal, "\r\n")
	if r.Goal == "" || isName(r.Goal) {
		return r, nil
	}
	text := lines.Decode(r.Goal)
	if blocktext.GoalItem().MatchString(text) { // a list of places is framed as a goal, not as a board
		text = "goal:\n" + text
	}
	record, err := Reading{}.only(text)
	r.Goal = cmp.Or(record.Goal, record.Board)
	if err != nil {
		err = fmt.Errorf("in the goal, %w", err)
	}
	return r, err
}

// isStated reports whether r has both rules and a goal, as every file and record of slide's has.
func (r Reading) isStated() bool { return r.Rules != "" && r.Goal != "" }

func (r Reading) framing() records.Options {
	return records.Options{Keys: true, Pairs: r.Input == "pair", List: r.Input == "list", HasGoal: r.Goal != "", Memory: r.Memory}
}

func (r Reading) dialect() blocktext.Dialect {
	return blocktext.Dialect{
		Gates:  r.Gates != "",
		IsName: func(text string) bool { return classic(text) != "" },
		Size: func(text string) (width, height int) {
			p, _, err := r.board(text)
			if classic(text) != "" {
				p, err = Parse(text, Reading{})
			}
			if err != nil {
				return 0, 0
			}
			return p.Width(), p.Height()
		},
		Complete: func(text string) bool {
			_, err := r.puzzle(text)
			return err == nil
		},
	}
}

// only returns the record in a text, or an error unless there is exactly one.
func (r Reading) only(text string) (first records.Record, err error) {
	if len(text) > blocktext.MaxText {
		return first, blocktext.ErrTooLong
	}
	if records.IsSymbols(text) { // a lone row of pieces is a board, even if it spells a word such as GOAL
		return records.Record{Line: 1, BoardLine: 1, Board: text}, nil
	}
	found := records.FirstTwo(text, r.dialect(), r.framing())
	switch len(found) {
	case 0:
		return first, blocktext.ErrNoBoard
	case 1:
		return found[0], found[0].Err.OrNil()
	}
	second := errors.New("a second puzzle begins where only one is expected; remove it")
	return found[0], cmp.Or(r.entry(&found[0]).Err, r.entry(&found[1]).Err, second)
}

// parse is Parse for text that is already decoded.
func (r Reading) parse(text string) (Puzzle, error) {
	record, err := r.only(text)
	if err != nil {
		return Puzzle{}, err
	}
	e := r.entry(&record)
	return e.Puzzle, e.Err
}

// entry reads a record. The settings of r take the place of a file's own, but must agree with those of a table's
// row.
func (r Reading) entry(record *records.Record) Entry {
	e := Entry{ID: record.ID, Line: record.Line, Metric: Metric(strings.ToLower(record.Metric))}
	own := Reading{
		Rules:     Rules(hyphenated(record.Rules)),
		Goal:      record.Goal,
		Along:     record.Along,
		Gates:     record.Gates,
		GoalMeans: Meaning(record.GoalMeans),
	}
	switch {
	case record.Err != nil:
		e.Err = record.Err
	case record.Version != "" && !slices.Contains(fileVersions, record.Version):
		e.Err = fmt.Errorf("the file is version %.20q, and this program reads up to version %s; use a newer slide",
			record.Version, fileVersions[len(fileVersions)-1])
	case e.Metric != "" && e.Metric.check() != nil:
		e.Err = e.Metric.check()
	case e.Metric != "" && r.Metric != "" && e.Metric != r.Metric:
		e.Err = option.Errorf("this puzzle has the metric %s, but {Reading.Metric} is %s; drop one of them", e.Metric, r.Metric)
	case record.IsRow():
		e.Puzzle, e.Err = r.row(record, own)
	default:
		r.versioned = record.Version != ""
		e.Puzzle, e.Err = r.or(own).puzzle(record.Board)
	}
	return e
}

// or returns r with the settings of another in place of those that it lacks.
func (r Reading) or(other Reading) Reading {
	r.Rules = cmp.Or(r.Rules, other.Rules)
	r.Goal = cmp.Or(r.Goal, other.Goal)
	r.Along = cmp.Or(r.Along, other.Along)
	r.Gates = cmp.Or(r.Gates, other.Gates)
	r.GoalMeans = cmp.Or(r.GoalMeans, other.GoalMeans)
	return r
}

// row reads a row of a table, with its own settings. It is an error if any one setting of r, used in their place,
// gives a different puzzle.
func (r Reading) row(record *records.Record, own Reading) (Puzzle, error) {
	own.Input = strings.TrimPrefix(r.Input, "pair")
	own = own.or(r)
	p, err := own.parse(record.Board)
	if err != nil {
		return p, err
	}
	for _, given := range []struct {
		name option.Text
		Reading
	}{
		{"{Reading.Goal}", Reading{Goal: r.Goal}},
		{"{Reading.Rules}", Reading{Rules: r.Rules}},
		{"{Reading.Along}", Reading{Along: r.Along}},
		{"{Reading.Gates}", Reading{Gates: r.Gates}},
		{"{Reading.GoalMeans}", Reading{GoalMeans: r.GoalMeans}},
	} {
		given.Input = own.Input
		if rival := given.or(own); rival != own {
			other, err := rival.parse(record.Board)
			if err != nil || other.question() != p.question() {
				return Puzzle{}, option.Errorf("this row contradicts %s; drop one of them", given.name)
			}
		}
	}
	return p, nil
}

// hyphenated returns a setting as its constant spells it, such as rush-hour for "Rush Hour".
func hyphenated(setting string) string {
	return hyphens.Replace(strings.ToLower(lines.Fold(setting)))
}

var hyphens = strings.NewReplacer(" ", "-", "_", "-")

// puzzle reads the text of a board, or its name, and gives it r's rules and goal.
func (r Reading) puzzle(text string) (Puzzle, error) {
	if layout := classic(text); layout != "" {
		r.Input = ""
		return r.parse(layout)
	}
	p, codes, err := r.board(text)
	if err == nil {
		err = p.settle(r, codes)
	}
	switch {
	case err == nil:
		return p, nil
	case looksLikeName(strings.TrimSpace(text)):
		err = fmt.Errorf("%w; or if it is a name, use one of %s", err, strings.Join(Names(), ", "))
	}
	return Puzzle{}, err
}

// board reads the pieces, walls and gates of a grid. If it is in shape codes, it also returns the shape of each digit.
func (r Reading) board(text string) (Puzzle, map[string]grid.Shape, error) {
	g, err := blocktext.Parse(text, grid.Shape{}, r.Gates != "")
	if err != nil {
		return Puzzle{}, nil, err
	}
	row := strings.Join(g.Symbols, "")
	if g.H == 1 && !r.isStated() && looksLikeName(row) && !g.Has("_") {
		return Puzzle{}, nil, fmt.Errorf("%s is not a board; draw one, or put // before a remark", lines.Show(strings.TrimSpace(text)))
	}
	for cell, symbol := range g.Symbols {
		if symbol == "-" && r.Gates == "" && !strings.ContainsAny(row, ".*") { // no piece could cross a gate, so it is an empty cell
			g.Symbols[cell] = "."
		}
	}
	p, codes, err := r.readPieces(g)
	if err != nil && g.Has(" ") && g.Has(".") { // spaces beside dots suggest that some line is prose
		err = blocktext.ErrUnknownForm
	}
	p.exit = g.Exit
	return p, codes, err
}

// looksLikeName reports whether text is more like a few words than like a row of pieces.
func looksLikeName(text string) bool {
	return len(text) < 36 && !strings.ContainsAny(text, "/.#:[\n") &&
		strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLower(r) && r != 'o' && r != 'x' })
}
