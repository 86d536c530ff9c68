package web

import (
	"net/url"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const solved = "1 2 3/4 5 6/7 8 0"

func TestInBrowser(t *testing.T) {
	browser := startBrowser(t)
	home := start(t, config{Threads: 1, Memory: 64 << 20, Time: time.Hour}).url + "/"
	link := func(board string) string { return home + "#board=" + url.QueryEscape(board) }

	t.Run("entering and playing", func(t *testing.T) {
		p := openTab(browser, t, home)
		p.prefer("prefers-reduced-motion", "reduce")
		p.shows("#about", "4 × 4")
		// A height that is being typed survives the board for a new width.
		p.eval(`($("#width").value = 3, $("#width").dispatchEvent(new Event("change")), $("#height").focus(), $("#height").value = 2)`)
		p.shows("#about", "3 × 4")
		p.click("#scramble")
		p.shows("#about", "3 × 2")

		p.click("#tile-paste summary")
		p.refusals = 1
		p.set("#tile-text", "1 2 3\n4 5 7\n7 8 0")
		p.click("#tile-load")
		p.shows("#notice", "twice")
		p.set("#tile-text", "[[1, 2, 3], [4, 5, 6], [null, 7, 8]]")
		p.click("#tile-load")
		p.hasBoard("1 2 3/4 5 6/0 7 8")

		p.clickCell("#board", "3x3", 8) // a whole run
		p.hasBoard(solved)
		p.isSolvedIn("2")
		p.set("#tile-metric", "multi")
		p.isSolvedIn("1")
		p.click("#undo")
		p.press(kb.ArrowDown)
		p.hasBoard("1 2 3/0 5 6/4 7 8")
		p.drag("#board", "3x3", 4, 3)
		p.hasBoard("1 2 3/5 0 6/4 7 8")
		p.press("h")
		p.shows(".piece.next", "5→")

		p.click("#arrange")
		p.click("#editor-clear")
		p.drag("#draft", "3x3", 0, 1)
		p.click("#editor-done")
		p.hasBoard("2 1 3/4 5 6/7 8 0")
		p.shows("#verdict", "both even or both odd")
		p.shows("#fixes .primary", "Swap 1 and 2")
		p.click("#fixes .primary")
		p.hasBoard(solved)
	})

	t.Run("solving, playing back and sharing", func(t *testing.T) {
		p := openTab(browser, t, link("4 1 3/0 2 5/7 8 6"))
		p.click("#solve")
		p.shows("#outcome", "Proven shortest")
		p.shows("#upcoming", "4 ↓1 ←2 ↑5 ←6 ↑")
		p.shows(".piece.next", "41st ↓")
		p.click("#forward")
		p.hasBoard("0 1 3/4 2 5/7 8 6")
		p.set("#scrubber", "4")
		p.click("#back")
		p.hasBoard("1 2 3/4 0 5/7 8 6")

		p.await("location.hash", "at=3")
		p.do(chromedp.Reload())
		p.shows("#outcome", "Proven shortest")
		p.shows("#place", "3 / 5")
		p.click("#compare")
		p.shows("#trials tr:first-child", "Breadth first 2 shortest")
		p.shows("#trials tr:last-child", "slide 2 shortest")

		phone := openTab(browser, t, p.eval("location.href"), chromedp.EmulateViewport(360, 1400, chromedp.EmulateMobile, chromedp.EmulateTouch))
		phone.hasBoard("1 2 3/4 0 5/7 8 6")
		phone.shows("#outcome", "came with the link")
		phone.await("document.documentElement.scrollWidth", "360")
		phone.do(chromedp.TapXY(phone.middle("#board", "3x3", 5)))
		phone.shows("#place", "4 / 5")
		phone.set("#scrubber", "0")
		phone.set("#speed", "30")
		phone.click("#watch")
		phone.isSolvedIn("5")
		phone.shows("#watch", "Play")
	})

	t.Run("stopping a search", func(t *testing.T) {
		p := openTab(browser, t, link(hard))
		p.set("#time", "60")
		p.click("#solve")
		p.await(`Number($("#best").textContent) > Number($("#bound").textContent)`, "true")
		p.shows("#solve", "Stop")
		p.click("#solve")
		p.shows("#outcome", "Not proven shortest")
		p.set("#scrubber", "100000")
		p.shows("#solved", "Solved")

		// Text stays text, in an error from a link and on a tile.
		p.refusals = 1
		p.eval(`location.hash = "board=" + encodeURIComponent("<b>x 1/2 0")`)
		p.shows("#notice", `"<b>x"`)
		p.eval(`import("./board.js").then(({Board}) => {
			const board = new Board($("#board"));
			board.draw({...board.scene, pieces: [{label: "<b>x", cells: [0]}]});
		})`)
		p.shows(".label", "<b>x")
	})

	t.Run("a picture", func(t *testing.T) {
		p := openTab(browser, t, link(easy))
		p.click("#picture summary")
		p.usePictures(pictures(t, 4, 1, 3, 0, 2, 5, 7, 8, 6))
		p.hasBoard("4 1 3/0 2 5/7 8 6")
		p.await("location.hash", "board=4+1+3")
		p.settle()
		p.do(chromedp.Reload())
		p.settle()
		p.await(`getComputedStyle($(".face")).backgroundImage`, "data:image/jpeg")
	})

	t.Run("look-alike pieces belong to their picture", func(t *testing.T) {
		p := openTab(browser, t, link(easy))
		readSky := func() {
			p.usePictures(picturesWithSky(t, 1, 4, 1, 3, 0, 2, 5, 7, 8, 6))
			p.hasBoard("4 1 1/0 1 5/7 8 6")
			p.hasValue("#goal-text", "1 1 1/4 5 6/7 8 0")
		}
		p.click("#picture summary")
		readSky()
		p.await("location.hash", "numbered=last")
		p.do(chromedp.Reload())
		p.click("#picture summary")
		p.usePictures(pictures(t, 4, 1, 3, 0, 2, 5, 7, 8, 6))
		p.hasBoard("4 1 3/0 2 5/7 8 6")
		p.hasValue("#goal", "last")

		readSky()
		p.paste("1 2 3/4 5 6/0 7 8")
		p.hasBoard("1 2 3/4 5 6/0 7 8")
		p.hasValue("#goal", "last")

		readSky()
		p.click("#picture-drop") // numbered in order, the board would be unsolvable
		p.hasBoard("4 2 1/0 3 5/7 8 6")
		p.hasValue("#goal", "last")

		readSky()
		p.click("#solve")
		p.shows("#outcome", "Proven shortest")
		p.set("#scrubber", "5")
		p.isSolvedIn("5")
		p.eval(`$("#scrambled").value = ""`)
		p.click("#picture-use")
		p.hasBoard(solved)
		p.isSolvedIn("5")
	})

	t.Run("a pasted record", func(t *testing.T) {
		p := openTab(browser, t, link(easy))
		p.paste(`{"size":"3x2","board":"1 2 0 3 4 5","goal":"0 1 2/3 4 5","metric":"multi"}`)
		p.hasBoard("1 2 0/3 4 5")
		p.hasValue("#goal", "first")
		p.hasValue("#tile-metric", "multi")
		p.clickCell("#board", "3x2", 0)
		p.isSolvedIn("1")

		p.click("#tile-paste summary")
		p.set("#tile-text", "id,board,goal,metric\na,2 1 3/4 5 6/0 7 8,2 1 3/4 5 6/7 8 0,single")
		p.set("#tile-size", "3x3")
		p.click("#tile-load")
		p.hasValue("#goal-text", "2 1 3/4 5 6/7 8 0")
		p.clickCell("#board", "3x3", 8)
		p.isSolvedIn("2")

		// Neither the record's goal nor the form's size outlasts its board.
		p.set("#tile-text", "1 2/0 3")
		p.click("#tile-load")
		p.hasBoard("1 2/0 3")
		p.hasValue("#goal", "last")
	})

	t.Run("a pasted layout", func(t *testing.T) {
		p := openTab(browser, t, link("A../...")+"&kind=blocks&goal=A+0+1")
		shortest := func(moves string) {
			p.click("#solve")
			p.shows("#outcome", "Proven shortest")
			p.await(`"[" + $("#best").textContent + "]"`, "["+moves+"]")
		}
		p.click("#block-paste summary")
		p.set("#block-text", "AB./...")
		p.set("#block-goal", "A 1 1")
		p.click("#block-load")
		p.hasBoard("A B 0/0 0 0")
		shortest("1")
		p.set("#block-text", "BAAC/BAAC/DEEF/DGHF/I..J")
		p.click("#block-load")
		p.hasBoard("B A A C/B A A C/D E E F/D G H F/I 0 0 J")
		shortest("81")

		p.paste(`{"board":"A../...","goal":"A 1 2","metric":"step"}`)
		p.hasBoard("A 0 0/0 0 0")
		shortest("3")
	})

	t.Run("blocks", func(t *testing.T) {
		p := openTab(browser, t, link(easy))
		p.prefer("prefers-reduced-motion", "reduce")
		p.click("#kind-blocks")
		p.hasBoard("B A A C/B A A C/D E E F/D G H F/I 0 0 J")
		p.drag("#board", "4x5", 13, 18) // round a corner
		p.hasBoard("B A A C/B A A C/D E E F/D 0 H F/I 0 G J")
		p.click(`[aria-label^="Piece H"]`)
		p.press(kb.ArrowLeft)
		p.hasBoard("B A A C/B A A C/D E E F/D H 0 F/I 0 G J")

		p.set("#kit", "rush-hour")
		p.click("#build")
		x, y := p.middle(`[aria-label="Add a piece 1 wide and 3 high"]`, "1x1", 0)
		p.dragTo(x, y, "#draft", "6x6", 9)
		p.drag("#draft", "6x6", 9, 10)
		p.click(`[aria-label="Add a wall"]`)
		p.click(`[aria-label="Add a wall"]`)
		p.press(kb.Delete)
		p.click("#editor-done")
		p.hasBoard("wall 0 0 0 B 0/0 0 0 0 B 0/A A 0 0 B 0/0 0 0 0 0 0/0 0 0 0 0 0/0 0 0 0 0 0")
		p.click("#solve")
		p.shows("#upcoming", "B ↓↓↓A →→→→")
		p.set("#scrubber", "2")
		p.isSolvedIn("2")
		p.click("#kind-tiles")
		p.hasBoard(easy)
	})

	t.Run("gates and a goal by shape", func(t *testing.T) {
		p := openTab(browser, t, link(".AA./.AA./..../..../....")+"&kind=blocks")
		p.click("#build")
		x, y := p.middle(`[aria-label="Add a piece 2 wide and 2 high"]`, "1x1", 0)
		p.dragTo(x, y, "#draft", "2x5", 6)
		p.click(`[aria-label="Add a gate"]`)
		p.click("#any-like")
		p.click("#editor-done")
		p.shows(".spot.gate", "AB")
		p.await("location.hash", "gates=AB+0+0&goal_means=any-like-piece")
		p.do(chromedp.Reload())
		p.shows("#help", "Any piece of the right shape")
		p.click("#solve")
		p.shows("#upcoming", "B ")
		p.set("#scrubber", "1")
		p.isSolvedIn("1")
	})
}
