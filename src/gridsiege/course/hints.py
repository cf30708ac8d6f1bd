"""Which problem a file's path or opening comment speaks of.

Numbers are shared between judges and pass for dates, and titles have sequels. So only a firm hint
is enough to judge by; any other must be borne out by the program's answers.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gridsiege.base import judges
from gridsiege.base.language import _
from gridsiege.course.files import Entry
from gridsiege.problems import is_common_title, titles
from gridsiege.programs.source import Source, text_of
from gridsiege.spec.problem import Problem

_NUMBER = re.compile(r"(?<!\d)[1-9]\d{3,4}(?!\d)")
_PRINTS_A_TAG = re.compile(r"""(["'])(?:\\n)?#(?:\1|[ {%])""")
_COMMENTS = "comment", "line_comment", "block_comment"
_OPENING_LINES = 25
_LEAST_OWN_LETTERS = 3
_AROUND_A_HEADING = re.compile(
    r"\b(?:문제|제목|번|풀이|모의|sw|역량 ?테스트|problem|title|solution|main|https?|www|net)\b"
)


class Hint(NamedTuple):
    """The problems that a file seems to be for, and whether that is enough to judge it by."""

    problems: list[Problem]
    is_firm: bool
    place: str
    """Where it stands, in words."""


class Mention(NamedTuple):
    """A problem whose number or title occurs in a text."""

    problem: Problem
    by_number: bool
    title: str


def spaced(text: str) -> str:
    """In lower case, with a space wherever a word of a file's name ends."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", text)
    return re.sub(r"[\W_]+", " ", text).lower().strip()


def _word(pattern: str) -> str:
    return rf"(?<![a-z])(?:{pattern})(?![a-z])"


JUDGE_WORDS = re.compile(_word("|".join(judges.NICKNAMES)))


class Hints:
    """Finds these problems' numbers and titles in paths and opening comments."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        self._titles = {problem: _title_pattern(problem) for problem in problems}

    def of(self, entry: Entry, source: Source | None) -> Hint | None:
        """The hint in the innermost part of the path, or else in the source's opening lines."""
        for depth, part in enumerate(reversed(entry.parts)):
            if mentions := self._in(part):
                inner = " ".join(entry.parts[len(entry.parts) - depth - 1 :])
                is_firm = len(mentions) == 1 and _is_firm(mentions[0], inner, entry, source)
                place = _("“{name}” in its path").format(name=part)
                return Hint([one.problem for one in mentions], is_firm, place)
        opening = _opening(source) if source and not number_in(entry) else ""
        if mentions := self._in(opening):
            first = mentions[0]
            is_titled = first.by_number and bool(first.title)
            fits = is_for_its_judge(first.problem, entry, source)
            is_clear = is_titled or (fits and self._is_a_heading(first, opening))
            is_firm = len(mentions) == 1 and is_clear
            return Hint([one.problem for one in mentions], is_firm, _("its opening lines"))
        return None

    def _is_a_heading(self, mention: Mention, opening: str) -> bool:
        """Whether a line only names the problem. A mention in a sentence may be a comparison."""
        judge, text = mention.problem.judge, spaced(opening)
        if any(one != str(judge.number) and not _is_year(one) for one in _NUMBER.findall(text)):
            return False
        if _judges_in(text) - {judge.site.nicknames}:
            return False
        for line in map(spaced, opening.splitlines()):
            rest = line
            for title in self._titles.values():
                rest = title.sub(" ", rest)
            rest = rest.replace(str(judge.number), " ")
            if not _AROUND_A_HEADING.sub(" ", JUDGE_WORDS.sub(" ", rest)).strip():
                for one in self._in(line):
                    is_qualified = one.by_number and JUDGE_WORDS.search(line)
                    if is_qualified or _is_distinct(one.title) or one.problem.file:
                        return True
        return False

    def _in(self, text: str) -> list[Mention]:
        text, mentions = spaced(text), []
        numbers = set(map(int, _NUMBER.findall(text)))
        for problem, pattern in self._titles.items():
            found, by_number = pattern.search(text), problem.judge.number in numbers
            is_sequel = found and re.match(r" ?\d(?!\d)", text[found.end() :])
            # A long number beside one of our titles is that of a problem with a similar title.
            is_anothers = not problem.file and max(numbers, default=0) >= 10_000
            if by_number or (found and not is_sequel and not is_anothers):
                mentions.append(Mention(problem, by_number, found[0] if found else ""))
        numbered = [one for one in mentions if one.by_number]
        return numbered or [one for one in mentions if one.problem.file] or mentions


def number_in(entry: Entry) -> str | None:
    """A number that may be a problem's, in the file's name or its folder's."""
    numbers = _NUMBER.findall(" ".join(entry.parts[1:][-2:] or entry.parts))
    return next((one for one in reversed(numbers) if not _is_year(one)), None)


def _is_year(number: str) -> bool:
    return 2015 <= int(number) <= 2035


def _judges_in(text: str) -> set[str]:
    return {one for one in judges.NICKNAMES if re.search(_word(one), text)}


def is_for_its_judge(problem: Problem, entry: Entry, source: Source | None) -> bool:
    """Whether path and source fit the problem's judge, as BOJ also has all SWEA's numbers."""
    site = problem.judge.site
    for part in map(spaced, reversed(entry.parts)):
        if named := _judges_in(part):
            if site.is_known and site.nicknames not in named:
                return False
            break
    return not problem.judge.tagged or not source or bool(_PRINTS_A_TAG.search(source.text))


def _is_firm(mention: Mention, inner: str, entry: Entry, source: Source | None) -> bool:
    """Whether a mention is enough to judge by. `inner` is the path from the mention on."""
    problem, title = mention.problem, mention.title
    if mention.by_number and title and inner == entry.parts[-1]:
        return True
    other_numbers = set(map(int, _NUMBER.findall(inner))) - {problem.judge.number}
    if problem.file and not problem.judge.number:
        other_numbers.clear()  # it has no number, so any is a student's or an upload's
    judge_and_number = rf"{_word(problem.judge.site.nicknames)} ?{problem.judge.number}(?!\d)"
    if re.search(judge_and_number, spaced(entry.parts[-1])):
        other_numbers.clear()  # beside boj17070, another number is a student's or an upload's
    # A folder's number may be a year and a month, such as 2112.
    is_own_number = mention.by_number and (
        (problem.judge.number or 0) >= 10_000
        or str(problem.judge.number) in entry.parts[-1]
        or not re.fullmatch(r"[12]\d(0[1-9]|1[0-2])", str(problem.judge.number))
    )
    is_title_enough = _is_distinct(title) or _is_users_own_title(mention, inner)
    is_clear = (is_own_number or is_title_enough) and not other_numbers
    return is_clear and is_for_its_judge(problem, entry, source)


def _is_users_own_title(mention: Mention, inner: str) -> bool:
    """A user who adds a problem expects files of its name. One such as "a" must stand alone."""
    if not (mention.problem.file and mention.title):
        return False
    is_long = len(mention.title) >= (_LEAST_OWN_LETTERS if mention.title.isascii() else 2)
    return is_long or mention.title in (spaced(one.partition(".")[0]) for one in inner.split())


def _is_distinct(title: str) -> bool:
    is_long = " " in title if title.isascii() else len(title.replace(" ", "")) >= 4
    return is_long and not is_common_title(title)


def _title_pattern(problem: Problem) -> re.Pattern[str]:
    names = {spaced(title).replace(" ", "") for title in (problem.name, *titles(problem))}
    longest_first = sorted(filter(None, names), key=lambda name: (-len(name), name))
    return re.compile(_word("|".join(map(_spelled, longest_first))))


def _spelled(title: str) -> str:
    """A pattern that allows any spacing. A title's digit is no part of a longer number."""
    before, after = r"(?<!\d)" * title[0].isdecimal(), r"(?!\d)" * title[-1].isdecimal()
    return before + " ?".join(map(re.escape, title)) + after


def _opening(source: Source) -> str:
    """A source's first comments, a docstring, and Java's package and class names."""
    kinds = *_COMMENTS, "package_declaration"
    early = [one for one in source.nodes(*kinds) if one.start_point.row < _OPENING_LINES]
    first = source.tree.root_node.named_children[:1]
    early += [one for one in first if text_of(one).startswith(('"""', "'''"))]
    names = (one.child_by_field_name("name") for one in source.nodes("class_declaration"))
    return "\n".join(map(text_of, (*early, *names)))[:2000]
