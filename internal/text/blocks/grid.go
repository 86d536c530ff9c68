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

// A Grid is the cells of a drawing, row by row. Each is a symbol or the name of a piece, or a space if it was left
// blank.
type Grid struct {
	grid.Shape
	Symbols []string
	Exit    *Exit // if one is marked
}

// An Exit is a mark beside a row.
type Exit struct {
	Row  int
	Left bool // or else it is on the right
}

// Has reports whether any cell is one of some symbols.
func (g Grid) Has(symbols string) bool { return hasAny(g.Symbols, symbols) }

// ErrNoBoard is the error for text with no symbol in it.
var ErrNoBoard = errors.New("there is no board; draw one with a letter for each piece and . for an empty cell")

// ErrTooLong is the error for text of more than MaxText bytes.
var ErrTooLong = fmt.Errorf("the text is too long for a board of at most %d cells; give one puzzle at a time", MaxCells)

// ErrUnknownForm is the error for text that is too far from a board for any one fault to be named.
var ErrUnknownForm = errors.New("this is not a form of block puzzle that slide knows; " +
	"draw its rows with a letter for each piece, as in BAAC/BAAC/DEEF/DGHF/I..J")

// These match a whole board written as one string. Rush Hour's has 36 cells, and may stand in a line of Fogleman's
// database or end a link. Klotski's has 20.
var (
	rushHourLine = lines.Pattern(`^\s*(?:\d+\s+|\w+://\S*[#=/])?([A-Za-z.#_-]{36})(?:\s+\d+|/\d+)?[\s,;]*$`)
	klotskiLine  = lines.Pattern(`^\s*([A-Za-z\d._]{20})[\s,;]*$`)
)

// Parse reads a grid: rows of symbols with or without spaces between, a spreadsheet's cells, or a program's lists.
// If the size is known, as a goal's is, expected helps to tell margins from empty cells. A hyphen marks an empty
// cell, unless gates is true or the grid has the piece *.
func Parse(text string, expected grid.Shape, gates bool) (Grid, error) {
	if len(text) > MaxText {
		return Grid{}, ErrTooLong
	}
	if m := rushHourLine().FindStringSubmatch(text); m != nil {
		return Grid{Shape: RushHour, Symbols: strings.Split(m[1], "")}, nil
	}
	if m := klotskiLine().FindStringSubmatch(text); m != nil && hasSquare(m[1]) {
		return Grid{Shape: Klotski, Symbols: strings.Split(m[1], "")}, nil
	}
	text, exit := cutExit(text)
	empty := emptyMarks(text, gates)
	rows, delimited, err := rowsOf(text, empty)
	if err != nil {
		return Grid{}, err
	}
	rows, err = trimMargins(rows, delimited, empty, expected)
	if err != nil {
		return Grid{}, err
	}
	for y, row := range rows {
		if len(row) != len(rows[0]) {
			return Grid{}, fmt.Errorf("row %d has %d cells but row 1 has %d; fill rows out with . for empty cells or # for walls",
				y+1, len(row), len(rows[0]))
		}
	}
	g := Grid{grid.Shape{W: len(rows[0]), H: len(rows)}, slices.Concat(rows...), exit}
	if g.Cells() > MaxCells {
		return Grid{}, fmt.Errorf("the board has %d cells, and the most is %d; use a smaller one", g.Cells(), MaxCells)
	}
	return g, nil
}

// exitMark matches an arrow, or the word exit, at the start or the end of a row.
var exitMark = lines.Pattern(`(?i)^[ \t]*((?:exit *)?(?:<[-=]*|←))|[ \t]*(?:[-=]?>+|→|(?:<-+|←| ) *exit)(?: *exit)?[ \t,;|]*$`)

// cutExit removes the first mark of an exit from a drawing, and returns it. Any second mark stays, and is later
// refused as no piece.
func cutExit(text string) (string, *Exit) {
	if !strings.ContainsAny(text, "<>←→") && !strings.Contains(strings.ToLower(text), " exit") {
		return text, nil
	}
	y, at := 0, 0
	for row := range strings.SplitSeq(strings.ReplaceAll(text, "/", "\n"), "\n") {
		if m := exitMark().FindStringSubmatchIndex(row); m != nil {
			return text[:at+m[0]] + text[at+m[1]:], &Exit{y, m[2] >= 0}
		}
		if strings.TrimSpace(row) != "" {
			y++
		}
		at += len(row) + 1
	}
	return text, nil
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

// rowsOf returns the cells of each row, and whether they stood between delimiters. Empty has the symbols that may
// mark an empty cell.
func rowsOf(text, empty string) (rows [][]string, delimited bool, err error) {
	if strings.ContainsAny(text, records.Openers) {
		lists, _, err := records.Lists(text, 0)
		for _, list := range lists {
			items := strings.FieldsFunc(list.Text, func(r rune) bool { return strings.ContainsRune(delimiters+"/", r) })
			items = slices.DeleteFunc(items, func(item string) bool { return strings.TrimSpace(item) == "" })
			rows = append(rows, itemRows(items, len(lists) == 1, ".")...)
		}
		return rows, false, err.OrNil()
	}
	texts := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '/' })
	padded := strings.Contains(text, "/") && strings.ContainsAny(text, empty)
	for _, row := range texts {
		if padded {
			row = strings.Trim(row, " ")
		}
		if strings.ContainsAny(row, delimiters) {
			rows, delimited = append(rows, delimitedRows(row, len(texts) == 1)...), true
		} else {
			rows = append(rows, strings.Split(strings.Trim(row, "\"'`"), ""))
		}
	}
	if !delimited {
		rows = unspace(rows, empty)
	}
	return rows, delimited, nil
}

