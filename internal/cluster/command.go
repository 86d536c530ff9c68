package cluster

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/cli"
	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/report"
	"github.com/slide/slide/internal/tables/folder"
	"github.com/slide/slide/internal/tiles/engines"
)

// Program returns the program slide-cluster.
func Program() cli.Program {
	return cli.Hosted("slide-cluster", func(h cli.Host, root *cobra.Command) {
		root.Short = "Solve sliding puzzles on many machines"
		root.Long = `Slide-cluster is "slide solve" with the work shared among any number of
machines, through a NATS server of its own or of yours. Workers may come and go.

Exit codes: 0 solved, 1 unsolvable, 2 bad input or usage or no server,
3 no answer within the limits, 130 interrupted.`
		root.Example = `  export NATS_TOKEN=...                  # one secret, on every machine
  slide-cluster solve --listen :4222 --optimal boards.txt
  slide-cluster work --nats first:4222   # on each of the others`
		root.AddCommand(solveCommand(h), workCommand(h), statusCommand(h))
		keepSecrets(root)
	})
}

// solverFor returns a solver within a command's --threads and --memory.
func solverFor(h cli.Host, cmd *cobra.Command) (*engines.Solver, error) {
	threads, memory, err := h.Resources(cmd)
	if err != nil {
		return nil, err
	}
	if threads < 0 || threads > budget.MaxCores {
		return nil, fmt.Errorf("--threads cannot be %d; give the number of cores to use, or 0 for all", threads)
	}
	return engines.New(budget.NewResources(threads, memory), folder.Default()), nil
}

func workCommand(h cli.Host) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "work --nats URL",
		Short: "Lend this machine to the jobs on a server",
		Long: `Work does tasks for every job on a server until it is interrupted, and then hands
back what it has not finished. It builds or loads its own tables, and waits for
a server that is not up.`,
		Example:           `  slide-cluster work --nats nats://first:4222 --threads 8`,
		Args:              noArguments,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	var a access
	h.AddResources(cmd)
	a.addFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		solver, err := solverFor(h, cmd)
		err = errors.Join(err, a.resolve(cmd))
		if err != nil {
			return err
		}
		c, err := a.dial("worker", h.Note)
		if errors.Is(err, errUnreachable) {
			h.Note("%v; trying again until one does", err)
		}
		for errors.Is(err, errUnreachable) && pause(cmd.Context(), heartbeat/2) {
			c, err = a.dial("worker", h.Note)
		}
		if err != nil {
			return err
		}
		w := newWorker(c, solver)
		h.Note("worker %s has joined %s with %s and %s",
			w.id, c.server, phrase.Count(w.threads, "thread"), mem.Format(float64(w.memory)))
		return w.run(cmd.Context())
	}
	return cmd
}

func statusCommand(h cli.Host) *cobra.Command {
	cmd := &cobra.Command{
		Use:               "status --nats URL",
		Short:             "Show the jobs and workers on a server",
		Example:           `  slide-cluster status --nats nats://first:4222 --format json`,
		Args:              noArguments,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	formats := []string{"text", "json"}
	format := cmd.Flags().String("format", formats[0], "output: `text|json`")
	complete := cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc("format", complete) // fails only for a flag that does not exist
	var a access
	a.addFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := errors.Join(report.Choose("format", *format, formats), a.resolve(cmd)); err != nil {
			return err
		}
		c, err := a.dial("status", h.Note)
		if err != nil {
			return err
		}
		defer c.Close()
		s, err := c.survey(cmd.Context())
		if err != nil {
			return err
		}
		if *format == "text" {
			h.Printf("%v", s)
			return nil
		}
		line, err := json.Marshal(s)
		h.Printf("%s\n", line)
		return err
	}
	return cmd
}
