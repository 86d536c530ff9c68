// Times the package in Node, with no stored tables, once "npm run prepack" has built it. The boards are the published
// 24-puzzles, in the file that is the argument: one a line, after a header, with the columns board and moves.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Solver } from "./lib/node.js";

const cache = mkdtempSync(join(tmpdir(), "slide-solver-"));
const slide = new Solver({ cache });

/** @param {() => Promise<unknown>} work */
async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** @param {string} name @param {number[]} figures */
function report(name, figures, unit = "ms") {
  const sorted = figures.toSorted((a, b) => a - b);
  console.log(`${name}: first ${figures[0].toFixed(2)}, median ${sorted[sorted.length >> 1].toFixed(2)}, most ${sorted[sorted.length - 1].toFixed(2)} ${unit}`);
}

/** @template T @param {T[]} items @param {(item: T) => Promise<unknown>} work */
async function each(items, work) {
  const times = [];
  for (const item of items) times.push(await timed(() => work(item)));
  return times;
}

report("ready", [await timed(() => slide.check("1 2/0 3"))]);
report("a 3x3 hint", await each(await slide.scrambles(3, 200, { seed: 1 }), async (board) => (await slide.coach(board)).hint()));

const [header, ...rows] = readFileSync(process.argv[2], "utf8").trim().split("\n").map((line) => line.split("\t"));
/** @type {number[]} */
const excess = [];
report("a 5x5 in 0.2 s", await each(rows, async (row) => {
  const { length } = await slide.solve(row[header.indexOf("board")], { goal: "first", time: 0.2 });
  excess.push(100 * (length / Number(row[header.indexOf("moves")]) - 1));
}));
report("  over the shortest", excess, `%, mean ${(excess.reduce((a, b) => a + b) / excess.length).toFixed(2)}%`);

report("a 15-puzzle proven", await each(await slide.scrambles(4, 50, { seed: 1 }), (board) => slide.solve(board, { optimal: true })));
report("Huarong Dao", await each(Array(5).fill("huarong-dao"), slide.blocks.solve));
const many = await slide.scrambles(3, 100_000, { seed: 2 });
report("label, 100,000 8-puzzles", [await timed(() => slide.label(many))]);
report("solve_many, 10,000 of them", [await timed(async () => {
  for await (const solution of slide.solve_many(many.slice(0, 10_000))) if (!solution.optimal) throw new Error("no proof");
})]);
slide.close();
rmSync(cache, { recursive: true });
