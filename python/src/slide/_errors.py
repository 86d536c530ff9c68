from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._board import Board
    from ._results import Level, Solution


class SlideError(Exception):
    """Any error of this package. Its text names the cause."""


class InputError(SlideError, ValueError):
    """A board, a move or an option cannot be read."""


class TooLargeError(InputError):
    """A request is more than the solver can take at once."""


class UnsureError(InputError):
    """A board in a picture may have been misread."""

    guess: Board
    """The likeliest board, to check against the picture."""
    cells: tuple[tuple[int, int], ...] = ()
    """The row and column, from 0, of each cell in doubt."""


class UnsolvableError(SlideError):
    """It is proven that the board cannot reach its goal."""


class LimitError(SlideError):
    """The time or the memory ran out before there was an answer."""

    lower_bound: int = 0
    """No solution is shorter."""
    best: Solution | None = None
    """The best solution found, if it was a proof that was missing."""
    levels: tuple[Level, ...] = ()
    """From generate: the levels that were found, and the hardest near miss."""


class ProcessError(SlideError):
    """The solver's process cannot be started, or died twice over one request."""


@contextlib.contextmanager
def naming(index: int, noun: str = "board") -> Iterator[None]:
    """Has an error say which of a list it is about."""
    try:
        yield
    except SlideError as error:
        error.args = (f"the {noun} at index {index}: {error}",)
        raise
