package contract

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/slide/slide/internal/pipe"
	"github.com/slide/slide/internal/service"
	"github.com/slide/slide/internal/tables/folder"
)

// An operation is something that slide does, and the way to ask for it through each interface.
type operation struct {
	name string
	// command is what follows "slide" or "slide blocks". BOARD and MOVES stand for a puzzle and its solution.
	command string
	// route and fields make a request of the API, to which the puzzle's own fields are added.
	route, fields string
	// python is the function or the option that passes that request on, and has the same name in JavaScript.
	python string
	// tiles and blocks are its names in the two Go packages.
	tiles, blocks string
}

var operations = []operation{
	{"solve", "solve BOARD", "solve", "", "solve", "Solver.Solve", "Solver.Solve"},
	{"optimal", "solve --optimal BOARD", "solve", `"optimal":true`, "optimal", "WithOptimal", "Solver.Solve"},
	{"effort", "solve --effort 1 BOARD", "solve", `"effort":1`, "effort", "WithEffort", "Limits.Effort"},
	{"from", "solve --from MOVES BOARD", "solve", `"from":MOVES`, "start_from", "WithFrom", "Solver.From"},
	{"best-moves", "solve --best-moves BOARD", "solve", `"best_moves":true`, "best_moves", "Solver.BestMoves", "Solver.BestMoves"},
	{"method", "solve --method rows BOARD", "solve", `"method":"rows"`, "method", "WithMethod", "Solver.WithMethod"},
	{"iterations", "solve --iterations BOARD", "solve", `"iterations":true`, "iterations", "WithIterations", "Iteration"},
	{"all", "solve --all BOARD", "solve", `"all":true`, "all", "Solver.Shortest", "Solver.Shortest"},
	{"checkpoint", "solve --checkpoint work BOARD", "solve", `"checkpoint":"work"`, "checkpoint",
		"Solver.SolveCheckpointed", "Solver.SolveCheckpointed"},
	{"check", "check BOARD", "check", "", "check", "Solver.Check", "Solver.Check"},
	{"verify", "verify BOARD MOVES", "verify", `"moves":MOVES`, "verify", "Solver.Verify", "Solver.Verify"},
	{"verify optimal", "verify --optimal BOARD MOVES", "verify", `"moves":MOVES,"optimal":true`, "optimal",
		"WithOptimal", "Solver.Optimal"},
	{"key", "verify --key key.txt BOARD MOVES", "verify", `"moves":MOVES,"key":"key.txt"`, "key", "WithKey", "Solver.WithKey"},
	{"parse moves", "verify BOARD MOVES", "play", `"moves":[MOVES]`, "play", "ParseMoves", "Puzzle.ParseMoves"},
	{"hint", "play --help", "hint", "", "coach", "Solver.NewCoach", "Solver.NewCoach"},
	{"generate", "MAKE", "scramble", `"length":2`, "scramble", "Solver.Scrambles", "Solver.Generate"},
	{"label", "label BOARD", "label", `"boards":[BOARD]`, "label", "Solver.Label", "Solver.Label"},
	{"census", "census SPACE", "census", "", "census", "Solver.Census", "Solver.Census"},
	{"draw", "draw BOARD", "draw", "", "_repr_html_", "picture.Tiles", "picture.Blocks"},
	{"picture", "solve shot.png", "picture", `"image":SHOT`, "read_picture", "picture.Read", "picture.ReadBlocks"},
	{"compare", "compare --algorithm bfs BOARD", "compare", `"algorithms":["bfs"]`, "compare",
		"WithAlgorithm", "Solver.WithAlgorithm"},
}

