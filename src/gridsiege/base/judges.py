"""Each online judge's own rules, as data: what it calls things, and what it refuses."""

from collections.abc import Mapping
from typing import NamedTuple


class Allowance(NamedTuple):
    """What a language gets in place of a stated limit."""

    times: int = 1
    plus: int = 0


class Site(NamedTuple):
    """An online judge, with the rules that all its problems share."""

    name: str
    nicknames: str = ""
    """A pattern for what people call it in a path."""
    address: str = ""
    """Of a problem's page, with {number} for its number."""
    java_class: str = ""
    defines: tuple[str, ...] = ()
    """Macros and Java properties that it sets."""
    newest_java: int | None = None
    cpp_standards: tuple[int, ...] = (17, 14, 20, 23)
    """Those that it offers, the usual one first."""
    newest_python: tuple[int, int] | None = None
    has_pypy: bool = False
    python_is_pypy: bool = False
    """It has no CPython: what it calls Python is PyPy."""
    refused_modules: tuple[str, ...] = ()
    refused_calls: tuple[str, ...] = ()
    """Python's built-in functions that a program may not use."""
    stack_megabytes: int | None = None
    """Where it states a smaller stack than programs get here."""
    extra_seconds: Mapping[str, Allowance] = {}
    extra_megabytes: Mapping[str, Allowance] = {}

    @property
    def is_known(self) -> bool:
        return bool(self.name)

    def megabytes_for(self, language: str, megabytes: int) -> int:
        language = "python" if language == "pypy" else language
        times, plus = self.extra_megabytes.get(language, Allowance())
        return megabytes * times + plus


BOJ = Site(
    "BOJ",
    nicknames=r"boj|bj|b[ae]{1,2}c?k ?j[ou]{1,2}n|acmicpc|백준",
    address="https://www.acmicpc.net/problem/{number}",
    java_class="Main",
    defines=("ONLINE_JUDGE", "BOJ"),
    newest_java=15,
    has_pypy=True,
    extra_seconds={"java": Allowance(2, 1), "python": Allowance(3, 2), "pypy": Allowance(3, 2)},
    extra_megabytes={"java": Allowance(2, 16), "python": Allowance(2, 32)},
)
SWEA = Site(
    "SWEA",
    nicknames=r"sw ?ea|sw ?expert\w*|sw ?academy|sw|모의",
    # A problem's own page goes by an ID that is not its number, so this is the search.
    address="https://swexpertacademy.com/main/code/problem/problemList.do?problemTitle={number}",
    java_class="Solution",
    newest_java=8,
    cpp_standards=(14,),
    newest_python=(3, 7),
    has_pypy=True,
    python_is_pypy=True,
    refused_modules=("sys", "os"),
    refused_calls=("open", "eval"),
    stack_megabytes=1,
)
OTHER_NICKNAMES = r"programmers|프로그래머스|jungol|정올|code ?tree|코드트리|leetcode|codeup"
"""Judges whose problems are none of ours, whatever their numbers."""
UNKNOWN = Site("")
"""For a user's own problem. It refuses nothing."""

NICKNAMES = BOJ.nicknames, SWEA.nicknames, OTHER_NICKNAMES
"""A pattern for each of our two judges, and one for all others."""
