package tiles

import (
	"io"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// checkQuick compares the fast path with the general one, and reports whether
// it accepted the line.
func checkQuick(t interface{ Fatalf(string, ...any) }, input string, o Options) bool {
	quick, ok := readQuickly(input, o)
	if !ok {
		return false
	}
	o.slow = true
	if entries := readAll(input, o); len(entries) != 1 || !entries[0].Grid.equal(quick) || entries[0].ID != "" {
		t.Fatalf("%q is %s quickly, but otherwise %v", input, text(quick), entries)
	}
	return true
}

func TestQuickAgreesWithGeneral(t *testing.T) {
	accepted := 0
	noise := rapid.SampledFrom([]string{"", " ", ",", "/", "\t", "0", "x", "-", ".", "#", "[", "]"})
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(1, 8).Draw(t, "width")
		g := drawBoard(t, width, rapid.SampledFrom([]int{2, 3, max(width, 2)}).Draw(t, "height"))
		o := rapid.SampledFrom([]Options{{}, {Free: true}, sized(g.Width, g.Height), sized(g.Height, g.Width), {Goal: &g}}).Draw(t,
			"options")
		for _, inRow := range []string{"", " ", ",", ", ", "\t"} {
			for _, between := range []string{inRow, "/", " / ", "],[", "], ["} {
				f := form{cell: "%d", gap: rapid.SampledFrom([]string{"0", "x", "_"}).Draw(t, "gap"), inRow: inRow, between: between}
				depth := rapid.IntRange(0, 2).Draw(t, "depth")
				input := "[["[:depth] + strings.TrimSpace(f.write(g)) + "]]"[:depth]
				if checkQuick(t, input, o) {
					accepted++
				}
				at := rapid.IntRange(0, len(input)).Draw(t, "at")
				checkQuick(t, input[:at]+noise.Draw(t, "noise")+input[at:], o)
			}
		}
	})
	if accepted < 100 {
		t.Errorf("the fast path took only %d lines", accepted)
	}
}

// checkQuickStream compares a stream's entries with and without the fast paths.
func checkQuickStream(t interface{ Fatalf(string, ...any) }, input string, o Options) {
	quick := readAll(input, o)
	o.slow = true
	if general := readAll(input, o); !reflect.DeepEqual(quick, general) {
		t.Fatalf("%q is\n%v quickly, but otherwise\n%v", input, quick, general)
	}
}

// A longList is a head, and a unit that may follow it any number of times.
type longList struct{ head, unit string }

var longLists = map[string]longList{
	"scrambled json": {"", `{"id":"1","size":"3x3","board":"8 6 7/2 5 4/3 0 1","goal":"1 2 3/4 5 6/7 8 0"}` + "\n"},
	"solved json": {"",
		`{"id":"1","size":"3x3","board":"2 3 7/0 4 6/8 5 1","goal":"1 2 3/4 5 6/7 8 0","metric":"single","solvable":true,` +
			`"length":21,"lower_bound":21,"optimal":true,"moves":"LULDDRUURDLLURDDRUULL",` +
			`"tiles":["4","5","1","6","7","3","5","1","8","4","1","7","6","8","7","5","2","1","4","7","8"],` +
			`"nodes":21,"seconds":0.015117}` + "\n"},
	"python json":   {"", `{"id": 7, "board": [[8, 6, 7], [2, 5, 4], [3, 0, 1]], "seconds": 1.5e-05}` + "\n"},
	"scrambled csv": {"id,size,board,goal\n", "1,3x3,8 6 7/2 5 4/3 0 1,1 2 3/4 5 6/7 8 0\n"},
	"solved csv": {
		"id,size,board,goal,metric,solvable,length,lower_bound,optimal,moves,tiles,cells," +
			"solutions,nodes,seconds,reason,error,line,file\n",
		`2,3x3,1 3 8/4 7 2/5 6 0,1 2 3/4 5 6/7 8 0,single,true,18,18,true,RDDLURDRUULDRDLLUU,` +
			`"6 7 3 8 2 3 8 1 4 5 7 8 5 4 1 2 3 6",,,18,0.007708,,,,` + "\n",
	},
	"tsv":       {"id\tboard\n", "1\t8 6 7 2 5 4 3 0 1\r\n"},
	"grid":      {"", "8 6 7\n2 5 4\n3 0 1\n\n"},
	"tall grid": {"", " 1  2  3\r\n 4  5  0\r\n 6  7  8\r\n 9 10 11\r\n\r\n"},
}

func (l longList) sample() string { return l.head + strings.Repeat(l.unit, 5) }

// Every way to spoil one character of a list reads the same by either path.
func TestQuickStreamsAgreeWithGeneral(t *testing.T) {
	for _, l := range longLists {
		input := l.sample()
		for at := len(l.head) + 2*len(l.unit); at < len(l.head)+3*len(l.unit); at++ {
			for _, noise := range []string{"", " ", ",", "\n", "0", `"`, "#", "]", "B", `\`} {
				checkQuickStream(t, input[:at]+noise+input[at+1:], Options{})
			}
		}
		for choice := range uint8(16) {
			checkQuickStream(t, input, fuzzOptions(t, choice))
		}
	}
}

func TestLongListsTakeFastPaths(t *testing.T) {
	const boards = 2000
	for name, l := range longLists {
		input := l.head + strings.Repeat(l.unit, boards)
		allocs := testing.AllocsPerRun(1, func() { readAll(input, Options{}) })
		if allocs > 8*boards && !strings.Contains(name, "json") {
			t.Errorf("%s: %v allocations for %d boards", name, allocs, boards)
		}
	}
}

func FuzzQuickStream(f *testing.F) {
	for _, l := range longLists {
		f.Add(l.sample(), uint8(0))
	}
	f.Fuzz(func(t *testing.T, input string, choice uint8) {
		checkQuickStream(t, input, fuzzOptions(t, choice))
	})
}

var listLines = map[string]string{
	"spaces":  "8 6 7 2 5 4 3 0 1\n",
	"commas":  "8,6,7,2,5,4,3,0,1\r\n",
	"slashes": "8 6 7/2 5 4/3 0 1\n",
	"nested":  "[[8, 6, 7], [2, 5, 4], [3, 0, 1]]\n",
	"compact": "867254301\n",
}

func TestListsAllocateOnceALine(t *testing.T) {
	const lines = 2000
	for name, line := range listLines {
		input := strings.Repeat(line, lines)
		allocs := testing.AllocsPerRun(1, func() {
			for e := range Read(strings.NewReader(input), Options{}) {
				if e.Err != nil {
					t.Fatal(e.Err)
				}
			}
		})
		if allocs > 1.2*lines {
			t.Errorf("%s: %v allocations for %d lines", name, allocs, lines)
		}
	}
}

func benchmarkRead(head, board string) func(*testing.B) {
	return func(b *testing.B) {
		b.ReportAllocs()
		for e := range Read(io.MultiReader(strings.NewReader(head), io.LimitReader(repeat(board), int64(b.N*len(board)))), Options{}) {
			if e.Err != nil {
				b.Fatal(e.Err)
			}
		}
	}
}

// BenchmarkRead times one board of a long stream.
func BenchmarkRead(b *testing.B) {
	for name, line := range listLines {
		b.Run(name, benchmarkRead("", line))
	}
	for name, l := range longLists {
		b.Run(name, benchmarkRead(l.head, l.unit))
	}
	b.Run("256x256", benchmarkRead("", countingGrid(256, 256)+"\n"))
}
