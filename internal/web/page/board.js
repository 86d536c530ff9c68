// Drawing a board. Each piece is a button, placed by the custom properties that board.css reads.

import { calm, make, vary } from "./dom.js";
import { Grid, travel } from "./grid.js";

/** @import {Piece} from "./api.js" */
/** @import {Point} from "./grid.js" */

/** @typedef {{kind: string, grid: Grid, walls: number[], gateways?: Piece[], pieces: Piece[], homes: Piece[], byShape?: boolean}} Scene */

/** The labels of a wall and a gate that can be dragged, in a layout that is being built. */
export const wallLabel = "#";
export const gateLabel = "-";

/** @type {Record<string, string|undefined>} */
export const fixtures = { [wallLabel]: "wall", [gateLabel]: "gate" };

/** Blocks of one shape share a hue, and none is near red. */
const hues = [185, 290, 215, 150, 320, 88, 120, 245];

export class Board {
  /** @type {Scene} */
  scene = { kind: "tiles", grid: new Grid("1x1"), walls: [], pieces: [], homes: [] };
  /** @type {HTMLButtonElement[]} */
  buttons = [];

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /** Draws a scene afresh. @param {Scene} scene */
  draw(scene) {
    const { kind, grid, walls, gateways = [], pieces, homes } = (this.scene = scene);
    this.root.className = `board ${kind}`;
    vary(this.root, { columns: grid.width, rows: grid.height });
    this.buttons = pieces.map((piece, id) => this.#button(piece, id));
    this.root.replaceChildren(
      ...walls.map((cell) => this.spot("wall", [cell])),
      ...gateways.map(({ label, cells }) => this.spot("gate", cells, make("span", "", label))),
      ...(kind === "blocks" ? homes.flatMap((home) => this.#targets(home, homes.length > 1)) : []),
      ...this.buttons,
    );
    this.place(pieces);
  }

  /** Makes a mark on some cells. @param {string} className @param {number[]} cells @param {HTMLElement[]} contents */
  spot(className, cells, ...contents) {
    return vary(make("div", `spot ${className}`, ...contents), this.scene.grid.box(cells));
  }

  /** Reports whether a piece would do for a place in the goal. @param {Piece} piece @param {Piece} home */
  suits(piece, home) {
    const { grid, byShape, pieces } = this.scene;
    const outline = (/** @type {Piece} */ { cells }) => `${grid.box(cells).w}: ${cells.map((cell) => cell - cells[0])}`;
    const groupOf = (/** @type {Piece} */ { label }) => pieces.find((other) => other.label === label)?.group;
    if (groupOf(home)) return groupOf(piece) === groupOf(home);
    return piece.label === home.label || Boolean(byShape) && !fixtures[piece.label] && outline(piece) === outline(home);
  }

  /** Outlines a place in the goal, cell by cell unless it is a rectangle. @param {Piece} home @param {boolean} named */
  #targets({ label, cells }, named) {
    const { w, h } = this.scene.grid.box(cells);
    return (cells.length === w * h ? [cells] : cells.map((cell) => [cell])).map((part) => this.spot("target", part, ...(named ? [make("span", "", label)] : [])));
  }

  /** @param {Piece} piece @param {number} id */
  #button({ label, cells }, id) {
    const { kind, grid, homes } = this.scene;
    const { x, y, w, h } = grid.box(cells);
    const bent = cells.length < w * h;
    // A bent piece is drawn as every overlapping pair and square of its cells.
    const parts = !bent ? [{ x, y, w, h }] : cells.flatMap((cell) => ["R", "D", "R D RD"]
      .map((paths) => [cell, ...paths.split(" ").flatMap((path) => grid.shift([cell], travel(path)))])
      .filter((part) => part.every((other) => cells.includes(other)))
      .map((part) => grid.box(part)));
    const faces = parts.map((part) => vary(make("i", "face"), { ...part, x: part.x - x, y: part.y - y }));
    const button = make("button", "piece", ...faces, make("span", "label", label));
    button.dataset.id = String(id);
    button.classList.toggle("bent", bent);
    if (kind === "tiles") return vary(button, { type: Math.max(0.3, Math.min(1, 3 / label.length)) });
    button.classList.toggle("key", homes.some((home) => this.suits({ label, cells }, home)));
    button.classList.toggle("solid", label === wallLabel);
    button.classList.toggle("gate", label === gateLabel);
    const first = grid.point(cells[0]);
    return vary(button, { w, h, hue: hues[(w * 3 + h * 2) % hues.length], "label-x": first.x - x, "label-y": first.y - y });
  }

  /** Puts the scene's pieces where they now stand. @param {Piece[]} pieces */
  place(pieces) {
    const { kind, grid, homes } = this.scene;
    const wanted = new Map(homes.map((home) => [home.cells[0], home]));
    this.scene.pieces = pieces;
    pieces.forEach(({ label, cells }, id) => {
      const { x, y, w, h } = grid.box(cells);
      const button = vary(this.buttons[id], { x, y });
      const place = wanted.get(cells[0]);
      const home = place !== undefined && this.suits({ label, cells }, place);
      const name = kind === "tiles" ? `Tile ${label}` : fixtures[label] ? `A ${fixtures[label]}` : `Piece ${label}, ${w} wide and ${h} high`;
      button.classList.toggle("home", home);
      button.setAttribute("aria-label", `${name}, ${grid.describe(cells[0])}${home ? ", in place" : ""}`);
    });
  }

  /**
   * Shows pieces that are already in place arriving along a path, or back along it.
   * @param {number[]} ids @param {string} path @param {boolean} backwards @param {number} duration
   */
  glide(ids, path, backwards, duration) {
    if (calm()) return;
    const cell = this.root.clientWidth / this.scene.grid.width;
    const points = Array.from({ length: path.length + 1 }, (_, i) => travel(path.slice(0, i)));
    if (backwards) points.reverse();
    const end = points[path.length];
    const frames = points.map(({ x, y }) => ({ transform: `translate(${(x - end.x) * cell}px, ${(y - end.y) * cell}px)` }));
    for (const id of ids) this.buttons[id].animate(frames, { duration, easing: "cubic-bezier(.3, 0, .2, 1)" });
  }

  /** Shows a piece held away from its place, or with no offset lets it go. @param {number} id @param {Point} [by] */
  hold(id, by) {
    const button = this.buttons[id];
    button.style.transform = by ? `translate(calc(var(--cell) * ${by.x}), calc(var(--cell) * ${by.y}))` : "";
    button.classList.toggle("lifted", Boolean(by));
  }

  /** Gives a class to some pieces, and takes it from the rest. @param {string} className @param {number[]} ids */
  mark(className, ids) {
    this.buttons.forEach((button, id) => button.classList.toggle(className, ids.includes(id)));
  }

  /** Returns the piece that an event happened to, or -1. @param {Event} event */
  pieceOf({ target }) {
    return this.buttons.findIndex((button) => target instanceof Node && button.contains(target));
  }

  /** Returns where a pointer is, in cells from the top left corner. @param {MouseEvent} event @returns {Point} */
  pointOf({ clientX, clientY }) {
    const { left, top, width } = this.root.getBoundingClientRect();
    const rim = this.root.clientLeft;
    const cell = (width - 2 * rim) / this.scene.grid.width;
    return { x: (clientX - left - rim) / cell, y: (clientY - top - rim) / cell };
  }
}
