package blocks

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/slide/slide"
)

func TestForms(t *testing.T) {
	const huarong = "BAAC/BAAC/DEEF/DGHF/I..J ..../..../..../.AA./.AA. klotski"
	const rush = "GBB.L./GHI.LM/GHIAAM/CCCK.M/..JKDD/EEJFF. ....../....../....AA/....../....../...... rush-hour"
	const lot = "AA...O/P..Q.O/PXXQ.O/P..Q../B...CC/B.RRR."
	for text, want := range map[string]string{
		"Huarong-Dao": huarong,
		"\ufeffBAAC\r\nBAAC\r\nDEEF\r\nDGHF\r\nI  J\r\n": huarong,
		"B A A C\nB A A C\nD E E F\nD G H F\nI . . J":    huarong,
		"2442/2442/2332/2112/1001":                       huarong, "[[3,1,1,3],[3,1,1,3],[3,2,2,3],[3,4,4,3],[4,0,0,4]]": huarong,
		"GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo": rush, "51 GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo 4780": rush,
		lot: lot + " ....../....../....XX/....../....../...... rush-hour",
		"// a remark\nalong: B\nboard:\nxAA\nB.A\nB..\n\ngoal: A=1,1": "#AA/B.A/B.. #../.AA/..A free",
	} {
		if p, err := Parse(text, Reading{}); err != nil || fmt.Sprint(p, " ", p.GoalString(), " ", p.Rules()) != want {
			t.Errorf("%q: %v %s %s (%v)", text, p, p.GoalString(), p.Rules(), err)
		}
	}
}

func TestEmptyCellsAndRowsOfLists(t *testing.T) {
	for text, want := range map[string]string{
		`["AB.", "..."]`:                      "AB./...",
		"[\n  'AB ',\n  '   ',\n]":            "AB./...",
		"array(['AB.','...'], dtype=str)":     "AB./...",
		"AB.,...":                             "AB./...",
		"\tAB.\n\t...":                        "AB./...",
		"\tA B .\n\t. . .":                    "AB./...",
		"[['A' 'B' '.']\n ['.' '.' '.']]":     "AB./...",
		`[["A", "", "B"], [null, "C", " "]]`:  "A.B/.C.",
		"A,,B\n,C,D":                          "A.B/.CD",
		"A\t\tB\n\t\t\n\tC\t":                 "A.B/.../.C.",
		`{"board":["AB.","..."],"goal":null}`: "AB./...",
		"id\tboard\n\tAB./...":                "AB./...",
		"A,B,\nC,D,":                          "could be an empty cell",
		`[["A",10,10],[0,0,0]]`:               "A 10 10/. . .",
		`[["A","\u00e9"],[null,null]]`:        "Aé/..",
	} {
		entries := slices.Collect(Read(strings.NewReader(text), Reading{Goal: "A 1 1"}))
		if e := entries[0]; len(entries) > 1 || e.Puzzle.String() != want && !strings.Contains(fmt.Sprint(e.Err), want) {
			t.Errorf("%q: %v (%v), want %s", text, e.Puzzle, e.Err, want)
		}
	}
}

func TestNumberAsID(t *testing.T) {
	for e := range Read(strings.NewReader(`{"id":1000000,"board":"pennant"}`), Reading{}) {
		if e.ID != "1000000" || e.Err != nil {
			t.Errorf("%q (%v)", e.ID, e.Err)
		}
	}
}

func TestGoalListShapedLikeTheBoard(t *testing.T) {
	for _, goal := range []string{"A 1 1\nB 0 0", "A 1 1, B 0 0", "B . .\n. A ."} {
		if p, err := Parse("AB./...", Reading{Goal: goal}); err != nil || p.GoalString() != "B../.A." {
			t.Errorf("%q: %s (%v)", goal, p.GoalString(), err)
		}
	}
}

func TestClassics(t *testing.T) {
	for name, want := range map[string]int{"huarong-dao": 81, "pennant": 59, "century": 99, "rush-hour-hardest": 51} {
		if sol := must(NewSolver(Limits{}).Solve(t.Context(), must(Parse(name, Reading{})), PerPiece)); len(sol.Moves) != want {
			t.Errorf("%s takes %d", name, len(sol.Moves))
		}
	}
}

