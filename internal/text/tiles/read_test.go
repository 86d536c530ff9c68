package tiles

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/slide/slide/internal/text/records"
)

// summarise writes entries as "id=board>goal", or "!line" for an error, with
// semicolons between.
func summarise(entries []Entry) string {
	parts := make([]string, len(entries))
	for i, e := range entries {
		if e.ID != "" {
			parts[i] = e.ID + "="
		}
		switch {
		case e.Err != nil:
			parts[i] += fmt.Sprint("!", e.Line)
		case e.Goal.Grid != nil:
			parts[i] += text(e.Grid) + ">" + text(*e.Goal.Grid)
		case e.Goal.Name != "":
			parts[i] += text(e.Grid) + ">" + e.Goal.Name
		default:
			parts[i] += text(e.Grid)
		}
	}
	return strings.Join(parts, ";")
}

func readAll(input string, o Options) []Entry {
	return slices.Collect(Read(strings.NewReader(input), o))
}

func all(parts ...string) string { return strings.Join(parts, ";") }

func asGrid(board string) string { return strings.ReplaceAll(board, "/", "\n") + "\n" }

func asLine(board string) string { return strings.ReplaceAll(board, "/", " ") + "\n" }

type streamCase struct{ name, input, want string }

func checkStreams(t *testing.T, o Options, cases []streamCase) {
	t.Helper()
	for _, c := range cases {
		entries := readAll(c.input, o)
		if got := summarise(entries); got != c.want {
			t.Errorf("%s: read %q, want %q\n%v", c.name, got, c.want, entries)
		}
	}
}

func TestLists(t *testing.T) {
	a, b := asLine(three), asLine(last3)
	checkStreams(t, Options{}, []streamCase{
		{"flat", a + b + a, all(three, last3, three)},
		{"flat 2x2", "1 2 0 3\n1 2 3 0\n", all(two, "1 2/3 0")},
		{"compact 2x2", "1203\n1230\n", all(two, "1 2/3 0")},
		{"mixed", a + four + "\n[[1,2],[0,3]]\nfe169b4c0a73d852\n123456780\n" + asLine(four), all(three, four, two, four, last3, four)},
		{"bad first", "1 2 3 4 5 6 7 8 8\n" + a + b, all("!1", three, last3)},
		{"short first", "1 2 3\n" + a + b, all("!1", three, last3)},
		{"foreign first", "11 12 13 14 15 16 17 18 19\n" + a + b, all("!1", three, last3)},
		{"word in first", "foo 2 3 4 5 6 7 8 0\n" + a, all("!1", three)},
		{"two bad first", "1 2 3\n4 5\n" + a + b, all("!1", three, last3)},
		{"bad second", a + "11 12 13 14 15 16 17 18 19\n" + b, all(three, "!2", last3)},
		{"prose inside", a + b + "not a board\n" + a, all(three, last3, "!3", three)},
		{"prose second", a + "not a board\n" + a, all(three, "!2", three)},
		{"number inside", a + b + "5\n" + a, all(three, last3, "!3", three)},
		{"bad last", a + "1 2", all(three, "!2")},
		{"bad slash rows", "1 2/0\n" + two + "\n1 1/0 3\n" + two, all("!1", two, "!3", two)},
		{"unclosed first", "[[1,2],[0,3]\n[[1,2],[0,3]]\n", all("!1", two)},
		{"unclosed among flat", "[1 2 3 4\n" + a + b, all("!1", three, last3)},
		{"shapeless", "1 2 0 4 5 3\n1 2 3 4 5 0\n", all("!1", "!2")},
		{"captions", "Try 1:\n" + a + "Try 2:\n" + b, all(three, last3)},
		{"titles", "Puzzle 1\n" + a + "Puzzle 2\n" + b, all(three, last3)},
		{"indexed", "8 " + a + "9 " + b + "10 " + a, all("8="+three, "9="+last3, "10="+three)},
		{"index equals last tile", "1 " + asLine(four) + "2 " + asLine(four), all("1="+four, "2="+four)},
		{"count", "2\n" + a + b, all(three, last3)},
		{"count equals side", "3\n" + a + b + a, all(three, last3, three)},
		{"count too high", "4\n" + a + b, all(three, last3, "!1")},
		{"count too low", "1\n" + a + b, all(three, last3, "!1")},
		{"list of boards", "[[[1,2],[null,3]],[[1,2],[3,null]]]", all(two, "1 2/3 0")},
	})
}

