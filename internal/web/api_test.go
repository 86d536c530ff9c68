package web

import (
	"fmt"
	"image"
	"maps"
	"net/http"
	"strings"
	"testing"

	"github.com/slide/slide/blocks"
)

func TestAnswers(t *testing.T) {
	s := start(t, config{})
	for _, c := range []struct{ route, request, want string }{
		{"solve", `{"board":"1 2 3/4 0 5/7 8 6"}`,
			`{"size":"3x3","board":"1 2 3/4 0 5/7 8 6","goal":"1 2 3/4 5 6/7 8 0","metric":"single",
			"solvable":true,"length":2,"lower_bound":2,"optimal":true,"moves":"LU","tiles":["5","6"]}`},
		{"solve", `{"board":[[1,2,3],[4,5,6],[null,7,8]],"metric":"multi"}`, `{"length":1,"moves":"LL"}`},
		{"solve", `{"board":"1 0 2 3 4 5","size":"3x2","goal":"first"}`, `{"goal":"0 1 2/3 4 5","moves":"R"}`},
		{"solve", `{"board":"1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"}`, `{"solvable":false,"length":null}`},
		{"solve", `{"board":"0 1/0 2","goal":"1 0/0 2"}`, `{"moves":"L","cells":[1]}`},
		{"scramble", `{"size":"3x3","length":0}`, `{"board":"1 2 3/4 5 6/7 8 0","length":0}`},
		{"verify", `{"board":"1 2 3/4 5 6/7 0 8","moves":[1]}`, `{"correct":false}`},
		{"solve", `{"kind":"blocks","board":"huarong-dao"}`, `{"rules":"klotski","metric":"piece","length":81,"optimal":true}`},
		{"solve", `{"kind":"blocks","board":"AA./B..","along":"A","goal":"A 1 0"}`, `{"solvable":false,"along":"A"}`},
		{"solve", `{"board":"{\"board\":\"1 2 0 3 4 5\",\"size\":\"3x2\",\"goal\":\"first\",\"metric\":\"multi\"}",
			"size":"3x2","goal":"0 1 2/3 4 5"}`,
			`{"size":"3x2","goal":"0 1 2/3 4 5","metric":"multi","length":1}`},
		{"solve", `{"kind":"blocks","board":"board,goal,metric\nA../...,A 1 2,step"}`, `{"metric":"step","length":3}`},
		{"check", `{"board":"board;goal\n2 1/0 3;2 1/3 0"}`, `{"goal":"2 1/3 0","solvable":true}`},
		{"play", `{"board":"board,goal\n1 0/2 3,0 1/2 3"}`, `{"goal":"0 1/2 3","own_goal":"first"}`},
		{"check", `{"board":"2 1 3/4 5 6/7 8 0"}`, `{"solvable":false,"swap":["1","2"],"reachable":["snail"]}`},
		{"check", `{"board":"1 1/2 0","goal":"2 1/1 0"}`, `{"solvable":true}`},
		{"play", `{"board":"1 2/0 3"}`, `{"solved":false,"walls":[],"played":[],"pieces":[{"label":"1",
			"cells":[0]},{"label":"2","cells":[1]},{"label":"3","cells":[3]}],
			"legal":[{"move":"r1c1D","pieces":[0],"path":"D"},{"move":"r2c2L","pieces":[2],"path":"L"}]}`},
		{"play", `{"board":"1 2 3/0 4 5","moves":["5:L"]}`, `{"board":"1 2 3/4 5 0","solved":true,
			"played":[{"move":"r2c3L","pieces":[4,3],"path":"L","length":2,"solved":true}]}`},
		{"play", `{"kind":"blocks","board":"A.#/...","goal":"A 1 1","moves":["A:RD"]}`,
			`{"board":"..#/.A.","solved":true,"walls":[2],"homes":[{"label":"A","cells":[4]}]}`},
	} {
		status, answer := s.post(c.route, c.request)
		expect(t, answer, c.want)
		if status != http.StatusOK {
			t.Errorf("%s %s: status %d", c.route, c.request, status)
		}
	}
}

