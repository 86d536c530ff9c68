import doctest
import itertools
import math
import subprocess
import sys
from collections import deque
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import slide

EASY = "1 2 3/4 0 5/7 8 6"
HARD = np.arange(24, -1, -1).reshape(5, 5)
# Where the tile that slides U, D, L or R is, from the gap.
SOURCES = (1, 0), (-1, 0), (0, 1), (0, -1)


def slid(board, width, down, across):
    """Returns the board after the tile beside the gap has slid into it, or None if there is no such tile."""
    gap = board.index(0)
    row, column = gap // width + down, gap % width + across
    if not (0 <= row < len(board) // width and 0 <= column < width):
        return None
    cells = list(board)
    cells[gap], cells[row * width + column] = cells[row * width + column], 0
    return tuple(cells)


def breadth_first(goal, multi=False, depth=math.inf):
    width, start = len(goal[0]), tuple(np.ravel(goal).tolist())
    found, queue = {start: 0}, deque([start])
    while queue and found[board := queue.popleft()] < depth:
        for source in SOURCES:
            after = board
            while after := slid(after, width, *source):
                if after not in found:
                    found[after] = found[board] + 1
                    queue.append(after)
                if not multi:
                    break
    return found


def assert_labels(labels, boards, width, truth):
    assert labels.distance.tolist() == [truth.get(board, -1) for board in boards]
    assert labels.after.tolist() == [[truth.get(slid(b, width, *source), -1) for source in SOURCES] for b in boards]
    assert labels.proven.all()


@pytest.mark.parametrize("metric", ["single", "multi"])
@pytest.mark.parametrize(
    "goal", [[[1, 2, 3], [4, 5, 0]], [[5, 1], [0, 3], [2, 4]], [[1, 2, 0, 3]], [[1], [2], [0]], [[1, 1, 2], [2, 0, 3]]]
)
def test_every_small_board_matches_breadth_first_search(goal, metric):
    truth, boards = breadth_first(goal, metric == "multi"), sorted({*itertools.permutations(np.ravel(goal).tolist())})
    array = np.reshape(boards, (-1, *np.shape(goal)))
    texts = ["/".join(" ".join(map(str, row)) for row in board) for board in array]
    options = {"goal": goal, "metric": metric, "shape": np.shape(goal) if 1 in np.shape(goal) else None}
    for form in array, np.array(boards), texts:
        assert_labels(slide.label(form, **options), boards, len(goal[0]), truth)
        assert slide.distances(form, **options).tolist() == [truth.get(b, -1) for b in boards]


def test_every_8_puzzle_matches_breadth_first_search():
    boards = list(itertools.permutations(range(9)))
    assert_labels(slide.label(boards), boards, 3, breadth_first([[1, 2, 3], [4, 5, 6], [7, 8, 0]]))


def test_15_puzzles_match_breadth_first_search():
    truth = breadth_first(np.arange(16).reshape(4, 4), depth=12)
    boards = [board for board, distance in truth.items() if distance < 12] + [(0, 2, 1, *range(3, 16))]
    with slide.Solver(threads=1, memory="32MiB") as solver:
        assert_labels(solver.label(boards, goal="first"), boards, 4, truth)


def test_every_form_of_a_batch():
    boards = slide.scrambles(shape=(2, 4), count=30, seed=1)
    want = [solution.length for solution in slide.solve_many(boards)]
    for form in (
        *(boards.astype(dtype) for dtype in ("i1", ">i4", "u8", "f2", "f8", np.longdouble, object, str)),
        np.asfortranarray(boards),
        np.repeat(boards, 2, axis=2)[:, :, ::2],
        np.where(boards, boards, np.nan),
        np.where(boards, boards - 1.0, np.nan),
        np.where(boards, boards.astype(int), -1),
        np.ma.masked_equal(boards, 0),
        boards.tolist(),
        iter(boards),
        [slide.parse(board) for board in boards],
        pd.Series(str(slide.parse(board)) for board in boards),
        pd.Series(list(boards)),
    ):
        assert slide.distances(form).tolist() == want
    assert slide.distances(pd.DataFrame(boards.reshape(30, 8)), shape=(2, 4)).tolist() == want
    assert [s.length for s in slide.solve_many(pd.DataFrame(boards.reshape(30, 8)), shape=(2, 4))] == want
    assert slide.distances(np.where(boards, boards, 8), gap=8).tolist() == want
    assert slide.distances([EASY, [[1, 2], [0, 3]], slide.scramble(3, goal="snail", length=9)]).tolist() == [2, 1, 9]
    for empty in [], boards[:0], np.array([]):
        distance, after = slide.label(empty)
        assert (distance.shape, after.shape) == ((0,), (0, 4))


def test_boards_of_two_bytes_a_cell():
    boards = slide.scrambles(17, 3, length=(3, 5), seed=1)
    assert (boards.dtype, boards.max()) == (np.uint16, 288)
    assert slide.distances(boards).tolist() == [3, 4, 5]


@pytest.mark.parametrize("size", [3, 4])
@pytest.mark.parametrize("slip", [1, 256, -7, 0.5, math.inf])
def test_an_unreadable_board_is_named(size, slip):
    boards = np.tile(np.arange(size * size, dtype=type(slip)), (9000, 1))
    boards[8765, 3] = slip
    with pytest.raises(slide.InputError, match=r"^the board at index 8765: "):
        slide.label(boards)


def test_bad_batches_are_refused():
    with pytest.raises(slide.InputError, match="index 1: tile 24 appears twice"):
        slide.label([HARD, np.where(HARD == 23, 24, HARD)], time=math.inf)
    for one in EASY, HARD:
        with pytest.raises(TypeError, match="several boards"):
            slide.label(one)
    with pytest.raises(slide.InputError, match="index 1: None is not a board"):
        slide.label([EASY, None])
    with pytest.raises(slide.InputError, match="index 0"):
        slide.label(np.arange(6).reshape(1, 6))
    with pytest.raises(slide.InputError, match="index 0"):
        slide.label(np.arange(6).reshape(1, 2, 3), shape=(3, 2))
    with pytest.raises(slide.InputError, match="for tiles"):
        slide.blocks.label(["pennant"])
    with pytest.raises(slide.InputError, match="several gaps"):
        slide.label([[[1, 0], [0, 2]]], goal="1 2/0 0")
    assert slide.distances([[[1, 0], [0, 2]]], goal="1 2/0 0").tolist() == [1]


def test_what_is_unproven_is_marked():
    labels = slide.label([HARD, np.roll(np.arange(25), -1).reshape(5, 5)], time=0.2)
    assert labels.distance.tolist() == [slide.UNPROVEN, 0]
    assert labels.after.tolist() == [[-1, slide.UNPROVEN, -1, slide.UNPROVEN], [-1, 1, -1, 1]]
    assert labels.proven.tolist() == [False, True]
    assert slide.to_frame(labels).to_csv(index=False).split()[1:] == [",-1,,-1,", "0,-1,1,-1,1"]


def command(*args):
    lines = subprocess.check_output([sys.executable, "-m", "slide", "scramble", "-q", *args], text=True).splitlines()
    return [[[int(tile) for tile in row.split()] for row in line.split("/")] for line in lines]


@pytest.mark.parametrize(
    ("size", "count", "options", "flags"),
    [
        (4, 9000, {}, ""),
        ("5x2", 50, {"length": (3, 9), "goal": "snail"}, "--distance=3-9 --goal=snail"),
        (3, 50, {"length": range(5, 11), "unique": True, "metric": "multi"}, "--distance=5-10 --unique --metric=multi"),
        (3, 5, {"length": np.int64(20)}, "--distance=20"),
        (2, 12, {"unique": True}, "--unique"),
        (6, 5, {"walk": 30}, "--walk=30"),
        (3, 5, {"unsolvable": True}, "--unsolvable"),
    ],
)
def test_scrambles_are_the_commands(size, count, options, flags):
    want = command(f"{size}x{size}" if isinstance(size, int) else size, f"--count={count}", "--seed=7", *flags.split())
    assert slide.scrambles(size, count, seed=7, **options).tolist() == want


def test_a_scramble_does_not_depend_on_those_before_it():
    orders = [(12, "single", "last"), (31, "single", "last"), (12, "single", "last"), (12, "multi", "last")]
    for length, metric, goal in [*orders, (12, "multi", "first")]:
        board = slide.scramble(3, length=length, metric=metric, goal=goal, seed=1)
        want = command("3x3", f"--distance={length}", f"--metric={metric}", f"--goal={goal}", "--seed=1")
        assert [np.array(board).tolist()] == want


def test_excluded_boards(tmp_path):
    train = slide.scrambles(4, 150, length=8, unique=True, seed=1)
    np.savetxt(tmp_path / "train.txt", train.reshape(-1, 16), "%d")
    want = command("4x4", "--count=50", "--distance=8", "--unique", "--seed=1", f"--exclude={tmp_path}/train.txt")
    texts = (tmp_path / "train.txt").read_text().splitlines()
    for exclude in train, train.reshape(-1, 16) * 1.0, texts, map(slide.parse, train):
        assert slide.scrambles(4, 50, length=8, unique=True, seed=1, exclude=exclude).tolist() == want
    too_many_to_send = np.concatenate([slide.scrambles(4, 800_000, seed=2), train])
    with slide.Solver(memory="32MiB") as small:
        for solver, exclude in (slide, too_many_to_send), (small, too_many_to_send[-50_000:]):
            assert solver.scrambles(4, 50, length=8, unique=True, seed=1, exclude=exclude).tolist() == want


@pytest.mark.parametrize(
    ("size", "count", "options", "text"),
    [
        (2, 13, {"unique": True}, "these 12 boards"),
        (3, -1, {}, "negative"),
        (3, 1, {"length": 32}, "none is more than 31"),
        (3, 1, {"length": (9, 3)}, "smaller first"),
        (3, 1, {"length": (1, 2, 3)}, "two numbers"),
        (3, 1, {"length": range(2, 9, 2)}, "leaves none out"),
        (3, 1, {"length": 3, "walk": 3}, "only one"),
        ("3x2", 1, {"exclude": np.arange(6).reshape(1, 3, 2)}, "other boards"),
        (2, 1, {"exclude": [[[1, 1], [2, 0]]]}, "excluded board at index 0"),
        (None, 1, {"goal": "a b/c _"}, "only gaps and tiles numbered"),
        (None, 1, {"goal": "0 1/2 _"}, "only gaps and tiles numbered"),
    ],
)
def test_bad_orders_are_refused(size, count, options, text):
    with pytest.raises(slide.InputError, match=text):
        slide.scrambles(size, count, **options)


def test_any_number_of_scrambles_in_little_memory():
    with slide.Solver(memory="16MiB") as solver:
        assert solver.scrambles("5x3", 0).shape == (0, 3, 5)
        assert (solver.scrambles(10, 60_000).sum(axis=(1, 2)) == 4950).all()


UNREADABLE = [None, math.nan, pd.NA, "I give up", "\ud800", object(), {"a": 1}, "L" * 2_000_000, 10**5000]


@pytest.mark.parametrize(
    ("solver", "board", "right", "wrong"),
    [(slide, EASY, "The answer is: L U", "LL"), (slide.blocks, slide.Board("AB./...", "A 1 1", "free"), "A:DR", "A:R")],
)
def test_no_answer_raises(solver, board, right, wrong):
    answers = [right, solver.solve(board), wrong, "", *UNREADABLE]
    marks = list(solver.verify_many([board] * len(answers), answers))
    assert [mark.correct for mark in marks] == [True, True] + [False] * (len(answers) - 2)
    assert [mark.readable for mark in marks] == [True] * 4 + [False] * len(UNREADABLE)
    assert {mark.shortest for mark in marks} == {answers[1].length}


def test_the_askers_own_faults_do_raise():
    with pytest.raises(slide.InputError, match="index 1: tile 2 appears twice"):
        list(slide.verify_many([EASY, "1 2/2 0"], ["LU", None]))
    with pytest.raises(slide.InputError, match="read_as"):
        list(slide.verify_many([EASY], ["LU"], read_as="runes"))
    with pytest.raises(slide.InputError, match="too few answers"):
        list(slide.verify_many([EASY, EASY], ["LU"]))


def test_an_undecided_answer_is_not_called_right_or_wrong():
    (mark,) = slide.verify_many([HARD], ["140"], read_as="length", time=0.1)
    assert mark.correct is None
    assert not mark


def test_a_board_knows_itself():
    board = slide.parse([[1, 2, 3], [0, 4, 5]])
    assert np.array([board, board], dtype=float).tolist() == [[[1, 2, 3], [0, 4, 5]]] * 2
    assert (board.legal_moves, board.solved, board.play("LL").solved) == (("D", "L"), False, True)
    assert slide.parse("0 _/1 2").legal_moves == ("U", "R")
    assert set(slide.parse("1 0/0 2", goal="1 2/0 0").legal_moves) == {"r1c1D", "r1c1R", "r2c2U", "r2c2L"}
    tray = slide.blocks.parse("AB/.B", goal="A 1 0")
    assert np.array(tray).tolist() == [["A", "B"], [".", "B"]]
    assert (tray.legal_moves, tray.solved, tray.play("A:D").solved) == (("A:D",), False, True)


def test_results_make_a_tidy_frame():
    frame = slide.to_frame(slide.solve_many([EASY, "2 1/3 0"], return_errors=True))
    assert frame.loc[0, ["board", "goal", "moves", "length"]].tolist() == [EASY, "1 2 3/4 5 6/7 8 0", "LU", 2]
    assert (frame.length.dtype, frame.error.isna().tolist()) == ("Int64", [True, False])
    marks = slide.to_frame(slide.verify_many([EASY] * 3, ["LU", "L", None]))
    assert (marks.correct.sum(), marks.reached[1]) == (1, "1 2 3/4 5 0/7 8 6")
    for tidy in frame, marks, slide.to_frame([slide.blocks.solve("pennant")]), slide.to_frame([slide.check("2 1/3 0")]):
        assert tidy.map(pd.api.types.is_scalar).all(axis=None)
    assert slide.to_frame([]).empty


def test_the_recipe():
    outcome = doctest.testfile(str(Path(__file__).parents[2] / "docs/recipes.md"), False, encoding="utf-8")
    assert outcome.failed == 0 < outcome.attempted
