// Package plan remembers the way to the goal while a puzzle is played, for tiles and blocks alike.
//
// Every step can be undone, so a plan survives any move. A step that follows the plan is taken off its front,
// and for any other step, the step that undoes it is put in front. The best plan and lower bound are kept
// for each position that has been met, and they only improve.
package plan

import "sync"

// Rules say how a game's steps, of type S, are undone and counted. A step takes one piece one cell.
type Rules[S comparable] struct {
	// Undo returns the step that takes a step back.
	Undo func(S) S
	// Joins reports whether the metric counts two steps in a row as part of one move.
	Joins func(first, second S) bool
}

// A link is a plan as a linked list of steps, so that plans with the same ending share it. Nil is the empty plan.
type link[S any] struct {
	step  S
	next  *link[S]
	moves int // in the metric, from here to the goal
}

func (l *link[S]) length() int {
	if l == nil {
		return 0
	}
	return l.moves
}

func (r Rules[S]) prepend(step S, rest *link[S]) *link[S] {
	l := &link[S]{step, rest, rest.length() + 1}
	if rest != nil && r.Joins(step, rest.step) {
		l.moves--
	}
	return l
}

// Known is the best plan and lower bound of one position.
type Known[S comparable] struct {
	// Found says that there is a plan.
	Found bool
	// Strayed says that a move has left the plan, and that no search has looked for a shorter one since.
	Strayed bool
	// Bound is proven: no solution has fewer moves.
	Bound int
	plan  *link[S]
}

// Length returns the number of moves in the plan.
func (k Known[S]) Length() int { return k.plan.length() }

// Steps yields each step of the plan, with the number of moves to the goal, counting the one that it is part of.
func (k Known[S]) Steps(yield func(S, int) bool) {
	for l := k.plan; l != nil; l = l.next {
		if !yield(l.step, l.moves) {
			return
		}
	}
}

// List returns the steps of the plan.
func (k Known[S]) List() (steps []S) {
	for step := range k.Steps {
		steps = append(steps, step)
	}
	return steps
}

// hop is some steps that a player made, and the position that they led to.
type hop[P any, S comparable] struct {
	to    P
	steps []S
}

// A Book follows a game whose positions are of type P. It is safe for concurrent use.
type Book[P any, S comparable] struct {
	rules Rules[S]
	key   func(P) string

	mu      sync.Mutex
	known   map[string]Known[S]
	trail   []hop[P, S] // all that was played, in which each Undo is a further hop
	history []int       // the index in trail of each move that has not been undone
}

// NewBook returns a Book for a game that starts at a position. Positions must have equal keys just if they are equal.
func NewBook[P any, S comparable](start P, key func(P) string, r Rules[S]) *Book[P, S] {
	return &Book[P, S]{rules: r, key: key, known: map[string]Known[S]{}, trail: []hop[P, S]{{to: start}}}
}

// Now returns the current position, what is known of it, and the place in the game to give to Learn after a search.
func (b *Book[P, S]) Now() (position P, known Known[S], place int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	place = len(b.trail) - 1
	return b.trail[place].to, b.known[b.key(b.trail[place].to)], place
}

// Play calls move with the current position. Unless that fails, the game goes on to the position that it returns,
// by the steps that it returns.
func (b *Book[P, S]) Play(move func(P) (P, []S, error)) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	to, steps, err := move(b.trail[len(b.trail)-1].to)
	if err == nil {
		b.history, b.trail = append(b.history, len(b.trail)), append(b.trail, hop[P, S]{to, steps})
		b.carry(len(b.trail) - 1)
	}
	return err
}

// Undo takes back the last move that has not been undone, and reports whether there was one.
func (b *Book[P, S]) Undo() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.history) == 0 {
		return false
	}
	place := b.history[len(b.history)-1]
	made := b.trail[place].steps
	back := hop[P, S]{to: b.trail[place-1].to}
	for i := range made {
		back.steps = append(back.steps, b.rules.Undo(made[len(made)-1-i]))
	}
	b.history, b.trail = b.history[:len(b.history)-1], append(b.trail, back)
	b.carry(len(b.trail) - 1)
	return true
}

// Learn takes in the result of a search from a place that Now gave. If moves have been played since, it
// carries the result forward to the current position.
func (b *Book[P, S]) Learn(place int, found bool, steps []S, bound int) {
	k := Known[S]{Found: found, Bound: bound}
	for i := range steps {
		k.plan = b.rules.prepend(steps[len(steps)-1-i], k.plan)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.merge(b.trail[place].to, k)
	for place++; place < len(b.trail); place++ {
		b.carry(place)
	}
}

// carry works out a plan and a bound for the position after the hop at a place, from those of the position before it.
func (b *Book[P, S]) carry(place int) {
	k, steps := b.known[b.key(b.trail[place-1].to)], b.trail[place].steps
	planned := k.Length()
	for i, step := range steps {
		if i == 0 || !b.rules.Joins(steps[i-1], step) {
			k.Bound, planned = max(0, k.Bound-1), planned-1
		}
		if k.plan != nil && k.plan.step == step {
			k.plan = k.plan.next
		} else if k.Found {
			k.plan = b.rules.prepend(b.rules.Undo(step), k.plan)
		}
	}
	k.Strayed = k.Strayed || k.Found && k.Length() > planned
	b.merge(b.trail[place].to, k)
}

// merge keeps the higher bound and the shorter plan, of k and what was known of a position.
func (b *Book[P, S]) merge(position P, k Known[S]) {
	key := b.key(position)
	old := b.known[key]
	k.Bound = max(k.Bound, old.Bound)
	if old.Found && (!k.Found || old.Length() < k.Length() || old.Length() == k.Length() && !old.Strayed) {
		k.Found, k.plan, k.Strayed = true, old.plan, old.Strayed && k.Strayed
	}
	k.Strayed = k.Strayed && k.Length() > k.Bound
	b.known[key] = k
}
