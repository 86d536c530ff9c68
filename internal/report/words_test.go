package report

import (
	"testing"
)

func TestWrapCountsColumnsAndKeepsFlagsWhole(t *testing.T) {
	for text, want := range map[string]string{
		"give it --format json":   "give it\n--format\njson",
		"\x1b[1mSolved\x1b[m now": "\x1b[1mSolved\x1b[m now",
		"曹操 关羽 张飞":                "曹操 关羽\n张飞",
	} {
		if got := wrap(text, 10); got != want {
			t.Errorf("%q is wrapped as %q, want %q", text, got, want)
		}
	}
}
