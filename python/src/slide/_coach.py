from __future__ import annotations

from dataclasses import dataclass

from ._board import board_in, fields_of, offset_of, played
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
        """Makes a move, written as for Board.play, or raises InputError if it is illegal."""
        self.board, steps = played(self.board, [move])
        self._made += steps

    def hint(self) -> Hint | None:
        """Returns the next move, or None if the board is solved."""
        if self._plan is None or self._made:
            known = {"from": self._plan.steps, "moves": self._made} if self._plan else {}
            start = self._plan.board if self._plan else self.board
            self._plan = solution_in(self._connection.ask("hint", {**fields_of(start), **self._fields, **known}))
            self._made = []
        plan = self._plan
        return Hint(_first_move(plan), plan.length, plan.optimal) if plan.moves else None


def _first_move(plan: Solution) -> str:
    if plan.metric != "multi":
        return plan.steps[0]
    # It lasts while each tile follows the one before.
    way, cells, run = plan.moves[0], plan.cells, 1
    offset = offset_of(way, plan.board)
    while plan.moves[run : run + 1] == way and (not cells or cells[run] + offset == cells[run - 1]):
        run += 1
    return plan.steps[run - 1] if cells else way * run
