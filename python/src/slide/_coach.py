from __future__ import annotations

from dataclasses import dataclass

from ._board import board_in, fields_of, played
from ._connection import Connection
from ._process import Record
from ._results import solution_in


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
        self._answer: Record = {}  # the last one, which has the plan
        self._made: list[str] = []  # since the plan

    def play(self, move: str) -> None:
        """Makes a move, written as for Board.play, or raises InputError if it is illegal."""
        self.board, moves = played(self._connection, self.board, [move])
        self._made += moves

    def hint(self) -> Hint | None:
        """Returns the next move, or None if the board is solved."""
        if not self._answer or self._made:
            start = board_in(self._answer) if self._answer else self.board
            known = {"from": self._answer["plan"], "moves": self._made} if self._answer else {}
            answer = self._connection.ask("hint", {**fields_of(start), **self._fields, **known})
            solution_in(answer)  # which raises the reason if there is none
            self._answer, self._made = answer, []
        answer = self._answer
        return Hint(answer["next"], answer["length"], answer["optimal"]) if answer["length"] else None
