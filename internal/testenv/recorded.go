package testenv

import (
	"os"
	"strings"
	"testing"
)

// Recorded fails a test unless a file holds exactly the text got. If update is set, it writes got there first.
func Recorded(t *testing.T, file, got string, update bool) {
	t.Helper()
	if update {
		if err := os.WriteFile(file, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if got != strings.ReplaceAll(string(want), "\r", "") {
		t.Errorf("%s has changed; if that is meant, run this test with -update.\ngot:\n%swant:\n%s", file, got, want)
	}
}
