/**
 * Solves sliding puzzles: the best solution found in the time given, and a proven bound.
 * The results are the records of `slide --format json`.
 */

/** A tile's label. The gap is 0, -1, null or NaN. */
export type Cell = number | string | null;

/** Text in any form that the command reads, an array that is flat or in rows, or a record, which brings its goal. */
export type Board = string | ArrayLike<Cell> | readonly ArrayLike<Cell>[] | Puzzle;

/** Text in any notation that the command reads, or a list such as a solution's `plan`. */
export type Moves = string | ArrayLike<string | number>;

export type Metric = "single" | "multi" | "piece" | "straight" | "step";
export type Rules = "klotski" | "rush-hour" | "free";
export type Method = "rows" | "fringe" | "beginner";

/** One length, or the least and the most. */
export type Lengths = number | readonly [number, number];

export interface Puzzle {
  /** The width, and then the height, as in "5x3". */
  size: string;
  /** Rows, parted by slashes. */
  board: string;
  goal: string;
  metric?: Metric;
  /** Only a block puzzle has this and the next three. */
  rules?: Rules;
  along?: string;
  gates?: string;
  goal_means?: string;
}

export interface Stage {
  name: string;
  advice?: string;
  cells?: number[];
  moves: string;
  plan?: string[];
  length: number;
  optimal: boolean;
  best?: Stage;
}

export interface Solution extends Puzzle {
  metric: Metric;
  solvable: true;
  length: number;
  /** No solution is shorter. */
  lower_bound: number;
  /** The length is proven shortest. */
  optimal: boolean;
  /** For tiles, a letter for the way that each slides. For blocks, a list such as ["B:DDR"]. */
  moves: string | string[];
  /** A word for each move of the metric: "r2c3L" pushes the tile in row 2, column 3 left. */
  plan: string[];
  /** The label of each tile that slides. */
  tiles?: string[];
  cells?: number[];
  stages?: Stage[];
  best_moves?: string[];
  distances?: Record<string, number>;
  iterations?: { bound: number; nodes: number; seconds: number; exhausted: boolean }[];
  nodes: number;
  seconds: number;
  /** In a long proof, about how long until the bound rises or is met. */
  seconds_left?: number;
}

export interface Verdict extends Puzzle {
  solvable: boolean;
  reason?: string;
  proof?: string;
  /** Two tiles whose exchange would make the board solvable. */
  swap?: string[];
  /** The usual goals that it can reach. */
  reachable?: string[];
}

export interface Mark extends Partial<Puzzle> {
  /** It is null only from `verify_many`, for an answer that could not be judged within the limits. */
  correct: boolean | null;
  reason: string;
  /** It is false only from `verify_many`. */
  readable?: boolean;
  length?: number;
  read_as?: string;
  legal?: boolean;
  illegal_move?: number;
  solves?: boolean;
  opposite_solves?: boolean;
  solvable?: boolean | null;
  shortest?: number;
  lower_bound?: number;
  excess?: number;
  first_waste?: number;
  reached?: string;
  distance_left?: number;
  stages?: Stage[];
}

/** A tile or a block, on cells that are counted row by row from 0. */
export interface Piece {
  label: string;
  cells: number[];
  along?: boolean;
  axis?: "horizontal" | "vertical";
  group?: number;
}

/** A move, the indices of the pieces that it slides, and their path, such as "DDR". */
export interface Motion {
  move: string;
  pieces: number[];
  path: string;
}

/** All that is needed to draw a puzzle and to play on. */
export interface Position extends Puzzle {
  metric: Metric;
  solved: boolean;
  pieces: Piece[];
  /** Where the goal wants them. */
  homes: Piece[];
  walls: number[];
  /** The cells that the goal wants empty. */
  gaps: number[];
  gateways?: Piece[];
  legal: Motion[];
  played: (Motion & { length: number; solved: boolean })[];
}

