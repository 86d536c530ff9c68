package blocks

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestMarginsAreNoCells(t *testing.T) {
	const want = "BAAC/BAAC/DEEF/DGHF/I..J"
	for _, text := range []string{
		"BAAC \nBAAC \nDEEF \nDGHF \nI..J \n",
		"BAAC\nBAAC  \nDEEF\nDGHF \nI..J\n    \n",
		"rules: klotski\nboard:\n  BAAC\n  BAAC\n  DEEF\n  DGHF\n  I..J",
		" BAAC \n BAAC \n DEEF \n DGHF \n I  J ",
		"    \nBAAC\nBAAC\nDEEF\nDGHF\nI  J",
		"BAAC / BAAC / DEEF / DGHF / I..J",
		"4 5\nBAAC\nBAAC\nDEEF\nDGHF\nI..J",
		",B,A,A,C,\n,B,A,A,C,\n,D,E,E,F,\n,D,G,H,F,\n,I,.,.,J,\n,,,,,",
		"B;A;A;C\nB;A;A;C\nD;E;E;F\nD;G;H;F\nI;;;J",
		"BAACBAACDEEFDGHFI..J",
		"|B|A|A|C|\n|-|-|-|-|\n|B|A|A|C|\n|D|E|E|F|\n|D|G|H|F|\n|I| | |J|",
		"B  A  A  C\nB  A  A  C\nD  E  E  F\nD  G  H  F\nI  .  .  J",
	} {
		if p, err := Parse(text, Reading{Goal: "A 3 1"}); err != nil || p.String() != want {
			t.Errorf("%q: %v (%v)", text, p, err)
		}
	}
	if _, err := Parse("AB \nC  ", Reading{Goal: "A 1 1"}); err == nil || !strings.Contains(err.Error(), "margin or empty cells") {
		t.Errorf("a column of spaces where spaces are cells: %v", err)
	}
	const lot = "BB    \n      \nAAC   \n  C   \n      \nDD    "
	if p, err := Parse(lot, Reading{}); err != nil || p.String() != strings.NewReplacer(" ", ".", "\n", "/").Replace(lot) {
		t.Errorf("a Rush Hour drawn with spaces: %v (%v)", p, err)
	}
}

func TestRedCarAndOtherLetters(t *testing.T) {
	const rest = "/....../....../......"
	for text, want := range map[string]string{
		"AA..../....../rr...." + rest:                                     "AA..../....../rr...." + rest + " r",
		"aa..../....../.xx.b./....b./....../oo....":                       "aa..../....../.xx.b./....b./....../oo.... x",
		"xx..../....../AA...." + rest:                                     "##..../....../AA...." + rest + " A",
		"BB----/------/XX----/------/------/------":                       "BB..../....../XX...." + rest + " X",
		"AA..../....../......" + rest:                                     "AA..../....../......" + rest + " A",
		"AA..../....../PP...." + rest:                                     "could be P or A",
		"AA..../XX..../PP...." + rest:                                     "could be P or X",
		"....../....../rr.AA." + rest:                                     "could be A or r",
		"xx..../....../aa...." + rest:                                     "could be a wall or a piece",
		"target car: B\nBB..../....../AA...." + rest:                      `no key "target car"`,
		"car,orientation,col,row,length\nX,H,1,3,2\nB,V,3,2,2\nB,V,3,4,2": "two cars are named",
		"car,orientation,col,row,length\nX,H,1,3,2\nx,V,3,2,2":            "x is a wall",
		"car,orientation,col,row,length\nX,H,1,3,2\n.,V,3,2,2":            "not a car",
		"vvww../xx..../AA...." + rest:                                     "could be a wall or a piece",
		"https://example.org/#oooooooooooooAAooooooooooooooooooooo/1":     "....../....../.AA..." + rest + " A",
		"car;orientation;col;row;length\nX;H;1;3;2\nB;V;6;4;3":            "....../....../XX..../.....B/.....B/.....B X",
		"id,x,y,len,dir\nX,0,2,2,h\nB,5,3,3,v":                            "....../....../XX..../.....B/.....B/.....B X",
		"car,orientation,col,row,length\nX,H,1,1,2":                       "size is in doubt",
		"car,orientation,col,row,length\nX,H,1,3,2\nB,V,2,2,2":            "overlap",
	} {
		p, err := Parse(text, Reading{})
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && fmt.Sprint(p, " ", p.Goal()[0].Name) != want {
			t.Errorf("%q: %v %v (%v), want %s", text, p, p.Goal(), err, want)
		}
	}
}

