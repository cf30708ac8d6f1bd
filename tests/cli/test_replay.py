import os
import subprocess

import pytest
from support import COMMAND, ENVIRONMENT, gridsiege, needs_posix, read_until

BRICKS = "2\n1 2 1\n1 1\n2 3 3\n1 0 0\n1 2 0\n2 1 1\n"
CASTLE = "3 4 1\n1 0 0 0\n0 0 0 1\n0 1 1 0\n"


def test_plain_boards():
    done = gridsiege("replay", "bricks", "--case", "2", "--moves", "1,2", "--plain", stdin=BRICKS)
    assert done.stdout == "0 0 0\n1 0 0\n2 0 1\n\n0 0 0\n1 0 0\n2 0 0\n"
    done = gridsiege("replay", "castle", "--moves", "2,0,1", "--plain", stdin=CASTLE)
    assert done.stdout.startswith("0 0 0 0\n1 0 0 0\n0 0 0 1\n\n0 0 0 0\n0 0 0 0\n1 0 0 0\n")


def test_a_pipe_gets_every_step_in_ascii():
    text = gridsiege("replay", "castle", stdin=CASTLE).stdout
    assert text.isascii() and "\x1b" not in text
    assert "The archers stand" in text and "Enemies killed: 3" in text


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        ("castle --moves 0,1,4", CASTLE, "no column 4"),
        ("castle --moves 0,1,1", CASTLE, "3 different columns"),
        ("castle --moves a", CASTLE, "expected columns"),
        ("bricks --moves 0,1", BRICKS, "1, not 2"),
        ("bricks --case 3", BRICKS, "no case 3"),
        ("bricks --mistake nothing", "", "no-blast"),
        ("castle --mistake kills-at-once --archers 5", "", "5 archers do not fit"),
        ("chef --plain", "", "--plain does not apply"),
        ("castle", "1 33 1\n" + "0 " * 33, "limit is 32"),
    ],
)
def test_refusals(arguments, stdin, cause):
    done = gridsiege("replay", *arguments.split(), stdin=stdin)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


@needs_posix("openpty")
@pytest.mark.parametrize("no_colour", ["", "1"])
def test_keys_step_on_a_terminal(no_colour):
    terminal, theirs = os.openpty()
    command = [*COMMAND, "replay", "castle", "--mistake", "shoots-behind-wall"]
    environment = ENVIRONMENT | {"TERM": "xterm", "NO_COLOR": no_colour}

    def screen_after(keys):
        os.write(terminal, keys)
        return read_until(terminal, b"q quits")

    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment) as process:
        opening = screen_after(b"")
        assert b"They part here" in opening and (b"\x1b[1m" in opening) != bool(no_colour)
        assert b"The archers stand" in screen_after(b"\x1b[H")
        assert b"Turn 1" in screen_after(b"\x1b[C")
        os.write(terminal, b"q")
        read_until(terminal, b"\x1b[?1049l")
    assert process.returncode == 0
