package kernel

import (
	"math/bits"
	"unsafe"

	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/tiles/pdb"
	"github.com/slide/slide/internal/tiles/prune"
)

// moveLists has, for each set of directions, a list of them in 16 bits each. moveCounts has the length of that
// list.
var moveLists, moveCounts = func() (lists [16]uint64, counts [16]uint8) {
	for set := range lists {
		for d := range uint64(4) {
			if set>>d&1 != 0 {
				lists[set] |= d << (16 * counts[set])
				counts[set]++
			}
		}
	}
	return lists, counts
}()

// spawn writes the children of n parents, and returns their number and greatest depth. It overwrites the parents'
// state words.
func spawn(b *board, transitions []uint32, s *scratch, children, parents *columns, n int) (made, deepest int) {
	for i, state := range parents[wordState][:n] {
		transition := transitions[state>>transitionShift]
		parents[wordState][i] = uint64(uint32(state)&^0xff) | uint64(prune.State(transition))<<transitionShift
		allowed := prune.Allowed(transition) & b.legal[state>>gapShift&63] & 15
		list, moves := moveLists[allowed]+uint64(i)*0x0004000400040004, s.moves[made:made+4]
		moves[0], moves[1], moves[2], moves[3] = uint16(list), uint16(list>>16), uint16(list>>32), uint16(list>>48)
		made += int(moveCounts[allowed])
		deepest = max(deepest, int(uint16(state>>depthShift))+1)
	}
	for i, m := range s.moves[:made:len(column{})] {
		parent, d := uint8(m>>2), uint64(m&3)
		state := parents[wordState][parent]
		gap, depth := state>>gapShift&0xff, state>>depthShift&0xffff
		to := gap + uint64(b.offsets[d])
		first, second := parents[wordPlaces][parent], parents[wordMorePlaces][parent]
		inFirst, inSecond := fieldsHolding(first, to), fieldsHolding(second, to)
		children[wordPlaces][i] = first ^ inFirst>>(fieldBits-1)*(gap^to)
		children[wordMorePlaces][i] = second ^ inSecond>>(fieldBits-1)*(gap^to)
		children[wordSlack][i] = parents[wordSlack][parent]
		children[wordValues][i] = parents[wordValues][parent]
		children[wordTrail][i] = parents[wordTrail][parent] | d<<(2*depth)
		children[wordState][i] = uint64(bits.LeadingZeros64(inFirst|inSecond>>1)) |
			((state ^ (gap^to)<<gapShift) + 1<<depthShift) | d<<transitionShift
	}
	return made, deepest
}

// fieldsHolding returns the top bit of each field of places that equals cell.
func fieldsHolding(places, cell uint64) uint64 {
	const top = eachField << (fieldBits - 1)
	const rest = top - eachField
	x := places ^ cell*eachField
	return ^(x&rest + rest | x) & top
}

// request finds the entries of n nodes in one layer, and has them fetched.
func request(_ *board, l *layer, s *scratch, nodes *columns, n int) {
	gather(l, s, nodes, n)
	locate(l, s, nodes, n)
	mem.Prefetch(s.addresses[:n])
}

// sift reads the entries that request fetched, moves to the front the nodes that still have slack in every sum,
// and returns their number.
func sift(b *board, l *layer, s *scratch, nodes *columns, n int) (kept int) {
	charge(l, s, nodes, n)
	for i, slack := range nodes[wordSlack][:n] {
		s.moves[kept&(4*MaxBatch-1)] = uint16(i)
		spent := b.guards &^ slack
		kept += int((spent|-spent)>>63 ^ 1)
	}
	for k, from := range s.moves[:kept:len(column{})] {
		i := from & (4*MaxBatch - 1)
		nodes[0][k], nodes[1][k], nodes[2][k] = nodes[0][i], nodes[1][i], nodes[2][i]
		nodes[3][k], nodes[4][k], nodes[5][k] = nodes[3][i], nodes[4][i], nodes[5][i]
	}
	return kept
}

// gather collects the places of the tiles in each node's changed slot, a byte
// each, and the set of them.
func gather(l *layer, s *scratch, nodes *columns, n int) {
	for i, state := range nodes[wordState][:n] {
		p := &l.plain[l.part[state&63]%maxParts]
		node := unsafe.Pointer(&nodes[wordPlaces][i])
		seen := func(t int) *seenCell {
			return &l.seen[*(*uint64)(unsafe.Add(node, p.offset[t]))>>(p.shift[t]&63)&31]
		}
		a, b, c := seen(0), seen(1), seen(2)
		places, set := a.cell|b.cell<<8|c.cell<<16, a.bit|b.bit|c.bit
		a, b, c = seen(3), seen(4), seen(5)
		places, set = places|a.cell<<24|b.cell<<32|c.cell<<40, set|a.bit|b.bit|c.bit
		if l.tiles > 6 {
			a, b = seen(6), seen(7)
			places, set = places|a.cell<<48|b.cell<<56, set|a.bit|b.bit
		}
		s.orders[i], s.addresses[i] = places|p.padding, uintptr(set)
	}
}

// locate turns the places and sets from gather into each entry's bit number and address.
func locate(l *layer, s *scratch, nodes *columns, n int) {
	pdb.RankOrders(s.orders[:n])
	for i, state := range nodes[wordState][:n] {
		part, set := l.part[state&63]%maxParts, s.addresses[i]
		p := &l.plain[part]
		rank := *(*uint32)(unsafe.Add(p.highRank, set>>lowCells*4)) + uint32(lowRank[set&lowMask])
		record := *(*uint64)(unsafe.Add(p.records, uintptr(rank)*8))
		row := record>>rowShift + record>>(l.domino[state>>gapShift&63]&63)&regionMask
		s.orders[i] = s.orders[i]*l.stride[part] + row
		s.addresses[i] = uintptr(s.orders[i]/8 + l.bits[part])
	}
}

// charge reads the entries, and takes a unit of slack from the sums that rose.
func charge(l *layer, s *scratch, nodes *columns, n int) {
	for i, state := range nodes[wordState][:n] {
		part := l.part[state&63] % maxParts
		table := l.plain[part].bits
		stored := uint64(*(*uint8)(unsafe.Add(table, s.addresses[i]-uintptr(table)))) >> (s.orders[i] & 7) & 1
		shift := l.value[part] & 63
		was := nodes[wordValues][i] >> shift
		differs := (stored ^ was>>1) & 1
		nodes[wordValues][i] ^= (differs<<1 | 1) << shift
		// Adding one changes the bit worth two exactly when the value was odd.
		nodes[wordSlack][i] -= l.sums[part] & ((differs^was)&1 - 1)
	}
}
