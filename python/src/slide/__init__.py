"""Solves sliding puzzles: the best solution found in the time given, and a proven bound.

>>> import slide
>>> slide.solve([[1, 2, 3], [4, 0, 5], [7, 8, 6]]).moves
'LU'

The functions here are the methods of one Solver, whose process starts at the first call.
"""

from ._board import Board
from ._coach import Coach, Hint
from ._errors import InputError, LimitError, ProcessError, SlideError, UnsolvableError, UnsureError
from ._frame import to_frame
from ._results import UNPROVEN, Iteration, Labels, Level, Mark, Solution, Stage, Verdict
from ._solver import Solver
from ._solver import default as _default

solve = _default.solve
solve_many = _default.solve_many
best_moves = _default.best_moves
check = _default.check
verify = _default.verify
verify_many = _default.verify_many
parse = _default.parse
read_picture = _default.read_picture
scramble = _default.scramble
scrambles = _default.scrambles
label = _default.label
distances = _default.distances
coach = _default.coach
blocks = _default.blocks

__all__ = [
    "UNPROVEN",
    "Board",
    "Coach",
    "Hint",
    "InputError",
    "Iteration",
    "Labels",
    "Level",
    "LimitError",
    "Mark",
    "ProcessError",
    "SlideError",
    "Solution",
    "Solver",
    "Stage",
    "UnsolvableError",
    "UnsureError",
    "Verdict",
    "best_moves",
    "blocks",
    "check",
    "coach",
    "distances",
    "label",
    "parse",
    "read_picture",
    "scramble",
    "scrambles",
    "solve",
    "solve_many",
    "to_frame",
    "verify",
    "verify_many",
]
