"""Shrinking an input whose format only a validator knows."""

import re
from random import Random

import pytest

from gridsiege.check.folder_inputs import FolderCorpus
from gridsiege.spec.folder import Solved
from gridsiege.spec.freeform.counts import rows_of, text_of
from gridsiege.spec.problem import Problem


class Validating:
    """Stands in for a folder, with a function for its validator."""

    has_validator = True

    def __init__(self, is_valid):
        self.is_valid, self.runs = is_valid, 0

    def clock(self):
        return self.runs / 1000

    def edited(self, text):
        self.runs += 1
        try:
            return Solved(text, "", True) if self.is_valid(text) else None
        except (ValueError, IndexError):
            return None


def corpus_with(is_valid):
    problem = Problem()
    problem.folder = Validating(is_valid)
    return FolderCorpus(problem)


def lines(text):
    return text.replace(" / ", "\n") + "\n"


def numbers(text):
    return [[int(word) for word in line.split(" ")] for line in text.splitlines()]


def is_list(text):
    (count,), values = numbers(text)
    return len(values) == count and min(values) > 0


def is_permutation(text):
    (count,), values = numbers(text)
    return sorted(values) == list(range(1, count + 1))


def is_square(text):
    (size,), *rows = numbers(text)
    return size > 0 and [len(row) for row in rows] == [size] * size


def is_board(text):
    head, *rows = text.splitlines()
    ((height, width),) = numbers(head)
    return len(rows) == height > 0 and all(re.fullmatch(f"[.#S]{{{width}}}", row) for row in rows)


def is_tree(text):
    (count,), *edges = numbers(text)
    joined = {1}
    for _round in edges:
        joined |= {end for a, b in edges if joined & {a, b} for end in (a, b)}
    return len(edges) == count - 1 and joined == set(range(1, count + 1))


def is_cases(text):
    (count,), *rest = numbers(text)
    for _case in range(count):
        (height,), rest = rest[0], rest[1:]
        if height < 1 or [len(row) for row in rest[:height]] != [2] * height:
            return False
        rest = rest[height:]
    return count > 0 and not rest


def is_ended_by_zero(text):
    return re.fullmatch(r"([a-z]+ [1-9]\d*\n)+end 0\n", text)


def is_asking_for_names(text):
    known, asked = (line.split(" ") for line in text.splitlines())
    return all(known) and set(asked) <= set(known)


def has_a_fork(text):
    ends = text.split()[1:]
    return any(ends.count(end) > 2 for end in ends)


@pytest.mark.parametrize(
    ("is_valid", "fails", "start", "smallest"),
    [
        (is_list, lambda t: max(numbers(t)[1]) > 700, "6 / 5 31 9000 2 64 8", "1 / 701"),
        (is_permutation, lambda t: t.split()[1] != "1", "6 / 4 6 1 3 5 2", "2 / 2 1"),
        (is_square, lambda t: "-" in t, "4 / 1 2 3 4 / 5 6 7 8 / 9 -8 7 6 / 5 4 3 2", "1 / -1"),
        (is_board, lambda t: "S#" in t, "3 5 / ##.#. / .#S## / #...#", "1 2 / S#"),
        (is_tree, has_a_fork, "7 / 3 6 / 6 1 / 7 6 / 2 7 / 5 3 / 4 5", "4 / 2 3 / 2 1 / 4 2"),
        (
            is_cases,
            lambda t: "-" in t,
            "3 / 2 / 1 2 / 3 4 / 3 / 5 6 / 7 -8 / 9 9 / 1 / 4 4",
            "1 / 1 / 0 -1",
        ),
        (is_ended_by_zero, lambda t: "z" in t, "ab 3 / lazy 70 / cd 9 / end 0", "z 1 / end 0"),
        (re.compile(r"([+*][1-9]\n)+\Z").match, lambda t: "*" in t, "+3 / *8 / +2", "*1"),
        (is_asking_for_names, lambda t: t.count("z") > 1, "ann liz bob / bob liz", "z / z"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_an_input_shrinks_with_the_counts_that_announce_it(is_valid, fails, start, smallest):
    corpus, text = corpus_with(is_valid), lines(start)
    while less := next((one for _place, one in corpus.smaller(text) if fails(one)), None):
        text = less
    assert text == lines(smallest)


def test_a_long_input_takes_few_runs_of_the_validator():
    corpus = corpus_with(is_list)
    text, place = f"5000\n{'7 ' * 3210}13{' 7' * 1789}\n", 0
    while found := next(
        (one for one in corpus.smaller(text, place) if "13" in one[1].split()[1:]), None
    ):
        place, text = found
    assert (text, corpus.folder.runs < 200) == ("1\n13\n", True)


def test_nearby_inputs_are_valid_and_may_be_larger():
    corpus, rng, start = corpus_with(is_board), Random(0), lines("2 3 / .#S / #..")
    near = {corpus.nearby(rng, start) for _draw in range(100)}
    assert len(near) > 10 and all(map(is_board, near))
    assert max(map(len, near)) > len(start) > min(map(len, near))


@pytest.mark.parametrize("text", ["\n", " a  b \n\n\tc\n", "0\n\n"])
def test_white_space_is_kept_exactly(text):
    assert text_of(rows_of(text)) == text
    assert all(len(less) <= len(text) for _place, less in corpus_with(bool).smaller(text))
