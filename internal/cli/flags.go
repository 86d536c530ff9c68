package cli

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/report"
)

// flags are those that several commands share. Each command adds the ones it needs,
// and the rest stay at their defaults.
type flags struct {
	cmd *cobra.Command

	goal, size, input, gap string
	metric, method         string
	time, memory           string
	optimal                bool
	effort, threads        int
	format, moves          string

	checks []func() error
}

// choice adds a flag that takes one of some words, the first by default.
func (f *flags) choice(value *string, name, usage string, choices []string) {
	f.cmd.Flags().StringVar(value, name, choices[0], usage+": `"+strings.Join(choices, "|")+"`")
	f.complete(name, choices, cobra.ShellCompDirectiveNoFileComp)
	f.checks = append(f.checks, func() error { return report.Choose(name, *value, choices) })
}

func (f *flags) complete(name string, words []string, directive cobra.ShellCompDirective) {
	// This fails only for a flag that does not exist.
	_ = f.cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, directive))
}

var goalNames = []string{"last", "first", "snail"}

func (f *flags) addGoal() {
	f.cmd.Flags().StringVar(&f.goal, "goal", "last", "the goal: `last|first|snail|BOARD|FILE`")
	f.complete("goal", goalNames, cobra.ShellCompDirectiveDefault)
}

func (f *flags) addReading() {
	f.addGoal()
	f.cmd.Flags().StringVar(&f.size, "size", "", "`WxH` of boards whose text does not show it")
	f.cmd.Flags().StringVar(&f.input, "input", "auto", "force the reading `NAME`: "+strings.Join(slide.Inputs(), ", "))
	f.complete("input", slide.Inputs(), cobra.ShellCompDirectiveNoFileComp)
	f.cmd.Flags().StringVar(&f.gap, "gap", "", "the `TOKEN` that marks the gap")
}

func (f *flags) addMetric() {
	f.choice(&f.metric, "metric", "a move slides one tile, or a run of them", []string{"single", "multi"})
}

func (f *flags) addTime() {
	f.cmd.Flags().StringVar(&f.time, "time", "", "`LIMIT` for each board, such as 500ms or 2m; 0 is none (default 10s)")
}

func (f *flags) addSolving() {
	f.addMetric()
	f.addTime()
	f.cmd.Flags().BoolVar(&f.optimal, "optimal", false, "accept only a proven shortest answer; no time limit unless --time")
	f.cmd.Flags().IntVar(&f.effort, "effort", 0, fmt.Sprintf("a fixed amount of work, `1-%d`, in place of --time: repeatable answers", slide.MaxEffort))
	f.addResources()
}

func (f *flags) addResources() {
	f.cmd.Flags().IntVar(&f.threads, "threads", 0, "use `N` cores (default all)")
	f.cmd.Flags().StringVar(&f.memory, "memory", "", "`LIMIT` for tables and searches, such as 4GiB (default half of what is free)")
}

func (f *flags) addFormat(formats []string) { f.choice(&f.format, "format", "output", formats) }

func (f *flags) addMoves(usage string) { f.choice(&f.moves, "moves", usage, report.Spellings) }

// isSet reports whether a flag was given, with another value than its default.
func (f *flags) isSet(name string) bool {
	flag := f.cmd.Flag(name)
	return flag != nil && flag.Changed && flag.Value.String() != flag.DefValue
}

// onlyOne returns an error if two of some flags are set.
func (f *flags) onlyOne(names ...string) error {
	set := slices.DeleteFunc(names, func(name string) bool { return !f.isSet(name) })
	if len(set) > 1 {
		return fmt.Errorf("--%s and --%s cannot go together; give only one", set[0], set[1])
	}
	return nil
}

// onlyFor returns an error if any of some flags is set though it would do nothing. The purpose says when it would.
func (f *flags) onlyFor(applies bool, purpose string, names ...string) error {
	if i := slices.IndexFunc(names, f.isSet); i >= 0 && !applies {
		return fmt.Errorf("--%s is only for %s; leave it out", names[i], purpose)
	}
	return nil
}

