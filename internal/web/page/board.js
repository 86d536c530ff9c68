// Drawing a board. Each piece is a button, placed by the custom properties that board.css reads.

import { calm, make, vary } from "./dom.js";
import { travel } from "./grid.js";
import { plainGame } from "./plain.js";
import { Position } from "./rules.js";

/** @import {Piece} from "./api.js" */
/** @import {Point} from "./grid.js" */

const nothing = plainGame("1 0");

/** Blocks of one shape share a hue, and none is near red. */
const hues = [185, 290, 215, 150, 320, 88, 120, 245];

export class Board {
  position = new Position(nothing.puzzle, nothing.start);
  /** @type {HTMLButtonElement[]} */
  buttons = [];

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /** Draws a puzzle afresh. @param {Position} position */
  draw(position) {
    const { puzzle: { kind }, grid, pieces, layout: { walls, gateways = [], homes } } = (this.position = position);
    this.root.className = `board ${kind}`;
    vary(this.root, { columns: grid.width, rows: grid.height });
    this.buttons = pieces.map((piece, id) => this.#button(piece, id));
    this.root.replaceChildren(
      ...walls.map((cell) => this.spot("wall", [cell])),
      ...gateways.map(({ label, cells }) => this.spot("gate", cells, make("span", "", label))),
      ...(kind === "blocks" ? homes.flatMap((home) => this.#targets(home, homes.length > 1)) : []),
      ...this.buttons,
    );
    this.place(position);
  }

  /** Makes a mark on some cells. @param {string} className @param {number[]} cells @param {HTMLElement[]} contents */
  spot(className, cells, ...contents) {
    return vary(make("div", `spot ${className}`, ...contents), this.position.grid.box(cells));
  }

  /** Outlines a place in the goal, cell by cell unless it is a rectangle. @param {Piece} home @param {boolean} named */
  #targets({ label, cells }, named) {
    const { w, h } = this.position.grid.box(cells);
    return (cells.length === w * h ? [cells] : cells.map((cell) => [cell])).map((part) => this.spot("target", part, ...(named ? [make("span", "", label)] : [])));
  }

  /** @param {Piece} piece @param {number} id */
  #button(piece, id) {
    const [{ label, cells, axis, along }, { tiles, grid, puzzle, layout: { homes } }] = [piece, this.position];
    const { x, y, w, h } = grid.box(cells);
    const bent = cells.length < w * h;
    // A bent piece is drawn as every overlapping pair and square of its cells.
    const parts = !bent ? [{ x, y, w, h }] : cells.flatMap((cell) => ["R", "D", "R D RD"]
      .map((paths) => [cell, ...paths.split(" ").flatMap((path) => grid.shift([cell], travel(path)))])
      .filter((part) => part.every((other) => cells.includes(other)))
      .map((part) => grid.box(part)));
    const faces = parts.map((part) => vary(make("i", "face"), { ...part, x: part.x - x, y: part.y - y }));
    const held = axis && !(along && puzzle.rules === "rush-hour") ? { horizontal: "↔", vertical: "↕" }[axis] : "";
    const button = make("button", "piece", ...faces, make("span", "label", label + held));
    button.dataset.id = String(id);
    button.classList.toggle("bent", bent);
    if (tiles) return vary(button, { type: Math.max(0.3, Math.min(1, 3 / label.length)) });
    button.classList.toggle("key", homes.some((home) => this.position.suits(piece, home)));
    const first = grid.point(cells[0]);
    return vary(button, { w, h, hue: hues[(w * 3 + h * 2) % hues.length], "label-x": first.x - x, "label-y": first.y - y });
  }

  /** Puts the pieces where they stand in another position of the same puzzle. @param {Position} position */
  place(position) {
    const { tiles, grid, pieces, layout: { homes } } = (this.position = position);
    const wanted = new Map(homes.map((home) => [home.cells[0], home]));
    pieces.forEach(({ label, cells }, id) => {
      const { x, y, w, h } = grid.box(cells);
      const button = vary(this.buttons[id], { x, y });
      const place = wanted.get(cells[0]);
      const home = place !== undefined && position.suits(pieces[id], place);
      const name = tiles ? `Tile ${label}` : `Piece ${label}, ${w} wide and ${h} high`;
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
    const cell = this.root.clientWidth / this.position.grid.width;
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
    const cell = (width - 2 * rim) / this.position.grid.width;
    return { x: (clientX - left - rim) / cell, y: (clientY - top - rim) / cell };
  }
}
