package web

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// A monkey uses the page at random.
type monkey struct {
	*tab
	*rand.Rand
	b    browser
	home string
	done []int
	// best has the shortest length that was shown for each position, and confirmed the board of each game that was entered.
	best      map[string]int
	confirmed map[string]string
}

// randomActions holds that no position's best length ever rises, that Back or Undo brings back whatever was replaced,
// that the board which is played is the one that was entered, and that every such board can be got back.
func randomActions(t *testing.T, b browser) {
	for seed := range uint64(2) {
		home, _ := served(t)
		m := &monkey{
			tab: b.open(t, linksTo(home)(hard)), Rand: rand.New(rand.NewPCG(seed, 19)), b: b, home: home,
			best: map[string]int{}, confirmed: map[string]string{},
		}
		actions := m.actions(drawnCars(t), drawnTiles(t, "8 6 7/2 5 4/3 0 1"))
		m.solve()
		for _, i := range m.Perm(len(actions)) {
			m.done = append(m.done, i)
			actions[i]()
			m.settle()
			m.checkBest()
		}
		m.eval(`$("#solve").textContent === "Stop" && $("#solve").click()`)
		if len(m.best) < 3 || len(m.confirmed) < 3 {
			t.Errorf("seed %d: only %d positions had a length, and %d boards were entered", seed, len(m.best), len(m.confirmed))
		}
		m.closeTab()
		m.hit("older")
		m.hit("older")
		for id, board := range m.confirmed {
			m.click(fmt.Sprintf(`#games [data-id=%q] .open`, id))
			m.settle()
			m.eval(`$("#editor").hidden || $("#editor-cancel").click()`)
			m.hit("restart")
			m.hasBoard(board)
		}
	}
}

func (m *monkey) hit(id string) {
	m.settle()
	m.eval(fmt.Sprintf(`$("#%s").click()`, id))
	m.settle()
}

const position = `[$("#rows").textContent, $("#about").textContent, $("#tile-metric").value]`

func (m *monkey) checkBest() {
	// Both are read at once, since a solution may be playing.
	where, shown, _ := strings.Cut(m.eval(`history.state.id + `+position+` + "=" + $("#best").textContent`), "=")
	length, err := strconv.Atoi(shown)
	if before, known := m.best[where]; known && (err != nil || length > before) {
		m.t.Fatalf("after actions %v, at %s the best length went from %d to %q", m.done, where, before, shown)
	} else if err == nil {
		m.best[where] = length
	}
}

func (m *monkey) solve() {
	m.hit("solve")
	m.await(`$("#solve").textContent !== "Stop" || Number($("#best").textContent) > 0`, "true")
}

func (m *monkey) closeTab() {
	m.settle()
	m.close()
	m.tab = m.b.open(m.t, m.home)
}

// replaces returns an action that does something and takes it back.
func (m *monkey) replaces(replace, restore func()) func() {
	state := func() string { return m.eval(position + ` + $("#count").textContent`) }
	return func() {
		m.eval(`$("#watch").textContent === "Pause" && $("#watch").click()`)
		before := state()
		replace()
		m.settle()
		restore()
		if after := state(); after != before {
			m.t.Fatalf("after actions %v, %s came back as %s", m.done, before, after)
		}
	}
}

// interrupt does something that must leave the open draft as it is.
func (m *monkey) interrupt(button string) {
	before := m.drafted()
	[]func(){
		func() { m.reload() },
		m.closeTab,
		func() { m.hit("editor-cancel"); m.hit(button) },
		func() { m.expectRefusals(1); m.paste(easy); m.hasBoard(easy); m.travel(-1) },
		func() { m.hit("editor-clear"); m.hit("editor-undo") },
	}[m.IntN(5)]()
	m.hasDraft(before)
	m.eval(`$("#draft").focus()`)
}

// confirm makes a game of the draft, whose board must be as given.
func (m *monkey) confirm(board string) {
	m.hit("editor-done")
	m.hasBoard(board)
	m.confirmed[m.eval("history.state.id")] = board
}

// typeTiles enters a random board, with slips that it takes back.
func (m *monkey) typeTiles() {
	m.hit("arrange")
	m.set("#editor-width", "3")
	m.set("#editor-height", "3")
	m.hit("editor-clear")
	var board string
	for cell, tile := range m.Perm(9) {
		if cell == 4 {
			m.press(strconv.Itoa(m.IntN(9)) + kb.Backspace)
			m.interrupt("arrange")
		}
		m.press(strconv.Itoa(tile))
		board += strconv.Itoa(tile) + []string{" ", " ", "/"}[cell%3]
	}
	m.confirm(strings.TrimSuffix(board, "/"))
}

// asPlayed rewrites a draft as the game's board reads.
var asPlayed = strings.NewReplacer(".", "0", "#", "wall")

func (m *monkey) paintBlocks() {
	m.expectRefusals(2)
	m.paste("AA../AA../..../..../....")
	m.hit("build")
	for stroke := range 4 {
		m.key("Brush " + []string{"move", "paint", "wall", "erase"}[m.IntN(4)])
		m.drag("#draft", "4x5", 8+m.IntN(4), 8+m.IntN(4))
		if stroke == 1 {
			m.interrupt("build")
		}
	}
	m.confirm(asPlayed.Replace(m.drafted()))
	m.expectRefusals(2)
	m.paste(hard)
	m.hasBoard(hard)
}

func (m *monkey) actions(screenshots ...[]byte) []func() {
	hitting := func(id string) func() { return func() { m.hit(id) } }
	toggling := func(id, a, b string) func() {
		return func() { m.set("#"+id, map[bool]string{true: b, false: a}[m.eval(`$("#`+id+`").value`) == a]) }
	}
	back := func() { m.travel(-1) }
	previous := func() { m.click("#games li:nth-child(2) .open"); m.settle() }
	arrow := func() { m.press([]string{kb.ArrowUp, kb.ArrowDown, kb.ArrowLeft, kb.ArrowRight}[m.IntN(4)]) }
	readPicture := func() {
		m.choose("#shot", screenshots[m.IntN(len(screenshots))])
		m.interrupt("resume")
		m.confirm(asPlayed.Replace(m.drafted()))
	}
	return []func(){
		arrow, arrow, arrow, m.solve, m.solve, hitting("hint"), hitting("forward"), hitting("watch"),
		hitting("undo"), hitting("redo"), hitting("restart"), toggling("tile-metric", "single", "multi"),
		m.paintBlocks,
		m.replaces(m.typeTiles, previous), m.replaces(readPicture, previous),
		m.replaces(func() { m.reload() }, func() {}), m.replaces(m.closeTab, func() {}),
		m.replaces(hitting("scramble"), back), m.replaces(func() { m.paste(easy) }, back),
		m.replaces(toggling("width", "5", "3"), back), m.replaces(hitting("kind-blocks"), back),
		m.replaces(toggling("goal", "last", "first"), hitting("undo")),
		m.replaces(toggling("tile-metric", "single", "multi"), hitting("undo")),
	}
}
