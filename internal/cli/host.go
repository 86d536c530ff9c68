package cli

import (
	"cmp"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/tiles/engines"
)

// Host lends slide's console, flags and exit codes to another program, so that slide
// itself need not link what that program does.
type Host struct{ app *app }

// Hosted returns a program that borrows from slide through a Host. It calls build with slide's root
// command emptied of subcommands, so that build can give it help and subcommands of its own.
func Hosted(name string, build func(h Host, root *cobra.Command)) Program {
	return Program{func(a *app) *cobra.Command {
		root := a.root()
		root.ResetCommands()
		root.Use = name
		root.SetVersionTemplate(name + " {{.Version}}\n")
		build(Host{a}, root)
		return root
	}}
}

// Solve returns the command "slide solve".
func (h Host) Solve() *cobra.Command { return h.app.solveCommand() }

// SearchWith has a backend do the searches of [Host.Solve], in place of this machine.
func (h Host) SearchWith(b engines.Backend) { h.app.parts.Backend = b }

// Note prints a message on standard error, unless the user asked for quiet.
func (h Host) Note(format string, args ...any) { h.app.note(format, args...) }

// Printf prints a result on standard output.
func (h Host) Printf(format string, args ...any) { h.app.printf(format, args...) }

// AddResources gives a command the flags --threads and --memory.
func (Host) AddResources(cmd *cobra.Command) { (&flags{cmd: cmd}).addResources() }

// Resources returns what a command's --threads and --memory allow, and holds the process
// to that memory.
func (Host) Resources(cmd *cobra.Command) (threads int, memory int64, err error) {
	threads, _ = cmd.Flags().GetInt("threads") // AddResources has added it
	memory, err = parseBytes(given(cmd, "memory"))
	mem.LimitProcess(memory)
	return cmp.Or(threads, runtime.GOMAXPROCS(0)), cmp.Or(memory, budget.DefaultMemory()), err
}
