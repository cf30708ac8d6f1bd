"""Text to lines of words with their positions, less the marks and remarks that people add."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import tee
from typing import BinaryIO, NamedTuple

from gridsiege.base.errors import InputError
from gridsiege.base.language import _
from gridsiege.base.text import decode

MAX_FILE_BYTES = 64 << 20

_NOT_BLANK = re.compile(r"[^\s\ufeff][^\r\n]*")
# Left uncompiled, as a clean file never needs them.
_COMMENT_MARK = r"(?:#+|//+|/\*+|\*+|>+)(?!/)"
_REMARK = r"(?<=\S)(?:\s*(?://|/\*|<-|←)|\s+#)"
_BETWEEN_ROWS = r"[\]})][\s,]*[\[{(]"
_TAGGED = r"(?:(?:#+|//+|/?\*+|>+)\s*)?#\s*([0-9]{1,6})\s*:?\s+(\S.*?)(?:\s*(?://.*|\*/))?"
_WHOLE_NUMBERS = r"-?[0-9]+(?: -?[0-9]+)*"
_AS_SPACES = dict.fromkeys(map(ord, ",;[]{}()\"'`\ufeff\u200b\x1a，"), " ")
_AS_TYPED = _AS_SPACES | {ord("０") + n: str(n) for n in range(10)} | {ord("−"): "-"}

DataTest = Callable[[Sequence[str]], bool]
"""Whether the words of a line, with nothing taken from them, are the data that is due."""


def read_text(stream: BinaryIO) -> str:
    data = stream.read(MAX_FILE_BYTES + 1)
    refuse_if_too_large(len(data))
    return decode(data)


def refuse_if_too_large(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(_("the input is larger than the limit of 64 MiB"))


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


class TypedLine(NamedTuple):
    """One line of input as a person typed it, split into words."""

    number: int
    text: str
    mark: str
    """The comment mark before it, if any."""
    words: list[str]
    """What stands between spaces, commas and brackets, after the mark and before a remark."""
    is_numbers: bool
    is_data: bool = False
    """It is valid as it stands, so nothing in it is a mark, a remark or a label."""

    @property
    def tagged(self) -> tuple[int, str] | None:
        """Where the line has the form `#t answer`, those two."""
        match = re.fullmatch(_TAGGED, self.text) if self.mark else None
        return (int(match[1]), match[2]) if match else None


class Lines:
    """The lines of a text that are not blank, split as they are asked for.

    Splitting late is what lets a header past a limit be refused before the rest is looked at.
    A line that is spelled in `signs` alone is data as it stands, whatever they mean elsewhere.
    So is one that `opens_a_case`, as a case may begin after any heading or answer.
    """

    def __init__(
        self,
        text: str,
        signs: frozenset[str] = frozenset(),
        longest: int = 1 << 24,
        opens_a_case: DataTest | None = None,
    ) -> None:
        self.text, self._signs, self._longest = text, signs, longest
        self._opens_a_case = opens_a_case
        self.passed_over: list[TypedLine] = []
        self.last_number = 1
        self._rest = self._split()
        self._ahead: TypedLine | None = None
        self._whole = 0
        """The last line that was read as it stands, though it may have been split into rows."""

    def fork(self) -> "Lines":
        """Reads on from here, and leaves this one where it is."""
        other = Lines(self.text, self._signs, self._longest)
        self._rest, other._rest = tee(self._rest)
        other._ahead, other.last_number = self._ahead, self.last_number
        other._whole = self._whole
        return other

    def only_line(self) -> int | None:
        """The line's number, where the whole text is one line."""
        found = _NOT_BLANK.finditer(self.text)
        first = next(found, None)
        if first is None or next(found, None):
            return None
        return 1 + self._breaks(0, first.start())

    def peek(self, is_due: DataTest | None = None) -> TypedLine | None:
        """The next line. If it is the data that `is_due`, it is read as it stands."""
        if self._ahead is None:
            self._ahead = next((one for one in self._rest if one.number != self._whole), None)
        if (line := self._ahead) and (data := _as_data(line.number, line.text, is_due)):
            self._ahead, self._whole = data, line.number
        return self._ahead

    def take(self) -> TypedLine | None:
        line, self._ahead = self.peek(), None
        if line:
            self.last_number = line.number
        return line

    def pass_over(self) -> None:
        if line := self.take():
            self.passed_over.append(line)

    def _breaks(self, start: int, end: int) -> int:
        count = self.text.count
        return count("\n", start, end) + count("\r", start, end) - count("\r\n", start, end)

    def _split(self) -> Iterator[TypedLine]:
        number, end = 1, 0
        for match in _NOT_BLANK.finditer(self.text):
            number += self._breaks(end, match.start())
            end = match.end()
            if end - match.start() > self._longest:
                raise InputError(_("this line is far longer than any within the limits"), number)
            text = match[0].rstrip()
            if text[0].isdigit() and is_number(text.replace(" ", "")):
                yield TypedLine(number, text, "", text.split(), True)
            elif data := _as_data(number, text, self._opens_a_case):
                yield data
            elif self._is_spelled(text):
                yield TypedLine(number, text, "", text.split(), _are_numbers(text.split()))
            else:
                yield from self._split_typed(number, text)

    def _is_spelled(self, text: str) -> bool:
        """`# 1 2` and `#1 2` are taken for marked lines, even where `#` is a sign."""
        if not self._signs or re.match(rf"{_COMMENT_MARK}\s*\d+\s|[*>]\s+(\S\S|\d$)", text):
            return False
        return all(self._signs.issuperset(word) or _are_numbers([word]) for word in text.split())

    def _split_typed(self, number: int, text: str) -> Iterator[TypedLine]:
        """A line with more than data and spaces. `[[0, 1], [1, 0]]` is two rows."""
        mark = found[0] if (found := re.match(_COMMENT_MARK, text)) else ""
        body = text.removeprefix(mark).removesuffix("*/").strip()
        data = re.split(_REMARK, body, maxsplit=1)[0]
        if data and self._is_spelled(data):
            yield TypedLine(number, text, mark, data.split(), _are_numbers(data.split()))
        elif _are_numbers(data.translate(_AS_TYPED).split()):
            for row in re.split(_BETWEEN_ROWS, data):
                if words := row.translate(_AS_TYPED).split():
                    yield TypedLine(number, text, mark, words, True)
        elif words := body.translate(_AS_TYPED).split():
            yield TypedLine(number, text, mark, words, False)


def _as_data(number: int, text: str, is_due: DataTest | None) -> TypedLine | None:
    if is_due and not is_number(text.replace(" ", "")) and is_due(words := text.split()):
        return TypedLine(number, text, "", words, _are_numbers(words), is_data=True)
    return None


def _are_numbers(words: list[str]) -> bool:
    return re.fullmatch(_WHOLE_NUMBERS, " ".join(words)) is not None
