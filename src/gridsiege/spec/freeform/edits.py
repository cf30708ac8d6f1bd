"""Smaller and nearby texts. White space stays exactly as it was, which validators insist on."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, starmap
from random import Random

from gridsiege.spec.domains import spans
from gridsiege.spec.freeform.counts import (
    Count,
    Rows,
    Words,
    counts_in,
    number_in,
    repeated,
    rows_of,
    text_of,
    with_word,
)

Edit = Callable[[], Rows]
"""It is carried out only when its turn comes, as a copy of a long input takes time."""
Family = Iterator[Edit]
"""Edits that rest on one guess about the format, the largest cut first."""

_FEW = 12
"""Of so few items, any stretch may be dropped, and not only halves, quarters and so on."""
_MOST_LINES_TO_CUT_ANYWHERE, _MOST_VALUES_TO_REPLACE = 40, 40
_DOT_FIRST = str.maketrans(".", "\0")
"""A dot is the blank cell of most boards, and so the simplest character."""
_SHARE_RESIZED = 0.25


def is_simpler(text: str, other: str) -> bool:
    """By length and then by the alphabet, so that shrinking comes to an end."""
    if len(text) != len(other):
        return len(text) < len(other)
    return text.translate(_DOT_FIRST) < other.translate(_DOT_FIRST)


def reductions(text: str) -> Iterator[Family]:
    """First those that take something away, and then those that make a value simpler."""
    rows = rows_of(text)
    for count in counts_in(rows):
        yield _fewer_items(rows, count)
        yield _one_item_fewer(rows, count)
    yield (partial(repeated, rows, *span, 0) for span in _stretches(len(rows)))
    yield from _fewer_cases(rows)
    yield _fewer_columns(rows)
    yield from (_fewer_words(rows, line) for line, row in enumerate(rows) if row[1:])
    yield from _lower_together(rows)
    yield from _shorter_names(rows)
    yield from _plainer_letters(rows)
    for line, row in enumerate(rows):
        for column, word in enumerate(row):
            if (number := number_in(word)) is not None:
                yield (partial(with_word, rows, line, column, str(n)) for n in _lower(number))
            if number is None or len(row) == 1:  # a line of digits may be a row of a board
                yield from _simpler_word(rows, line, column)


def _stretches(length: int) -> Iterator[tuple[int, int]]:
    """Those that leave something."""
    if length > _FEW:
        return spans(length, length // 2)
    widths = range(length - 1, 0, -1)
    return ((start, start + width) for width in widths for start in range(length - width + 1))


def _fewer_items(rows: Rows, count: Count) -> Family:
    length = count.length
    for start, stop in *spans(length, (length + 1) // 2), (0, length):
        yield partial(count.resized, rows, start, stop, 0, None)
        for left in (0, length - (stop - start)) if count.across and count.down else ():
            yield partial(count.resized, rows, start, stop, 0, left)


def _one_item_fewer(rows: Rows, count: Count) -> Family:
    """Where other numbers name the items, as edges name vertices, those past the gap move down."""

    def without(index: int, gap: int) -> Rows:
        less, first = count.resized(rows, index, index + 1, 0, None), count.line + 1
        return _renumbered(less, first, lambda n: n - (gap < n <= count.value))

    for index in reversed(range(count.length)):
        words = [word for one in count.down for word in rows[one.bounds[index]][:2]]
        if isinstance(across := count.across, Words) and not count.down:
            words = rows[across.lines[0]][across.first + index :][:1]
        for gap in dict.fromkeys([*map(number_in, words), index + 1, count.value - 1]):
            if gap is not None and 0 <= gap < count.value:
                yield partial(without, index, gap)


def _fewer_cases(rows: Rows) -> Iterator[Family]:
    """A case starts with a line like the first case's. There may be a count of them above."""

    def stretches(first: int) -> list[tuple[int, int]]:
        starts = [n for n in range(first, len(rows)) if len(rows[n]) == len(rows[first])]
        return list(combinations([*starts[:_MOST_LINES_TO_CUT_ANYWHERE], len(rows)], 2))

    def alone(start: int, stop: int) -> Rows:
        return [["1"], *rows[start:stop]]

    def without(start: int, stop: int) -> Rows:
        return [[str(count - 1)], *rows[1:start], *rows[stop:]]

    count = number_in(" ".join(rows[0])) or 0
    if 1 < count < len(rows):
        yield (partial(alone, *span) for span in stretches(1))
        yield (partial(without, *span) for span in stretches(1))
    elif len(rows) > _FEW:
        yield (partial(repeated, rows, *span, 0) for span in stretches(0))


def _fewer_columns(rows: Rows) -> Family:
    widest = max(map(len, rows))
    words = Words([line for line, row in enumerate(rows) if len(row) == widest])
    for span in _stretches(widest) if words.lines[1:] else ():
        yield partial(words.resize, rows, *span, 0)


def _fewer_words(rows: Rows, line: int) -> Family:
    return (partial(Words([line]).resize, rows, *span, 0) for span in _stretches(len(rows[line])))


def _renumbered(rows: Rows, first: int, new: Callable[[int], int], stop: int | None = None) -> Rows:
    """With each number on these lines replaced."""

    def replaced(word: str) -> str:
        return word if (number := number_in(word)) is None else str(new(number))

    changed = [list(map(replaced, row)) for row in rows[first:stop]]
    return [*rows[:first], *changed, *rows[first + len(changed) :]]


