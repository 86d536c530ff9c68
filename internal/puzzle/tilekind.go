package puzzle

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/option"
)

// TileKind is the Kind of tiles. Its fields serve what only tiles have, such as tables and a census by size.
type TileKind struct {
	Solver *slide.Solver
	// Width and Height are 0 unless a size was given.
	Width, Height int
	// Goal and Metric are for the boards that state none of their own.
	Goal   slide.Goal
	Metric slide.Metric
	// Reading has the options with which boards are read.
	Reading []slide.Option

	goalGiven bool // the zero Goal is also "last"
	note      func(string)
}

// Tiles is [Solver.Kind] for a caller that serves only tiles.
func (s *Solver) Tiles(settings Settings) (k *TileKind, err error) {
	if settings.Kind != "" && settings.Kind != KindTiles {
		return nil, errors.New("this is only for tiles; use solve or generate for blocks")
	}
	if settings.Rules+settings.Along+settings.Gates+settings.GoalMeans != "" {
		return nil, errors.New(`rules, along, gates and goal_means are only for blocks; add "kind": "blocks", or leave them out`)
	}
	k = &TileKind{Solver: s.tiles, goalGiven: settings.Goal != "", note: s.note}
	if settings.Size != "" {
		k.Width, k.Height, err = slide.ParseSize(settings.Size)
		if err != nil {
			return nil, option.Errorf("{WithSize}: %w", err)
		}
	}
	k.Reading = []slide.Option{
		slide.WithSize(k.Width, k.Height), slide.WithGap(settings.Gap), slide.WithMemory(s.resources.Memory.Limit()),
	}
	if settings.Goal != "" {
		k.Goal, err = slide.ParseGoal(settings.Goal, k.Reading...)
		if err != nil {
			return nil, option.Errorf("{WithGoal}: %w", err)
		}
		k.Reading = append(k.Reading, slide.WithGoal(k.Goal))
	}
	if settings.Metric != "" {
		k.Metric, err = slide.ParseMetric(settings.Metric)
		k.Reading = append(k.Reading, slide.WithMetric(k.Metric))
	}
	if err == nil && settings.Input+settings.Gap != "" {
		k.Reading = append(k.Reading, slide.WithInput(settings.Input))
		_, err = slide.ParseGoal("last", k.Reading...) // refuses a bad option once, and not for each board
	}
	return k, err
}

// GoalBoard returns the goal as a board: of the size that was given, or of its own, or else 4x4.
func (k *TileKind) GoalBoard() (slide.Board, error) {
	goal, err := k.Goal.Board(k.Width, k.Height)
	if err != nil && k.Width == 0 {
		return k.Goal.Board(4, 4)
	}
	return goal, err
}

// Options returns the library's options for an Ask, with the kind's goal and metric. It leaves out From, Spelling and Key.
func (k *TileKind) Options(ask Ask) []slide.Option {
	options := append(make([]slide.Option, 0, 12),
		slide.WithGoal(k.Goal), slide.WithMetric(k.Metric), slide.WithTime(ask.Time), slide.WithEffort(ask.Effort),
		slide.WithMethod(ask.Method), slide.WithAlgorithm(ask.Algorithm))
	if ask.Optimal {
		options = append(options, slide.WithOptimal())
	}
	if ask.Iterations {
		options = append(options, slide.WithIterations())
	}
	if hear := ask.Progress; hear != nil {
		options = append(options, slide.WithProgress(func(news slide.Progress) {
			if news.Note != "" {
				k.note(news.Note)
				return
			}
			hear(Progress{Best: k.answerSoFar(news.Best), Left: news.Left, Table: news.Table, Built: news.Built})
		}))
	}
	return options
}

// answerSoFar returns the Answer for a solution that comes with no entry, or nil if it is of no board.
func (k *TileKind) answerSoFar(s slide.Solution) *Answer {
	if s.Start.Cells() == 0 {
		return nil
	}
	e := k.entry(slide.Entry{Board: s.Start, Goal: new(slide.GoalOf(s.Goal)), Metric: &s.Metric})
	return new(tileAnswer(e, &s, nil))
}

// entry converts one of the library's entries.
func (k *TileKind) entry(e slide.Entry) Entry {
	t := Tiles{Board: e.Board, goal: cmp.Or(e.Goal, &k.Goal), metric: cmp.Or(e.Metric, &k.Metric), kind: k}
	return Entry{ID: e.ID, Source: e.Source, Line: e.Line, Moves: e.Moves, Err: e.Err, tiles: t}
}

// TileEntry returns an entry of tiles as the library has it.
func TileEntry(e Entry) slide.Entry {
	t := &e.tiles
	return slide.Entry{
		Board: t.Board, Goal: t.goal, Metric: t.metric, ID: e.ID, Source: e.Source, Line: e.Line, Moves: e.Moves, Err: e.Err,
	}
}

// Read implements [Kind].
func (k *TileKind) Read(r io.Reader) iter.Seq[Entry] {
	return convert(slide.Read(r, k.Reading...), k.entry)
}

// ReadAttempts implements [Kind].
func (k *TileKind) ReadAttempts(r io.Reader) iter.Seq[Entry] {
	return convert(slide.ReadAttempts(r, k.Reading...), k.entry)
}

