package cluster

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"io"
	"math/big"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"
)

const (
	secret    = "s3cr3t"
	easyBoard = "1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15"
)

func write(t *testing.T, data []byte) string {
	file := filepath.Join(t.TempDir(), "file")
	must(0, os.WriteFile(file, data, 0o600))
	return file
}

// certificate returns the files of one that is its own authority, for either end.
func certificate(t *testing.T) (cert, key string) {
	private := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true,
	}
	der := must(x509.CreateCertificate(rand.Reader, template, template, private.Public(), private))
	return write(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})),
		write(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(private))}))
}

// says runs the command to its end, and checks that it says one thing and no secret.
func says(t *testing.T, exit int, want string, args ...string) {
	t.Helper()
	start(t, "slide-cluster", args...).exits(t, exit).said(t, want)
}

func (p *process) said(t *testing.T, want string) {
	t.Helper()
	if text := p.out.String() + p.err.String(); !strings.Contains(text, want) || strings.Contains(text, secret) {
		t.Errorf("%q said %q, want %q and no secret", p.cmd.Args[1:], text, want)
	}
}

func TestAccess(t *testing.T) {
	t.Parallel()
	together(t, map[string]func(*testing.T){
		"a token and TLS":    tokenAndTLS,
		"a password":         password,
		"an nkey":            nkey,
		"a credentials file": credentialsFile,
		"mistakes":           mistakes,
		"stray secrets":      straySecrets,
		"a port that closes": portThatCloses,
		"spare commas":       spareCommas,
	})
}

func tokenAndTLS(t *testing.T) {
	cert, key := certificate(t)
	token, pair := "NATS_TOKEN="+secret, []string{"--tlscert", cert, "--tlskey", key, "--tlsca", cert}
	p := start(t, "slide-cluster",
		append([]string{token, "solve", "--listen=127.0.0.1:0", "--local-worker=false", easyBoard}, pair...)...)
	p.err.await(t, "waiting for a worker")
	url := "--nats=" + invitation.FindStringSubmatch(p.err.String())[1]

	says(t, 2, "--tlsca", token, "work", url)
	says(t, 2, url[len("--nats="):], token, "status", url, "--tlsca", cert)
	says(t, 2, "refused the login", append([]string{"work", url, "--token", secret + "x"}, pair...)...)
	says(t, 2, "refused the login", append([]string{"work", url}, pair...)...)
	says(t, 0, "0 workers", append([]string{token, "status", url}, pair...)...)
	w := start(t, "slide-cluster", "NATS_CERT="+cert, "NATS_KEY="+key, "NATS_CA="+cert, "work",
		strings.Replace(url, "//", "//"+secret+"@", 1))
	p.exits(t, 0).said(t, "2 moves")
	w.said(t, "has joined tls://127.0.0.1:")
}

func password(t *testing.T) {
	s := serve(t, &server.Options{JetStream: true, Username: "ann", Password: secret})
	says(t, 0, "2 moves", "NATS_PASSWORD="+secret, "solve", "--local-worker", "--nats", s.url, "--user=ann", easyBoard)
	says(t, 0, s.url, "status", "--format=json", "--nats", "ann:"+secret+"@"+s.Addr().String())
	says(t, 2, "refused the login", "status", "--nats", "nats://bob:"+secret+"@"+s.Addr().String())
}

func nkey(t *testing.T) {
	user := must(nkeys.CreateUser())
	s := serve(t, &server.Options{JetStream: true, Nkeys: []*server.NkeyUser{{Nkey: must(user.PublicKey())}}})
	says(t, 0, "2 moves", "solve", "--local-worker", "--nats", s.url, "--nkey", write(t, must(user.Seed())), easyBoard)
	says(t, 2, "no user's nkey seed", "status", "--nats", s.url, "--nkey", write(t, []byte(secret)))
}

// The account has no memory for streams, as on some hosted servers.
func credentialsFile(t *testing.T) {
	operator, resolver := must(nkeys.CreateOperator()), &server.MemAccResolver{}
	newAccount := func(disk int64) nkeys.KeyPair {
		pair := must(nkeys.CreateAccount())
		claims := jwt.NewAccountClaims(must(pair.PublicKey()))
		claims.Limits.DiskStorage = disk
		must(0, resolver.Store(claims.Subject, must(claims.Encode(operator))))
		return pair
	}
	system, account, user := newAccount(0), newAccount(1<<30), must(nkeys.CreateUser())
	s := serve(t, &server.Options{
		JetStream:       true,
		TrustedKeys:     []string{must(operator.PublicKey())},
		AccountResolver: resolver,
		SystemAccount:   must(system.PublicKey()),
	})
	creds := must(jwt.FormatUserConfig(must(jwt.NewUserClaims(must(user.PublicKey())).Encode(account)), must(user.Seed())))
	says(t, 0, "2 moves", "NATS_CREDS="+write(t, creds), "solve", "--local-worker", "--nats", s.url, easyBoard)
	says(t, 2, "credentials", "status", "--nats", s.url, "--creds", write(t, []byte(secret)))
}

