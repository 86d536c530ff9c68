package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/slide/slide/internal/cli"
	"github.com/slide/slide/internal/distribute"
)

// solving is "slide solve" with its tasks sent to workers.
type solving struct {
	host cli.Host
	access
	listen      string
	localWorker bool
}

func solveCommand(h cli.Host) *cobra.Command {
	cmd, s := h.Solve(), &solving{host: h}
	cmd.Long += `

Workers do the searching. Without --nats, solve starts a server and a worker of
its own, and says how others can join. --threads and --memory are that worker's.`
	cmd.Example = `  slide-cluster solve --optimal --checkpoint proof.ckpt board.txt
  slide-cluster solve --nats nats://first:4222 --format json boards.txt`
	cmd.Flags().StringVar(&s.listen, "listen", "",
		"`HOST:PORT` of the embedded server; beyond loopback it needs a token (default loopback, any port)")
	cmd.Flags().BoolVar(&s.localWorker, "local-worker", false, "work on this machine too (default true without --nats)")
	s.addFlags(cmd)
	solve := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if flag := unshared(cmd); flag != "" {
			h.Note("--%s cannot be shared out, so this machine works alone", flag)
			return solve(cmd, args)
		}
		return s.withExecutor(cmd, func(e *executor) error {
			h.SearchWith(distribute.Backend{Executor: e})
			return solve(cmd, args)
		})
	}
	return cmd
}

// unshared returns a flag that asks for a search which cannot be sent to workers, if one is set.
func unshared(cmd *cobra.Command) string {
	for _, flag := range []string{"all", "count-solutions", "algorithm", "heuristic"} {
		if !slices.Contains([]string{"false", "[]", "[auto]"}, strings.ToLower(cmd.Flag(flag).Value.String())) {
			return flag
		}
	}
	return ""
}

// chooseServer decides between an embedded server and an existing one.
func (s *solving) chooseServer(cmd *cobra.Command) error {
	if err := s.resolve(cmd); err != nil {
		return err
	}
	given := cmd.Flags().Changed
	if s.listen != "" {
		if given("nats") {
			return errors.New("--listen is for the embedded server and --nats for an existing one; give only one")
		}
		s.url = ""
	}
	if s.url != "" {
		return nil
	}
	for _, flag := range []string{"user", "password", "creds", "nkey"} {
		if given(flag) {
			return fmt.Errorf("the embedded server takes a token, not --%s; use --token, or name an existing server with --nats", flag)
		}
	}
	if s.cert == "" && (given("tlsca") || s.tlsFirst) {
		return errors.New("the embedded server needs a certificate for TLS; give --tlscert and --tlskey")
	}
	s.localWorker = s.localWorker || !given("local-worker")
	return nil
}

// withExecutor calls solve with a running job, and with the embedded server and the local worker
// if the flags ask for them. It stops them all afterwards.
func (s *solving) withExecutor(cmd *cobra.Command, solve func(*executor) error) (err error) {
	solver, err := solverFor(s.host, cmd)
	err = errors.Join(err, s.chooseServer(cmd))
	if err != nil {
		return err
	}
	dial, note := s.dial, s.host.Note
	if s.url == "" {
		e, err := startServer(s.listen, &s.access)
		if err != nil {
			return err
		}
		defer e.stop()
		dial = e.dial
		s.noteHowToJoin(e)
	}
	c, err := dial("coordinator", note)
	if err != nil {
		return err
	}
	job, err := startExecutor(cmd.Context(), c)
	if err != nil {
		return err
	}
	defer job.end(heartbeat)
	if s.localWorker {
		c, err := dial("worker", note)
		if err != nil {
			return err
		}
		ctx, stop := context.WithCancel(cmd.Context())
		var working sync.WaitGroup
		defer working.Wait()
		defer stop()
		working.Go(func() {
			if err := newWorker(c, solver).run(ctx); err != nil && ctx.Err() == nil {
				note("the local worker has stopped: %v", err)
			}
		})
	}
	return solve(job)
}

// noteHowToJoin says how to join an embedded server.
func (s *solving) noteHowToJoin(e *embedded) {
	who := "workers on this machine"
	if e.open {
		who = "workers"
	}
	if e.ownToken {
		s.host.Note("%s can join with: slide-cluster work --nats %s --token-file %s", who, e.url, e.tokenFile())
	} else {
		s.host.Note("%s, given the same token, can join with: slide-cluster work --nats %s", who, e.url)
	}
	if e.open && s.cert == "" {
		s.host.Note("the token and the boards travel unencrypted; on a network that you do not trust, add --tlscert and --tlskey")
	}
}
