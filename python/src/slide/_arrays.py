"""Boards of tiles in bulk. This module needs NumPy, so it is imported only when one of its functions is called."""

from __future__ import annotations

import base64
import contextlib
import itertools
import math
import secrets
from collections import deque
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from ._board import Board, fields_of
from ._connection import Call, Connection
from ._errors import InputError, TooLargeError, naming
from ._plain import encode, plain
from ._process import Record
from ._results import Labels

try:
    import numpy as np
except ImportError as error:
    raise ImportError("arrays of boards need NumPy; install it with: pip install numpy") from error

if TYPE_CHECKING:
    from numpy.typing import NDArray

# A request for labels has about so many bytes of boards, which a solver of 16 MiB has the memory to read.
_PART_BYTES = 64 << 10
# Boards of up to so many cells are looked up, and then several requests at once keep the cores busy.
_LOOKED_UP_CELLS, _LOOKUPS_AHEAD = 9, 16


def label(connection: Connection, boards: Any, fields: Record) -> Labels:
    """Returns the labels of some boards. There are no rows in after unless the fields ask for them."""
    boards = _listed(boards)
    array = _numbers(boards) if "gap" not in fields and "input" not in fields else None
    if array is None:
        parts, ahead = _text_parts(boards, "goal" in fields), 1
    else:
        fields = {**fields, "size": _checked_size(connection, array, fields)}
        step = max(1, _PART_BYTES // array[0].nbytes)
        parts = ({"first": i, "packed": _base64(array[i : i + step].tobytes())} for i in range(0, len(array), step))
        # One request that searches uses all the cores. A second would only take time from its boards.
        ahead = _LOOKUPS_AHEAD if array[0].size <= _LOOKED_UP_CELLS else 1
    distance, after = bytearray(), bytearray()
    calls = (Call(connection, "label", {**fields, **part}) for part in parts)
    waiting: deque[Call] = deque()
    try:
        while True:
            waiting.extend(itertools.islice(calls, ahead - len(waiting)))
            if not waiting:
                return Labels(np.frombuffer(distance, "<i4"), np.frombuffer(after, "<i4").reshape(-1, 4))
            record = waiting.popleft().result()
            distance += base64.b64decode(record["distance"])
            after += base64.b64decode(record["after"])
    finally:
        for call in waiting:
            call.cancel()


def _listed(boards: Any) -> Any:
    """Returns some boards as an array or a list."""
    if isinstance(boards, str | bytes | Board) or not hasattr(boards, "__iter__"):
        raise TypeError("this takes several boards; put one board in a list")
    if not hasattr(boards, "__array__"):
        return list(boards)
    return boards.tolist() if isinstance(boards, np.ma.MaskedArray) else np.asarray(boards)


def _numbers(boards: Any) -> NDArray[Any] | None:
    """Returns some boards in the type in which they are packed, or None if they are not all small whole numbers."""
    if len(boards) == 0 or (isinstance(boards, list) and any(isinstance(board, str | Board) for board in boards)):
        return None
    try:
        array = np.asarray(boards)
    except (ValueError, TypeError):  # their sizes differ
        return None
    if array.dtype.kind not in "iuf" or array.ndim not in (2, 3) or array.size == 0:
        return None
    if array.all():  # no cell is 0, so a gap written as NaN or -1 can safely become 0
        array = np.where(np.isnan(array) | (array == -1), 0, array)
    if array.ndim == 2 and len(array) > 1 and array.size <= 10_000 and len(np.unique(array)) == array.size:
        raise TypeError("this takes several boards, and the array is one; give [board]")
    with np.errstate(invalid="ignore"):
        packed = array.astype(_cell_type(array[0].size), copy=False)
    return packed if np.array_equal(packed, array) else None


def _cell_type(cells: int) -> str:
    return "u1" if cells <= 256 else "<u2"


def _base64(packed: bytes) -> str:
    return base64.b64encode(packed).decode()


def _checked_size(connection: Connection, array: NDArray[Any], fields: Record) -> str:
    """Returns the size that the solver takes the boards of an array to have.

    If they will be searched, it also has the solver read the first board whose tiles are not those of the board at
    index 0. So a slip is refused before hours are spent on the boards ahead of it.
    """
    suspect = 0
    if array[0].size > _LOOKED_UP_CELLS:
        tiles = np.sort(array.reshape(len(array), -1))
        suspect = int((tiles != tiles[0]).any(axis=1).argmax())
    question = {name: value for name, value in fields.items() if name not in ("effort", "after")}
    for index in sorted({0, suspect}):
        with naming(index):
            size: str = connection.ask("check", {**question, "board": array[index]})["size"]
    return size


def _text_parts(boards: Iterable[Any], has_goal: bool) -> Iterator[Record]:
    """Yields boards that cannot be packed, as the fields of some requests. There is at least one."""
    texts: list[str] = []
    first = size = 0
    for index, board in enumerate(boards):
        with naming(index):
            texts.append(_text(board, has_goal))
        size += len(texts[-1])
        if size >= _PART_BYTES:
            yield {"first": first, "boards": texts}
            texts, first, size = [], index + 1, 0
    yield {"first": first, "boards": texts}


def _text(board: Any, has_goal: bool) -> str:
    if isinstance(board, Board):
        return board.text if has_goal else encode(fields_of(board))
    board = plain(board)
    if not isinstance(board, str | list):
        raise InputError(f"{board!r:.40} is not a board; give a list of boards, each of them text, a list or an array")
    return board if isinstance(board, str) else encode(board)


def scrambles(connection: Connection, fields: Record, exclude: Any) -> NDArray[Any]:
    """Returns the boards that some fields ask for, passing over those of exclude."""
    fields = {"seed": secrets.randbits(64), **fields}
    if exclude is None:
        return _made(connection, fields)
    excluded = _excluded(connection, exclude, fields)
    with contextlib.suppress(TooLargeError):
        return _made(connection, {**fields, "exclude": _base64(excluded.tobytes())})
    # Of a list that is too long to send, only the boards that come up matter. They are found by making the boards,
    # which the seed makes the same each time.
    unwanted, sent = set(_keys(excluded)), b""
    while True:
        boards = _made(connection, {**fields, "exclude": _base64(sent)})
        if not (met := unwanted.intersection(_keys(boards))):
            return boards
        sent += b"".join(met)


def _made(connection: Connection, fields: Record) -> NDArray[Any]:
    packed = bytearray()

    def take(part: Record) -> None:
        packed.extend(base64.b64decode(part["packed"]))

    take(last := connection.ask("scrambles", fields, take))
    width, height = map(int, last["size"].split("x"))
    return np.frombuffer(packed, _cell_type(width * height)).reshape(-1, height, width)


def _excluded(connection: Connection, boards: Any, fields: Record) -> NDArray[Any]:
    """Returns some boards in the type in which they are packed. They must have the size that the fields ask for."""
    boards = _listed(boards)
    if len(boards) == 0:
        return np.empty(0)
    shape = _made(connection, {name: fields[name] for name in ("size", "goal") if name in fields} | {"count": 0}).shape
    array = _numbers(boards)
    if array is None:
        setting = {"size": f"{shape[2]}x{shape[1]}", "goal": fields.get("goal", "")}
        array = _numbers([_rows(connection, index, board, setting) for index, board in enumerate(boards)])
    if array is None or array.shape[1:] not in (shape[1:], (math.prod(shape[1:]),)):
        raise InputError(f"exclude has other boards than are to be made; give numbered ones of shape {shape[1:]}")
    return array


def _rows(connection: Connection, index: int, board: Any, setting: Record) -> Any:
    """Returns the rows of an excluded board, which may be in any form."""
    if not isinstance(board, Board):
        with naming(index, "excluded board"):
            board = Board(connection.ask("check", {**setting, "board": board})["board"], "")
    return board.rows


def _keys(array: NDArray[Any]) -> Iterator[bytes]:
    """Yields the bytes of each board."""
    packed, step = array.tobytes(), array[:1].nbytes or 1
    return (packed[i : i + step] for i in range(0, len(packed), step))