func TestBadInputNamesItsCause(t *testing.T) {
	s := start(t, config{})
	for _, c := range []struct{ route, request, want string }{
		{"solve", ``, "not one JSON object"},
		{"solve", `{"board":"1 2/3 0"} {}`, "not one JSON object"},
		{"solve", `{}`, "there is no board"},
		{"solve", `{"bord":"1 2/3 0"}`, `no field "bord"`},
		{"solve", `{"board":"1 2/3 0","time":"1s"}`, "time cannot be this string; give a number"},
		{"solve", `{"board":"1 2/3 0","time":-1}`, "time cannot be negative"},
		{"solve", `{"board":"1 2 3/4 5 7/7 8 0"}`, "twice"},
		{"solve", `{"board":"1 0 2 3 4 5"}`, "size"},
		{"solve", `{"board":"1 2/3 0","kind":"cubes"}`, "use tiles or blocks"},
		{"solve", `{"board":"1 2/3 0","metric":"piece"}`, "multi"},
		{"solve", `{"board":"1 2/3 0","rules":"klotski"}`, "only for blocks"},
		{"solve", `{"board":"century","kind":"blocks","metric":"multi"}`, "use piece, straight or step"},
		{"solve", `{"board":"century","kind":"blocks","size":"5x4"}`, "the board is 4x5"},
		{"solve", `{"board":"board,goal\n1 2/3 0,sideways"}`, "goal"},
		{"solve", `{"board":"board,metric\n1 2/3 0,piece"}`, "multi"},
		{"compare", `{"board":"century","kind":"blocks"}`, "only for tiles"},
		{"scramble", `{"size":"101x100"}`, "the most here is 10000"},
		{"scramble", `{"kind":"blocks","goal":"A 0 0"}`, "leave that out"},
		{"scramble", `{"kind":"blocks","size":"13x4"}`, "sides of 4 to 12"},
		{"scramble", `{"walls":2}`, "only for blocks"},
		{"compare", `{"board":"1 2/3 0","algorithms":["magic"]}`, "use auto, bfs"},
		{"play", `{"board":"1 2/3 0","moves":["DD"]}`, "move 2 is illegal"},
		{"play", `{"board":"1 2/3 0","moves":["` + strings.Repeat("DU", 200_000) + `"]}`, "start from a later board"},
		{"picture", `{}`, "multipart/form-data"},
	} {
		status, answer := s.post(c.route, c.request)
		if text := fmt.Sprint(answer["error"]); status != http.StatusBadRequest ||
			!strings.Contains(text, c.want) || strings.Contains(text, "--") {
			t.Errorf("%s %.80s: status %d and %q, want 400 and %q", c.route, c.request, status, text, c.want)
		}
	}
}

func TestScramblesHaveTheLengthAskedFor(t *testing.T) {
	s := start(t, config{})
	for kind, request := range map[string]string{"tiles": `"size":"3x3","goal":"snail"`, "blocks": `"rules":"rush-hour"`} {
		request = fmt.Sprintf(`{"kind":%q,%s,"length":5,"seed":1,"time":60}`, kind, request)
		_, made := s.post("scramble", request)
		_, again := s.post("scramble", request)
		expect(t, again, encoded(made))
		_, answer := s.post("solve", encoded(object{"kind": kind, "board": made["board"], "goal": made["goal"]}))
		expect(t, answer, `{"length":5,"optimal":true}`)
	}
	if status, answer := s.post("scramble", `{"kind":"blocks","length":45,"time":0.001}`); status != http.StatusUnprocessableEntity {
		t.Errorf("with no time, status %d: %v", status, answer)
	}
}

