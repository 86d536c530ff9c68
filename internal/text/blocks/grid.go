// Package blocks parses the drawing of a block puzzle into a rectangle of symbols, and tells
// package records where one ends. What the symbols mean is for the public package blocks.
package blocks

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/records"
	"github.com/slide/slide/internal/tiles/grid"
)

// MaxCells is the size of the largest board.
const MaxCells = 256

// MaxText is far more than any puzzle needs.
const MaxText = 1 << 16

// The usual boards.
var (
	Klotski  = grid.Shape{W: 4, H: 5}
	RushHour = grid.Shape{W: 6, H: 6}
)

// A Grid is symbols row by row. A cell that was left blank is a space.
type Grid struct {
	grid.Shape
	Symbols []rune
}

// ErrNoBoard is the error for text with no symbol in it.
var ErrNoBoard = errors.New("there is no board; draw one with a letter for each piece and . for an empty cell")

// A whole board in one string: Rush Hour's, perhaps in a line of Fogleman's database or in a
// link, or Klotski's.
var (
	rushHourLine = lines.Pattern(`^\s*(?:\d+\s+|\w+://\S*[#=/])?([A-Za-z.#_-]{36})(?:\s+\d+|/\d+)?[\s,;]*$`)
	klotskiLine  = lines.Pattern(`^\s*([A-Za-z\d._]{20})[\s,;]*$`)
)

// Parse reads a grid: rows of symbols with or without spaces between, a spreadsheet's cells,
// or a program's lists. Its size may be expected, as a goal's is. A hyphen marks an empty cell,
// unless it is said to be a gate or the grid has the piece *.
func Parse(text string, expected grid.Shape, gates bool) (Grid, error) {
	if len(text) > MaxText {
		return Grid{}, fmt.Errorf("the text is too long for a board of at most %d cells; give one puzzle at a time", MaxCells)
	}
	if m := rushHourLine().FindStringSubmatch(text); m != nil {
		return Grid{RushHour, []rune(m[1])}, nil
	}
	if m := klotskiLine().FindStringSubmatch(text); m != nil && hasSquare(m[1]) {
		return Grid{Klotski, []rune(m[1])}, nil
	}
	empty := emptyMarks(text, gates)
	rows, delimited, err := rowsOf(text, empty)
	if err != nil {
		return Grid{}, err
	}
	if rows, err = trimMargins(rows, delimited, empty, expected); err != nil {
		return Grid{}, err
	}
	for y, row := range rows {
		if len(row) != len(rows[0]) {
			return Grid{}, fmt.Errorf("row %d has %d cells but row 1 has %d; fill rows out with . for empty cells or # for walls", y+1, len(row), len(rows[0]))
		}
	}
	g := Grid{grid.Shape{W: len(rows[0]), H: len(rows)}, slices.Concat(rows...)}
	if g.Cells() > MaxCells {
		return Grid{}, fmt.Errorf("the board has %d cells, and the most is %d; use a smaller one", g.Cells(), MaxCells)
	}
	return g, nil
}

// hasSquare reports whether twenty symbols have a 2x2 piece when laid out as Klotski's.
func hasSquare(s string) bool {
	for i := range len(s) - Klotski.W - 1 {
		if s[i] != '.' && i%Klotski.W < Klotski.W-1 && s[i:i+2] == s[i+Klotski.W:][:2] && s[i] == s[i+1] {
			return true
		}
	}
	return false
}

// rowsOf returns the symbols of each row, and whether they stood between delimiters.
func rowsOf(text, empty string) (rows [][]rune, delimited bool, err error) {
	if strings.ContainsAny(text, records.Openers) {
		rows, err = listedRows(text)
		return rows, false, err
	}
	texts := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '/' })
	padded := strings.Contains(text, "/") && strings.ContainsAny(text, empty)
	for _, row := range texts {
		if padded {
			row = strings.Trim(row, " ")
		}
		if strings.ContainsAny(row, delimiters) {
			cells, err := delimitedRows(row, len(texts) == 1)
			if err != nil {
				return nil, false, err
			}
			rows, delimited = append(rows, cells...), true
		} else {
			rows = append(rows, []rune(strings.Trim(row, "\"'`")))
		}
	}
	if !delimited {
		rows = unspace(rows, empty)
	}
	return rows, delimited, nil
}

// unspace closes up rows that have a space after every symbol, as in "A A . B".
func unspace(rows [][]rune, empty string) [][]rune {
	var closed [][]rune
	for _, row := range rows {
		words := strings.Fields(string(row))
		symbols := []rune(strings.Join(words, ""))
		if len(words) == 0 {
			continue
		}
		if len(words) < 2 || len(words) != len(symbols) || closed != nil && len(symbols) != len(closed[0]) {
			return rows
		}
		// Wider spaces are padding only where something else marks the empty cells.
		if utf8.RuneCountInString(strings.TrimSpace(string(row))) != 2*len(words)-1 && !hasAny(rows, empty) {
			return rows
		}
		closed = append(closed, symbols)
	}
	return closed
}

// emptyMarks returns the symbols, besides a blank, that may stand for an empty cell in some text.
func emptyMarks(text string, gates bool) string {
	if gates || strings.Contains(text, "*") {
		return ".o_0"
	}
	return ".o_0-"
}

