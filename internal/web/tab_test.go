package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/slide/slide/internal/testenv"
)

// startBrowser returns the context of a headless Chromium.
func startBrowser(t *testing.T) context.Context {
	t.Helper()
	if testing.Short() {
		t.Skip("a browser is too slow for -short")
	}
	var path string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path == "" {
			path, _ = exec.LookPath(name)
		}
	}
	if path == "" {
		testenv.Missing(t, "needs Chromium on PATH; on Debian, install the package chromium")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 { // as which Chromium has no sandbox
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	must(t, chromedp.Do(ctx))
	return ctx
}

// tab is the page as a user has it. Nothing here sleeps for an effect: each step waits for what it
// expects to see.
type tab struct {
	t   *testing.T
	ctx context.Context
	// refusals is how many requests the test means to fail, each of which the browser logs.
	refusals int
}

// openTab opens an address, and fails the test at its end if the console has had any error.
func openTab(browser context.Context, t *testing.T, address string, setUp ...chromedp.Action[chromedp.Void]) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser)
	t.Cleanup(closeTab)
	must(t, chromedp.Do(ctx))
	ctx, cancel := context.WithTimeout(ctx, 3*patience)
	t.Cleanup(cancel)
	p, console := &tab{t: t, ctx: ctx}, chromedp.Console(ctx)
	t.Cleanup(func() {
		const end = "the test is over"
		p.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf("console.log(%q)", end)))
		for m, err := range console {
			if must(t, err); m.Text == end {
				break
			} else if m.Source == "network" && p.refusals > 0 {
				p.refusals--
			} else if m.Type == "error" || m.Type == "warning" || m.Type == chromedp.ConsoleException {
				t.Errorf("the console says: %s (%s:%d)", m.Text, m.URL, m.Line+1)
			}
		}
	})
	p.do(chromedp.EmulateViewport(1200, 1100))
	p.do(setUp...)
	p.do(chromedp.Navigate(address))
	p.settle()
	return p
}

func (p *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	must(p.t, chromedp.Do(p.ctx, actions...))
}

func (p *tab) prefer(feature, value string) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: feature, Value: value}}})
	must(p.t, err)
}

// eval returns the value of an expression, in which $ finds an element, as text.
func (p *tab) eval(expression string) string {
	p.t.Helper()
	text, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("(($) => String("+expression+"))((selector) => document.querySelector(selector))"))
	must(p.t, err)
	return text
}

// await waits until an expression's value has some text in it.
func (p *tab) await(expression, want string) {
	p.t.Helper()
	for began := time.Now(); !strings.Contains(p.eval(expression), want); time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > patience {
			p.t.Fatalf("%s is %q, want %q; the page says %q", expression, p.eval(expression), want, p.eval(`$("#alarm").textContent`))
		}
	}
}

// settle waits until the page has dealt with every action, and its pieces are at rest.
func (p *tab) settle() {
	p.t.Helper()
	p.await(`Boolean($(".piece")) && !$("body.busy") && document.getAnimations().length === 0`, "true")
}

func (p *tab) shows(selector, text string) {
	p.t.Helper()
	p.await(fmt.Sprintf(`$(%q)?.checkVisibility() ? $(%[1]q).textContent : "nothing"`, selector), text)
}

// hasBoard waits for the board as a screen reader hears it, written here in the usual notation.
func (p *tab) hasBoard(board string) {
	p.t.Helper()
	p.await(`"[" + $("#rows").textContent.replace(/Row \d+: |,/g, "").replaceAll("gap", "0").replaceAll(". ", "/").slice(0, -1) + "]"`, "["+board+"]")
}

func (p *tab) isSolvedIn(moves string) {
	p.t.Helper()
	p.shows("#solved", "Solved")
	p.await(`"[" + $("#count").textContent + "]"`, "["+moves+"]")
}

// middle returns the centre of an element, or with a size such as "3x3" of one of its cells.
func (p *tab) middle(selector, size string, cell int) (x, y float64) {
	p.t.Helper()
	p.settle()
	p.await(fmt.Sprintf(`$(%q)?.checkVisibility()`, selector), "true")
	var left, top, width, height float64
	var columns, rows int
	_, err := fmt.Sscanf(size+" "+p.eval(fmt.Sprintf(`($(%q).scrollIntoView({block: "nearest"}), (r => [r.x, r.y, r.width, r.height].join(" "))($(%[1]q).getBoundingClientRect()))`, selector)),
		"%dx%d %g %g %g %g", &columns, &rows, &left, &top, &width, &height)
	must(p.t, err)
	return left + width*(float64(cell%columns)+0.5)/float64(columns), top + height*(float64(cell/columns)+0.5)/float64(rows)
}

func (p *tab) click(selector string) { p.t.Helper(); p.clickCell(selector, "1x1", 0) }

func (p *tab) clickCell(selector, size string, cell int) {
	p.t.Helper()
	p.do(chromedp.MouseClickXY(p.middle(selector, size, cell)))
}

func (p *tab) drag(selector, size string, from, to int) {
	p.t.Helper()
	x, y := p.middle(selector, size, from)
	p.dragTo(x, y, selector, size, to)
}

func (p *tab) dragTo(x, y float64, selector, size string, cell int) {
	p.t.Helper()
	toX, toY := p.middle(selector, size, cell)
	p.do(chromedp.DragAndDropXY(x, y, toX, toY, 2))
}

// set gives a control a value, as if the user had.
func (p *tab) set(selector, value string) {
	p.t.Helper()
	p.settle()
	p.eval(fmt.Sprintf(`($(%q).value = %q, ["input", "change"].map((type) => $(%[1]q).dispatchEvent(new Event(type))))`, selector, value))
}

// paste pastes text on the page, outside any field.
func (p *tab) paste(text string) {
	p.t.Helper()
	p.settle()
	p.eval(fmt.Sprintf(`((clipboardData) => (clipboardData.setData("text", %q), document.dispatchEvent(new ClipboardEvent("paste", {clipboardData}))))(new DataTransfer())`, text))
}

// usePictures submits a whole picture and a screenshot of it.
func (p *tab) usePictures(whole, scrambled []byte) {
	p.t.Helper()
	for id, content := range map[string][]byte{"whole": whole, "scrambled": scrambled} {
		path := filepath.Join(p.t.TempDir(), id+".png")
		must(p.t, os.WriteFile(path, content, 0o600))
		p.do(chromedp.SetUploadFiles("#"+id, []string{path}))
	}
	p.click("#picture-use")
}

// hasValue waits for a control to have exactly some value.
func (p *tab) hasValue(selector, value string) {
	p.t.Helper()
	p.await(fmt.Sprintf(`"[" + $(%q).value + "]"`, selector), "["+value+"]")
}

func (p *tab) press(keys string) { p.t.Helper(); p.do(chromedp.KeyEvent(keys)) }
