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
	// dragThrough presses at the first of some points, and lets go at the last.
	dragThrough(points ...[2]float64)
	press(keys string)
	upload(selector, path string)
	// close is the user's closing of the tab.
	close()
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
	p.await(`Boolean($(".piece")) && !$("body.busy, body.saving") && !$("#reading")?.checkVisibility() &&
		document.getAnimations().length === 0`, "true")
}

func (p *tab) shows(selector, text string) {
	p.t.Helper()
	p.await(fmt.Sprintf(`$(%q)?.checkVisibility() ? $(%[1]q).textContent : "nothing"`, selector), text)
}

// shownBoard is the board as a screen reader hears it, written in the usual notation.
const shownBoard = `$("#rows").textContent.replace(/Row \d+: |,/g, "").replaceAll("gap", "0").replaceAll(". ", "/").slice(0, -1)`

func (p *tab) hasBoard(board string) {
	p.t.Helper()
	p.await(`$("#game")?.checkVisibility() && "[" + `+shownBoard+` + "]"`, "["+board+"]")
}

// awaitProof takes any shorter way that is offered, as one is if a busy machine makes the search outlast a second.
func (p *tab) awaitProof() {
	p.t.Helper()
	p.await(`($("#shorter").hidden || $("#shorter").click(), $("#outcome").checkVisibility() && $("#outcome").textContent)`,
		"Proven shortest")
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

// drag goes through the middles of some cells.
func (p *tab) drag(selector, size string, cells ...int) {
	p.t.Helper()
	var points [][2]float64
	for _, cell := range cells {
		x, y := p.middle(selector, size, cell)
		points = append(points, [2]float64{x, y})
	}
	p.dragThrough(points...)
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

// choose gives a file to one of the page's buttons for pictures.
func (p *tab) choose(selector string, file []byte) {
	p.t.Helper()
	p.settle()
	path := filepath.Join(p.t.TempDir(), "picture.png")
	must(p.t, os.WriteFile(path, file, 0o600))
	p.upload(selector, path)
	p.await(fmt.Sprintf(`$(%q).value === ""`, selector), "true")
	p.settle()
}

// readPieces has the editor read a screenshot, which says nothing without the whole picture.
func (p *tab) readPieces(whole, screenshot []byte) {
	p.t.Helper()
	p.expectRefusals(3)
	p.choose("#shot", screenshot)
	if !strings.Contains(p.eval(`$("#sight-status").textContent`), "press Solve") { // as it is if the game has that picture
		p.choose("#whole", whole)
	}
	p.shows("#sight-status", "press Solve")
}

// drafted returns the editor's board, with . for an empty cell and # for a wall.
func (p *tab) drafted() string {
	p.t.Helper()
	p.settle()
	return p.eval(`((at) => {
		const rows = Array.from({length: at($("#draft"), "rows")}, () => Array(at($("#draft"), "columns")).fill("."));
		for (const wall of document.querySelectorAll("#draft .wall")) rows[at(wall, "y")][at(wall, "x")] = "#";
		for (const face of document.querySelectorAll("#draft .face")) {
			const [x, y] = ["x", "y"].map((axis) => at(face, axis) + at(face.parentElement, axis));
			for (const row of rows.slice(y, y + at(face, "h"))) {
				row.fill(face.parentElement.textContent.replace(/[↔↕]/, ""), x, x + at(face, "w"));
			}
		}
		return rows.map((row) => row.join(" ")).join("/");
	})((element, name) => Number(element.style.getPropertyValue("--" + name)))`)
}

func (p *tab) hasDraft(board string) {
	p.t.Helper()
	p.shows("#editor", "Solve")
	if got := p.drafted(); got != board {
		p.t.Fatalf("the draft is %s, want %s", got, board)
	}
}

// confirmDespite makes a game of the draft, though the page asks about it.
func (p *tab) confirmDespite(question string) {
	p.t.Helper()
	p.click("#editor-done")
	p.shows("#question", question)
	p.eval(`$("#question-yes").click()`)
}

// key presses one of the editor's buttons under the board.
func (p *tab) key(value string) { p.t.Helper(); p.click(fmt.Sprintf("#keypad [value=%q]", value)) }

func (p *tab) press(keys string) {
	p.t.Helper()
	p.settle()
	p.driver.press(keys)
}

// reload waits first, as a user's hand would take longer than the page does to store the game.
func (p *tab) reload() {
	p.t.Helper()
	p.settle()
	before := p.eval("performance.timeOrigin")
	p.driver.reload() // which returns early if the old page rewrites its address meanwhile
	p.await("performance.timeOrigin !== "+before, "true")
	p.settle()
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
