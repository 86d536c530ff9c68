// Numbers, moves and puzzles in words.

/** @type {Record<string, [string, string]>} */
const ways = { U: ["↑", "up"], D: ["↓", "down"], L: ["←", "left"], R: ["→", "right"] };

/** @param {string} path */
export const arrows = (path) => [...path].map((letter) => ways[letter][0]).join("");

/** @param {string} path */
export const spoken = (path) => [...path].map((letter) => ways[letter][1]).join(", ");

/** @type {Record<string, string|undefined>} */
const names = { last: "gap last", first: "gap first", snail: "snail", klotski: "Klotski", "rush-hour": "Rush Hour", free: "free rules" };

/** @param {{size?: string, rules?: string, goal?: string}} puzzle */
export const describe = ({ size = "", rules, goal = "" }) => `${size.replace("x", " × ")} · ${names[rules ?? goal] ?? "own goal"}`;

/** @param {number} n */
export const number = (n) => n.toLocaleString("en");

/** @param {number} n @param {string} noun */
export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @param {number} seconds */
export function time(seconds) {
  if (seconds >= 1) return `${seconds.toFixed(1)} s`;
  return seconds >= 0.001 ? `${Math.round(seconds * 1e3)} ms` : "under 1 ms";
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} text */
export const sentence = (text) => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
