"""Place files by a roster. Where two people could be meant, a file is given to neither."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from gridsiege.base.language import _
from gridsiege.check.result import UNCLEAR, Person
from gridsiege.course.files import Entry
from gridsiege.course.labels import Reader, without_filler
from gridsiege.course.people import paths_of
from gridsiege.course.roster import Student
from gridsiege.spec.problem import Problem

_TELLING_ID_LENGTH = 4
"""A shorter number may be anything, so it counts only beside a name or as a whole label."""
_TRY_NUMBER = re.compile(r"(?<=\D)[ _(-]*\d\)?$")


class _Match(NamedTuple):
    students: list[Student]
    """All who could be meant."""
    is_sure: bool
    """There is one, and nothing in the path speaks against them."""
    has_id: bool = False


def enrolled(
    roster: Sequence[Student],
    guessed: Mapping[Entry, Person],
    entries: Collection[Entry],
    problems: Collection[Problem],
) -> tuple[dict[Entry, Person], list[Person]]:
    """Each file's person, and the people of the roster in its order."""
    matcher, paths = _Matcher(roster, Reader(problems)), paths_of(entries)
    matches = {one: matcher.match(one, paths[one], guessed.get(one)) for one in entries}
    matches |= _contested(matches, guessed)
    in_doubt = {who for one in matches.values() if not one.is_sure for who in one.students}
    listed = _as_people(roster, in_doubt)
    placed = {}
    for entry, match in matches.items():
        guess = guessed.get(entry)
        if match.is_sure:
            placed[entry] = listed[match.students[0]]
        elif match.students:
            text = _("This may be the work of {names}. Put the ID or a clearer name in its path.")
            names = _(" or ").join(listed[one].name for one in match.students)
            name = guess.name if guess else entry.parts[-1]
            placed[entry] = Person(
                f"{name} {UNCLEAR}", is_known=False, remark=text.format(names=names)
            )
        elif guess:
            placed[entry] = guess._replace(remark=_("Not on the roster."))
    return placed, list(listed.values())


class _Matcher:
    def __init__(self, roster: Sequence[Student], reader: Reader) -> None:
        self._roster, self._reader = roster, reader
        self._patterns = {student: _name_pattern(student.name) for student in roster}

    def match(self, entry: Entry, path: Sequence[str], guess: Person | None) -> _Match:
        """The outermost name counts. The folder that all share counts only if nothing else does,
        and if all in it is one person's: it may be named after the instructor."""
        found = self._in(path, guess)
        if found.students or not guess:
            return found
        return self._in([guess.name], guess)

    def _in(self, path: Sequence[str], guess: Person | None) -> _Match:
        texts = [self._reader.without_the_task(part) for part in path]
        named = next(filter(None, map(self._named_in, texts)), [])
        words = {word for text in texts for word in re.findall(r"[a-z0-9]+", text.lower())}
        words |= {number for text in texts for number in re.findall(r"\d+", text)}
        by_id = [one for one in self._roster if _has_telling_id(one, words, texts, guess)]
        plain = set(map(_plain, words)) - {""}
        both = [
            one for one in named if one in by_id or {_plain(one.id), _plain(one.serial)} & plain
        ]
        if len(both) == 1 and set(by_id) <= set(both):
            return _Match(both, True, True)
        if by_id and not named:
            return _Match(by_id, len(by_id) == 1, True)
        meant = list(dict.fromkeys([*(both or named), *by_id]))
        return _Match(meant, len(meant) == 1 and not _has_another_id(meant[0], words))

    def _named_in(self, text: str) -> list[Student]:
        """Not one whose name is only a part of another's there, as 김민 is of 김민수."""
        spans = {}
        for student, pattern in self._patterns.items():
            if found := next((one for one in pattern.finditer(text) if _stands_alone(one)), None):
                spans[student] = range(*found.span())
        return [
            student
            for student, span in spans.items()
            if not any(set(span) < set(other) for other in spans.values())
        ]


def _name_pattern(name: str) -> re.Pattern[str]:
    """With any separators, and the surname first or last."""
    words = re.findall(r"[^\W_]+", name)
    orders = words, words[-1:] + words[:-1], words[1:] + words[:1]
    return re.compile("|".join(r"[\W_]*".join("".join(order)) for order in orders), re.I)


def _stands_alone(found: re.Match[str]) -> bool:
    """What is glued to it is of another script, or is a word such as 수정 or 1반."""
    letters = "[a-z]" if found[0].isascii() else "[가-힣]"
    before = re.search(rf"(?<!\d){letters}*$", found.string[: found.start()], re.I)
    after = re.match(f"{letters}*", found.string[found.end() :], re.I)
    return not any(glued and without_filler(glued[0]) for glued in (before, after))


def _plain(word: str) -> str:
    """Excel drops the zeros that a number starts with."""
    return word.lower().lstrip("0")


def _has_telling_id(
    student: Student, words: set[str], texts: Iterable[str], guess: Person | None
) -> bool:
    if not student.id:
        return False
    if guess and _plain(guess.name) == _plain(student.id):
        return True
    if len(student.id) < _TELLING_ID_LENGTH:
        return False
    if student.id.isalnum():
        return _plain(student.id) in map(_plain, words)
    pattern = _name_pattern(student.id)
    return any(re.search(rf"(?<![^\W_])(?:{pattern.pattern})(?![^\W_])", t, re.I) for t in texts)


def _has_another_id(student: Student, words: set[str]) -> bool:
    length = max(len(student.id), 2)
    return student.id.isdecimal() and any(one.isdecimal() and len(one) == length for one in words)


def _contested(
    matches: Mapping[Entry, _Match], guessed: Mapping[Entry, Person]
) -> dict[Entry, _Match]:
    """`03_김민수` and `17_김민수` are two people, even where the roster knows of one."""
    claims: dict[Student, dict[Entry, str]] = defaultdict(dict)
    for entry, match in matches.items():
        if match.is_sure and (guess := guessed.get(entry)) and guess.is_known:
            student = match.students[0]
            claims[student][entry] = "" if match.has_id else _besides_the_name(guess, student)
    return {
        entry: matches[entry]._replace(is_sure=False)
        for marks in claims.values()
        if len(set(marks.values())) > 1
        for entry, mark in marks.items()
        if mark
    }


def _besides_the_name(guess: Person, student: Student) -> str:
    return without_filler(_name_pattern(student.name).sub(" ", _TRY_NUMBER.sub("", guess.name)))


def _as_people(roster: Sequence[Student], in_doubt: Collection[Student]) -> dict[Student, Person]:
    namesakes = Counter(student.name for student in roster)
    people = {}
    for student in roster:
        mark = student.id or _("line {number}").format(number=student.line)
        name = f"{student.name} ({mark})" if namesakes[student.name] > 1 else student.name
        people[student] = Person(name, student.id, may_have_handed_in=student in in_doubt)
    return people
