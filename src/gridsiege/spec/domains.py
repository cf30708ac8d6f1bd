"""The values that one place of an input may hold."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gridsiege.base.language import _
from gridsiege.spec.case import Values
from gridsiege.spec.formula import Formula

if TYPE_CHECKING:
    from gridsiege.spec.chance import Chance

_WHOLE_NUMBER = r"-?[0-9]{1,40}"

Draw = Callable[[Values, int], list[Any]]
"""Draws so many values for a list, given the case's other values."""


class Unfit(Exception):
    """Why a drawn or edited case may not be used against a program, or cannot be completed."""


class Domain:
    """The ordered options for one value. Shrinking moves towards the simplest, at `home`."""

    letter = ""
    """What the statement calls it."""
    names: frozenset[str] = frozenset()
    """The other values that its limits depend on."""
    signs: frozenset[str] = frozenset()
    """The characters that it is written with, unless it is a number."""

    def options(self, values: Values) -> Sequence[Any]:
        raise NotImplementedError

    def limits(self, letters: Mapping[str, str]) -> str:
        """Completes "must be ...", with other values under these letters."""
        raise NotImplementedError

    def parse(self, word: str) -> Any:
        """None unless the word has the right form. Its limits are another matter."""
        return int(word) if re.fullmatch(_WHOLE_NUMBER, word) else None

    def could_be(self, word: str) -> bool:
        """Whether it is written as its values are, whatever the limits."""
        return self.parse(word) is not None

    def allows(self, value: Any, values: Values) -> bool:
        return value in self.options(values)

    def allows_all(self, items: Iterable[Any], values: Values) -> bool:
        return all(self.allows(one, values) for one in set(items))

    def home(self, options: Sequence[Any]) -> int:
        return 0

    def limits_here(self, values: Values) -> str:
        return self.limits({name: str(values[name]) for name in self.names})

    def clamped(self, value: Any, values: Values) -> Any:
        return value

    def simplest(self, values: Values) -> Any:
        options = self.options(values)
        return options[self.home(options)]

    def weight(self, value: Any, values: Values) -> int:
        """How far it is from the simplest."""
        options = self.options(values)
        return abs(options.index(value) - self.home(options))

    def simpler(self, value: Any, values: Values) -> Iterator[Any]:
        """Simpler values, the simplest first: all of them if few, else at halving distances."""
        options = self.options(values)
        place, home = options.index(value), self.home(options)
        way, sign = abs(place - home), 1 if home > place else -1
        strides = range(way, 0, -1) if way < 10 else [way >> n for n in range(way.bit_length())]
        return (options[place + sign * stride] for stride in strides)

    def near(self, chance: "Chance", value: Any, values: Values) -> Any:
        options = self._room(values)
        return options[chance.near(options, options.index(value), self.home(options))]

    def one(self, chance: "Chance", values: Values, name: str, is_length: bool) -> Any:
        """A value that stands alone, and grows with the size of the case."""
        options = self._room(values)
        return options[chance.scalar(name, options, self.home(options), is_length)]

    def many(self, chance: "Chance") -> Draw:
        """All that the result draws is in one style."""
        palette = chance.palette()
        return lambda values, length: (
            palette(options := self._room(values), self.home(options), length) if length else []
        )

    def _room(self, values: Values) -> Sequence[Any]:
        if not (options := self.options(values)):
            raise Unfit(_("no value is {limits}").format(limits=self.limits_here(values)))
        return options


class Int(Domain):
    """A whole number from `least` to `most`, in steps from `least`."""

    def __init__(
        self, least: int | str, most: int | str, letter: str = "", *, step: int = 1
    ) -> None:
        self.least, self.most, self.letter, self.step = Formula(least), Formula(most), letter, step
        self.names = self.least.names | self.most.names
        self._fixed = None if self.names else range(self.least({}), self.most({}) + 1, step)
        if not self.names and not self._fixed:
            raise ValueError(f"no whole number is from {least} to {most}")

    def options(self, values: Values) -> range:
        return self._fixed or range(self.least(values), self.most(values) + 1, self.step)

    def allows(self, value: Any, values: Values) -> bool:
        return type(value) is int and value in self.options(values)

    def allows_all(self, items: Iterable[Any], values: Values) -> bool:
        options = self.options(values)
        return all(type(one) is int and one in options for one in set(items))

    def limits(self, letters: Mapping[str, str]) -> str:
        text = _("{least} to {most}") if self.step == 1 else _("{least} to {most} in steps of {n}")
        return text.format(
            least=self.least.text(letters), most=self.most.text(letters), n=self.step
        )

    def home(self, options: Sequence[int]) -> int:
        """Nearest to 0."""
        return 0 if options[0] >= 0 else (min(options[-1], 0) - options[0]) // self.step

    def clamped(self, value: Any, values: Values) -> Any:
        options = self.options(values) if self.names else ()
        return max(options[0], min(value, options[-1])) if options else value


