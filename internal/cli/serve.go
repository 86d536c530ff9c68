package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/pipe"
	"github.com/slide/slide/internal/service"
	"github.com/slide/slide/internal/web"
)

func (a *app) serveCommand() *cobra.Command {
	f := tileKind.flags(&cobra.Command{
		Use:   "serve",
		Short: "Solve and play in a browser",
		Long: `Serve runs a web page for entering, playing and solving puzzles, and a JSON API that
/api/v1/openapi.json describes. Only this machine can reach it unless --listen says
otherwise. It asks for no password.

With --stdio it listens nowhere. It reads the API's requests from standard input, a
JSON object a line, and writes their events and results to standard output.`,
		Example: "  slide serve\n  slide serve --listen 0.0.0.0:8080 --allow-host puzzles.example\n" +
			`  echo '{"id":1,"route":"solve","request":{"board":"1 2/0 3"}}' | slide serve --stdio`,
		Args: cobra.NoArgs,
	})
	var c service.Config
	set := f.cmd.Flags()
	listen := set.String("listen", "127.0.0.1:8080", "the `ADDRESS` to listen on, or only a port; port 0 is any free one")
	hosts := set.StringSlice("allow-host", nil, "also answer to these `NAMES`, and to pages from them")
	set.BoolVar(&c.Patient, "stdio", false, "answer on standard input and output, in place of HTTP")
	cancelAtEOF := set.Bool("cancel-at-eof", false, "with --stdio, cancel what is unfinished when the input ends")
	f.addTime("`LIMIT` on the time that a request may ask for (default 1m; none with --stdio)")
	set.IntVar(&c.Searches, "searches", 0, "run `N` searches at once (default one for each thread)")
	set.IntVar(&c.Queue, "queue", service.DefaultQueue, "let `N` more wait, and refuse the rest")
	f.addResources()
	f.cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if c.Patient && (set.Changed("listen") || set.Changed("allow-host") || set.Changed("queue")) {
			return errors.New("--listen, --allow-host and --queue are for HTTP; leave them out with --stdio")
		} else if !c.Patient && *cancelAtEOF {
			return errors.New("--cancel-at-eof is only for --stdio; add that, or leave it out")
		}
		api, err := a.newService(f, c)
		if err != nil {
			return err
		}
		// Go lets a busy goroutine run for 10 ms before the next has a turn, and a request needs
		// several turns. With a processor to spare, the system schedules it at once.
		runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), api.Busiest()+1))
		if c.Patient {
			return pipe.Serve(cmd.Context(), api, os.Stdin, os.Stdout, *cancelAtEOF)
		}
		return a.serveHTTP(cmd.Context(), api, *listen, *hosts)
	}
	return f.cmd
}

func (a *app) serveHTTP(ctx context.Context, api *service.Service, listen string, hosts []string) error {
	server, err := web.New(api, hosts)
	if err != nil {
		return err
	}
	l, err := net.Listen("tcp", listenAddress(listen))
	if err != nil {
		return fmt.Errorf("%w; give another --listen, such as 8081, or 0 for any free port", err)
	}
	address := *l.Addr().(*net.TCPAddr)
	if !address.IP.IsLoopback() {
		a.note("anyone who can reach this machine on port %d can use the server: it asks for no password", address.Port)
	}
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	a.printf("http://%v/\n", &address)
	a.flush()
	a.note("open that address in a browser; Ctrl-C stops the server")
	return server.Serve(ctx, l)
}

// newService completes a configuration from the shared flags.
func (a *app) newService(f *flags, c service.Config) (*service.Service, error) {
	memory, err := parseBytes(given(f.cmd, "memory"))
	if err != nil {
		return nil, err
	}
	mem.LimitProcess(memory)
	c.Time, err = parseTime(cmp.Or(f.time, service.DefaultTime.String()))
	switch {
	case err != nil:
		return nil, err
	case c.Patient && (f.time == "" || c.Time == 0):
		c.Time = budget.Forever
	case c.Time == 0:
		return nil, errors.New("a server needs a limit on time; give a long --time, such as 24h")
	}
	if c.Queue < 0 {
		return nil, errors.New("--queue cannot be negative; give 0 to let nothing wait")
	}
	c.Queue, c.Resources = cmp.Or(c.Queue, -1), budget.NewResources(f.threads, memory)
	c.Note = func(text string) { a.note("%s", text) }
	return service.New(c)
}

// listenAddress puts a bare port on loopback.
func listenAddress(text string) string {
	if _, err := strconv.Atoi(text); err == nil || text == "" {
		return "127.0.0.1:" + text
	}
	return text
}
