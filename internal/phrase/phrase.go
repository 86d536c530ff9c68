// Package phrase writes numbers and users' text for messages.
package phrase

import (
	"math/big"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"
)

// IsControl reports whether a character could command a terminal, or reorder or break a line.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Printable returns a user's text with its control characters replaced, so that it
// cannot command a terminal. ansi.Strip would leave some, such as a carriage return.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// IsNumber reports whether s is one or more decimal digits.
func IsNumber(s string) bool {
	for i := range len(s) {
		if s[i] < '0' || s[i] > '9' {
			return false
		}
	}
	return s != ""
}

// Number writes a whole number with commas between its thousands.
func Number[T int | int64 | uint64](n T) string {
	if n > 0 && int64(n) < 0 {
		return humanize.BigComma(new(big.Int).SetUint64(uint64(n)))
	}
	return humanize.Comma(int64(n))
}

// Count writes a number with a noun, in the plural unless it is one.
func Count[T int | int64 | uint64](n T, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}