func TestSolutionsPlayToTheGoal(t *testing.T) {
	s := start(t, config{})
	for _, request := range []object{{"board": "8 6 7/2 5 4/3 0 1", "metric": "multi"},
		{"kind": "blocks", "board": "pennant", "metric": "straight"}} {
		_, answer := s.post("solve", encoded(request))
		request["moves"] = answer["moves"]
		if request["kind"] == nil {
			request["moves"] = []any{answer["moves"]}
		}
		_, end := s.post("play", encoded(request))
		played := end["played"].([]any)
		expect(t, played[len(played)-1].(object), fmt.Sprintf(`{"solved":true,"length":%d}`, len(played)))
		expect(t, answer, fmt.Sprintf(`{"length":%d}`, len(played)))
	}
}

func TestComparisonStreamsEachTrial(t *testing.T) {
	e := start(t, config{}).stream("compare",
		`{"board":"`+easy+`","algorithms":["auto","bfs","A*"],"heuristics":["manhattan","hamming"],"time":15}`)
	for _, want := range []string{`"bfs"`, `"astar","heuristic":"misplaced"`, `"astar","heuristic":"manhattan"`, `"auto"`} {
		expect(t, e.until("trial", "algorithm"), `{"length":2,"optimal":true,"algorithm":`+want+`}`)
	}
	if trials := e.until("result", "trials")["trials"].([]any); len(trials) != 4 {
		t.Errorf("the result has %d trials", len(trials))
	}
}

func TestPicture(t *testing.T) {
	s := start(t, config{})
	whole, scrambled := pictures(t, 4, 1, 3, 0, 2, 5, 7, 8, 6)
	form := map[string][]byte{"image": scrambled, "reference": whole, "size": []byte("3x3")}
	_, answer := s.upload(form)
	expect(t, answer, `{"board":"4 1 3/0 2 5/7 8 6","goal":"1 2 3/4 5 6/7 8 0","unsure":[],"reason":null}`)

	_, twice := pictures(t, 1, 1, 1, 0, 2, 5, 7, 8, 6)
	for _, c := range []struct {
		field   string
		content []byte
		status  int
		want    string
	}{
		{"image", twice, http.StatusOK, "the match is unsure"},
		{"image", []byte("a poem"), http.StatusBadRequest, "not a PNG"},
		{"image", pngOf(t, image.NewGray(image.Rect(0, 0, 4000, 4000))), http.StatusRequestEntityTooLarge, "scale it down"},
		{"reference", nil, http.StatusBadRequest, "no board of numbered tiles"},
		{"image", nil, http.StatusBadRequest, "there is no image"},
		{"kind", []byte("blocks"), http.StatusBadRequest, "a reference is only for tiles"},
		{"size", nil, http.StatusOK, `"size":"3x3"`},
		{"photo", whole, http.StatusBadRequest, "no field"},
	} {
		changed := maps.Clone(form)
		changed[c.field] = c.content
		if status, answer := s.upload(changed); status != c.status || !strings.Contains(encoded(answer), c.want) {
			t.Errorf("status %d and %v, want %d and %q", status, answer, c.status, c.want)
		}
	}
}

func TestPictureOfEitherKind(t *testing.T) {
	s := start(t, config{})
	cars := drawnCars(t)
	_, answer := s.upload(map[string][]byte{"image": cars})
	expect(t, answer, `{"kind":"blocks","rules":"rush-hour","size":"6x6","unsure":[],
		"board":"BCC.D./BEF.DG/BEFAAG/HHHI.G/..JIKK/LLJMM.","goal":"....../....../....AA/....../....../......"}`)
	status, answer := s.upload(map[string][]byte{"image": cars, "kind": []byte("tiles")})
	if status != http.StatusBadRequest || !strings.Contains(encoded(answer), "a puzzle of blocks") {
		t.Errorf("status %d and %v for the wrong kind", status, answer)
	}
}

func TestPageOffersEveryClassic(t *testing.T) {
	page, err := files.ReadFile("page/index.html")
	must(t, err)
	for _, name := range blocks.Names() {
		if !strings.Contains(string(page), `<option value="`+name+`">`) {
			t.Errorf("the page does not offer %s", name)
		}
	}
}