func TestForcedInput(t *testing.T) {
	checkStreams(t, Options{Input: "line"}, []streamCase{
		{"no titles, counts or grids", "My list\n2\n1 2 3 0\n4 5 6 7\n", all("!1", "!2", "1 2/3 0", "!4")},
	})
	checkStreams(t, Options{Input: "grid"}, []streamCase{
		{"only a blank line parts", "1 2\n0 3\n1 2\n0 3\n\n1 2\n0 3\n", all("!1", two)},
	})
}

func TestSeveralGrids(t *testing.T) {
	a, b, tall := asGrid(three), asGrid(last3), "1 2 3/4 5 6/7 8 0/9 10 11"
	checkStreams(t, Options{}, []streamCase{
		{"parted", a + "\n" + b, all(three, last3)},
		{"touching", a + b + a, all(three, last3, three)},
		{"ruled", a + "-----\n" + b, all(three, last3)},
		{"tall", asGrid(tall) + asGrid(tall), all(tall, tall)},
		{"a sound grid ends at a blank", b + "\n9 10 11\n", all(last3, "!5")},
		{"but not under a title", "Mine\n" + b + "\n9 10 11\n", tall},
		{"nor before it has a gap", "1 2 3\n4 5 6\n\n7 8 0\n", last3},
		{"narrow", "2 3\n1 0\n2 3\n0 1\n", all("2 3/1 0", "2 3/0 1")},
		{"sizes differ", a + asGrid(last4) + asGrid(two), all(three, last4, two)},
		{"sizes differ, parted", asGrid(two) + "\n" + asGrid("5 6 7/8 1 2/3 4 0"), all(two, "5 6 7/8 1 2/3 4 0")},
		{"alphabets differ", asGrid(two) + "\na b\nc _", all(two, "a b/c 0")},
		{"typo in the first", "1 2 3\n4 4 6\n7 8 0\n" + a, all("!1", three)},
		{"last cut short", a + "1 2 3\n4 5 5", all(three, "!4")},
		{"typo under dimensions", "3 3\n7 4 6\n3 4 5\n2 0 1\n", "!1"},
		{"first row like dimensions", "3 2\n1 0\n4 5\n6 7\nNext 2\n" + a, all("3 2/1 0/4 5/6 7", three)},
		{"titled", "Easy one\n" + a + "Easy one\n" + b, all(three, last3)},
		{"each with a side", "3\n" + a + "2\n" + asGrid(two), all(three, two)},
		{"wrong side later", "3\n" + a + "3\n" + asGrid(two) + "3\n" + b, all(three, "!5", last3)},
		{"count and sides", "2\n3\n" + a + "2\n" + asGrid(two), all(three, two)},
		{"count and dimensions", "2\n2 3\n1 2 3\n4 0 5\n2 2\n" + asGrid(two), all("1 2 3/4 0 5", two)},
		{"after a line", asLine(three) + asGrid(last4), all(three, last4)},
		{"before a line", a + asLine(last3), all(three, last3)},
		{"pretty lists", "[[1,2],\n [0,3]]\n[[1,2],\n [3,0]]", all(two, "1 2/3 0")},
	})
	checkStreams(t, toward(t, "1 1/1 0"), []streamCase{
		{"repeats", "1 1\n1 0\n1 1\n0 1\n\n0 1 1 1\n", all("1 1/1 0", "1 1/0 1", "0 1/1 1")},
	})
}

