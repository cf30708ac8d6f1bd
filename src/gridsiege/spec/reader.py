"""Hands a format's parts their words, and passes over the text around the data."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from gridsiege.base.errors import IncompleteInput, InputError
from gridsiege.base.language import _
from gridsiege.base.text import shorten
from gridsiege.spec.domains import Domain
from gridsiege.spec.formula import Formula
from gridsiege.spec.lines import DataTest, Lines, TypedLine, is_number
from gridsiege.spec.parts.part import Letters

if TYPE_CHECKING:
    from gridsiege.spec.parts.table import Table

_WORD = r"[^\s\ufeff]{1,100000}"
_NUMERAL = r"[-+]?\d+(\.\d+)?"


def is_text(line: TypedLine, domains: Sequence[Domain] = ()) -> bool:
    """A heading or a label, where values of these domains are due. Data with a slip is neither."""
    if line.is_numbers or line.is_data:
        return False
    if signs := frozenset().union(*(domain.signs for domain in domains)):
        spelled = [sign in signs or sign.isdigit() for sign in "".join(line.words)]
        is_counted = len(line.words) in (1, len(domains)) or max(map(len, line.words)) == 1
        if all(spelled) or (is_counted and spelled.count(False) <= len(spelled) // 4):
            return False
    numerals = [bool(re.fullmatch(_NUMERAL, word)) for word in line.words]
    return not (all(numerals) or numerals[:2] == [True] * 2 or numerals[-3:] == [True] * 3)


def could_be_values(domains: Sequence[Domain], words: Sequence[str]) -> bool:
    return len(words) == len(domains) and all(
        domain.could_be(word) for domain, word in zip(domains, words, strict=True)
    )


class Reader:
    """Gives a format's parts their words, from input that has one header or row to a line."""

    def __init__(self, lines: Lines, letters: Letters, wider: Mapping[str, Domain]) -> None:
        self.lines, self.letters, self.wider = lines, letters, wider
        self.numbers: list[int] = []
        """The numbers of the lines that data came from, since a caller last cleared it."""
        self.last_length = 0
        """How many words the last line of data had."""
        self._lines_taken = 0
        self._first: TypedLine | None = None
        """The line whose comment mark, or lack of one, the rest of the data must share."""

    def fork(self) -> "Reader":
        """Reads on from here, as from the start of another input."""
        return type(self)(self.lines.fork(), self.letters, self.wider)

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.lines.last_number)

    def next_data(
        self, domains: Sequence[Domain] = (), is_due: DataTest | None = None
    ) -> TypedLine | None:
        """Passes over headings. None at the end, or at an expected answer."""
        while line := self.lines.peek(is_due):
            if not is_text(line, domains) or self.is_answer(line):
                break
            self.lines.pass_over()
        return line if line and not self.is_answer(line) else None

    def has_more(self, domains: Sequence[Domain] = ()) -> bool:
        return self.next_data(domains) is not None

    def header(self, letters: Sequence[str], domains: Sequence[Domain]) -> Sequence[str]:
        names = " ".join(letters)
        if not (line := self.next_data(domains, partial(could_be_values, domains))):
            cause = _("the input ends where “{names}” was expected").format(names=names)
            raise IncompleteInput(cause, self.lines.last_number)
        self._take(line)
        if len(line.words) != len(letters):
            cause = _("expected “{names}” alone on this line, and found “{text}”")
            raise self.error(cause.format(names=names, text=shorten(line.text)))
        return line.words

    def rows(self, table: "Table", height: int, width: int) -> Iterator[Sequence[str]]:
        is_packed = False
        for count in range(height):
            if not width:
                yield ()
                continue
            is_due = partial(table.could_be_row, count, width)
            line = self._row(table.height, height, count, table.domains, width, is_due)
            if not count:
                is_packed = table.packed or (table.may_be_packed and len(line.words) == 1 < width)
            words = line.words[0] if is_packed and len(line.words) == 1 else line.words
            if len(words) != width:
                raise self.error(self._wrong_width(table, len(words), height, width, not count))
            yield words

    def counted_rows(self, length: Formula, height: int) -> Iterator[Sequence[str]]:
        """Each begins with the number of values after it."""
        for count in range(height):
            first, *words = self._row(length, height, count, (), 0).words
            if first != str(len(words)):
                cause = _("this line begins with “{word}”, but {count} values follow it")
                raise self.error(cause.format(word=shorten(first), count=len(words)))
            yield words

    def is_answer(self, line: TypedLine) -> bool:
        """`#1 2` is an answer, unless the data itself stands right behind `#` marks."""
        if not line.mark or not self._lines_taken or line.tagged is None:
            return False
        if (first := self._first) is None:
            return True
        is_alike = first.mark == line.mark and first.text[1:2].isspace() == line.text[1:2].isspace()
        return line.text.partition("//")[0].count("#") > 1 or line.mark != "#" or not is_alike

    def _row(
        self,
        length: Formula,
        height: int,
        count: int,
        domains: Sequence[Domain],
        width: int,
        is_due: DataTest | None = None,
    ) -> TypedLine:
        line = self.lines.peek(is_due) if self.numbers else self.next_data(domains, is_due)
        is_row = line and (not self.is_answer(line) or self._is_struck_out(line, width))
        if line and is_row and (not is_text(line, domains) or _fits(line, width)):
            self._take(line)
            return line
        self.lines.take()
        if length.source == 1:
            cause = _("a line of {width} values is missing")
        elif length.names:
            cause = _("rows are missing: {name} is {height}, but they end after {count}")
        else:
            cause = _("rows are missing: there must be {height}, but they end after {count}")
        cause = cause.format(
            name=length.text(self.letters), height=height, count=count, width=width
        )
        raise (InputError if line else IncompleteInput)(cause, self.lines.last_number)

    def _is_struck_out(self, line: TypedLine, width: int) -> bool:
        """A whole row behind `# `, among rows that have no mark."""
        is_alone = self._first is None or not self._first.mark
        return is_alone and line.text[1:2].isspace() and len(line.words) == width

    def _wrong_width(self, table: "Table", count: int, height: int, width: int, first: bool) -> str:
        if not table.width.names:
            cause = _("this row's length is {count}, and must be {width}")
        elif first and count == height and table.height.name:
            cause = _(
                "{width_name} is {width}, but this row's length is {count}; are {width_name}"
                " and {height_name} swapped?"
            )
        else:
            cause = _("{width_name} is {width}, but this row's length is {count}")
        width_name, height_name = table.width.text(self.letters), table.height.text(self.letters)
        return cause.format(
            width_name=width_name, height_name=height_name, width=width, count=count
        )

    def _take(self, line: TypedLine) -> None:
        self.lines.take()
        self.numbers.append(line.number)
        self._lines_taken, self.last_length = self._lines_taken + 1, len(line.words)
        if "*" in line.mark:
            return  # an editor adds these in a block comment, so they strike nothing out
        # What is pasted after a mark has that mark on its first line alone.
        if self._first is None or (self._lines_taken == 2 and not line.mark):
            self._first = line
        if bool(line.mark) != bool(self._first.mark):
            cause = _(
                "only one of this line and line {other} has a comment mark, so it is unclear"
                " which numbers count; mark every line or none"
            )
            raise self.error(cause.format(other=self._first.number))


