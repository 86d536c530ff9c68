package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/slide/slide/internal/cli"
)

// The test binary is also the commands, when this variable says which.
const roleVariable = "SLIDE_TEST_ROLE"

func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "slide":
		os.Exit(cli.Slide().Main())
	case "slide-cluster":
		os.Exit(Program().Main())
	case "a later slide-cluster":
		ownVersion.search++
		os.Exit(Program().Main())
	}
	cache, err := os.MkdirTemp("", "slide-test-")
	if err != nil {
		panic(err)
	}
	for _, s := range new(access).settings() {
		_ = os.Unsetenv(s.variable)
	}
	// The second is for the folders of servers that are killed.
	_, _ = os.Setenv("SLIDE_CACHE", cache), os.Setenv("TMPDIR", cache)
	code := m.Run()
	_ = os.RemoveAll(cache)
	os.Exit(code)
}

// patience is far more than anything takes, even on a machine that is very busy.
const patience = 3 * time.Minute

// together runs scenarios all at once, however few the cores: they mostly wait for timeouts.
func together(t *testing.T, scenarios map[string]func(*testing.T)) {
	var all sync.WaitGroup
	for name, scenario := range scenarios {
		all.Go(func() { t.Run(name, scenario) })
	}
	all.Wait()
}

func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for began := time.Now(); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > patience {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// persist repeats a request that a busy server may answer too late.
func persist[T any](t *testing.T, request func(context.Context) (T, error)) (reply T) {
	t.Helper()
	eventually(t, "the server answers", func() bool {
		var err error
		reply, err = request(t.Context())
		return err == nil
	})
	return reply
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// transcript is text that is read while it is written.
type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (s *transcript) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *transcript) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}

func (s *transcript) note(format string, args ...any) { fmt.Fprintf(s, format+"\n", args...) }

func (s *transcript) await(t *testing.T, text string) {
	t.Helper()
	eventually(t, fmt.Sprintf("%q is said", text), func() bool { return strings.Contains(s.String(), text) })
}

// process is a run of a command, which ends with the test at the latest.
type process struct {
	cmd      *exec.Cmd
	out, err transcript
	ended    chan struct{}
}

// start takes leading words such as NAME=value for the environment.
func start(t *testing.T, role string, args ...string) *process {
	t.Helper()
	env := append(os.Environ(), roleVariable+"="+role, "GORACE=atexit_sleep_ms=0")
	for ; strings.Contains(args[0], "="); args = args[1:] {
		env = append(env, args[0])
	}
	p := &process{cmd: exec.Command(must(os.Executable()), args...), ended: make(chan struct{})}
	p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = env, &p.out, &p.err
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = p.cmd.Wait() // the exit code is read later
		close(p.ended)
	}()
	t.Cleanup(func() {
		p.kill()
		if t.Failed() || strings.Contains(p.err.String(), "DATA RACE") {
			t.Errorf("%s %q said:\n%s", role, args, &p.err)
		}
	})
	return p
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have ended
	<-p.ended
}

func (p *process) exits(t *testing.T, want int) *process {
	t.Helper()
	select {
	case <-p.ended:
	case <-time.After(patience):
		t.Fatal("a command does not end")
	}
	if got := p.cmd.ProcessState.ExitCode(); got != want {
		t.Fatalf("exit code %d, want %d", got, want)
	}
	return p
}

// answer is what must not depend on where a board was solved.
type answer struct {
	Board    string
	Solvable bool
	Length   int
	Optimal  bool
}

func (p *process) answers(t *testing.T) (answers []answer) {
	t.Helper()
	for line := range strings.Lines(p.out.String()) {
		var a answer
		if err := json.Unmarshal([]byte(line), &a); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		answers = append(answers, a)
	}
	return answers
}

func (p *process) answersLike(t *testing.T, want []answer) {
	t.Helper()
	if got := p.answers(t); len(got) == 0 || !slices.Equal(got, want) {
		t.Errorf("the answers are\n%v, want\n%v", got, want)
	}
}

// testServer is a NATS server on loopback, of the kind that a user would run.
type testServer struct {
	*server.Server
	options server.Options
	url     string
}

func serve(t *testing.T, options *server.Options) *testServer {
	t.Helper()
	s := &testServer{options: *options}
	s.options.Host, s.options.Port, s.options.NoSigs, s.options.NoLog = "127.0.0.1", server.RANDOM_PORT, true, true
	s.options.AuthTimeout, s.options.TLSTimeout = patience.Seconds(), patience.Seconds()
	s.up(t)
	s.options.Port = s.Addr().(*net.TCPAddr).Port
	s.url = "nats://" + s.Addr().String()
	return s
}

// serveJetStream starts a server whose queue lets nothing expire, so that it is only ever
// emptied by the workers and the coordinator.
func serveJetStream(t *testing.T) *testServer {
	s := serve(t, &server.Options{JetStream: true})
	config := queueConfig()
	config.MaxAge, config.Storage = 0, jetstream.MemoryStorage
	js := s.dial(t, new(transcript)).js
	persist(t, func(ctx context.Context) (jetstream.Stream, error) { return js.CreateStream(ctx, config) })
	return s
}

// testCluster is three servers with JetStream.
type testCluster []*testServer

func serveCluster(t *testing.T) (nodes testCluster) {
	// Each node must be given a route from the start, so a server without JetStream is the seed.
	cluster := server.ClusterOpts{Name: "test", Host: "127.0.0.1", Port: server.RANDOM_PORT}
	seed := serve(t, &server.Options{ServerName: "seed", Cluster: cluster})
	for i := range 3 {
		nodes = append(nodes, serve(t, &server.Options{
			ServerName: fmt.Sprint("node", i),
			JetStream:  true,
			Cluster:    cluster,
			Routes:     server.RoutesFromStr("nats://" + seed.ClusterAddr().String()),
		}))
	}
	nodes.find(t, func(s *testServer) bool { return len(s.JetStreamClusterPeers()) == 3 })
	return nodes
}

// find waits for a node to satisfy a condition, and returns it.
func (nodes testCluster) find(t *testing.T, is func(*testServer) bool) *testServer {
	found := -1
	eventually(t, "there is such a node", func() bool {
		found = slices.IndexFunc(nodes, is)
		return found >= 0
	})
	return nodes[found]
}

// asOne returns what a client dials to reach any of the nodes.
func (nodes testCluster) asOne() *testServer {
	var urls []string
	for _, node := range nodes {
		urls = append(urls, node.url)
	}
	return &testServer{url: strings.Join(urls, ",")}
}

// up starts the server with an empty store.
func (s *testServer) up(t *testing.T) {
	t.Helper()
	options := s.options.Clone()
	options.StoreDir = t.TempDir()
	s.Server = must(server.NewServer(options))
	s.Start()
	t.Cleanup(s.down)
	if !s.ReadyForConnections(patience) {
		t.Fatal("the server does not start")
	}
}

func (s *testServer) down() {
	s.Shutdown()
	s.WaitForShutdown()
}

func (s *testServer) dial(t *testing.T, notes *transcript) *conn {
	c := must((&access{url: s.url}).dial("test", notes.note))
	t.Cleanup(c.Close)
	return c
}

func (s *testServer) queueEmpties(t *testing.T) {
	t.Helper()
	c := s.dial(t, new(transcript))
	eventually(t, "the queue is empty", func() bool {
		stream, err := c.stream(context.Background())
		return err == nil && stream.CachedInfo().State.Msgs == 0
	})
}
