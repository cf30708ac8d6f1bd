"""A board of cells."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any

from gridsiege.base.language import _
from gridsiege.spec.case import Values
from gridsiege.spec.domains import Domain, Int, OneOf
from gridsiege.spec.formula import Formula
from gridsiege.spec.parts.part import Fault, Letters
from gridsiege.spec.parts.table import Place, Table

if TYPE_CHECKING:
    from gridsiege.spec.chance import Chance

Counts = Mapping[Any, Domain | int]
"""How many cells may hold a value, or any of a range or tuple of values."""


class Grid(Table):
    """`rows` lines of `columns` cells, with spaces between them unless `packed`.

    `pinned` holds single cells, by their row and column from 0, to a value or a domain. `border` is
    what all cells of the first and last rows and columns hold.
    """

    def __init__(
        self,
        name: str,
        rows: int | str,
        columns: int | str,
        cell: Domain,
        *,
        packed: bool = False,
        counts: Counts | None = None,
        counts_in_each_row: Counts | None = None,
        pinned: Mapping[tuple[int | str, int | str], Domain | int | str] | None = None,
        diagonal: int | str | None = None,
        border: int | str | None = None,
    ) -> None:
        super().__init__(name, rows, columns, [cell])
        self.cell, self.packed, self.diagonal = cell, packed, diagonal
        options = cell.options({}) if isinstance(cell, Int | OneOf) and not cell.names else ("",)
        self.may_be_packed = all(len(str(one)) == 1 for one in (*options[:100], options[-1]))
        if packed and not self.may_be_packed:
            raise ValueError("the cells of a packed grid must be single characters")
        self.counts = [
            (kind if isinstance(kind, range | tuple) else (kind,), _domain(allowed), in_each_row)
            for in_each_row, given in ((False, counts), (True, counts_in_each_row))
            for kind, allowed in (given or {}).items()
        ]
        self.pinned = [
            (Formula(row), Formula(column), _domain(allowed))
            for (row, column), allowed in (pinned or {}).items()
        ]
        self.border = None if border is None else OneOf(border)
        if diagonal is not None:  # Its value may be one that no other cell takes.
            self.is_uniform, self.rows_differ = False, True
            self._diagonal = OneOf(diagonal)

    def needs(self) -> set[str]:
        sources: list[Any] = [*chain(*self.pinned), *(count[1] for count in self.counts)]
        return super().needs().union(*(source.names for source in sources))

    def domain(self, place: Place) -> Domain:
        return self._diagonal if self.diagonal is not None and place[0] == place[1] else self.cell

    def signs(self) -> frozenset[str]:
        return super().signs() | self.domain((0, 0)).signs

    def is_more_of_it(self, words: Sequence[str], values: Values) -> bool:
        if len(words) == 1 and self.may_be_packed and self.width(values) > 2:
            words = words[0]
        return super().is_more_of_it(words, values)

    def describe(self, letters: Letters) -> str:
        if self.packed:
            text = _("{rows} rows of {columns} cells with no spaces, each {limits}.")
        else:
            text = _("{rows} rows of {columns} cells, each {limits}.")
        rows, columns = self.height.text(letters), self.width.text(letters)
        return text.format(rows=rows, columns=columns, limits=self.cell.limits(letters))

    def promises(self, letters: Letters) -> Iterable[str]:
        if self.diagonal is not None:
            yield _("The cells of the diagonal: {limits}").format(limits=self.diagonal)
        if self.border:
            yield _("The cells of the border: {limits}").format(limits=self.border.limits(letters))
        for row, column, allowed in self.pinned:
            yield _("The cell in row {row}, column {column}, counted from 0: {limits}").format(
                row=row.text(letters), column=column.text(letters), limits=allowed.limits(letters)
            )
        for kind, allowed, in_each_row in self.counts:
            if in_each_row:
                text = _("The number of cells of {kind} in each row: {limits}")
            else:
                text = _("The number of cells of {kind}: {limits}")
            yield text.format(kind=_named(kind), limits=allowed.limits(letters))

    def broken(self, values: Values) -> Fault | None:
        rows = self.rows(values)
        for (row, column), allowed in self._pins(values):
            if not allowed.allows(rows[row][column], values):
                cause = _("value {position} of this row is “{word}”, and must be {limits}")
                limits = allowed.limits_here(values)
                return row, cause.format(position=column + 1, word=rows[row][column], limits=limits)
        for kind, allowed, in_each_row in self.counts:
            found = [sum(map(row.count, kind)) for row in rows]
            for number, count in enumerate(found if in_each_row else [sum(found)]):
                if not allowed.allows(count, values):
                    if in_each_row:
                        cause = _("this row has {count} cells of {kind}, and must have {limits}")
                    else:
                        cause = _("this grid has {count} cells of {kind}, and must have {limits}")
                    limits = allowed.limits_here(values)
                    return number, cause.format(count=count, kind=_named(kind), limits=limits)
        return None

    def refit(self, values: Values) -> None:
        super().refit(values)
        rows = self.rows(values)
        changes = [
            ((row, column), allowed.simplest(values))
            for (row, column), allowed in self._pins(values)
            if not allowed.allows(rows[row][column], values)
        ]
        if changes:
            values |= self.changed(values, changes)

    def drawn(self, chance: "Chance", values: Values) -> list[list[Any]]:
        rows = super().drawn(chance, values)
        values = values | {self.name: rows}
        for (row, column), allowed in self._pins(values):
            (rows[row][column],) = allowed.many(chance)(values, 1)
        settled: list[Any] = []
        for kind, allowed, in_each_row in self.counts:
            for group in ([row] for row in rows) if in_each_row else [rows]:
                self._recount(chance, values, group, kind, allowed, settled)
            settled += kind
        return rows

    def _recount(
        self,
        chance: "Chance",
        values: Values,
        rows: list[list[Any]],
        kind: Sequence[Any],
        allowed: Domain,
        settled: Collection[Any],
    ) -> None:
        """Add or take away cells of a kind, unless their number is allowed as it is."""
        rng, cells = chance.rng, list(chain(*rows))
        found = sum(map(cells.count, kind))
        if allowed.allows(found, values) and (found or rng.random() < 0.5):
            return
        wanted = allowed.one(chance, values, "", is_length=False)
        blanks = chain([self.cell.simplest(values)], self.cell.options(values))
        blank = next(one for one in blanks if one not in kind)
        if wanted < found:
            places = [place for place, cell in enumerate(cells) if cell in kind]
        else:
            taken = {*kind, *settled}
            places = [place for place, cell in enumerate(cells) if cell not in taken]
        if border := self._border_places(values):
            places = [place for place in places if divmod(place, len(rows[0])) not in border]
        for place in rng.sample(places, min(len(places), abs(wanted - found))):
            row, column = divmod(place, len(rows[0]))
            rows[row][column] = blank if wanted < found else rng.choice(kind)

    def _pins(self, values: Values) -> Iterator[tuple[Place, Domain]]:
        rows = self.rows(values)
        height, width = len(rows), min(map(len, rows), default=0)
        if self.border:
            yield from ((place, self.border) for place in sorted(self._border_places(values)))
        for row, column, allowed in self.pinned:
            if 0 <= row(values) < height and 0 <= column(values) < width:
                yield (row(values), column(values)), allowed
        if self.diagonal is not None:
            yield from (((n, n), self._diagonal) for n in range(min(height, width)))

    def _border_places(self, values: Values) -> set[Place]:
        rows = self.rows(values) if self.border else []
        height, width = len(rows), min(map(len, rows), default=0)
        if not width:
            return set()
        across = ((row, column) for row in (0, height - 1) for column in range(width))
        return {*across, *((row, column) for row in range(height) for column in (0, width - 1))}


def _domain(given: Domain | int | str) -> Domain:
    return given if isinstance(given, Domain) else OneOf(given)


def _named(kind: Sequence[Any]) -> str:
    return f"{kind[0]}~{kind[-1]}" if isinstance(kind, range) else "/".join(map(str, kind))