func TestTables(t *testing.T) {
	checkStreams(t, Options{}, []streamCase{
		{"csv", "ID,Note,Board,Goal\na,\"x, \"\"y\"\"\",\"1,2,0,3\",First\n#2,,1 2/0 3,\n", all("a="+two+">first", "#2="+two)},
		{"tsv", "board\tsize\n1 2 0 4 5 3\t3x2\n1 2 0 4 5 3\t\n", all("1 2 0/4 5 3", "!3")},
		{"excel", "\ufeffsep=;\r\nMy boards;;\r\n;;\r\nid;board;\r\n1;1,2,0,3;\r\n;;\r\n# note\r\nid;board;\r\n2;1203;\r\n",
			all("1="+two, "2="+two)},
		{"markdown", "| id | board |\n|---|---|\n| a | `1 2/0 3` |\n", "a=" + two},
		{"one column", "board\n\"1,2,0,3\"\n1 2/0 3\n", all(two, two)},
		{"unknown columns", "author,board\nAnn,1 2/0 3\n", two},
		{"grid in a field", "id,board\na,\"1 2\n  3\"\nb,1203\n", all("a="+two, "b="+two)},
		{"guarded", "id,board,goal\n'=a,'@ 1/0 2,'@ 1/2 0\n", "=a=@ 1/0 2>@ 1/2 0"},
		{"flat goal", "board,goal\n1 2 0/4 5 3,1 2 3 4 5 0\n", "1 2 0/4 5 3>1 2 3/4 5 0"},
		{"wide characters", "id，board\na，“1,2,0,3”\n", "a=" + two},
		{"control in id", "id,board\na\x1bb,1203\n", "a\ufffdb=" + two},
		{"bad rows", "id,board,goal\na,1,2,0,3,last\nb,,\nc,1203,up\nd,\"1203,\ne,1 2/0 3,\nf,\"1203\",\n",
			all("a=!2", "b=!3", "c=!4", "d=!5", "e="+two, "f="+two)},
		{"header alone", "id,board\n", "!1"},
		{"own json", `{"size":"2x2","board":"0 1/_ 2","goal":"0 1/2 _","moves":"L","tiles":["2"]}` + "\n" + `{"error":"x","line":2}`,
			all("0 1/_ 2>0 1/2 _", "!2")},
		{"json lists", `{"ID":7,"Board":[[1,2],[null,3]],"goal":null}` + "\n" + `{"id":"#a//[","board":[1,2,0,3],"size":2}`,
			all("7="+two, "#a//[="+two)},
		{"json cut short",
			`{"board":"1 2` + "\n" + `{"board":"1203"}` + "\n" + `{"board":}` + "\n" + `{“board”:“1203”}`, all("!1", two, "!3", two)},
		{"loose json", `{"board":"1203","goal":"ｌａｓｔ"}`, two + ">last"},
		{"pretty json", "[\n {\n  \"board\": [\n   [1, 2],\n   [0, 3]\n  ]\n },\n {\"board\": \"1203\"}\n]\n", all(two, two)},
		{"pretty object", "{\"id\": 1,\n \"board\": [[1, 2], [0, 3]],\n \"goal\": \"snail\"}", "1=" + two + ">snail"},
	})
	checkStreams(t, toward(t, last3), []streamCase{
		{"the row's goal wins", "board,goal\n1203,last\n1203,1230\n1203,\n", all(two+">last", two+">1 2/3 0", "!4")},
	})
}

func TestMovesAndMetricOfARow(t *testing.T) {
	for input, want := range map[string][2]string{
		"board,Solution,moves,note\n1203,L,1,x":         {"1", ""},
		"board,Solution,metric\n1203,L,MULTI":           {"L", "multi"},
		`{"board":"1203","moves":["L"],"metric":"stm"}`: {`["L"]`, "single"},
		"id,board\nwithout any such column,1203":        {},
	} {
		if e := readAll(input, Options{})[0]; e.Err != nil || [2]string{e.Moves, e.Metric} != want {
			t.Errorf("%q is %+v, want %q", input, e, want)
		}
	}
}

func encode16(s string, order binary.AppendByteOrder) string {
	var b []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		b = order.AppendUint16(b, unit)
	}
	return string(b)
}