// sizeArgument lets an argument stand for --size.
func (f *flags) sizeArgument(args []string) error {
	if len(args) == 0 {
		return nil
	}
	if f.size != "" && f.size != args[0] {
		return fmt.Errorf("the size is given as both %s and %s; give only one", args[0], f.size)
	}
	f.size = args[0]
	_, _, err := slide.ParseSize(f.size)
	return err
}

// settings are the flags as the library wants them.
type settings struct {
	options       []slide.Option
	goal          slide.Goal
	metric        slide.Metric
	width, height int
	time          time.Duration // 0 for no limit
	memory        int64         // 0 for the default
	staged        bool          // a method is followed
}

func (f *flags) settings() (s settings, err error) {
	for _, check := range f.checks {
		if err := check(); err != nil {
			return s, err
		}
	}
	if f.size != "" {
		if s.width, s.height, err = slide.ParseSize(f.size); err != nil {
			return s, fmt.Errorf("--size: %w", err)
		}
	}
	s.options = []slide.Option{slide.WithSize(s.width, s.height), slide.WithGap(f.gap)}
	if s.goal, err = readGoal(f.goal, s.options); err != nil {
		return s, fmt.Errorf("--goal: %w", err)
	}
	if f.metric == slide.Multi.String() {
		s.metric = slide.Multi
	}
	if s.memory, err = parseBytes(f.memory); err != nil {
		return s, err
	}
	s.options = append(s.options, slide.WithInput(f.input), slide.WithEffort(f.effort), slide.WithThreads(f.threads), slide.WithMemory(s.memory))
	// A board's text may state a goal or a metric in place of the default, but not of one that was given.
	if f.cmd.Flags().Changed("goal") {
		s.options = append(s.options, slide.WithGoal(s.goal))
	}
	if f.cmd.Flags().Changed("metric") {
		s.options = append(s.options, slide.WithMetric(s.metric))
	}
	if f.method != "" && f.method != noMethod {
		s.options, s.staged = append(s.options, slide.WithMethod(slide.Method(f.method))), true
	}
	if s.time = slide.DefaultTime; f.optimal {
		s.options, s.time = append(s.options, slide.WithOptimal()), 0
	}
	if f.time != "" {
		s.time, err = parseTime(f.time)
		s.options = append(s.options, slide.WithTime(s.time))
	}
	return s, err
}

func readGoal(arg string, options []slide.Option) (slide.Goal, error) {
	if arg == "" {
		return slide.GapLast(), nil
	}
	if slices.Contains(goalNames, arg) {
		return slide.ParseGoal(arg)
	}
	text, err := readArgument(arg, 0, textCost)
	if err != nil {
		return slide.Goal{}, err
	}
	goal, err := slide.ParseGoal(text, options...)
	if _, missing := os.Stat(arg); err != nil && missing != nil && looksLikeFile(arg) {
		return goal, fmt.Errorf("%q is not last, first or snail, nor a board or a file", arg)
	}
	return goal, err
}

// parseTime reads a duration. A bare number is seconds.
func parseTime(text string) (time.Duration, error) {
	d, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		d, err = time.ParseDuration(text + "s")
	}
	if err != nil || d < 0 {
		return 0, fmt.Errorf("--time cannot be %q; write it like 500ms, 10s or 2h, or 0 for no limit", text)
	}
	return d, nil
}

// minMemory is the least that the program itself can be held to.
const minMemory = 1 << 20

// parseBytes reads an amount of memory. The empty text is 0.
func parseBytes(text string) (int64, error) {
	if text == "" || text == "0" {
		return 0, nil
	}
	bytes, err := strconv.ParseFloat(text, 64) // a bare number may have an exponent
	if err != nil {
		amount := strings.TrimSpace(text)
		if strings.TrimRight(amount, "kKmMgGtTpPeE") != amount {
			amount += "i" // humanize would take 4G for decimal
		}
		var whole uint64
		whole, err = humanize.ParseBytes(amount)
		bytes = float64(whole)
	}
	// humanize drops commas, which would make 1,5GiB ten times too much.
	if err != nil || strings.Contains(text, ",") || !(bytes >= minMemory && bytes < 1<<60) {
		return 0, fmt.Errorf("--memory cannot be %q; write it like 512MiB or 4GiB, and allow at least 1MiB", text)
	}
	return int64(bytes), nil
}
