package records

import (
	"slices"
	"testing"
)

var objects = []string{
	`{"id":"1","size":"3x3","board":"8 6 7/2 5 4/3 0 1","optimal":true,"tiles":["4","5"],"nodes":21,"seconds":0.015117}`,
	`{"id": 7, "board": [[8, 6, 7], [2, 5, 4], [3, 0, 1]], "moves": [], "seconds": 1.5e-05, "solvable": false}`,
}

// checkQuick compares the fast path with encoding/json, and reports whether it took the text.
func checkQuick(t *testing.T, text string) bool {
	t.Helper()
	var r reader
	if text == "" || text[0] != '{' || !r.splitQuickly(text) {
		return false
	}
	names, values, err := members(text)
	if err != nil || !slices.Equal(names, r.quickNames) || !slices.Equal(values, r.quickValues) {
		t.Fatalf("%s is %q, %q quickly, but otherwise %q, %q (%v)", text, r.quickNames, r.quickValues, names, values, err)
	}
	return true
}

func TestQuickAgreesWithTheLibrary(t *testing.T) {
	for _, text := range objects {
		if !checkQuick(t, text) {
			t.Errorf("the fast path did not take %s", text)
		}
		for at := range text {
			for _, noise := range []string{"", " ", ",", "0", `"`, "]", "[", "}", "é", `\`, "\t"} {
				checkQuick(t, text[:at]+noise+text[at+1:])
			}
		}
	}
}

func FuzzQuick(f *testing.F) {
	for _, text := range objects {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { checkQuick(t, text) })
}
