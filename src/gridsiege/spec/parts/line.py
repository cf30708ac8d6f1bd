"""A line of single values, such as the sizes of what follows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gridsiege.base.language import _
from gridsiege.base.text import shorten
from gridsiege.spec.case import Values
from gridsiege.spec.domains import Domain, Int
from gridsiege.spec.parts.part import Letters, Part, Resize, as_domain
from gridsiege.spec.reader import Reader, could_be_values

if TYPE_CHECKING:
    from gridsiege.spec.chance import Chance


class Line(Part):
    """One line, with a value for each keyword."""

    def __init__(self, /, **fields: Domain) -> None:
        if not fields:
            raise ValueError("a Line needs a value, as in Line(count=Int(1, 10))")
        self.fields = {name: as_domain(domain) for name, domain in fields.items()}
        self.names, self.domains = tuple(fields), tuple(fields.values())
        self.letters = {name: domain.letter or name for name, domain in fields.items()}
        self.ordered = _in_order_of_need(fields)

    def needs(self) -> set[str]:
        return super().needs() - self.fields.keys()

    def words_first(self) -> int:
        return len(self.fields)

    def could_open_with(self, words: Sequence[str]) -> bool:
        return could_be_values(self.domains, words)

    def read(self, reader: Reader, values: Values) -> None:
        self.parse(reader, reader.header(list(self.letters.values()), self.domains), values)

    def parse(self, reader: Reader, found: Sequence[str], values: Values) -> None:
        """Add the values that these words spell, each within its limits."""
        words = dict(zip(self.names, found, strict=True))
        for name, domain in self.ordered:
            domain = reader.wider.get(name, domain)
            values[name] = value = domain.parse(words[name])
            if value is None or not domain.allows(value, values):
                cause = _refusal(self.letters[name], words[name], value, domain, values)
                raise reader.error(cause)

    def lines(self, values: Values) -> Iterable[str]:
        return (" ".join([str(values[name]) for name in self.names]),)

    def describe(self, letters: Letters) -> str:
        return _("A line “{names}”.").format(names=" ".join(self.letters.values()))

    def promises(self, letters: Letters) -> Iterable[str]:
        return (f"{letters[name]}: {one.limits(letters)}" for name, one in self.fields.items())

    def is_in_range(self, values: Values) -> bool:
        return all(domain.allows(values[name], values) for name, domain in self.ordered)

    def refit(self, values: Values) -> None:
        for name, domain in self.ordered:
            values[name] = domain.clamped(values[name], values)

    def draw(self, chance: "Chance", values: Values, lengths: frozenset[str]) -> None:
        for name, domain in self.ordered:
            values[name] = domain.one(chance, values, name, name in lengths)

    def resize(self, resize: Resize, values: Values) -> None:
        for name, domain in self.ordered:
            values[name] = resize.moved(domain, values[name])

    def simpler(self, values: Values, lengths: frozenset[str]) -> Iterator[Values]:
        for name, domain in self.ordered:
            if name not in lengths:
                yield from ({name: less} for less in domain.simpler(values[name], values))

    def nudged(self, chance: "Chance", values: Values, lengths: frozenset[str]) -> Values:
        if not (free := [name for name in self.names if name not in lengths]):
            return {}
        name = chance.rng.choice(free)
        return {name: self.fields[name].near(chance, values[name], values)}

    def weights(self, values: Values) -> tuple[int, int]:
        return 0, sum(domain.weight(values[name], values) for name, domain in self.ordered)


def _in_order_of_need(fields: Mapping[str, Domain]) -> list[tuple[str, Domain]]:
    """A limit may depend on a later value of the same line."""
    done: dict[str, Domain] = {}
    while waiting := fields.keys() - done.keys():
        ready = [name for name in fields if name in waiting and not fields[name].names & waiting]
        if not ready:
            raise ValueError(f"the limits of {', '.join(sorted(waiting))} depend on each other")
        done[ready[0]] = fields[ready[0]]
    return list(done.items())


def _refusal(letter: str, word: str, value: Any, domain: Domain, values: Values) -> str:
    """Why a word is no value of the domain."""
    limit: object = domain.limits_here(values)
    if value is None:
        text = _("expected a whole number for {name}, and found “{word}”")
    elif isinstance(domain, Int) and value < domain.least(values):
        text, limit = _("{name} is {word}, and must be at least {limit}"), domain.least(values)
    elif isinstance(domain, Int) and value > domain.most(values):
        text, limit = _("{name} is {word}, past the limit of {limit}"), domain.most(values)
    else:
        text = _("{name} is “{word}”, and must be {limit}")
    return text.format(name=letter, word=shorten(word), limit=limit)
