package web

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// steadiness holds that nothing changes under the user's hand.
func steadiness(t *testing.T, b browser, home string) {
	link := linksTo(home)

	t.Run("a solution stays until a shorter one is taken", func(t *testing.T) {
		// The link's solution goes the long way round a square.
		const round = "r2c2D+r2c3L+r3c3U"
		p := b.open(t, link("1 2 3/4 5 6/7 0 8")+"&moves="+round+"+r3c2R+"+round+"+r3c2R+"+round+"&at=0&solution=0")
		p.shows("#place", "0 / 11")
		p.click("#solve")
		p.shows("#shorter", "Take a shorter way: 1")
		p.shows("#upcoming .move", "5 ↓")
		p.reload()
		p.click("#forward")
		p.hasBoard("1 2 3/4 0 6/7 5 8")
		p.click("#shorter")
		p.shows("#place", "1 / 3")
	})

	t.Run("the counts agree", func(t *testing.T) {
		p := b.open(t, link("1 2 3/0 5 6/4 7 8"))
		p.click("#solve")
		p.click("#forward")
		p.clickCell("#board", "3x3", 8)
		p.isSolvedIn("3")
		p.shows("#place", "3 / 3")
		p.set("#tile-metric", "multi")
		p.isSolvedIn("2")
		p.shows("#place", "2 / 2")
	})

	t.Run("a search ends with its cause", func(t *testing.T) {
		p := b.open(t, link(hard))
		p.set("#time", "60")
		p.click("#solve")
		p.await(`Boolean($("#upcoming .move"))`, "true")
		p.set("#scrubber", "100000")
		p.shows("#outcome", "The board is solved")
		p.shows("#solve", "Solve")
	})
}

// onScreens goes through the page at the sizes of phones and of a desk.
func onScreens(t *testing.T, b browser, home string) {
	const controls = `[...document.querySelectorAll("button:not(.piece), .button, select, summary, #scrubber, textarea, .board")]
		.filter((c) => c.checkVisibility())`
	for _, size := range [][2]int64{{320, 568}, {568, 320}, {390, 664}, {844, 390}, {1280, 800}} {
		p := &tab{b(t), t}
		screen := p.driver.(*chromium)
		screen.bePhone(size[0], size[1])
		p.navigate(linksTo(home)("1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12"))
		p.settle()
		boardSize := func() string { return p.eval(`[$("#board").offsetWidth, $("#board").offsetHeight]`) }
		first := boardSize()
		tidy := func(inView ...string) {
			t.Helper()
			p.settle()
			for _, selector := range inView {
				p.await(fmt.Sprintf(`(r => r.top >= -1 && r.bottom <= innerHeight + 1)($(%q).getBoundingClientRect())`, selector), "true")
			}
			p.await(`"[" + document.documentElement.scrollWidth`, fmt.Sprint("[", size[0]))
			p.await(`"[" + `+controls+`.filter((c) => Math.min(c.offsetWidth, c.offsetHeight) < 44).map((c) => c.id) + "]"`, "[]")
			p.await(`"[" + `+controls+`.filter((c) => ((a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom &&
				b.top < a.bottom)(c.getBoundingClientRect(), $("#notice").getBoundingClientRect())).map((c) => c.id) + "]"`, "[]")
			if now := boardSize(); now != first && now != "0,0" {
				t.Errorf("at %v the board went from %s to %s", size, first, now)
			}
		}
		for _, guide := range []string{"#solve", "#learn"} {
			p.click(guide)
			p.shows("#place", "0 / 2")
			tidy("#board", "#back", "#forward")
		}
		layout := func() string { return p.eval(`[$("#forward").offsetTop, $("#undo").offsetTop]`) }
		before := layout()
		for _, key := range []string{kb.ArrowDown, kb.ArrowDown, kb.ArrowRight, "u", "u", "u", "h"} {
			p.press(key)
			tidy()
			if layout() != before {
				t.Errorf("at %v the lesson's buttons went from %s to %s", size, before, layout())
			}
		}
		screen.do(chromedp.TapXY(p.middle("#board", "4x4", 11)))
		p.hasBoard("1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12")

		p.expectRefusals(5)
		p.click("#paste summary")
		p.set("#paste-board", "1 2/2 0")
		p.click("#paste-load")
		p.shows("#notice", "twice")
		tidy("#notice", "#paste-load")
		p.paste("nonsense")
		p.shows("#notice", "nonsense")
		tidy("#notice")
		p.click("#arrange")
		p.press("x")
		p.shows("#notice", "no tile x")
		tidy("#notice")
		p.click("#editor-cancel")
		p.choose("#shot", drawnCars(t))
		tidy("#draft", "#sight", "#sight-status")
		p.close()
	}
}
