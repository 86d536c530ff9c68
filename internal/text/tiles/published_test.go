package tiles

import (
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/slide/slide/internal/testenv"
)

func readFile(t *testing.T, name string) []Entry {
	t.Helper()
	f, err := os.Open(testenv.Data(t, name))
	if err != nil {
		t.Fatal(err)
	}
	entries := slices.Collect(Read(f, Options{}))
	if err := f.Close(); err != nil {
		t.Fatal(err)
	}
	return entries
}

func TestPublishedFiles(t *testing.T) {
	for _, folder := range []string{"ecole42", "judges", "princeton", "runescape"} {
		for _, row := range testenv.Rows(t, path.Join("files", folder, "answers.tsv")) {
			name := path.Join("files", folder, row["file"])
			entries, answers := readFile(t, name), strings.Split(row["answer"], ",")
			if len(entries) != len(answers) {
				t.Errorf("%s: read %q, want %s", name, summarise(entries), row["answer"])
				continue
			}
			for i, e := range entries {
				if (e.Err != nil) != (answers[i] == "invalid") {
					t.Errorf("%s: board %d is %s, but the error is %v", name, i+1, answers[i], e.Err)
				}
			}
		}
	}
}

func TestPublishedTable(t *testing.T) {
	const name = "tiles/korf100.tsv"
	entries, rows := readFile(t, name), testenv.Rows(t, name)
	if len(entries) != len(rows) {
		t.Fatalf("read %d boards, want %d", len(entries), len(rows))
	}
	for i, row := range rows {
		e := entries[i]
		board := strings.ReplaceAll(text(e.Grid), "/", " ")
		if e.Err != nil || e.Line != i+2 || e.ID != row["id"] || e.Goal.Name != row["goal"] ||
			board != row["board"] || e.Moves != row["moves"] {
			t.Errorf("read %+v, want %v", e, row)
		}
	}
}
