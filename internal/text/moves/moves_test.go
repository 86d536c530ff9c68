package moves

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/slide/slide/internal/phrase"
	"github.com/slide/slide/internal/text/tiles"
)

func oneOf(names string) func(string) bool {
	return func(name string) bool { return slices.Contains(strings.Fields(names), name) }
}

var (
	eight  = Names{Has: oneOf("1 2 3 4 5 6 7 8")}
	pieces = Names{Has: oneOf("A B C D L R X 1 2"), Blocks: true}
)

func (s Step) spell() string {
	word := s.Name
	if s.Placed {
		word += fmt.Sprintf("r%dc%d", s.Row, s.Column)
	}
	if s.Dir != NoDir {
		return word + strings.Repeat("UDLR"[s.Dir:s.Dir+1], s.Times)
	}
	return word
}

// spell writes steps as "4U LL", with "!" for an error.
func spell(steps iter.Seq2[Step, error]) string {
	var words []string
	for s, err := range steps {
		if err != nil {
			return strings.Join(append(words, "!"), " ")
		}
		words = append(words, s.spell())
	}
	return strings.Join(words, " ")
}

func check(t *testing.T, cases map[string][]string, read func(string) string) {
	t.Helper()
	for want, inputs := range cases {
		for _, input := range inputs {
			if got := read(input); got != want {
				t.Errorf("%q is %q, want %q", input, got, want)
			}
		}
	}
}

func seed(f *testing.F, all ...map[string][]string) {
	for _, cases := range all {
		for _, inputs := range cases {
			for _, input := range inputs {
				f.Add(input)
			}
		}
	}
}

var directionCases = map[string][]string{
	"U L L": {
		"ULL", "ull", "U-L-L", "U/L/L", "`ULL`", "up left left", "Up, Left, Left.", "up-left-left", "['Up', 'Left', 'Left']",
		"↑←←", "⬆️⬅️⬅️", "^<<", "ＵＬＬ", "U -> L -> L", "U → L → L", "up → left → left", "path = ULL", "ULL // mine", "# mine\r\nULL",
		"```\nULL\n```", "ULL (3 moves)", "ULL in 3 moves", "ULL 3 moves", "BFS solved it in 3 moves\nULL",
		"3 moves: ULL", "Solved in 3 moves.\nULL", "ULL\nLength: 3",
		"Moves: 3\nU L L", "1. up\n2. left\n3. left", "1) U 2) L 3) L", "Step 0: up\nStep 1: left\nStep 2: left",
		"Move #1: U\nMove #2: L\nMove #3: L", "- up\n- left\n- left",
		"1. **Up**\n2. **Left**\n3. **Left**", "\xff\xfeU\x00L\x00L\x00\r\x00\n\x00",
	},
	"U LL":  {"UL2", "U L2"},
	"D R R": {"↓→→", "v>>", "↓ → →"},
	"R R":   {"→ →", ">>"},
	"4U 7L 8L": {
		"4 up, 7 left, 8 left", "move tile 4 up, then 7 left, then 8 left", "4 U 7 L 8 L",
		"1. 4 up\n2. 7 left\n3. 8 left", "4U 7L 8L", "4U7L8L", "4↑ 7← 8←",
	},
	"4R 7R":     {"4 → 7 →"},
	"DU LL":     {"D up, L left"},
	"r2c3U":     {"r2c3U", "(2, 3) up"},
	"r2c0 r2c1": {"(2,0) -> (2,1)", "[[2, 0], [2, 1]]"},
	"":          {"", "[]"},
	"!":         {"4 ULL", "4 U2", "U0", "U1001", "ULX", "^L", "4 r2c3U"},
	"U !":       {"U 2"},
}

func TestDirections(t *testing.T) {
	check(t, directionCases, func(text string) string {
		a, _ := eight.answer(plain(text)).Pairs()
		return spell(a.Directions())
	})
}

