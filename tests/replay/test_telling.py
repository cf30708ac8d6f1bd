"""What the replays say: enough for a student to follow each step to the answer."""

import re
from itertools import pairwise
from random import Random

import pytest
from support import SHARED, needs_shared

from gridsiege.cli.inputs import read_input
from gridsiege.problems import NUMBERS, load
from gridsiege.replay.intake import pieces_of
from gridsiege.replay.reasons import reason
from gridsiege.replay.terminal import draw
from gridsiege.spec import Size
from gridsiege.spec.derived import answer_of
from gridsiege.spec.reading import written_cases
from gridsiege.spec.sampling import random_case


def story_for(name, text=None):
    problem = load(name)
    return reason(problem, written_cases(problem, text or problem.example)[-1])


def frames_for(name, text=None):
    return [frame for (frame,) in story_for(name, text).steps]


@pytest.mark.parametrize("name", NUMBERS)
@pytest.mark.parametrize("count", [3, pytest.param(60, marks=pytest.mark.thorough)])
def test_every_step_is_told_and_the_last_figure_is_the_answer(name, count):
    problem, rng = load(name), Random(1)
    drawn = [random_case(problem, rng, Size.SMALL if n % 3 else Size.TINY) for n in range(count)]
    for case in *written_cases(problem, problem.example), *drawn:
        frames = [frame for (frame,) in reason(problem, case).steps]
        for frame in frames:
            assert frame.caption.endswith(".") or frame is frames[-1], frame.caption
            assert frame.caption and not re.search("[{}]", " ".join([frame.caption, *frame.lines]))
            assert frame.tiles or frame.lines or frame.size or frame is frames[-1]
        assert all(one != other for one, other in pairwise(frames))
        answer, score = answer_of(problem, case).split(), frames[-1].score
        # Of an answer with several numbers, the first or the last may stand for it.
        figure = [] if score is None else str(score).replace(",", "").split()
        assert figure in (answer, answer[:1], answer[-1:])


@pytest.mark.parametrize("name", NUMBERS)
def test_every_example_plays(name):
    pictures = [(one.tiles, one.lines, one.arrows, one.links) for one in frames_for(name)]
    assert len(pictures) > 1 and any(one != pictures[0] for one in pictures)


BUILT_UP = """parentheses pipe-push paper-cover gerrymander gerrymander-2 bridges core-wiring trail
    pool-passes dessert-tour honey home-security operators insert-operators chef start-link
    proctors"""


@pytest.mark.parametrize("name", BUILT_UP.split())
def test_a_best_answer_is_built_up_in_a_few_dozen_steps(name):
    problem = load(name)
    cases = [written_cases(problem, text)[-1] for text in problem.traps.values()]
    for case in *cases, random_case(problem, Random(0), Size.HEAVY):
        assert 1 < len(list(problem.steps(case))) <= 36


def test_pipe_push_says_why_ways_are_lost():
    captions = [one.caption for one in frames_for("pipe-push", "3 / 0 0 1 / 0 0 0 / 0 0 0")]
    assert captions[1].startswith("Ways to (2, 2): 0") and "90 degrees" in captions[1]
    assert captions[2].startswith("Ways to (2, 3): 0") and "A wall blocks" in captions[2]


def test_a_bridge_between_joined_islands_is_shown_and_not_built():
    rows = "1 0 0 1 0 0 0 1" + " / 0 0 0 0 0 0 0 0" * 2 + " / 1 0 0 1 0 0 0 0"
    frames = frames_for("bridges", f"4 8 / {rows}")
    assert [one.score for one in frames] == [0, 0, 2, 4, 6, 6, 9, 9]
    assert "not needed" in frames[5].caption


def test_a_room_s_situation_is_named_where_that_room_is_counted():
    (frame,) = (one for one in frames_for("proctors") if "exact-multiple" in one.situations)
    assert frame.caption == "Room 3: the assistants are exactly 6 / 3 = 2."


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("lab-spread", "4 1 / 2 1 0 0 / 1 1 0 0 / 0 0 0 0 / 0 0 0 0"),
        ("taxi", "2 1 1 / 0 0 / 0 0 / 1 1 / 2 2 1 1"),
        ("marble-escape", "3 5 / ##### / #RBO# / #####"),
    ],
)
def test_the_last_figure_is_minus_one_where_the_answer_is(name, text):
    assert frames_for(name, text)[-1].score == -1


