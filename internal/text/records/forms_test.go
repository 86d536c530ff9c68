package records_test

import (
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/slide/slide"
	"github.com/slide/slide/blocks"
)

// A kind of puzzle has two sample boards and a goal for them, and reads a list as "id=board"
// or "!line" for each entry, with ">" after a board that has that goal.
type kind struct {
	name, a, b, goal string
	read             func(io.Reader) []string
}

func describe(id string, line int, board fmt.Stringer, hasGoal bool, err error) string {
	if id != "" {
		id += "="
	}
	switch {
	case err != nil:
		return fmt.Sprint(id, "!", line)
	case hasGoal:
		return id + board.String() + ">"
	}
	return id + board.String()
}

const tileGoal, blockGoal = "0 1 2/3 4 5/6 7 8", "..../..../..../AA../AA.."

var kinds = []kind{
	{"tiles", "8 6 7/2 5 4/3 0 1", "1 2 3/4 0 5/7 8 6", tileGoal, func(r io.Reader) (entries []string) {
		for e := range slide.Read(r) {
			entries = append(entries, describe(e.ID, e.Line, e.Board, e.Goal != nil && e.Goal.String() == tileGoal, e.Err))
		}
		return entries
	}},
	{"blocks", "BAAC/BAAC/DEEF/DGHF/I..J", "BAAC/DAAE/DF.E/GF.H/IIJJ", blockGoal, func(r io.Reader) (entries []string) {
		for e := range blocks.Read(r, blocks.Reading{}) {
			entries = append(entries, describe(e.ID, e.Line, e.Puzzle, e.Puzzle.GoalString() == blockGoal, e.Err))
		}
		return entries
	}},
}

// fill puts boards in a form: A, B and G in braces are on one line, in angles they are grids,
// and in bars a spreadsheet's cells.
func (k kind) fill(form string) string {
	var pairs []string
	for name, board := range map[string]string{"A": k.a, "B": k.b, "G": k.goal} {
		var sheet []string
		for row := range strings.SplitSeq(strings.ReplaceAll(board, " ", ""), "/") {
			sheet = append(sheet, strings.Join(strings.Split(row, ""), ","))
		}
		grid := strings.ReplaceAll(board, "/", "\n")
		pairs = append(pairs, "{"+name+"}", board, "<"+name+">", grid, "|"+name+"|", strings.Join(sheet, "\n"),
			"~"+name+"~", strings.ReplaceAll(grid, "\n", "\n\n"), "^"+name+"^", strings.Replace(grid, "\n", "\n\n", 2))
	}
	return strings.NewReplacer(pairs...).Replace(form)
}

