package web

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/slide/slide"
	"github.com/slide/slide/internal/puzzle"
)

// knowledgeAgrees holds what the page works out for itself to the library's Coach, which does the same in Go. After each
// move of a game that strays from its plan, the page must know at least as much as the Coach, and nothing untrue.
func knowledgeAgrees(t *testing.T, b browser, home string) {
	const board = "8 6 7/2 5 4/3 0 1"
	start, err := slide.Parse(board)
	must(t, err)
	coach, err := slide.NewCoach(start, slide.WithTime(0))
	must(t, err)
	_, err = coach.Hint(t.Context())
	must(t, err)
	plan := coach.Plan()

	type known struct{ Bound, Left int }
	var coached, truth []known
	var made []slide.Move
	rng := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		hint, _ := coach.Ready()
		move, legal := hint.Move, coach.Board().Moves()
		if hint.Left == 0 || rng.IntN(3) == 0 {
			move = legal[rng.IntN(len(legal))]
		}
		must(t, coach.Play(move))
		hint, _ = coach.Ready()
		shortest, err := slide.Solve(t.Context(), coach.Board())
		must(t, err)
		made = append(made, move)
		coached, truth = append(coached, known{hint.LowerBound, hint.Left}), append(truth, known{shortest.Length, shortest.Length})
	}

	words := func(moves []slide.Move) []byte {
		text, _ := json.Marshal(slices.Collect(puzzle.TileWords(start, slices.Values(moves), puzzle.Canonical)))
		return text
	}
	p := b.open(t, home)
	p.eval(fmt.Sprintf(`(async () => {
		const [games, knowledge, {plainGame}] = await Promise.all(["./game.js",
			"./knowledge.js", "./plain.js"].map((file) => import(file)));
		const game = plainGame(%q);
		knowledge.learn(games.replay(game).position, %d, %s);
		return JSON.stringify(%s.map((move) => {
			game.at = game.moves.push(move);
			const {line, keys, position} = games.replay(game);
			knowledge.carry(position, keys, line);
			const {bound, left} = knowledge.recall(keys.at(-1));
			return {bound, left};
		}));
	})().catch(String).then((result) => { window.known = result; document.title = "done"; })`,
		board, plan.Length, words(slices.Collect(plan.Moves())), words(made)))
	p.await("document.title", "done")
	var page []known
	if err := json.Unmarshal([]byte(p.eval("window.known")), &page); err != nil || len(page) != len(made) {
		t.Fatalf("the page says %s", p.eval("window.known"))
	}
	for i, k := range page {
		if k.Bound < coached[i].Bound || k.Bound > truth[i].Bound || k.Left < truth[i].Left || k.Left > coached[i].Left {
			t.Errorf("after move %d the page knows %+v and the coach %+v, but the distance is %d", i+1, k, coached[i], truth[i].Left)
		}
	}
}
