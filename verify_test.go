package slide_test

import (
	"strings"
	"testing"

	"github.com/slide/slide"
)

func TestVerifyReadsEveryNotation(t *testing.T) {
	solver, b := must(slide.NewSolver()), parse("1 2 3/0 5 6/4 7 8")
	for spelling, texts := range map[slide.Spelling][]string{
		slide.TileDirections: {
			"ULL", "UL2", "u l l", "up left left", "↑←←", "4 up, 7 left, 8 left", "['Up', 'Left', 'Left']", "r3c1U r3c2L r3c3L",
			"4U 7L 8L", "3 ULL", "3\nU L L", "(3,1) up (3,2) left (3,3) left", "Step one:\n\n1 2 3\n4 5 6\n0 7 8\n\nSo **ULL** does it.",
		},
		slide.GapDirections: {"DRR", "drr", "DOWN RIGHT RIGHT", "↓→→"},
		slide.TileLabels:    {"4 7 8", "[4, 7, 8]", "3\n4 7 8", "The answer is 4, 7, 8."},
		slide.GapOffsets:    {"3 1 1"},
		slide.GapCells:      {"(2,0), (2,1), (2,2)", "(2,1) -> (3,1) -> (3,2) -> (3,3)", "[[1,0],[2,0],[2,1],[2,2]]"},
		slide.BoardList: {
			"[[[1,2,3],[null,5,6],[4,7,8]],[[1,2,3],[4,5,6],[null,7,8]],[[1,2,3],[4,5,6],[7,null,8]],[[1,2,3],[4,5,6],[7,8,null]]]",
			"1 2 3\n4 5 6\n0 7 8\n\n1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n7 8 0\n",
		},
	} {
		for _, text := range texts {
			v, err := solver.Verify(t.Context(), b, text, slide.WithSpelling(min(spelling, 2)%2))
			if err != nil || !v.Correct || v.Length != 3 || v.Spelling != spelling || v.FirstWaste != 0 {
				t.Errorf("%q: %+v (%v)", text, v, err)
			}
		}
	}
}

func TestVerifyFindsFaults(t *testing.T) {
	type findings struct {
		correct, opposite bool
		illegal, waste    int
	}
	solver := must(slide.NewSolver())
	for _, c := range []struct {
		board, moves string
		want         findings
	}{
		{"1 2 3/0 5 6/4 7 8", "DRR", findings{opposite: true, illegal: 2, waste: 1}},
		{"1 2 3/0 5 6/4 7 8", "UUL", findings{illegal: 2}},
		{"1 2 3/0 5 6/4 7 8", "UL", findings{}},
		{"1 2 3/0 5 6/4 7 8", "ULLRL", findings{correct: true, waste: 4}},
		{"1 2 3/0 5 6/4 7 8", "LRULL", findings{correct: true, waste: 1}},
		{"1 2 3/0 5 6/4 7 8", "4 8", findings{illegal: 2}},
		{"1 2 3/0 5 6/4 7 8", "4 left", findings{illegal: 1}},
		{"1 2 3/0 5 6/4 7 8", "7", findings{}},
		{"1 2 3/0 5 6/4 7 8", "-1", findings{}},
		{"1 2 3/4 5 6/7 0 8", "8", findings{correct: true}},
		{"1 2 3/4 5 0/7 8 6", "3 moves", findings{}},
		{"1 2 3/4 5 0/7 8 6", "6 moves", findings{}},
		{"1 2 3/4 5 0/7 8 6", "3", findings{}},
		{"1 2 3/0 5 6/4 7 8", "4 7 99", findings{illegal: 3}},
		{"1 2 3/0 5 6/4 7 8", "4 up 9 left", findings{illegal: 2}},
		{"1 2 3/0 5 6/4 7 8", "8 99", findings{illegal: 1}},
		{"1 2 3/0 5 6/4 7 8", "3 up 7 left 8 left", findings{illegal: 1}},
		{"1 2 3/0 5 6/4 7 8", "move the blank down, right, right", findings{correct: true}},
		{"1 2 3/0 5 6/4 7 8", "move the blank up, left, left", findings{illegal: 2, waste: 1}},
		{"2 1 3/4 5 6/7 8 0", "Unsolvable puzzle", findings{correct: true}},
		{"2 1 3/4 5 6/7 8 0", "-1", findings{correct: true}},
		{"2 1 3/4 5 6/7 8 0", "[]", findings{correct: true}},
		{"2 1 3/4 5 6/7 8 0", "RL", findings{}},
		{"1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12", "LDUU", findings{correct: true, waste: 2}},
	} {
		v, err := solver.Verify(t.Context(), parse(c.board), c.moves)
		if got := (findings{v.Correct, v.OppositeSolves, v.Illegal, v.FirstWaste}); err != nil || got != c.want {
			t.Errorf("%s, %s: %+v (%v), want %+v", c.board, c.moves, got, err, c.want)
		}
	}
	if v := must(solver.Verify(t.Context(), parse("1 2/0 3"), "LRL", slide.WithOptimal())); v.Correct || !v.Solves {
		t.Errorf("a long solution passes for optimal: %+v", v)
	}
	for _, text := range []string{"ULX", "hello there", "The answer is 4 7 8 or 5 6.", "**DRR** or **ULL**"} {
		if _, err := solver.Verify(t.Context(), parse("1 2 3/0 5 6/4 7 8"), text); err == nil {
			t.Errorf("%q was read", text)
		}
	}
}

