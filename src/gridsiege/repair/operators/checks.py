"""The checks that may be missing at a place: of bounds, of a cell, or one made elsewhere."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from gridsiege.programs.syntax.code import Code
from gridsiege.programs.syntax.parts import COMPARISONS, ORDERINGS, STATEMENTS, Part, indexed
from gridsiege.programs.syntax.typing_rules import SCALARS, WHOLE, depth_of, element_of
from gridsiege.programs.syntax.variables import Variable
from gridsiege.repair.numbers import value_of
from gridsiege.repair.operators.writing import as_operand, cell_of, negated

OPPOSITE = {"<": ">=", ">=": "<", ">": "<=", "<=": ">", "==": "!=", "!=": "=="}
MOST_CHECKS = 24
_REACH = 300
"""Subscripts within this many characters of a place suggest what to check there."""
_LETTER = re.compile(r"['\"].['\"]")


class Check(NamedTuple):
    """A test as source text, its opposite, and how unlikely it is to be the missing one."""

    holds: str
    fails: str
    cost: float


def _comparison(left: str, sign: str, right: str, cost: float) -> Check:
    return Check(f"{left} {sign} {right}", f"{left} {OPPOSITE[sign]} {right}", cost)


def is_limit(part: Part) -> bool:
    """Whether something counts up to it, or is checked against it."""
    if part.call:
        return part.call.callee == "range" and part in part.call.arguments[:2]
    return bool(part.parent and part.outer_sign in ORDERINGS and part is part.parent.children[-1])


class Surroundings:
    """What the code around a place suggests checking there."""

    def __init__(self, code: Code, place: Part, visible: dict[str, Variable]) -> None:
        self._code, self._place, self._visible = code, place, visible

    def checks(self) -> list[Check]:
        """The checks that may be missing, the likeliest first."""
        found = [*self._borrowed()]
        for indices in self.subscripts():
            found += self._bounds(indices)
            found += self._cell_checks(indices)
        for indices in self._cells_handed_on():
            found += self._cell_checks(indices)
        for variable in dict.fromkeys(map(self._code.variable_of.get, self._place.walk("name"))):
            if variable and variable.name in self._visible:
                found += self._variable_checks(variable)
        for flag in self._visible.values():
            if flag.type == "bool":
                found.append(Check(flag.name, negated(self._code, flag.name), 0.7))
        unique = {one.holds: one for one in sorted(found, key=lambda one: -one.cost)}
        return sorted(unique.values(), key=lambda one: one.cost)[:MOST_CHECKS]

    def subscripts(self) -> list[tuple[str, ...]]:
        """The few lists of subscripts that are used closest by, and mean something here."""
        function, start = self._place.within("function") or self._code.root, self._place.start
        near = [one for one in function.walk("index") if abs(one.start - start) < _REACH]
        found: dict[tuple[str, ...], None] = {}
        for part in sorted(near, key=lambda one: abs(one.start - start - 20)):
            indices = indexed(part)[1]
            is_plain = not any(any(one.walk("step", "slice", "assign")) for one in indices)
            if part.role != "base" and is_plain and any(one.kind != "number" for one in indices):
                is_step = len(indices) == 1 and part.is_in("binary") and part.within("declaration")
                if not is_step and all(map(self._fits, indices)):
                    found[tuple(one.text for one in indices)] = None
        return list(found)[:2]

    def _fits(self, part: Part) -> bool:
        return self._code.means_the_same(part, self._visible)

    def _cells_handed_on(self) -> list[tuple[str, str]]:
        """A row and a column that the guarded statement passes on, as in `dfs(r + 1, c + 1)`."""
        statement = self._place if self._place.kind in STATEMENTS else self._place.within("if")
        pairs = (one.children[:2] for one in statement.walk("arguments")) if statement else ()
        return [
            (pair[0].text, pair[1].text)
            for pair in pairs
            if len(pair) == 2
            and all(self._code.type_of(one) in WHOLE and self._fits(one) for one in pair)
            and not any(one.kind == "number" or any(one.walk("step", "call")) for one in pair)
        ][:1]

    def _limits(self) -> list[str]:
        """What the program's loops count up to."""
        tests = (one for one in self._code.root.walk("binary") if one.is_in("for"))
        ends = [one.children[-1] for one in tests if one.sign in ("<", "<=")]
        for call in self._code.root.walk("call"):
            ends += call.arguments[:2][-1:] if call.callee == "range" else ()
        names = [one.text for one in ends if one.text in self._visible or one.kind == "number"]
        commonest = [text for text, _count in Counter(names).most_common()]
        return sorted(commonest, key=str.isdigit)[:3]

    def _bounds(self, indices: tuple[str, ...]) -> Iterator[Check]:
        both, either = self._code.connectives
        limits = self._limits()
        for index in indices:
            if not index.lstrip("-").isdigit():
                yield _comparison(index, ">=", "0", 0)
                yield from (_comparison(index, "<", limit, 0.1) for limit in limits)
        if len(indices) == 2:
            row, column = indices
            for rows, columns in product(limits[:2], repeat=2):
                inside = f"{row} >= 0", f"{row} < {rows}", f"{column} >= 0", f"{column} < {columns}"
                beyond = f"{row} < 0", f"{row} >= {rows}", f"{column} < 0", f"{column} >= {columns}"
                yield Check(f" {both} ".join(inside), f" {either} ".join(beyond), 0.2)

    def _cell_checks(self, indices: tuple[str, ...]) -> Iterator[Check]:
        for array in self._visible.values():
            if depth_of(array.type) != len(indices):
                continue
            held, cell = array.type, cell_of(array.name, indices)
            for _index in indices:
                held = element_of(held)
            cost = 0.3 if len(indices) > 1 or (array.name, 1) in self._code.assignments else 0.9
            if held == "bool" or self._code.is_python:
                yield Check(cell, negated(self._code, cell), cost)
            elif held in SCALARS:
                yield _comparison(cell, "!=", "0", cost)
            if held in SCALARS and held != "bool":
                for value in self._cell_values(array.name, len(indices))[:3]:
                    yield _comparison(cell, "!=", value, cost + 0.2)

    def _cell_values(self, name: str, depth: int) -> list[str]:
        """The constants and variables that an array's cells are given or compared with."""
        values = list(self._code.assignments.get((name, depth), ()))
        for part in self._code.root.walk("binary"):
            if part.sign in COMPARISONS and indexed(part.children[0])[0].text == name:
                values.append(part.children[-1])
        constants = [
            as_operand(one) for one in values if value_of(one.text) or _LETTER.fullmatch(one.text)
        ]
        compared = [one.text for one in values if one.text in self._visible and one.is_in("binary")]
        return list(dict.fromkeys([*compared[:1], *constants, "1"]))

    def _variable_checks(self, variable: Variable) -> Iterator[Check]:
        name = variable.name
        if variable.type in WHOLE and not variable.is_global:
            yield _comparison(name, ">", "0", 0.8)
        elif variable.type.endswith(">") or (self._code.is_python and depth_of(variable.type) == 1):
            is_empty = f"{name}.isEmpty()" if self._code.is_java else f"{name}.empty()"
            if self._code.is_python:
                yield Check(name, f"not {name}", 0.25)
            elif not variable.type.startswith("pair"):
                yield Check(f"!{is_empty}", is_empty, 0.25)

    def _borrowed(self) -> Iterator[Check]:
        """The checks that the program makes elsewhere."""
        for part in self._code.root.walk("binary", "call"):
            if part.is_tested and not part.is_in("for") and self._fits(part):
                is_comparison = part.sign in COMPARISONS and len(part.children) == 2
                if part.kind == "call":
                    yield Check(part.text, negated(self._code, part.text), 0.6)
                elif is_comparison and not self._place.holds(part.span):
                    yield _comparison(part.children[0].text, part.sign, part.children[1].text, 0.6)
