"""Lines that each describe one thing."""

from collections import namedtuple
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from gridsiege.base.language import _
from gridsiege.spec.case import Values
from gridsiege.spec.domains import Domain, Draw, Int, Unfit
from gridsiege.spec.parts.line import Line
from gridsiege.spec.parts.part import Fault, Letters
from gridsiege.spec.parts.table import Rows, Table
from gridsiege.spec.reader import Reader

if TYPE_CHECKING:
    from gridsiege.spec.chance import Chance

_MOST_STYLES = 60
"""A style may have too few values for enough different lines, so that others must follow."""


class Records(Table):
    """`count` lines, each with a value for each keyword.

    No two lines agree in all the `unique` values. `differ` names values of one line, or groups of
    them, of which no two are equal.
    """

    def __init__(
        self, name: str, count: int | str, /, *, unique: Sequence[str] = (), **fields: Any
    ) -> None:
        # A value may itself be called "differ".
        differ = () if isinstance(fields.get("differ"), Domain) else fields.pop("differ", ())
        self.differ = [[one] if isinstance(one, str) else list(one) for one in differ]
        super().__init__(name, count, len(fields), fields.values())
        self.fields, self._line, self.is_uniform = fields, Line(**fields), False
        self.unique = [unique] if isinstance(unique, str) else list(unique)
        for keyword, named in ("unique", self.unique), ("differ", chain(*self.differ)):
            if unknown := set(named) - fields.keys():
                raise ValueError(f"{keyword} names {min(unknown)!r}, which is no value of {name}")
        self._groups = [list(map(list(fields).index, group)) for group in self.differ]
        self._key = itemgetter(*map(list(fields).index, self.unique)) if self.unique else None
        self.rows_differ = any(domain.names & fields.keys() for domain in self.domains)
        self._record: Any = namedtuple("Record", fields)  # type: ignore[misc]

    def needs(self) -> set[str]:
        return self._line.needs() | self.height.names

    def value(self, rows: Rows) -> Any:
        return tuple(map(self._record._make, rows))

    def scope(self, values: Values, row: Sequence[Any]) -> Values:
        return values | dict(zip(self.fields, row, strict=True)) if self.rows_differ else values

    def parse_row(
        self, reader: Reader, number: int, words: Sequence[str], values: Values
    ) -> Sequence[Any]:
        self._line.parse(reader, words, scope := dict(values))
        return [scope[name] for name in self.fields]

    def describe(self, letters: Letters) -> str:
        names = " ".join(self._line.letters.values())
        return _("{count} lines “{names}”.").format(count=self.height.text(letters), names=names)

    def promises(self, letters: Letters) -> Iterable[str]:
        yield from self._line.promises({**letters, **self._line.letters})
        if self.unique:
            yield _("No two lines have the same {names}.").format(names=self._unique_letters())
        if self.differ:
            yield _("In each line, these all differ: {names}.").format(names=self._differ_letters())

    def broken(self, values: Values) -> Fault | None:
        for number, row in enumerate(values[self.name] if self.differ else ()):
            if self._has_a_repeat(row):
                cause = _("in this line, these must all differ: {names}")
                return number, cause.format(names=self._differ_letters())
        seen = set()
        for number, key in enumerate(map(self._key, values[self.name]) if self._key else ()):
            if key in seen:
                cause = _("an earlier line has the same {names}")
                return number, cause.format(names=self._unique_letters())
            seen.add(key)
        return None

    def refit(self, values: Values) -> None:
        super().refit(values)
        if self.differ and any(map(self._has_a_repeat, rows := self.rows(values))):
            values[self.name] = self.value([self._made_to_differ(row, values) for row in rows])

    def _has_a_repeat(self, row: Sequence[Any]) -> bool:
        return len({itemgetter(*group)(row) for group in self._groups}) < len(self._groups)

    def _made_to_differ(self, given: Sequence[Any], values: Values) -> list[Any]:
        """A group that repeats an earlier one gets the first last value that is free."""
        row, seen = list(given), set[Any]()
        for group in self._groups:
            key, domain = itemgetter(*group), self.domains[group[-1]]
            if key(row) in seen and not domain.signs:
                for option in domain.options(self.scope(values, given)):
                    row[group[-1]] = option
                    if key(row) not in seen:
                        break
            seen.add(key(row))
        return row

    def drawn(self, chance: "Chance", values: Values) -> list[list[Any]]:
        records: dict[object, list[Any]] = {}
        count = self.height(values)
        # Where every value is held at one end, all styles are the same.
        for _style in range(_MOST_STYLES if chance.fill is None else 1):
            draws = {name: domain.many(chance) for name, domain in self._line.ordered}
            is_fruitful = True
            while is_fruitful and (missing := count - len(records)):
                for row in self._candidates(draws, values, missing):
                    records.setdefault(self._key(row) if self._key else len(records), row)
                is_fruitful = count - len(records) <= missing // 2
            if len(records) == count:
                return list(records.values())
        raise Unfit(_("there is no room for {count} such lines").format(count=count))

    def _candidates(self, draws: Mapping[str, Draw], values: Values, count: int) -> list[list[Any]]:
        """Up to `count` lines, which may repeat."""
        if not self.rows_differ:
            columns = [draws[name](values, count) for name in self.fields]
            return list(map(list, zip(*columns, strict=True)))
        rows = []
        for _row in range(count):
            scope = dict(values)
            with suppress(Unfit):
                for name, draw in draws.items():
                    (scope[name],) = draw(scope, 1)
                rows.append([scope[name] for name in self.fields])
        return rows

    def simpler(self, values: Values, lengths: frozenset[str]) -> Iterator[Values]:
        """Positions first move together, which keeps what meets what."""
        rows = self.rows(values)
        for column, domain in enumerate(self.domains):
            if isinstance(domain, Int) and len(rows) > 1:
                home = domain.simplest(self.scope(values, rows[0]))
                nearest = min((row[column] for row in rows), key=lambda one: abs(one - home))
                for shift in {nearest - home, (nearest - home) // 2} - {0}:
                    moved = (((n, column), row[column] - shift) for n, row in enumerate(rows))
                    yield self.changed(values, moved)
        yield from super().simpler(values, lengths)

    def _unique_letters(self) -> str:
        return ", ".join(self._line.letters[name] for name in self.unique)

    def _differ_letters(self) -> str:
        groups = (" ".join(self._line.letters[name] for name in group) for group in self.differ)
        return ", ".join(f"“{group}”" for group in groups)
