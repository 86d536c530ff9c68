package web

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// keptWork tries the ways in which a page might lose something.
func keptWork(t *testing.T, b browser, home string) {
	link := linksTo(home)

	t.Run("a solution, and the line ahead", func(t *testing.T) {
		p := b.open(t, link("4 1 3/0 2 5/7 8 6")+"&moves=4:L+5:L&at=0")
		p.click("#hint")
		p.shows("#advice", "5 moves left")
		p.click("#solve")
		p.press(kb.ArrowUp)
		p.shows("#best", "6")
		p.click("#undo")
		p.shows("#outcome", "Proven shortest")
		p.press("rr")
		p.hasBoard("4 1 3/2 5 0/7 8 6")
		p.set("#tile-metric", "multi")
		p.shows("#best", "6")
		p.reload()
		p.click("#undo")
		p.hasValue("#tile-metric", "single")
		p.click("#restart")
		p.shows("#outcome", "Proven shortest")
		p.press("nnnuuurr") // which watches some of the solution
		p.hasBoard("4 1 3/2 5 0/7 8 6")
	})

	t.Run("the game ahead, if Back overtakes an action", func(t *testing.T) {
		p := b.open(t, link(easy))
		p.paste(solved)
		p.hasBoard(solved)
		p.finish(`import("./main.js").then(({session}) => {
			session.act(() => new Promise((resolve) => addEventListener("popstate", resolve)));
			$("#scramble").click();
			history.back();
		})`)
		p.hasBoard(easy)
		p.travel(1)
		p.hasBoard(solved)
	})

	t.Run("a game, after a typo or a broken link", func(t *testing.T) {
		p := b.open(t, link(easy)+"&moves=5:L+8:")
		p.shows("#notice", "only its first 1 moves")
		p.expectRefusals(4)
		p.set("#goal", "own")
		p.set("#goal-text", "1 2 3/4 5/7 8 0")
		p.click("#goal-use")
		p.shows("#notice", "row")
		p.set("#goal-text", "1 2 3/4 5 5/7 8 0")
		p.eval(`$("#goal-use").click()`)
		p.shows("#question", "other tiles")
		p.eval(`$("#question-no").click()`)
		p.settle()
		p.eval(`location.hash = "board=1+2+3/4+0"`)
		p.shows("#notice", "The link cannot be opened")
		p.hasBoard("1 2 3/4 5 0/7 8 6")
		p.hasValue("#tile-text", "1 2 3/4 0")
	})

	t.Run("drafts", func(t *testing.T) {
		p := b.open(t, link("XX..../...B../...B../....#./....../......")+"&kind=blocks")
		drafted := func(pieces string) {
			p.t.Helper()
			p.await(`[...$("#draft").querySelectorAll(".label")].map((l) => l.textContent).join("") + "."`, pieces+".")
		}
		p.click("#build")
		drafted("BX#")
		p.click(`[aria-label="Add a piece 2 wide and 1 high"]`)
		p.click("#editor-clear")
		p.click("#editor-undo")
		p.press(kb.Escape)
		p.click("#kind-tiles")
		p.click("#kind-blocks")
		p.click("#build")
		p.reload()
		p.settle()
		drafted("BX#C")
		p.click("#editor-done")
		p.hasBoard("X X C C 0 0/0 0 0 B 0 0/0 0 0 B 0 0/0 0 0 0 wall 0/0 0 0 0 0 0/0 0 0 0 0 0")
		p.click("#undo")
		p.hasBoard("X X 0 0 0 0/0 0 0 B 0 0/0 0 0 B 0 0/0 0 0 0 wall 0/0 0 0 0 0 0/0 0 0 0 0 0")
	})

	t.Run("links of the first release", func(t *testing.T) {
		p := b.open(t, home+"#board=4+1+3/0+2+5/7+8+6&size=3x3&goal=last&metric=single&moves=0:D+1:L+4:U+5:L+8:U&at=3&solution=1")
		p.hasBoard(easy)
		p.shows("#place", "2 / 4")
		p = b.open(t, home+"#kind=blocks&board=A0./...&size=3x2&goal=.../..0&metric=piece&rules=free&moves=0:DR")
		p.isSolvedIn("1")
	})
}

func lostServer(t *testing.T, b browser) {
	home, stop := served(t)
	p := b.open(t, linksTo(home)(hard))
	p.expectRefusals(3)
	p.set("#time", "60")
	p.click("#solve")
	p.await(`Number($("#best").textContent) > 0`, "true")
	must(t, stop())
	p.shows("#solve", "Solve")
	p.press(kb.ArrowDown + kb.ArrowRight + kb.ArrowUp)
	p.set("#width", "3")
	p.shows("#notice", "cannot be reached")
	p.hasValue("#width", "5")
	p.set("#scrubber", "100000")
	p.shows("#solved", "Solved")
}

