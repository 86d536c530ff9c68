package main

import (
	"math/rand/v2"

	"github.com/slide/slide/internal/tiles/beam"
	"github.com/slide/slide/internal/tiles/grid"
	"github.com/slide/slide/internal/tiles/score"
)

// A sampler makes groups with a network as it stands.
type sampler struct {
	*lesson
	network *score.Network
	rng     *rand.Rand
	hidden  []score.Row
	tally
}

// A tally counts beams, and adds up the moves and first distances of those that reached the goal.
type tally struct{ played, stalled, moves, manhattan int }

// patience is how many layers of a stall are sampled. They teach what a dead end costs, but many
// would crowd out the rest.
const patience = 96

// play runs a beam on a random board, and appends groups from along the way.
func (s *sampler) play(groups []group) []group {
	p := s.board(s.rng)
	if p.IsSolved() {
		return groups
	}
	layout := s.network.Lay(p)
	pilot := beam.NewPilot(layout, p, s.multi, s.width, nil)
	pilot.Patience = patience
	lookahead := beam.NewSearch(layout, score.Guide{Tilt: pilot.Tilt(), Urgency: make([]int32, layout.Span())}, s.multi, nil)
	for !pilot.Solved() && pilot.Advance(s.width, nil) {
		spacing := s.spacing
		if pilot.Manhattan/p.Cells() >= s.far { // there is less to learn so far out
			spacing *= 3
		}
		if s.rng.IntN(spacing) == 0 {
			groups = append(groups, s.sample(layout, pilot.Search, lookahead))
		}
	}
	s.played++
	if pilot.Solved() {
		s.moves, s.manhattan = s.moves+pilot.Depth(), s.manhattan+p.Manhattan()
	} else {
		s.stalled++
	}
	return groups
}

// sample makes a group of some of a beam's children.
func (s *sampler) sample(layout *score.Layout, from, lookahead *beam.Search) group {
	boards, residuals := make([]grid.Puzzle, groupBoards, groupBoards+1), [groupBoards + 1]int32{}
	for i := range boards {
		boards[i] = from.Puzzle(from.Sample(s.rng))
		residuals[i] = s.residual(lookahead, boards[i])
	}
	last := boards[groupBoards-1]
	astray := last.Astray()
	switch {
	case astray <= s.few:
		boards = append(boards, last.Goal())
	case last.Manhattan()/astray < s.far:
		boards = append(boards, lookahead.Puzzle(lookahead.Best()))
	}
	g := describe(layout, boards)
	for i := range g {
		g[i].target = g[i].score(s.network, &s.hidden) + residuals[i]
	}
	return g
}

// residual returns by how much a short beam finds a board's score too low: the moves that it
// makes, plus the change in score on the way to its best last board.
func (s *sampler) residual(lookahead *beam.Search, p grid.Puzzle) int32 {
	if p.IsSolved() {
		return 0
	}
	lookahead.Start(p, s.lookahead.width)
	for going := true; going && !lookahead.Solved() && lookahead.Depth() < s.lookahead.depth; {
		going = lookahead.Advance(s.lookahead.width, nil)
	}
	return int32(lookahead.Depth()*score.Move + lookahead.Best().Score)
}
