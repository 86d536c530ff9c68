"""Runs the slide command that the package carries."""

import os
import signal
import subprocess
import sys

from ._process import binary


def main() -> None:
    command = [binary(), *sys.argv[1:]]
    os.environ.pop("SLIDE_BINARY", None)  # it may name this script, which would then start itself for ever
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Windows cannot replace a process, so this one waits, and leaves Ctrl-C to the command.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