def _lower_together(rows: Rows) -> Iterator[Family]:
    """Equal numbers often have to stay equal, and others to keep their order."""
    for first in 1, 0:  # the first line mostly has counts
        numbers = {number_in(word) for row in rows[first:] for word in row}
        values = sorted(number for number in numbers if number is not None)
        ranks = ({value: n for n, value in enumerate(values, least)} for least in (0, 1))
        yield (partial(_renumbered, rows, first, one.__getitem__) for one in ranks)
        for value in reversed(values[-_MOST_VALUES_TO_REPLACE:]):
            yield _replacements(rows, first, value, values)
    for most in 0, 1:
        lowered = partial(min, most)
        yield (
            partial(_renumbered, rows, start + 1, lowered, stop + 1)
            for start, stop in spans(len(rows) - 1, len(rows) - 1)
        )
    for line, row in enumerate(rows):
        yield from (_filled(rows, line, word) for word in "01" if len(row) > _FEW)


def _replacements(rows: Rows, first: int, old: int, values: list[int]) -> Family:
    def replaced(new: int) -> Rows:
        return _renumbered(rows, first, lambda number: new if number == old else number)

    unused = [n for n in range(1, min(old, _MOST_VALUES_TO_REPLACE)) if n not in values]
    return (partial(replaced, new) for new in dict.fromkeys([*unused[:1], *_lower(old)]))


def _filled(rows: Rows, line: int, word: str) -> Family:
    def filled(start: int, stop: int) -> Rows:
        row = [*rows[line][:start], *[word] * (stop - start), *rows[line][stop:]]
        return [*rows[:line], row, *rows[line + 1 :]]

    return (partial(filled, *span) for span in spans(len(rows[line]), len(rows[line])))


def _lower(number: int) -> Iterator[int]:
    """Towards 0, by ever smaller steps."""
    size, sign = abs(number), -1 if number < 0 else 1
    steps = (size - (size >> shift) for shift in range(1, size.bit_length()))
    for smaller in dict.fromkeys([0, 1, 2, size // 10, *steps]):
        yield from [sign * smaller] * (smaller < size)
    yield from [size] * (number < 0)


def _alphabet(rows: Rows) -> list[str]:
    """The characters that are not digits, the simplest first."""
    found = {letter for row in rows for word in row for letter in word if not letter.isdigit()}
    return sorted(found - {"-"}, key=lambda letter: letter.translate(_DOT_FIRST))


def _shorter_names(rows: Rows) -> Iterator[Family]:
    """A word that occurs several times may have to stay the same in all those places."""

    def renamed(old: str, start: int, stop: int) -> Rows:
        new = old[:start] + old[stop:]
        return [[new if word == old else word for word in row] for row in rows]

    uses = Counter(word for row in rows for word in row if number_in(word) is None)
    for word, count in uses.most_common(_MOST_VALUES_TO_REPLACE):
        if count > 1:
            yield starmap(partial(partial, renamed, word), _stretches(len(word)))


def _plainer_letters(rows: Rows) -> Iterator[Family]:
    def replaced(old: str, new: str) -> Rows:
        return [[word.replace(old, new) for word in row] for row in rows]

    letters = _alphabet(rows)
    for old in reversed(letters[1:]):
        yield map(partial(partial, replaced, old), letters[:2])


def _simpler_word(rows: Rows, line: int, column: int) -> Iterator[Family]:
    word = rows[line][column]

    def spliced(start: int, stop: int, letter: str) -> Rows:
        return with_word(rows, line, column, word[:start] + letter * (stop - start) + word[stop:])

    def fillings(letter: str) -> Family:
        return (partial(spliced, *span, letter) for span in spans(len(word), len(word)))

    yield (partial(spliced, *span, "") for span in _stretches(len(word)))
    if not word.isdigit():
        yield from map(fillings, _alphabet(rows[max(0, line - _FEW) : line + _FEW])[:2])
    if any(map(str.isdigit, word)) and not word.startswith("-"):  # which would give -0
        yield from map(fillings, "01")


def changed(text: str, rng: Random) -> str:
    """With one random change: an item more or fewer, or another value in one place."""
    rows = rows_of(text)
    if rng.random() < _SHARE_RESIZED and (counts := list(counts_in(rows))):
        count = rng.choice(counts)
        start = rng.randrange(count.length)
        return text_of(count.resized(rows, start, start + 1, rng.choice((0, 2)), None))
    places = [(line, column) for line, row in enumerate(rows) for column in range(len(row))]
    (line, column), (other_line, other_column) = rng.choices(places, k=2)
    word, other = rows[line][column], rows[other_line][other_column]
    number = number_in(word)
    if rng.random() < _SHARE_RESIZED:
        rows = with_word(rows, other_line, other_column, word)
    elif number is not None and (len(word) <= 2 or rng.random() < 0.5):
        choices = number - 1, number + 1, number // 2, 2 * number, number + rng.randint(-9, 9)
        other = rng.choice([other, *map(str, choices)])
    else:
        at, letter = rng.randint(0, max(0, len(word) - 1)), rng.choice(word + other or " ")
        other = word[:at] + letter * rng.choice((0, 1, 1, 1, 2)) + word[at + 1 :]
    return text_of(with_word(rows, line, column, other))
