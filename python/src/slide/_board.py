from __future__ import annotations

import base64
import html
import re
import weakref
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ._connection import Connection, shared
from ._errors import InputError
from ._process import Record

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray


class _FromSolver:
    """Something that remembers which solver made it. That is no field, so it is not compared, copied or pickled."""

    __slots__ = ("_maker",)
    _maker: weakref.ref[Connection]

    @property
    def _connection(self) -> Connection:
        """The connection of the solver that made it, or once that solver has been closed, the package's own."""
        connection = self._maker() if hasattr(self, "_maker") else None
        return connection if connection and connection.running else shared


@dataclass(frozen=True, slots=True)
class Board(_FromSolver):
    """A puzzle as slide writes it. It brings its goal and rules to any function that it is given to."""

    text: str
    goal: str
    rules: str | None = None
    """Only a block puzzle has rules, and the fields that follow."""
    along: str | None = field(default=None, repr=False)
    gates: str | None = field(default=None, repr=False)
    goal_means: str | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return self.text

    @property
    def rows(self) -> tuple[tuple[int | str, ...], ...]:
        """The label on each cell. Among tiles a number is an int, and the gap is 0."""
        rows = self.text.split("/")
        if self.rules:
            return tuple(tuple(row.split() if " " in row else row) for row in rows)
        return tuple(tuple(int(w) if re.fullmatch("0|[1-9][0-9]*", w) else w for w in row.split()) for row in rows)

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        """Returns the rows as a NumPy array: of integers if every label is one, and otherwise of text."""
        import numpy

        if copy is False:
            raise ValueError("a Board holds no array to share; allow a copy")
        return numpy.array(self.rows, dtype)

    @property
    def solved(self) -> bool:
        """Whether the board is at its goal."""
        return bool(self._connection.ask("play", fields_of(self))["solved"])

    @property
    def legal_moves(self) -> tuple[str, ...]:
        """The moves that play takes next.

        For tiles, each slides one tile. They are letters in the order U, D, L, R, or with several gaps words such as
        "r2c3L". For blocks there is one for every place that a piece can get to.
        """
        legal = self._connection.ask("play", fields_of(self))["legal"]
        if self.rules:
            return tuple(motion["move"] for motion in legal)
        slides = [motion["move"] for motion in legal if len(motion["pieces"]) == 1]
        labels = self.text.replace("/", " ").split()
        if labels.count("_" if "_" in labels else "0") > 1:
            return tuple(slides)
        return tuple(way for way in "UDLR" if any(word.endswith(way) for word in slides))

    def play(self, *moves: str) -> Board:
        """Returns the board after some moves, written as in Solution.plan, or in any notation that verify reads."""
        return played(self._connection, self, moves)[0]

    def _repr_html_(self) -> str:
        return figure(self, (), "")


def board_in(record: Record, key: str = "board") -> Board:
    get = record.get
    board = Board(record[key], record["goal"], get("rules"), get("along"), get("gates"), get("goal_means"))
    object.__setattr__(board, "_maker", weakref.ref(record["connection"]))
    return board


def fields_of(board: Board) -> Record:
    """Returns the part of a request that gives a board."""
    fields = {"board": board.text, "goal": board.goal}
    if board.rules:
        more = {"rules": board.rules, "along": board.along, "gates": board.gates, "goal_means": board.goal_means}
        fields.update({name: value for name, value in more.items() if value}, kind="blocks")
    return fields


def played(connection: Connection, board: Board, moves: Sequence[str]) -> tuple[Board, list[str]]:
    """Returns the board after some moves, and those moves in the notation that every route reads."""
    for move in moves:
        if not board.rules and ":" in str(move):  # the API would take the 5 of 5:L for a cell, and not for a tile
            raise InputError(f"{move!r} is not a move; write the way that a tile slides, as in L, LLU, L2 or r2c3L")
    end = connection.ask("play", {**fields_of(board), "moves": moves})
    return board_in(end), [motion["move"] for motion in end["played"]]


def figure(board: Board, moves: Sequence[str], caption: str) -> str:
    """Returns HTML that shows a board, and plays any moves."""
    cell = max(16, min(64, 480 // max(len(board.rows), len(board.rows[0]))))
    try:
        svg = board._connection.ask("draw", {**fields_of(board), "moves": list(moves), "cell": cell})["svg"]
    except InputError:  # there are too many moves to play, or cells to draw
        return figure(board, (), caption) if moves else f"<p>{html.escape(caption or board.text)}</p>"
    source = base64.b64encode(svg.encode()).decode()
    image = f'<img alt="{html.escape(board.text)}" src="data:image/svg+xml;base64,{source}">'
    return f"{image}<p>{html.escape(caption)}</p>" if caption else image
