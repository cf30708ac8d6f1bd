"""Rows of values: what a list, a string, a grid and records have in common."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, cycle
from typing import TYPE_CHECKING, Any

from gridsiege.base.language import _
from gridsiege.base.text import shorten
from gridsiege.spec.case import Values
from gridsiege.spec.domains import Domain, spans
from gridsiege.spec.formula import Formula
from gridsiege.spec.parts.part import Part, Resize, as_domain
from gridsiege.spec.reader import Reader

if TYPE_CHECKING:
    from gridsiege.spec.chance import Chance

Rows = Sequence[Sequence[Any]]
Place = tuple[int, int]


class Table(Part):
    """A part made of rows of values, whose columns take its domains in turn."""

    packed = False
    """A row is written with no spaces."""
    may_be_packed = False
    rows_differ = False
    """A column's limits are not the same in every row."""

    def __init__(
        self, name: str, height: int | str, width: int | str, domains: Iterable[Domain]
    ) -> None:
        if not (isinstance(name, str) and name.isidentifier()):
            raise ValueError(f"expected a name for the values first, not {name!r}")
        self.name, self.names = name, (name,)
        self.height, self.width = self.lengths = Formula(height), Formula(width)
        self.domains = tuple(map(as_domain, domains))
        if not self.domains:
            raise ValueError(f"{name} needs the values that it may hold, such as Int(0, 9)")
        self.is_uniform = len(self.domains) == 1

    def rows(self, values: Values) -> Rows:
        rows: Rows = values[self.name]
        return rows

    def value(self, rows: Rows) -> Any:
        """What the case holds for these rows."""
        return tuple(map(tuple, rows))

    def scope(self, values: Values, row: Sequence[Any]) -> Values:
        """What the limits in a row may refer to."""
        return values

    def domain(self, place: Place) -> Domain:
        return self.domains[place[1] % len(self.domains)]

    def entries(self, values: Values) -> Iterator[tuple[Place, Any, Domain, Values]]:
        for number, row in enumerate(self.rows(values)):
            scope = self.scope(values, row)
            for column, value in enumerate(row):
                yield (number, column), value, self.domain((number, column)), scope

    def changed(self, values: Values, changes: Iterable[tuple[Place, Any]]) -> Values:
        rows = [list(row) for row in self.rows(values)]
        for (row, column), value in changes:
            rows[row][column] = value
        return {self.name: self.value(rows)}

    # Text

    def words_first(self) -> int | None:
        return 1 if self.packed else None if self.width.names else self.width({})

    def could_be_row(self, number: int, width: int, words: Sequence[str]) -> bool:
        cells = words[0] if len(words) == 1 and (self.packed or self.may_be_packed) else words
        return len(cells) == width and all(
            self.domain((number, column)).could_be(cell) for column, cell in enumerate(cells)
        )

    def could_open_with(self, words: Sequence[str]) -> bool:
        return self.could_be_row(0, self.width({}), words)

    def read(self, reader: Reader, values: Values) -> None:
        lines = enumerate(reader.rows(self, self.height(values), self.width(values)))
        rows = [self.parse_row(reader, number, words, values) for number, words in lines]
        values[self.name] = self.value(rows)

    def parse_row(
        self, reader: Reader, number: int, words: Sequence[str], values: Values
    ) -> Sequence[Any]:
        if self.is_uniform:  # A row may have a million words, of which many are alike.
            parsed = {word: self.domains[0].parse(word) for word in set(words)}
            if self.domains[0].allows_all(parsed.values(), values):
                return [parsed[word] for word in words]
        row = []
        for column, word in enumerate(words):
            domain = self.domain((number, column))
            row.append(value := domain.parse(word))
            if value is None or not domain.allows(value, values):
                cause = _("value {position} of this row is “{word}”, and must be {limits}")
                limits = domain.limits_here(values)
                raise reader.error(
                    cause.format(position=len(row), word=shorten(word), limits=limits)
                )
        return row

    def is_more_of_it(self, words: Sequence[str], values: Values) -> bool:
        if self.height.source == 1 or len(words) != self.width(values):
            return False
        return all(
            (value := domain.parse(word)) is not None
            and (bool(domain.names) or domain.allows(value, values))
            for word, domain in zip(words, cycle(self.domains))
        )

    def lines(self, values: Values) -> Iterable[str]:
        join = ("" if self.packed else " ").join
        return (join(map(str, row)) for row in self.rows(values))

    # Validity

    def freeze(self, values: Values) -> None:
        values[self.name] = self.value(self.rows(values))
        rows = self.rows(values)
        self.height.make_equal(len(rows), values)
        if rows:
            self.width.make_equal(len(rows[0]), values)

    def is_in_range(self, values: Values) -> bool:
        rows = self.rows(values)
        if len(rows) != self.height(values) or set(map(len, rows)) - {self.width(values)}:
            return False
        if self.is_uniform:
            return self.domains[0].allows_all(chain(*rows), values)
        if self.rows_differ:
            return all(domain.allows(one, scope) for _p, one, domain, scope in self.entries(values))
        columns = zip(cycle(self.domains), zip(*rows, strict=True))
        return all(domain.allows_all(column, values) for domain, column in columns)

    def refit(self, values: Values) -> None:
        if any(domain.names for domain in self.domains) and not self.is_in_range(values):
            entries = self.entries(values)
            values |= self.changed(values, ((p, d.clamped(v, scope)) for p, v, d, scope in entries))

    # Drawing and shrinking

    def draw(self, chance: "Chance", values: Values, lengths: frozenset[str]) -> None:
        values[self.name] = self.value(self.drawn(chance, values))

    def drawn(self, chance: "Chance", values: Values) -> list[list[Any]]:
        height, width = self.height(values), self.width(values)
        cells, turns = [None] * (height * width), len(self.domains)
        for turn, domain in enumerate(self.domains):
            cells[turn::turns] = domain.many(chance)(values, len(cells[turn::turns]))
        return [cells[row * width : (row + 1) * width] for row in range(height)]

    def resize(self, resize: Resize, values: Values) -> None:
        rows = resize.picked(self.rows(values), self.height, values)
        is_square = self.height.source == self.width.source
        rows = [resize.picked(row, self.width, values, is_square) for row in rows]
        if any(resize.name in domain.names for domain in self.domains):
            rows = [list(map(resize.moved, cycle(self.domains), row)) for row in rows]
        values[self.name] = self.value(rows)

    def simpler(self, values: Values, lengths: frozenset[str]) -> Iterator[Values]:
        entries = list(self.entries(values))
        homes = [(p, home) for p, v, d, scope in entries if (home := d.simplest(scope)) != v]
        for start, stop in spans(len(homes), len(homes) // 2 or len(homes)):
            yield self.changed(values, homes[start:stop])
        yield from self._simpler_alike(values, entries)
        for place, value, domain, scope in entries:
            yield from (self.changed(values, [(place, v)]) for v in domain.simpler(value, scope))

    def _simpler_alike(
        self, values: Values, entries: list[tuple[Place, Any, Domain, Values]]
    ) -> Iterator[Values]:
        """Equal values go down together, which keeps ties and pairs."""
        groups: dict[tuple[Domain, Any], list[tuple[Place, Values]]] = {}
        for place, value, domain, scope in entries:
            groups.setdefault((domain, value), []).append((place, scope))
        for (domain, value), group in groups.items():
            for less in domain.simpler(value, group[0][1]) if len(group) > 1 else ():
                yield self.changed(values, ((place, less) for place, _scope in group))

    def nudged(self, chance: "Chance", values: Values, lengths: frozenset[str]) -> Values:
        rng, rows = chance.rng, self.rows(values)
        if not rows or not rows[0]:
            return {}
        row, column = rng.randrange(len(rows)), rng.randrange(len(rows[0]))
        other = rng.randrange(len(rows)), rng.randrange(len(rows[0])) if self.is_uniform else column
        mine, theirs, roll = rows[row][column], rows[other[0]][other[1]], rng.random()
        if mine != theirs and roll < 0.4:
            # A swap keeps every count, and a copy makes a tie.
            swap = [((row, column), theirs), (other, mine)]
            return self.changed(values, swap if roll < 0.25 else swap[:1])
        near = self.domain((row, column)).near(chance, mine, self.scope(values, rows[row]))
        return self.changed(values, [((row, column), near)])

    def cells(self, values: Values) -> int:
        return self.height(values) * self.width(values)

    def weights(self, values: Values) -> tuple[int, int]:
        if self.is_uniform:
            counts = Counter(chain(*self.rows(values))).items()
            weighed = [(self.domains[0].weight(value, values), count) for value, count in counts]
        else:
            weighed = [(d.weight(value, scope), 1) for _p, value, d, scope in self.entries(values)]
        return sum(count for weight, count in weighed if weight), sum(w * n for w, n in weighed)
