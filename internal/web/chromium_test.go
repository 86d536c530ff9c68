package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/slide/slide/internal/testenv"
)

// findBrowser returns the path of the first of some programs that there is.
func findBrowser(t testing.TB, names ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("a browser is too slow for -short")
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	testenv.Missing(t, "needs %s on PATH; on Debian, install the package of that name", names[0])
	return ""
}

// startChromium starts a headless one. Each of its tabs fails its test if the console has had any error.
func startChromium(t testing.TB) browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findBrowser(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience), chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 { // as which Chromium has no sandbox
		options = append(options, chromedp.NoSandbox)
	}
	whole, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	whole, stop = chromedp.NewContext(whole)
	t.Cleanup(stop)
	must(t, chromedp.Do(whole))
	return func(t testing.TB) driver {
		ctx, closeTab := chromedp.NewContext(whole)
		t.Cleanup(closeTab)
		must(t, chromedp.Do(ctx))
		ctx, cancel := context.WithTimeout(ctx, 3*patience)
		t.Cleanup(cancel)
		c, console := &chromium{t: t, ctx: ctx}, chromedp.Console(ctx)
		c.closing = sync.OnceFunc(func() {
			defer closeTab()
			const end = "the test is over"
			c.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf("console.log(%q)", end)))
			for m, err := range console {
				must(t, err)
				if m.Text == end {
					break
				}
				if m.Source == "network" && c.refusals > 0 {
					c.refusals--
				} else if m.Type == "error" || m.Type == "warning" || m.Type == chromedp.ConsoleException {
					t.Errorf("the console says: %s (%s:%d)", m.Text, m.URL, m.Line+1)
				}
			}
		})
		t.Cleanup(c.closing)
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia,
			emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}}})
		must(t, err)
		c.do(chromedp.EmulateViewport(1200, 1100))
		return c
	}
}

type chromium struct {
	t   testing.TB
	ctx context.Context
	// refusals is how many requests the test means to fail, each of which the browser logs.
	refusals int
	closing  func()
}

func (c *chromium) do(actions ...chromedp.Action[chromedp.Void]) {
	c.t.Helper()
	must(c.t, chromedp.Do(c.ctx, actions...))
}

// evaluate asks the new page, if the old one goes before it has answered.
func (c *chromium) evaluate(script string) string {
	c.t.Helper()
	text, err := chromedp.Run(c.ctx, chromedp.Evaluate[string](script))
	if err != nil && strings.Contains(err.Error(), "target navigated") {
		text, err = chromedp.Run(c.ctx, chromedp.Evaluate[string](script))
	}
	must(c.t, err)
	return text
}

func (c *chromium) navigate(address string) { c.do(chromedp.Navigate(address)) }
func (c *chromium) reload()                 { c.do(chromedp.Reload()) }
func (c *chromium) clickAt(x, y float64)    { c.do(chromedp.MouseClickXY(x, y)) }

func (c *chromium) dragThrough(points ...[2]float64) {
	first, last := points[0], points[len(points)-1]
	once := chromedp.ClickCount(1)
	c.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, first[0], first[1], chromedp.ButtonLeft, once))
	for _, at := range points[1:] {
		c.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at[0], at[1], chromedp.ButtonLeft))
	}
	c.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, last[0], last[1], chromedp.ButtonLeft, once))
}

func (c *chromium) press(keys string) { c.do(chromedp.KeyEvent(keys)) }
func (c *chromium) upload(selector, path string) {
	c.do(chromedp.SetUploadFiles(selector, []string{path}))
}
func (c *chromium) close()                      { c.closing() }
func (c *chromium) expectRefusals(requests int) { c.refusals += requests }

// bePhone makes the tab a touch screen of some size.
func (c *chromium) bePhone(width, height int64) {
	c.do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch))
}