// Parse implements [Kind].
func (k *TileKind) Parse(text string) Entry {
	e := k.parse(text)
	if e.Err != nil {
		return e
	}
	t := &e.tiles
	target, err := t.goal.For(t.Board)
	e.Err = err
	if err == nil && t.HasOwnGoal() {
		// Records spell out even the usual goals, so give such a goal its name back.
		for i, usual := range usualGoals {
			if same, _ := usual.For(t.Board); same == target { // a goal that does not fit gives no board
				t.goal = &usualGoals[i]
				break
			}
		}
	}
	return e
}

// usualGoals are the goals that have a name.
var usualGoals = []slide.Goal{slide.GapLast(), slide.GapFirst(), slide.Snail()}

func (k *TileKind) parse(text string) Entry {
	// Most requests are one line of numbers, which is quicker to read if it is not taken for a list of records.
	if strings.Trim(text, "0123456789 /,[]") == "" {
		if b, err := slide.Parse(text, k.Reading...); err == nil && min(b.Width(), b.Height()) > 1 {
			return k.entry(slide.Entry{Board: b})
		}
	}
	return k.parseRecord(text)
}

// parseRecord reads one board, with the goal and the metric that its text gives, if any.
func (k *TileKind) parseRecord(text string) Entry {
	if e, one := Only(k.Read(strings.NewReader(text))); one {
		return e
	}
	b, err := slide.Parse(text, k.Reading...) // which says what is wrong with having several
	return k.entry(slide.Entry{Board: b, Err: err})
}

// Generate implements [Kind].
func (k *TileKind) Generate(ctx context.Context, o Order, ask Ask) iter.Seq[Entry] {
	goal, err := k.GoalBoard()
	if o.Walls != 0 || o.Pieces != 0 {
		err = errors.New(`walls and pieces are only for blocks; add "kind": "blocks", or draw the walls in the goal`)
	}
	if err != nil {
		return slices.Values([]Entry{{Err: err}})
	}
	options := append(k.Options(ask), o.tileOptions()...)
	boards := k.Solver.Scrambles(ctx, goal.Width(), goal.Height(), o.Count, options...)
	if o.All {
		boards = k.Solver.Boards(ctx, goal.Width(), goal.Height(), options...)
	}
	return func(yield func(Entry) bool) {
		boards(func(b slide.Board, err error) bool { return yield(k.entry(slide.Entry{Board: b, Err: err})) })
	}
}

func (o *Order) tileOptions() []slide.Option {
	options := []slide.Option{slide.WithSeed(o.Seed)}
	switch {
	case o.Lengths != nil:
		options = append(options, slide.WithDistances(o.Lengths.Least, o.Lengths.Most))
	case o.Walk != nil:
		options = append(options, slide.WithWalk(*o.Walk))
	case o.Unsolvable:
		options = append(options, slide.WithUnsolvable())
	}
	if o.Unique {
		options = append(options, slide.WithUnique())
	}
	if o.Exclude != nil {
		boards := convertAll(o.Exclude, func(e Entry) slide.Board { return e.tiles.Board })
		options = append(options, slide.WithExcluded(boards))
	}
	return options
}

// SolveList implements [Kind].
func (k *TileKind) SolveList(ctx context.Context, entries iter.Seq[Entry], ask Ask) iter.Seq2[*Answer, error] {
	return func(yield func(*Answer, error) bool) {
		boards, options := convert(entries, TileEntry), k.Options(ask)
		var solution slide.Solution // one of each serves the whole list
		var answer Answer
		take := func(a *slide.Answer) *Answer {
			solution = a.Solution
			answer = tileAnswer(k.entry(a.Entry), &solution, a.Err)
			return &answer
		}
		switch {
		case ask.Checkpoint != "":
			k.Solver.SolveCheckpointed(ctx, ask.Checkpoint, boards, options...)(func(a slide.Answer, err error) bool {
				return yield(take(&a), err)
			})
		case ask.BestMoves:
			k.Solver.BestMovesList(ctx, boards, options...)(func(a slide.Advised) bool {
				take(&a.Answer).Choices = tileChoices(a.Entry.Board, a.Choices, ask.Spelling, a.Err)
				return yield(&answer, nil)
			})
		case ask.Count:
			k.Solver.CountList(ctx, boards, options...)(func(a slide.Counted) bool {
				take(&a.Answer).Count = a.Count
				return yield(&answer, nil)
			})
		default:
			k.Solver.SolveList(ctx, boards, options...)(func(a slide.Answer) bool { return yield(take(&a), nil) })
		}
	}
}

// VerifyList implements [Kind].
func (k *TileKind) VerifyList(ctx context.Context, entries iter.Seq[Entry], ask Ask) iter.Seq[*Verdict] {
	options := append(k.Options(ask), spellingOption(ask.Spelling))
	if ask.Key != nil {
		options = append(options, slide.WithKey(convertAll(ask.Key, TileEntry)))
	}
	return convert(k.Solver.VerifyList(ctx, convert(entries, TileEntry), options...), func(g slide.Graded) *Verdict {
		return new(tileVerdict(ctx, k.entry(g.Entry), &g.Verdict, g.Err))
	})
}
