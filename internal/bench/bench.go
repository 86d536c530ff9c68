// Package bench measures the solver on seeded random boards, through its public API.
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/slide/slide"
)

// Case is some boards and how to solve them.
type Case struct {
	Name          string
	Width, Height int
	Boards        int
	Walk          int           // if not 0, each board is this many random moves from the goal
	Walls, Gaps   int           // if not 0, each board gets a random goal with this many walls and gaps
	Time          time.Duration // for each board; 0 asks for a proof
	Effort        int           // if not 0, the level of effort, in place of Time
	Metric        slide.Metric
	Goal          slide.Goal // of the boards that have none of their own
	// List solves the boards side by side. Otherwise each has all the threads.
	List bool
	// Entries, if not nil, take the place of the random boards. An entry's Moves may
	// give its known shortest length.
	Entries []slide.Entry
}

// Suite is a named group of cases.
type Suite struct {
	Name, About string
	Cases       []Case
}

// Suites are the built-in suites. The first Quick of them run by default.
var Suites = []Suite{
	{"nodes", "a node count that only a change to the search can alter", []Case{
		{Name: "4x4 at effort 3", Width: 4, Height: 4, Boards: 50, Effort: 3},
		{Name: "5x5 at effort 2", Width: 5, Height: 5, Boards: 3, Effort: 2},
		{Name: "8x8 at effort 2", Width: 8, Height: 8, Boards: 2, Effort: 2},
		{Name: "3x20 at effort 2", Width: 3, Height: 20, Boards: 1, Effort: 2},
		{Name: "5x5, 3 walls, at effort 2", Width: 5, Height: 5, Boards: 2, Walls: 3, Effort: 2},
	}},
	{"3x3", "a list of 8-puzzles", []Case{{Name: "3x3", Width: 3, Height: 3, Boards: 1_000_000, List: true}}},
	{"4x4", "a list of 15-puzzles", []Case{{Name: "4x4", Width: 4, Height: 4, Boards: 2000, List: true}}},
	{"5x5", "proofs of 24-puzzles, one at a time", []Case{{Name: "5x5 walks of 200", Width: 5, Height: 5, Boards: 10, Walk: 200}}},
	{"anytime", "solutions of big boards in a given time", []Case{
		timed(5, 5, 20, 100*time.Millisecond), timed(5, 5, 10, time.Second), timed(7, 7, 20, 50*time.Millisecond),
		timed(7, 7, 5, 10*time.Second), timed(10, 10, 3, 10*time.Second), timed(16, 16, 2, 10*time.Second),
		timed(30, 30, 1, 10*time.Second), timed(100, 100, 1, 10*time.Second), timed(256, 256, 1, 10*time.Second),
		timed(2, 50, 2, 10*time.Second), timed(3, 40, 2, 10*time.Second),
	}},
	{"walls", "the same with walls or a second gap", []Case{
		{Name: "6x6, 7 walls, in 1s", Width: 6, Height: 6, Boards: 20, Walls: 7, Time: time.Second},
		timed(8, 8, 5, time.Second),
		{Name: "8x8, 2 walls, in 1s", Width: 8, Height: 8, Boards: 5, Walls: 2, Time: time.Second},
		{Name: "8x8, 2 gaps, in 1s", Width: 8, Height: 8, Boards: 5, Gaps: 2, Time: time.Second},
		timed(16, 16, 3, time.Second),
		{Name: "16x16, 4 walls, in 1s", Width: 16, Height: 16, Boards: 3, Walls: 4, Time: time.Second},
		timed(30, 30, 1, 3*time.Second),
		{Name: "30x30, 6 walls, in 3s", Width: 30, Height: 30, Boards: 1, Walls: 6, Time: 3 * time.Second},
		{Name: "30x30, 2 gaps, in 3s", Width: 30, Height: 30, Boards: 1, Gaps: 2, Time: 3 * time.Second},
	}},
}

// Quick is how many of the first Suites take only seconds.
const Quick = 3

func timed(width, height, boards int, limit time.Duration) Case {
	return Case{Name: fmt.Sprintf("%dx%d in %v", width, height, limit), Width: width, Height: height, Boards: boards, Time: limit}
}

// Result is the measurements of one Case.
type Result struct {
	Case
	Tables  time.Duration // loading or building tables, before the solving
	Solving time.Duration
	First   time.Duration // the longest wait for a first solution, unless in a list
	Longest time.Duration // the most time that one board took
	Nodes   int64
	Proven  int
	// The sums over the boards of their solutions' lengths, their Manhattan distances,
	// and their known shortest lengths.
	Moves, Manhattan, Known int64
}

// ErrWrong says that a result contradicts a board's known shortest length.
var ErrWrong = errors.New("wrong result")

