package engines

import (
	"time"

	"github.com/slide/slide/internal/schedule"
	"github.com/slide/slide/internal/tiles/dense"
	"github.com/slide/slide/internal/tiles/drift"
	"github.com/slide/slide/internal/tiles/general"
	"github.com/slide/slide/internal/tiles/pdb"
	"github.com/slide/slide/internal/tiles/pebble"
)

// This file lists the engines of each class of puzzle. Provers come first, and then improvers in the order
// of their turns.

type engine = schedule.Engine[general.Moves]

// A row says whether an engine suits the puzzle, and how to make it if so.
type row struct {
	suits  bool
	engine func() engine
}

// How long the provers work before any improver has a turn.
const (
	briefOpening = 200 * time.Microsecond // with no tables
	opening      = 4 * time.Millisecond   // with tables
	longOpening  = 30 * time.Millisecond  // with tables on up to smallCells, where a proof is as quick as a good beam
)

const (
	smallCells = 16
	// maxSearchedCells is the largest board for A*, which stores every board that it sees.
	maxSearchedCells = 2500
	// maxReassignedCells is the size past which it takes too long to assign the tiles again and again.
	maxReassignedCells = 2500
)

// runRows makes the engines that suit the puzzle, and has the scheduler run them.
func (r *run) runRows(opening time.Duration, rows []row) error {
	var engines []engine
	for _, row := range rows {
		if row.suits {
			engines = append(engines, row.engine())
		}
	}
	return r.Schedule(opening, engines...)
}

// solveOpen solves a puzzle with one gap, no walls, and tiles that all differ.
func (r *run) solveOpen() error {
	p, multi := r.puzzle, r.request.Multi
	tabled, err := r.startTabled()
	if err != nil || r.Over() {
		return err
	}
	box := p.Disorder()
	var (
		pushTables = multi && p.Cells() <= pdb.MaxMultiCells
		// A beam over the whole board does badly if the unsolved area is long and narrow, or is a few tiles that
		// are far apart, so sweeps run too. If the board is long and only two wide, a beam never wins.
		narrow = box.Cells() > sweptCells && min(box.W, box.H) <= sweptWidth
		sparse = box.Cells() > sweptCells && !narrow && p.Astray() < box.Cells()/4
		thin   = box.Cells() > 2*sweptCells && min(p.W, p.H) == 2 && !multi
	)
	first := briefOpening
	switch {
	case p.Cells() <= smallCells && (tabled != nil || pushTables && r.hasTables()):
		first = longOpening
	case tabled != nil:
		first = opening
	}
	return r.runRows(first, []row{
		{tabled != nil, tabled.engine},
		{tabled == nil && !multi, r.conflictProver},
		{pushTables, r.pushProver},
		{multi && !pushTables && p.Cells() <= maxSearchedCells, r.ordinaryAStar},

		{r.request.Mend, r.mendingGiven},
		{true, r.construction},
		// No beam could bring every tile home in the time.
		{!multi && !sparse && p.W >= drift.MinSide && time.Duration(p.Manhattan()) > r.Left()/beamStep*3/4, r.drifting},
		// Near the goal a single-tile solution is easy to find, and has few pushes to spare.
		{multi && !pushTables && p.Manhattan() < 2*p.Cells(), r.regrouping},
		{r.twoWay(box), r.backwardBeams},
		{!thin, r.forwardBeams},
		{narrow || sparse, r.sweeps},
		{thin || sparse, r.mending},
	})
}

// solveWalled solves a puzzle with walls, one gap, and tiles that all differ.
func (r *run) solveWalled() error {
	p, multi := r.puzzle, r.request.Multi
	room, small := dense.NewRoom(p.Floor(), p.Home)
	tables, cramped := small && !multi, p.Walls.Count() > p.Cells()/10
	return r.runRows(briefOpening, []row{
		{tables, func() engine { return r.denseProver(room) }},
		{!tables && p.Cells() <= maxSearchedCells, r.ordinaryAStar},

		{true, r.construction},
		{multi, r.regrouping},
		// On a cramped floor one direction is often much the easier.
		{cramped || p.Cells() <= 100, r.backwardBeams},
		{true, r.forwardBeams},
		{p.Cells() <= maxSearchedCells, r.mending},
	})
}

// solveGeneral solves a puzzle with like tiles, wildcards, several gaps or walls.
func (r *run) solveGeneral(p general.Puzzle) error {
	settled, ruling := p, pebble.Ruling{}
	if !p.Open() {
		settled, ruling = pebble.Settle(p)
	}
	solvable := ruling.Obstacle == pebble.None // otherwise only a search can tell
	var choices []choice
	enumerated := solvable && enumerable(p)
	if enumerated {
		choices = r.choices(p)
	}
	if len(choices) == 1 {
		return r.solveAs(p, choices[0].Puzzle)
	}
	wildcards, unique := 0, len(p.Unique())
	for _, kind := range p.Goal {
		if kind == general.Any {
			wildcards++
		}
	}
	var (
		// A* cannot be interrupted while it expands a node, which copies the board for each move of each gap.
		searchable = !enumerated && p.Cells() <= maxSearchedCells && p.Cells()*p.Gaps() <= 64*maxSearchedCells
		beamed     = solvable && p.Cells() > smallCells && p.Cells() <= maxReassignedCells
		// The goal is wildcards but for a few tiles that all differ.
		fewMatter = beamed && p.Open() && p.Gaps() == 1 && unique+wildcards+1 >= p.Cells() && unique <= min(wildcards, p.W+p.H)
		// The board is big, but seems to be only a few moves from the goal.
		near = searchable && solvable && p.Cells() > 36 && r.Lower < p.Cells()/2
	)
	return r.runRows(2*time.Millisecond, []row{
		{enumerated, func() engine { return r.enumeration(p, choices) }},
		{searchable, func() engine { return r.newAStar(p).engine() }},

		// Where very few tiles matter, placing every tile is good only for a first solution.
		{solvable, func() engine { return r.nearest(settled, fewMatter && unique < p.Cells()/3) }},
		{r.request.Multi && p.Cells() > smallCells, func() engine { return r.regroupingOf(Problem{General: &p}, p.Shape) }},
		{fewMatter, func() engine { return r.fetching(p) }},
		{beamed && !fewMatter && p.Choices() > 2, func() engine { return r.reassigning(settled) }},
		// These two need no assignment. Among walls one may lead to a very long solution, or not be known at all.
		{searchable && wildcards > 0 && !p.Open(), func() engine { return r.inStages(p) }},
		{searchable && (p.Cells() <= 36 || !solvable), func() engine { return r.weighted(p, 8) }},
		// Near the goal, an assignment may send like tiles the long way round.
		{near && !r.request.Multi, func() engine { return r.weighted(p, 2) }},
	})
}

// attempts returns an improver that cannot be paused, and all of whose time counts toward its share.
func (r *run) attempts(work func(slice time.Duration) error) engine {
	return engine{Restarts: true, Work: func(slice time.Duration) error {
		defer r.Account(r.Now(), 0, 0)
		return work(slice)
	}}
}
