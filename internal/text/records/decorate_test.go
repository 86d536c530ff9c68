package records_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
)

// remark returns one to three made-up words in some script.
func remark(random *rand.Rand) string {
	scripts := [][2]string{
		{"bgkmpz", "aeiu"}, {"бгджкл", "аеиоу"}, {"βγδκλμ", "αεηιο"}, {"가나다라", "목표시작"}, {"đlmnth", "ầíươ"}, {"甲乙丙丁", "金木水火"},
	}
	script := scripts[random.IntN(len(scripts))]
	words := make([]string, 1+random.IntN(3))
	for i := range words {
		for n := range 6 {
			letters := []rune(script[n%2])
			words[i] += string(letters[random.IntN(len(letters))])
		}
	}
	return strings.Join(words, " ")
}

func pick[T any](random *rand.Rand, all ...T) T { return all[random.IntN(len(all))] }

// However a list is decorated, each board gets its own answer or an error, in order, and keeps its goal. A
// stray line between boards on one line gets an error too.
func TestDecoratedListsKeepStep(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 3000 {
		k, grids := pick(random, kinds...), random.IntN(3) == 0
		numbering := pick(random, "", "", "%d: ", "%d) ", "#%d ", "#%d: ", "Puzzle #%d: ")
		var text strings.Builder
		var want []string
		for i := range 3 + random.IntN(4) {
			switch random.IntN(8) {
			case 0:
				text.WriteString(pick(random, "// ", "# note ", "## note ") + remark(random) + "\n")
			case 1:
				text.WriteString(remark(random) + ":\n")
			case 2:
				fmt.Fprintf(&text, "Puzzle %d\n", i+1)
			case 3:
				text.WriteString(remark(random) + "\n")
				if !grids {
					want = append(want, "stray")
				}
			}
			board := pick(random, k.a, k.b)
			want = append(want, board)
			switch {
			case grids:
				board = strings.ReplaceAll(board, "/", "\n") + "\n"
			case numbering != "":
				board = fmt.Sprintf(numbering, i+1) + board
			}
			text.WriteString(board + "\n")
		}
		got := k.read(strings.NewReader(text.String()))
		fits := func(got, want string) bool { return strings.HasSuffix(got, want) || strings.Contains(got, "!") }
		if !slices.EqualFunc(got, want, fits) {
			t.Fatalf("%s:\n%s\nis %q, want %q", k.name, &text, got, want)
		}
	}
}

// A start and a goal under titles in an unknown language are never answered as two puzzles.
func TestUnknownTitlesHideNoGoal(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 1000 {
		k, between := pick(random, kinds...), pick(random, ":\n", ": ", " = ", ":\n\n")
		form := remark(random) + between + "{A}\n" + pick(random, "", "\n") + remark(random) + between + "{G}\n"
		if strings.HasSuffix(between, "\n") && random.IntN(2) == 0 {
			form = strings.NewReplacer("{", "<", "}", ">", ":", pick(random, "", ":")).Replace(form)
		}
		for _, entry := range k.read(strings.NewReader(k.fill(form))) {
			if !strings.HasPrefix(entry, "!") {
				t.Fatalf("%s: %q gives %q", k.name, k.fill(form), entry)
			}
		}
	}
}

// attempts reads a class file as "name=board:moves", or "!", for each entry.
func attempts(k kind, r io.Reader) (all []string) {
	add := func(name string, board fmt.Stringer, moves string, err error) {
		all = append(all, fmt.Sprint(name, "=", board, ":", strings.TrimSpace(moves)))
		if err != nil {
			all[len(all)-1] = "!"
		}
	}
	if k.name == "tiles" {
		for e := range slide.ReadAttempts(r) {
			add(e.ID, e.Board, e.Moves, e.Err)
		}
		return all
	}
	for e := range blocks.ReadAttempts(r, blocks.Reading{}) {
		add(e.ID, e.Puzzle, e.Moves, e.Err)
	}
	return all
}

func TestDecoratedClassesKeepEveryStudent(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for range 500 {
		k := pick(random, kinds...)
		moves := map[string]string{"tiles": "UL", "blocks": "G:D H:D"}[k.name]
		text, want := pick(random, "", "Homework 3\n", "# note\n"), []string(nil)
		for i := range 2 + random.IntN(3) {
			name := strings.ReplaceAll(pick(random, "", "#N ", "#N: ", "N. ", "N) "), "N", fmt.Sprint(i+1)) + remark(random)
			switch board := pick(random, k.a, k.b); random.IntN(8) {
			case 0:
				text, want = text+name+"\n", append(want, "!")
			case 1:
				text, want = text+"Scramble: "+board+"\nSolution: "+moves+"\n", append(want, "="+board+":"+moves)
			default:
				text += name + pick(random, ": ", "\t", " | ") + board + pick(random, " ", "\t") +
					moves + pick(random, "\n", "\n\n", "\n// note\n")
				want = append(want, name[strings.LastIndexByte(name, ' ')+1:]+"="+board+":"+moves)
			}
		}
		if got := attempts(k, strings.NewReader(text)); !slices.EqualFunc(got, want, strings.HasSuffix) {
			t.Fatalf("%s:\n%s\nis %q, want %q", k.name, text, got, want)
		}
	}
}
