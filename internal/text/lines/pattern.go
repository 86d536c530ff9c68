package lines

import (
	"regexp"
	"sync"
)

// Pattern returns a regular expression that is compiled when first used. Most runs use none,
// and compiling them all would take a fifth of the time of a short one.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
