package blocks

import (
	"fmt"
	"strings"
)

// fileVersions are the versions of the form that MarshalText writes. The second adds gates, the piece *, goal-means
// and axes. A program that predates some value of a key refuses that value, so a new value needs no new version.
var fileVersions = []string{"1", "2"}

// MarshalText returns the whole puzzle in a form that [Parse] reads back: the oldest version that can
// hold it.
func (p Puzzle) MarshalText() ([]byte, error) {
	var settings string
	if p.gates != nil {
		settings = "gates: " + p.GatesString() + "\n"
	}
	if p.GoalMeans() != Named && !p.inCodes {
		settings += "goal-means: " + string(p.means) + "\n"
	}
	version, along := fileVersions[0], p.AlongString()
	if settings != "" || p.has("*") || strings.Contains(along, ":") {
		version = fileVersions[1]
	}
	if along != "" {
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
