package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
)

func (a *app) scrambleCommand() *cobra.Command {
	f := tileKind.flags(&cobra.Command{
		Use:   "scramble [WxH]",
		Short: "Make random boards",
		Long: `Scramble prints random boards, one a line, ready for slide solve. By default every
solvable board is as likely as any other. The formats json and csv carry the goal
along with each board, and any --metric.`,
		Example: `  slide scramble --size 4x4 --count 1000 --seed 1 | slide solve --format csv
  slide scramble --size 3x3 --distance 31`,
		Args: cobra.MaximumNArgs(1),
	})
	set := f.cmd.Flags()
	set.StringVar(&f.size, "size", "", "`WxH` of the boards (default 4x4, or the goal's)")
	f.addGoal()
	walk := set.Int("walk", 0, "make `N` random moves from the goal")
	distance := new(lengths)
	set.Var(distance, "distance", "make boards whose shortest solution has exactly `D` moves, or each of a range such as 10-20")
	o := f.addOrder([]string{"text", "grid", "json", "csv"})
	set.BoolVar(&o.Unsolvable, "unsolvable", false, "make boards that cannot reach the goal")
	set.BoolVar(&o.Unique, "unique", false, "make no board twice")
	set.BoolVar(&o.All, "all", false, "list every board at the --distance")
	set.StringArray("exclude", nil, "make none of the boards in `FILE`, which may be given again")
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if set.Changed("walk") {
			o.Walk = walk
		}
		if set.Changed("distance") {
			o.Lengths = (*puzzle.Range)(distance)
		}
		if err := cmp.Or(f.checkScramble(o), f.sizeArgument(args)); err != nil {
			return err
		}
		j, err := a.newJob(f)
		if err != nil {
			return err
		}
		earlier := *j.tiles()
		goal, err := earlier.GoalBoard()
		if err != nil {
			return err
		}
		earlier.Reading = []slide.Option{slide.WithGoal(slide.GoalOf(goal)), slide.WithSize(goal.Width(), goal.Height())}
		return j.generate(cmd.Context(), o, &earlier)
	}
	return f.cmd
}

// checkScramble refuses the flags of "slide scramble" that cannot go together.
func (f *flags) checkScramble(o *puzzle.Order) error {
	switch {
	case o.Walk != nil && o.Lengths != nil, o.Unsolvable && (o.Walk != nil || o.Lengths != nil):
		return errors.New("--walk, --distance and --unsolvable each make a different kind of board; give only one")
	case o.All && (o.Lengths == nil || f.cmd.Flags().Changed("count")):
		return errors.New("--all lists every board at a distance; give --distance, and no --count")
	}
	needsMetric := o.Lengths != nil || f.format == "json" || f.format == "csv"
	return cmp.Or(f.onlyOne("all", "seed"), f.onlyFor(needsMetric, "--distance, or the formats json and csv", "metric"))
}

func (a *app) blocksGenerate() *cobra.Command {
	f := blockKind.flags(&cobra.Command{
		Use:   "generate",
		Short: "Make levels that take a given number of moves",
		Long: `Generate prints random puzzles, one a line and easiest first, in which no piece is
needless. None can be reached from another, or from its mirror image. The formats
json and csv grade each one.`,
		Example: `  slide blocks generate --moves 5-25 --count 10 --seed 1 --format csv
  slide blocks generate --size 8x8 --walls 3 --pieces 16 --moves 15`,
		Args: cobra.NoArgs,
	})
	set := f.cmd.Flags()
	f.choice(new(string), "rules", "the game", []string{"rush-hour", "klotski"})
	moves := &lengths{20, 20}
	set.Var(moves, "moves", "shortest solutions have exactly `N` moves, or are spread over a range such as 5-40")
	set.StringVar(&f.size, "size", "", "`WxH` of the board, with sides of 4 to 12 (default 6x6, or 4x5 for klotski)")
	o := f.addOrder(report.RecordFormats)
	set.IntVar(&o.Walls, "walls", 0, "`N` cells are walls")
	set.IntVar(&o.Pieces, "pieces", 0, "exactly `N` pieces, even if some are needless (default as many as matter)")
	set.BoolVar(&o.UsualShapes, "usual-shapes", false, "for klotski, use no pieces of three cells, even if the usual ones run out")
	set.StringArray("exclude", nil, "repeat none of the puzzles in `FILE`, which may be given again")
	f.cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := f.onlyFor(given(cmd, "rules") == "klotski", "--rules klotski", "usual-shapes"); err != nil {
			return err
		}
		j, err := a.newJob(f)
		if err != nil {
			return err
		}
		earlier, err := j.solver.Kind(puzzle.Settings{Kind: puzzle.KindBlocks, Rules: cmd.Flag("rules").Value.String()})
		if err != nil {
			return err
		}
		o.Lengths, o.Progress = (*puzzle.Range)(moves), func(found int) { j.progress.done.Store(int64(found)) }
		return j.generate(cmd.Context(), o, earlier)
	}
	return f.cmd
}

