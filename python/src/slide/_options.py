"""The options of the functions, and the requests that they make."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any, Literal, Protocol, TypedDict

from ._board import Board, fields_of
from ._errors import InputError
from ._process import Record


class Array(Protocol):
    def tolist(self) -> Any: ...


BoardLike = Board | str | Sequence[Any] | Array
Moves = str | Sequence[str] | Sequence[int] | Array
Size = int | str | tuple[int, int]
Method = Literal["rows", "fringe", "beginner"]


class Setting(TypedDict, total=False):
    goal: BoardLike
    metric: Literal["single", "multi", "piece", "straight", "step"]
    rules: Literal["klotski", "rush-hour", "free"]


class PuzzleOptions(Setting, total=False):
    size: Size
    gap: int | str
    input: str
    along: str
    gates: str
    goal_means: str


class TimedOptions(PuzzleOptions, total=False):
    time: float


class SolveOptions(TimedOptions, total=False):
    optimal: bool
    best_moves: bool
    method: Method
    start_from: Moves


class VerifyOptions(TimedOptions, total=False):
    optimal: bool
    method: Method
    read_as: str


class ScrambleOptions(Setting, total=False):
    length: int
    seed: int
    time: float
    walls: int
    pieces: int


def size_text(size: Size) -> str:
    if isinstance(size, Integral):
        return f"{size}x{size}"
    return "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)


def settings(kind: str, options: Mapping[str, Any], allowed: Any) -> Record:
    """Returns the fields for some options, which must be among those of a TypedDict."""
    fields = {} if kind == "tiles" else {"kind": kind}
    for name, value in options.items():
        if name not in allowed.__optional_keys__:
            raise TypeError(f"there is no option {name!r} here; use {', '.join(sorted(allowed.__optional_keys__))}")
        if value is None:
            continue
        if name == "size":
            value = size_text(value)
        elif name == "gap" or isinstance(value, Board):
            value = str(value)
        elif name == "time":
            if not value > 0:
                raise InputError(f"time cannot be {value}; give some seconds, or math.inf for no limit")
            value = min(value, 1e9)  # JSON has no infinity
        fields["from" if name == "start_from" else name] = value
    return fields


def request(board: BoardLike, fields: Record) -> Record:
    return {**fields_of(board), **fields} if isinstance(board, Board) else {"board": board, **fields}
