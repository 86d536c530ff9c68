from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ._board import Board, fields_of
from ._errors import SlideError
from ._process import Record
from ._results import UNPROVEN, Labels, Level, Mark, Solution, Verdict

if TYPE_CHECKING:
    import pandas

# These fields are tables of their own, or say again what moves does.
_LEFT_OUT = ("stages", "iterations", "distances", "plan", "tiles", "cells", "seconds_left")


def to_frame(results: Labels | Iterable[Solution | Level | Mark | Verdict | SlideError]) -> pandas.DataFrame:
    """Returns a pandas DataFrame with a row for each result, and one number, truth or text in each cell.

    What is unproven or does not apply is missing. An error's text is in the column "error".
    """
    import pandas

    if isinstance(results, Labels):
        after = {f"after_{way}": results.after[:, i] for i, way in enumerate("UDLR")}
        frame = pandas.DataFrame({"distance": results.distance, **after}, dtype="Int32")
        return frame.mask(frame == UNPROVEN)
    return pandas.DataFrame([_row(result) for result in results]).convert_dtypes()


def _row(result: Solution | Level | Mark | Verdict | SlideError) -> Record:
    if isinstance(result, SlideError):
        return {"error": str(result)}
    names = (field.name for field in dataclasses.fields(result) if field.name not in _LEFT_OUT)
    row = {name: _cell(getattr(result, name)) for name in names}
    if isinstance(result, Solution | Level):
        row = {**fields_of(result.board), **row}
    if isinstance(result, Solution) and result.cells:
        # With several gaps, the directions alone do not say which tiles slide.
        row["moves"] = _cell(result.steps)
    return row


def _cell(value: Any) -> Any:
    if isinstance(value, tuple):
        return " ".join(value)
    return value.text if isinstance(value, Board) else value
