package pdb

import (
	"context"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// The builder keeps a row in words of 24 bits. The low digits of an order's code
// depend only on how the first four tiles lie among themselves, and the high
// digits do not depend on that at all. So a vertical move, which permutes the
// bits of a row, carries each word whole to another word, and disturbs its bits
// only when one of those four tiles passes another.
const (
	wordTiles  = 4
	wordOrders = 24
)

// An octet is eight words of a row, two in each uint64 with the earlier in the low half. Rows are made of whole
// octets, which keeps a row of six tiles on two cache lines.
type octet [4]uint64

const octetOrders, octetBytes = 8 * wordOrders, 32

func octetsInRow(tiles int) int { return (factorial[tiles] + octetOrders - 1) / octetOrders }

// wordAt returns how many bytes into its row a word lies.
func wordAt(word int) uint16 {
	if cpu.IsBigEndian {
		word ^= 1
	}
	return uint16(4 * word)
}

// twist rearranges the bits of a word, by one look-up for each of its bytes.
type twist [3][256]uint32

// twists holds, at i*wordTiles+j, the twist for moving the ith of the first four tiles to place j among them.
type twists [wordTiles * wordTiles]twist

// A carry says which word of one row becomes which word of another, and with which twist. The words are given as
// byte offsets, by wordAt.
type carry struct{ from, to, twist uint16 }

// shuffle is what moving one tile over some others does to a row.
type shuffle struct{ plain, twisted []carry }

// shuffles has the shuffle for moving the tile in place i to place j, at
// i*MaxTiles+j.
type shuffles struct {
	moves  [MaxTiles * MaxTiles]shuffle
	twists *twists
}

// reorder moves the tile in place i to place j, and closes up the others.
func reorder(places []uint8, i, j uint8) {
	for t, place := range places {
		switch {
		case place == i:
			places[t] = j
		case i < place && place <= j:
			places[t]--
		case j <= place && place < i:
			places[t]++
		}
	}
}

func newShuffles(ctx context.Context, tiles int) (*shuffles, error) {
	inWord := min(tiles, wordTiles)
	s := &shuffles{twists: newTwists(inWord)}
	before, after := make([]uint8, tiles), make([]uint8, tiles)
	for word := range max(1, factorial[tiles]/wordOrders) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		unrankOrder(word*wordOrders, before)
		for t, i := range before {
			for j := range uint8(tiles) {
				copy(after, before)
				reorder(after, i, j)
				c := carry{from: wordAt(word), to: wordAt(rankOrder(after) / wordOrders)}
				move := &s.moves[i*MaxTiles+j]
				if a, b := placeAmong(before[:inWord], before[t]), placeAmong(after[:inWord], j); t < inWord && a != b {
					c.twist = a*wordTiles + b
					move.twisted = append(move.twisted, c)
				} else {
					move.plain = append(move.plain, c)
				}
			}
		}
	}
	return s, nil
}

// placeAmong counts the places that come before the given one.
func placeAmong(places []uint8, place uint8) (n uint16) {
	for _, p := range places {
		if p < place {
			n++
		}
	}
	return n
}

func newTwists(tiles int) *twists {
	ts := new(twists)
	places := make([]uint8, tiles)
	for i := range uint8(tiles) {
		for j := range uint8(tiles) {
			for code := range factorial[tiles] {
				unrankOrder(code, places)
				reorder(places, i, j)
				moved := uint32(1) << rankOrder(places)
				lookUp := &ts[i*wordTiles+j][code/8]
				for b := range lookUp {
					lookUp[b] |= moved * uint32(b>>(code%8)&1)
				}
			}
		}
	}
	return ts
}

// shuffleOf returns the number of the shuffle for moving a tile of a set from one
// cell to another.
func shuffleOf(set cells, from, to int) uint32 {
	i, j := set.before(from), (set ^ 1<<from).before(to)
	if i == j {
		return 0
	}
	return uint32(i*MaxTiles + j)
}

// unite adds the orders of src to dst.
func unite(dst, src []octet) {
	dst = dst[:len(src)]
	for i := range src {
		d, s := &dst[i], &src[i]
		d[0] |= s[0]
		d[1] |= s[1]
		d[2] |= s[2]
		d[3] |= s[3]
	}
}

// spread adds to dst the orders of src after the move with the given number.
func (s *shuffles) spread(dst, src []octet, move uint32) {
	if move == 0 { // the order stays as it is
		unite(dst, src)
		return
	}
	// The carries were made for rows of this length, so nothing below checks an index.
	to, from := unsafe.Pointer(&dst[0]), unsafe.Pointer(&src[:len(dst)][0])
	word := func(row unsafe.Pointer, at uint16) *uint32 { return (*uint32)(unsafe.Add(row, at)) }
	m, ts := &s.moves[move], s.twists
	for _, c := range m.plain {
		*word(to, c.to) |= *word(from, c.from)
	}
	for _, c := range m.twisted {
		w, t := *word(from, c.from), &ts[c.twist%uint16(len(ts))]
		*word(to, c.to) |= t[0][uint8(w)] | t[1][uint8(w>>8)] | t[2][uint8(w>>16)]
	}
}
