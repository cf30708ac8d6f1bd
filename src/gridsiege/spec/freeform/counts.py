"""Guess what the numbers of an input count: lines, the words of a line, or its letters."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, islice, product, takewhile
from typing import NamedTuple, TypeVar

Rows = list[list[str]]
"""The words of each line. An edit makes new lists, and never changes those that it is given."""

_Item = TypeVar("_Item")
_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,18}")
_FIRST_LINES, _MOST_HEADINGS, _MOST_COUNTS_ON_A_LINE = 3, 30, 6
"""A count is sought on the first lines, and on any that is unlike the line before it."""
_MOST_STARTS = 4
"""Counted lines start within so many changes of shape below their count."""
_MOST_OTHER_LINES, _COUNTS_OF_A_CASE = 4, 3
"""A case has a few lines of its own, and as many more as its first numbers say."""


def rows_of(text: str) -> Rows:
    """Each single space parts two words, so that `text_of` gives back the very same text."""
    return [line.split(" ") for line in text.removesuffix("\n").split("\n")]


def text_of(rows: Rows) -> str:
    return "".join([" ".join(row) + "\n" for row in rows])


def number_in(word: str) -> int | None:
    """None unless it is a whole number of a usual size, written in the usual way."""
    return int(word) if _NUMBER.fullmatch(word) else None


def repeated(items: Sequence[_Item], start: int, stop: int, times: int) -> list[_Item]:
    """With that stretch so many times over, which drops it if `times` is 0."""
    return [*items[:start], *[*items[start:stop]] * times, *items[stop:]]


class Blocks(NamedTuple):
    """Items that are one line or more each."""

    bounds: Sequence[int]
    """The line on which each starts, and the line after the last."""

    def resize(self, rows: Rows, start: int, stop: int, times: int) -> Rows:
        return repeated(rows, self.bounds[start], self.bounds[stop], times)


class Words(NamedTuple):
    """Items that stand side by side on each of some lines."""

    lines: Sequence[int]
    first: int = 0
    width: int = 1
    """The number of words to an item."""

    def resize(self, rows: Rows, start: int, stop: int, times: int) -> Rows:
        rows, (start, stop) = list(rows), (self.first + self.width * n for n in (start, stop))
        for line in self.lines:
            rows[line] = repeated(rows[line], start, stop, times)
        return rows


class Letters(NamedTuple):
    """Items that are the characters of the last word on each of some lines."""

    lines: Sequence[int]

    def resize(self, rows: Rows, start: int, stop: int, times: int) -> Rows:
        rows = list(rows)
        for line in self.lines:
            *others, word = rows[line]
            rows[line] = [*others, "".join(repeated(word, start, stop, times))]
        return rows


class Count(NamedTuple):
    """One reading of a number: what it counts across the lines, down them, or both."""

    line: int
    column: int
    value: int
    across: Words | Letters | None
    down: tuple[Blocks, ...]

    @property
    def length(self) -> int:
        """How many items there are to choose from. A tree has one edge fewer than its count."""
        return min([self.value, *(len(one.bounds) - 1 for one in self.down)])

    def resized(self, rows: Rows, start: int, stop: int, times: int, left: int | None) -> Rows:
        """With these items dropped or repeated, and the count to match. The items across start at
        `left` if that is given, as a square need not lose the same rows and columns."""
        if self.across:
            left = start if left is None else left
            rows = self.across.resize(rows, left, left + stop - start, times)
        for blocks in reversed(self.down):
            rows = blocks.resize(rows, start, stop, times)
        value = self.value + (times - 1) * (stop - start)
        return with_word(rows, self.line, self.column, str(value))


def with_word(rows: Rows, line: int, column: int, word: str) -> Rows:
    row = [*rows[line][:column], word, *rows[line][column + 1 :]]
    return [*rows[:line], row, *rows[line + 1 :]]


def counts_in(rows: Rows) -> Iterator[Count]:
    """Every plausible reading, from the top down. Most are wrong."""
    layout = _Layout(rows)
    for line in islice(layout.headings, _MOST_HEADINGS):
        is_short = len(rows[line]) <= _MOST_COUNTS_ON_A_LINE
        for column, word in enumerate(rows[line][:_MOST_COUNTS_ON_A_LINE]):
            if (value := number_in(word) or 0) > 0:
                beside = layout.beside(line, column, value)
                yield from (Count(line, column, value, one, ()) for one in beside)
                if is_short:
                    across, down = layout.across(line, value), layout.down(line, value)
                    for pair in *product(across, down), *product([None], down):
                        yield Count(line, column, value, *pair)
                    yield from (Count(line, column, value, one, ()) for one in across)


class _Layout:
    """Where an input has lines of each length."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._by_words: dict[int, list[int]] = defaultdict(list)
        self._by_letters: dict[int, list[int]] = defaultdict(list)
        for line, row in enumerate(rows):
            self._by_words[len(row)].append(line)
            if len(row) == 1:
                self._by_letters[len(row[0])].append(line)
        self._changes = [n for n in range(1, len(rows)) if len(rows[n]) != len(rows[n - 1])]
        self.headings = sorted({*range(min(_FIRST_LINES, len(rows))), *self._changes})

    def beside(self, line: int, column: int, value: int) -> Iterator[Words | Letters]:
        """What a count may announce on its own line."""
        rest = self._rows[line][column + 1 :]
        if len(rest) in (value, 2 * value):
            yield Words([line], column + 1, len(rest) // value)
        if rest and len(rest[-1]) == value > 1:
            yield Letters([line])

    def across(self, line: int, value: int) -> list[Words | Letters]:
        """The lines below that are about so long: all of them, or the first few together."""
        found: list[Words | Letters] = []
        for lengths in [value], [value - 1], [value + 1], [value - 1, value], [2 * value]:
            width = 2 if lengths[0] > value + 1 else 1
            found += (Words(one, 0, width) for one in _groups(self._by_words, lengths, line))
        return [*found, *map(Letters, _groups(self._by_letters, [value], line))]

    def down(self, line: int, value: int) -> list[tuple[Blocks, ...]]:
        end, found = len(self._rows), list[tuple[Blocks, ...]]()
        changes = list(islice((one for one in self._changes if one > line + 1), _MOST_STARTS))
        for length in filter(None, (value, value - 1)):
            for start in dict.fromkeys([line + 1, line + 2, *changes, end - length]):
                stop = start + length
                if line < start and stop <= end and (start == line + 1 or self._is_bound(stop)):
                    found.append((Blocks(range(start, stop + 1)),))
        if (middle := line + 1 + value) + value <= end and self._is_bound(middle + value):
            halves = range(line + 1, middle + 1), range(middle, middle + value + 1)
            found.append(tuple(map(Blocks, halves)))
        if len(self._rows[line]) == 1 and value < end - line - 1:
            found += ((Blocks(one),) for one in dict.fromkeys(self._cases(line + 1, value)))
        return found

    def _is_bound(self, line: int) -> bool:
        return line == len(self._rows) or len(self._rows[line]) != len(self._rows[line - 1])

    def _cases(self, first: int, number: int) -> Iterator[tuple[int, ...]]:
        """The ways in which one rule for a case's height parts the rest into so many cases."""
        rows = self._rows
        factors = product((0, 1, 2), repeat=min(len(rows[first]), _COUNTS_OF_A_CASE))
        for times, others in product(factors, range(_MOST_OTHER_LINES + 1)):
            bounds = [first]
            while len(bounds) <= number and bounds[-1] < len(rows):
                pairs = zip(times, rows[bounds[-1]], strict=False)
                height = others + sum(n * (number_in(word) or 0) for n, word in pairs if n)
                bounds.append(bounds[-1] + max(height, 1))
            if len(bounds) == number + 1 and bounds[-1] == len(rows):
                yield tuple(bounds)


def _groups(by_length: dict[int, list[int]], lengths: list[int], above: int) -> list[list[int]]:
    """The lines below that have these lengths, each of which must occur, and the first run of
    them alone."""
    each = [[line for line in by_length.get(length, ()) if line > above] for length in lengths]
    if not all(each):
        return []
    lines = sorted(line for one in each for line in one)
    numbered = zip(lines, count(lines[0]))
    run = [line for line, _next in takewhile(lambda pair: pair[0] == pair[1], numbered)]
    return [lines] if run == lines else [lines, run]
