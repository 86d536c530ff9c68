package cluster

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// conn is a NATS connection that reconnects by itself, and never gives up.
type conn struct {
	*nats.Conn
	js     jetstream.JetStream // whose requests wait for replyTime, unless their context has a deadline
	server string              // the server's URL for messages, with no credentials in it
	note   noter
	said   sync.Map                  // the topics that noteOnce has seen
	back   atomic.Pointer[time.Time] // when it last connected
	closed chan struct{}
}

var (
	errUnreachable = errors.New("no server answers")
	errClosed      = errors.New("the server has closed the connection for good; see its log, and run the command again")
)

// dial connects to an existing server.
func (a *access) dial(role string, note noter) (*conn, error) {
	server, err := a.servers()
	if err != nil {
		return nil, err
	}
	options, err := a.options()
	if err != nil {
		return nil, err
	}
	return connect(a.url, server, role, note, options...)
}

func connect(url, server, role string, note noter, options ...nats.Option) (*conn, error) {
	c := &conn{server: server, note: note, closed: make(chan struct{})}
	c.back.Store(new(time.Now()))
	var err error
	c.Conn, err = nats.Connect(url, append(options,
		nats.Name("slide-cluster "+role), nats.Timeout(2*replyTime),
		// By default a client gives up after 60 tries, and notices a dead link in minutes.
		nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(), nats.PingInterval(5*heartbeat), nats.MaxPingsOutstanding(3),
		nats.ReconnectWait(heartbeat/4), nats.ReconnectJitter(heartbeat/4, heartbeat/2),
		nats.DisconnectErrHandler(func(nc *nats.Conn, _ error) {
			if !nc.IsClosed() {
				note("lost the server at %s; trying again until it is back", server)
			}
		}),
		nats.ReconnectHandler(func(*nats.Conn) {
			c.back.Store(new(time.Now()))
			note("connected again")
		}),
		nats.ClosedHandler(func(*nats.Conn) { close(c.closed) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if errors.Is(err, nats.ErrPermissionViolation) {
				c.noteOnce("permissions", "%v; allow this user the subjects slide.>, _INBOX.>, $JS.API.> and $JS.ACK.>", err)
			} else {
				c.noteOnce(err.Error(), "%s: %v", server, err)
			}
		}),
	)...)
	if err != nil {
		return nil, explain(server, err)
	}
	c.js, err = jetstream.New(c.Conn, jetstream.WithDefaultTimeout(replyTime))
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// explain turns a failure to connect into an error that names the cause and the flags to check.
func explain(server string, err error) error {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case errors.Is(err, nats.ErrAuthorization), errors.Is(err, nats.ErrAuthExpired), errors.Is(err, nats.ErrAuthRevoked):
		return fmt.Errorf("the server at %s refused the login; "+
			"give it what it asks for with --token, --user and --password, --creds or --nkey", server)
	case untrusted:
		return fmt.Errorf("the server at %s is not trusted (%w); name its certificate authority with --tlsca", server, err)
	case isUnreachable(err):
		return fmt.Errorf("%w at %s; start one there, or check --nats", errUnreachable, server)
	case strings.Contains(err.Error(), "tls"), errors.Is(err, nats.ErrSecureConnWanted):
		return fmt.Errorf("TLS with the server at %s failed (%w); check --tlscert, --tlskey, --tlsca and --tlsfirst", server, err)
	}
	return fmt.Errorf("cannot connect to %s (%w); check --nats and the credentials", server, err)
}

// isUnreachable reports whether a failure to connect means that no server is there yet. That
// includes a port that accepts and then closes, as a proxy or a tunnel does with nothing behind it.
func isUnreachable(err error) bool {
	// These two are how a server, or a proxy for it, refuses a client's certificate. The NATS
	// client marks the second in its text alone.
	op, ok := errors.AsType[*net.OpError](err)
	tlsAlert := ok && (op.Op == "remote error" || op.Op == "local error")
	if tlsAlert || strings.Contains(err.Error(), "after TLS handshake") {
		return false
	}
	_, network := errors.AsType[net.Error](err)
	return network || errors.Is(err, nats.ErrNoServers) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// noteOnce gives only the first note on a topic.
func (c *conn) noteOnce(topic, format string, args ...any) {
	if _, said := c.said.LoadOrStore(topic, true); !said {
		c.note(format, args...)
	}
}

// silence returns how long a peer, last heard at some time, has been silent. It counts only from
// the last reconnection, because nobody can be heard while this connection is down.
func (c *conn) silence(since time.Time) time.Duration {
	if !c.IsConnected() {
		return 0
	}
	return min(time.Since(since), time.Since(*c.back.Load()))
}

// ask sends a request, and waits up to some time for the reply.
func (c *conn) ask(ctx context.Context, subject string, data []byte, wait time.Duration) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	reply, err := c.RequestWithContext(ctx, subject, data)
	if err != nil {
		return nil, err
	}
	return reply.Data, nil
}

// notify publishes a small message that may be lost.
func (c *conn) notify(subject string, m message) {
	if c.IsConnected() { // otherwise the client would buffer it, and send it when it is stale
		_ = c.Publish(subject, frame{version: ownVersion, body: marshal(m)}.bytes())
	}
}

// flushAndClose sends what is buffered, if that is quickly done, and closes the connection.
func (c *conn) flushAndClose() {
	if c.IsConnected() {
		_ = c.FlushTimeout(heartbeat)
	}
	c.Close()
}

func newID() string { return strings.ToLower(rand.Text()[:12]) }

// pause waits for a time. It returns false if ctx ends first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
