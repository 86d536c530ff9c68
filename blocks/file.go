package blocks

import (
	"fmt"
	"strings"
)

// fileVersions are those of the form that MarshalText writes. The second adds gates, the piece *, and
// goals by shape.
var fileVersions = []string{"1", "2"}

// MarshalText returns the whole puzzle in a form that [Parse] reads back: the oldest version that can
// hold it.
func (p Puzzle) MarshalText() ([]byte, error) {
	var settings string
	if p.gates != nil {
		settings = "gates: " + p.GatesString() + "\n"
	}
	if p.byShape && !p.inCodes {
		settings += "goal-means: " + string(AnyLikePiece) + "\n"
	}
	version := fileVersions[0]
	if settings != "" || p.has("*") {
		version = fileVersions[1]
	}
	if along := p.AlongString(); along != "" {
		settings = "along: " + along + "\n" + settings
	}
	text := fmt.Sprintf("version: %s\nrules: %s\n%s", version, p.rules, settings)
	return []byte(strings.ReplaceAll(fmt.Sprintf("%sboard:\n%v\ngoal:\n%s\n", text, p, p.GoalString()), "/", "\n")), nil
}

// UnmarshalText is [Parse].
func (p *Puzzle) UnmarshalText(text []byte) (err error) {
	*p, err = Parse(string(text), Reading{})
	return err
}

// AlongString returns the names of the pieces that move only along their length though the rules
// do not say so.
func (p Puzzle) AlongString() string {
	var names []string
	for _, piece := range p.pieces {
		if piece.Along && p.rules != RushHour {
			names = append(names, piece.Name)
		}
	}
	return strings.Join(names, p.separator())
}
