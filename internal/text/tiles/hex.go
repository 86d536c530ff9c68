package tiles

import (
	"math/bits"
	"strconv"
	"strings"
)

// digitValue returns the value of a token that is one digit of base 36, or -1.
func digitValue(token string) int {
	if len(token) != 1 {
		return -1
	}
	return strings.Index("0123456789abcdefghijklmnopqrstuvwxyz", strings.ToLower(token))
}

// isHex reports whether n tokens are the digits of base n, for n from 16 to 36.
// One digit may be absent, since a symbol may mark the gap in its place.
func isHex(tokens []string) bool {
	if len(tokens) < 16 || len(tokens) > 36 {
		return false
	}
	var seen uint64
	for _, token := range tokens {
		if n := digitValue(token); n >= 0 && n < len(tokens) {
			seen |= 1 << n
		}
	}
	return bits.OnesCount64(seen) >= len(tokens)-1
}

// fromHex replaces each digit of base len(tokens) by its number.
func fromHex(tokens []string) {
	for i, token := range tokens {
		if n := digitValue(token); n >= 0 && n < len(tokens) {
			tokens[i] = strconv.Itoa(n)
		}
	}
}
