// A picture whose pieces look alike brings a goal in which they share a label.

import * as api from "./api.js";
import { isNamed, prepare } from "./game.js";
import { boardOf, wordsOf } from "./grid.js";

/** @import {Game} from "./game.js" */
/** @import {Session} from "./session.js" */

/**
 * Returns the changes that give each look-alike tile a label of its own again, so that the board suits
 * plain numbers or another picture. The moves still hold.
 * @param {Session} session @returns {Promise<Partial<Game>>}
 */
export async function separateAlike({ game: { puzzle, start, brought }, position: { grid, pieces: now } }) {
  if (!brought?.alike) return {};
  const plain = { ...puzzle, goal: isNamed(brought.chosen) ? brought.chosen : "last" };
  const labels = wordsOf((await api.scramble({ size: puzzle.size, goal: plain.goal })).goal);

  // Like tiles take their homes in order, so a board that is solved stays so.
  const inOrder = [...now.keys()].sort((a, b) => now[a].cells[0] - now[b].cells[0]);
  const free = [...start.homes];
  const words = wordsOf(puzzle.board);
  for (const id of inOrder) {
    const [home] = free.splice(free.findIndex(({ label }) => label === now[id].label), 1);
    words[start.pieces[id].cells[0]] = labels[home.cells[0]];
  }
  plain.board = boardOf(grid, words);

  // That order may have the wrong parity, which a swap of two like tiles mends.
  if ((await api.check(plain)).solvable === false) {
    const twins = start.pieces.map(({ label }) => start.pieces.filter((piece) => piece.label === label)).find((kind) => kind.length > 1);
    const [a, b] = (twins ?? []).map(({ cells }) => cells[0]);
    if (twins) plain.board = boardOf(grid, words.with(a, words[b]).with(b, words[a]));
  }
  const game = await prepare(plain);
  return { puzzle: game.puzzle, start: game.start, brought: undefined, guide: undefined, verdict: undefined };
}
