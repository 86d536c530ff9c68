"""Requests and their answers, over a process that is started whenever there is none."""

from __future__ import annotations

import functools
import itertools
import os
import queue
import threading
import weakref
from collections.abc import Callable
from typing import Any

from ._errors import InputError, LimitError, ProcessError, TooLargeError
from ._plain import encode
from ._process import Inbox, Process, Record

_numbers = itertools.count(1)


class Connection:
    def __init__(self, flags: tuple[str, ...] = (), cache: str | None = None) -> None:
        self._flags, self._cache = flags, cache
        self._process: Process | None = None
        self._locks: dict[int, threading.Lock] = {}  # by process id, since a fork may catch one held

    def __reduce__(self) -> str | tuple[Any, ...]:
        """Pickles only the limits, since a process cannot be shared."""
        return "shared" if self is shared else (_unpickled, (self._flags, self._cache))

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.alive

    def process(self) -> Process:
        if (process := self._process) and process.alive:
            return process
        with self._locks.setdefault(os.getpid(), threading.Lock()):
            if not (self._process and self._process.alive):
                self._process = Process(self._flags, {"SLIDE_CACHE": self._cache} if self._cache else {})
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


@functools.lru_cache(maxsize=4)
def _unpickled(flags: tuple[str, ...], cache: str | None) -> Connection:
    """Returns the same connection for the same limits, so that a pool's worker does not start a process a task."""
    return Connection(flags, cache)


class Call:
    """A request that is under way. It adds its connection to each record, so that a Board can use that later."""

    def __init__(
        self, connection: Connection, route: str, request: Record, progress: Callable[[Record], object] | None = None
    ) -> None:
        self._connection, self._progress, self._number = connection, progress, next(_numbers)
        self._in_parts = False
        message = {"id": self._number, "route": route, "events": progress is not None, "request": request}
        self._line = encode(message).encode()
        self._send()

    def _send(self) -> None:
        self._process = self._connection.process()
        self._inbox: Inbox = queue.SimpleQueue()  # looked up now, as gevent may have replaced it since the import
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
            # A request changes nothing, so it can be made again, unless a part of its answer has been passed on.
            if message["event"] == "died" and not self._in_parts:
                self._send()
                message = self._last()
        except BaseException:
            self.cancel()
            raise
        if message["event"] == "died":
            raise ProcessError(f"the solver's process ended: {message['data']}")
        data: Record = message["data"]
        if message["event"] == "error":
            raise {"bad-input": InputError, "too-large": TooLargeError}.get(message["cause"], LimitError)(data["error"])
        return data | {"connection": self._connection}

    def _last(self) -> Record:
        while True:
            try:
                message = self._inbox.get(timeout=0.2)  # on Windows, Ctrl-C does not end a wait
            except queue.Empty:
                continue
            if message["event"] in ("result", "error", "died"):
                return message
            if message["event"] in ("progress", "boards") and self._progress:
                self._in_parts = message["event"] == "boards"
                self._progress(message["data"] | {"connection": self._connection})


shared = Connection()
"""That of the package's own functions."""
