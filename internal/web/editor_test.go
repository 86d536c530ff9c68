package web

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// editing holds that the board which is solved is the one that was meant.
func editing(t *testing.T, b browser, home string) {
	link := linksTo(home)

	t.Run("the cursor is undone and kept", func(t *testing.T) {
		p := b.open(t, link(solved))
		p.click("#arrange")
		p.click("#editor-clear")
		p.press("8 6 5" + kb.Enter)
		p.click("#editor-undo")
		p.press("7 2")
		p.reload()
		p.press("5")
		p.click("#editor-cancel")
		p.click("#arrange")
		p.await(`document.querySelectorAll("#draft .piece:not(.faint)").length + "."`, "5.")
		p.press("4301" + kb.Enter)
		p.hasBoard("8 6 7/2 5 4/3 0 1")
	})

	t.Run("the board that a game began with", func(t *testing.T) {
		p := b.open(t, link(easy)+"&moves=r2c3L")
		p.click("#arrange")
		p.click("#editor-solve")
		p.hasBoard(easy)
		p.shows("#place", "0 / 2")
	})

	t.Run("a label that is typed twice", func(t *testing.T) {
		p := b.open(t, link(solved))
		p.click("#arrange")
		p.press("867284301" + kb.Enter)
		p.hasDraft("5 6 7/2 8 4/3 . 1")
		p.await(`document.querySelectorAll("#draft .unsure").length + "."`, "2.")
		p.clickCell("#draft", "3x3", 4)
		p.key("Label 5")
		p.hasDraft("8 6 7/2 5 4/3 . 1")
	})

	t.Run("the keypad of a big board", func(t *testing.T) {
		p := b.open(t, link(solved))
		p.click("#arrange")
		p.set("#editor-width", "7")
		p.set("#editor-height", "7")
		for _, key := range []string{"4", "8", "3", " ", "2", "Backspace", "Gap", "9", "Backspace", "1", "0"} {
			p.key(key)
		}
		p.confirmDespite("45 cells have not been entered")
		p.await(`"[" + `+shownBoard, "[48 3 0 10 5 ")
	})

	t.Run("a goal that was fitted to one board", func(t *testing.T) {
		p := b.open(t, link("1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15"))
		p.shows("#fixes", "Aim for gap first")
		p.eval(`[...$("#fixes").children].find((fix) => fix.textContent === "Aim for gap first").click()`)
		p.shows("#about", "gap first")
		p.paste("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15")
		p.shows("#about", "gap last")
		p.travel(-1)
		p.click("#scramble")
		p.shows("#about", "gap last")
		p.travel(-1)
		p.click("#arrange")
		p.press("1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15" + kb.Enter)
		p.hasBoard("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15")
		p.shows("#about", "gap last")
		p.paste(link(easy) + "&goal=first")
		p.shows("#about", "gap first")
		p.paste(easy)
		p.shows("#about", "gap last")
	})

	t.Run("a draft belongs to its game", func(t *testing.T) {
		p := b.open(t, link(solved))
		p.click("#arrange")
		p.press("867" + kb.Escape)
		p.paste("2 1 3/4 5 6/7 8 0")
		p.click("#fixes .primary")
		p.hasDraft("2 1 3/4 5 6/7 8 .")
		p.choose("#shot", drawnCars(t))
		cars := p.drafted()
		p.press(kb.Backspace + kb.Escape)
		p.click("#resume")
		p.hasDraft(cars)
		p.click("#editor-cancel")
		p.click("#arrange")
		p.hasDraft("2 1 3/4 5 6/7 8 .")
	})

	t.Run("a screenshot whose first piece is missing", func(t *testing.T) {
		p := b.open(t, link(solved))
		p.readPieces(pictures(t, 2, 0, 3, 4, 5, 6, 7, 8, 9))
		p.click("#editor-solve")
		p.shows("#about", "gap first")
		p.shows("#place", "0 / 1")
	})

	t.Run("a layout keeps its gates, axes and start", func(t *testing.T) {
		p := b.open(t, link("ABC/#-#/...")+"&kind=blocks&goal=A+2+0&gates=AB&along=C:horizontal&goal_means=any-like-piece&moves=B:D")
		p.await(`[...document.querySelectorAll("#board .key")].map((piece) => piece.textContent) + "."`, "A,B.")
		p.click("#build")
		p.hasDraft("A B C/# . #/. . .")
		p.key("Brush wall")
		p.clickCell("#draft", "3x3", 8)
		p.click("#editor-done")
		p.await("location.hash", "board=ABC/%23-%23/..%23")
		p.await("location.hash", "along=C:horizontal&gates=AB+1+1&goal_means=any-like-piece")
	})

	t.Run("painting over pieces", func(t *testing.T) {
		p := b.open(t, link("AAAB/..../....")+"&kind=blocks&goal=A+2+0")
		p.click("#build")
		p.key("Brush paint")
		p.drag("#draft", "4x3", 1, 5)
		p.hasDraft("A D C B/. D . ./. . . .")
		p.key("Brush goal")
		p.clickCell("#draft", "4x3", 0)
		p.click("#editor-done")
		p.shows("#notice", "No piece has a goal")
		p.drag("#draft", "4x3", 1, 7)
		p.click("#editor-done")
		p.await("location.hash", "goal=..../...D/...D")
	})

	t.Run("pasting a link, or the other kind", func(t *testing.T) {
		p := b.open(t, link(solved))
		p.expectRefusals(2)
		p.paste("BAAC\nBAAC\nDEEF\nDGHF\nI..J")
		p.shows("#about", "Klotski")
		p.paste("8 6 7/2 5 4/3 0 1")
		p.hasBoard("8 6 7/2 5 4/3 0 1")
		p.paste(link(easy) + "&moves=r2c3L")
		p.hasBoard("1 2 3/4 5 0/7 8 6")
	})
}
