//go:build !purego

package kernel

import "github.com/slide/slide/internal/tiles/pdb"

// spawnAVX512 is spawn in assembly.
//
//go:noescape
func spawnAVX512(b *board, transitions []uint32, s *scratch, children, parents *columns, n int) (made, deepest int)

// requestAVX512 is request in assembly.
//
//go:noescape
func requestAVX512(b *board, l *layer, s *scratch, nodes *columns, n int)

// siftAVX512 is sift in assembly.
//
//go:noescape
func siftAVX512(b *board, l *layer, s *scratch, nodes *columns, n int) int

// listTerms fills in board.terms and board.start, and reports whether the coefficients fit in them.
func (h *Heuristic) listTerms() bool {
	used := 0
	for place := range maxTiles {
		spare := -1 // the most empty cells that can come before this place
		for _, s := range h.slots {
			if len(s.tiles) > place {
				spare = max(spare, h.Cells()-len(s.tiles))
			}
		}
		if used+spare >= len(h.board.terms[0]) {
			return false
		}
		for lane := 0; lane < len(h.board.start); lane += 16 {
			h.board.start[lane+maxTiles-1-place] = uint8(used - place)
		}
		for empty := range spare + 1 {
			for plane := range h.board.terms {
				h.board.terms[plane][used] = uint8(pdb.Binomial(place+empty, place+1) * 8 >> (8 * plane))
			}
			used++
		}
	}
	return true
}
