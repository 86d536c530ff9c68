package puzzle

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/idastar"
)

// Labels are the distances of some boards from their goals: the lengths of their shortest solutions.
type Labels struct {
	// Distance has a number for each board.
	Distance []int32
	// After is empty unless Ask.BestMoves was given. It then has four numbers for each board: its distance after one
	// tile has slid up, down, left or right.
	After []int32
}

// These stand in Labels where there is no distance to give.
const (
	impossible = -1 // the board is unsolvable, or the move is illegal
	unproven   = -2 // a limit ended the search
)

// Label returns the Labels of some entries, which must have no errors. If ctx ends, the rest are marked as unproven.
func (k *TileKind) Label(ctx context.Context, entries []Entry, ask Ask) (Labels, error) {
	labels := Labels{Distance: slices.Repeat([]int32{unproven}, len(entries))}
	if ask.BestMoves {
		labels.After = slices.Repeat([]int32{impossible}, 4*len(entries))
		for i := range entries {
			b := entries[i].tiles.Board
			if len(b.Gaps()) > 1 {
				return Labels{}, errors.New("with several gaps a direction does not say which tile slides; ask for the distances alone")
			}
			for _, m := range b.Moves() {
				labels.After[4*i+int(m.Dir)] = unproven
			}
		}
	}
	ask.Optimal = true
	i := 0
	for a := range k.SolveList(ctx, slices.Values(entries), ask) { // the list's second value is only for a checkpoint's errors
		_, unsolvable := errors.AsType[*slide.UnsolvableError](a.Err)
		_, limited := errors.AsType[*slide.LimitError](a.Err)
		switch {
		case unsolvable:
			labels.Distance[i] = impossible
			if ask.BestMoves {
				copy(labels.After[4*i:], []int32{impossible, impossible, impossible, impossible})
			}
		case a.Err != nil && !limited && ctx.Err() == nil:
			return Labels{}, fmt.Errorf("%v: %w", a.Entry.tiles.Board, a.Err)
		case a.Optimal:
			labels.Distance[i] = int32(a.Length)
		}
		for _, choice := range a.Choices {
			if len(choice.Word) == 1 { // a longer word is a push of several tiles
				labels.After[4*i+strings.Index(directionLetters, choice.Word)] = int32(choice.Distance)
			}
		}
		i++
	}
	return labels, nil
}

// LookUp returns what Label would for an array of boards so small that one table has a shortest solution of each. It
// builds no Board and no Answer, which would take longer than the looking up. It reports false for bigger boards, and
// unless the goal and every board have the numbers from 0, once each.
func (k *TileKind) LookUp(a *Array, after bool) (labels Labels, ok bool) {
	shape := grid.Shape{W: a.Width, H: a.Height}
	if shape.Cells() > idastar.CompleteCells || shape.IsLine() {
		return Labels{}, false
	}
	homes := k.homes()
	if homes == nil {
		return Labels{}, false
	}
	multi := k.Metric == slide.Multi
	p := grid.Puzzle{Shape: shape, Tiles: make([]uint16, len(homes)), Home: int(homes[0])}
	table := idastar.CompleteFor(shape, p.Home, multi)
	distance := func(possible bool) int32 {
		if !possible {
			return impossible
		}
		return int32(table.Solve(p).Moves(multi))
	}
	for numbers := range a.numbers() {
		if !isPermutation(numbers) {
			return Labels{}, false
		}
		for cell, number := range numbers {
			p.Tiles[cell] = homes[number]
		}
		gap := slices.Index(numbers, 0)
		p.Gap = gap
		solvable := p.Solvable()
		labels.Distance = append(labels.Distance, distance(solvable))
		if !after {
			continue
		}
		for _, d := range grid.Dirs {
			from, legal := shape.Step(gap, d.Opposite())
			if !legal {
				from = gap
			}
			p.Tiles[gap], p.Tiles[from], p.Gap = p.Tiles[from], p.Tiles[gap], from
			labels.After = append(labels.After, distance(solvable && legal))
			p.Tiles[gap], p.Tiles[from] = p.Tiles[from], p.Tiles[gap]
		}
	}
	return labels, true
}

// homes returns the cell in which each number belongs, or nil unless the goal has a gap and the tiles from 1, once each.
func (k *TileKind) homes() []uint16 {
	goal, _ := k.GoalBoard() // an Array has been made for it
	labels, homes := goal.Tiles(), make([]uint16, goal.Cells())
	for number := range homes {
		label := strconv.Itoa(number)
		if number == 0 {
			label = slide.Gap
		}
		cell := slices.Index(labels, label)
		if cell < 0 {
			return nil
		}
		homes[number] = uint16(cell)
	}
	return homes
}

// isPermutation reports whether up to 63 numbers are those from 0, once each.
func isPermutation(numbers []uint16) bool {
	var seen uint64
	for _, number := range numbers {
		seen |= 1 << number
	}
	return seen == 1<<len(numbers)-1
}
