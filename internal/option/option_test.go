package option

import (
	"errors"
	"fmt"
	"io"
	"testing"
)

func TestWordings(t *testing.T) {
	size := Errorf("give {WithSize %dx%d}", 3, 2)
	for _, c := range []struct {
		err                    error
		library, flags, fields string
	}{
		{size, "give WithSize(3, 2)", "give --size 3x2", "give size 3x2"},
		{Errorf("{WithInput hex} or {WithSpelling}"), `WithInput("hex") or WithSpelling`,
			"--input hex or --moves", "input hex or read_as"},
		{Errorf(`{Reading.Goal "%s 0 0"}`, "A"), `Reading{Goal: "A 0 0"}`, `--goal "A 0 0"`, `goal "A 0 0"`},
		{Errorf("%s", Text("{WithGap}")), "WithGap", "--gap", "gap"},
		{Errorf("%s {1}", "{WithGap} --gap"), "{WithGap} --gap {1}", "{WithGap} --gap {1}", "{WithGap} --gap {1}"},
		{Errorf("(%v)", size), "(give WithSize(3, 2))", "(give --size 3x2)", "(give size 3x2)"},
		{fmt.Errorf("%w: %w", io.EOF, fmt.Errorf("%w", size)), "EOF: give WithSize(3, 2)",
			"EOF: give --size 3x2", "EOF: give size 3x2"},
	} {
		got := [3]string{c.err.Error(), Flags.Of(c.err), Fields.Of(c.err)}
		if want := [3]string{c.library, c.flags, c.fields}; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWrapping(t *testing.T) {
	if !errors.Is(Errorf("%w; give {WithSize}", io.EOF), io.EOF) || errors.Is(Errorf("%v", io.EOF), io.EOF) {
		t.Error("an error is not wrapped by exactly the verb w")
	}
}