// addOrder adds the flags that making tiles and making blocks share, and returns the Order that they fill in.
func (f *flags) addOrder(formats []string) *puzzle.Order {
	o := new(puzzle.Order)
	f.cmd.Flags().IntVar(&o.Count, "count", 1, "make `N` "+f.kind.noun+"s")
	f.cmd.Flags().Uint64Var(&o.Seed, "seed", 0, "a `NUMBER` that gives the same "+f.kind.noun+"s every time (default random)")
	f.addMetric()
	f.addTime("")
	f.addResources()
	f.addFormat(formats)
	return o
}

// generate prints the puzzles of an order. The files of --exclude are read as the kind earlier.
func (j *job) generate(ctx context.Context, o *puzzle.Order, earlier puzzle.Kind) error {
	if o.Count < 0 {
		return fmt.Errorf("--count cannot be %d; use 0 or more", o.Count)
	}
	paths, _ := j.cmd.Flags().GetStringArray("exclude") // both commands have the flag
	for _, path := range paths {
		entries, err := readAll(earlier, "--exclude", path)
		if err != nil {
			return err
		}
		o.Exclude = append(o.Exclude, entries...)
	}
	if !j.cmd.Flags().Changed("seed") {
		o.Seed = rand.Uint64()
	}
	if !o.All {
		j.progress.total = func() int64 { return int64(o.Count) }
	}
	defer j.showStatus(j.progress.text)()
	writer, seed := j.newWriter(), maphash.MakeSeed()
	if j.kind == tileKind && j.cmd.Flags().Changed("metric") {
		writer.Extra = []string{"metric"}
	}
	var hashes []uint64
	var e puzzle.Entry
	var number int64
	noteShapes := sync.OnceFunc(func() {
		j.note("the usual shapes gave out, so some puzzles have pieces of three cells; --usual-shapes allows none")
	})
	write := func() { writer.Generated(&e, nil) } // one closure for the whole list spares an allocation a puzzle
	for e = range j.puzzles.Generate(ctx, *o, j.ask) {
		if e.Err != nil {
			return e.Err
		}
		if tiles, ok := e.Puzzle().(*puzzle.Tiles); ok && len(hashes) < maxWatched {
			hashes = append(hashes, maphash.Comparable(seed, tiles.Board))
		}
		if b, ok := e.Puzzle().(*puzzle.Blocks); ok && hasUnusualShape(b.Board) {
			noteShapes()
		}
		number++
		j.progress.done.Store(number)
		if writer.WritesRecords() {
			e.ID = strconv.FormatInt(number, 10)
		}
		j.emit(write)
	}
	j.noteRepeats(hashes, o.Count)
	return nil
}

func hasUnusualShape(p blocks.Puzzle) bool {
	hasThreeCells := func(piece blocks.Piece) bool { return len(piece.Cells) == 3 }
	return p.Rules() == blocks.Klotski && slices.ContainsFunc(p.Pieces(), hasThreeCells)
}

// lengths is a flag that is one number, or a range.
type lengths puzzle.Range

func (l *lengths) Type() string { return "range" }

func (l *lengths) String() string {
	if l.Least == l.Most {
		return strconv.Itoa(l.Least)
	}
	return fmt.Sprint(l.Least, "-", l.Most)
}

func (l *lengths) Set(text string) (err error) {
	least, most, ranged := strings.Cut(strings.NewReplacer("..", "-", "–", "-", " ", "").Replace(text), "-")
	if !ranged || least == "" {
		least, most = text, text
	}
	l.Least, err = strconv.Atoi(least)
	if err == nil {
		l.Most, err = strconv.Atoi(most)
	}
	return err
}

// maxWatched is how many boards of a list are compared to see if it repeats itself. Their hashes take 2 MiB.
const maxWatched = 1 << 18

// noteRepeats says so if some boards of a list were the same, given the hashes of the first ones.
func (j *job) noteRepeats(hashes []uint64, count int) {
	slices.Sort(hashes)
	repeats := len(hashes) - len(slices.Compact(hashes))
	if repeats == 0 {
		return
	}
	boards := phrase.Count(repeats, "board")
	if count > len(hashes) {
		boards = "at least " + boards
	}
	j.flush()
	j.note("the list repeats itself, in %s of %s; --unique makes none twice", boards, phrase.Number(count))
}
