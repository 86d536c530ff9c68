from __future__ import annotations

import base64
import io
import os
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from ._board import Board, board_in
from ._errors import InputError, UnsureError
from ._process import Record


class _Saveable(Protocol):
    """An image of Pillow's."""

    def save(self, fp: Any, format: str) -> None: ...


Picture: TypeAlias = "str | os.PathLike[str] | bytes | _Saveable"


def encoded(picture: Picture) -> str:
    """Returns a picture's file in base64."""
    if isinstance(picture, str | os.PathLike):
        picture = Path(picture).read_bytes()
    elif hasattr(picture, "save"):
        file = io.BytesIO()
        picture.save(file, "PNG")
        picture = file.getvalue()
    if not isinstance(picture, bytes):
        raise InputError(
            f"a {type(picture).__name__} is no picture; give a file's name, its bytes, or an image of Pillow's"
        )
    return base64.b64encode(picture).decode()


def sure_board_in(match: Record) -> Board:
    """Returns the board that was read from a picture, unless any of it is in doubt."""
    board = board_in(match)
    if not match["unsure"]:
        return board
    error = UnsureError(f"{match['reason']}. The best guess is {board.text}")
    width = len(board.rows[0])
    error.guess, error.cells = board, tuple(divmod(cell, width) for cell in match["unsure"])
    raise error