func TestEncodings(t *testing.T) {
	const want = "é 🐈/0 z"
	for _, plain := range []string{"# x\né 🐈\n_ z\n", "# x\r\né 🐈\r\n_ z", "# x\ré 🐈\r_ z\r", "───────────\n│é│🐈│\n│ │z│"} {
		for _, input := range []string{
			plain, "\ufeff" + plain,
			encode16("\ufeff"+plain, binary.LittleEndian), encode16("\ufeff"+plain, binary.BigEndian),
		} {
			checkParse(t, input, Options{}, want)
			entries := slices.Collect(Read(iotest.OneByteReader(strings.NewReader(input)), Options{}))
			if summarise(entries) != want || entries[0].Line != 2 {
				t.Errorf("%q, a byte at a time: %v", input, entries)
			}
		}
	}
}

func TestWindows1252(t *testing.T) {
	got, want := summarise(readAll("id,board\nJos\xe9,\x931,2,0,3\x94\nZoë,1203", Options{})), all("José="+two, "Zoë="+two)
	if got != want {
		t.Errorf("read %q, want %q", got, want)
	}
}

func TestUTF16NeedsItsMark(t *testing.T) {
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		if _, err := Parse(encode16(two+"\n", order), Options{}); err == nil || !strings.Contains(err.Error(), "byte-order mark") {
			t.Errorf("%v: %v", order, err)
		}
	}
}

func TestFailingReader(t *testing.T) {
	for input, want := range map[string]string{
		"":                  "!1",
		two + "\n1 2/":      two + ";!2",
		"1 2 3\n4 5 0\n6 7": "!1",
	} {
		r := io.MultiReader(strings.NewReader(input), iotest.ErrReader(errors.New("disk on fire")))
		entries := slices.Collect(Read(r, Options{}))
		if summarise(entries) != want || !strings.Contains(entries[len(entries)-1].Err.Error(), "disk on fire") {
			t.Errorf("%q: read %v, want %s", input, entries, want)
		}
	}
}

// A conversation is a writer that sends its next message only once the last
// one has been answered.
type conversation struct {
	messages       []string
	sent, answered int
}

func (c *conversation) Read(p []byte) (int, error) {
	switch {
	case c.answered < c.sent:
		return 0, errors.New("the reader waited for more")
	case c.sent == len(c.messages):
		return 0, io.EOF
	}
	c.sent++
	return copy(p, c.messages[c.sent-1]), nil
}

func TestAnswersWithoutWaiting(t *testing.T) {
	for _, c := range []struct {
		o        Options
		messages []string
		want     string
	}{
		{Options{}, []string{two + "\n", "[[1,2],[0,3]]\r\n", `{"board":"1203"}` + "\n", "[[1,2],\n[0,3]]\n"}, all(two, two, two, two)},
		{Options{}, []string{"123456780\n", asLine(three), "1 2/0\n", "oops\n", asLine(four)}, all(last3, three, "!3", "!4", four)},
		{Options{},
			[]string{"[1, 2, 3, 4, 0, 5, 7, 8, 6]\n\n", "Start:\n" + asGrid(three) + "Goal: snail\n"}, all(three, three+">snail")},
		{Options{}, []string{asGrid(three) + "\n", "1 2 3\n4 0 5\n\n", "2 3\n1 0\n\n", "2\n1 2\n0 3\n\n"},
			all(three, "1 2 3/4 0 5", "2 3/1 0", two)},
		{Options{}, []string{"id,board\na,1203\n", "b,1203\n"}, all("a="+two, "b="+two)},
		{Options{}, []string{"a b/c _\n", "ant bee/cat _\n", "ant bee/ant ant\n"}, all("a b/c 0", "ant bee/cat 0", "!3")},
		{sized(3, 3), []string{asLine(three), asLine(last3)}, all(three, last3)},
		{sized(3, 3), []string{asGrid(three), asGrid(last3)}, all(three, last3)},
	} {
		talk := &conversation{messages: c.messages}
		var entries []Entry
		for e := range Read(talk, c.o) {
			entries = append(entries, e)
			talk.answered++
		}
		if got := summarise(entries); got != c.want {
			t.Errorf("%q: read %q, want %q\n%v", c.messages, got, c.want, entries)
		}
	}
}

