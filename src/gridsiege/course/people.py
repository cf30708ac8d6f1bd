"""Whose each file is, as far as its path tells.

A person's name is the part of a path that sets one solution of a problem apart from the others, for
as many problems as any part does. A week or a topic is the same for all of them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import PurePath

from gridsiege.course.files import Entry
from gridsiege.course.hints import JUDGE_WORDS, Hints, spaced
from gridsiege.spec.problem import Problem

_NO_NAME = re.compile(
    r"(?<![^\W\d])(?:src|main|solution|sol|java|python|py|cpp|algorithms?|algo|problems?|week|day"
    r"|gold|silver|test|study|문제|주차|번|풀이|역량 ?테스트|골드|실버|모의)(?![^\W\d])"
    r"|(?<!\S)(?:[a-z]\d?|\d{1,5})(?!\S)|(?<!\d)\d{4,5}(?!\d)"
)
_SECOND_TRY = re.compile(r"(?<=\D)[ _-]?(?:\d|\(.*\))$")
_HABIT = 3
"""So many problems make a way of naming files a habit."""


def people(work: Mapping[Entry, Problem], hints: Hints) -> dict[Entry, str]:
    names = {entry: _possible_names(entry, hints) for entry in work}
    merit = _merits(work, names)
    best = {entry: max(own, key=merit.__getitem__, default="") for entry, own in names.items()}
    solved = _problems_solved(best, work)
    by_source = defaultdict(list)
    for entry in work:
        by_source[_stem(entry.parts[0] if not entry.is_named else entry.parts[-1])].append(entry)
    spelling: dict[str, str] = {}
    found = {}
    for source, entries in by_source.items():
        nameless = [one for one in entries if merit[best[one]] <= 0]
        is_shared = 2 * len(nameless) <= len(entries)
        is_one_persons = not is_shared and len({work[one] for one in nameless}) >= _HABIT
        for entry in entries:
            name = best[entry]
            is_told = merit[name] > 0 or (is_shared and name and merit[name] == 0)
            # Among files without a name, a word in a few tells a second try from the first.
            is_remark = is_one_persons and solved[name] < _HABIT
            is_person = is_told and not is_remark
            found[entry] = spelling.setdefault(name, names[entry][name]) if is_person else source
    return _without_second_tries({entry: found[entry] for entry in work}, work)


def _merits(
    work: Mapping[Entry, Problem], names: Mapping[Entry, dict[str, str]]
) -> dict[str, float]:
    by_problem = defaultdict(list)
    for entry, problem in work.items():
        by_problem[problem].append(entry)
    merit: dict[str, float] = defaultdict(float)
    for entries in by_problem.values():
        for name, count in Counter(name for one in entries for name in names[one]).items():
            merit[name] += (1 if count < len(entries) else -(count > 1)) / count
    return merit


def _problems_solved(names: Mapping[Entry, str], work: Mapping[Entry, Problem]) -> Counter[str]:
    pairs = {(name, work[entry]) for entry, name in names.items()}
    return Counter(name for name, _problem in pairs)


def _without_second_tries(
    names: Mapping[Entry, str], work: Mapping[Entry, Problem]
) -> dict[Entry, str]:
    """`kim2` or `kim(dp)` is kim, if it stands for one problem alone and kim for several."""
    meant, solved = {}, _problems_solved(names, work)
    for name in solved:
        plain = _SECOND_TRY.sub("", name)
        is_try = solved[name] == 1 and solved[plain] >= _HABIT
        meant[name] = plain if is_try else name
    return {entry: meant[name] for entry, name in names.items()}


def _possible_names(entry: Entry, hints: Hints) -> dict[str, str]:
    """Outermost first, each with its spelling."""
    names: dict[str, str] = {}
    for part in map(_stem, entry.parts):
        rest = JUDGE_WORDS.sub(" ", hints.without_titles(whole := spaced(part)))
        while rest != (less := _NO_NAME.sub(" ", rest)):
            rest = less
        if name := "".join(rest.split()):
            is_whole = name == whole.replace(" ", "")
            names.setdefault(name, part if is_whole else " ".join(rest.split()))
    return names


def _stem(part: str) -> str:
    return PurePath(part).stem if re.search(r"\.[a-zA-Z+]{1,5}$", part) else part
