package web

import (
	"fmt"
	"os"
	"testing"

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
		p.shows("#place", "0 / 5")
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

	t.Run("a game, if a reload meets a rewriting of the address", func(t *testing.T) {
		p := b.open(t, link(easy))
		id := p.eval("history.state.id")
		for range 5 {
			p.eval(`(addEventListener("beforeunload", () => history.replaceState(history.state, "", location.hash + "&")), 0)`)
			p.reload()
			p.await("history.state.id", id)
		}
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
		p.shows("#notice", "only its first 1 move.")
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
		p.hasValue("#paste-board", "1 2 3/4 0")
	})

	t.Run("drafts", func(t *testing.T) {
		p := b.open(t, link("XX..../...B../...B../....#./....../......")+"&kind=blocks")
		p.click("#build")
		p.drag("#draft", "6x6", 2, 3)
		p.click("#editor-clear")
		p.click("#editor-undo")
		p.press(kb.Escape)
		p.click("#kind-tiles")
		p.click("#kind-blocks")
		p.click("#build")
		p.reload()
		p.click("#editor-done")
		p.hasBoard("X X A A 0 0/0 0 0 B 0 0/0 0 0 B 0 0/0 0 0 0 wall 0/0 0 0 0 0 0/0 0 0 0 0 0")
		p.await(`$("#undo").ariaDisabled`, "true")
		p.travel(-1)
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

// keptGames tries what outlasts a tab. Each case has a server of its own, and so no earlier games.
func keptGames(t *testing.T, b browser) {
	t.Run("a closed tab", func(t *testing.T) { closedTab(t, b) })

	t.Run("two tabs", func(t *testing.T) {
		home, _ := served(t)
		p := b.open(t, linksTo(home)(easy))
		other := b.open(t, home)
		other.hasBoard(easy)
		other.eval(`dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowLeft"}))`)
		other.settle()
		p.eval(`dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}))`)
		p.reload()
		p.hasBoard("1 2 3/0 4 5/7 8 6")
		other.reload()
		other.hasBoard("1 2 3/4 5 0/7 8 6")
		other.await(`$("#games").childElementCount + "."`, "2.")
	})

	t.Run("removing games", func(t *testing.T) {
		home, _ := served(t)
		p := b.open(t, linksTo(home)(easy))
		whole, _ := pictures(t)
		p.choose("#skin", whole)
		p.click("#scramble")
		p.paste(solved)
		p.hasBoard(solved)
		p.shows("#games li:nth-child(3)", easy)
		stored := func(shelf, want string) {
			t.Helper()
			p.settle()
			if got := p.finish(fmt.Sprintf(`new Promise((resolve) => (indexedDB.open("slide games").onsuccess = ({target}) => {
				target.result.transaction(%q).objectStore(%[1]q).count().onsuccess = ({target}) => resolve(target.result);
			}))`, shelf)); got != want {
				t.Fatalf("%s %s are stored, want %s", got, shelf, want)
			}
		}
		p.click("#games li:nth-child(2) .remove")
		stored("games", "2")
		stored("pictures", "1") // which the first game uses too
		p.click("#games li:nth-child(3) .remove")
		stored("pictures", "0")
		p.click("#games li:nth-child(3) .remove") // which puts it back
		stored("pictures", "1")
		p.click("#games li:nth-child(1) .remove")
		p.hasBoard(easy)
		p.shows("#games li:nth-child(2)", "Put back")
		p.reload()
		p.await(`getComputedStyle($("#board .face")).backgroundImage`, "blob:")
		stored("games", "1")
	})
}

func closedTab(t *testing.T, b browser) {
	home, _ := served(t)
	p := b.open(t, linksTo(home)("4 1 3/0 2 5/7 8 6"))
	whole, _ := pictures(t)
	p.choose("#skin", whole)
	p.click("#solve")
	p.awaitProof()
	p.click("#forward")
	p.click("#paste summary")
	p.set("#paste-board", "1 2 3/4")
	p.click("#arrange")
	p.press("87")
	p.settle()
	p.close()

	p = b.open(t, home)
	p.press("6")
	p.hasDraft("8 7 6/. 2 5/1 4 3")
	p.click("#editor-cancel")
	p.hasBoard("0 1 3/4 2 5/7 8 6")
	p.shows("#outcome", "Proven shortest")
	p.hasValue("#paste-board", "1 2 3/4")
	p.await(`getComputedStyle($("#board .face")).backgroundImage`, "blob:")
	p.set("#paste-board", "1 2 3\n4 5 6\n7 0 8")
	p.click("#paste-load")
	p.hasValue("#paste-board", "")
	p.click("#paste-again")
	p.hasValue("#paste-board", "1 2 3\n4 5 6\n7 0 8")
	p.click("#games li:nth-child(2) .open")
	p.hasBoard("0 1 3/4 2 5/7 8 6")
}

// earlierStorage opens what the page of 7c7cc0c left in a tab: a picture, a swap that mended a board, a lesson and two drafts.
func earlierStorage(t *testing.T, b browser) {
	home, _ := served(t)
	stored, err := os.ReadFile("testdata/storage-7c7cc0c.json")
	must(t, err)
	p := &tab{b(t), t}
	p.expectRefusals(1) // for an icon of its own
	p.navigate(home + "icon.svg")
	p.eval(fmt.Sprintf(`Object.entries(%s).forEach(([key, text]) => sessionStorage.setItem(key, text))`, stored))
	p.navigate(home)
	p.hasDraft("B A A C/B A A C/D E E F/D G H F/I # . J")
	p.click("#editor-undo")
	p.hasDraft("B A A C/B A A C/D E E F/D G H F/I . . J")
	p.await("sessionStorage.length", "0")
	p.close()

	p = b.open(t, home)
	p.click("#kind-tiles")
	p.hasBoard("0 1 3/4 2 5/7 8 6")
	p.shows("#lesson .current", "Stage 1")
	p.await(`getComputedStyle($("#board .face")).backgroundImage`, "blob:")
	p.click("#solve")
	p.awaitProof()
	p.click("#undo")
	p.hasBoard("4 1 3/0 2 5/7 8 6")
	p.click("#arrange")
	p.hasDraft("8 7 3/4 2 5/1 . 6")
	p.click("#editor-cancel")
	p.shows("#games", "4 2 3/0 1 5/7 8 6")
}
