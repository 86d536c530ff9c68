// Package tiles turns text into grids of tiles, and back. It knows nothing
// of solving.
//
//	g, err := notation.Parse("[[1, 2], [None, 3]]", notation.Options{})
//	text := g.Append(nil) // "1 2/0 3"
//
// People write boards in dozens of ways, and the ways collide: ten numbers may
// be a 5x2 board or a numbered 3x3. The rule is to try every reading and accept
// the text only if exactly one is a valid board. Otherwise the error names the
// place, the cause and the flag that settles it. Solvability is never evidence.
//
// Text passes through four stages:
//
//  1. Bytes to lines. Encodings and line ends are undone (scanner.go),
//     look-alike characters are folded (fold.go), and comments, rules and names
//     are set aside (line.go, window.go).
//  2. Lines to boards. A stream looks ahead just far enough to see where a
//     board ends (extent.go), and whether a line is a title (title.go), a size
//     or count (preface.go), or part of a table (table.go, json.go). Its main
//     evidence is repetition: rows of one board share no tiles, while
//     neighbouring boards share nearly all.
//  3. A board's text to readings. Brackets and slashes give rows (brackets.go),
//     rows give tokens (token.go), and tokens are laid out in each way that they
//     allow (layout.go, flat.go, align.go).
//  4. Readings to a Grid. Each has its gap found (gap.go) and its tiles checked
//     (check.go), and the survivors are counted (reading.go).
//
// Plain boards in the forms that make up long lists skip most of this: one-line
// boards (quick.go), grids (quickgrid.go), and rows and objects (quickrecord.go).
//
// Solutions to be checked are read here too: tidied (solution.go), cut into moves
// (moves.go) or boards (path.go), and parted from the board on their line
// (attempts.go).
package tiles
