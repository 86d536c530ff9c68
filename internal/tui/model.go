// Package tui plays a game in a terminal.
package tui

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/slide/slide/internal/game"
	"github.com/slide/slide/internal/option"
	"github.com/slide/slide/internal/puzzle"
)

// Options say how a game is played.
type Options struct {
	// Select makes the keys move a chosen piece, as blocks need. Otherwise they move whichever tile
	// can go that way.
	Select bool
	// Inverted makes the keys move the gap in place of the tiles.
	Inverted bool
	// Ask says how hints are sought.
	Ask puzzle.Ask
	// Colour allows colour.
	Colour bool
}

// Run plays a puzzle until the player leaves or ctx ends, and restores the terminal.
func Run(ctx context.Context, p puzzle.Puzzle, o Options) error {
	searches, stop := context.WithCancel(ctx)
	defer stop()
	m, err := newModel(searches, p, o)
	if err != nil {
		return err
	}
	_, err = tea.NewProgram(m, tea.WithContext(ctx), tea.WithoutSignalHandler()).Run()
	stop()
	m.searching.Lock() // so that no table is left half written
	defer m.searching.Unlock()
	return errors.Join(ctx.Err(), err)
}

// wish is what the player asked for that needs a solution.
type wish int

const (
	nothing wish = iota
	hint
	step
	watch
)

type model struct {
	Options
	ctx  context.Context
	game *game.Game
	now  func() time.Time

	width, height int
	selected      int // a piece's ID
	held          int // the cell where the mouse went down, or -1

	best      *puzzle.Hint // from the start, once it is known
	wish      wish
	thinking  bool
	searching sync.RWMutex
	helped    bool
	message   string

	began, ended time.Time
}

type (
	tick   struct{}
	solved struct{ err error }
)

// beat is how often the clock is redrawn, and a watched solution moves.
const beat = 250 * time.Millisecond

func newModel(ctx context.Context, p puzzle.Puzzle, o Options) (*model, error) {
	g, err := game.New(p, o.Ask)
	m := &model{Options: o, ctx: ctx, game: g, now: time.Now, width: 80, height: 24, held: -1}
	m.selected = max(0, slices.IndexFunc(p.View().Pieces, func(piece puzzle.Piece) bool { return piece.Key }))
	return m, err
}

func nextTick() tea.Cmd { return tea.Tick(beat, func(time.Time) tea.Msg { return tick{} }) }

func (m *model) Init() tea.Cmd { return tea.Batch(nextTick(), m.solve()) }

// solve starts a search from the position, unless one is under way.
func (m *model) solve() tea.Cmd {
	if m.thinking {
		return nil
	}
	m.thinking = true
	return func() tea.Msg {
		m.searching.RLock()
		defer m.searching.RUnlock()
		return solved{m.game.Think(m.ctx)}
	}
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.KeyPressMsg:
		cmd = m.press(strings.ToLower(msg.String())) // whatever the state of Caps Lock
	case tea.MouseClickMsg:
		m.held = m.layout().cellAt(msg.X, msg.Y)
	case tea.MouseReleaseMsg:
		m.drag(m.held, m.layout().cellAt(msg.X, msg.Y))
		m.held = -1
	case solved:
		cmd = m.learn(msg)
	case tick:
		cmd = nextTick()
		if m.wish == watch {
			cmd = tea.Batch(cmd, m.grant())
		}
	}
	if done := m.game.Now().Solved(); !done {
		m.ended = time.Time{}
	} else {
		m.wish = nothing
		if m.ended.IsZero() {
			m.ended = m.now()
		}
	}
	return m, cmd
}

func (m *model) learn(s solved) tea.Cmd {
	m.thinking = false
	if m.best == nil {
		m.best = new(m.game.AtStart())
	}
	if s.err != nil {
		m.wish, m.message = nothing, "No solution: "+option.Flags.Of(s.err)+"."
	}
	return m.grant()
}

// grant does what the player wished for, or starts the search that it waits on.
func (m *model) grant() tea.Cmd {
	if m.wish == nothing {
		return nil
	}
	next, known := m.game.Hint()
	if !known {
		return m.solve()
	}
	if next.Left == 0 {
		return nil
	}
	m.helped, m.selected = true, m.mover(next.Move)
	if m.wish != hint {
		m.move(next.Move)
	}
	if m.wish == step {
		m.wish = nothing
	}
	return nil
}

// mover returns the ID of the piece that a legal move takes hold of.
func (m *model) mover(move puzzle.Move) int { return m.game.Now().Motion(move).Pieces[0] }

// pieceOn returns the ID of the piece on a cell, or -1.
func (m *model) pieceOn(cell int) int {
	return slices.IndexFunc(m.game.Now().View().Pieces, func(p puzzle.Piece) bool { return slices.Contains(p.Cells, cell) })
}

func (m *model) move(move puzzle.Move) {
	if m.game.Play(move) == nil && m.began.IsZero() {
		m.began = m.now()
	}
}
