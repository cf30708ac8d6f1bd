"""What a program uses each of its variables as: a flag, a number or a size."""

from collections import defaultdict
from typing import Literal

from gridsiege.programs.syntax.code import Code
from gridsiege.programs.syntax.parts import COMPARISONS, ORDERINGS, Part, indexed
from gridsiege.programs.syntax.typing_rules import NUMBERS
from gridsiege.repair.numbers import value_of
from gridsiege.repair.operators.checks import is_limit

Sort = Literal["truth", "number", ""]
"""Empty where a value could be either, or is neither."""

_ARITHMETIC = "+", "-", "*", "/", "//"
"""Without `%` and `&`, whose results people do test as they are."""


class Roles:
    """The declared types do not tell, since Python has none and C uses `int` for everything.
    Variables go by their names, so that an edited copy of the program can be looked up too."""

    def __init__(self, code: Code) -> None:
        self.given = _given_values(code)
        uses = defaultdict(list)
        for part, variable in code.variable_of.items():
            uses[variable.name].append(part.with_subscripts)
        self.flags: set[str] = set()
        self.counted: set[str] = set()
        """Those that are calculated with, or whose cells are."""
        self.numbers: set[str] = set()
        """The single ones among those. People test a cell as it is, for whether it is empty."""
        self.sizes: set[str] = set()
        """Numbers that others count up to, and that the program does not work out itself."""
        for variable in code.variables:
            name, given = variable.name, self.given[variable.name]
            is_single = variable.type in NUMBERS
            if any(map(_is_counted, uses[name])):
                self.counted.add(name)
                self.numbers.update([name] * is_single)
            elif (
                variable.type.startswith("bool")
                or any(map(_holds_truth, given))
                or is_single
                and any(one.is_tested for one in uses[name])
                and _are_bits(given)
            ):
                self.flags.add(name)
            is_kept = all(one.kind in ("name", "call") and not _is_counted(one) for one in given)
            is_stepped = any(code.is_target(one) and _is_counted(one) for one in uses[name])
            if is_single and is_kept and not is_stepped and any(map(is_limit, uses[name])):
                self.sizes.add(name)

    def sort_of(self, part: Part) -> Sort:
        """What an expression is, judged by itself."""
        name = indexed(part)[0].text
        if part.kind == "truth" or name in self.flags:
            return "truth"
        if part.kind == "binary" and part.sign in COMPARISONS:
            return "truth"
        if part.kind == "binary" and part.sign in _ARITHMETIC:
            return "" if any(part.walk("table")) else "number"
        return (
            "number" if part.text in self.numbers or value_of(part.text) not in (None, 0, 1) else ""
        )

    def wanted_at(self, part: Part) -> Sort:
        """What an expression has to be, judged by what is done with it."""
        if part.is_tested:
            return "truth"
        if _is_counted(part):
            return "number"
        around = part.parent
        if around and around.kind == "binary" and around.sign in ("==", "!="):
            return self.sort_of(around.children[-1 if part is around.children[0] else 0])
        return ""


def _given_values(code: Code) -> dict[str, list[Part]]:
    """What each name is given by `=`, or as an argument."""
    given: dict[str, list[Part]] = defaultdict(list)
    for (name, _subscripts), values in code.assignments.items():
        given[name] += values
    for call in code.root.walk("call"):
        if function := code.functions.get(call.callee):
            for parameter, value in zip(code.parameters_of(function), call.arguments, strict=False):
                given[parameter.name].append(value)
    return given


def _is_counted(part: Part) -> bool:
    """It is calculated with, put in order or used as a subscript."""
    around = part.parent
    if around is None or around.kind == "group":
        return bool(around and _is_counted(around))
    if around.kind == "index":
        return part.role == "index"
    signs = *_ARITHMETIC, *ORDERINGS, "%", "+=", "-=", "*=", "++", "--"
    return around.kind in ("binary", "unary", "assign", "step") and around.sign in signs


def _holds_truth(value: Part) -> bool:
    """`True`, or a list that is filled with it."""
    if value.kind in ("table", "comprehension") or (value.kind == "binary" and value.sign == "*"):
        return bool(value.children) and _holds_truth(value.children[0])
    return value.kind == "truth"


def _are_bits(given: list[Part]) -> bool:
    """A counter that was never stepped is given 0 too, but only a flag is also given 1."""
    values = {value_of(one.text) for one in given if one.kind != "name"}
    return values in (set(), {1}, {0, 1})
