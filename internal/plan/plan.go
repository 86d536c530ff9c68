// Package plan remembers the way to the goal while a puzzle is played, for tiles and blocks alike.
//
// Every step can be undone, so a plan survives any move: one that follows it shortens it, and any
// other puts its own undoing in front. What is known is kept by position, and only improves.
package plan

import "sync"

// Rules are all that needs to be known of steps of type S. A step takes one piece one cell.
type Rules[S comparable] struct {
	Undo func(S) S
	// Joins reports whether the metric counts two steps in a row as part of one move.
	Joins func(first, second S) bool
}

// link is a plan as a list, whose tail it shares with the plans that it came from. Nil is the empty plan.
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

// Known is what is known of one position.
type Known[S comparable] struct {
	Found bool
	// Strayed says that a move has left the plan, and that no search has mended it since.
	Strayed bool
	// Bound is proven: no solution has fewer moves.
	Bound int
	plan  *link[S]
}

// Length returns the moves of the plan.
func (k Known[S]) Length() int { return k.plan.length() }

// Steps yields those of the plan, each with the moves that are left before it.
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
	trail   []hop[P, S] // from the start, with undoing as hops of their own
	history []int       // the places in the trail of the moves that stand
}

// NewBook starts at a position. Equal positions must have equal keys.
func NewBook[P any, S comparable](start P, key func(P) string, r Rules[S]) *Book[P, S] {
	return &Book[P, S]{rules: r, key: key, known: map[string]Known[S]{}, trail: []hop[P, S]{{to: start}}}
}

// Now returns the position, what is known of it, and its place in the game, for Learn.
func (b *Book[P, S]) Now() (position P, known Known[S], place int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	place = len(b.trail) - 1
	return b.trail[place].to, b.known[b.key(b.trail[place].to)], place
}

// Play makes a move, unless that fails. The move is given the position, and returns the next with its steps.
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

// Undo takes back the last move that stands, and reports whether there was one.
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

// Learn takes in the result of a search from a place that Now gave. The game may have moved on.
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

// carry brings what is known of the position before a hop to the one after it.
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
