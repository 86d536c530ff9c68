from __future__ import annotations

import copy
import itertools
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Literal, overload

from ._board import Board, board_in
from ._coach import Coach
from ._connection import Call, Connection, shared
from ._errors import InputError, SlideError
from ._options import (
    BoardLike,
    Moves,
    ScrambleOptions,
    Size,
    SolveOptions,
    TimedOptions,
    VerifyOptions,
    request,
    settings,
    size_text,
)
from ._process import Record
from ._results import Mark, Solution, Verdict, mark_in, solution_in, verdict_in

if TYPE_CHECKING:
    from typing_extensions import Unpack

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
        flags = [f"--{name}={value}" for name, value in limits.items() if value is not None]
        self._connection = Connection(flags, {"SLIDE_CACHE": os.path.abspath(cache)} if cache else {})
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
        return self._solve_many(iter(boards), settings(self._kind, options, SolveOptions), return_errors)

    def _solve_many(
        self, boards: Iterator[BoardLike], fields: Record, return_errors: bool
    ) -> Iterator[Solution | SlideError]:
        waiting: deque[tuple[int, Call | InputError]] = deque()

        def oldest() -> Solution | SlideError:
            index, call = waiting.popleft()
            try:
                if isinstance(call, InputError):
                    raise call
                return solution_in(call.result(), _needs_proof(fields))
            except SlideError as error:
                if return_errors:
                    return error
                error.args = (f"the board at index {index}: {error}",)
                raise

        try:
            for index in itertools.count():
                try:
                    board = next(boards)
                except Exception as end:  # the boards before it are answered first, whatever it is
                    while waiting:
                        yield oldest()
                    if isinstance(end, StopIteration):
                        return
                    raise
                try:
                    waiting.append((index, Call(self._connection, "solve", request(board, fields))))
                except InputError as error:
                    waiting.append((index, error))
                while waiting and (max(len(waiting), self._connection.load()) >= _AHEAD or _is_ready(waiting[0][1])):
                    yield oldest()
        finally:
            for _, call in reversed(waiting):
                if isinstance(call, Call):
                    call.cancel()

    def best_moves(self, board: BoardLike, **options: Unpack[TimedOptions]) -> tuple[str, ...]:
        """Returns every first move of a shortest solution, once that is proven."""
        return self.solve(board, best_moves=True, **options).best_moves or ()

    def check(self, board: BoardLike, **options: Unpack[TimedOptions]) -> Verdict:
        """Says whether a board can reach its goal, and if not, why."""
        return verdict_in(self._connection.ask("check", request(board, settings(self._kind, options, TimedOptions))))

    def verify(self, board: BoardLike, moves: Moves | Solution, **options: Unpack[VerifyOptions]) -> Mark:
        """Marks some moves, in any notation that the command reads."""
        fields = settings(self._kind, options, VerifyOptions)
        if isinstance(moves, Solution):
            fields, moves = {"metric": moves.metric, **fields}, moves.steps
        return mark_in(self._connection.ask("verify", {**request(board, fields), "moves": moves}))

    def scramble(self, size: Size | None = None, **options: Unpack[ScrambleOptions]) -> Board:
        """Returns a solvable board, by default a random 15-puzzle. With a length, it is just so far from its goal."""
        fields = settings(self._kind, options, ScrambleOptions)
        if size is not None and "size" in fields:
            raise InputError("size and shape say the same; give only one")
        return board_in(
            self._connection.ask("scramble", fields if size is None else {**fields, "size": size_text(size)})
        )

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


def _is_ready(call: Call | InputError) -> bool:
    return isinstance(call, InputError) or call.ready()


default = Solver()
default._connection = shared