var forms = map[string]string{
	"{A}\n{B}\n":                          "{A};{B}",
	"\"{A}\",\n\"{B}\",\n":                "{A};{B}",
	"<A>\n\n<B>\n":                        "{A};{B}",
	"<A>\n\n\n{B}\n":                      "{A};{B}",
	"|A|\n\n|B|\n":                        "{A};{B}",
	"~A~\n":                               "{A}",
	"^A^\n\n<B>":                          "{A};{B}",
	"2\n{A}\n{B}\n":                       "{A};{B}",
	"5\n{A}\n{B}\n":                       "{A};{B};!1",
	"1: {A}\n2) {B}\n":                    "1={A};2={B}",
	"My puzzles\n{A}\n{B}\n":              "{A};{B}",
	"Week 30\n<A>\nWeek 31\n<B>\n":        "{A};{B}",
	"Week 3,,,\n,,,\n|A|\n,,,\n":          "{A}",
	"# the first\n{A}\n// another\n{B}\n": "{A};{B}",
	"```text\n<A>\n```\n":                 "{A}",
	"first = \"{A}\"\nsecond = '{B}'\n":   "!1;!2",
	`["{A}", "{B}"]`:                      "{A};{B}",
	"[\n  \"{A}\",\n  \"{B}\"\n]\n":       "{A};{B}",
	"invalid board\n{A}\n{B}\n":           "!1;{A};{B}",
	"не удалось\nне удалось\n{A}\n{B}\n":                             "!1;!2;{A};{B}",
	"Some hard ones\n\n{A}\n{B}\n":                                   "{A};{B}",
	"{A}\nParse error: no board\n{B}\n":                              "{A};!2;{B}",
	"#1 {A}\n#2: {B}\n#3 is to come\n":                               "1={A};2={B}",
	"Puzzle #1: {A}\nPuzzle #2: {B}\n":                               "{A};{B}",
	"시작:\n{A}\n목표:\n{G}\n":                                           "!2;!4",
	"Đầu: {A}\nĐích: {G}\nĐầu: {B}\nĐích: {G}\n":                     "!1;!2;!3;!4",
	"Input:\n{A}\nOutput:\n{G}\n":                                    "!2;!4",
	"{A} -> {G}\n{B} → {G}\n":                                        "{A}>;{B}>",
	"<A>\n->\n<G>\n":                                                 "{A}>",
	"{\"board\":\"{A}\",}\n{\"board\":\"{B}\"}\n":                    "!1;{B}",
	"{\n  \"board\": \"{A}\"\n  \"id\": 1\n}\n{\"board\":\"{B}\"}\n": "!1;{B}",
	"id,board,note\na,{A},\"x\nb,{B},y\n":                            "a=!2;b={B}",
	"error\n{A}\n{B}\nerror\n{A}\n":                                  "!1;{A};{B};!4;{A}",
	"{A}\nnot solved\n{B}\n":                                         "{A};!2;{B}",
	"{A}\n\nnot solved\n\n{B}\n":                                     "{A};!3;{B}",
	"Start:\n<A>\n\nGoal:\n<G>\n":                                    "{A}>",
	"<A>\nGoal\n<G>\n":                                               "{A}>",
	"Target\n<G>\n\n{A}\n{B}\n":                                      "{A}>;{B}>",
	"start = \"{A}\"\ngoal = \"{G}\"\n":                              "{A}>",
	"[start]\n<A>\n[goal]\n<G>\n":                                    "{A}>",
	"start\n<A>\nend\n<G>\n":                                         "{A}>",
	"Start:\n<A>\nGoal:\n":                                           "!2",
	"{A}\n\nThe end\n":                                               "{A};!3",
	"no solution\n{A}\n":                                             "!1;{A}",
	"Final state\nid,board\na,{A}\n":                                 "a={A}",
	"start, goal = [\"{A}\", \"{B}\"]\n":                             "!1",
	"board,board\n{A},{B}\n":                                         "!2",
	"board,target,final\n{A},{G},{B}\n":                              "!2",
	"board,target\n{A},top left\n{B},21\n":                           "!2;{B}",
	`{"puzzle":{"start":"{A}","goal":"{G}"}}`:                        "!1",
	"id,board\na,{A}\nb,{B}\n":                                       "a={A};b={B}",
	"ID\tBoard\tNote\na\t{A}\t\nb\t{B}\tx":                           "a={A};b={B}",
	"sep=;\nWeek 3;;\n;;\nid;board;\na;{A};\n;;\n# a note\nb;{B};\n": "a={A};b={B}",
	"id, board, goal\na, {A}, {G}\nb, \"{B}\" , \n":                  "a={A}>;b={B}",
	"\"id\",\"Board\"\n\"a\",\"<A>\"\n\"b\",\"{B}\"\n":               "a={A};b={B}",
	"id,board\n//a,{A}\n#b,{B}\n'=1+1,{A}\n":                         "//a={A};#b={B};=1+1={A}",
	"id,board\na,\"{A}\nb,{B}\n":                                     "a=!2;b={B}",
	"id,board\na,{A}\nboard;id\n{B};b\n":                             "a={A};b={B}",
	"name,start state,goal state\na,{A},{G}\n":                       "a={A}>",
	"id,board,wanted\na,{A},{G}\n":                                   "a=!2",
	"board\n{A}\n{B}\n":                                              "{A};{B}",
	"| id | board |\n|---|---|\n| a | `{A}` |\n| b | {B} |\n":        "a={A};b={B}",
	"{\"board\":\"{A}\",\"goal\":\"{G}\"}\n{\"Board\": \"{B}\"}\n":   "{A}>;{B}",
	`[{"id":1,"board":"{A}"},{"id":"é","board":"{B}"}]`:              "1={A};é={B}",
	"[\n {\n  \"board\": \"{A}\",\n  \"target\": \"{G}\"\n },\n {\"board\": \"{B}\"},\n]\n": "{A}>;{B}",
	"{\"board\":\"{A}\n{\"board\":\"{B}\"}\n":                                               "!1;{B}",
}

