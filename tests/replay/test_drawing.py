import re
from itertools import count
from random import Random

import pytest
from rich.cells import cell_len

from gridsiege.base import language
from gridsiege.base.errors import InputError
from gridsiege.cli.stepper import screen
from gridsiege.problems import NUMBERS, load
from gridsiege.replay.reasons import MOST_STEPS, reason, story_of
from gridsiege.replay.terminal import draw, legend
from gridsiege.reports import page
from gridsiege.reports.blocks import Picture
from gridsiege.spec import Frame, Piece, Size, Tile
from gridsiege.spec.derived import answer_of
from gridsiege.spec.reading import written_cases
from gridsiege.spec.sampling import random_case

ROBOT = Piece("robot", "R", "circle")


@pytest.fixture(params=language.LANGUAGES)
def in_each_language(request):
    language.use(request.param)
    yield
    language.use("en")


def lines_at_80_by_24(story, index):
    signs = legend(story, range(len(story.steps)), 79)
    lines = screen(story, index, signs, (0, 0), 79, 23).plain.splitlines()
    assert len(lines) <= 23 and max(map(cell_len, lines)) <= 79, "\n".join(lines)
    return lines


@pytest.mark.parametrize("name", NUMBERS)
@pytest.mark.parametrize(
    "in_each_language", [pytest.param("en", marks=pytest.mark.thorough), "ko"], indirect=True
)
def test_every_problem_gives_its_answer_and_fits(name, in_each_language):
    problem, rng = load(name), Random(0)
    cases = [random_case(problem, rng, size) for size in (Size.TINY, Size.SMALL, Size.HEAVY)]
    for case in *written_cases(problem, problem.example), *cases:
        story = reason(problem, case)
        last = len(story.steps) - 1
        # Of a long answer, the end is enough.
        said = re.findall(r"-?\w+", story.steps[last][0].caption, re.ASCII)
        assert set(answer_of(problem, case).split()[-2:]) <= set(said)
        for index in {0, last // 2, last}:
            lines_at_80_by_24(story, index)
    assert len(page.render("", [Picture(story, ())])) < 1_000_000


@pytest.mark.usefixtures("in_each_language")
def test_both_of_the_largest_boards_stay_in_view():
    game = load("castle")
    cases = written_cases(game, "15 15 3" + " / 000000000000000" * 14 + " / 010000111000010")
    story = game.replayer.both_games(
        cases, game.catalogue.mistakes[0].variants[:1], moves=(0, 7, 14)
    )
    for index in 0, story.parting.step:
        (wall,) = (line for line in lines_at_80_by_24(story, index) if "=====" in line)
        assert wall.count("^") == 6


def test_a_small_board():
    tiles = {(0, 1): Tile(ground=Piece("lava", "~")), (2, 2): Tile(7, mark="chosen")}
    tiles[2, 0] = Tile(piece=ROBOT)
    frame = Frame("Here.", tiles, (3, 3), [[(0, 0), (2, 0)]], score=4, marks={"chosen": "prize"})
    story = story_of([frame], "Steps")
    assert [line.rstrip() for line in draw(story, 0, 80).plain.splitlines()] == [
        "Steps: 4",
        "    0   1   2",
        " 0  | ~~~~  .",
        " 1  |   .   .",
        " 2  R   .  {7}",
        "Here.",
    ]
    assert legend(story, [0], 80)[0].plain == "R robot   ~ lava   { } prize"


def test_the_view_of_a_large_board_follows_what_moves():
    frames = (Frame("", {(n, n): Tile(piece=ROBOT)}, (100, 100)) for n in range(100))
    lines = lines_at_80_by_24(story_of(frames), 70)
    assert any(line.startswith("70") and "R" in line for line in lines)
    assert any("of 100 rows" in line for line in lines)


def test_a_frame_is_copied_when_it_is_yielded():
    def frames():
        tiles = {}
        for n in range(2):
            tiles[0, n] = Tile(n)
            yield Frame("", tiles)

    assert [len(frame.tiles) for (frame,) in story_of(frames()).steps] == [1, 2]


def test_a_long_run_keeps_its_start_and_its_end():
    story = story_of(Frame(str(n)) for n in range(5000))
    assert [frame.caption for (frame,) in story.steps[-2:]] == [str(MOST_STEPS - 1), "4999"]
    assert "5,000 steps" in story.notes[0]
    assert "only its first" in story_of(Frame("") for _ in count()).notes[0]


@pytest.mark.parametrize(
    ("frame", "field"),
    [
        ("text", "steps"),
        (Frame("", {(0, 0): 1}), "tiles"),
        (Frame("", {(0, 0): Tile(mark="bold")}), "mark"),
        (Frame("", {(0, 0): Tile(piece=ROBOT._replace(colour="pink"))}), "colour"),
        (Frame("", {(0, 0): Tile(piece=ROBOT._replace(shape="star"))}), "shape"),
        (Frame("", {(0, 0): Tile(piece=ROBOT._replace(sign="로봇"))}), "sign"),
        (Frame("", size=5), "size"),
        (Frame("", arrows=[(0, 0), (1, 1)]), "arrows"),
        (Frame("", lines="one line"), "lines"),
        (Frame("", marks={"bold": "x"}), "marks"),
    ],
)
def test_what_cannot_be_drawn_is_named(frame, field):
    with pytest.raises(InputError, match=f"“{field}” is given"):
        story_of([frame])
