package blocks

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/slide/slide/internal/grid"
	"github.com/slide/slide/internal/text/tiles"
)

// Reading settles what a puzzle's text leaves open. Its zero value tells all it can from the text.
type Reading struct {
	Rules Rules
	// Goal is a grid like the board's with only the pieces that matter, or a list such as
	// "A 3 1, B 0 0" of pieces and the row and column, from 0, of their top left corners.
	Goal string
	// Input is "letters" if each symbol is one piece, or "codes" if like pieces share a digit.
	Input string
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

// maxText is far more than any puzzle needs.
const maxText = 1 << 16

// Parse reads one puzzle: a name, a grid of letters or of shape codes, a Rush Hour string or
// database line, or the form that [Puzzle.MarshalText] writes. Where the text could mean two
// things, it says what would settle it.
func Parse(text string, r Reading) (Puzzle, error) {
	if len(text) > maxText {
		return Puzzle{}, fmt.Errorf("the text is too long for a board of at most %d cells; give one puzzle at a time", MaxCells)
	}
	var lines []string
	for line := range tiles.Lines(strings.NewReader(text)) { // a short string cannot fail
		lines = append(lines, line)
	}
	return parseLines(lines, r)
}

func parseLines(lines []string, r Reading) (Puzzle, error) {
	lines = slices.DeleteFunc(slices.Clone(lines), isRemark)
	if len(lines) != 1 {
		return parseDrawn(lines, r)
	}
	name := strings.ToLower(strings.TrimSpace(lines[0]))
	if classic, ok := classics[name]; ok {
		return Parse(classic, r)
	}
	p, err := parseDrawn(lines, r)
	if err != nil && looksLikeName(strings.TrimSpace(lines[0])) {
		err = fmt.Errorf("%w; or if it is a name, use one of %s", err, strings.Join(Names(), ", "))
	}
	return p, err
}

// looksLikeName reports whether a line is more like a few words than like a row of pieces.
func looksLikeName(line string) bool {
	return len(line) < 36 && !strings.ContainsAny(line, "/.#:[") &&
		strings.ContainsFunc(line, func(r rune) bool { return unicode.IsLower(r) && r != 'o' && r != 'x' })
}

// parseDrawn reads a puzzle that is not known by name.
func parseDrawn(lines []string, r Reading) (Puzzle, error) {
	f, err := parseFile(lines)
	if err != nil {
		return Puzzle{}, err
	}
	r.Rules, r.Goal = cmp.Or(r.Rules, f.rules), cmp.Or(r.Goal, strings.Join(f.goal, "\n"))
	symbols, shape, err := parseGrid(f.board)
	if err != nil {
		return Puzzle{}, err
	}
	p, err := readPieces(symbols, shape, r.Input)
	if err != nil {
		return Puzzle{}, err
	}
	return p.settle(r, f.along)
}

func isRemark(line string) bool {
	trimmed := strings.TrimSpace(line)
	return line == "" || strings.HasPrefix(trimmed, "//") || strings.HasPrefix(trimmed, "```")
}

var rushHourLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*(?:\d+\s+)?([A-Za-z.#]{36})(?:\s+\d+)?\s*$`) })

// parseGrid returns a grid's symbols row by row.
func parseGrid(lines []string) ([]rune, grid.Shape, error) {
	text := strings.Join(lines, "\n")
	if match := rushHourLine().FindStringSubmatch(text); match != nil {
		return []rune(match[1]), grid.Shape{W: 6, H: 6}, nil
	}
	plain := strings.FieldsFunc(text, endsRow)
	if strings.ContainsAny(text, ",[\t") {
		var err error
		if plain, err = unlist(text); err != nil {
			return nil, grid.Shape{}, err
		}
	}
	var rows [][]rune
	for _, row := range plain {
		rows = append(rows, []rune(row))
	}
	// A line of spaces is a row of empty cells only if it is as wide as the others.
	if i := slices.IndexFunc(rows, func(row []rune) bool { return !blank(row) }); i >= 0 {
		width := len(rows[i])
		rows = slices.DeleteFunc(rows, func(row []rune) bool { return blank(row) && len(row) != width })
	}
	if !slices.ContainsFunc(rows, func(row []rune) bool { return !blank(row) }) {
		return nil, grid.Shape{}, errors.New("there is no board; draw one with a letter for each piece and . for an empty cell")
	}
	rows = unspace(rows)
	for y, row := range rows {
		if len(row) != len(rows[0]) {
			return nil, grid.Shape{}, fmt.Errorf("row %d has %d cells but row 1 has %d; fill rows out with . for empty cells or # for walls", y+1, len(row), len(rows[0]))
		}
	}
	s := grid.Shape{W: len(rows[0]), H: len(rows)}
	if s.Cells() > MaxCells {
		return nil, s, fmt.Errorf("the board has %d cells, and the most is %d; use a smaller one", s.Cells(), MaxCells)
	}
	return slices.Concat(rows...), s, nil
}

func blank(row []rune) bool { return strings.TrimSpace(string(row)) == "" }

// unspace closes up rows that have a space after every symbol, as in "A A . B".
func unspace(rows [][]rune) [][]rune {
	closed := make([][]rune, len(rows))
	for y, row := range rows {
		for word := range strings.FieldsSeq(string(row)) {
			closed[y] = append(closed[y], []rune(word)...)
		}
		if n := len(closed[y]); n < 2 || len([]rune(strings.TrimSpace(string(row)))) != 2*n-1 || len(strings.Fields(string(row))) != n {
			return rows
		}
	}
	return closed
}

// readPieces returns the puzzle that a grid shows, as yet with no rules or goal.
func readPieces(symbols []rune, s grid.Shape, input string) (Puzzle, error) {
	p := Puzzle{shape: s, walls: make([]bool, len(symbols))}
	lettered := slices.ContainsFunc(symbols, func(r rune) bool { return unicode.IsLetter(r) && r != 'o' && r != 'x' })
	cells := map[rune][]int{}
	for cell, r := range symbols {
		switch {
		case strings.ContainsRune(". o_", r) || r == '0' && !lettered:
		case r == '#' || r == 'x':
			p.walls[cell] = true
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			cells[r] = append(cells[r], cell)
		default:
			return p, fmt.Errorf("%q at %s is not a piece; use a letter or digit, . for an empty cell, or # for a wall", r, place(s, cell))
		}
	}
	for _, r := range slices.Sorted(maps.Keys(cells)) {
		p.pieces = append(p.pieces, Piece{Name: string(r), Cells: cells[r]})
	}
	if len(p.pieces) == 0 {
		return p, errors.New("the board has no pieces; draw each with a letter of its own")
	}
	asLetters := p.checkWhole()
	switch input {
	case "letters":
		return p, asLetters
	case "", "auto", "codes":
	default:
		return p, fmt.Errorf("there is no input %q; use letters or codes", input)
	}
	decoded, asCodes := p.decode()
	switch {
	case input == "codes" || !lettered && asLetters != nil && !errors.Is(asCodes, errNotCodes):
		return decoded, asCodes
	case !lettered && asCodes == nil && len(decoded.pieces) != len(p.pieces):
		return p, errors.New("the digits could each be one piece, or stand for shapes; give --input letters or --input codes")
	}
	return p, asLetters
}

// checkWhole returns an error if a piece is in more than one part.
func (p Puzzle) checkWhole() error {
	for _, piece := range p.pieces {
		joined := piece.Cells[:1:1]
		for i := 0; i < len(joined); i++ {
			for _, d := range grid.Dirs {
				if next, ok := p.shape.Step(joined[i], d); ok && slices.Contains(piece.Cells, next) && !slices.Contains(joined, next) {
					joined = append(joined, next)
				}
			}
		}
		if i := slices.IndexFunc(piece.Cells, func(cell int) bool { return !slices.Contains(joined, cell) }); i >= 0 {
			return fmt.Errorf("piece %s is in two parts, at %s and at %s; give each piece a letter of its own",
				piece.Name, place(p.shape, piece.Cells[0]), place(p.shape, piece.Cells[i]))
		}
	}
	return nil
}