func TestSizeAboveANarrowBoard(t *testing.T) {
	for size, want := range map[string]string{"3 2": "AB./...", "2 3": "AB./...", "3x2": "AB./...", "3 4": "not the size"} {
		p, err := Parse(size+"\nAB.\n...", Reading{Goal: "A 1 1"})
		if p.String() != want && !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: %v (%v), want %s", size, p, err, want)
		}
	}
}

func TestRowsThatSpellWordsReadBack(t *testing.T) {
	for word := range strings.FieldsSeq("GOAL end final Target Init rules card step size null century 目标 end.") {
		empty := strings.Repeat(".", len([]rune(word)))
		for _, board := range []string{
			word,
			word + "/" + empty,
			"Z" + empty[1:] + "/" + word + "/" + empty,
			"Z" + empty[1:] + "/" + word,
		} {
			if board == "century" {
				continue // a built-in name
			}
			file := strings.ReplaceAll("version: 1\nrules: free\nboard:\n"+board+"\ngoal:\n"+board+"\n", "/", "\n")
			for text, r := range map[string]Reading{file: {}, board: {Rules: Free, Goal: board}} {
				if p, err := Parse(text, r); err != nil || p.String() != board || p.GoalString() != board {
					t.Errorf("%q: %v %s (%v)", text, p, p.GoalString(), err)
				}
			}
		}
	}
}

func TestGoalFiles(t *testing.T) {
	for _, goal := range []string{
		"\ufeffA 1 1\r\n",
		"\xff\xfeA\x00 \x001\x00 \x001\x00",
		"// mine\nA 1 1",
		"Goal:\n  ...\n  .A.\n",
		"A,1,1",
		"A=1,1",
		"A: 1 1\n",
		"goal = ['...', '.A.']",
		"A\u00a01 1",
	} {
		if p, err := Parse("AB./...", Reading{Goal: goal}); err != nil || p.GoalString() != ".../.A." {
			t.Errorf("%q: %s (%v)", goal, p.GoalString(), err)
		}
	}
}

func TestKeysOfAFile(t *testing.T) {
	for text, want := range map[string]string{
		"goal: A 1 1\nboard: AB./...\nboard: AB./...":                     ".../.A. bad",
		"board: AB./...\nboard: AB./...\ngoal: A 1 1":                     "bad .../.A.",
		"AB.\n...\ngoal: A 1 1\nrules: FREE":                              ".../.A.",
		"name: mine\nboard:\nAB.\n\n...\n\ngoal:\nA 1 1\n\nB 0 0":         "B../.A.",
		"rules: free\nboard: AB./...\ngaol: A 0 2\ngoal: A 1 1":           "bad",
		"Start    Goal\nA B .    . . .\n. . .    . A .":                   ".../.A.",
		"id,board,goal,rules,metric\na,AB./...,A 1 1,Free,no such metric": "bad",
	} {
		var got []string
		for e := range Read(strings.NewReader(text), Reading{}) {
			got = append(got, map[bool]string{true: e.Puzzle.GoalString(), false: "bad"}[e.Err == nil])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: %v, want %s", text, got, want)
		}
	}
	for e := range Read(strings.NewReader("AB.\n...\n\n...\n.A.\n"), Reading{Input: "pair"}) {
		if e.Puzzle.GoalString() != ".../.A." {
			t.Errorf("a pair: %s (%v)", e.Puzzle.GoalString(), e.Err)
		}
	}
}

// A goal in shape codes is met by any like pieces, which plain search over those codes confirms.
func TestGoalByShape(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	start := must(Parse("BAAC/BAAC/DEEF/DGHF/I..J", Reading{}))
	codes := func(p Puzzle) string { return p.draw(p.coded(p.pieces)) }
	distance, seen := map[string]int{codes(start): 0}, []Puzzle{start}
	for i := 0; len(seen) < 3000; i++ {
		for _, m := range seen[i].Moves(PerPiece) {
			next := must(seen[i].Apply(m))
			if _, known := distance[codes(next)]; !known {
				distance[codes(next)], seen = distance[codes(seen[i])]+1, append(seen, next)
			}
		}
	}
	for range 20 {
		goal := codes(seen[random.IntN(len(seen))])
		p := must(Parse("board: 2442/2442/2332/2112/1001\ngoal: "+strings.ReplaceAll(goal, ".", "0"), Reading{}))
		p = must(Parse(string(must(p.MarshalText())), Reading{}))
		sol := must(NewSolver(Limits{}).Solve(t.Context(), p, PerPiece))
		if len(sol.Moves) != distance[goal] || p.GoalString() != goal {
			t.Errorf("%s, read as %s, takes %d moves, want %d", goal, p.GoalString(), len(sol.Moves), distance[goal])
		}
	}
}
