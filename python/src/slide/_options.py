"""The options of the functions, and the requests that they make."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, Literal, Protocol, TypedDict

from ._board import Board, fields_of
from ._errors import InputError
from ._plain import plain
from ._process import Record
from ._results import Level


class Array(Protocol):
    def tolist(self) -> Any: ...


class ArrayLike(Protocol):
    def __array__(self) -> Any: ...


BoardLike = Board | str | Sequence[Any] | Array | ArrayLike
Boards = Iterable[BoardLike] | ArrayLike
Moves = str | Sequence[str] | Sequence[int] | Array
Size = int | str | tuple[int, int]
Method = Literal["rows", "fringe", "beginner"]


class Setting(TypedDict, total=False):
    goal: BoardLike
    metric: Literal["single", "multi", "piece", "straight", "step"]
    rules: Literal["klotski", "rush-hour", "free"]


class PuzzleOptions(Setting, total=False):
    size: Size
    shape: tuple[int, int]
    gap: int | str
    input: str
    along: str
    gates: str
    goal_means: str


class PictureOptions(TypedDict, total=False):
    size: Size
    shape: tuple[int, int]
    goal: str | Board
    rules: str


class TimedOptions(PuzzleOptions, total=False):
    time: float


class SolveOptions(TimedOptions, total=False):
    effort: int
    optimal: bool
    best_moves: bool
    iterations: bool
    method: Method
    start_from: Moves


class VerifyOptions(TimedOptions, total=False):
    effort: int
    optimal: bool
    method: Method
    read_as: str


class ScrambleOptions(Setting, total=False):
    shape: tuple[int, int]
    length: int
    seed: int
    time: float
    walls: int
    pieces: int


class LabelOptions(TypedDict, total=False):
    goal: BoardLike
    metric: Literal["single", "multi"]
    size: Size
    shape: tuple[int, int]
    gap: int | str
    input: str
    time: float
    effort: int


class ScramblesOptions(TypedDict, total=False):
    goal: BoardLike
    metric: Literal["single", "multi"]
    shape: tuple[int, int]
    length: int | tuple[int, int] | range
    walk: int
    unsolvable: bool
    unique: bool
    exclude: Boards
    seed: int
    time: float


class PackOptions(TypedDict, total=False):
    rules: Literal["rush-hour", "klotski"]
    metric: Literal["piece", "straight", "step"]
    size: Size
    shape: tuple[int, int]
    length: int | tuple[int, int] | range
    walls: int
    pieces: int
    usual_shapes: bool
    exclude: Iterable[Level | Board | str]
    seed: int
    time: float


def least_and_most(length: Any) -> Any:
    """Returns one length or a range of them as the API takes it."""
    if isinstance(length, range):
        if not length or length.step != 1:
            raise InputError(f"length cannot be {length}; give a range that has some numbers, and leaves none out")
        return [length[0], length[-1]]
    length = plain(length)
    return length if isinstance(length, list) else [length, length]


def size_text(size: Size) -> str:
    if isinstance(size, Integral):
        return f"{size}x{size}"
    if not isinstance(size, tuple | list):
        return str(size)
    if len(set(size)) > 1:
        raise InputError(
            f'size={tuple(size)} could be width or rows first; give shape=(rows, columns), or size="WIDTHxHEIGHT"'
        )
    return "x".join(map(str, size))


def shape_text(shape: Sequence[int]) -> str:
    if not isinstance(shape, tuple | list) or len(shape) != 2:
        raise InputError(f"shape cannot be {shape!r}; give (rows, columns)")
    return f"{shape[1]}x{shape[0]}"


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
        elif name == "shape":
            if options.get("size") is not None:
                raise InputError("size and shape say the same; give only one")
            name, value = "size", shape_text(value)
        elif name == "goal" and isinstance(value, Board):
            value = value.text
        elif name == "gap":
            if (value := plain(value)) is None:  # NaN is a gap without being told
                continue
            value = str(value)
        elif name == "time":
            if not value > 0:
                raise InputError(f"time cannot be {value}; give some seconds, or math.inf for no limit")
            value = min(value, 1e9)  # JSON has no infinity
        fields["from" if name == "start_from" else name] = value
    return fields


def sized(size: Size | None, fields: Record) -> Record:
    """Returns some fields with the size that was given as an argument, if any."""
    if size is not None and "size" in fields:
        raise InputError("size and shape say the same; give only one")
    return fields if size is None else {**fields, "size": size_text(size)}


def request(board: BoardLike, fields: Record) -> Record:
    return {**fields_of(board), **fields} if isinstance(board, Board) else {"board": board, **fields}