// endless repeats a text for ever.
type endless struct {
	text []byte
	pos  int
}

func repeat(text string) *endless {
	return &endless{text: bytes.Repeat([]byte(text), 1+(64<<10)/len(text))}
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.pos:])
	e.pos = (e.pos + n) % len(e.text)
	return n, nil
}

// countingGrid returns the rows of a board whose tiles are in order.
func countingGrid(width, height int) string {
	var b []byte
	for cell := range width * height {
		b = fmt.Append(b, cell, " ")
		if cell%width == width-1 {
			b = append(b, '\n')
		}
	}
	return string(b)
}

func TestLimits(t *testing.T) {
	for name, c := range map[string]struct {
		r    io.Reader
		want string
	}{
		"wide":       {strings.NewReader(countingGrid(1001, 2)), "too large"},
		"tall":       {strings.NewReader(countingGrid(2, 3000)), "too large"},
		"many cells": {strings.NewReader(countingGrid(300, 300)), "too large"},
		"flat":       {strings.NewReader(countingGrid(300*300, 1)), "too large"},
		"one token":  {io.LimitReader(repeat("1"), 1<<20), "too large"},
		"slashes":    {io.LimitReader(repeat("1/"), 1<<20), "too large"},
		"lists":      {io.LimitReader(repeat("[]"), 1<<20), "too large"},
		"brackets":   {io.LimitReader(repeat("[\n"), 1<<10), "8 deep"},
		"long line":  {io.LimitReader(repeat("1 "), records.MaxText+1), "too large"},
		"long list": {
			io.MultiReader(strings.NewReader("[\n"), io.LimitReader(repeat("1"+strings.Repeat(" ", 1<<16)+"\n"), records.MaxText+1<<18)),
			"16 MiB",
		},
		"labels for walls": {strings.NewReader(strings.Replace(countingGrid(256, 256), "65535", "_", 1)), "this large"},
	} {
		entries := slices.Collect(Read(c.r, Options{}))
		if len(entries) != 1 || entries[0].Err == nil || !strings.Contains(entries[0].Err.Error(), c.want) {
			t.Errorf("%s: read %d entries, the first with error %v; want one, with %q", name, len(entries), entries[0].Err, c.want)
		}
	}
}

func TestLargestBoard(t *testing.T) {
	g, err := Parse(countingGrid(256, 256), Options{})
	if err != nil || g.Labels != nil || g.Label(MaxCells-1) != "65535" {
		t.Fatalf("read a %dx%d board with %d labels, and error %v", g.Width, g.Height, len(g.Labels), err)
	}
}

func TestLongLines(t *testing.T) {
	r := io.MultiReader(io.LimitReader(repeat("1"), records.MaxText+(64<<10)*2),
		strings.NewReader("\r\n"+two+"\n"), io.LimitReader(repeat("\x00"), 1<<20))
	if got, want := summarise(slices.Collect(Read(r, Options{}))), all("!1", two, "!3"); got != want {
		t.Errorf("read %q, want %q", got, want)
	}
}

func TestLineTooLongForTheMemory(t *testing.T) {
	entries := readAll(strings.Repeat("1 ", 1<<21)+"\n"+two, Options{Memory: 1 << 20})
	if summarise(entries) != all("!1", two) || !strings.Contains(entries[0].Err.Error(), "all that the memory allows") {
		t.Errorf("read %v", entries)
	}
}

func TestConstantMemory(t *testing.T) {
	heap := func() int {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc)
	}
	for _, unit := range []string{asLine(three), asGrid(three), "2 3\n1 0\n\n", "1 1 1\n", "[[1,2],[0,3]]\n"} {
		n, before := 0, 0
		for range Read(repeat(unit), Options{}) {
			n++
			if n == 100 {
				before = heap()
			} else if n == 5000 {
				if grown := heap() - before; grown > 200<<10 {
					t.Errorf("%q: the heap grew by %d bytes", unit, grown)
				}
				break
			}
		}
	}
}
