"""Another variable, an expression that is one off, and parts left out or swapped."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, pairwise

from gridsiege.programs.source import Edit
from gridsiege.programs.syntax.code import Code
from gridsiege.programs.syntax.parts import (
    COMPARISONS,
    CONNECTIVES,
    LOOPS,
    ORDERINGS,
    Part,
    indexed,
)
from gridsiege.programs.syntax.typing_rules import NUMBERS, SCALARS, WHOLE, depth_of
from gridsiege.programs.syntax.variables import Variable
from gridsiege.repair.change import Change
from gridsiege.repair.numbers import value_of
from gridsiege.repair.operators.writing import (
    as_operand,
    as_sum,
    conditional,
    extreme,
    headers_for,
    replaced,
    swapped,
)

_MOST_VARIABLES = 16
_GIVES_ANSWER = r"print|cout|[wW]rite|append|^return"
_CONSTANT = r"[A-Z_]{3,}|[\w.]*(_VALUE|maxsize|inf)|(float|int)\(.*\)"
_SIGN_OF = {"floorDiv": "/", "floorMod": "%"}
_PLACES = "name", "index", "member"
_TERMS = *_PLACES, "call"


def _unlikeness(one: Variable, other: Variable, place: Part) -> float:
    """People mix up variables that are alike in name, or that were made together."""
    name, rival = one.name, other.name
    share_an_end = name[1:] in (rival[1:], rival) or name[:-1] == rival[:-1]
    are_alike = (len(name) > 1 and share_an_end) or rival[1:] == name
    apart = abs(one.declared.start - other.declared.start)
    are_counters = one.scope.kind in LOOPS and other.scope.kind in LOOPS
    if are_alike or (apart < 45 and one.is_global == other.is_global) or are_counters:
        return 0
    return 1 + _remoteness(other, place)


def _remoteness(variable: Variable, place: Part) -> float:
    nearest = min(abs(one.start - place.start) for one in (variable.declared, *variable.uses))
    return min(nearest / 500, 0.9)


def _usable(code: Code, place: Part, type_: str) -> list[Variable]:
    def fits(one: Variable) -> bool:
        if code.is_java and code.captures(place, one):
            return any(map(code.captures, one.uses))
        return not code.is_target(place) or code.can_assign(one, place)

    found = [one for one in code.visible(place).values() if _is_like(code, one.type, type_)]
    return sorted(filter(fits, found), key=lambda one: _remoteness(one, place))[:_MOST_VARIABLES]


def _is_like(code: Code, type_: str, wanted: str) -> bool:
    if code.is_python:
        return bool(depth_of(type_)) == bool(depth_of(wanted))
    return type_ == wanted or (type_, wanted) == ("int", "long")


def other_variables(code: Code) -> Iterator[Change]:
    for part, variable in code.variable_of.items():
        if code.is_constant_place(part) or part.is_in("global_statement"):
            continue
        for other in _usable(code, part, variable.type):
            cost = 2 + _unlikeness(variable, other, part) + 0.5 * code.is_target(part)
            yield replaced(part, other.name, cost + (other.type != variable.type))
    for part in code.integers("number"):
        if not part.is_in("table") and not part.is_in("unary"):
            for other in _usable(code, part, "int"):
                yield replaced(part, other.name, 3.2 + _remoteness(other, part))


def other_fields(code: Code) -> Iterator[Change]:
    fields = [one for one in code.variables if one.scope.is_in("class")]
    in_python = {one.text_of("field") for one in code.root.walk("member") if code.is_target(one)}
    for member in code.root.walk("member"):
        name = member.children[-1]
        others = sorted(in_python) if code.is_python and name.text in in_python else []
        for own in (one for one in fields if one.name == name.text):
            others += (one.name for one in fields if (one.scope, one.type) == (own.scope, own.type))
        yield from (replaced(name, other, 2) for other in others)


def other_terms(code: Code) -> Iterator[Change]:
    """Replace a variable, cell or field by another that the same function uses."""
    near = defaultdict(list)
    for part in code.integers(*_TERMS):
        near[part.within("function"), code.type_of(part)].append(part)
    for parts in near.values():
        for part in parts:
            visible = code.visible(part)
            others = {
                one.text: None
                for one in sorted(parts, key=lambda one: abs(one.start - part.start))[:30]
                if one.kind != "call"
                and (one.kind, part.kind) != ("name", "name")
                and not one.holds(part.span)
                and code.means_the_same(one, visible)
            }
            yield from (replaced(part, text, 4.2) for text in list(others)[:4])


def neighbouring_cells(code: Code) -> Iterator[Change]:
    """Work a cell out from the one before or after it, not from a variable."""
    for part in code.integers("name"):
        assignment = part.within("assign")
        target = assignment.children[0] if assignment else part
        if target.kind == "index" and part.role != "index" and not target.holds(part.span):
            base, index = target.children[0].text, target.children[-1].text
            yield from (replaced(part, f"{base}[{index} {sign} 1]", 4.3) for sign in "-+")


def renamed_throughout(code: Code) -> Iterator[Change]:
    """Replace a variable all through one statement, or swap two variables there."""
    for whole in code.root.walk("simple", "declaration", "return", "binary", "for"):
        if whole.kind == "binary" and whole.role != "condition":
            continue
        body = whole.get("body") if whole.kind == "for" else None
        uses = defaultdict(list)
        for name in whole.walk("name"):
            if name in code.variable_of and not (body and body.holds(name.span)):
                uses[code.variable_of[name]].append(name)
        for variable, names in uses.items():
            if whole.holds(variable.declared.span) or code.is_constant_place(names[0]):
                continue
            for other in _usable(code, names[0], variable.type):
                if other is variable or _unlikeness(variable, other, whole) > 0:
                    continue
                edits = tuple(Edit(name.span, other.name) for name in names)
                if len(names) > 1:
                    yield Change(edits, 3.3)
                if back := [Edit(name.span, variable.name) for name in uses.get(other, ())]:
                    yield Change((*edits, *back), 2.6)


def off_by_one(code: Code) -> Iterator[Change]:
    for part in code.integers(*_TERMS, "binary", "group"):
        if part.kind == "binary" and part.sign not in ("*", "/", "//", "%", "+", "-"):
            continue
        is_settled = part.kind == "binary" and part.children[-1].kind == "number"
        if not (is_settled and part.sign in "+-") and not part.is_in("group"):
            cost = 3.6 if part.outer_sign in ("+", "-") else 2.5
            for step in " + 1", " - 1":
                yield replaced(part, as_sum(part, part.text + step), cost)
        if part.kind != "group":
            yield from (replaced(part, constant, 3.7) for constant in ("0", "1"))


def simpler(code: Code) -> Iterator[Change]:
    """Keep only one operand or argument of an expression."""
    for part in code.values("binary", "unary", "choice", "call", "group", "step"):
        kept = part.children
        if part.kind == "call":
            is_wrapper = part.callee in ("abs", "min", "max", "sorted", "reversed", "set")
            kept = part.arguments if is_wrapper else []
            if sign := _SIGN_OF.get(part.callee):
                yield replaced(part, f" {sign} ".join(map(as_operand, part.arguments)), 2.3)
        for child in kept:
            is_same = code.type_of(child) == code.type_of(part) or part.sign in CONNECTIVES
            if part.kind == "group" and (child.kind != "binary" or not part.is_in("binary")):
                continue
            if (is_same or part.kind == "unary") and code.type_of(part) != "stream":
                text = as_operand(child) if part.kind == "call" else child.text
                yield replaced(part, text, 2.3 if part.kind != "group" else 3.5)


def without_commas(code: Code) -> Iterator[Change]:
    for part in code.root.walk("comma_expression"):
        yield from (replaced(part, child.text, 2.8) for child in part.children)


def richer(code: Code) -> Iterator[Change]:
    """Add the sign, brackets, abs, min, max or further term that was forgotten."""
    for part in code.integers(*_TERMS, "binary", "group"):
        inner = part.children[0] if part.kind == "group" else part
        if inner.kind == "binary" and inner.sign == "-" and not part.is_in("group"):
            yield _with_abs(code, part, inner, 2.7)
        if part.role != "index" and part.outer_sign not in ("+", "-"):
            yield replaced(part, "-" + as_operand(part), 3.9)
    for part in code.integers("name", "index"):
        if part.outer_sign in COMPARISONS and part.role == "left":
            yield _with_abs(code, part, part, 3.8)
    for part in code.values("binary"):
        yield from _regrouped(part)
    for part in code.root.walk("assign"):
        target, value = part.children[0], part.children[-1]
        if part.sign == "=" and code.type_of(target) in NUMBERS and value.kind != "number":
            for name in "max", "min":
                yield replaced(value, extreme(code, name, target.text, value.text), 2.9)
    for part in code.integers(*_TERMS, "binary"):
        if not part.is_in("binary") and not part.is_in("group") and part.role != "index":
            for other in _usable(code, part, "int")[:4]:
                for sign in "+-":
                    yield replaced(part, f"{part.text} {sign} {other.name}", 5)
    for part in code.integers("binary"):
        if part.sign in ("+", "-") and not part.is_in("binary"):
            divisors = [one.children[-1] for one in code.root.walk("binary") if one.sign == "%"]
            known = [one.text for one in divisors if code.means_the_same(one, code.visible(part))]
            for text in dict.fromkeys([*known, "4"]):
                yield replaced(part, f"({part.text}) % {text}", 4.3)


def _with_abs(code: Code, part: Part, inner: Part, cost: float) -> Change:
    text = f"{'Math.' * code.is_java}abs({inner.text})"
    return replace(replaced(part, text, cost), tidying=headers_for(code, text))


def _regrouped(part: Part) -> Iterator[Change]:
    """Write `a + b * c` as `(a + b) * c`, and `a - b + c` as `a - (b + c)`."""
    left, right = part.children[0], part.children[-1]
    if part.sign in ORDERINGS or len(part.children) != 2:
        return
    for inner in left, right:
        is_logic = part.sign in CONNECTIVES
        if inner.kind != "binary" or (inner.sign in CONNECTIVES) != is_logic:
            continue
        if inner.sign == part.sign != "-" or part.sign in ("==", "!=", "<<", ">>"):
            continue
        first, last = inner.children[0].text, inner.children[-1].text
        if inner is left:
            yield replaced(part, f"{first} {inner.sign} ({last} {part.sign} {right.text})", 3.4)
        else:
            yield replaced(part, f"({left.text} {part.sign} {first}) {inner.sign} {last}", 3.4)


def swaps(code: Code) -> Iterator[Change]:
    for part in code.changeable("arguments", "table", "binary", "index", "choice", "assign"):
        items = part.children
        if part.kind == "index":
            items = [] if part.role == "base" else indexed(part)[1]
        elif part.kind == "choice":
            items = items[::2] if code.is_python else items[1:]
        elif part.kind == "binary" and part.sign not in ("-", "/", "//", "%", *CONNECTIVES):
            continue
        elif part.kind == "assign":
            is_assignable = items[-1].kind in _PLACES and not items[-1].text.endswith("_VALUE")
            items = items if part.sign == "=" and is_assignable else []
        for one, other in combinations(items[:9], 2):
            types = code.type_of(one), code.type_of(other)
            is_number = part.kind == "binary" and all(type_ in SCALARS for type_ in types)
            if types[0] == types[1] or is_number or set(types) == set(WHOLE):
                yield swapped(one, other, 2.1 + 0.1 * len(items))


def swapped_directions(code: Code) -> Iterator[Change]:
    """Swap the same two entries of two tables, such as dx and dy."""
    tables = [one for one in code.root.walk("table") if 2 < len(one.children) < 10]
    for one, other in pairwise(tables):
        if len(one.children) == len(other.children) and other.start - one.end < 80:
            for first, second in combinations(zip(one.children, other.children, strict=True), 2):
                here, there = (swapped(a, b, 0).edits for a, b in zip(first, second, strict=True))
                yield Change(here + there, 3)


def unset_answers(code: Code) -> Iterator[Change]:
    """Give -1 or 0 for a best value that never changed from its start."""
    for part in code.integers("name", "index"):
        statement = part.within("simple", "return")
        if not statement or not re.search(_GIVES_ANSWER, statement.text) or part.role == "index":
            continue
        base, indices = indexed(part)
        starts = code.assignments.get((base.text, len(indices)), ())
        fixed = (as_operand(one) for one in starts if _is_constant(one))
        for start in dict.fromkeys([*fixed, "0"]):
            for answer in [one for one in ("-1", "0") if one != start]:
                text = conditional(code, f"{part.text} == {start}", answer, part.text)
                yield replaced(part, text if part.is_in("arguments") else f"({text})", 3.8)


def _is_constant(part: Part) -> bool:
    return value_of(part.text) is not None or bool(re.fullmatch(_CONSTANT, part.text))


def other_arguments(code: Code) -> Iterator[Change]:
    """Change the arguments of Python's `range`, sorting and slices."""
    for call in code.root.walk("call") if code.is_python else ():
        name, brackets = call.callee, call.children[-1]
        given = [one.text for one in call.arguments]
        others = []
        if name == "range" and len(given) == 1:
            others = [["1", *given]]
        elif name == "range" and len(given) == 2:
            others = [given[1:], [*given, "-1"]]
        elif name in ("sort", "sorted") and brackets.kind == "arguments":
            others = [[*given, "reverse=True"]]
            others += ([one for one in given if one != key] for key in given if "=" in key)
        elif name in ("pop", "enumerate"):
            others = [given[:-1], [*given, "0" if name == "pop" else "1"]]
        for other in others:
            text = f"({', '.join(other)})"
            edit = Edit(brackets.span, text)
            yield Change((edit,), 2.2)
        if name == "range" and len(given) == 1:
            for start in _usable(code, call, "int")[:5]:
                for text in start.name, f"{start.name} + 1":
                    yield replaced(brackets.children[0], f"{text}, {given[0]}", 3.6)
    for part in code.values("name", "index", "call") if code.is_python else ():
        if part.kind == "index" and part.children[-1].kind == "slice":
            yield replaced(part, part.children[0].text, 2.6)
        elif depth_of(code.type_of(part)) and part.role != "base":
            yield replaced(part, f"{part.text}[::-1]", 4)
            yield from (replaced(part, f"{one}({part.text})", 4.2) for one in ("sorted", "set"))
