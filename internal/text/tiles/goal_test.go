package tiles

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/slide/slide/internal/option"
)

func TestStartWithGoal(t *testing.T) {
	const other = "0 1 2/3 4 5/6 7 8"
	a, g, pair := asGrid(three), asGrid(other), three+">"+other
	var cases []streamCase
	for _, input := range []string{
		"Start\n" + a + "Goal\n" + g, "INITIAL STATE:\n" + a + "\n\nFINAL STATE:\n\n" + g, "Target:\n" + g + "Puzzle:\n" + a,
		"**Start**\n```\n" + a + "```\n**End**\n```\n" + g + "```\n",
		"## Start\n" + a + "## Goal\n" + g, "# start\n" + a + "# goal\n" + g,
		a + "Goal:\n" + g, a + "\nGoal:\n" + g, three + "\ngoal: " + other,
		"From: " + three + "\nTo: " + other, "Start,,\n" + a + ",,\nGoal,,\n" + g,
		"start = [[1,2,3],[4,0,5],[7,8,6]]\ngoal = [[0,1,2],[3,4,5],[6,7,8]]",
		"goal_state = (0,1,2,3,4,5,6,7,8)\ninitial_state = (1,2,3,4,0,5,7,8,6)",
		"final int[][] board = {{1,2,3},{4,0,5},{7,8,6}};\nint goalState[3][3] = {\n{0,1,2},\n{3,4,5},\n{6,7,8}};",
		"start: list[int] = [1,2,3,4,0,5,7,8,6]\nself.target = \"012345678\"",
		"Estado inicial\n" + a + "Estado objetivo\n" + g, "3\nStart\n" + a + "Goal\n" + g,
		"Slide the tiles until the board is like this:\n\n" + g + "\nYour board is:\n" + a + "\nGive the moves as letters.\n",
		"Start    Goal\n1 2 3    0 1 2\n4 0 5 -> 3 4 5\n7 8 6    6 7 8",
		"Goal state   Start state\n_ 1 2        1 2 3\n3 4 5        4 _ 5\n6 7 8        7 8 6",
		"Board    Goal (first)\n1 2 3    _ 1 2\n4 _ 5    3 4 5\n7 8 6    6 7 8\n",
		"Start,,,,Goal,,\n1,2,3,,0,1,2\n4,,5,,3,4,5\n7,8,6,,6,7,8", "Start\tGoal\n1 2 3\t0 1 2\n4 0 5\t3 4 5\n7 8 6\t6 7 8",
		"start,goal\n" + three + "," + other, "board,Goal State\n" + three + "," + other, "puzzle;target\n123405786;012345678",
		`{"initial_state":[1,2,3,4,0,5,7,8,6],"final_state":[0,1,2,3,4,5,6,7,8]}`, "Goal: " + other + "\nid,board\n," + three,
	} {
		cases = append(cases, streamCase{input, input, pair})
	}
	checkStreams(t, Options{}, append(cases, []streamCase{
		{"untitled grids", a + "\n" + g, all(three, other)},
		{"a goal by name", "Start:\n" + a + "Goal: snail", three + ">snail"},
		{"like tiles", "Start\n1 1\n0 2\n\nGoal\n1 2\n? 0", "1 1/0 2>1 2/? 0"},
		{"several pairs", strings.Repeat("Start\n"+a+"Goal\n"+g, 2), all(pair, pair)},
		{"one goal above a list", "Goal:\n" + g + "\n" + three + "\n" + last3, all(pair, last3+">"+other)},
		{"goals above their boards",
			"goal = " + other + "\nstart = " + three + "\ngoal = " + last3 + "\nstart = " + three, all(pair, three+">"+last3)},
		{"one goal below several", "start1 = " + three + "\nstart2 = " + last3 + "\ngoal = " + other, all("!1", "!2")},
		{"a goal left over", "Goal: " + other + "\nStart: " + three + "\nGoal: " + last3, all(pair, "!3")},
		{"a goal in words", "Start:\n" + a + "Goal: the blank comes first", "!2"},
		{"only a hint", "Midterm\n" + a + "Final exam\n" + g, "!2;!6"},
		{"a hint above one board", "Solve this to reach the goal:\n" + a, three},
		{"nothing but a goal", "Solved:\n" + a, three},
		{"a typo in the goal", "board,target\n" + three + ",0 1 2/3 4 5/6 7 7", "!2"},
		{"a target that is no board", "board,target,end\n" + three + ",2,2024-01-05 10:00", three},
		{"a board in another column", "board,wanted\n" + three + "," + other, "!2"},
		{"and a goal column too", "board,next,goal\n" + three + "," + other + ",last", three + ">last"},
	}...))
	checkStreams(t, Options{Input: "pair"}, []streamCase{
		{"parted", a + "\n" + g, pair},
		{"touching", a + g + a + g, all(pair, pair)},
		{"lines", asLine(three) + asLine(other), pair},
		{"wildcards", a + "\n1 2 3\n? ? ?\n? ? 0\n", three + ">1 2 3/? ? ?/? ? 0"},
		{"odd", a + "\n" + g + "\n" + a, all(pair, "!9")},
	})
}

// Down a pipe, a board with no title is answered without waiting for a goal.
func TestLateGoalIsAnError(t *testing.T) {
	pipe := io.MultiReader(strings.NewReader(three+"\n"), strings.NewReader("Goal: snail\n"+last3))
	entries := slices.Collect(Read(pipe, Options{}))
	if summarise(entries) != all(three, "!2", last3) || !strings.Contains(entries[1].Err.Error(), `put "Start:"`) {
		t.Errorf("read %v", entries)
	}
}

func TestGapTokenShowsItsHome(t *testing.T) {
	checkStreams(t, Options{Gap: "3"}, []streamCase{{"from 1", "7 4 1/8 5 2/9 3 6", "7 4 1/8 5 2/9 0 6>1 2 0/4 5 6/7 8 9"}})
	checkStreams(t, Options{Gap: "1"}, []streamCase{{"from 0", "1 0/2 3", "_ 0/2 3>0 _/2 3"}})
	checkStreams(t, Options{Gap: "4"}, []streamCase{{"last", "1 2/4 3", two}})
	checkStreams(t, Options{Gap: "2", HasGoal: true}, []streamCase{{"another goal was asked for", "1 2/4 3", "!1"}})
	_, err := Parse("1 9 2/6 7 3/4 0 8", Options{})
	if err == nil || !strings.Contains(option.Flags.Of(err), `--goal "1 2 3/4 0 6/7 8 9"`) {
		t.Errorf("a hole in the numbers: %v", err)
	}
}

func TestParseGoal(t *testing.T) {
	for input, want := range map[string]string{
		"\ufeffSnail\r\n":                 "snail",
		"goal: first":                     "first",
		"Goal:\n1 1\n? 0":                 "1 1/? 0",
		"Start\n1 2\n0 3\nGoal\n1 2\n3 0": "1 2/3 0",
		"// mine\n1,2\n3,":                "1 2/3 0",
	} {
		g, err := ParseGoal(input, Options{})
		if err != nil || g.Grid == nil && g.Name != want || g.Grid != nil && text(*g.Grid) != want {
			t.Errorf("%q: %+v, %v; want %s", input, g, err, want)
		}
	}
}
