package slide_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/testenv"
)

func TestCensusMatchesBreadthFirstSearch(t *testing.T) {
	solver := must(slide.NewSolver())
	for text, depth := range map[string]int{
		"1 2/0 3": 99, "1 0 2/3 4 5": 99, "1 2/3 4/0 5/6 7": 99, "1 2 3/8 0 4/7 6 5": 12, "1 2 3 4/5 0 6 7/8 9 10 11": 8,
		"1 1 2/0 @ 2/0 3 3": 99, "1 2 3 4 5/6 7 8 9 10/11 12 0 13 14/15 16 17 18 19": 5,
	} {
		for _, metric := range []slide.Metric{slide.Single, slide.Multi} {
			got := must(solver.Census(t.Context(), 0, 0, goal(text), slide.WithMetric(metric), slide.WithDepth(depth)))
			distance, _ := census(got.Goal, depth, metric)
			want := make([]int64, len(got.Counts))
			for _, d := range distance {
				want[d]++
			}
			if !slices.Equal(got.Counts, want) || got.Complete != (depth == 99) || len(got.Hardest) != int(min(100, want[len(want)-1])) {
				t.Errorf("%s, %v: %v with %d hardest, want %v", text, metric, got.Counts, len(got.Hardest), want)
			}
			for _, b := range got.Hardest {
				if distance[b] != len(want)-1 {
					t.Errorf("%s, %v: %v is not among the hardest", text, metric, b)
				}
			}
		}
	}
}

func TestPublishedCensus(t *testing.T) {
	solver := must(slide.NewSolver())
	for _, row := range testenv.Rows(t, "tiles/census.tsv") {
		w, h, _ := slide.ParseSize(row["size"])
		c := must(solver.Census(t.Context(), w, h, slide.WithMetric(must(slide.ParseMetric(row["metric"])))))
		got := strings.ReplaceAll(strings.Trim(fmt.Sprint(c.Counts), "[]"), " ", ",")
		if got != row["boards_at_each_distance"] || fmt.Sprint(c.Total()) != row["boards"] {
			t.Errorf("%s, %s: %s", row["size"], row["metric"], got)
		}
	}
}

func TestACensusTooBigSaysWhatItNeeds(t *testing.T) {
	solver := must(slide.NewSolver(slide.WithMemory(1 << 20)))
	for size, want := range map[int]string{4: "2.4 TiB", 100: "more memory than there is"} {
		_, err := solver.Census(t.Context(), size, size)
		if _, limited := errors.AsType[*slide.LimitError](err); !limited || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v", err)
		}
	}
	if c, err := solver.Census(t.Context(), 4, 4, slide.WithDepth(30)); err == nil || len(c.Counts) < 8 {
		t.Errorf("%v (%v)", c.Counts, err)
	}
}

func BenchmarkCensus4x3(b *testing.B) {
	for b.Loop() {
		must(must(slide.NewSolver()).Census(b.Context(), 4, 3))
	}
}