def test_microbes_tells_what_befalls_each_colony():
    hour = frames_for("microbes")[1]
    assert hour.lines == (
        "(2, 2): 9 + 6 + 4 = 19, going up",
        "(3, 4): 1 is halved to 0, and dies out",
        "(0, 1): 7 is halved to 3",
    )
    assert [hour.tiles[cell].mark for cell in ((2, 2), (3, 4), (0, 1))] == ["chosen", "gone", "hit"]
    assert {start for start, end in hour.arrows if end == (2, 2)} == {(1, 2), (2, 1), (3, 2)}


def test_pinball_names_its_start_and_every_point():
    frames = frames_for("pinball")
    assert frames[0].caption == "A best start: (4, 2), going right."
    assert frames[0].arrows == (((4, 2), (4, 3)),)
    for before, frame in pairwise(frames):
        assert frame.score - before.score == ("scores a point" in frame.caption)


def test_a_pinball_is_shown_where_it_leaves_a_wormhole():
    problem, rng = load("pinball"), Random(0)
    cases = (random_case(problem, rng, Size.SMALL) for _try in range(200))
    frame = next(f for case in cases for f in problem.steps(case) if "wormhole" in f.caption)
    (ball,) = (cell for cell, tile in frame.tiles.items() if tile.mark == "hit")
    assert f"at {frame.arrows[0][-1]}, and leaves its twin at {ball}" in frame.caption


def test_baseball_names_who_scores_each_run():
    frames = frames_for("baseball")
    assert frames[4].caption.endswith("for a run each: 3, 5, 1.")
    for before, frame in pairwise(frames):
        players = frame.caption.partition("for a run each:")[2]
        assert frame.score - before.score == len(re.findall(r"\d", players))


@pytest.mark.parametrize("name", ["runway", "ramps"])
def test_a_column_is_drawn_as_a_column(name):
    frames = frames_for(name)
    for frame in frames[:-1]:
        kind, index = re.match(r"(\w+) (\d+): (?:passable|not.*, as)", frame.caption).groups()
        marked = [cell for cell, tile in frame.tiles.items() if tile.mark or tile.ground]
        assert [cell[kind == "Column"] for cell in marked] == [int(index)] * 6


def test_lunch_stairs_names_someone_in_every_minute():
    *minutes, last = frames_for("lunch-stairs")
    assert all(re.search(r": [A-E]\b", frame.caption) for frame in minutes)
    assert minutes[5].caption == "Minute 5. Still going down: D, E." and last.score == 6


def test_bridges_that_cross_are_both_whole():
    story = story_for("bridges", "5 5 / 0 0 1 1 1 / 0 0 0 0 1 / 1 0 0 0 1 / 0 0 0 0 0 / 0 0 1 0 0")
    tiles = story.steps[-1][0].tiles
    signs = {cell: piece.sign for cell, tile in tiles.items() for piece in pieces_of(tile)}
    assert signs == {(1, 2): "|", (3, 2): "|", (2, 1): "-", (2, 3): "-", (2, 2): "+"}


def assert_a_steady_view_of_living_cells(story):
    screens = [draw(story, n, 79, 20).plain.splitlines() for n in range(len(story.steps))]
    assert re.search(r"[o*]\d", "".join(screens[-1][2:-2]))
    views = [(screen[1], re.match(r" *-?\d+", screen[2])[0]) for screen in screens]
    assert sum(one != other for one, other in pairwise(views)) <= len(views) // 5


def test_stem_cells_stay_in_a_steady_view():
    assert_a_steady_view_of_living_cells(story_for("stem-cells", "2 2 61 / 1 0 / 0 3"))


@needs_shared
@pytest.mark.thorough
def test_stem_cells_of_the_largest_sample_stay_in_a_steady_view():
    problem = load("stem-cells")
    cases = list(read_input(problem, str(SHARED / "samples" / "5653" / "sample1.in")).cases)
    assert_a_steady_view_of_living_cells(reason(problem, cases[4]))