func hasAny(rows [][]rune, symbols string) bool {
	return slices.ContainsFunc(rows, func(row []rune) bool { return strings.ContainsAny(string(row), symbols) })
}

func isBlank(row []rune) bool { return strings.Trim(string(row), " ") == "" }

// trimMargins drops the blank rows, and the blank columns that all rows share at either side.
// If blanks are all that shows the empty cells, these may be cells too: a spreadsheet's are
// taken to be, and spaces only if that makes a board of the usual or expected size.
func trimMargins(rows [][]rune, delimited bool, empty string, expected grid.Shape) ([][]rune, error) {
	left, right := MaxText, 0
	var filled [][]rune
	for _, row := range rows {
		if !isBlank(row) {
			text := string(row)
			left = min(left, len(text)-len(strings.TrimLeft(text, " ")))
			right = max(right, utf8.RuneCountInString(strings.TrimRight(text, " ")))
			filled = append(filled, row)
		}
	}
	if filled == nil {
		return nil, ErrNoBoard
	}
	// A blank line is a row only if it is as wide as the others.
	rows = slices.DeleteFunc(rows, func(row []rune) bool { return isBlank(row) && len(row) != len(filled[0]) })
	margins, inner := left > 0 || len(filled) < len(rows), make([][]rune, len(filled))
	trailing := !slices.ContainsFunc(filled, func(row []rune) bool { return len(row) <= right })
	for y, row := range filled {
		inner[y] = row[left:min(right, len(row))]
	}
	isUsual := func(rows [][]rune) bool {
		s := grid.Shape{W: len(rows[0]), H: len(rows)}
		return s == expected || expected.W == 0 && (s == Klotski || s == RushHour)
	}
	switch {
	case !margins && !trailing, hasAny(rows, empty):
		return inner, nil
	case isUsual(rows):
		return rows, nil
	case isUsual(inner) && slices.Contains(slices.Concat(inner...), ' '):
		return inner, nil
	case delimited && trailing:
		return nil, errors.New("every row ends with a comma or tab, which could be an empty cell; write . for one, or remove them")
	case delimited || left == 0 && !trailing && !isBlank(rows[0]) && !isBlank(rows[len(rows)-1]):
		return rows, nil
	}
	return nil, errors.New("the spaces round the board could be a margin or empty cells; write . for an empty cell")
}

const delimiters = ",;\t|"

// delimitedRows reads a line of a spreadsheet or of a Markdown table. It is one row, unless
// it is the only line and its fields are whole rows.
func delimitedRows(text string, only bool) ([][]rune, error) {
	if trimmed := strings.Trim(text, " "); len(trimmed) > 1 && trimmed[0] == '|' {
		text = strings.TrimSuffix(trimmed[1:], "|")
	}
	fields := strings.Split(strings.NewReplacer(";", ",", "\t", ",", "|", ",").Replace(text), ",")
	return itemRows(fields, only, ' ')
}

// listedRows reads a program's lists of cells, or one list of whole rows.
func listedRows(text string) (rows [][]rune, err error) {
	first := strings.IndexAny(text, records.Openers)
	if callee := text[:first]; records.Rearranges().MatchString(callee) {
		return nil, fmt.Errorf("%s may rearrange the cells; write the rows themselves", lines.Show(callee))
	}
	lists := strings.FieldsFunc(text[first:], func(r rune) bool { return strings.ContainsRune(records.Openers+records.Closers, r) })
	lists = slices.DeleteFunc(lists, func(list string) bool { return strings.Trim(list, delimiters+" \n") == "" })
	for _, list := range lists {
		items := strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(delimiters+"\n/", r) })
		more, err := itemRows(slices.DeleteFunc(items, func(item string) bool { return strings.TrimSpace(item) == "" }), len(lists) == 1, '.')
		if err != nil {
			return nil, err
		}
		rows = append(rows, more...)
	}
	return rows, nil
}

var item = lines.Pattern(`"[^"]*"|'[^']*'|[^\s"'` + "`" + `]+`)

// itemRows returns the row that some fields are the cells of, with empty for one that has
// nothing in it; or, if they may be, the rows that they are.
func itemRows(fields []string, mayBeRows bool, empty rune) ([][]rune, error) {
	var cells []rune
	var rows [][]rune
	for _, field := range fields {
		items := item().FindAllString(field, -1)
		if items == nil {
			items = []string{""}
		}
		for _, text := range items {
			if inside, n := records.CutQuoted(text); n > 0 {
				text = strings.ReplaceAll(inside, " ", ".")
			}
			switch symbols := []rune(text); {
			case text == "":
				cells = append(cells, empty)
			case text == "null" || text == "None" || text == "nil":
				cells = append(cells, '.')
			case len(symbols) == 1:
				cells = append(cells, symbols[0])
			default:
				rows = append(rows, symbols)
			}
		}
	}
	switch {
	case rows == nil:
		return [][]rune{cells}, nil
	case !isBlank(cells) || len(rows) > 1 && !mayBeRows:
		return nil, fmt.Errorf("the cell %.20q has more than one symbol; name each piece with one letter or digit", string(rows[0]))
	}
	return rows, nil
}
