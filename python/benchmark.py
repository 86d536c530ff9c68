"""Times the installed package beside the command that it carries. Run "slide tables build 4x4" first."""

import statistics
import subprocess
import sys
import time

import slide

COMMAND = [sys.executable, "-m", "slide"]


def round_trip() -> float:
    began = time.perf_counter()
    slide.solve([[8, 6, 7], [2, 5, 4], [3, 0, 1]])
    return time.perf_counter() - began


def list_times(boards: str) -> tuple[float, float]:
    began = time.perf_counter()
    subprocess.run([*COMMAND, "solve", "-q", "--format=json"], input=boards.encode(), stdout=subprocess.DEVNULL)
    between = time.perf_counter()
    with slide.Solver() as solver:
        if not all(solution.optimal for solution in solver.solve_many(boards.splitlines())):
            raise RuntimeError("a board was not proven")
    return between - began, time.perf_counter() - between


if __name__ == "__main__":
    print(f"3x3 round trip: median {statistics.median(round_trip() for _ in range(5000)) * 1000:.3f} ms")
    boards = subprocess.check_output([*COMMAND, "scramble", "4x4", "--count=10000", "--seed=1"], text=True)
    for _ in range(3):
        command, package = list_times(boards)
        print(f"10,000 15-puzzles: command {command:.2f} s, solve_many {package:.2f} s, ratio {package / command:.2f}")