func utf16Of(text string, order binary.AppendByteOrder) string {
	var b []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		b = order.AppendUint16(b, unit)
	}
	return string(b)
}

// saved returns text as editors and spreadsheets save it.
func saved(text string) []string {
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	return []string{
		text, crlf, strings.ReplaceAll(text, "\n", "\r"), "\ufeff" + crlf,
		utf16Of(crlf, binary.LittleEndian), utf16Of(text, binary.BigEndian),
		strings.ReplaceAll(text, "é", "\xe9"), strings.ReplaceAll(text+"\n", "\n", " \n"),
		"" + strings.TrimSuffix(text, "\n"), text + "\n\n\n",
		"  " + strings.ReplaceAll(text, "\n", "\n  "),
	}
}

// pieces gives out text in pieces of random lengths, as a pipe may.
type pieces struct {
	text   string
	random *rand.Rand
	prompt bool // the next piece is never late
}

func (p *pieces) Ready() bool { return p.prompt }

func (p *pieces) Read(b []byte) (int, error) {
	if p.text == "" {
		return 0, io.EOF
	}
	n := copy(b, p.text[:min(len(p.text), 1+p.random.IntN(1<<p.random.IntN(6)))])
	p.text = p.text[n:]
	return n, nil
}

func TestEveryFormServesTilesAndBlocks(t *testing.T) {
	for _, k := range kinds {
		for form, want := range forms {
			for _, text := range saved(k.fill(form)) {
				if strings.Contains(form, "\"<A>\"") && strings.HasPrefix(text, "  ") {
					continue // which indents all of the grid but its first row
				}
				for _, r := range []io.Reader{strings.NewReader(text), &pieces{text, rand.New(rand.NewPCG(1, 2)), true}} {
					if got := strings.Join(k.read(r), ";"); got != k.fill(want) {
						t.Errorf("%s: %q is %q, want %q", k.name, text, got, k.fill(want))
						break
					}
				}
			}
		}
	}
}

func TestFormsOfTiles(t *testing.T) {
	k := kinds[0]
	for form, want := range map[string]string{
		"S = {A}\nG = {G}\n":                   "!1;!2",
		"{A} # start\n{G} # goal\n":            "{A}>",
		"easy = {A}\nhard = {B}\ngoal = {G}\n": "!1;!2",
		"fate\nyour\nmind\npls_\n":             "f a t e/y o u r/m i n d/p l s 0",
		"goal\nmind\nrst_\n":                   "!2",
		"board,rows,cols\n1 2 3 4 0 5,3,2\n":   "1 2/3 4/0 5",
	} {
		if got := strings.Join(k.read(strings.NewReader(k.fill(form))), ";"); got != k.fill(want) {
			t.Errorf("%q is %q, want %q", form, got, k.fill(want))
		}
	}
}

func TestClassFilesInDoubt(t *testing.T) {
	for text, want := range map[string]string{
		"name,board,solution,response\nBen,pennant,A:D,A:R\n": "solution and response differ",
		"name,board,moves,moves\nBen,pennant,A:D,A:R\n":       `two columns named "moves"`,
		"Goal: pennant\n": "cannot have a goal line",
	} {
		entries := slices.Collect(blocks.ReadAttempts(strings.NewReader(text), blocks.Reading{}))
		if len(entries) != 1 || !strings.Contains(fmt.Sprint(entries[0].Err), want) {
			t.Errorf("%q is %v, want %q", text, entries, want)
		}
	}
}

