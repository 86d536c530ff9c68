package tui

import (
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/budget"
	"github.com/slide/slide/internal/puzzle"
	"github.com/slide/slide/internal/tables/folder"
	"github.com/slide/slide/internal/wiring"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// player drives the real model, and runs its searches at once.
type player struct {
	*testing.T
	*model
}

func start(t *testing.T, p puzzle.Puzzle, o Options) player {
	pl := player{t, must(newModel(t.Context(), p, o))}
	pl.send(pl.solve()())
	return pl
}

func read(settings puzzle.Settings, text string) puzzle.Puzzle {
	solver := must(puzzle.NewSolver(wiring.Parts{Resources: budget.NewResources(0, 0), Store: folder.Folder("")}, nil))
	e := must(solver.Kind(settings)).Parse(text)
	return must(e.Puzzle(), e.Err)
}

func tiles(t *testing.T, board string, metric slide.Metric) player {
	return start(t, read(puzzle.Settings{Metric: metric.String()}, board), Options{})
}

func (p player) send(msg tea.Msg) {
	thinking := p.thinking
	if _, cmd := p.Update(msg); p.thinking && !thinking {
		p.send(cmd())
	}
}

func (p player) keys(keys ...rune) {
	for _, key := range keys {
		p.send(tea.KeyPressMsg{Code: key})
	}
}

func (p player) mouse(from, to int) {
	l := p.layout()
	at := func(cell int) tea.Mouse {
		return tea.Mouse{X: l.left + cell%l.Width*l.across, Y: l.top + cell/l.Width*l.down}
	}
	p.send(tea.MouseClickMsg(at(from)))
	p.send(tea.MouseReleaseMsg(at(to)))
}

func (p player) expect(board string, shown ...string) {
	p.Helper()
	screen := p.View().Content
	for _, text := range shown {
		if !strings.Contains(screen, text) {
			p.Errorf("no %q in\n%s", text, screen)
		}
	}
	if got := p.game.Now().Text().String(); got != board {
		p.Errorf("the board is %s, want %s", got, board)
	}
}

func TestKeysUndoAndTheClock(t *testing.T) {
	p, now := tiles(t, "1 2 3/0 5 6/4 7 8", slide.Single), time.Now()
	p.now = func() time.Time { return now }
	p.keys(tea.KeyRight, 'w', 'a')
	now = now.Add(65 * time.Second)
	p.expect("1 2 3/4 5 6/7 0 8", "moves 2 · shortest 3 · 1:05")
	p.keys('u', 'u', 'u', 'r')
	p.expect("1 2 3/4 5 6/0 7 8", "moves 1 ")
	p.keys(tea.KeyLeft, 'r', tea.KeyLeft)
	now = now.Add(time.Hour)
	p.expect("1 2 3/4 5 6/7 8 0", "Solved in 3 moves: the fewest possible.", "1:05")
}

func TestCapsLock(t *testing.T) {
	// Most terminals send a capital, which is read as shifted. Some report the lock itself.
	for _, mod := range []tea.KeyMod{tea.ModShift, tea.ModCapsLock} {
		p := tiles(t, "1 2 3/0 5 6/4 7 8", slide.Single)
		for _, key := range "waurn" {
			p.send(tea.KeyPressMsg{Code: key, Text: strings.ToUpper(string(key)), Mod: mod})
		}
		p.expect("1 2 3/4 5 6/7 8 0", "Solved in 3 moves")
	}
}

func TestAClickPushesARun(t *testing.T) {
	for metric, want := range map[slide.Metric]string{slide.Single: "moves 3 · shortest 3", slide.Multi: "moves 2 · shortest 2"} {
		p := tiles(t, "1 2 3/0 5 6/4 7 8", metric)
		p.mouse(1, 1)
		p.mouse(6, 6)
		p.mouse(8, 8)
		p.expect("1 2 3/4 5 6/7 8 0", want)
	}
}

func TestHintsFollowThePlayer(t *testing.T) {
	p := tiles(t, "1 2 3/0 5 6/4 7 8", slide.Single)
	p.keys('a', 'h')
	p.expect("1 2 3/5 0 6/4 7 8", "Slide 5 right; 4 moves to go.", "┃  5  ┃")
	p.keys('n', tea.KeySpace, tea.KeySpace)
	p.send(tick{})
	p.expect("1 2 3/4 5 6/0 7 8")
	p.keys(tea.KeySpace)
	p.send(tick{})
	p.expect("1 2 3/4 5 6/7 8 0", "Solved in 5 moves, with help: 2 more than the fewest.")
}

func TestAMethodShowsItsStage(t *testing.T) {
	p := start(t, read(puzzle.Settings{}, "0 1 3/4 2 5/7 8 6"), Options{Ask: puzzle.Ask{Method: slide.Beginner}})
	p.expect("0 1 3/4 2 5/7 8 6", "Stage: tile 1. Bring 1 to its place in row 1")
	p.keys('n')
	p.expect("1 0 3/4 2 5/7 8 6", "Stage: tiles 2 and 3.")
}

func TestAnUnsolvableBoardSaysSo(t *testing.T) {
	tiles(t, "2 1/3 0", slide.Single).expect("2 1/3 0", "no solution known", "No solution: the board is 1 swap")
}

func TestBlocks(t *testing.T) {
	p := start(t, read(puzzle.Settings{Kind: puzzle.KindBlocks, Goal: "A 1 2"}, "AA.B/A.../#..."), Options{Select: true})
	p.expect("AA.B/A.../#...", "┏━━━━━━━━━━━━┓", "┃     ┏━━━━━━┛", "░░░", "×")
	p.keys(tea.KeyTab, 'a')
	p.expect("AAB./A.../#...", "moves 1 · shortest 1")
	p.mouse(2, 3)
	p.mouse(1, 7)
	p.expect("...B/..AA/#.A.", "Solved in 2 moves")
}

func TestEverySizeOfWindow(t *testing.T) {
	p := tiles(t, "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15", slide.Single)
	for width := 1; width < 50; width += 3 {
		for height := 1; height < 25; height += 2 {
			p.send(tea.WindowSizeMsg{Width: width, Height: height})
			lines := strings.Split(p.View().Content, "\n")
			if fits := width >= 13 && height >= 11; len(lines) > height || len([]rune(lines[0])) > width ||
				fits != strings.Contains(p.View().Content, "15") {
				t.Fatalf("%dx%d:\n%s", width, height, p.View().Content)
			}
		}
	}
}