export interface Level extends Puzzle {
  length: number;
  /** How many positions can be reached. Like the next two, it is left out if there are too many to tell. */
  positions?: number;
  must_move?: number;
  solutions?: number;
  near_miss?: boolean;
}

export interface Match extends Puzzle {
  kind: "tiles" | "blocks";
  /** The left, top, right and bottom of the board in the picture, in pixels. */
  bounds: number[];
  /** The cells in doubt. There are some only in the record of an `UnsureError`. */
  unsure: number[];
}

export interface Labels {
  /** One for each board: -1 if it is unsolvable, or `UNPROVEN`. */
  distance: Int32Array;
  /** Four for each board, for a tile slid U, D, L and R. An illegal move is -1. */
  after: Int32Array;
}

export interface Hint {
  /** As `Coach.play` takes it. */
  move: string;
  /** The moves of the plan, counting this one. */
  left: number;
  optimal: boolean;
}

export interface Abortable {
  /** Ends the work, and rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface Setting extends Abortable {
  /** "last", "first", "snail" or a board; for blocks, also a piece and its row and column, as in "A 3 1". */
  goal?: Board;
  metric?: Metric;
  rules?: Rules;
  /** 4, or "5x3" with the width first. */
  size?: number | string;
  /** The rows and the columns, in place of the size. */
  shape?: readonly [number, number];
}

export interface PuzzleOptions extends Setting {
  gap?: number | string;
  input?: string;
  along?: string;
  gates?: string;
  goal_means?: string;
}

export interface TimedOptions extends PuzzleOptions {
  /** Seconds for each board: 10 by default, and Infinity for no limit. */
  time?: number;
}

export interface SearchOptions extends TimedOptions {
  /** A fixed amount of work, from 1 to 7, in place of the time, so that the answer is repeatable. */
  effort?: number;
  /** Ask for a proof that the solution is a shortest one. */
  optimal?: boolean;
  method?: Method;
}

export interface SolveOptions extends SearchOptions {
  best_moves?: boolean;
  iterations?: boolean;
  /** A known solution, which the answer is never longer than. */
  start_from?: Moves | Solution;
}

export interface VerifyOptions extends SearchOptions {
  read_as?: string;
}

export interface ScrambleOptions extends Setting {
  seed?: number;
  time?: number;
}

export type Boards = Iterable<Board> | AsyncIterable<Board>;

/** Gives hints from one plan, which it mends after a detour. So following them always ends. */
export interface Coach {
  /** The position now. */
  readonly board: Position;
  /** Makes a move, after any that were asked for before. It rejects with an `InputError` if that is illegal. */
  play(move: string): Promise<void>;
  /** Returns the next move, or undefined if the board is solved. */
  hint(options?: Abortable): Promise<Hint | undefined>;
}

/** The functions for one kind of puzzle. */
export interface Functions {
  /** Returns the best solution found in the time. `progress` is given the best so far. */
  solve(board: Board, options?: SolveOptions & { progress?: (best: Solution) => void }): Promise<Solution>;
  /** Yields a solution for each board, in order. With `return_errors`, a board's error is yielded and not thrown. */
  solve_many(boards: Boards, options?: SolveOptions & { return_errors?: false }): AsyncGenerator<Solution, void>;
  solve_many(boards: Boards, options: SolveOptions & { return_errors: boolean }): AsyncGenerator<Solution | SlideError, void>;
  /** Returns every first move of a shortest solution, once that is proven. */
  best_moves(board: Board, options?: TimedOptions): Promise<string[]>;
  /** Says whether a board can reach its goal, and if not, why. */
  check(board: Board, options?: TimedOptions): Promise<Verdict>;
  verify(board: Board, moves: Moves | Solution, options?: VerifyOptions): Promise<Mark>;
  /** Yields a mark for each board's answer, which may be a model's text. One that cannot be read is not correct. */
  verify_many(boards: Iterable<Board>, answers: Iterable<unknown>, options?: VerifyOptions): AsyncGenerator<Mark, void>;
  /** Returns a board, after any `moves`, with its pieces and its legal moves. */
  parse(board: Board, options?: PuzzleOptions & { moves?: readonly string[] }): Promise<Position>;
  /** Returns the puzzle in the file of a screenshot or a photograph. Tiles that were cut from a picture need that as the `reference`. */
  read_picture(image: Blob | BufferSource, options?: Omit<Setting, "metric"> & { reference?: Blob | BufferSource }): Promise<Match>;
  /** Returns a solvable board, by default a random 15-puzzle. With a `length`, it is just so far from its goal. */
  scramble(size?: number | string, options?: ScrambleOptions & { length?: number; walls?: number; pieces?: number }): Promise<Puzzle & { length?: number }>;
  /** Returns a coach for a game that starts from a board. The time, 1 second by default, is for its first plan. */
  coach(board: Board, options?: TimedOptions): Promise<Coach>;
}