// randomActions holds that no position's best length ever rises, and that Back or Undo brings back
// whatever was replaced.
func randomActions(t *testing.T, b browser, home string) {
	for seed := range uint64(2) {
		p, rng, best := b.open(t, linksTo(home)(hard)), rand.New(rand.NewPCG(seed, 19)), map[string]int{}
		var done []int
		position := func() string {
			return p.eval(`[$("#rows").textContent, $("#about").textContent, $("#tile-metric").value]`)
		}
		state := func() string { return position() + p.eval(`$("#count").textContent`) }
		clicking := func(id string) func() { return func() { p.eval(fmt.Sprintf(`$("#%s").click()`, id)) } }
		toggling := func(id, a, b string) func() {
			return func() { p.set("#"+id, map[bool]string{true: b, false: a}[p.eval(`$("#`+id+`").value`) == a]) }
		}
		replaces := func(replace, restore func()) func() {
			return func() {
				p.eval(`$("#watch").textContent === "Pause" && $("#watch").click()`)
				before := state()
				replace()
				p.settle()
				restore()
				if after := state(); after != before {
					t.Fatalf("after actions %v, %s came back as %s", done, before, after)
				}
			}
		}
		back, arrow := func() { p.travel(-1) },
			func() { p.press([]string{kb.ArrowUp, kb.ArrowDown, kb.ArrowLeft, kb.ArrowRight}[rng.IntN(4)]) }
		solve := func() {
			clicking("solve")()
			p.await(`$("#solve").textContent !== "Stop" || Number($("#best").textContent) > 0`, "true")
		}
		actions := []func(){
			arrow, arrow, arrow, solve, solve, clicking("hint"), clicking("forward"), clicking("watch"),
			clicking("undo"), clicking("redo"), clicking("restart"), toggling("tile-metric", "single", "multi"),
			replaces(p.reload, p.settle), replaces(clicking("scramble"), back), replaces(func() { p.paste(easy) }, back),
			replaces(toggling("width", "5", "3"), back), replaces(clicking("kind-blocks"), back),
			replaces(toggling("goal", "last", "first"), clicking("undo")),
			replaces(toggling("tile-metric", "single", "multi"), clicking("undo")),
			replaces(func() { clicking("arrange")(); clicking("editor-clear")(); clicking("editor-done")() }, clicking("undo")),
		}
		clicking("solve")()
		p.await(`Number($("#best").textContent) > 0`, "true")
		for range 50 {
			done = append(done, rng.IntN(len(actions)))
			actions[done[len(done)-1]]()
			p.settle()
			where, shown, _ := strings.Cut(p.eval(`[$("#rows").textContent, $("#about").textContent,
				$("#tile-metric").value] + "=" + $("#best").textContent`), "=")
			length, err := strconv.Atoi(shown)
			if before, known := best[where]; known && (err != nil || length > before) {
				t.Fatalf("after actions %v, at %s the best length went from %d to %q", done, where, before, shown)
			} else if err == nil {
				best[where] = length
			}
		}
		p.eval(`$("#solve").textContent === "Stop" && $("#solve").click()`)
		if len(best) < 5 {
			t.Errorf("seed %d: only %d positions had a length", seed, len(best))
		}
	}
}

// rulesAgree plays at random by the page's rules, and asks the server about every position.
func rulesAgree(t *testing.T, b browser, home string) {
	p := b.open(t, home)
	p.eval(`(async () => {
		const [api, games] = await Promise.all([import("./api.js"), import("./game.js")]);
		const effects = (motions) => JSON.stringify(motions.map((m) =>
			[puzzleKind === "tiles" && m.move, m.pieces, m.path.length, m.length, m.solved].join()).sort());
		let [seed, solved, puzzleKind] = [1, 0, ""];
		for (const puzzle of [
			{kind: "tiles", board: "1 2 3/4 5 0", metric: "multi"},
			{kind: "tiles", board: "0 2 1/2 1 0/1 2 @", goal: "1 1 1/2 2 2/0 0 @", metric: "multi"},
			{kind: "tiles", board: "1 2/0 3", goal: "1 ?/? 0"}, {kind: "blocks", board: "huarong-dao"},
			{kind: "blocks", board: "rush-hour-hardest", metric: "step"},
			{kind: "blocks", board: "AAB./A.../#...", goal: "A 1 2", metric: "straight"},
			{kind: "blocks", board: "ABC/#-#/...", gates: "AB", goal: "A 2 0", goal_means: "any-like-piece"},
			{kind: "blocks", board: "ABC/D..", along: "D:horizontal", goal: "A 0 0, B 0 2", goal_means: "any-of BC"},
		]) {
			const game = await games.prepare(puzzle);
			puzzleKind = puzzle.kind;
			for (; game.at < 30; game.at++) {
				const [{line, position}, truth] = [games.replay(game), await api.play(game.puzzle, game.moves)];
				const legal = position.legal();
				if (effects(legal) !== effects(truth.legal) || effects(line) !== effects(truth.played) ||
					position.asPuzzle().board !== truth.board) return "at " + truth.board;
				solved += truth.solved;
				game.moves.push(legal[(seed = seed * 48271 % 2147483647) % legal.length].move);
			}
		}
		return solved > 3 ? "they agree" : "too few were solved";
	})().catch(String).then((verdict) => (document.title = "done: " + verdict))`)
	p.await("document.title", "done")
	if p.eval("document.title") != "done: they agree" {
		t.Error(p.eval("document.title"))
	}
}

func onPhones(t *testing.T, b browser, home string) {
	for _, size := range [][2]int64{{320, 568}, {568, 320}, {390, 664}, {844, 390}} {
		p := &tab{b(t), t}
		phone := p.driver.(*chromium)
		phone.bePhone(size[0], size[1])
		p.navigate(linksTo(home)("1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12"))
		for _, guide := range []string{"#solve", "#learn"} {
			p.click(guide)
			p.shows("#place", "0 / ")
			p.settle()
			p.await(`["#board", "#back", "#forward"].every((s) => (r => r.top >= -1 &&
				r.bottom <= innerHeight + 1)($(s).getBoundingClientRect()))`, "true")
			p.await(`"[" + document.documentElement.scrollWidth`, fmt.Sprint("[", size[0]))
			p.await(`"[" + [...document.querySelectorAll("button:not(.piece), select, summary, #scrubber")]
				.filter((c) => c.checkVisibility() &&
				Math.min(c.offsetWidth, c.offsetHeight) < 44).map((c) => c.id) + "]"`, "[]")
		}
		phone.do(chromedp.TapXY(p.middle("#board", "4x4", 11)))
		p.hasBoard("1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12")
	}
}
