package blocks

import (
	"fmt"
	"strings"
)

// fileVersion is the version of the form that MarshalText writes.
const fileVersion = "1"

// MarshalText returns the whole puzzle in a form that [Parse] reads back.
func (p Puzzle) MarshalText() ([]byte, error) {
	text := fmt.Sprintf("version: %s\nrules: %s\n", fileVersion, p.rules)
	if along := p.AlongString(); along != "" {
		text += "along: " + along + "\n"
	}
	return []byte(strings.ReplaceAll(fmt.Sprintf("%sboard:\n%v\ngoal:\n%s\n", text, p, p.GoalString()), "/", "\n")), nil
}

// UnmarshalText is [Parse].
func (p *Puzzle) UnmarshalText(text []byte) (err error) {
	*p, err = Parse(string(text), Reading{})
	return err
}

// AlongString returns the names of the pieces that move only along their length though the rules
// do not say so.
func (p Puzzle) AlongString() (names string) {
	for _, piece := range p.pieces {
		if piece.Along && p.rules != RushHour {
			names += piece.Name
		}
	}
	return names
}