// Run measures a case. Its tables are made ready first, unless cold is true. The case's own settings override the options.
func Run(
	ctx context.Context, solver *slide.Solver, c Case, seed uint64, cold bool, options ...slide.Option,
) (r Result, err error) {
	r.Case = c
	if c.Entries == nil {
		r.Entries, err = c.scramble(ctx, solver, seed)
		if err != nil {
			return r, err
		}
	}
	r.Boards = len(r.Entries)
	options = append(options, slide.WithGoal(c.Goal), slide.WithMetric(c.Metric), slide.WithTime(c.Time), slide.WithEffort(c.Effort))
	began := time.Now()
	if !cold && c.Effort == 0 {
		if err := prepare(ctx, solver, r.Entries[0], options); err != nil {
			return r, err
		}
	}
	r.Tables, began = time.Since(began), time.Now()
	if c.List {
		for a := range solver.SolveList(ctx, slices.Values(r.Entries), options...) {
			if err := r.add(&a); err != nil {
				return r, err
			}
		}
	} else if err := r.oneByOne(ctx, solver, options); err != nil {
		return r, err
	}
	r.Solving = time.Since(began)
	for _, e := range r.Entries {
		distance, _ := e.Board.Manhattan(goalOf(e)) // the board was solved, so it matches its goal
		r.Manhattan += int64(distance)
	}
	return r, ctx.Err()
}

func goalOf(e slide.Entry) slide.Goal {
	if e.Goal != nil {
		return *e.Goal
	}
	return slide.GapLast()
}

func (c Case) scramble(ctx context.Context, solver *slide.Solver, seed uint64) (entries []slide.Entry, err error) {
	options := []slide.Option{slide.WithSeed(seed), slide.WithGoal(c.Goal)}
	for i := 0; i < c.Boards && c.Walls+c.Gaps > 0; i++ {
		goal, err := c.goal(rand.New(rand.NewPCG(seed, uint64(i))))
		if err != nil {
			return nil, err
		}
		b, err := slide.Scramble(ctx, 0, 0, slide.WithSeed(seed+uint64(i)), slide.WithGoal(goal))
		entries = append(entries, slide.Entry{Board: b, Goal: &goal})
		if err != nil || len(entries) == c.Boards {
			return entries, err
		}
	}
	if c.Walk > 0 {
		options = append(options, slide.WithWalk(c.Walk))
	}
	for b, err := range solver.Scrambles(ctx, c.Width, c.Height, c.Boards, options...) {
		if err != nil {
			return nil, err
		}
		entries = append(entries, slide.Entry{Board: b, Goal: &c.Goal})
	}
	return entries, nil
}

// goal returns the tiles in order, with the case's gaps on the last cells and its walls on random others.
func (c Case) goal(rng *rand.Rand) (slide.Goal, error) {
	tiles := make([]string, c.Width*c.Height) // all gaps
	numbered := len(tiles) - max(1, c.Gaps)
	for cell := range numbered {
		tiles[cell] = strconv.Itoa(cell + 1)
	}
	for _, cell := range rng.Perm(numbered)[:c.Walls] {
		tiles[cell] = slide.Wall
	}
	b, err := slide.NewLabelled(slices.Collect(slices.Chunk(tiles, c.Width)))
	return slide.GoalOf(b), err
}

// prepare readies the best tables that fit, for boards like the given one.
func prepare(ctx context.Context, solver *slide.Solver, e slide.Entry, options []slide.Option) error {
	err := solver.BuildTables(ctx, e.Board.Width(), e.Board.Height(), append(options, slide.WithGoal(goalOf(e)))...)
	if _, limited := errors.AsType[*slide.LimitError](err); limited || errors.Is(err, slide.ErrNoTables) {
		return nil
	}
	return err
}

func (r *Result) oneByOne(ctx context.Context, solver *slide.Solver, options []slide.Option) error {
	for _, e := range r.Entries {
		found := false
		first := slide.WithProgress(func(p slide.Progress) {
			if p.Best.Found && !found {
				found, r.First = true, max(r.First, p.Best.Elapsed)
			}
		})
		a := slide.Answer{Entry: e}
		goal, metric := slide.WithGoal(goalOf(e)), slide.WithMetric(*cmp.Or(e.Metric, &r.Metric))
		a.Solution, a.Err = solver.Solve(ctx, e.Board, append(options, goal, metric, first)...)
		if err := r.add(&a); err != nil {
			return err
		}
	}
	return nil
}

func (r *Result) add(a *slide.Answer) error {
	if a.Err != nil {
		return a.Err
	}
	s := &a.Solution
	r.Nodes, r.Moves, r.Longest = r.Nodes+s.Nodes, r.Moves+int64(s.Length), max(r.Longest, s.Elapsed)
	if s.Optimal {
		r.Proven++
	}
	if a.Entry.Moves == "" {
		return nil
	}
	if known, err := strconv.Atoi(a.Entry.Moves); err == nil {
		r.Known += int64(known)
		if known < s.LowerBound || known > s.Length {
			found := strconv.Itoa(s.LowerBound)
			if !s.Optimal {
				found += " to " + strconv.Itoa(s.Length)
			}
			return fmt.Errorf("%w: %v is said to take %d moves, not %s", ErrWrong, s.Start, known, found)
		}
	}
	return nil
}