// unspace closes up rows that have spaces between their cells, as in "A A . B" or "10 10 . 2", and returns any
// others unchanged. A space could itself be an empty cell. So rows are closed up only if some symbol marks the empty
// cells, or if single characters and single spaces strictly alternate.
func unspace(rows [][]string, empty string) [][]string {
	var closed [][]string
	tight := true
	for _, row := range rows {
		text := strings.TrimSpace(strings.Join(row, ""))
		words := strings.Fields(text)
		if len(words) == 0 {
			continue
		}
		if len(words) < 2 || closed != nil && len(words) != len(closed[0]) {
			return rows
		}
		for i, word := range words {
			words[i] = cellOf(word)
		}
		tight, closed = tight && utf8.RuneCountInString(text) == 2*len(words)-1, append(closed, words)
	}
	if cells := slices.Concat(closed...); tight || hasAny(cells, empty) && !slices.ContainsFunc(cells, mixesMarks) {
		return closed
	}
	return rows
}

// cellOf returns the cell that a word stands for. A mark may be repeated to line up with long names, so ".." is one
// empty cell.
func cellOf(word string) string {
	if strings.Trim(word, word[:1]) == "" && strings.ContainsAny(word, "._-#0") {
		return word[:1]
	}
	return word
}

// mixesMarks reports whether a word has a dot or a wall among other symbols, and so is several cells.
func mixesMarks(word string) bool { return len(word) > 1 && strings.ContainsAny(word, ".#") }

// emptyMarks returns the symbols, besides a blank, that may stand for an empty cell in some text.
func emptyMarks(text string, gates bool) string {
	if gates || strings.Contains(text, "*") {
		return ".o_0"
	}
	return ".o_0-"
}

func hasAny(cells []string, symbols string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool { return len(cell) == 1 && strings.Contains(symbols, cell) })
}

func isInked(cell string) bool { return cell != " " }

// inkedPart returns where the cells of a row that are not blank begin and end.
func inkedPart(row []string) (from, to int) {
	for to = len(row); to > 0 && !isInked(row[to-1]); {
		to--
	}
	return max(0, slices.IndexFunc(row, isInked)), to
}

func isBlank(row []string) bool { return !slices.ContainsFunc(row, isInked) }

// trimMargins drops the blank rows, and the blank columns that all rows share at either side. But if no symbol marks
// the empty cells, those blanks may be cells of the board. Then it prefers the reading that gives the expected size,
// or with none, a usual one. Failing that, a spreadsheet's blanks are cells, and spaces at the edge are an error.
func trimMargins(rows [][]string, delimited bool, empty string, expected grid.Shape) ([][]string, error) {
	left, right := MaxText, 0
	var filled [][]string
	for _, row := range rows {
		if from, to := inkedPart(row); from < to {
			left, right = min(left, from), max(right, to)
			filled = append(filled, row)
		}
	}
	if filled == nil {
		return nil, ErrNoBoard
	}
	// A blank line is a row only if it is as wide as the others.
	rows = slices.DeleteFunc(rows, func(row []string) bool { return isBlank(row) && len(row) != len(filled[0]) })
	margins, inner := left > 0 || len(filled) < len(rows), make([][]string, len(filled))
	trailing := !slices.ContainsFunc(filled, func(row []string) bool { return len(row) <= right })
	for y, row := range filled {
		inner[y] = row[left:min(right, len(row))]
	}
	isUsual := func(rows [][]string) bool {
		s := grid.Shape{W: len(rows[0]), H: len(rows)}
		return s == expected || expected.W == 0 && (s == Klotski || s == RushHour)
	}
	switch {
	case !margins && !trailing, hasAny(slices.Concat(rows...), empty):
		return inner, nil
	case isUsual(rows):
		return rows, nil
	case isUsual(inner) && slices.Contains(slices.Concat(inner...), " "):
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
func delimitedRows(text string, only bool) [][]string {
	if trimmed := strings.Trim(text, " "); len(trimmed) > 1 && trimmed[0] == '|' {
		text = strings.TrimSuffix(trimmed[1:], "|")
	}
	fields := strings.Split(strings.NewReplacer(";", ",", "\t", ",", "|", ",").Replace(text), ",")
	return itemRows(fields, only, " ")
}

var item = lines.Pattern(`"[^"]*"|'[^']*'|[^\s"'` + "`" + `]+`)

// itemRows splits a line's fields into rows of cells. Usually each field is one cell of a single row, and a blank
// field becomes the symbol in empty. But fields such as "AB." are whole rows, and are read so if all are like that.
// Several such fields need mayBeRows.
func itemRows(fields []string, mayBeRows bool, empty string) [][]string {
	var cells []string
	areRows := true
	for _, field := range fields {
		items := item().FindAllString(field, -1)
		if items == nil {
			items = []string{""}
		}
		for _, text := range items {
			inside, quoted := records.CutQuoted(text)
			if quoted > 0 {
				text = strings.ReplaceAll(inside, " ", ".")
			}
			switch text {
			case "":
				text = empty
			case "null", "None", "nil":
				text = "."
			}
			length := utf8.RuneCountInString(text)
			cells, areRows = append(cells, text), areRows && (length > 2 || length == 2 && (quoted > 0 || mixesMarks(text)) || text == " ")
		}
	}
	inked := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return !isInked(cell) })
	if !areRows || len(inked) == 0 || len(inked) > 1 && !mayBeRows {
		for i, cell := range cells {
			cells[i] = cellOf(cell)
		}
		return [][]string{cells}
	}
	rows := make([][]string, len(inked))
	for y, row := range inked {
		rows[y] = strings.Split(row, "")
	}
	return rows
}