// TestEveryHoleIsListed tries each operation on each kind of puzzle through each interface. Just those that the
// manual lists as missing must fail.
func TestEveryHoleIsListed(t *testing.T) {
	t.Parallel()
	api, err := service.New(service.Config{Store: folder.Folder("")})
	if err != nil {
		t.Fatal(err)
	}
	python := read(t, "python/src/slide/_solver.py") + read(t, "python/src/slide/_options.py") +
		read(t, "python/src/slide/_board.py")
	javascript := read(t, "js/index.d.ts")
	library, holes := read(t, "api.txt"), listedHoles(t)
	for _, kind := range []struct{ name, command, pkg, board, moves, space, make, pictured string }{
		{"tiles", "slide", "slide", "1 2 3/4 0 5/7 8 6", "LU", "2x2", "scramble", "123405786"},
		{"blocks", "slide blocks", "blocks", "....../....../AA..../....../....../......", "A:RRRR", "pennant", "generate --moves 2",
			"huarong-dao"},
	} {
		shot, _ := pipelineIn(t, t.TempDir(), kind.command+" draw --format png --cell 40 "+kind.pictured)
		words := strings.NewReplacer("BOARD", `"`+kind.board+`"`, "MOVES", `"`+kind.moves+`"`, "SPACE", kind.space, "MAKE", kind.make,
			"SHOT", `"`+base64.StdEncoding.EncodeToString([]byte(shot))+`"`)
		for _, op := range operations {
			dir := t.TempDir()
			write(t, dir+"/key.txt", kind.board)
			write(t, dir+"/shot.png", shot)
			_, exit := pipelineIn(t, dir, kind.command+" "+words.Replace(op.command))
			fields := []string{fmt.Sprintf(`"kind":%q`, kind.name), words.Replace(op.fields)}
			if op.route != "scramble" && op.route != "label" && op.route != "picture" {
				fields = append(fields, words.Replace(`"board":BOARD`))
			}
			answered := answers(t, api, op.route, "{"+strings.Join(slices.DeleteFunc(fields, isEmpty), ",")+"}")
			name := map[string]string{"tiles": op.tiles, "blocks": op.blocks}[kind.name]
			if !strings.HasPrefix(name, "picture.") {
				name = kind.pkg + "." + name
			}
			for through, works := range map[string]bool{
				"command":    exit == 0,
				"Go":         strings.Contains(library, "\n"+name+" "),
				"API":        answered,
				"Python":     answered && regexp.MustCompile(`def `+op.python+`\(|(?m)^    `+op.python+`: `).MatchString(python),
				"JavaScript": answered && regexp.MustCompile(`(?m)^  `+op.python+`[(?]`).MatchString(javascript),
			} {
				hole := [3]string{op.name, kind.name, through}
				if works == holes[hole] {
					t.Errorf("%v: works is %t, and listed as missing in docs/commands.md is %[2]t", hole, works)
				}
				delete(holes, hole)
			}
		}
	}
	for hole := range holes {
		t.Errorf("%v is listed as missing, but was not tried", hole)
	}
}

func isEmpty(s string) bool { return s == "" }

// answers reports whether the API has a route, and answers a request of it.
func answers(t *testing.T, api *service.Service, route, body string) bool {
	i := slices.IndexFunc(service.Routes(), func(r service.Route) bool { return r.Name == route })
	if i < 0 {
		return false
	}
	var answer bytes.Buffer
	out := bufio.NewWriter(&answer)
	request := service.Request{Route: service.Routes()[i], Body: strings.NewReader(body), Result: func(r service.Record) { r(out) }}
	request.Form = pipe.ReadForm
	return api.Answer(t.Context(), request) == nil && out.Flush() == nil && json.Valid(answer.Bytes())
}

// listedHoles returns each operation, kind and interface in the manual's table of what is missing.
func listedHoles(t *testing.T) map[[3]string]bool {
	_, section, _ := strings.Cut(read(t, "docs/commands.md"), "\n## What each interface lacks\n")
	section, _, _ = strings.Cut(section, "\n## ")
	holes := map[[3]string]bool{}
	for _, row := range regexp.MustCompile("(?m)^\\| (`.*?) \\| (.*?) \\| (.*?) \\|").FindAllStringSubmatch(section, -1) {
		kinds := strings.Replace(strings.ToLower(row[2]), "both", "tiles, blocks", 1)
		interfaces := strings.Replace(row[3], "All", "command, Go, API, Python, JavaScript", 1)
		for op := range strings.SplitSeq(row[1], ", ") {
			for kind := range strings.SplitSeq(kinds, ", ") {
				for through := range strings.SplitSeq(interfaces, ", ") {
					holes[[3]string{strings.Trim(op, "`-"), kind, through}] = true
				}
			}
		}
	}
	return holes
}
