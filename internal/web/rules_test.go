package web

import "testing"

// rulesAgree plays at random by the page's rules, and asks the server about every position.
func rulesAgree(t *testing.T, b browser, home string) {
	p := b.open(t, home)
	p.eval(`(async () => {
		const [api, games] = await Promise.all([import("./api.js"), import("./game.js")]);
		const effects = (motions) => JSON.stringify(motions.map((m) =>
			[puzzleKind === "tiles" && m.move, m.pieces, m.path.length, m.length, m.solved].join()).sort());
		let [seed, solved, puzzleKind] = [1, 0, ""];
		for (const puzzle of [
			{kind: "tiles", board: "1 2 3/4 5 0", metric: "multi"},
			{kind: "tiles", board: "0 2 1/2 1 0/1 2 @", goal: "1 1 1/2 2 2/0 0 @", metric: "multi"},
			{kind: "tiles", board: "1 2/0 3", goal: "1 ?/? 0"}, {kind: "blocks", board: "huarong-dao"},
			{kind: "blocks", board: "rush-hour-hardest", metric: "step"},
			{kind: "blocks", board: "AAB./A.../#...", goal: "A 1 2", metric: "straight"},
			{kind: "blocks", board: "ABC/#-#/...", gates: "AB", goal: "A 2 0", goal_means: "any-like-piece"},
			{kind: "blocks", board: "ABC/D..", along: "D:horizontal", goal: "A 0 0, B 0 2", goal_means: "any-of BC"},
		]) {
			const game = await games.prepare(puzzle);
			puzzleKind = puzzle.kind;
			for (; game.at < 30; game.at++) {
				const [{line, position}, truth] = [games.replay(game), await api.play(game.puzzle, game.moves)];
				const legal = position.legal();
				if (effects(legal) !== effects(truth.legal) || effects(line) !== effects(truth.played) ||
					position.asPuzzle().board !== truth.board) return "at " + truth.board;
				solved += truth.solved;
				game.moves.push(legal[(seed = seed * 48271 % 2147483647) % legal.length].move);
			}
		}
		return solved > 3 ? "they agree" : "too few were solved";
	})().catch(String).then((verdict) => (document.title = "done: " + verdict))`)
	p.await("document.title", "done")
	if p.eval("document.title") != "done: they agree" {
		t.Error(p.eval("document.title"))
	}
}
