package cli

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/report"
)

// Where there is no status line, a search that has lasted logAfter is logged instead: its bounds ever more seldom,
// and the time left no more often than outlookEvery.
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
	latest puzzle.Progress
	board  string    // the one that latest is about, if any
	at     time.Time // when latest came

	// These are for the log: its last bound, and when it may next give a bound and the time left.
	logged                 int
	nextBound, nextOutlook time.Time
}

func (a *app) newProgress() *progress {
	return &progress{console: a.console, began: time.Now(), log: !a.live()}
}

func boardOf(e *puzzle.Entry) string { return e.Puzzle().Text().String() }

// hear takes in news of a search.
func (p *progress) hear(news puzzle.Progress) {
	board, best := "", news.Best
	if best != nil {
		board = boardOf(&best.Entry)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	// Among puzzles solved side by side, the one that has lasted longest is shown.
	shown := p.latest.Best
	busy := shown != nil && !shown.Optimal && p.latest.Table == ""
	if busy && news.Table == "" && board != p.board && (best == nil || best.Elapsed <= shown.Elapsed+time.Since(p.at)+statusDelay) {
		return
	}
	now := time.Now()
	p.latest, p.board, p.at = news, board, now
	if !p.log || best == nil {
		return
	}
	if news.Table == "" && best.Elapsed > logAfter && best.LowerBound != p.logged && !best.Optimal && now.After(p.nextBound) {
		p.logged, p.nextBound = best.LowerBound, now.Add(now.Sub(p.began)/4)
		p.note("after %s: %s", report.Time(best.Elapsed), report.Headline(best))
	}
	if news.Left > logAfter && now.After(p.nextOutlook) {
		p.nextOutlook = now.Add(max(outlookEvery, now.Sub(p.began)/10))
		p.note("after %s: about %s", report.Time(best.Elapsed), outlook(best.LowerBound, news.Left))
	}
}

// finish counts a puzzle as answered, and forgets any news of it.
func (p *progress) finish(e *puzzle.Entry) {
	p.done.Add(1)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.board != "" && e.Err == nil && p.board == boardOf(e) {
		p.latest, p.board = puzzle.Progress{}, ""
	}
}

func (p *progress) text() string {
	p.mu.Lock()
	news, since := p.latest, time.Since(p.at)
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
	switch best := news.Best; {
	case news.Table != "" && news.Built < 1:
		parts = append(parts, fmt.Sprintf("building %s %s", news.Table, bar(news.Built)))
	case best != nil && best.Elapsed+since > statusDelay/2:
		parts = append(parts, report.Headline(best)+" ("+report.Time(best.Elapsed+since)+")")
		if news.Left > since {
			parts = append(parts, outlook(best.LowerBound, news.Left-since))
		}
	}
	return strings.Join(parts, " · ")
}

// outlook says how long the iteration at a bound may still take.
func outlook(bound int, left time.Duration) string {
	return fmt.Sprintf("%s left at %d", report.Roughly(left), bound)
}
