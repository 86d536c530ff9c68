from __future__ import annotations

import copy
import itertools
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from ._board import Board, board_in
from ._coach import Coach
from ._connection import Call, Connection, shared
from ._errors import InputError, LimitError, SlideError, naming
from ._options import (
    BoardLike,
    Boards,
    LabelOptions,
    Moves,
    PackOptions,
    PictureOptions,
    PuzzleOptions,
    ScrambleOptions,
    ScramblesOptions,
    Size,
    SolveOptions,
    TimedOptions,
    VerifyOptions,
    least_and_most,
    request,
    settings,
    sized,
)
from ._picture import Picture, encoded, sure_board_in
from ._process import Record
from ._results import Labels, Level, Mark, Solution, Verdict, level_in, mark_in, solution_in, verdict_in

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray
    from typing_extensions import Unpack

Item = TypeVar("Item")
Result = TypeVar("Result")

# So many boards of all lists are under way at once. That keeps the cores busy behind a hard one, and is
# well short of the 500 at which the process stops reading.
_AHEAD = 256


class Solver:
    """A process of slide's, with limits of its own. It is safe for any number of threads, and across a fork.

    Threads and memory are for all its searches together: by default every core, and half the free memory.
    Memory is in bytes, or text such as "2GiB". Cache is the folder for tables.
    """

    def __init__(
        self, threads: int | None = None, memory: int | str | None = None, cache: str | os.PathLike[str] | None = None
    ) -> None:
        limits = {"threads": threads, "memory": f"{memory}B" if isinstance(memory, int) else memory}
        flags = tuple(f"--{name}={value}" for name, value in limits.items() if value is not None)
        self._connection = Connection(flags, os.path.abspath(cache) if cache else None)
        self._kind = "tiles"

    @property
    def blocks(self) -> Solver:
        """The same solver, for puzzles such as Klotski and Rush Hour."""
        view = copy.copy(self)
        view._kind = "blocks"
        return view

    def solve(
        self,
        board: BoardLike,
        *,
        progress: Callable[[Solution], object] | None = None,
        **options: Unpack[SolveOptions],
    ) -> Solution:
        """Returns the best solution found in the time, which is 10 seconds by default.

        Progress is called with the best so far, on the calling thread.
        """

        def hear(record: Record) -> None:
            if progress and "length" in record:
                progress(solution_in(record))

        fields = settings(self._kind, options, SolveOptions)
        record = self._connection.ask("solve", request(board, fields), hear if progress else None)
        return solution_in(record, _needs_proof(fields))

    @overload
    def solve_many(
        self, boards: Iterable[BoardLike], *, return_errors: Literal[False] = False, **options: Unpack[SolveOptions]
    ) -> Iterator[Solution]: ...

    @overload
    def solve_many(
        self, boards: Iterable[BoardLike], *, return_errors: bool, **options: Unpack[SolveOptions]
    ) -> Iterator[Solution | SlideError]: ...

    def solve_many(
        self, boards: Iterable[BoardLike], *, return_errors: bool = False, **options: Unpack[SolveOptions]
    ) -> Iterator[Solution | SlideError]:
        """Yields a solution for each board, in order, working on all cores. The time is for each board.

        It reads the boards a little ahead, so there may be any number. A board that has no solution raises
        its error in its turn, or with return_errors yields it.
        """
        if isinstance(boards, str | Board):
            raise TypeError("solve_many takes several boards; use solve for one")
        fields = settings(self._kind, options, SolveOptions)

        def finish(_: BoardLike, answer: Callable[[], Record]) -> Solution | SlideError:
            try:
                return solution_in(answer(), _needs_proof(fields))
            except SlideError as error:
                if return_errors:
                    return error
                raise

        return self._many("solve", _each(boards), lambda board: request(board, fields), finish)

    def _many(
        self,
        route: str,
        items: Iterator[Item],
        request_for: Callable[[Item], Record],
        finish: Callable[[Item, Callable[[], Record]], Result],
    ) -> Generator[Result, None, None]:
        """Makes a request for each item, many at once, and yields in order what finish makes of each.

        Finish is given the item, and a function that returns its answer or raises its error.
        """
        waiting: deque[tuple[int, Item, Call | _Unsent]] = deque()

        def oldest() -> Result:
            index, item, call = waiting.popleft()
            try:
                return finish(item, call.result)
            except SlideError:
                with naming(index):
                    raise

        try:
            for index in itertools.count():
                try:
                    item = next(items)
                except Exception as end:  # the items before it are answered first, whatever it is
                    while waiting:
                        yield oldest()
                    if isinstance(end, StopIteration):
                        return
                    raise
                try:
                    waiting.append((index, item, Call(self._connection, route, request_for(item))))
                except InputError as error:
                    waiting.append((index, item, _Unsent(error)))
                while waiting and (max(len(waiting), self._connection.load()) >= _AHEAD or waiting[0][2].ready()):
                    yield oldest()
        finally:
            for _, _, call in reversed(waiting):
                call.cancel()

    def label(self, boards: Boards, **options: Unpack[LabelOptions]) -> Labels:
        """Returns the proven distance of each board of tiles from its goal, before and after each move, as arrays.

        The boards are an array of shape (N, rows, columns) or (N, cells), or a list. The time is for each board.
        """
        from . import _arrays

        return _arrays.label(self._connection, boards, {**settings(self._kind, options, LabelOptions), "after": True})

    def distances(self, boards: Boards, **options: Unpack[LabelOptions]) -> NDArray[numpy.int32]:
        """Returns just the distance that label would, which takes less searching."""
        from . import _arrays

        return _arrays.label(self._connection, boards, settings(self._kind, options, LabelOptions)).distance

    def best_moves(self, board: BoardLike, **options: Unpack[TimedOptions]) -> tuple[str, ...]:
        """Returns every first move of a shortest solution, once that is proven."""
        return self.solve(board, best_moves=True, **options).best_moves or ()

    def check(self, board: BoardLike, **options: Unpack[TimedOptions]) -> Verdict:
        """Says whether a board can reach its goal, and if not, why."""
        return verdict_in(self._connection.ask("check", request(board, settings(self._kind, options, TimedOptions))))

    def verify(self, board: BoardLike, moves: Moves | Solution, **options: Unpack[VerifyOptions]) -> Mark:
        """Marks some moves, in any notation that the command reads."""
        mark = mark_in(
            self._connection.ask("verify", _attempt(board, moves, settings(self._kind, options, VerifyOptions)))
        )
        if mark.correct is None:
            raise LimitError(mark.reason)
        return mark

    def verify_many(
        self, boards: Iterable[BoardLike], answers: Iterable[object], **options: Unpack[VerifyOptions]
    ) -> Iterator[Mark]:
        """Yields a mark for each board's answer, in order, working on all cores. An answer may be a model's text.

        No answer raises an error: one that cannot be read is not correct. A board that cannot be read does.
        """
        if isinstance(boards, str | Board) or isinstance(answers, str):
            raise TypeError("verify_many takes several boards and answers; use verify for one")
        fields = settings(self._kind, options, VerifyOptions)

        def finish(pair: tuple[BoardLike, object], answer: Callable[[], Record]) -> Mark:
            try:
                return mark_in(answer())
            except LimitError as error:
                return Mark(None, f"Undecided: {error}.")
            except InputError as error:
                reason = f"Unreadable: {error}."
            # With no moves, this raises the error again if the board or an option was at fault.
            shortest = self._connection.ask("verify", _attempt(pair[0], "", fields)).get("shortest")
            return Mark(False, reason, shortest=shortest, readable=False)

        return self._many("verify", _paired(_each(boards), answers), lambda pair: _attempt(*pair, fields), finish)

    def parse(self, board: BoardLike, **options: Unpack[PuzzleOptions]) -> Board:
        """Returns text, a list or an array as a Board, with its goal."""
        return board_in(self._connection.ask("play", request(board, settings(self._kind, options, PuzzleOptions))))

    def read_picture(
        self, image: Picture, reference: Picture | None = None, **options: Unpack[PictureOptions]
    ) -> Board:
        """Returns the numbered tiles, the Rush Hour or the Klotski in a screenshot or a photograph.

        Tiles that were cut from a picture need that as the reference. Any doubt raises an UnsureError.
        """
        pictures = {name: encoded(p) for name, p in (("image", image), ("reference", reference)) if p is not None}
        return sure_board_in(
            self._connection.ask("picture", {**pictures, **settings(self._kind, options, PictureOptions)})
        )

    def scramble(self, size: Size | None = None, **options: Unpack[ScrambleOptions]) -> Board:
        """Returns a solvable board, by default a random 15-puzzle. With a length, it is just so far from its goal."""
        return board_in(self._connection.ask("scramble", sized(size, settings(self._kind, options, ScrambleOptions))))

    def scrambles(self, size: Size | None = None, count: int = 1, **options: Unpack[ScramblesOptions]) -> NDArray[Any]:
        """Returns random boards of tiles, as an array of shape (count, rows, columns) with 0 for the gap.

        They are those that "slide scramble" makes from the same seed. A length may be (least, most) or a range, and
        the boards then take each in turn. The array's type is uint8, or above 256 cells uint16.
        """
        from . import _arrays

        if self._kind == "blocks":
            raise InputError("scrambles is for tiles; use generate for blocks")
        fields = sized(size, settings(self._kind, options, ScramblesOptions))
        if "length" in fields:
            fields["length"] = least_and_most(fields["length"])
        exclude = fields.pop("exclude", None)
        return _arrays.scrambles(self._connection, {**fields, "count": count}, exclude)

    def generate(self, count: int = 1, **options: Unpack[PackOptions]) -> list[Level]:
        """Returns a pack of block puzzles, easiest first, as "slide blocks generate" does from the same seed.

        A length may be (least, most) or a range. The time is for the whole pack: if it runs out, the LimitError has the
        levels that were found.
        """
        if self._kind != "blocks":
            raise InputError("generate is for blocks; use slide.blocks.generate, or scrambles for tiles")
        fields = settings("tiles", options, PackOptions)  # the route has no kind
        if "length" in fields:
            fields["length"] = least_and_most(fields["length"])
        if isinstance(fields.get("exclude"), str):
            raise TypeError("exclude takes several boards; put this one in a list")
        boards = (item.board if isinstance(item, Level) else item for item in fields.get("exclude", ()))
        fields["exclude"] = [board.text if isinstance(board, Board) else board for board in boards]
        record = self._connection.ask("generate", {**fields, "count": count})
        levels = [level_in({**level, "connection": record["connection"]}) for level in record["levels"]]
        if "reason" in record:
            error = LimitError(record["reason"])
            error.levels = tuple(levels)
            raise error
        return levels

    def coach(self, board: BoardLike, **options: Unpack[TimedOptions]) -> Coach:
        """Returns a Coach for a game that starts from a board. The time, 1 second by default, is for its first plan."""
        return Coach(self._connection, request(board, settings(self._kind, options, TimedOptions)))

    def close(self) -> None:
        """Ends the process, and so any search. A later call starts another."""
        self._connection.close()

    def __enter__(self) -> Solver:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _needs_proof(fields: Record) -> bool:
    return bool(fields.get("optimal") or fields.get("best_moves"))


