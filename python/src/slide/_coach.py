from __future__ import annotations

from dataclasses import dataclass

from ._board import board_in, fields_of
from ._connection import Connection
from ._process import Record
from ._results import Solution, solution_in


@dataclass(frozen=True, slots=True)
class Hint:
    move: str
    """As Coach.play takes it."""
    left: int
    """The moves of the plan, counting this one."""
    optimal: bool


class Coach:
    """Gives hints from one plan, which it mends after a detour. So following them always ends.

    Solver.coach makes one. It is for one thread at a time.
    """

    def __init__(self, connection: Connection, request: Record) -> None:
        self._connection = connection
        self._fields = {"time": request.pop("time")} if "time" in request else {}
        start = connection.ask("play", request)
        self._fields["metric"] = start["metric"]
        self.board = board_in(start)
        """The position now."""
        self._plan: Solution | None = None
        self._made: list[str] = []  # since the plan

    def play(self, move: str) -> None:
        """Makes a move, written as in Solution.steps, or raises InputError if it is illegal."""
        self.board = self.board.play(move)
        self._made.append(move)

    def hint(self) -> Hint | None:
        """Returns the next move, or None if the board is solved."""
        if self._plan is None or self._made:
            known = {"from": self._plan.steps, "moves": self._made} if self._plan else {}
            start = self._plan.board if self._plan else self.board
            self._plan = solution_in(self._connection.ask("hint", {**fields_of(start), **self._fields, **known}))
            self._made = []
        plan = self._plan
        if not plan.moves:
            return None
        move = plan.steps[0]
        if plan.metric == "multi" and not plan.cells:  # a move is a run of steps
            move *= len(plan.moves) - len(str(plan.moves).lstrip(move))
        return Hint(move, plan.length, plan.optimal)
