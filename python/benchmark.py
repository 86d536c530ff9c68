"""Times the installed package beside the command that it carries. Run "slide tables build 4x4" first.

Each side starts a process of its own. The figures are the best of three runs, in seconds on the clock and of CPU.
"""

import functools
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import slide
from slide._process import binary

Work = Callable[[slide.Solver], object]


def seconds(work: Callable[[], object]) -> tuple[float, float]:
    """Returns the time that some work takes on the clock, and on the CPU with that of the processes that it ends."""
    began, used = time.perf_counter(), sum(os.times()[:4])
    work()
    return time.perf_counter() - began, sum(os.times()[:4]) - used


def command(arguments: str, output: str = os.devnull) -> None:
    with open(output, "wb") as file:
        subprocess.run([binary(), *arguments.split(), "--quiet"], stdout=file, check=True)


def package(work: Work) -> None:
    with slide.Solver() as solver:
        work(solver)


def compare(title: str, arguments: str, work: Work) -> None:
    runs = [(*seconds(lambda: command(arguments)), *seconds(lambda: package(work))) for _ in range(3)]
    clock, cpu, own_clock, own_cpu = map(min, zip(*runs, strict=True))
    print(f"{title}, against slide {arguments}")
    print(f"    clock {own_clock:.2f} / {clock:.2f} = {own_clock / clock:.2f}", end="")
    print(f"    CPU {own_cpu:.2f} / {cpu:.2f} = {own_cpu / cpu:.2f}", flush=True)


def one_call(title: str, call: Callable[[], object]) -> None:
    print(f"{title}: median {statistics.median(seconds(call)[0] for _ in range(2000)) * 1000:.3f} ms", flush=True)


def main() -> None:
    one_call("solve an 8-puzzle", lambda: slide.solve([[8, 6, 7], [2, 5, 4], [3, 0, 1]]))
    for size in 3, 4:
        one_call(f"scramble({size}, length=20)", functools.partial(slide.scramble, size, length=20))

    small, big = slide.scrambles(3, 1_000_000, seed=1), slide.scrambles(4, 20_000, seed=1)
    command("scramble 3x3 --count=1000000 --seed=1", "8.txt")
    command("scramble 4x4 --count=20000 --seed=1", "15.txt")
    lines = Path("15.txt").read_text().splitlines()
    compare("label 1,000,000 8-puzzles", "solve --format=moves 8.txt", lambda s: s.label(small))
    compare("label 20,000 15-puzzles", "solve --best-moves --format=moves 15.txt", lambda s: s.label(big))
    compare("distances of those", "solve --format=moves 15.txt", lambda s: s.distances(big))
    compare("solve_many of those", "solve --format=json 15.txt", lambda s: list(s.solve_many(lines)))
    compare("scrambles", "scramble 4x4 --count=1000000", lambda s: s.scrambles(4, 1_000_000))
    compare(
        "scrambles in a range",
        "scramble 4x4 --count=50000 --distance=20-30 --unique --seed=1",
        lambda s: s.scrambles(4, 50_000, length=(20, 30), unique=True, seed=1),
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        home = os.getcwd()
        os.chdir(scratch)
        try:
            main()
        finally:
            os.chdir(home)