def _attempt(board: BoardLike, moves: object, fields: Record) -> Record:
    """Returns the request that verifies some moves."""
    if isinstance(moves, Solution):
        fields, moves = {"metric": moves.metric, **fields}, moves.steps
    return {**request(board, fields), "moves": moves}


def _each(boards: Iterable[BoardLike]) -> Iterator[BoardLike]:
    """Returns an iterator over some boards. That of a DataFrame itself would yield the names of its columns."""
    return iter(boards.to_numpy() if hasattr(boards, "columns") and hasattr(boards, "to_numpy") else boards)


def _paired(boards: Iterable[BoardLike], answers: Iterable[object]) -> Iterator[tuple[BoardLike, object]]:
    missing: Any = object()
    for board, answer in itertools.zip_longest(boards, answers, fillvalue=missing):
        if board is missing or answer is missing:
            raise InputError(f"there are too few {'boards' if board is missing else 'answers'}; give as many of each")
        yield board, answer


class _Unsent:
    """Stands in a list for a Call that could not be made, and raises the reason in its turn."""

    def __init__(self, error: InputError) -> None:
        self._error = error

    def ready(self) -> bool:
        return True

    def cancel(self) -> None:
        pass

    def result(self) -> Record:
        raise self._error


default = Solver()
default._connection = shared
