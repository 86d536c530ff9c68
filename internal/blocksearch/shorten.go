package blocksearch

import (
	"cmp"
	"slices"
)

// A solution is shortened in the two ways of Nakhost and Müller (2010): by leaving moves out, and by
// searching the positions round about it.

// shorten offers a solution to the run. It then applies eliminate and shortcut in turn, offering each result, until
// they gain nothing. Width is how many positions each shortcut may search.
func (im *improver[K, B]) shorten(line []hop, width int) error {
	im.offer(line)
	for before := len(line) + 1; len(line) < before; {
		var err error
		before = len(line)
		line, err = im.eliminate(line)
		if err == nil {
			line, err = im.shortcut(line, width)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// eliminate tries the solution without each move in turn, skipping the later moves that have become illegal, and
// keeps the result if it still reaches the goal. It also tries replacing each move with one straight to where the
// same piece goes next.
func (im *improver[K, B]) eliminate(line []hop) ([]hop, error) {
	placings := im.start()
	pieces := make([]int, len(line))
	for i, m := range im.moves(line) {
		pieces[i] = m.Piece
	}
	k, taken := im.origin, im.taken(placings)
	var at []uint16
	var rest []hop
	var restPieces []int
	// works replays the line from the i'th move on, with that move sent to the placing first, and reports whether
	// that reaches the goal in fewer moves. It leaves those moves in rest. If first is where the piece already
	// stands, the move is left out.
	works := func(i int, first uint16) bool {
		k, taken := k, taken
		at, rest, restPieces = append(at[:0], placings...), rest[:0], restPieces[:0]
		for j := i; j < len(line) && !im.isGoal(k); j++ {
			h := hop{at[pieces[j]], line[j].to}
			if j == i {
				h.to = first
			}
			others := xor(taken, im.stands[h.from].covers)
			if _, ok := im.sweep(h, others); ok {
				k, taken, at[pieces[j]] = im.after(k, h), xor(others, im.stands[h.to].covers), h.to
				rest, restPieces = append(rest, h), append(restPieces, pieces[j])
			}
		}
		return im.isGoal(k) && i+len(rest) < len(line)
	}
	for i := 0; i < len(line); {
		if err := im.spend(8 * (len(line) - i)); err != nil {
			return nil, err
		}
		next := i + 1 + slices.Index(pieces[i+1:], pieces[i])
		if works(i, line[i].from) || next > i && works(i, line[next].to) {
			line, pieces = append(line[:i], rest...), append(pieces[:i], restPieces...)
			continue
		}
		h := line[i]
		k, taken, placings[pieces[i]] = im.after(k, h), xor(taken, xor(im.stands[h.from].covers, im.stands[h.to].covers)), h.to
		i++
	}
	im.offer(line)
	return line, nil
}

// shortcut returns the shortest solution that stays within a set of positions. The set has the positions on a line
// and on the best solution so far, and then their nearest neighbours, up to about width in all.
func (im *improver[K, B]) shortcut(line []hop, width int) ([]hop, error) {
	near := newTable[K, link](&im.account)
	defer near.release()
	if err := near.makeRoom(1 + len(line) + len(im.best)); err != nil {
		return nil, err
	}
	unseen := link{parent: -1}
	near.add(im.origin, link{})
	for _, line := range [][]hop{line, im.best} {
		k := im.origin
		for _, h := range line {
			k = im.after(k, h)
			near.add(k, unseen)
		}
	}
	expanded := 0
	for ; expanded < len(near.items) && len(near.items) < width; expanded++ {
		children, err := im.expand(near.items[expanded].key)
		if err := cmp.Or(err, near.makeRoom(len(children))); err != nil {
			return nil, err
		}
		for _, k := range children {
			near.add(k, unseen)
		}
	}
	im.seen += int64(len(near.items))

	// Search the set breadth-first from the start. The queue is chained through link.next.
	i, last := 0, 0
	for ; !im.isGoal(near.items[i].key); i = int(near.items[i].value.next) {
		children, err := im.expand(near.items[i].key)
		if err != nil {
			return nil, err
		}
		for _, k := range children {
			if j := near.find(k); j >= 0 && near.items[j].value == unseen {
				near.items[j].value.parent = int32(i)
				near.items[last].value.next, last = int32(j), j
			}
		}
	}
	line = im.lineTo(near, i)
	im.offer(line)
	if expanded == len(near.items) { // the set has every position, so the line is a shortest one
		im.run.Raise(len(line))
	}
	return line, nil
}