func TestVerifyNeverTakesALengthForMoves(t *testing.T) {
	solver := must(slide.NewSolver())
	first, as := slide.WithGoal(slide.GapFirst()), slide.WithSpelling
	for _, c := range []struct {
		board, moves     string
		options          []slide.Option
		correct, missing bool
	}{
		{"1 0/2 3", "-1", []slide.Option{first}, false, false},
		{"1 0/2 3", "-1", []slide.Option{first, as(slide.GapOffsets)}, true, false},
		{"1 0/2 3", "unsolvable", []slide.Option{first, as(slide.GapOffsets)}, false, false},
		{"1 2/0 3", "3 moves", []slide.Option{as(slide.TileLabels)}, false, true},
		{"1 2/0 3", "3", []slide.Option{as(slide.TileLabels)}, true, false},
		{"1 2/0 3", "1", []slide.Option{as(slide.GapDirections)}, false, true},
		{"1 2/0 3", "1", []slide.Option{as(slide.BoardList)}, false, true},
		{"1 2/0 3", "1", []slide.Option{slide.WithMovesRequired()}, false, true},
		{"1 2/0 3", "1", []slide.Option{slide.WithMovesRequired(), as(slide.LengthOnly)}, true, false},
		{"2 1/0 3", "-1", []slide.Option{as(slide.GapDirections)}, true, false},
		{"1 2 3/0 5 6/4 7 8", "6 7 8", []slide.Option{as(slide.GapCells)}, true, false},
		{"1 2 3/0 5 6/4 7 8", "3 6 7 8", []slide.Option{as(slide.GapCells)}, true, false},
		{"1 2 3/0 5 6/4 7 8", "7 8 9", []slide.Option{as(slide.GapCells)}, true, false},
	} {
		v, err := solver.Verify(t.Context(), parse(c.board), c.moves, c.options...)
		if err != nil || v.Correct != c.correct || v.MovesMissing != c.missing {
			t.Errorf("%s, %s: %+v (%v)", c.board, c.moves, v, err)
		}
	}
}

func TestVerifyRefusesPlacesThatAreLegalFromZeroAndOne(t *testing.T) {
	_, err := must(slide.NewSolver()).Verify(t.Context(), parse("1 2 3/4 0 5/7 8 6"), "(1,2), (2,2)")
	if err == nil || !strings.Contains(err.Error(), "from 0 or from 1") {
		t.Errorf("got %v", err)
	}
}

func FuzzVerify(f *testing.F) {
	for _, seed := range []string{"UL2", "4 up, 7 left", "3 1 -1", "[[1,2,3,4,5,6,0,7,8]]", "r9c9U"} {
		f.Add(seed)
	}
	solver, b := must(slide.NewSolver()), parse("1 2 3/0 5 6/4 7 8")
	f.Fuzz(func(t *testing.T, text string) {
		if v, err := solver.Verify(t.Context(), b, text); err == nil && v.Correct && (v.Length < 3 || v.Length%2 == 0) {
			t.Errorf("%q solves it in %d", text, v.Length)
		}
	})
}
