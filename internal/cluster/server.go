package cluster

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// embedded is a NATS server within this process.
type embedded struct {
	*server.Server
	url   string // the URL for workers to join
	token string
	// ownToken says that the user gave no token, so one was made up and written to tokenFile.
	ownToken bool
	store    string // a temporary folder that only its owner can enter
	open     bool   // whether other machines can connect
}

// startServer listens at an address, which is loopback and any free port if it is empty.
func startServer(listen string, a *access) (*embedded, error) {
	address, err := net.ResolveTCPAddr("tcp", cmp.Or(listen, "127.0.0.1:0"))
	if err != nil {
		return nil, errors.New("--listen is not an address of this machine; write it like 127.0.0.1:4222, or :4222 for every interface")
	}
	e := &embedded{token: a.token, open: !address.IP.IsLoopback()}
	if e.open && a.token == "" {
		return nil, fmt.Errorf("listening on %s would let anyone in; "+
			"set NATS_TOKEN to a long random secret, here and on each worker", listen)
	}
	if a.token == "" {
		e.token, e.ownToken = rand.Text(), true
	}
	options := &server.Options{
		Host: "0.0.0.0", Port: cmp.Or(address.Port, server.RANDOM_PORT), Authorization: e.token, NoSigs: true, NoLog: true,
		JetStream: true, JetStreamMaxMemory: 2 * maxQueue, JetStreamMaxStore: 2 * maxQueue,
		// The default of two seconds is short for a machine whose cores are all searching.
		AuthTimeout: 10, TLSTimeout: 10,
	}
	if address.IP != nil {
		options.Host = address.IP.String()
	}
	scheme := "nats"
	if a.cert != "" {
		scheme, options.TLSHandshakeFirst, options.TLSVerify = "tls", a.tlsFirst, a.ca != ""
		files := server.TLSConfigOpts{CertFile: a.cert, KeyFile: a.key, CaFile: a.ca, Verify: options.TLSVerify}
		options.TLSConfig, err = server.GenTLSConfig(&files)
		if err != nil {
			return nil, fmt.Errorf("the server cannot use its certificate (%w); check --tlscert, --tlskey and --tlsca", err)
		}
	}
	if err := e.launch(options); err != nil {
		return nil, err
	}
	host := options.Host
	if address.IP == nil || address.IP.IsUnspecified() {
		host, _ = os.Hostname()
	}
	e.url = scheme + "://" + net.JoinHostPort(cmp.Or(host, "localhost"), strconv.Itoa(e.Addr().(*net.TCPAddr).Port))
	return e, nil
}

func (e *embedded) launch(options *server.Options) (err error) {
	// JetStream wants a folder even for a stream in memory.
	e.store, err = os.MkdirTemp("", "slide-cluster-")
	if err != nil {
		return fmt.Errorf("the server has no folder (%w); set TMPDIR to one that can be written", err)
	}
	options.StoreDir = e.store
	if e.ownToken {
		err = os.WriteFile(e.tokenFile(), []byte(e.token+"\n"), 0o600)
	}
	if err == nil {
		e.Server, err = server.NewServer(options)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("the server cannot start: %w", err), os.RemoveAll(e.store))
	}
	failure := make(fatalLog, 1)
	e.SetLogger(failure, false, false)
	e.Start()
	for began := time.Now(); len(failure) == 0 && time.Since(began) < startTime; {
		if e.ReadyForConnections(heartbeat/10) && len(failure) == 0 {
			return nil
		}
	}
	e.stop()
	failure.Fatalf("it took too long")
	return fmt.Errorf("the server cannot start (%s); give --listen another address, or use a running server with --nats", <-failure)
}

func (e *embedded) tokenFile() string { return filepath.Join(e.store, "token") }

func (e *embedded) dial(role string, note noter) (*conn, error) {
	return connect("", e.url, role, note, nats.InProcessServer(e.Server), nats.Token(e.token))
}

func (e *embedded) stop() {
	e.Shutdown()
	e.WaitForShutdown()
	_ = os.RemoveAll(e.store) // at worst, a temporary folder is left behind
}

// fatalLog is a server's log that keeps only the first fatal error.
type fatalLog chan string

func (l fatalLog) Fatalf(format string, args ...any) {
	select {
	case l <- fmt.Sprintf(format, args...):
	default:
	}
}

func (fatalLog) Errorf(string, ...any)  {}
func (fatalLog) Warnf(string, ...any)   {}
func (fatalLog) Noticef(string, ...any) {}
func (fatalLog) Debugf(string, ...any)  {}
func (fatalLog) Tracef(string, ...any)  {}
