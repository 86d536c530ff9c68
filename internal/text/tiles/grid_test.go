package tiles

import (
	"reflect"
	"strings"
	"testing"
)

func TestFromLabelsIsCanonical(t *testing.T) {
	for labels, want := range map[string]Grid{
		"3,1,,2":     {2, 2, []uint16{3, 1, Gap, 2}, nil},
		"2,0,,1":     {2, 2, []uint16{3, 1, Gap, 2}, []string{"0", "1", "2"}},
		"?,a,10,9":   {2, 2, []uint16{4, 3, 2, 1}, []string{"9", "10", "a", "?"}},
		"Bee,ant,,C": {2, 2, []uint16{2, 1, Gap, 3}, []string{"ant", "Bee", "C"}},
		"1,@,,1":     {2, 2, []uint16{1, Wall, Gap, 1}, []string{"1"}},
		",,,":        {2, 2, []uint16{Gap, Gap, Gap, Gap}, []string{}},
	} {
		if g, err := FromLabels(2, 2, strings.Split(labels, ",")); err != nil || !reflect.DeepEqual(g, want) {
			t.Errorf("FromLabels(%s) = %+v, %v; want %+v", labels, g, err, want)
		}
	}
}

func TestFromLabelsRefuses(t *testing.T) {
	for _, c := range []struct {
		width, height int
		labels, want  string
	}{
		{2, 2, "1,2,", "4 cells, not 3"},
		{1001, 1, "", "too large"},
		{0, 0, "", "too small"},
		{2, 1, "01,", "write it as 1"},
		{2, 1, "None,", "marks a gap"},
		{2, 1, "a b,", "not a tile"},
		{2, 1, "=a,", "not a tile"},
		{2, 1, "Ａ,", "not a tile"},
		{2, 2, "1,2,x,", "marks the gap"},
		{4, 4, "1,2,3,4,5,6,7,8,9,a,b,c,d,e,f,", "hex digits"},
	} {
		if _, err := FromLabels(c.width, c.height, strings.Split(c.labels, ",")); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("FromLabels(%s): %v; want %q", c.labels, err, c.want)
		}
	}
}

func TestPlain(t *testing.T) {
	for board, want := range map[string]bool{
		two: true, "0 1/2 _": true, "a b/c 0": true, "1 2/a 0": true,
		"1 1/2 0": false, "1 2/0 0": false, "1 2/4 0": false, "2 3/4 0": false, "0 1/3 _": false, "1 @/2 0": false, "1 ?/2 0": false,
	} {
		if err := free(t, board).Plain(); (err == nil) != want {
			t.Errorf("Plain(%s) = %v", board, err)
		}
	}
}

func TestFits(t *testing.T) {
	for _, c := range []struct {
		board, goal string
		want        bool
	}{
		{two, "0 1/2 3", true},
		{two, "? ?/? 0", true},
		{"a a/b 0", "? a/0 b", true},
		{"0 @/1 0", "1 @/0 0", true},
		{"a b/b 0", "a a/? 0", false},
		{"a a/b 0", "a b/b 0", false},
		{two, "0 1/2 _", false},
		{two, "? ?/0 0", false},
		{"@ 1/2 0", "1 @/2 0", false},
		{"1 2 3/4 5 0", "1 2/3 4/5 0", false},
	} {
		if err := free(t, c.board).Fits(free(t, c.goal)); (err == nil) != c.want {
			t.Errorf("%s fits %s: %v", c.board, c.goal, err)
		}
	}
}

func TestParseSize(t *testing.T) {
	for input, want := range map[string][2]int{
		"4x3":                    {4, 3},
		"4X3":                    {4, 3},
		"4 × 3":                  {4, 3},
		"４ｘ３":                    {4, 3},
		"4":                      {4, 4},
		"2x1":                    {2, 1},
		"256":                    {256, 256},
		"1000x65":                {1000, 65},
		"":                       {},
		"x":                      {},
		"4x":                     {},
		"4x3x2":                  {},
		"-4":                     {},
		"0x4":                    {},
		"1":                      {},
		"257":                    {},
		"1001x2":                 {},
		"99999999999999999999x2": {},
	} {
		if width, height, err := ParseSize(input); [2]int{width, height} != want || (err != nil) != (width == 0) {
			t.Errorf("ParseSize(%q) = %d, %d, %v; want %d", input, width, height, err, want)
		}
	}
}

func TestCheck(t *testing.T) {
	for _, input := range Inputs() {
		if err := (Options{Input: input}).Check(); err != nil {
			t.Error(err)
		}
	}
	o := toward(t, two)
	o.Width, o.Height = 3, 3
	if err := o.Check(); err == nil || !strings.Contains(err.Error(), "goal is 2x2") {
		t.Errorf("a size that is not the goal's: %v", err)
	}
}
