"""Turns what a user gives into what JSON can hold."""

from __future__ import annotations

import json
import math
import sys
from collections.abc import Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

from ._errors import InputError

_AS_THEY_ARE = {str, int, bool, type(None)}
_encode = json.JSONEncoder(separators=(",", ":")).encode


def encode(value: Any) -> str:
    """Returns the JSON of plain(value)."""
    value = plain(value)
    try:
        return _encode(value)
    except ValueError:
        raise _unreadable("it holds a number with too many digits") from None


def plain(value: Any) -> Any:
    """Returns a value as lists, dicts, text and numbers. A whole number becomes an int, and a missing one None."""
    try:
        return _plain(value)
    except RecursionError:
        raise _unreadable("it holds itself") from None


def _plain(value: Any) -> Any:
    if type(value) in _AS_THEY_ARE:
        return value
    if isinstance(value, dict):
        return {str(key): item if type(item) in _AS_THEY_ARE else _plain(item) for key, item in value.items()}
    if isinstance(value, str | bytes):
        return value.decode(errors="replace") if isinstance(value, bytes) else value
    if isinstance(value, Sequence):
        return [item if type(item) in _AS_THEY_ARE else _plain(item) for item in value]
    if isinstance(value, Real | Decimal):
        return _number(value)
    if value is getattr(sys.modules.get("pandas"), "NA", None):
        return None
    array = value.to_numpy() if hasattr(value, "to_numpy") else value
    # NumPy's widest numbers have no Python type, so their tolist returns them as they are.
    if hasattr(array, "tolist") and type(listed := array.tolist()) is not type(array):
        return _plain(listed)
    raise _unreadable(f"it holds a {type(value).__name__}")


def _number(value: Any) -> int | float | None:
    if math.isnan(value):
        return None
    if math.isinf(value):
        raise _unreadable("it holds an infinite number")
    return int(value) if int(value) == value else float(value)


def _unreadable(reason: str) -> InputError:
    return InputError(f"the input cannot be read ({reason}); give text, numbers, lists or arrays")
