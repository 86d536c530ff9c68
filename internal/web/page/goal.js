// The goal that a board brings with it. A pasted record has its own, and so has a picture whose pieces
// look alike. Such a goal lasts as long as its puzzle: the next to be entered gets the user's again.

import * as api from "./api.js";
import { boardOf, wordsOf } from "./grid.js";

/** @import {Session} from "./session.js" */

/**
 * A goal that stands in for the one that the user chose. It is alike if it gives one label to a
 * picture's pieces that look alike.
 * @typedef {{goal: string, chosen: string, alike: boolean}} Brought
 */

/** Returns the goal that the puzzle on the page brought, if it did. @param {Session} session */
export const brought = (session) => (session.brought?.goal === session.puzzle.goal ? session.brought : undefined);

/**
 * Gives each of a picture's look-alike tiles a label of its own again, so that the board suits
 * plain numbers or another picture. The moves are kept.
 * @param {Session} session
 */
export async function separateAlike(session) {
  const { puzzle, grid, start, at } = session;
  const { alike, chosen } = brought(session) ?? {};
  if (!alike) return;
  const plain = { ...puzzle, goal: chosen };
  const labels = wordsOf((await api.scramble({ size: puzzle.size, goal: chosen })).goal);

  // Like tiles take their homes in order, so a board that is solved stays so.
  const now = session.pieces();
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
  await session.load(plain, { moves: session.moves(at) });
}
