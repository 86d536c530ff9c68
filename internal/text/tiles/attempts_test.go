package tiles

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/slide/slide/internal/text/lines"
)

const homework = "1 2 3/0 5 6/4 7 8"

// attemptsOf is summarise with each entry's moves after a colon.
func attemptsOf(input string) string {
	var parts []string
	for e := range ReadAttempts(strings.NewReader(input), Options{}) {
		part := summarise([]Entry{e})
		if e.Err == nil {
			part += ":" + e.Moves
		}
		parts = append(parts, part)
	}
	return all(parts...)
}

func TestAttemptLines(t *testing.T) {
	for _, between := range []string{"\t", ",", ";", " ", " | ", ": "} {
		for _, board := range []string{homework, "1 2 3 0 5 6 4 7 8", "1,2,3,0,5,6,4,7,8", "123056478", `"1,2,3,0,5,6,4,7,8"`, "[[1, 2, 3], [0, 5, 6], [4, 7, 8]]"} {
			for _, moves := range []string{"ULL", "UL2", "up left left", "↑←←", "4 7 8", "4,7,8", "4 up, 7 left, 8 left", "3 1 1", "3", "-1", "unsolvable", "123456078 -> 123456708", ""} {
				for name, id := range map[string]string{"": "", "Ann" + between: "Ann="} {
					input := name + board + between + moves
					if got, want := attemptsOf(input), id+homework+":"+moves; got != want {
						t.Errorf("%q is %q, want %q", input, got, want)
					}
				}
			}
		}
	}
}

var classFiles = []streamCase{
	{"title and header", "Class 4b\nname,board,moves\nAnn,1203,L\nBob,1203,\n", all("Ann="+two+":L", "Bob="+two+":")},
	{"title alone", "Boards of class 4b\n1203 L\nnonsense\n", all(two+":L", "!3")},
	{"other column names", "student,puzzle,answer\nAnn Lee,1 2/0 3,L\n", "Ann Lee=" + two + ":L"},
	{"first pupil has no board", "Ann,,L\nBob,1203,L\n", all("!1", "Bob="+two+":L")},
	{"numbered", "17\t1 2/0 3\tL\n18,1203,L\n19: 1 2 0 3 L\n", all("17="+two+":L", "18="+two+":L", "19="+two+":L")},
	{"a tile too many", "1,1,2,0,3,L\n1 1 2 0 3 L\n", all("!1", "!2")},
	{"a typo is not a smaller board", "1 2 3 0 5 6 4 7 7 ULL\n1 2 3 0 5 6 4 7 7\n1 2|3 0|4 4|U\n", all("!1", "!2", "!3")},
	{"unreadable moves", "1203\tLX\n1 2/0 3 LX\n", all(two+":LX", two+":LX")},
	{"quoted", `"Lee, Ann","1,2,0,3","L,R"`, "Lee, Ann=" + two + ":L,R"},
	{"letters", "a b/_ d\td\nant,bee,_,cat,L\n", all("a b/0 d:d", "ant bee/0 cat:L")},
	{"excel", encode16("\ufeffsep=;\r\n;;\r\nBoard;Moves\r\n1203;L\r\n1;L\r\n", binary.LittleEndian), all(two+":L", "!5")},
	{"markdown", "| board | moves |\n|---|---|\n| 1203 | L |\n", two + ":L"},
	{"no moves column", "id,board\na,1203\n", "a=!2"},
	{"pretty json", "[\n {\n  \"board\": \"1203\",\n  \"moves\": [\"L\"]\n }\n]\n", two + `:["L"]`},
	{"own json", `{"board":"1203","solvable":true,"moves":"L"}` + "\n" + `{"board":"2130","solvable":false}`, all(two+":L", "2 1/3 0:unsolvable")},
	{"own csv", "board,solvable,moves\n1203,true,L\n2130,false,\n", all(two+":L", "2 1/3 0:unsolvable")},
	{"empty", "# nothing\n", "!1"},
}

func TestClassFiles(t *testing.T) {
	for _, c := range classFiles {
		if got := attemptsOf(c.input); got != c.want {
			t.Errorf("%s: read %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAttemptErrorsNameTheTypo(t *testing.T) {
	for _, input := range []string{"1 2 3 0 5 6 4 7 7 ULL", "1 2 3/0 5 6/4 7 7,4 7 8", "Ann\t1 2 3/0 5 6/4 7 7\tULL", "1,2,3,0,5,6,4,7,7,ULL"} {
		entries := slices.Collect(ReadAttempts(strings.NewReader(input), Options{}))
		if err := entries[0].Err; err == nil || !strings.Contains(err.Error(), "7 appears twice") {
			t.Errorf("%q: %v", input, err)
		}
	}
}

func FuzzReadAttempts(f *testing.F) {
	for i, c := range classFiles {
		f.Add(c.input, uint8(0))
		f.Add(c.input, uint8(i))
	}
	f.Fuzz(func(t *testing.T, input string, choice uint8) {
		entries := slices.Collect(ReadAttempts(strings.NewReader(input), fuzzOptions(t, choice)))
		if len(entries) == 0 {
			t.Fatal("no entry, not even an error")
		}
		for _, e := range entries {
			if checkResult(t, e.Grid, e.Err); e.ID != lines.Printable(e.ID) {
				t.Fatalf("read %+v", e)
			}
		}
	})
}
