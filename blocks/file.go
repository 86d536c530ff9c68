package blocks

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/slide/slide/internal/text/tiles"
)

// fileVersion is the version of the form that MarshalText writes.
const fileVersion = "1"

// file is the parts of a puzzle's text. A bare grid is all board.
type file struct {
	rules              Rules
	along, board, goal []string
}

// cutKey splits a line such as "rules: free".
func cutKey(line string) (key, value string, ok bool) {
	key, value, ok = strings.Cut(line, ":")
	key = strings.ToLower(strings.TrimSpace(key))
	return key, strings.TrimSpace(value), ok && len(key) > 2
}

func parseFile(lines []string) (f file, err error) {
	section := &f.board
	for _, line := range lines {
		key, value, ok := cutKey(line)
		switch {
		case !ok:
			*section = append(*section, line)
			continue
		case key == "version" && value != fileVersion:
			return f, fmt.Errorf("the file is version %.20q, and this program reads version %s; use a newer slide", value, fileVersion)
		case key == "version":
		case key == "rules":
			f.rules = Rules(value)
		case key == "along":
			f.along = strings.Split(strings.NewReplacer(" ", "", ",", "").Replace(value), "")
		case key == "board":
			section = &f.board
		case key == "goal":
			section = &f.goal
		default:
			return f, fmt.Errorf("there is no key %.20q; use version, rules, along, board or goal", key)
		}
		if (key == "board" || key == "goal") && value != "" {
			*section = append(*section, value)
		}
	}
	return f, nil
}

// MarshalText returns the whole puzzle in a form that [Parse] reads back.
func (p Puzzle) MarshalText() ([]byte, error) {
	text := fmt.Sprintf("version: %s\nrules: %s\n", fileVersion, p.rules)
	if along := p.AlongString(); along != "" {
		text += "along: " + along + "\n"
	}
	return []byte(strings.ReplaceAll(fmt.Sprintf("%sboard:\n%v\ngoal:\n%s\n", text, p, p.GoalString()), "/", "\n")), nil
}

// UnmarshalText is [Parse].
func (p *Puzzle) UnmarshalText(text []byte) (err error) {
	*p, err = Parse(string(text), Reading{})
	return err
}

// AlongString returns the names of the pieces that move only along their length though the rules
// do not say so.
func (p Puzzle) AlongString() (names string) {
	for _, piece := range p.pieces {
		if piece.Along && p.rules != RushHour {
			names += piece.Name
		}
	}
	return names
}

// Entry is one puzzle of a list.
type Entry struct {
	Puzzle Puzzle
	// ID is its name in a table, if it has one.
	ID string
	// Source and Line say where it was read. [Read] counts lines from 1, and leaves Source to the
	// caller.
	Source string
	Line   int
	// Err says why the entry could not be read.
	Err error
}

// Read yields the puzzles in a stream: one a line, grids with empty lines between them, files one
// after another, or a table. A table is JSON lines, or tab-separated or comma-separated rows under
// a header, with a column named board and perhaps id, rules, along, and goal or else piece, row and
// column. A bad entry spoils only itself.
func Read(in io.Reader, r Reading) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		l := lister{Reading: r, yield: yield, going: true}
		for line, err := range tiles.Lines(in) {
			if l.line++; err != nil {
				l.flush()
				l.send(Entry{Line: l.line, Err: err})
			} else {
				l.add(line)
			}
			if !l.going {
				return
			}
		}
		if l.flush(); !l.any {
			_, err := parseLines(nil, r)
			l.send(Entry{Err: err})
		}
	}
}

// lister cuts a stream's lines into puzzles.
type lister struct {
	Reading
	yield       func(Entry) bool
	going, any  bool
	line, first int
	held        []string
	keys        []string // of the file that is held
	table       *table
}

func (l *lister) send(e Entry) { l.going, l.any = l.going && l.yield(e), true }

func (l *lister) flush() {
	if len(l.held) > 0 {
		e := Entry{Line: l.first}
		e.Puzzle, e.Err = parseLines(l.held, l.Reading)
		l.send(e)
	}
	l.held, l.keys = nil, nil
}

// isEmptyRow reports whether a blank line is as wide as the grid that is held, in spaces or in cells
// between tabs.
func (l *lister) isEmptyRow(line string) bool {
	if len(l.held) == 0 {
		return false
	}
	tabs := strings.Count(line, "\t")
	return len(line) == len(l.held[0]) || tabs > 0 && tabs == strings.Count(l.held[0], "\t")
}

func (l *lister) add(line string) {
	trimmed := strings.TrimSpace(line)
	key, _, keyed := cutKey(line)
	_, named := classics[strings.ToLower(trimmed)]
	switch {
	case trimmed == "" && !l.isEmptyRow(line):
		if l.keys == nil {
			l.flush()
		}
	case isRemark(line):
	case l.table != nil || strings.HasPrefix(trimmed, "{"):
		l.flush()
		e := l.table.entry(line, l.Reading)
		e.Line = l.line
		l.send(e)
	case !l.any && len(l.held) == 0 && headerOf(line) != nil:
		l.table = headerOf(line)
	default:
		whole := !keyed && l.keys == nil && (named || strings.Contains(line, "/") || rushHourLine().MatchString(line))
		if whole || keyed && slices.Contains(l.keys, key) {
			l.flush()
		}
		if len(l.held) == 0 {
			l.first = l.line
		}
		if len(l.held) <= 4*MaxCells { // which is already too many
			l.held = append(l.held, line)
		}
		if keyed {
			l.keys = append(l.keys[:min(len(l.keys), 8)], key)
		} else if whole {
			l.flush()
		}
	}
}
