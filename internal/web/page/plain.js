// Numbered tiles with the gap last, which need no server to be read. So the first board is there at once.

import { boardOf, Grid, wordsOf } from "./grid.js";

/** @import {Game} from "./game.js" */

/** Reports whether a board is the numbers from 0, as the server writes them. @param {string} board */
export function isPlain(board) {
  const [words, rows] = [wordsOf(board), board.split("/").map((row) => row.split(" ").length)];
  return words.length <= 400 && rows.length > 1 && rows.every((n) => n === rows[0] && n > 1) && words.every((_, n) => words.includes(String(n)));
}

/** @param {string} board @returns {Game} */
export function plainGame(board, metric = "single") {
  const words = wordsOf(board);
  const rows = board.split("/").length;
  const size = `${words.length / rows}x${rows}`;
  const goal = words.map((_, cell) => String((cell + 1) % words.length));
  const piecesOf = (/** @type {string[]} */ labels) => labels.flatMap((label, cell) => (label === "0" ? [] : [{ label, cells: [cell] }]));
  const start = { size, board, goal: boardOf(new Grid(size), goal), metric, walls: [], gaps: [words.length - 1], pieces: piecesOf(words), homes: piecesOf(goal) };
  return { puzzle: { kind: "tiles", size, board, goal: "last", metric }, start, moves: [], at: 0 };
}

/** Returns a random 15-puzzle. With the gap home, an even number of swaps leaves it solvable. */
export function firstGame() {
  const tiles = Array.from({ length: 15 }, (_, i) => String(i + 1));
  for (let swaps = 0; swaps < 100; swaps++) {
    const a = Math.floor(Math.random() * 15);
    const b = (a + 1 + Math.floor(Math.random() * 14)) % 15;
    [tiles[a], tiles[b]] = [tiles[b], tiles[a]];
  }
  return plainGame(boardOf(new Grid("4x4"), [...tiles, "0"]));
}
