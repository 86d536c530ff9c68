package cli

import (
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
}

func searchNames() (algorithms, heuristics []string) {
	for _, m := range textbook.Methods() {
		algorithms = append(algorithms, string(m))
	}
	for _, h := range textbook.Heuristics() {
		heuristics = append(heuristics, h.Name)
	}
	return append([]string{report.OwnSearch}, algorithms...), append([]string{report.OwnSearch}, heuristics...)
}

const noConvention = "none"

// details are the flags that mean something only to a textbook search.
var details = []string{"convention", "counting", "weight", "order", "ties", "goal-test", "search", "mark", "trace"}

func addSearchFlags(f *flags, several bool) *searchFlags {
	s, set := &searchFlags{flags: f}, f.cmd.Flags()
	algorithms, heuristics := searchNames()
	which := "`NAME`: "
	if several {
		which = "comma-separated `NAMES` (default all): "
	}
	set.StringSliceVar(&s.algorithms, "algorithm", nil, which+strings.Join(algorithms, ", "))
	set.StringSliceVar(&s.heuristics, "heuristic", nil, which+strings.Join(heuristics[1:], ", "))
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

// standardiseNames replaces each name of an algorithm or heuristic by slide's name for it.
func (s *searchFlags) standardiseNames() {
	algorithms, heuristics := searchNames()
	for i, name := range s.algorithms {
		s.algorithms[i] = report.SearchName(name, algorithms)
	}
	for i, name := range s.heuristics {
		s.heuristics[i] = report.SearchName(name, heuristics)
	}
}

// searches returns the textbook searches that the flags ask for, which leaves out slide's own.
// They must be run within traced.
func (s *searchFlags) searches() (all []textbook.Search, err error) {
	algorithms, names := searchNames()
	var methods []textbook.Method
	var heuristics []textbook.Heuristic
	for _, name := range s.algorithms {
		err = errors.Join(err, report.Choose("algorithm", name, algorithms))
		if name != report.OwnSearch {
			methods = append(methods, textbook.Method(name))
		}
	}
	for _, name := range s.heuristics {
		err = errors.Join(err, report.Choose("heuristic", name, names))
		if name == report.OwnSearch {
			heuristics = append(heuristics, textbook.Manhattan)
		} else if i := slices.Index(names, name); i > 0 {
			heuristics = append(heuristics, textbook.Heuristics()[i-1])
		}
	}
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
		err = errors.Join(err, errors.New("--weight cannot be 0; use a positive number"))
	}
	if bad := s.check(); bad != nil {
		return nil, bad
	}
	if err := errors.Join(err, base.Validate()); err != nil {
		return nil, err
	}
	if s.trace != "" {
		base.Trace = s.tracer.Expansion
	}
	return report.Trials(methods, heuristics, base), nil
}

// one returns the algorithm for solve, which is nil for slide's own.
func (s *searchFlags) one(listsAll bool) (slide.Algorithm, error) {
	s.standardiseNames()
	if len(s.algorithms) > 1 || len(s.heuristics) > 1 {
		return nil, errors.New(`solve takes one algorithm and heuristic; "slide compare" takes several`)
	}
	if len(s.heuristics) == 0 {
		s.heuristics = []string{report.OwnSearch}
	}
	guided := s.heuristics[0] != report.OwnSearch
	if len(s.algorithms) == 0 && s.convention == string(textbook.Korf) {
		s.algorithms = []string{string(textbook.IDAStar)}
	} else if len(s.algorithms) == 0 && (guided || s.convention != noConvention) {
		s.algorithms = []string{string(textbook.AStar)}
	}
	own := len(s.algorithms) == 0 || s.algorithms[0] == report.OwnSearch
	method := textbook.Method(append(s.algorithms, "")[0])
	uninformed := slices.Contains(textbook.Methods(), method) && !method.Informed()
	switch i := slices.IndexFunc(details, s.cmd.Flags().Changed); {
	case own && i >= 0:
		return nil, fmt.Errorf("--%s is for the textbook searches; choose one with --algorithm", details[i])
	case guided && (own || uninformed):
		return nil, fmt.Errorf("--algorithm %s takes no --heuristic; use astar, idastar, rbfs, greedy or weighted", s.algorithms[0])
	case s.cmd.Flags().Changed("weight") && method != textbook.Weighted:
		return nil, errors.New("--weight is only for --algorithm weighted")
	case own:
		return nil, nil
	case listsAll:
		return nil, errors.New("only slide's own search finds all the shortest solutions; leave out --algorithm")
	}
	searches, err := s.searches()
	if err != nil {
		return nil, err
	}
	return searches[0], nil
}
