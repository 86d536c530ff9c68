// Package tiles parses boards of tiles, and writes them. It knows nothing of solving.
//
//	g, err := tiles.Parse("[[1, 2], [None, 3]]", tiles.Options{})
//	text := g.Append(nil) // "1 2/0 3"
//
// People write boards in dozens of ways, and the ways collide: ten numbers may be a 5x2
// board or a numbered 3x3. So every reading is tried, and the text is accepted only if
// exactly one is a valid board. Otherwise the error names the place, the cause and the flag
// that settles it. Solvability is never evidence.
//
// Package records finds each board's text, asking this one where a grid ends (frame.go) and
// whether a line is a title (title.go) or a size (sizeline.go). Then:
//
//  1. The text gives readings. Brackets and slashes give rows (board.go), rows give tokens
//     (token.go), and tokens are laid out in each way that they allow (layout.go, flat.go,
//     align.go).
//  2. The readings give a Grid. Each has its gap found (gap.go) and its tiles checked
//     (check.go), and the survivors are counted (reading.go).
//
// Plain boards in the forms that make up long lists skip both (quick.go).
//
// In this package, a board is flat if its cells are on one line with no rows marked, as in "1 2 0 3",
// and compact if it has one character a cell and nothing between them, as in "1203". Text is sound if
// it is a valid board without Options.Free.
package tiles
