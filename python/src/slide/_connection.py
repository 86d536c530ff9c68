"""Requests and their answers, over a process that is started whenever there is none."""

from __future__ import annotations

import itertools
import json
import os
import threading
import weakref
from collections.abc import Callable, Mapping, Sequence
from queue import Empty
from typing import Any

from ._errors import InputError, LimitError, ProcessError
from ._process import Inbox, Process, Record

_numbers = itertools.count(1)


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):  # an array or a number of NumPy's, or of a library like it
        return value.tolist()
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"it holds a {type(value).__name__}")


_encode = json.JSONEncoder(default=_plain, allow_nan=False, separators=(",", ":")).encode


class Connection:
    def __init__(self, flags: Sequence[str] = (), environment: Mapping[str, str] | None = None) -> None:
        self._flags, self._environment = flags, environment or {}
        self._process: Process | None = None
        self._locks: dict[int, threading.Lock] = {}  # by process id, since a fork may catch one held

    def process(self) -> Process:
        if (process := self._process) and process.alive:
            return process
        with self._locks.setdefault(os.getpid(), threading.Lock()):
            if not (self._process and self._process.alive):
                self._process = Process(self._flags, self._environment)
                weakref.finalize(self, self._process.hang_up)
            return self._process

    def ask(self, route: str, request: Record, progress: Callable[[Record], object] | None = None) -> Record:
        return Call(self, route, request, progress).result()

    def load(self) -> int:
        """Returns how many requests are unanswered."""
        return self._process.load() if self._process and self._process.alive else 0

    def close(self) -> None:
        if (process := self._process) and process.alive:
            process.hang_up()
            process.wait()


class Call:
    """A request that is under way."""

    def __init__(
        self, connection: Connection, route: str, request: Record, progress: Callable[[Record], object] | None = None
    ) -> None:
        self._connection, self._progress, self._number = connection, progress, next(_numbers)
        try:
            line = _encode({"id": self._number, "route": route, "events": progress is not None, "request": request})
        except (TypeError, ValueError) as error:
            raise InputError(f"the input cannot be read ({error}); give text, numbers, lists or arrays") from None
        self._line = line.encode()
        self._send()

    def _send(self) -> None:
        self._process, self._inbox = self._connection.process(), Inbox()
        try:
            self._process.send(self._number, self._line, self._inbox)
        except BaseException:
            self.cancel()
            raise

    def ready(self) -> bool:
        return not self._inbox.empty()

    def cancel(self) -> None:
        self._process.cancel(self._number)

    def result(self) -> Record:
        """Waits for the answer. If the wait ends in any other way, such as by Ctrl-C, so does the search."""
        try:
            message = self._last()
            if message["event"] == "died":  # a request changes nothing, so it can be made again
                self._send()
                message = self._last()
        except BaseException:
            self.cancel()
            raise
        if message["event"] == "died":
            raise ProcessError(f"the solver's process ended: {message['data']}")
        data: Record = message["data"]
        if message["event"] == "error":
            raise (InputError if message["cause"] in ("bad-input", "too-large") else LimitError)(data["error"])
        return data

    def _last(self) -> Record:
        while True:
            try:
                message = self._inbox.get(timeout=0.2)  # on Windows, Ctrl-C does not end a wait
            except Empty:
                continue
            if message["event"] in ("result", "error", "died"):
                return message
            if message["event"] == "progress" and self._progress:
                self._progress(message["data"])


shared = Connection()
"""That of the package's own functions, and of boards when they play or draw."""
