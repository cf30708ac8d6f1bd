"""Which problems someone may mean by a part of a name, or by a misspelt one."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher

from gridsiege import problems
from gridsiege.spec.problem import Problem

_SAME_AS = {"백준": "boj", "baekjoon": "boj", "번": "", "문제": ""}
_SHORTEST_START = 3
"""Fewer Latin letters than this begin too many words to mean one."""
_NEAR = 0.7
"""The likeness of a name of two syllables to itself with one syllable wrong."""
_MOST_NEAREST = 3


def fitting(text: str) -> list[Problem]:
    """Those in whose name, title, judge or number each word of the text is found."""
    words = [word for one in _words(text) if (word := _SAME_AS.get(one, one))]
    return [
        problem
        for problem in (problems.everything() if words else ())
        if any(all(_is_in(word, name) for word in words) for name in _names(problem))
        and not _is_its_prequel(words, problem)
    ]


def _is_its_prequel(words: list[str], problem: Problem) -> bool:
    """A sequel's title without its number names another problem, which has other answers."""
    for *title, number in map(_words, problems.titles(problem)):
        if number.isdecimal() and int(number) > 1 and "".join(title) == "".join(words):
            return True
    return False


def nearest(text: str) -> list[Problem]:
    """The most alike first. Hangul is compared letter by letter, not syllable by syllable."""
    if text.isdecimal():  # a number that is nearly the same is of an unrelated problem
        return []
    wanted = unicodedata.normalize("NFD", "".join(_words(text)))
    likeness = {
        problem: max(SequenceMatcher(None, wanted, part).ratio() for part in _parts(problem))
        for problem in problems.everything()
    }
    near = [problem for problem in likeness if likeness[problem] >= _NEAR]
    return sorted(near, key=lambda problem: -likeness[problem])[:_MOST_NEAREST]


def _words(text: str) -> list[str]:
    return re.findall(r"[0-9]+|[a-z]+|[^\W0-9a-z_]+", unicodedata.normalize("NFC", text).casefold())


def _names(problem: Problem) -> list[list[str]]:
    """The words of each of its names, with those of its judge and number."""
    names = problem.name, *problems.titles(problem)
    return [_words(f"{name} {problem.judge.label}") for name in names]


def _is_in(word: str, name: list[str]) -> bool:
    if not word.isascii():  # people space Korean titles as they like
        return word in "".join(name)
    if word.isdecimal() or len(word) < _SHORTEST_START:
        return word in name
    return any("".join(name[start:]).startswith(word) for start in range(len(name)))


def _parts(problem: Problem) -> Iterator[str]:
    """Each run of words in each of its names."""
    for words in map(_words, [problem.name, *problems.titles(problem)]):
        for end in range(1, len(words) + 1):
            for start in range(end):
                yield unicodedata.normalize("NFD", "".join(words[start:end]))