def _fits(line: TypedLine, width: int) -> bool:
    """Whether a line with a non-number in it is a mistyped row rather than a label."""
    if len(line.words) == 1:
        return len(line.words[0]) == width and any(map(str.isdigit, line.words[0]))
    is_short = max(map(len, line.words)) == 1 or is_number(line.words[0])
    return len(line.words) == width and is_short


class OneLineReader(Reader):
    """Reads a whole input from one line. With no lines to check against, it allows only data."""

    _position = 0

    def has_more(self, domains: Sequence[Domain] = ()) -> bool:
        return re.compile(_WORD).search(self.lines.text, self._position) is not None

    def header(self, letters: Sequence[str], domains: Sequence[Domain]) -> Sequence[str]:
        return self.words(len(letters))

    def rows(self, table: "Table", height: int, width: int) -> Iterator[Sequence[str]]:
        for count in range(height):
            words = self.words(1)[0] if table.packed else self.words(width)
            if len(words) != width:
                raise self.error(self._wrong_width(table, len(words), height, width, not count))
            yield words

    def counted_rows(self, length: Formula, height: int) -> Iterator[Sequence[str]]:
        for _count in range(height):
            (first,) = self.words(1)
            if not is_number(first) or len(first) > 9:
                cause = _("expected a number of values, and found “{word}”")
                raise self.error(cause.format(word=shorten(first)))
            yield self.words(int(first))

    def words(self, count: int) -> list[str]:
        pattern = re.compile(rf"(?:[\s\ufeff]*{_WORD}(?!\S)){{{count}}}")
        if not (match := pattern.match(self.lines.text, self._position)):
            cause = _("the input ends too early: it has fewer values than its header calls for")
            raise IncompleteInput(cause, self.lines.last_number)
        self._position = match.end()
        self.numbers.append(self.lines.last_number)
        return match[0].replace("\ufeff", "").split()
