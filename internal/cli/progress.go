package cli

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/report"
)

// Where there is no status line, a search that lasts logAfter has its bounds logged, and
// the time left no more often than outlookEvery.
const (
	logAfter     = 2 * time.Second
	outlookEvery = 30 * time.Second
)

// progress follows the work, for the status line.
type progress struct {
	*console
	began time.Time
	log   bool
	done  atomic.Int64
	// total, if set, returns how many boards there are thought to be, or 0.
	total func() int64

	mu     sync.Mutex
	latest slide.Progress
	at     time.Time // when it came
	logged int       // the last bound that was
	// block is the latest news of a block puzzle, in place of latest.
	block blocks.Solution

	nextOutlook time.Time
}

func (a *app) newProgress() *progress {
	return &progress{console: a.console, began: time.Now(), log: !a.live()}
}

// hear is the library's callback.
func (p *progress) hear(news slide.Progress) {
	if news.Note != "" {
		p.note("%s", news.Note)
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	// Among boards solved side by side, the one that has lasted longest is news.
	best, shown := &news.Best, &p.latest.Best
	busy := shown.Start.Cells() > 0 && !shown.Optimal && p.latest.Table == ""
	if busy && news.Table == "" && best.Start != shown.Start && best.Elapsed <= shown.Elapsed+time.Since(p.at)+statusDelay {
		return
	}
	p.latest, p.at = news, time.Now()
	if p.log && news.Table == "" && best.Elapsed > logAfter && best.LowerBound != p.logged && !best.Optimal {
		p.logged = best.LowerBound
		p.note("after %s: %s", report.Time(best.Elapsed), report.Headline(best))
	}
	if p.log && news.Left > logAfter && time.Now().After(p.nextOutlook) {
		p.nextOutlook = time.Now().Add(max(outlookEvery, time.Since(p.began)/10))
		p.note("after %s: about %s", report.Time(best.Elapsed), outlook(best.LowerBound, news.Left))
	}
}

// hearBlocks is hear for block puzzles, whose bounds rise too often to log each.
func (p *progress) hearBlocks(best blocks.Solution) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.block.Elapsed > 0 && !p.block.Optimal && best.Elapsed+statusDelay <= p.block.Elapsed+time.Since(p.at) {
		return // another has lasted longer
	}
	p.block, p.at = best, time.Now()
	if p.log && best.Elapsed > logAfter && !best.Optimal && time.Now().After(p.nextOutlook) {
		p.nextOutlook = time.Now().Add(max(logAfter, time.Since(p.began)/4))
		p.note("after %s: %s", report.Time(best.Elapsed), report.BlocksHeadline(&best))
	}
}

// finishBlocks forgets the news of a puzzle that has been answered.
func (p *progress) finishBlocks(puzzle blocks.Puzzle) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.block.Elapsed > 0 && p.block.Start.String() == puzzle.String() {
		p.block = blocks.Solution{}
	}
}

// finish counts a board as answered.
func (p *progress) finish(b slide.Board) {
	p.done.Add(1)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.latest.Best.Start == b {
		p.latest = slide.Progress{}
	}
}

func (p *progress) text() string {
	p.mu.Lock()
	news, block, since := p.latest, p.block, time.Since(p.at)
	p.mu.Unlock()
	var parts []string
	done, total := p.done.Load(), int64(0)
	if p.total != nil {
		total = p.total()
	}
	switch {
	case total > 1:
		parts = append(parts, fmt.Sprintf("%s %s of %s", bar(float64(done)/float64(total)), phrase.Number(done), phrase.Number(total)))
	case done > 1:
		parts = append(parts, phrase.Count(done, "board"))
	}
	switch elapsed := news.Best.Elapsed + since; {
	case news.Table != "" && news.Built < 1:
		parts = append(parts, fmt.Sprintf("building %s %s", news.Table, bar(news.Built)))
	case block.Elapsed > 0:
		parts = append(parts, report.BlocksHeadline(&block)+" ("+report.Time(block.Elapsed+since)+")")
	case news.Best.Start.Cells() > 0 && elapsed > statusDelay/2:
		parts = append(parts, report.Headline(&news.Best)+" ("+report.Time(elapsed)+")")
		if news.Left > since {
			parts = append(parts, outlook(news.Best.LowerBound, news.Left-since))
		}
	}
	return strings.Join(parts, " · ")
}

// outlook says how long the iteration at a bound may still take.
func outlook(bound int, left time.Duration) string {
	return fmt.Sprintf("%s left at %d", report.Roughly(left), bound)
}