export interface TileFunctions extends Functions {
  /** Returns the boards that `slide scramble` makes from the same seed, each in rows, with 0 for the gap. */
  scrambles(
    size?: number | string,
    count?: number,
    options?: ScrambleOptions & { length?: Lengths; walk?: number; unsolvable?: boolean; unique?: boolean; exclude?: Iterable<Board> },
  ): Promise<number[][][]>;
  /** Returns the proven distance of each board from its goal, before and after each move. */
  label(boards: Iterable<Board>, options?: TimedOptions & { effort?: number }): Promise<Labels>;
  /** Returns just the `distance` that `label` would, which takes less searching. */
  distances(boards: Iterable<Board>, options?: TimedOptions & { effort?: number }): Promise<Int32Array>;
}

export interface BlockFunctions extends Functions {
  /** Returns a pack of levels, easiest first. The time is for the whole pack. */
  generate(
    count?: number,
    options?: ScrambleOptions & { length?: Lengths; walls?: number; pieces?: number; usual_shapes?: boolean; exclude?: Iterable<Board> },
  ): Promise<Level[]>;
}

export interface Limits {
  /** The most workers that a list of boards may use: by default one for each core, up to four. */
  threads?: number;
  /** The bytes of memory for each worker: 512 MiB by default, and at most 2 GiB. */
  memory?: number;
  /** Where tables are kept: in Node a folder, and in a browser the name of a database. */
  cache?: string;
}

/** The same functions, with workers and limits of their own. */
export class Solver {
  constructor(limits?: Limits);
  readonly blocks: BlockFunctions;
  /** Ends the workers, and so any search. A later call starts another. */
  close(): void;
}
export interface Solver extends TileFunctions {}

export const solve: TileFunctions["solve"];
export const solve_many: TileFunctions["solve_many"];
export const best_moves: TileFunctions["best_moves"];
export const check: TileFunctions["check"];
export const verify: TileFunctions["verify"];
export const verify_many: TileFunctions["verify_many"];
export const parse: TileFunctions["parse"];
export const read_picture: TileFunctions["read_picture"];
export const scramble: TileFunctions["scramble"];
export const scrambles: TileFunctions["scrambles"];
export const label: TileFunctions["label"];
export const distances: TileFunctions["distances"];
export const coach: TileFunctions["coach"];
/** The functions for puzzles such as Klotski and Rush Hour. */
export const blocks: BlockFunctions;

/** A distance that was not proven within the limits. */
export const UNPROVEN: -2;

/** Any error of this package. Its message names the cause. */
export class SlideError extends Error {
  /** What the command would have printed, if the solver gave an answer that would not do. */
  record?: any;
}
/** A board, a move or an option cannot be read. */
export class InputError extends SlideError {}
/** A board in a picture may have been misread. The record is the best guess. */
export class UnsureError extends InputError {
  record: Match;
}
/** It is proven that the board cannot reach its goal. */
export class UnsolvableError extends SlideError {}
/** The time or the memory ran out. The record has any bound, solution or levels that were found. */
export class LimitError extends SlideError {}
/** The worker cannot be started, or has died. */
export class ProcessError extends SlideError {}
