package web

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/slide/slide"
)

// The benchmarks run the real command, so that its memory and its scheduler are its own. The
// clients share the machine's cores with it.

// serveCommand starts "slide serve", and returns its address and process.
func serveCommand(b *testing.B, flags ...string) (address string, cmd *exec.Cmd) {
	b.Helper()
	program := filepath.Join(b.TempDir(), "slide.exe")
	if out, err := exec.Command("go", "build", "-o", program, "../../cmd/slide").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	cmd = exec.CommandContext(b.Context(), program,
		append([]string{"serve", "--quiet", "--listen", "0", "--threads", "2"}, flags...)...)
	out, err := cmd.StdoutPipe()
	must(b, err)
	must(b, cmd.Start())
	b.Cleanup(func() { _ = cmd.Wait() }) // it has been killed
	line, err := bufio.NewReader(out).ReadString('\n')
	must(b, err)
	return strings.TrimSuffix(strings.TrimPrefix(line, "http://"), "/\n"), cmd
}

// client keeps one connection, and takes far less time from the server than an http.Client would.
type client struct {
	net.Conn
	in *bufio.Reader
}

func dial(b *testing.B, address string) *client {
	b.Helper()
	c, err := net.Dial("tcp", address)
	must(b, err)
	b.Cleanup(func() { _ = c.Close() })
	return &client{c, bufio.NewReader(c)}
}

func (c *client) do(request []byte) (status int, body []byte, err error) {
	if _, err := c.Write(request); err != nil {
		return 0, nil, err
	}
	response, err := http.ReadResponse(c.in, nil)
	if err != nil {
		return 0, nil, err
	}
	body, err = io.ReadAll(response.Body)
	return response.StatusCode, body, err
}

// solveRequests returns requests for so many random boards.
func solveRequests(b *testing.B, side, count int) (requests [][]byte) {
	b.Helper()
	for seed := range uint64(count) {
		board, err := slide.Scramble(b.Context(), side, side, slide.WithSeed(seed))
		must(b, err)
		body := fmt.Sprintf(`{"board":"%v"}`, board)
		requests = append(requests,
			fmt.Appendf(nil, "POST /api/v1/solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", len(body), body))
	}
	return requests
}

// BenchmarkSolve3x3 has 32 clients ask for random boards, each waiting for one answer before the next.
func BenchmarkSolve3x3(b *testing.B) {
	address, cmd := serveCommand(b)
	requests := solveRequests(b, 3, 1024)
	var next atomic.Int64
	var clients sync.WaitGroup
	b.ResetTimer()
	for range 32 {
		c := dial(b, address)
		clients.Go(func() {
			for i := int(next.Add(1)); i <= b.N; i = int(next.Add(1)) {
				if _, body, err := c.do(requests[i%len(requests)]); err != nil || !bytes.Contains(body, []byte(`"optimal":true`)) {
					b.Errorf("%v: %s", err, body)
					return
				}
			}
		})
	}
	clients.Wait()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "solves/s")
	// This depends less on what else the machine is doing.
	must(b, cmd.Process.Kill())
	_ = cmd.Wait() // it says that it was killed
	b.ReportMetric(float64((cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()).Microseconds())/float64(b.N),
		"server-cpu-µs/op")
}

// BenchmarkCrowd has 200 clients ask for random 5x5 boards, and ask again 100 ms after any answer
// or refusal, while one more times /healthz and an easy 4x4 board. The cache starts empty, so tables
// are built meanwhile.
func BenchmarkCrowd(b *testing.B) {
	for _, memory := range []int{128, 1024} {
		b.Run(fmt.Sprintf("memory=%dMiB", memory), func(b *testing.B) { crowd(b, memory) })
	}
}

func crowd(b *testing.B, memory int) {
	b.Setenv("SLIDE_CACHE", b.TempDir())
	address, cmd := serveCommand(b, "--memory", fmt.Sprint(memory, "MiB"))
	ctx, stop := context.WithCancel(b.Context())
	defer stop()
	var answered, refused atomic.Int64
	for _, request := range solveRequests(b, 5, 200) {
		c := dial(b, address)
		go func() {
			for ; ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
				if status, _, _ := c.do(request); status == http.StatusOK { // an error shows in the probes
					answered.Add(1)
				} else if status == http.StatusTooManyRequests {
					refused.Add(1)
				}
			}
		}()
	}
	const body = `{"board":"5 1 2 4/9 6 3 8/13 10 7 11/0 14 15 12"}`
	probes := map[string]string{
		"healthz": "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n",
		"easy":    fmt.Sprintf("POST /api/v1/solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", len(body), body),
	}
	c, waits := dial(b, address), map[string][]time.Duration{}
	for b.Loop() {
		for name, request := range probes {
			began := time.Now()
			if status, body, err := c.do([]byte(request)); err != nil || status != http.StatusOK {
				b.Fatalf("%s: status %d, %v: %s", name, status, err, body)
			}
			waits[name] = append(waits[name], time.Since(began))
			time.Sleep(10 * time.Millisecond)
		}
	}
	for name, all := range waits {
		slices.Sort(all)
		b.ReportMetric(all[len(all)*99/100].Seconds()*1e3, name+"-p99-ms")
		b.ReportMetric(all[len(all)-1].Seconds()*1e3, name+"-max-ms")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(answered.Load()), "answered")
	b.ReportMetric(float64(refused.Load()), "refused")
	if status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid)); err == nil { // only Linux has it
		_, rest, _ := strings.Cut(string(status), "VmHWM:")
		peak, err := strconv.ParseFloat(strings.Fields(rest)[0], 64)
		must(b, err)
		b.ReportMetric(peak/1024, "peak-MiB")
	}
}
