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

	blocktext "github.com/slide/slide/internal/text/blocks"
	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/records"
	"github.com/slide/slide/internal/tiles/grid"
)

// Reading settles what a puzzle's text leaves open. Its zero value tells all it can from the text.
type Reading struct {
	Rules Rules
	// Goal is a grid like the board's with only the pieces that matter, or a list such as
	// "A 3 1, B 0 0" of pieces and the row and column, from 0, of their top left corners. It may be
	// the contents of a file, as saved.
	Goal string
	// Input is "letters" if each symbol is one piece, "codes" if like pieces share a digit, or "pair"
	// if each board is followed by its goal.
	Input string
	// Gates names the pieces that may cross the cells drawn as hyphens, as in "AB", which is * if the
	// board has such a piece. Or it lists gates, as in "A 6 2, AB 6 3", with rows and columns from 0.
	Gates string
	// GoalMeans is Named unless it is given.
	GoalMeans Meaning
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
	return r.parse(lines.Decode(text), "")
}

// checked validates r.Input, and strips r.Goal of the encoding, comments and titles of its file.
func (r Reading) checked() (Reading, error) {
	if !slices.Contains([]string{"", "auto", "letters", "codes", "pair"}, r.Input) {
		return r, fmt.Errorf("there is no input %q; use letters, codes or pair", r.Input)
	}
	r.Goal = strings.Trim(r.Goal, "\r\n")
	if r.Goal == "" {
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
	return records.Options{Keys: true, Pairs: r.Input == "pair", HasGoal: r.Goal != ""}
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
			_, err := r.puzzle(text, "")
			return err == nil
		},
		Places: func(text, board string) bool {
			_, err := Reading{Rules: Free, Goal: text, Input: r.Input, Gates: r.Gates}.puzzle(board, "")
			return err == nil
		},
	}
}

// only returns the one record of text.
func (r Reading) only(text string) (first records.Record, err error) {
	if len(text) > blocktext.MaxText {
		_, err = blocktext.Parse(text, grid.Shape{}, false)
		return first, err
	}
	if records.IsSymbols(text) { // even if it spells a label
		return records.Record{Line: 1, BoardLine: 1, Board: text}, nil
	}
	err = blocktext.ErrNoBoard
	for record := range records.Parse(text, r.dialect(), r.framing()) {
		if first.Line > 0 {
			return first, cmp.Or(err, r.entry(&first).Err, r.entry(record).Err, errors.New("a second puzzle begins where only one is expected; remove it"))
		}
		first, err = *record, record.Err.OrNil()
	}
	return first, err
}

// parse is Parse for text that is already decoded. The named pieces move only along their length.
func (r Reading) parse(text, along string) (Puzzle, error) {
	record, err := r.only(text)
	if err != nil {
		return Puzzle{}, err
	}
	record.Along += along
	e := r.entry(&record)
	return e.Puzzle, e.Err
}

// entry reads a record. A row's own settings and goal take the place of r's, but a file's give way.
func (r Reading) entry(record *records.Record) Entry {
	e := Entry{ID: record.ID, Line: record.Line, Metric: Metric(strings.ToLower(record.Metric))}
	rules, means := Rules(hyphenated(record.Rules)), Meaning(hyphenated(record.GoalMeans))
	switch {
	case record.Err != nil:
		e.Err = record.Err
	case record.Version != "" && !slices.Contains(fileVersions, record.Version):
		e.Err = fmt.Errorf("the file is version %.20q, and this program reads up to version %s; use a newer slide", record.Version, fileVersions[len(fileVersions)-1])
	case e.Metric != "" && e.Metric.check() != nil:
		e.Err = e.Metric.check()
	case record.IsRow():
		r.Rules, r.Goal, r.Input = cmp.Or(rules, r.Rules), cmp.Or(record.Goal, r.Goal), strings.TrimPrefix(r.Input, "pair")
		r.Gates, r.GoalMeans = cmp.Or(record.Gates, r.Gates), cmp.Or(means, r.GoalMeans)
		e.Puzzle, e.Err = r.parse(record.Board, record.Along)
	default:
		r.Rules, r.Goal = cmp.Or(r.Rules, rules), cmp.Or(r.Goal, record.Goal)
		r.Gates, r.GoalMeans = cmp.Or(r.Gates, record.Gates), cmp.Or(r.GoalMeans, means)
		e.Puzzle, e.Err = r.puzzle(record.Board, record.Along)
	}
	return e
}

// hyphenated returns a setting as its constant spells it, such as rush-hour for "Rush Hour".
func hyphenated(setting string) string {
	return hyphens.Replace(strings.ToLower(lines.Fold(setting)))
}

var hyphens = strings.NewReplacer(" ", "-", "_", "-")

// puzzle reads the text of a board, or its name, and gives it r's rules and goal.
func (r Reading) puzzle(text, along string) (Puzzle, error) {
	if layout := classic(text); layout != "" {
		r.Input = ""
		return r.parse(layout, along)
	}
	p, codes, err := r.board(text)
	if err == nil {
		var names []string
		if along != "" {
			names = strings.Split(strings.NewReplacer(" ", "", ",", "").Replace(along), "")
		}
		p, err = p.settle(r, names, codes)
	}
	if err != nil && looksLikeName(strings.TrimSpace(text)) {
		err = fmt.Errorf("%w; or if it is a name, use one of %s", err, strings.Join(Names(), ", "))
	}
	return p, err
}

func (r Reading) board(text string) (Puzzle, map[string]grid.Shape, error) {
	g, err := blocktext.Parse(text, grid.Shape{}, r.Gates != "")
	if err != nil {
		return Puzzle{}, nil, err
	}
	if g.H == 1 && !r.isStated() && looksLikeName(string(g.Symbols)) && !slices.Contains(g.Symbols, '_') {
		return Puzzle{}, nil, fmt.Errorf("%s is not a board; draw one, or put // before a remark", lines.Show(string(g.Symbols)))
	}
	if r.Gates == "" && !strings.ContainsAny(string(g.Symbols), ".*") {
		g.Symbols = []rune(strings.ReplaceAll(string(g.Symbols), "-", ".")) // no gate could admit a piece
	}
	return readPieces(g, r.Input)
}

// looksLikeName reports whether text is more like a few words than like a row of pieces.
func looksLikeName(text string) bool {
	return len(text) < 36 && !strings.ContainsAny(text, "/.#:[\n") &&
		strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLower(r) && r != 'o' && r != 'x' })
}
