// Package cli is the slide command. It knows no rules of any puzzle: it turns flags
// into questions for package puzzle, and hands the answers to package report.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/slide/slide/internal/report"
	"github.com/slide/slide/internal/wiring"
)

// version is set by a release's build. Otherwise the module's version is shown.
var version string

// app is one run of the command.
type app struct {
	*console
	exit  int
	parts wiring.Parts // what slide-cluster gives the solver in place of its own parts
}

// raise records an exit code. The highest wins.
func (a *app) raise(code int) { a.exit = max(a.exit, code) }

// Program is a tree of commands that can be run or described.
type Program struct{ root func(*app) *cobra.Command }

// Slide returns the program slide.
func Slide() Program { return Program{(*app).root} }

// Commands returns the program's commands, for describing them.
func (p Program) Commands() *cobra.Command {
	root := p.root(&app{console: newConsole(func() {})})
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()
	return root
}

// Main runs the program on the process's arguments, and returns its exit code.
func (p Program) Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt kills
	ignoreBrokenPipe()
	// With a tiny heap, the garbage collector would run all the time during a long list. This ballast makes the
	// heap look bigger. Allocating it starts a collection, so a short run ends before that happens. Its pages
	// may become resident, so a run with little memory goes without.
	var ballast atomic.Pointer[[12 << 20]byte]
	defer runtime.KeepAlive(&ballast)
	defer time.AfterFunc(50*time.Millisecond, func() {
		if debug.SetMemoryLimit(-1) >= 64<<20 {
			ballast.Store(new([12 << 20]byte))
		}
	}).Stop()

	work, cancel := context.WithCancel(ctx)
	defer cancel()
	a := &app{console: newConsole(cancel)}
	restore, escapes := enableEscapes()
	defer restore()
	a.escapes = escapes
	root := p.root(a)
	root.SetArgs(shieldBoards(root, os.Args[1:]))
	err := root.ExecuteContext(work)
	if failed := a.close(); isBrokenPipe(failed) {
		return a.exit % report.ExitInterrupted // the reader has left, as head does, which is no interruption
	} else if failed != nil {
		err, a.exit = fmt.Errorf("the output is incomplete: %w", failed), 0
	}
	if ctx.Err() != nil {
		return report.ExitInterrupted
	}
	if err != nil {
		a.complain("%v", err)
		a.raise(report.ExitCode(err))
	}
	return a.exit
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "slide",
		Short: "Solve sliding puzzles",
		Long: `Slide solves sliding puzzles: the 8-puzzle, the 15-puzzle, and any other
rectangle and goal. It gives the best solution it can find in the time allowed,
and says whether that is proven shortest.

Exit codes: 0 solved, 1 unsolvable or a wrong solution, 2 bad input or usage,
3 no answer within the limits, 130 interrupted.`,
		Example:       `  slide solve "8 6 7/2 5 4/3 0 1"`,
		Version:       versionText(),
		SilenceErrors: true,
		SilenceUsage:  true,

		PersistentPreRunE: refuseClash,
	}
	root.SetVersionTemplate("slide {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
			flag := invalid.GetFlag()
			wanted := cmp.Or(valueKinds[flag.Value.Type()], "another value")
			return fmt.Errorf("--%s cannot be %.40q; give %s", flag.Name, invalid.GetValue(), wanted)
		}
		return fmt.Errorf("%w; see %q", err, cmd.CommandPath()+" --help")
	})
	root.PersistentFlags().BoolVarP(&a.quiet, "quiet", "q", false, "print no progress, notes or summary")
	cobra.EnableCommandSorting = false
	root.AddCommand(
		a.solveCommand(), a.checkCommand(), a.verifyCommand(), a.scrambleCommand(),
		a.compareCommand(), a.censusCommand(), a.drawCommand(), a.playCommand(), a.serveCommand(), siteCommand(),
		a.blocksCommand(), a.tablesCommand(), a.benchCommand(),
	)
	return root
}

// valueKinds says what to give a flag of each type, for the message about a bad value.
var valueKinds = map[string]string{
	"int": "a whole number", "uint64": "a whole number from 0 up", "float64": "a number", "bool": "true or false",
	"duration": "a time such as 300ms", "range": "a number, or a range such as 10-20",
}

// group returns a command that only holds others.
func group(use, short, long string, commands ...*cobra.Command) *cobra.Command {
	var names []string
	for _, c := range commands {
		names = append(names, c.Name())
	}
	cmd := &cobra.Command{Use: use, Short: short, Long: long, RunE: func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return cmd.Help()
		}
		return fmt.Errorf("%s has no command %q; use one of %s", cmd.CommandPath(), args[0], strings.Join(names, ", "))
	}}
	cmd.AddCommand(commands...)
	return cmd
}

func versionText() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return version
}

// shieldBoards keeps a board that starts with its gap, such as "-1 0 1 2", from
// being taken for a flag, by putting a space before it.
func shieldBoards(root *cobra.Command, args []string) []string {
	cmd, _, err := root.Find(args)
	if err != nil {
		return args
	}
	args = slices.Clone(args)
	for i := 0; i < len(args); i++ {
		name, long := strings.CutPrefix(args[i], "--")
		if flag := cmd.Flags().Lookup(name); long && flag != nil && flag.NoOptDefVal == "" {
			i++ // skip the flag's value
		} else if rest := strings.TrimLeft(args[i], "-"); rest != args[i] && rest != "" && !unicode.IsLetter(rune(rest[0])) {
			args[i] = " " + args[i]
		}
	}
	return args
}
