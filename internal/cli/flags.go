package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
)

// flags are those that several commands share. Each command adds the ones it needs,
// and the rest stay at their defaults.
type flags struct {
	cmd  *cobra.Command
	kind *kind

	ask                puzzle.Ask // newJob fills in the time, the method and Progress
	size, time, format string
	screenshot         string // the file of --image, where that is a puzzle to read
	threads            int

	checks []func() error
}

// auto is the value of a flag that leaves the choice to slide.
const auto = "auto"

// require adds a check that the flags must pass before any work is done.
func (f *flags) require(check func() error) { f.checks = append(f.checks, check) }

func (f *flags) check() error {
	for _, check := range f.checks {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// choice adds a flag that takes one of some words, the first by default.
func (f *flags) choice(value *string, name, usage string, choices []string) {
	f.cmd.Flags().StringVar(value, name, choices[0], usage+": `"+strings.Join(choices, "|")+"`")
	f.complete(name, choices, cobra.ShellCompDirectiveNoFileComp)
	f.require(func() error { return report.Choose("--"+name, *value, choices) })
}

func (f *flags) complete(name string, words []string, directive cobra.ShellCompDirective) {
	// This fails only for a flag that does not exist.
	_ = f.cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, directive))
}

var goalNames = []string{"last", "first", "snail"}

func (f *flags) addGoal() {
	f.cmd.Flags().String("goal", "last", "the goal: `last|first|snail|BOARD|FILE`")
	f.complete("goal", goalNames, cobra.ShellCompDirectiveDefault)
}

// addReading adds the flags that say how the text of a puzzle is to be read.
func (f *flags) addReading() {
	if f.kind == blockKind {
		f.addBlockReading()
		return
	}
	f.addGoal()
	f.cmd.Flags().StringVar(&f.size, "size", "", "`WxH` of boards whose text does not show it")
	f.cmd.Flags().String("input", auto, "force the reading `NAME`: "+strings.Join(slide.Inputs(), ", "))
	f.complete("input", slide.Inputs(), cobra.ShellCompDirectiveNoFileComp)
	f.cmd.Flags().String("gap", "", "the `TOKEN` that marks the gap")
}

func (f *flags) addMetric() {
	if f.kind == blockKind {
		f.choice(new(string), "metric", "a move is one piece along any path, in a line, or one cell", puzzle.BlockMetrics)
	} else {
		f.choice(new(string), "metric", "a move slides one tile, or a run of them", []string{"single", "multi"})
	}
}

// addTime adds --time, with its usual help if usage is empty.
func (f *flags) addTime(usage string) {
	usual := "`LIMIT` for each " + f.kind.noun + ", such as 500ms or 2m; 0 is none (default 10s)"
	f.cmd.Flags().StringVar(&f.time, "time", "", cmp.Or(usage, usual))
}

// addSolving adds the flags that say what is to be searched for, and within which limits.
func (f *flags) addSolving() {
	f.addMetric()
	f.addTime("")
	f.cmd.Flags().BoolVar(&f.ask.Optimal, "optimal", false, "accept only a proven shortest answer; no time limit unless --time")
	f.cmd.Flags().IntVar(&f.ask.Effort, "effort", 0,
		fmt.Sprintf("a fixed amount of work, `1-%d`, in place of --time: repeatable answers", slide.MaxEffort))
	f.addResources()
}

func (f *flags) addResources() {
	f.cmd.Flags().IntVar(&f.threads, "threads", 0, "use `N` cores (default all)")
	f.cmd.Flags().String("memory", "", "`LIMIT` for tables and searches, such as 4GiB (default half of what is free)")
}

func (f *flags) addFormat(formats []string) { f.choice(&f.format, "format", "output", formats) }

const noMethod = "none"

func (f *flags) addMethod(usage string) {
	names := []string{noMethod}
	for _, m := range slide.Methods() {
		names = append(names, string(m))
	}
	f.choice(new(string), "method", usage, names)
}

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

// onlyFor returns an error if any of some flags is set where it does not apply. The purpose says where it would.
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
