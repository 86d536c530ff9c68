package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/report"
	"github.com/slide/slide/textbook"
)

// searchFlags choose among the textbook searches.
type searchFlags struct {
	*flags
	algorithms, heuristics        []string
	weight                        float64
	order, ties, test, kind, mark string
	convention, counting          string
	trace                         string
	tracer                        report.Tracer
	searches                      []textbook.Search // those that the flags ask for, which must be run within traced
}

const noConvention = "none"

// details are the flags that mean something only to a textbook search.
var details = []string{"convention", "counting", "weight", "order", "ties", "goal-test", "search", "mark", "trace"}

func addSearchFlags(f *flags, several bool) *searchFlags {
	s, set := &searchFlags{flags: f}, f.cmd.Flags()
	algorithms, heuristics := report.SearchNames()
	which := "`NAME`: "
	if several {
		which = "comma-separated `NAMES` (default all): "
	}
	set.StringSliceVar(&s.algorithms, "algorithm", nil, which+strings.Join(algorithms, ", "))
	set.StringSliceVar(&s.heuristics, "heuristic", nil, which+strings.Join(heuristics, ", "))
	f.complete("algorithm", algorithms, cobra.ShellCompDirectiveNoFileComp)
	f.complete("heuristic", heuristics, cobra.ShellCompDirectiveNoFileComp)
	f.choice(&s.convention, "convention", "follow a source in the details that are not given",
		[]string{noConvention, "korf", "aima", "princeton"})
	set.Float64Var(&s.weight, "weight", 2, "the heuristic's `WEIGHT` in weighted search")
	set.StringVar(&s.order, "order", "UDLR", "the `ORDER` in which the gap's moves are tried")
	f.choice(&s.ties, "ties", "which of equal nodes goes first", []string{"fifo", "lifo", "deep", "shallow"})
	f.choice(&s.test, "goal-test", "when a node is tested", []string{"removal", "insertion"})
	f.choice(&s.kind, "search", "which repeats are dropped", []string{"auto", "graph", "no-cycles", "no-undo", "tree"})
	f.choice(&s.mark, "mark", "when graph search marks a board", []string{"insertion", "removal"})
	f.choice(&s.counting, "counting", "which nodes count as generated", []string{"all", "children", "kept", "visited"})
	set.StringVar(&s.trace, "trace", "", "write the expansions to `FILE`: Graphviz if it ends in .dot or .gv, else JSON lines")
	return s
}

// standardiseNames replaces each name of an algorithm or heuristic by slide's name for it, and refuses any that it does not know.
func (s *searchFlags) standardiseNames() error {
	algorithms, heuristics := report.SearchNames()
	return cmp.Or(
		report.Standardise("--algorithm", s.algorithms, algorithms),
		report.Standardise("--heuristic", s.heuristics, append(heuristics, report.OwnSearch)))
}

// listSearches sets the searches: those of the algorithms and heuristics, with the details that the other flags give.
func (s *searchFlags) listSearches() error {
	base := textbook.Search{
		Method: textbook.AStar, Weight: s.weight, Convention: textbook.Convention(strings.TrimPrefix(s.convention, noConvention)),
		Ties: textbook.Ties(given(s.cmd, "ties")), GoalTest: textbook.Moment(given(s.cmd, "goal-test")),
		Mark: textbook.Moment(given(s.cmd, "mark")), Counting: textbook.Counting(given(s.cmd, "counting")),
	}
	if s.kind != "auto" {
		base.Repeats = textbook.Repeats(s.kind)
	}
	if s.cmd.Flags().Changed("order") {
		base.Order = []slide.Direction{}
		for _, letter := range strings.ToUpper(s.order) {
			base.Order = append(base.Order, slide.Direction(strings.IndexRune("UDLR", letter)))
		}
	}
	if s.weight == 0 {
		return errors.New("--weight cannot be 0; use a positive number")
	}
	if s.trace != "" {
		base.Trace = s.tracer.Expansion
	}
	s.searches = report.Trials(s.algorithms, s.heuristics, base)
	return base.Validate()
}

// chooseSeveral checks the flags of compare, and sets the searches. Slide's own comes last.
func (s *searchFlags) chooseSeveral() error {
	algorithms, heuristics := report.SearchNames()
	if len(s.algorithms) == 0 {
		s.algorithms = algorithms
	}
	if len(s.heuristics) == 0 {
		s.heuristics = heuristics
	}
	if err := cmp.Or(s.standardiseNames(), s.listSearches()); err != nil {
		return err
	}
	informed := slices.ContainsFunc(s.searches, func(s textbook.Search) bool { return s.Method.Informed() })
	return cmp.Or(
		s.onlyFor(s.searches[0].Method != report.OwnSearch, "the textbook searches", details...),
		s.onlyFor(informed, "astar, idastar, rbfs, greedy and weighted", "heuristic"),
		s.onlyFor(slices.Contains(s.algorithms, string(textbook.Weighted)), "--algorithm weighted", "weight"))
}

// chooseOne checks the flags of solve, and sets the Ask's algorithm unless they ask for slide's own.
func (s *searchFlags) chooseOne(listsAll bool) error {
	if err := s.standardiseNames(); err != nil {
		return err
	}
	if len(s.heuristics) == 0 {
		s.heuristics = []string{report.OwnSearch}
	}
	guided := s.heuristics[0] != report.OwnSearch
	method := textbook.Method(report.OwnSearch)
	switch {
	case len(s.algorithms) > 1 || len(s.heuristics) > 1:
		return errors.New(`solve takes one algorithm and heuristic; "slide compare" takes several`)
	case len(s.algorithms) == 1:
		method = textbook.Method(s.algorithms[0])
	case s.convention == string(textbook.Korf):
		method = textbook.IDAStar
	case guided || s.convention != noConvention:
		method = textbook.AStar
	}
	own := method == report.OwnSearch
	switch i := slices.IndexFunc(details, s.cmd.Flags().Changed); {
	case own && i >= 0:
		return fmt.Errorf("--%s is for the textbook searches; choose one with --algorithm", details[i])
	case guided && !method.Informed():
		return fmt.Errorf("--algorithm %s takes no --heuristic; use astar, idastar, rbfs, greedy or weighted", method)
	case s.cmd.Flags().Changed("weight") && method != textbook.Weighted:
		return errors.New("--weight is only for --algorithm weighted")
	case own:
		return nil
	case listsAll:
		return errors.New("only slide's own search finds all the shortest solutions; leave out --algorithm")
	case slices.ContainsFunc([]string{"from", "best-moves", "method"}, s.isSet):
		return errors.New("--from, --best-moves and --method need slide's own search; leave out --algorithm")
	}
	s.algorithms = []string{string(method)}
	if err := s.listSearches(); err != nil {
		return err
	}
	s.ask.Algorithm = s.searches[0]
	return nil
}