func mistakes(t *testing.T) {
	plain := serve(t, &server.Options{})
	address := plain.Addr().String()
	says(t, 2, "set NATS_TOKEN", "solve", "--listen=:0", easyBoard)
	says(t, 2, "give --listen another address", "solve", "--listen", address, easyBoard)
	says(t, 2, "give only one", "solve", "--listen=127.0.0.1:0", "--nats", plain.url, easyBoard)
	says(t, 2, "takes a token", "solve", "--user=ann", "--password", secret, easyBoard)
	says(t, 2, "no JetStream", "solve", "--nats", plain.url, easyBoard)
	says(t, 2, "no server is named", "work")
	says(t, 2, "takes no arguments", "work", "nats://"+secret+"@"+address)
	says(t, 2, "percent-encode", "status", "--nats", "nats://ann:"+secret+"/"+secret+"@"+address)
	says(t, 2, "cannot be read", "NATS_NKEY="+secret, "status", "--nats", plain.url)
	says(t, 0, "$NATS_TOKEN", "NATS_TOKEN="+secret, "NATS_URL=nats://"+secret+"@"+address, "solve", "--help")
	says(t, 0, "slide-cluster ", "--version")
	says(t, 0, "slide-cluster", "completion", "bash")
}

// The port is that of a proxy whose server is not up yet.
func portThatCloses(t *testing.T) {
	s := serveJetStream(t)
	proxy := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = proxy.Close() }()
	var serverUp atomic.Bool
	go func() {
		for {
			client, err := proxy.Accept()
			if err != nil {
				return
			}
			if !serverUp.Load() {
				_ = client.Close()
				continue
			}
			backend := must(net.Dial("tcp", s.Addr().String()))
			go func() { _, _ = io.Copy(backend, client); _ = backend.Close() }()
			go func() { _, _ = io.Copy(client, backend); _ = client.Close() }()
		}
	}()
	address := proxy.Addr().String()
	says(t, 2, "no server answers", "status", "--nats", address)
	says(t, 2, "no server answers", "status", "--nats", "ws://"+address)
	says(t, 2, "no server answers", "status", "--nats", "tls://"+address, "--tlsfirst")
	w := start(t, "slide-cluster", "work", "--nats", address)
	w.err.await(t, "trying again until one does")
	serverUp.Store(true)
	w.err.await(t, "has joined")
}

func spareCommas(t *testing.T) {
	s := serveJetStream(t)
	for _, list := range []string{s.url + ",", ", " + s.url + " ,,"} {
		says(t, 0, `"server":"`+s.url+`"`, "status", "--format=json", "--nats", list)
	}
	_, err := (&access{url: " , "}).servers()
	if err == nil || !strings.Contains(err.Error(), "no server is named") {
		t.Errorf("commas alone gave %v", err)
	}
}

func straySecrets(t *testing.T) {
	plain := serve(t, &server.Options{})
	address := plain.Addr().String()
	url := "nats://ann:" + secret + "@" + address
	for want, lines := range map[string][][]string{
		"did you mean --token?": {
			{"work", "-token=" + secret}, {"solve", "-qtoken=" + secret}, {"status", "--token:" + secret}, {"work", "--token " + secret},
		},
		"did you mean --threads?": {{"work", "--thread=" + secret}},
		"a flag is not known": {
			{"work", "---token=" + secret}, {"work", "--" + secret}, {"-" + secret}, {"help", "-token=" + secret},
		},
		"--threads cannot have":       {{"work", "--threads", url}},
		"--tlsfirst cannot have":      {{"work", "--tlsfirst=" + secret}},
		"--nats needs a value":        {{"work", "--token", secret, "--nats"}},
		"use solve, work or status":   {{url}, {secret, "work"}},
		"did you mean work?":          {{"worker", "--token", secret}},
		"takes no arguments":          {{"completion", "bash", url}},
		"the value of --format looks": {{"status", "--format", url}, {"solve", "--format", url, easyBoard}},
		"the value of --memory looks": {{"work", "--memory", "--token=" + secret}},
		"the value of --algorithm":    {{"solve", "--algorithm", url, easyBoard}},
		"percent-encode":              {{"status", "--nats", "nats://" + secret + ",x@" + address}},
		"argument 2 looks": {
			{"solve", easyBoard, url}, {"solve", "--format=json", easyBoard, secret + "@" + address},
			{"solve", easyBoard, "NATS_TOKEN=" + secret}, {"NATS_TOKEN=" + secret, "solve", easyBoard, secret},
		},
	} {
		for _, args := range lines {
			says(t, 2, want, args...)
		}
	}
	says(t, 0, "Available Commands", "help", url)
	says(t, 0, "1 move", "solve", "--goal", "12@/340", `{"board":"12@/304"}`)
}
