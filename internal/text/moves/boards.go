package moves

import (
	"errors"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/slide/slide/internal/text/lines"
	"github.com/slide/slide/internal/text/tiles"
)

var (
	arrowsBetweenBoards = strings.NewReplacer("-->", "\n\n", "->", "\n\n", "=>", "\n\n", "→", "\n\n", "↓", "\n\n")

	// offersMoves matches a line that gives moves. Boards among such lines only illustrate the answer, and are not it.
	offersMoves = lines.Pattern(`\b[UDLR]{2,}\b|(?i)\banswer\b|\\boxed`)

	gapMark = lines.Pattern(`(?i)^(?:` + gapWord + `|none|null|nil|nan)$`)
)

// Boards yields the boards of an answer that is a list of them, each of which has the size
// and tiles of start.
func (a Answer) Boards(start tiles.Grid) iter.Seq[tiles.Entry] {
	var b strings.Builder
	for line := range strings.Lines(arrowsBetweenBoards.Replace(a.Text)) {
		trimmed := strings.TrimSpace(line)
		if start.Labels == nil && hasLetter(trimmed) && offersMoves().MatchString(head(trimmed)) {
			return slices.Values([]tiles.Entry{{Err: errors.New("there are moves among the boards; give one or the other")}})
		}
		words := strings.Fields(trimmed)
		if isRemark(trimmed, start) {
			line = "\n"
		} else if len(words) > 1 && len(strings.Trim(words[0], ",")) == len(start.Cells) && start.Labels == nil {
			line = strings.Join(words, "\n") + "\n" // each word is a board, of one character a tile
		}
		b.WriteString(line)
	}
	return func(yield func(tiles.Entry) bool) {
		for e := range tiles.Read(strings.NewReader(b.String()), tiles.Options{Goal: &start}) {
			if e.Err == nil { // a board that came with a goal of its own was checked against that, and not against start
				e.Err = e.Grid.Fits(start)
			}
			if !yield(e) {
				return
			}
		}
	}
}

// isRemark reports whether a line among boards is no row, but the boards' side or some words. That can be
// told only if the tiles are plain numbers.
func isRemark(line string, start tiles.Grid) bool {
	if start.Labels != nil || start.Width == 1 || strings.ContainsAny(line, "[]()") {
		return false
	}
	isSide := start.Width == start.Height && line == strconv.Itoa(start.Width)
	return isSide || !strings.ContainsAny(line, digits+"_") && !gapMark().MatchString(line)
}