func TestLabels(t *testing.T) {
	check(t, map[string][]string{
		"4 7 8": {
			"4 7 8", "[4, 7, 8]", `["4","07","8"]`, "4-7-8", "4->7->8", "4 → 7 → 8",
			"Move 1: 4\nMove 2: 7\nMove 3: 8", "4 7 8 (3 moves)", "4 7 8 3 moves", "4, 7 and 8",
		},
		"1 2 3":   {"1. 2. 3.", "move 1, move 2, move 3"},
		"3 -1 1":  {"3 -1 1", "3, −1, 1"},
		"ant bee": {"ant, bee"},
	}, func(text string) string { return spell(eight.answer(plain(text)).Labels()) })
}

var pieceCases = map[string][]string{
	"BDD BR":      {"B:D2R", "BD2R", "B down 2 right", "move piece B down by 2 cells, right", "b down 2 right"},
	"C+1 B-3":     {"C+1 B-3", "car,move\nC,1\nB,-3", "C 1; B -3", "2\nC+1\nB-3", "C+1, B-3 (2 moves)", "C+1, B-3 in 2 moves"},
	"CR DD LU":    {"C r\nD d\nL u", "3\nC r\nD d\nL u", "1. C right\n2. D down\n3. L up", "C→ D↓ L↑", "C:R D:D L:U"},
	"XRRRR":       {"X R 4", "X,right,4", "X 4 right", "move car X right by four", "X right 4 steps"},
	"1D 1R":       {"1:DR", "1DR", "1: down right"},
	"1D 2R":       {"1:D 2:R", "1 D 2 R", "1 down, 2 right", "1. 1D\n2. 2R", "1: 1D\n2: 2R"},
	"2D 2R":       {"2 DR"},
	"C+1 C+1 B-1": {"[C+] [C+] [B-]", "C+ C+ B-", "C+, C+, B-."},
	"C+1 Q-1":     {"C+1 Q-1"},
	"!":           {"B", "B:X", "B+0", "BD1001", "C+1 or B+1", "hello"},
}

func allPieces(a Answer) (moves [][]Step, err error) {
	for legs, err := range a.Pieces() {
		if err != nil {
			return nil, err
		}
		moves = append(moves, legs)
	}
	return moves, nil
}

func spellPieces(a Answer) (string, error) {
	moves, err := allPieces(a)
	if err != nil {
		return "!", err
	}
	var words []string
	for _, leg := range slices.Concat(moves...) {
		if leg.Dir == NoDir {
			words = append(words, fmt.Sprintf("%s%+d", leg.Name, leg.Times))
		} else {
			words = append(words, leg.spell())
		}
	}
	return strings.Join(words, " "), nil
}

func TestPieces(t *testing.T) {
	check(t, pieceCases, func(text string) string {
		got, _ := spellPieces(pieces.answer(plain(text)))
		return got
	})
}

// find returns the letters or the claim that a text gives, or "two" or "none".
func find(text string) string {
	got, err := Reader[string]{Names: eight, Same: func(a, b string) bool { return a == b }, Read: func(a Answer) (string, error) {
		if a.Claim != None {
			return []string{Number: "number ", Length: "length ", Unsolvable: "length "}[a.Claim] + strconv.Itoa(a.Length), nil
		}
		letters := strings.NewReplacer(" ", "", "4", "", "7", "", "8", "").Replace(spell(a.Directions()))
		if strings.Trim(letters, "UDLR") != "" {
			return "", errors.New("none")
		} else if a.Gap {
			return "gap " + letters, nil
		}
		return letters, nil
	}}.Find(text)
	if err != nil && strings.Contains(err.Error(), "two different") {
		return "two"
	} else if err != nil {
		return err.Error()
	}
	return got
}

