package slide_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/slide/slide"
)

// The lengths in these lists come from tools/known, which shares no code with the solver.
func TestListsOfKnownLengths(t *testing.T) {
	for name, boards := range map[string]int{"4x4": 100, "5x5": 20} {
		t.Run(name, func(t *testing.T) {
			text := must(os.ReadFile("testdata/known/" + name + ".tsv"))
			proveAll(t, slices.Collect(slide.Read(strings.NewReader(string(text)))), boards)
		})
	}
}
