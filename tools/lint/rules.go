//go:build ruleguard

// Package gorules holds the project's own lint rules, which gocritic runs.
package gorules

import "github.com/quasilyte/go-ruleguard/dsl"

// An if or a switch may declare variables of its own, but may not change others.
func hiddenAssignment(m dsl.Matcher) {
	m.Match(
		`if $step; $_ { $*_ }`,
		`if $step; $_ { $*_ } else { $*_ }`,
		`if $step; $_ { $*_ } else if $*_ { $*_ }`,
		`if $step; $_ { $*_ } else if $*_ { $*_ } else { $*_ }`,
		`switch $step; { $*_ }`,
		`switch $step; $_ { $*_ }`,
	).
		Where(m["step"].Node.Is("AssignStmt") && !m["step"].Text.Matches(`^[\w, ]+:=`)).
		At(m["step"]).
		Report(`put this assignment on a line of its own`)
}
