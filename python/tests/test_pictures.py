import subprocess
import sys

import pytest

import slide


def drawn(path, *arguments):
    subprocess.run([sys.executable, "-m", "slide", *arguments, "--cell", "40", "-o", path], check=True)
    return path


def test_a_picture_of_either_kind_is_read(tmp_path):
    tiles = drawn(tmp_path / "tiles.png", "draw", "8 6 7/2 5 4/3 0 1")
    cars = drawn(tmp_path / "cars.png", "blocks", "draw", "rush-hour-hardest")
    assert slide.solve(slide.read_picture(str(tiles))).length == 31
    assert slide.solve(slide.read_picture(cars.read_bytes())).length == 51
    assert slide.blocks.read_picture(cars).rules == "rush-hour"
    assert slide.read_picture(tiles, goal="first").goal == "0 1 2/3 4 5/6 7 8"
    with pytest.raises(slide.InputError, match="a puzzle of tiles"):
        slide.blocks.read_picture(tiles)


def test_an_image_that_can_save_itself_is_read(tmp_path):
    class Image:
        def save(self, file, format):
            assert format == "PNG"
            file.write(drawn(tmp_path / "tiles.png", "draw", "1 2 3/4 0 5/7 8 6").read_bytes())

    assert slide.read_picture(Image()).text == "1 2 3/4 0 5/7 8 6"


def test_a_doubt_raises_with_the_guess(tmp_path):
    board = "BB..C./....C./AA..C./....D./....D./.EE.D."
    with pytest.raises(slide.UnsureError, match="row 3 column 1") as raised:
        slide.read_picture(drawn(tmp_path / "stuck.png", "blocks", "draw", board))
    assert (raised.value.guess.text, raised.value.cells) == (board, ((2, 0), (2, 1)))


@pytest.mark.parametrize("picture", [b"words", [[1, 2], [3, 0]]])
def test_what_is_no_picture_is_refused(picture):
    with pytest.raises(slide.InputError, match="picture"):
        slide.read_picture(picture)
