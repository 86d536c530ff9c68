package web

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A driver works one tab of a browser.
type driver interface {
	navigate(address string)
	reload()
	evaluate(script string) string
	clickAt(x, y float64)
	dragAt(x, y, toX, toY float64)
	press(keys string)
	upload(selector, path string)
	// expectRefusals says that so many more requests are meant to fail.
	expectRefusals(requests int)
}

// A browser opens tabs.
type browser func(testing.TB) driver

// tab is the page as a user has it. Nothing here sleeps for an effect: each step waits for what it
// expects to see.
type tab struct {
	driver
	t testing.TB
}

func (b browser) open(t testing.TB, address string) *tab {
	t.Helper()
	p := &tab{b(t), t}
	p.navigate(address)
	p.settle()
	return p
}

// eval returns the value of an expression, in which $ finds an element, as text.
func (p *tab) eval(expression string) string {
	p.t.Helper()
	return p.evaluate("(($) => String(" + expression + "))((selector) => document.querySelector(selector))")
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
	p.await(`"[" + $("#rows").textContent.replace(/Row \d+: |,/g, "").replaceAll("gap", "0")
		.replaceAll(". ", "/").slice(0, -1) + "]"`, "["+board+"]")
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
	_, err := fmt.Sscanf(size+" "+p.eval(fmt.Sprintf(`($(%q).scrollIntoView({block: "nearest"}), (r => [r.x, r.y,
		r.width, r.height].join(" "))($(%[1]q).getBoundingClientRect()))`, selector)),
		"%dx%d %g %g %g %g", &columns, &rows, &left, &top, &width, &height)
	must(p.t, err)
	return left + width*(float64(cell%columns)+0.5)/float64(columns), top + height*(float64(cell/columns)+0.5)/float64(rows)
}

func (p *tab) click(selector string) { p.t.Helper(); p.clickCell(selector, "1x1", 0) }

func (p *tab) clickCell(selector, size string, cell int) {
	p.t.Helper()
	p.clickAt(p.middle(selector, size, cell))
}

func (p *tab) drag(selector, size string, from, to int) {
	p.t.Helper()
	x, y := p.middle(selector, size, from)
	p.dragTo(x, y, selector, size, to)
}

func (p *tab) dragTo(x, y float64, selector, size string, cell int) {
	p.t.Helper()
	toX, toY := p.middle(selector, size, cell)
	p.dragAt(x, y, toX, toY)
}

// set gives a control a value, as if the user had.
func (p *tab) set(selector, value string) {
	p.t.Helper()
	p.settle()
	p.eval(fmt.Sprintf(`($(%q).value = %q, ["input", "change"].map((type) => $(%[1]q).dispatchEvent(new Event(type))))`,
		selector, value))
}

// paste pastes text on the page, outside any field.
func (p *tab) paste(text string) {
	p.t.Helper()
	p.settle()
	p.eval(fmt.Sprintf(`((event) => (event.clipboardData.setData("text", %q),
		document.dispatchEvent(event)))(new ClipboardEvent("paste", {clipboardData: new DataTransfer()}))`, text))
}

// choosePictures gives the open dialog a whole picture and a screenshot of it.
func (p *tab) choosePictures(whole, screenshot []byte) {
	p.t.Helper()
	for i, id := range []string{"whole", "shot"} {
		path := filepath.Join(p.t.TempDir(), id+".png")
		must(p.t, os.WriteFile(path, [][]byte{whole, screenshot}[i], 0o600))
		p.upload("#"+id, path)
		p.await(fmt.Sprintf(`$("#%s").value === "" && !$("body.busy")`, id), "true")
	}
	p.shows("#reader-status", "Found a board")
}

func (p *tab) usePictures(whole, screenshot []byte) {
	p.t.Helper()
	p.click("#picture")
	p.choosePictures(whole, screenshot)
	p.click("#picture-use")
}

// travel goes Back or Forward.
func (p *tab) travel(by int) {
	p.t.Helper()
	p.settle()
	before := p.eval("history.state.id")
	p.eval(fmt.Sprintf("history.go(%d)", by))
	p.await(fmt.Sprintf("history.state?.id !== %q", before), "true")
	p.settle()
}

// hasValue waits for a control to have exactly some value.
func (p *tab) hasValue(selector, value string) {
	p.t.Helper()
	p.await(fmt.Sprintf(`"[" + $(%q).value + "]"`, selector), "["+value+"]")
}