var proseCases = map[string][]string{
	"ULL": {
		"#### ULL", "# ULL", "I tried UL first.\n#### ULL", "## My moves\nULL", "Move tile #4 up\nMove tile #7 left\nMove tile #8 left",
		"Final answer: ULL. First 4 goes up and 7 left, as planned.", "<answer>ULL</answer>", `\boxed{ULL}`,
		`So $\boxed{\text{U, L, L}}$.`, "**ULL**", "The answer is ULL.", "Final answer: up, left and left",
		"path_to_goal: ['Up', 'Left', 'Left']\ncost_of_path: 3\nnodes_expanded: 10",
		"## Answer: ULL", `{"moves": "ULL", "tiles": [4, 7, 8]}`,
		"The blank can go up or down. DRR fails.\n\n**Final answer:** ULL",
		"I tried UL, which is short.\n\nThat leaves **ULL**, I think.",
		"Let me think.\n\n### Final Answer\n\nULL\n\nThat solves it.", "Let me think.\n\nULL",
		"Here is my try:\n```\nU L L\n```\nGood luck!",
		"The answer is ULL. This takes three.", "The answer is 3 moves: ULL",
		"The answer is ULL, which takes 3 moves", "Final answer: ULL (tile directions)", "It needs **3 moves**, namely **ULL**.",
		"<think>The answer is UL? No.</think>The answer is ULL", "Answer: ULL\n<answer>up left left</answer>",
		"Well. Solution:\n1. Move 4 up\n2. Move 7 left\n3. Move 8 left\nDone and dusted.",
		"slide the tile up into the blank, left, left",
		"Answer: ULL\n\nExplanation:\n1. 4 up\n2. 7 left\n3. 8 left", "Using **BFS** gives **ULL**", "**Answer:** Here:\n```\nULL\n```",
		"Answer:\nFirst we look at the blank, which is on the edge of the middle row.\nFinal answer: ULL",
		"The blank is on the left, so the answer is ULL.",
		"Final answer: **ULL**\n\nHere 4 goes **up** at first.", `{"why": "easy", "answer": "ULL"}`,
	},
	"gap DRR": {
		"move the blank down, right, right", "DRR (blank moves)", "Well. Final answer: DRR (blank directions)",
		"I would move the blank like this: **DRR**", "Answer: the empty space goes down, right and right",
	},
	"length 3": {
		"3 moves", "(3 moves)", "Solved in 3 steps!", "Minimum number of moves = 3", "Moves: 3",
		"It takes 3 moves.", "The answer is 3 moves.", "It takes **3** of them",
	},
	"the answer is all comment; write the moves without # or //": {"// ULL", "# no idea", "# one\n# two"},
	"number 3": {"3", "3.", "The answer is 3.", "<answer>3</answer>"},
	"length -1": {
		"Unsolvable puzzle", "```\nNo feasible path.\n```", "no solution possible",
		"This puzzle is not solvable.", "The parity is odd. So the puzzle cannot be solved.",
	},
	"two": {
		`{"moves": "ULL", "answer": "DRR"}`,
		"<answer>DRR</answer> <answer>ULL</answer>", "**ULL** or **DRR**", "DRR or **ULL**", "Answer: UL. Answer: L",
		"The answer is DRR. Actually, the answer is ULL.",
		`\boxed{ULL}, or maybe down right right`, "Answer: ULL. It could well be DRR too.",
		"Option one is **DRR**\n\nOption two is **ULL**", "The answer is ULL. Or unsolvable.", "Solution 1: ULL\nSolution 2: DRR",
		"Answer A: DRR\nAnswer: ULL", "Answer: ULL\nAlternative: down, right, right",
		"Answer: ULL. No wait, down right right.", "Well. Answer: ULL\n\ndown right right",
		"Answer: ULL. See **down right right**", `{"moves": "ULL", "final_answer": "DRR"}`,
		// One of the two is garbled.
		"Answer: DRX\nAnswer: ULL", "Answer: ULL\nAnswer: DRX", "Answer: DRX\n\n**ULL**", "path: DRX\npath: ULL", "**DRX** or **ULL**",
		"Final answer: dwon right right. Answer: ULL", "I tried **ULL**. Final answer: no idea", "Answer: up\nleft\nleft\nrihgt",
	},
	"none": {
		"The answer is ULL or DRR.", "Answer: L or R", "Answer: ULL or DRX", "path: [Up, Lfet]\ncost_of_path: 3", "DRX in 3 moves",
		"hello there", "ULL or DRR", "rihgt\nup\nleft\nleft", "It is not **ULL**", "<answer>ULX</answer> **ULL**",
		"This is not unsolvable", "**ULL** is wrong", "5 moves: 3 moves", "5 moves: 3",
	},
}

func TestFind(t *testing.T) { check(t, proseCases, find) }

func TestFindGivesUpOnHundredsOfAnswers(t *testing.T) {
	if got := find(strings.Repeat("**U** hm ", 5000)); !strings.Contains(got, "hundreds of answers") {
		t.Errorf("got %q", got)
	}
}

