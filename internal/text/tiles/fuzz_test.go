package tiles

import (
	"errors"
	"slices"
	"testing"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/lines"
)

// fuzzOptions returns one of the kinds of options.
func fuzzOptions(tb testing.TB, choice uint8) Options {
	options := []Options{{}, {Free: true}, sized(2, 2), sized(1, 3), sized(3, 1), {Gap: "3"}, toward(tb, "1 1/? 0")}
	for _, input := range Inputs() {
		options = append(options, Options{Input: input})
	}
	return options[int(choice)%len(options)]
}

func addSeeds(f *testing.F) {
	for i, form := range forms {
		f.Add(form.write(free(f, two)), uint8(0))
		f.Add(form.write(free(f, three))+form.write(free(f, last3)), uint8(i))
	}
	f.Add("id,board,goal\na,\"1 2\n0 3\",first\n", uint8(0))
	f.Add("RATE/YOUR/MIND/PLA_", uint8(1))
	f.Add("2\n7 0xfe169b4c0a73d852 52\nTitle:\nant bee\n_ cat", uint8(0))
}

// checkResult holds for whatever is read: a sound grid, or a safe message.
func checkResult(t *testing.T, g Grid, err error) {
	var e *lines.Error
	switch {
	case err == nil:
		checkRoundTrip(t, g)
	case !errors.As(err, &e) || e.Line < 1:
		t.Fatalf("the error %v has no line", err)
	case e.Error() != phrase.Printable(e.Error()) || len(e.Error()) > 1500:
		t.Fatalf("the message %q is not fit to print", e.Error())
	}
}

func FuzzParse(f *testing.F) {
	addSeeds(f)
	f.Add(",board,goal\n,000,0", uint8(0))
	f.Fuzz(func(t *testing.T, input string, choice uint8) {
		o := fuzzOptions(t, choice)
		g, err := Parse(input, o)
		checkResult(t, g, err)
		checkQuick(t, input, o)
		if err == nil && !o.Free && o.Goal == nil && g.Plain() != nil && readAll(input, o)[0].Goal == (Goal{}) {
			t.Fatalf("accepted %s: %v", text(g), g.Plain())
		}
	})
}

func FuzzRead(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, input string, choice uint8) {
		entries := readAll(input, fuzzOptions(t, choice))
		if len(entries) == 0 {
			t.Fatal("no entry, not even an error")
		}
		for _, e := range entries {
			checkResult(t, e.Grid, e.Err)
		}
		entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.Err != nil })
		if !slices.IsSortedFunc(entries, func(a, b Entry) int { return a.Line - b.Line }) {
			t.Fatalf("the boards are out of order: %v", entries)
		}
	})
}

func FuzzParseSize(f *testing.F) {
	for _, seed := range []string{"4x3", "4", "4×3", "1000x65", "0x0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		width, height, err := ParseSize(input)
		if err != nil {
			if err.Error() != phrase.Printable(err.Error()) {
				t.Fatalf("the message %q is not fit to print", err)
			}
		} else if min(width, height) < 1 || max(width, height) > MaxSide || width*height > MaxCells {
			t.Fatalf("accepted %dx%d", width, height)
		}
	})
}
