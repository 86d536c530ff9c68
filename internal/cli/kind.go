package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
	"github.com/slide/slide/internal/puzzle"
)

// A kind is what the commands for tiles and those for blocks differ in, apart from their help.
type kind struct {
	name    string // as package puzzle has it
	command string // what comes before the name of each of its commands
	noun    string // what help calls one of its puzzles
	// builtIn has the names of the puzzles that an argument may name.
	builtIn []string
	// movesCost is about how many bytes of memory each byte of a file of moves takes.
	movesCost int64
	// isOtherKind reports whether a text that cannot be read is a puzzle of the other kind, and otherKind is the advice.
	isOtherKind func(text string) bool
	otherKind   error
}

var (
	tileKind = &kind{
		name: puzzle.KindTiles, command: "slide", noun: "board", movesCost: textCost, isOtherKind: isBlocks,
		otherKind: errors.New(`this is a block puzzle; use "slide blocks", as in "slide blocks solve"`),
	}

	// The moves of blocks are kept as a list, which takes far more memory than their text.
	blockKind = &kind{
		name: puzzle.KindBlocks, command: "slide blocks", noun: "puzzle",
		builtIn: blocks.Names(), movesCost: 100, isOtherKind: isTiles,
		otherKind: errors.New(`this is a board of numbered tiles; leave out "blocks", as in "slide solve"`),
	}
)

func isBlocks(text string) bool {
	for e := range blocks.Read(strings.NewReader(text), blocks.Reading{}) {
		return e.Err == nil && e.Puzzle.Rules() != blocks.Free // a board of tiles with a goal would pass for a free puzzle
	}
	return false
}

func isTiles(text string) bool {
	for e := range slide.Read(strings.NewReader(text)) {
		return e.Err == nil && e.Board.Cells() > 4 && strings.ContainsAny(e.Board.Tile(0)+e.Board.Tile(1), "0123456789")
	}
	return false
}

// flags returns the flags of a command for this kind, of which there are none yet.
func (k *kind) flags(cmd *cobra.Command) *flags {
	cmd.Flags().SortFlags = false
	return &flags{cmd: cmd, kind: k}
}