func TestRefusals(t *testing.T) {
	const lot = "/....../....../......"
	for _, c := range [][3]string{
		{"", "", "no board"},
		{`transpose(["AB.", "..."])`, "A 1 1", "may rearrange"},
		{`[["A","B"],[0,0]`, "A 1 1", "never closed"},
		{"AB./...\nAB./...", "A 1 1", "a second puzzle"},
		{strings.Repeat("A.\n", 1<<15), "", "too long"},
		{"AAB/A.", "", "row 2 has 2 cells"},
		{"A.A/...", "A 1 1", "piece A is in two parts, at row 1, column 1 and at row 1, column 3"},
		{"BB..../B...../AA...." + lot, "", "car B is bent at row 2, column 1"},
		{"....../....../BB...." + lot, "", "if the red one is B"},
		{"....../....../AA.XX." + lot, "", "could be A or X"},
		{"AA./.BB", "A 0 1", `Reading{Rules: "free"}`},
		{"AB./...", "", "Reading{Goal: "},
		{"AB./...", "C 0 1", "piece C, which is not on the board"},
		{"AAB/...", "A 0 2", "piece A off the 3x2 board at row 0, column 2"},
		{"AAB/.#.", "A 1 0", "wall at row 2, column 2"},
		{"AAB/...", "A 1 0, B 1 1", "both A and B"},
		{"AAB/...", "A 1 0, A 0 0", "piece A twice"},
		{"AAB/...", "A 1 0, B 1", `"B 1" in the goal`},
		{"AAB/...", "A../A..", "another shape"},
		{"A?B/...", "", `"?" at row 1, column 2`},
		{"4411/4400", "", "2 ways"},
		{"version: 3\nboard: A.", "", "newer slide"},
		{strings.Repeat("A................/", 16), "", "the most is 256"},
	} {
		r := Reading{Goal: c[1]}
		if strings.HasPrefix(c[0], "44") {
			r.Input = "codes"
		}
		if _, err := Parse(c[0], r); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: got %v, want %q", c[0], err, c[2])
		}
	}
}

func TestLists(t *testing.T) {
	file := string(must(must(Parse("pennant", Reading{})).MarshalText()))
	for text, want := range map[string]string{
		"huarong-dao\nA.A/...\n\nBAAC\nBAAC\nDEEF\nDGHF\nI..J\n\ncentury": "1 ok, 2 bad, 4 ok, 10 ok",
		file + "\n" + file: "1 ok, 16 ok",
		"id,board,goal\na,AB./...,A 1 1\nb,AB./...,\n":     "2 ok, 3 bad",
		`{"board":"AB./...","goal":".../A.."}` + "\n{oops": "1 ok, 2 bad",
		"\n": "0 bad",
	} {
		var got []string
		for e := range Read(strings.NewReader(text), Reading{}) {
			got = append(got, fmt.Sprint(e.Line, map[bool]string{true: " ok", false: " bad"}[e.Err == nil]))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q: %v, want %s", text, got, want)
		}
	}
}

func TestParseMoves(t *testing.T) {
	p := must(Parse("rush-hour-hardest", Reading{}))
	for _, text := range []string{"G:DD L:U", "GD2, LU", "G+2 L-1", "G down 2\nL up", "G down down L up", `["G:DD","L:U"]`} {
		if moves, err := p.ParseMoves(text); err != nil || fmt.Sprint(moves) != "[G:DD L:U]" {
			t.Errorf("%q: %v (%v)", text, moves, err)
		}
	}
	for _, text := range []string{"Z:D", "G:X", "GD999"} {
		if _, err := p.ParseMoves(text); err == nil {
			t.Errorf("%q was read", text)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"2442/2442/2332/2112/1001",
		"along: A\nboard:\nAA.\ngoal: A 0 1",
		"id\tboard\na\tpennant",
		"century",
		`["AA.", "B.."]`,
		"A,,B\n,C,D",
		"version: 2\ngates: A, B 0 1\ngoal-means: any-like-piece\nboard: AB/-#/..\ngoal: A 2 0",
		"board: a*/#-/..\ngoal: * 2 0",
		"along: E, BD:vertical\ngoal-means: any-of AC, BD\nboard: ABCD/EE..\ngoal: A 1 2",
		"rules: rush-hour\nalong: b1: vertical b2:vertical\ngoal-means: any-of b1 b2\nboard: A A b1 b2/. . . .",
	} {
		f.Add(seed, "A:R A+1")
	}
	f.Fuzz(func(t *testing.T, text, moves string) {
		for e := range Read(strings.NewReader(text), Reading{}) {
			if e.Err != nil {
				continue
			}
			written := must(e.Puzzle.MarshalText())
			again, err := Parse(string(written), Reading{Input: "letters"})
			if err != nil || !slices.Equal(must(again.MarshalText()), written) {
				t.Errorf("%s came back as %v (%v)", written, again, err)
			}
			parsed, _ := e.Puzzle.ParseMoves(moves)
			for _, m := range parsed {
				e.Puzzle, _ = e.Puzzle.Apply(m)
			}
			_, err = NewSolver(Limits{Threads: 1, Memory: 1 << 18}).Solve(t.Context(), e.Puzzle, PerStep)
			if err != nil && strings.HasPrefix(err.Error(), "internal error") {
				t.Errorf("%s: %v", written, err)
			}
		}
	})
}

func TestMovesAreTextInJSON(t *testing.T) {
	choice := Choice{Move{"10", []slide.Direction{slide.Down, slide.Right}}, 3, true}
	text := must(json.Marshal(choice))
	var back Choice
	err := json.Unmarshal(text, &back)
	if err != nil || string(text) != `{"Move":"10:DR","Distance":3,"Best":true}` || !reflect.DeepEqual(back, choice) {
		t.Errorf("%s reads back as %v (%v)", text, back, err)
	}
}
