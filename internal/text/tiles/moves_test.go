package tiles

import (
	"encoding/binary"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/slide/slide/internal/text/lines"
)

// spell writes strokes as "4U L2", with "!" for an error.
func spell(strokes iter.Seq2[Stroke, error]) string {
	var words []string
	for s, err := range strokes {
		word := s.Tile
		if s.Row > 0 {
			word += fmt.Sprintf("r%dc%d", s.Row, s.Column)
		}
		if err != nil {
			word = "!"
		} else if s.Dir != NoDir {
			word += strings.Repeat("UDLR"[s.Dir:s.Dir+1], s.Times)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

var directionCases = map[string][]string{
	"U L L": {
		"ULL", "ull", "U-L-L", "U/L/L", "`ULL`", "up left left", "Up, Left, Left.", "up-left-left", "['Up', 'Left', 'Left']",
		"↑←←", "⬆️⬅️⬅️", "^<<", "ＵＬＬ", "U -> L -> L", "U → L → L", "up → left → left", "path = ULL", "ULL // mine", "# mine\r\nULL",
		"```\nULL\n```", "ULL (3 moves)", "3 moves: ULL", "3\nULL", "Solved in 3 moves.\nULL", "ULL\nLength: 3", "Moves: 3\nU L L",
		"1. up\n2. left\n3. left", "1) U 2) L 3) L", "Step 0: up\nStep 1: left\nStep 2: left", "Move #1: U\nMove #2: L\nMove #3: L",
		encode16("\ufeffULL\r\n", binary.LittleEndian),
	},
	"U LL":     {"UL2", "U L2"},
	"D R R":    {"↓→→", "v>>", "↓ → →"},
	"R R":      {"→ →", ">>"},
	"4U 7L 8L": {"4 up, 7 left, 8 left", "move tile 4 up, then 7 left, then 8 left", "4 U 7 L 8 L", "1. 4 up\n2. 7 left\n3. 8 left"},
	"4R 7R":    {"4 → 7 →"},
	"DU LL":    {"D up, L left"},
	"r2c3U":    {"r2c3U"},
	"":         {"", "[]"},
	"!":        {"4 ULL", "4 U2", "U0", "U1001", "ULX", "4U", "^L", "4 r2c3U"},
	"U !":      {"U 2"},
}

func TestDirections(t *testing.T) {
	for want, inputs := range directionCases {
		for _, input := range inputs {
			if got := spell(Directions(MovesText(input))); got != want {
				t.Errorf("%q is %q, want %q", input, got, want)
			}
		}
	}
}

func TestLabels(t *testing.T) {
	for want, inputs := range map[string][]string{
		"4 7 8":   {"4 7 8", "[4, 7, 8]", `["4","07","8"]`, "4-7-8", "4->7->8", "4 → 7 → 8", "Move 1: 4\nMove 2: 7\nMove 3: 8", "4 7 8 (3 moves)"},
		"1 2 3":   {"1. 2. 3.", "move 1, move 2, move 3"},
		"3 -1 1":  {"3 -1 1", "3, −1, 1"},
		"ant bee": {"ant, bee"},
	} {
		for _, input := range inputs {
			if got := spell(Labels(MovesText(input))); got != want {
				t.Errorf("%q is %q, want %q", input, got, want)
			}
		}
	}
}

func TestLengthAlone(t *testing.T) {
	for _, input := range []string{"3", "3 moves", "(3 moves)", "Solved in 3 steps!", "Minimum number of moves = 3"} {
		if got := MovesText(input); got != "3" {
			t.Errorf("%q is %q, want 3", input, got)
		}
	}
}

var paths = []string{
	"1 2/0 3 -> 1 2/3 0", "1 2/0 3 → 1 2/3 0", "1 2\n0 3\n\n1 2\n3 0", "1 2 0 3\n1 2 3 0", "1203 1230", "['1203', '1230']",
	"[[1,2,0,3],[1,2,3,0]]", "[[1 2 0 3] [1 2 3 0]]", "[[[1,2],[0,3]],\n [[1,2],[3,0]]]", "(1,2,0,3), (1,2,3,0)", "['1,2,0,3', '1,2,3,0']",
	`["1 2/0 3", "1 2/3 0"]`, "[1, 2]\n[0, 3]\n\n[1, 2]\n[3, 0]", "[[1,2],[0,3]]\n[[1,2],[3,0]]",
	"Minimum number of moves = 1\n2\n1 2\n0 3\n\n2\n1 2\n3 0", "Step 0:\n1 2\n0 3\nStep 1:\n1 2\n3 0",
	"Start\n1 2\n0 3\nLeft\n1 2\n3 0\nGoal reached!", "1 2\n0 3\n |\n V\n1 2\n3 0\nSolved in 1 move",
}

func TestBoards(t *testing.T) {
	for _, input := range paths {
		if got, want := summarise(slices.Collect(Boards(MovesText(input), free(t, two)))), all(two, "1 2/3 0"); got != want {
			t.Errorf("%q is %q, want %q", input, got, want)
		}
	}
	for input, want := range map[string]string{"[[1,2],[3,0]]": "1 2/3 0", "ULL": "!1", "1203\n1 2 3 3": all(two, "!2")} {
		if got := summarise(slices.Collect(Boards(input, free(t, two)))); got != want {
			t.Errorf("%q is %q, want %q", input, got, want)
		}
	}
}

func FuzzMoves(f *testing.F) {
	for _, inputs := range directionCases {
		for _, input := range inputs {
			f.Add(input)
		}
	}
	for _, input := range paths {
		f.Add(input)
	}
	start := free(f, two)
	f.Fuzz(func(t *testing.T, input string) {
		input = MovesText(input)
		for s, err := range Directions(input) {
			if err != nil && err.Error() != lines.Printable(err.Error()) || err == nil && (s.Dir < 0 || s.Dir > 3 || s.Times < 1 || s.Times > maxTimes || s.Tile != "" && s.Times > 1) {
				t.Fatalf("read %+v, with error %q", s, err)
			}
		}
		for s := range Labels(input) {
			if s.Tile == "" {
				t.Fatal("read a move with no tile")
			}
		}
		for e := range Boards(input, start) {
			checkResult(t, e.Grid, e.Err)
		}
	})
}