// checkCuts compares a file with a pipe. A delay may turn a goal into an error, and changes nothing else.
func checkCuts(t *testing.T, text string, random *rand.Rand) {
	t.Helper()
	for _, k := range kinds {
		want := k.read(strings.NewReader(text))
		if got := k.read(&pieces{text, random, true}); !slices.Equal(got, want) || len(got) == 0 {
			t.Fatalf("%s: %q is %q in pieces, but %q whole", k.name, text, got, want)
		}
		if got := k.read(struct{ io.Reader }{strings.NewReader(text)}); len(text) < 4<<10 && !slices.Equal(got, want) {
			t.Fatalf("%s: %q is %q from a pipe, but %q from a file", k.name, text, got, want)
		}
		if strings.Contains(text, "\x00") { // that is no text, but a pipe's first lines are answered before it comes
			continue
		}
		got := k.read(&pieces{text, random, false})
		if !slices.Equal(got, want) && !strings.Contains(strings.Join(got, ""), "!") {
			t.Fatalf("%s: %q is %q with delays, but %q without", k.name, text, got, want)
		}
	}
}

// Lines of all the forms are shuffled together, so that most inputs are awkward.
func TestCutsNeverMatter(t *testing.T) {
	all := []string{"", "", "", "1 2 0", "4 5 3", "7 8 6", "1 2 3 0", "2", "2 3", "é\r"}
	for form := range forms {
		for _, k := range kinds {
			all = append(all, strings.Split(k.fill(form), "\n")...)
		}
	}
	slices.Sort(all)
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		var text strings.Builder
		for range 1 + random.IntN(8) {
			text.WriteString(all[random.IntN(len(all))] + "\n")
		}
		versions := saved(text.String())
		checkCuts(t, versions[random.IntN(len(versions))], random)
	}
	checkCuts(t, "1 2 0\n4 5 3\n\n7 8 6\n", random)
}

// A conversation is a writer that sends its next message only once the last is answered.
type conversation struct {
	t              *testing.T
	messages       []string
	sent, answered int
}

func (c *conversation) Read(p []byte) (int, error) {
	if c.answered < c.sent {
		c.t.Errorf("the reader waited after %q", c.messages[c.sent-1])
	}
	if c.sent == len(c.messages) {
		return 0, io.EOF
	}
	c.sent++
	return copy(p, c.messages[c.sent-1]), nil
}

func TestBlocksAreAnsweredWithoutWaiting(t *testing.T) {
	k := kinds[1]
	c := &conversation{t: t, messages: []string{
		k.fill("{A}\n"), k.fill("<B>\n\n"), "pennant\n", "[\"BAAC\",\"BAAC\",\"DEEF\",\"DGHF\",\"I..J\"]\n",
		"GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo\r\n", k.fill(`{"board":"{A}"}` + "\n"), k.fill("id,board\na,{A}\n"), k.fill("b,{B}\n"),
	}}
	for e := range blocks.Read(c, blocks.Reading{}) {
		c.answered++
		if e.Err != nil {
			t.Error(e.Err)
		}
	}
	if c.answered != len(c.messages) {
		t.Errorf("%d answers to %d messages", c.answered, len(c.messages))
	}
}

func FuzzRecords(f *testing.F) {
	for form := range forms {
		for _, k := range kinds {
			f.Add(k.fill(form), uint64(0))
		}
	}
	f.Add("Start    Goal\n1 2    1 2\n0 3 -> 3 0", uint64(1))
	f.Add(`{"")00""0"")(0000000000000`, uint64(0))
	f.Add("\n000\x00", uint64(0))
	f.Add("car,orientation,col,row,length\nX,H,1,3,2", uint64(1))
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		checkCuts(t, text, rand.New(rand.NewPCG(seed, 0)))
		for _, k := range kinds {
			if len(k.read(strings.NewReader(text))) == 0 {
				t.Errorf("%s: no entry, not even an error", k.name)
			}
		}
	})
}
