"""The answers, which have the fields of the command's JSON."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ._board import Board, board_in, figure
from ._errors import LimitError, UnsolvableError
from ._process import Record

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

UNPROVEN = -2
"""Stands in place of a distance that was not proven within the limits."""


class Labels(NamedTuple):
    """The lengths of the shortest solutions of N boards. Each is proven, or else it is UNPROVEN."""

    distance: NDArray[numpy.int32]
    """Of shape (N,). It is -1 for an unsolvable board."""
    after: NDArray[numpy.int32]
    """Of shape (N, 4): the distance after one tile slides U, D, L or R. It is -1 if illegal or unsolvable."""

    @property
    def proven(self) -> NDArray[numpy.bool_]:
        """Of shape (N,): whether none of a board's five numbers is UNPROVEN."""
        proven: NDArray[numpy.bool_] = (self.distance != UNPROVEN) & (self.after != UNPROVEN).all(axis=1)
        return proven


@dataclass(frozen=True, slots=True)
class Stage:
    """One part of a solution by a human method."""

    name: str
    moves: str
    length: int
    optimal: bool
    advice: str | None = None
    best: Stage | None = None
    """In a Mark, the best way found from the same board."""


@dataclass(frozen=True, slots=True)
class Iteration:
    """The part of a proof that looks for a solution as short as one bound."""

    bound: int
    nodes: int
    seconds: float
    exhausted: bool
    """It was searched to its end, and has no solution."""


@dataclass(frozen=True, slots=True)
class Solution:
    board: Board
    moves: str | tuple[str, ...]
    """For tiles, a letter for the way that a tile slides in each step. For blocks, moves such as "B:DR"."""
    plan: tuple[str, ...] = field(repr=False)
    """A word for each move of the metric, such as "r2c3L" for the tile in row 2, column 3, or "B:DR" for a block."""
    length: int
    """The count of moves in the metric."""
    lower_bound: int
    """Proven: no solution is shorter."""
    optimal: bool
    metric: str
    tiles: tuple[str, ...] = field(repr=False)
    """The label of each step's tile."""
    cells: tuple[int, ...] = field(repr=False)
    """With several gaps, the cell that each step's tile leaves."""
    stages: tuple[Stage, ...] = field(repr=False)
    best_moves: tuple[str, ...] | None = field(repr=False)
    """If asked for, every first move of a shortest solution."""
    distances: Mapping[str, int] | None = field(repr=False, hash=False)
    """With those, the length of a shortest solution after each legal move."""
    nodes: int = field(repr=False, compare=False)
    seconds: float = field(repr=False, compare=False)
    iterations: tuple[Iteration, ...] = field(default=(), repr=False, compare=False)
    """If asked for, the search at each bound."""
    seconds_left: float | None = field(default=None, repr=False, compare=False)
    """In progress, about how long until the lower bound rises or is met, once that can be told."""

    @property
    def steps(self) -> tuple[str, ...]:
        """The moves one by one. With several gaps each has its row and column, as in "r2c3L"."""
        if not self.cells:
            return tuple(self.moves)
        width = len(self.board.rows[0])
        return tuple(f"r{c // width + 1}c{c % width + 1}{way}" for c, way in zip(self.cells, self.moves, strict=True))

    def boards(self) -> Iterator[Board]:
        """Yields the start, and the board after each step."""
        yield (board := self.board)
        for step in self.steps:
            yield (board := board.play(step))

    def _repr_html_(self) -> str:
        proof = "proven shortest" if self.optimal else f"and none is shorter than {self.lower_bound}"
        return figure(self.board, self.plan, f"{self.length} move{'s' * (self.length != 1)}, {proof}")


@dataclass(frozen=True, slots=True)
class Verdict:
    """Whether a board can reach its goal. It is true if so."""

    solvable: bool
    reason: str | None
    swap: tuple[str, ...]
    """Two tiles whose exchange would make it solvable."""
    reachable: tuple[str, ...]
    """Which of the goals last, first and snail it can reach as it is."""

    def __bool__(self) -> bool:
        return self.solvable


@dataclass(frozen=True, slots=True)
class Mark:
    """The verdict on somebody's moves. It is true if they are correct. What is None is unproven, or does not apply."""

    correct: bool | None
    """Only verify_many gives None, where verify would raise LimitError."""
    reason: str
    length: int = 0
    legal: bool | None = None
    solves: bool | None = None
    illegal_move: int | None = None
    shortest: int | None = None
    excess: int | None = None
    first_waste: int | None = None
    reached: Board | None = None
    distance_left: int | None = None
    stages: tuple[Stage, ...] = ()
    readable: bool = True
    """Only verify_many gives False, where verify would raise InputError."""

    def __bool__(self) -> bool:
        return bool(self.correct)


def _stage(record: Record) -> Stage:
    best = _stage(record["best"]) if "best" in record else None
    return Stage(record["name"], record["moves"], record["length"], record["optimal"], record.get("advice"), best)


def solution_in(record: Record, needs_proof: bool = False) -> Solution:
    """Returns a record's solution, or raises the reason why it has none that will do."""
    get = record.get
    if record["solvable"] is False:
        raise UnsolvableError(record["reason"])
    if "length" not in record or (needs_proof and "reason" in record):
        error = LimitError(record["reason"])
        error.lower_bound, error.best = get("lower_bound", 0), solution_in(record) if "length" in record else None
        raise error
    moves = record["moves"]
    return Solution(
        board_in(record),
        moves if isinstance(moves, str) else tuple(moves),
        tuple(record["plan"]),
        record["length"],
        record["lower_bound"],
        record["optimal"],
        record["metric"],
        tuple(get("tiles", ())),
        tuple(get("cells", ())),
        tuple(map(_stage, get("stages", ()))),
        tuple(record["best_moves"]) if "best_moves" in record else None,
        get("distances"),
        record["nodes"],
        record["seconds"],
        tuple(Iteration(**it) for it in get("iterations", ())),
        get("seconds_left"),
    )


@dataclass(frozen=True, slots=True)
class Level:
    """A block puzzle of a pack, with its grades. A grade is None if the puzzle has too many positions to tell."""

    board: Board
    metric: str
    length: int
    positions: int | None
    """How many can be reached."""
    must_move: int | None
    """How many pieces move in every shortest solution."""
    solutions: int | None
    """How many shortest solutions there are."""
    near_miss: bool
    """Whether time ran out, and this level stands in for one that was wanted."""


def level_in(record: Record) -> Level:
    get = record.get
    grades = get("positions"), get("must_move"), get("solutions")
    return Level(board_in(record), record["metric"], record["length"], *grades, get("near_miss", False))


def verdict_in(record: Record) -> Verdict:
    get = record.get
    if record["solvable"] is None:
        raise LimitError(record["reason"])
    return Verdict(record["solvable"], get("reason"), tuple(get("swap", ())), tuple(get("reachable", ())))


def mark_in(record: Record) -> Mark:
    get = record.get
    return Mark(
        correct=record["correct"],
        reason=record["reason"],
        length=record["length"],
        legal=get("legal"),
        solves=get("solves"),
        illegal_move=get("illegal_move"),
        shortest=get("shortest"),
        excess=get("excess"),
        first_waste=get("first_waste"),
        reached=board_in(record, "reached") if "reached" in record else None,
        distance_left=get("distance_left"),
        stages=tuple(map(_stage, get("stages", ()))),
    )