class Index(Int):
    """A position along the length `of`, counted from `first`, and `margin` away from both ends.

    It moves along when shrinking takes out a row or a vertex before it.
    """

    def __init__(self, of: str, letter: str = "", *, first: int = 0, margin: int | str = 0) -> None:
        self.of, self.first = of, first
        if isinstance(margin, int):
            super().__init__(first + margin, _plus(of, first - 1 - margin), letter)
        else:
            super().__init__(_plus(margin, first), _plus(f"{of} - {margin}", first - 1), letter)


def _plus(formula: str, number: int) -> str:
    return f"{formula} {'+' if number > 0 else '-'} {abs(number)}" if number else formula


class OneOf(Domain):
    """One of some numbers or words. The first is the simplest."""

    def __init__(self, *choices: int | str, letter: str = "") -> None:
        if not choices or any(
            type(one) not in (int, str) or len(str(one).split()) != 1 for one in choices
        ):
            raise ValueError("each choice must be a whole number or one word, as in OneOf(1, -1)")
        self.choices, self.letter = choices, letter
        self._by_word = {str(choice): choice for choice in choices}
        self.signs = frozenset("".join(one for one in choices if isinstance(one, str)))

    def options(self, values: Values) -> Sequence[Any]:
        return self.choices

    def limits(self, letters: Mapping[str, str]) -> str:
        if len(self.choices) == 1:
            return str(self.choices[0])
        return _("one of {choices}").format(choices=" ".join(self._by_word))

    def parse(self, word: str) -> Any:
        return self._by_word.get(word, word if self.signs else super().parse(word))

    def could_be(self, word: str) -> bool:
        return word in self._by_word


class Word(Domain):
    """A string of `least` to `most` characters of an alphabet, with no spaces."""

    def __init__(self, alphabet: str, least: int, most: int, letter: str = "") -> None:
        self._character, self.length = OneOf(*alphabet), Int(max(1, least), most)
        self.alphabet, self.letter, self.signs = alphabet, letter, self._character.signs

    def limits(self, letters: Mapping[str, str]) -> str:
        text = _("{length} characters of {alphabet}")
        return text.format(length=self.length.limits(letters), alphabet=self.alphabet)

    def parse(self, word: str) -> Any:
        return word

    def could_be(self, word: str) -> bool:
        return self.signs.issuperset(word)

    def allows(self, value: Any, values: Values) -> bool:
        is_spelled = isinstance(value, str) and self.signs.issuperset(value)
        return is_spelled and self.length.allows(len(value), values)

    def simplest(self, values: Values) -> Any:
        return self.alphabet[0] * self.length.simplest(values)

    def weight(self, value: Any, values: Values) -> int:
        extra = self.length.weight(len(value), values) * len(self.alphabet)
        return extra + sum(map(self.alphabet.index, value))

    def simpler(self, value: Any, values: Values) -> Iterator[Any]:
        for start, stop in spans(len(value), len(value) - self.length.simplest(values)):
            yield value[:start] + value[stop:]
        for place, sign in enumerate(value):
            for other in self._character.simpler(sign, values):
                yield value[:place] + other + value[place + 1 :]

    def near(self, chance: "Chance", value: Any, values: Values) -> Any:
        place, sign = chance.rng.randrange(len(value)), chance.rng.choice(self.alphabet)
        return value[:place] + sign + value[place + chance.rng.randrange(2) :]

    def one(self, chance: "Chance", values: Values, name: str, is_length: bool) -> Any:
        length = self.length.one(chance, values, name, False)
        return "".join(self._character.many(chance)(values, length))

    def many(self, chance: "Chance") -> Draw:
        draw, lengths = self._character.many(chance), self.length.many(chance)
        return lambda values, count: ["".join(draw(values, one)) for one in lengths(values, count)]


def spans(length: int, longest: int, step: int = 1) -> Iterator[tuple[int, int]]:
    """Stretches to take out of a sequence, in whole steps: the longest first, then by halves."""
    size = longest // step
    while size > 0:
        width = size * step
        starts = range(0, length - width, width if size > 1 else 1)
        yield from ((start, start + width) for start in (*starts, length - width))
        size //= 2
