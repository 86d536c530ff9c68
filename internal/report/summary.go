package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/slide/slide/internal/phrase"
)

// A Summary gathers the trials of many boards by the length of their shortest solutions. The zero
// Summary is empty.
type Summary struct {
	searches []searchName // in the order they were first seen
	depths   map[int]map[searchName]*totals
}

type searchName struct{ algorithm, heuristic string }

// totals are one search's sums at one depth. All but the first are over the boards that it solved.
type totals struct {
	boards, solved                     int64
	length, nodes, expanded, branching float64
	elapsed                            time.Duration
}

// Add takes in the trials of one board.
func (s *Summary) Add(depth int, trials []Trial) {
	if s.depths == nil {
		s.depths = map[int]map[searchName]*totals{}
	}
	if s.depths[depth] == nil {
		s.depths[depth] = map[searchName]*totals{}
	}
	for i := range trials {
		name, sol := searchName{trials[i].Algorithm, trials[i].Heuristic}, trials[i].Tiles
		if !slices.Contains(s.searches, name) {
			s.searches = append(s.searches, name)
		}
		if s.depths[depth][name] == nil {
			s.depths[depth][name] = new(totals)
		}
		t := s.depths[depth][name]
		t.boards++
		if !sol.Found {
			continue
		}
		t.solved++
		t.length += float64(sol.Length)
		t.nodes += float64(sol.Nodes)
		t.elapsed += sol.Elapsed
		if sol.Stats != nil {
			t.expanded, t.branching = t.expanded+float64(sol.Stats.Expanded), t.branching+sol.Stats.Branching
		}
	}
}

var summaryColumns = strings.Fields("depth algorithm heuristic boards solved length nodes expanded branching seconds")

// Summary writes the means. A search that gave up on any board of a depth gets no means at that depth,
// since the means of the easier boards alone would flatter it.
func (w *Writer) Summary(s *Summary) {
	depths := slices.Sorted(maps.Keys(s.depths))
	if w.Format == "text" {
		for searches := range slices.Chunk(s.searches, 4) {
			w.summaryTable(s, depths, searches)
		}
		return
	}
	for _, depth := range depths {
		for _, name := range s.searches {
			w.summaryRecord(depth, name, s.depths[depth][name])
		}
	}
}

func (w *Writer) summaryRecord(depth int, name searchName, t *totals) {
	f, n := &w.fields, float64(t.solved)
	f.Begin(summaryColumns)
	f.Int("depth", int64(depth))
	f.String("algorithm", name.algorithm)
	f.Optional("heuristic", name.heuristic)
	f.Int("boards", t.boards)
	f.Int("solved", t.solved)
	if t.solved == t.boards {
		f.Literal("length", decimal(t.length/n, 2))
		f.Literal("nodes", decimal(t.nodes/n, 2))
		if name.algorithm != OwnSearch {
			f.Literal("expanded", decimal(t.expanded/n, 2))
		}
		if t.branching > 0 {
			f.Literal("branching", decimal(t.branching/n, 4))
		}
		f.Seconds("seconds", t.elapsed/time.Duration(t.solved))
	}
	f.End()
}

func (w *Writer) summaryTable(s *Summary, depths []int, searches []searchName) {
	row := func(depth, boards string, cell func(searchName) string) {
		line := fmt.Sprintf("%5s %6s", depth, boards)
		for _, name := range searches {
			line += fmt.Sprintf("%17s", cell(name))
		}
		w.out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	if w.written == 0 {
		w.say("Mean nodes generated, and effective branching factor b*, by solution depth.")
	}
	w.written++
	w.out.WriteByte('\n')
	row("", "", func(name searchName) string { return name.algorithm })
	row("", "", func(name searchName) string { return name.heuristic })
	row("depth", "boards", func(searchName) string { return "generated    b*" })
	for _, depth := range depths {
		row(phrase.Number(depth), phrase.Number(s.depths[depth][searches[0]].boards), func(name searchName) string {
			t, branching := s.depths[depth][name], ""
			if t.solved < t.boards {
				return fmt.Sprintf("%d gave up", t.boards-t.solved)
			} else if t.branching > 0 {
				branching = fmt.Sprintf("%.2f", t.branching/float64(t.solved))
			}
			return fmt.Sprintf("%s %5s", phrase.Number(int64(t.nodes/float64(t.solved)+0.5)), branching)
		})
	}
}