func parse(tb testing.TB, text string) tiles.Grid {
	g, err := tiles.Parse(text, tiles.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

var pathCases = map[string][]string{
	"1 2/0 3, 1 2/3 0": {
		"1 2/0 3 -> 1 2/3 0", "1 2/0 3 → 1 2/3 0", "1 2\n0 3\n\n1 2\n3 0", "1 2 0 3\n1 2 3 0", "1203 1230", "['1203', '1230']",
		"[[1,2,0,3],[1,2,3,0]]", "[[1 2 0 3] [1 2 3 0]]", "[[[1,2],[0,3]],\n [[1,2],[3,0]]]",
		"(1,2,0,3), (1,2,3,0)", "['1,2,0,3', '1,2,3,0']",
		`["1 2/0 3", "1 2/3 0"]`, "[1, 2]\n[0, 3]\n\n[1, 2]\n[3, 0]", "[[1,2],[0,3]]\n[[1,2],[3,0]]",
		"Minimum number of moves = 1\n2\n1 2\n0 3\n\n2\n1 2\n3 0", "Step 0:\n1 2\n0 3\nStep 1:\n1 2\n3 0",
		"Start\n1 2\n0 3\nLeft\n1 2\n3 0\nGoal reached!", "1 2\n0 3\n |\n V\n1 2\n3 0\nSolved in 1 move",
	},
	"1 2/3 0":    {"[[1,2],[3,0]]"},
	"!":          {"ULL", "start = [[1,2,3],[0,4,5]]\ngoal = [[1,2,3],[4,5,0]]"},
	"1 2/0 3, !": {"1203\n1 2 3 3"},
}

func TestBoards(t *testing.T) {
	start := parse(t, "1 2/0 3")
	check(t, pathCases, func(text string) string {
		var boards []string
		for e := range eight.answer(plain(text)).Boards(start) {
			if e.Err != nil {
				boards = append(boards, "!")
			} else {
				boards = append(boards, string(e.Grid.Append(nil)))
			}
		}
		return strings.Join(boards, ", ")
	})
}

func checkError(t *testing.T, err error) {
	if err != nil && err.Error() != phrase.Printable(err.Error()) {
		t.Fatalf("the message %q is not fit to print", err)
	}
}

func FuzzTileMoves(f *testing.F) {
	seed(f, directionCases, pathCases)
	start := parse(f, "1 2/0 3")
	f.Fuzz(func(t *testing.T, text string) {
		a, _ := eight.answer(plain(text)).Pairs()
		a, _ = a.Uncounted()
		for s, err := range a.Directions() {
			checkError(t, err)
			if err == nil && (s.Dir == NoDir && !s.Placed || s.Times < 1 || s.Times > maxTimes || s.Name != "" && s.Times > 1) {
				t.Fatalf("read %+v", s)
			}
		}
		for s := range a.Labels() {
			if s.Name == "" {
				t.Fatal("read a move with no tile")
			}
		}
		for e := range a.Boards(start) {
			if e.Err == nil && len(e.Grid.Cells) != 4 {
				t.Fatalf("read %+v", e.Grid)
			}
		}
	})
}

func FuzzPieces(f *testing.F) {
	seed(f, pieceCases)
	f.Fuzz(func(t *testing.T, text string) {
		moves, err := allPieces(pieces.answer(plain(text)))
		checkError(t, err)
		for _, leg := range slices.Concat(moves...) {
			if leg.Name == "" || leg.Times == 0 || leg.Times > maxTimes || leg.Times < 0 && leg.Dir != NoDir {
				t.Fatalf("read %+v", leg)
			}
		}
	})
}

// Whatever a text says, a tagged answer after it is the answer or there is none.
func FuzzFind(f *testing.F) {
	seed(f, proseCases)
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.NewReplacer("<", "", "{", "").Replace(plain(text))
		got := strings.TrimPrefix(find("Hm. "+text+"\n<answer>RRUU</answer>"), "gap ")
		if got != "RRUU" && got != "two" && got != "none" {
			t.Fatalf("found %q", got)
		}
	})
}
