"""The child process, "slide serve --stdio", and the lines that go to and from it."""

from __future__ import annotations

import contextlib
import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, Any, cast

from ._errors import ProcessError

Record = dict[str, Any]
Inbox = queue.SimpleQueue[Record]

# Held while a process starts, so that a fork never copies pipes that are not yet listed. Under gevent, starting
# a process is itself a fork, so the holder must be able to take the lock again.
_starting = threading.RLock()
_running: weakref.WeakSet[Process] = weakref.WeakSet()


def binary() -> str:
    return os.environ.get("SLIDE_BINARY") or str(Path(__file__).with_name("slide.exe" if os.name == "nt" else "slide"))


class Process:
    """One run of the command. It ends when its input closes, which it does if this process dies."""

    def __init__(self, flags: Sequence[str], environment: Mapping[str, str]) -> None:
        self.alive = True
        self._inboxes: dict[int, Inbox] = {}
        self._writing = threading.Lock()
        # In a group of its own it does not hear the Ctrl-C that is meant for a notebook's cell.
        apart: dict[str, Any] = {"start_new_session": True}
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
        command = [binary(), "serve", "--stdio", "--cancel-at-eof", "--quiet", *flags]
        with _starting:
            self._complaints = tempfile.TemporaryFile()  # noqa: SIM115
            try:
                # Unbuffered files have no lock that a fork could catch held.
                self._child = subprocess.Popen(
                    command,
                    bufsize=0,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=self._complaints,
                    env={**os.environ, **environment},
                    **apart,
                )
            except OSError as error:
                self._complaints.close()
                raise ProcessError(f"{command[0]} cannot be run ({error.strerror}); install the wheel again") from error
            self._input, self._output = cast("IO[bytes]", self._child.stdin), cast("IO[bytes]", self._child.stdout)
            _running.add(self)
        self._reader = threading.Thread(target=self._read, name="slide", daemon=True)
        self._reader.start()

    def send(self, number: int, line: bytes, inbox: Inbox) -> None:
        """Sends a request. The last thing in its inbox is a result, an error or the process's death."""
        self._inboxes[number] = inbox
        if not self.alive:
            inbox.put({"event": "died", "data": "it had ended"})
        self._write(line)

    def load(self) -> int:
        return len(self._inboxes)

    def cancel(self, number: int) -> None:
        if self._inboxes.pop(number, None) is not None:
            self._write(b'{"id":%d,"route":"cancel"}' % number)

    def _write(self, line: bytes) -> None:
        # The first newline ends any line that a KeyboardInterrupt cut short. A failure is left to _read.
        rest = memoryview(b"\n" + line + b"\n")
        with self._writing, contextlib.suppress(OSError, ValueError):
            while rest:
                rest = rest[self._input.write(rest) :]

    def _read(self) -> None:
        unfinished = bytearray()
        try:
            while chunk := self._output.read(1 << 16):
                unfinished += chunk
                if b"\n" not in chunk:
                    continue
                *lines, unfinished = unfinished.split(b"\n")
                for message in map(json.loads, lines):
                    take = self._inboxes.get if message["event"] not in ("result", "error") else self._inboxes.pop
                    if (inbox := take(message["id"], None)) is not None:
                        inbox.put(message)
        finally:
            self._bury()

    def _bury(self) -> None:
        self.alive = False
        self._output.close()
        self.hang_up()
        status = self._child.wait()
        with self._complaints as complaints:
            complaints.seek(0)
            reason = complaints.readline(500).decode(errors="replace").strip() or f"its status was {status}"
        for inbox in self._inboxes.copy().values():
            inbox.put({"event": "died", "data": reason})

    def hang_up(self) -> None:
        """Has the process cancel what is unfinished, and end."""
        self.alive = False
        with self._writing:
            self._input.close()

    def wait(self) -> None:
        self._reader.join()

    def disown(self) -> None:
        """Lets go, in a forked child, of what is the parent's."""
        self.alive, self._writing, self._child.returncode = False, threading.Lock(), 0
        self._input.close()
        self._output.close()
        for inbox in self._inboxes.values():
            inbox.put({"event": "died", "data": "it belongs to the parent"})


def _after_fork() -> None:
    _starting.release()
    for process in list(_running):
        process.disown()
    _running.clear()


if sys.platform != "win32":
    os.register_at_fork(before=_starting.acquire, after_in_parent=_starting.release, after_in_child=_after_fork)
