package moves

import (
	"strings"
	"testing"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/tiles"
)

const homework = "1 2 3/0 5 6/4 7 8"

// cutAll writes each line of a class as "name=board:moves", or "name=!".
func cutAll(text string) string {
	var all []string
	class := TileClass(tiles.Options{})
	for line := range strings.SplitSeq(text, "\n") {
		a, ok := class.cutLine(line)
		if ok && a.Err != nil {
			all = append(all, a.Name+"=!")
		} else if ok {
			all = append(all, a.Name+"="+string(a.Board.Grid.Append(nil))+":"+a.Moves)
		}
	}
	return strings.Join(all, " & ")
}

func TestClassLines(t *testing.T) {
	for _, between := range []string{"\t", ",", ";", " ", " | ", ": "} {
		for _, board := range []string{
			homework, "1 2 3 0 5 6 4 7 8", "1,2,3,0,5,6,4,7,8", "123056478", `"1,2,3,0,5,6,4,7,8"`, "[[1, 2, 3], [0, 5, 6], [4, 7, 8]]",
		} {
			for _, moves := range []string{
				"ULL", "UL2", "up left left", "↑←←", "4 7 8", "4,7,8", "4 up, 7 left, 8 left", "3 1 1", "3",
				"-1", "unsolvable", "123456078 -> 123456708", "",
				"4U 7L", "(2,0) (2,1)", "<answer>ULL</answer>", "I think the answer is ULL.", "Well, final answer: up, left", "no idea",
			} {
				for name, id := range map[string]string{"": "", "Ann" + between: "Ann", "Ann Lee" + between: "Ann Lee"} {
					line := name + board + between + moves
					if got, want := cutAll(line), id+"="+homework+":"+moves; got != want {
						t.Errorf("%q is %q, want %q", line, got, want)
					}
				}
			}
		}
	}
}

var classCases = map[string][]string{
	"Ann=1 2/0 3:L": {
		"Class 4b\nAnn: 1203 L", "Homework 3: sliding puzzles\nAnn 1203 L", "CS 101\nname board moves\nAnn 1203 L",
	},
	"Ada=! & Bob=1 2/0 3:L": {
		"Ada: absent\nBob: 1203 L", "Ada,,L\nBob,1203,L", "Ada absent\nBob 1203 L", "Ada\nBob 1203 L",
		"Ada: no solution\nBob 1203 L", "Ada:\nBob 1203 L", "Ada: 1 2/0 2 L\nBob 1203 L",
	},
	"Student 1=!":          {"Student 1: absent"},
	"=1 2/0 3:L & Class=!": {"1203 L\nClass"},
	"17=1 2/0 3:L":         {"17\t1 2/0 3\tL", "17,1203,L", "17: 1 2 0 3 L"},
	"17=!":                 {"17\t1 2/0 2\tL"},
	"=!": {
		"1,1,2,0,3,L", "1 1 2 0 3 L", "1 2 3 0 5 6 4 7 7 ULL", "1 2 3 0 5 6 4 7 7",
		"1 2|3 0|4 4|U", "1 2 3 0 5 6 4 7 7 The answer is ULL",
	},
	"=1 2/0 3:LX":          {"1203\tLX", "1 2/0 3 LX"},
	"=1 2/0 3:3 9":         {"1 2/0 3 3 9", "1203 3 9", "1 2 0 3\t3 9"},
	"Lee, Ann=1 2/0 3:L,R": {`"Lee, Ann","1,2,0,3","L,R"`},
	"=a b/0 d:d":           {"a b/_ d\td"},
	"=ant bee/0 cat:L":     {"ant,bee,_,cat,L"},
}

func TestClassFiles(t *testing.T) { check(t, classCases, cutAll) }

func TestClassErrorsNameTheTypo(t *testing.T) {
	for _, line := range []string{
		"1 2 3 0 5 6 4 7 7 ULL", "1 2 3/0 5 6/4 7 7,4 7 8", "Ann\t1 2 3/0 5 6/4 7 7\tULL", "1,2,3,0,5,6,4,7,7,ULL",
	} {
		a, _ := TileClass(tiles.Options{}).cutLine(line)
		if a.Err == nil || !strings.Contains(a.Err.Error(), "7 appears twice") {
			t.Errorf("%q: %v", line, a.Err)
		}
	}
}

func FuzzClass(f *testing.F) {
	seed(f, classCases)
	f.Fuzz(func(t *testing.T, line string) {
		class := TileClass(tiles.Options{})
		class.cutLine("1203 L")
		a, ok := class.cutLine(line)
		checkError(t, a.Err)
		if !ok || a.Name != phrase.Printable(a.Name) ||
			a.Err == nil && (len(a.Board.Grid.Cells) == 0 || !strings.Contains(line, a.Moves)) {
			t.Fatalf("read %+v", a)
		}
	})
}
