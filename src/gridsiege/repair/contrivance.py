"""Tell an edit that a person would write from one that only happens to give the right answers.

An edit is contrived if it leaves something in the program that nobody writes on purpose, and that
its author had not written: a flag used as a number or a number as a flag, code that no longer does
anything, a special case for one size, a further recursive call, or conditions bent to suit missing
braces. A sign has the same name before and after an edit, so that only new ones count.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import pairwise

from gridsiege.programs.syntax.code import Code
from gridsiege.programs.syntax.parts import COMPARISONS, CONNECTIVES, JUMPS, Part, indexed
from gridsiege.repair.numbers import NUMBER_KINDS, value_of
from gridsiege.repair.roles import Roles

_NEEDLESS = re.compile(r"(\*|//?)=?1|[-+]=?0|\*0|[-+]-\d+")
"""An operator with its right operand."""
_HUGE = 10**8
"""A value that stands for infinity, and that nothing reaches unless it is given it."""
_SHARING = "global_statement", "nonlocal_statement"
_TOKEN = re.compile(r"\w+|[^\s{}]")


class Habits:
    """How one program is written, against which its edited copies are judged."""

    def __init__(self, code: Code) -> None:
        self._code, self._roles = code, Roles(code)
        self._mixed = set(_mixed_sorts(code, self._roles, self._roles))
        self._special = set(_special_cases(code, self._roles))
        self._idle = Counter(_idle_code(code, self._roles, self._roles))

    def is_contrived(self, edited: Code) -> bool:
        roles, own_roles = self._roles, Roles(edited)
        # To delete a wrong statement is a fine fix, even if that leaves its flag with no use.
        is_deletion = _only_deletes(self._code, edited)
        return bool(
            set(_mixed_sorts(edited, roles, own_roles)) - self._mixed
            or set(_special_cases(edited, roles)) - self._special
            or (not is_deletion and Counter(_idle_code(edited, roles, own_roles)) - self._idle)
            or _adds_recursion(self._code, edited)
            or _conditions_of_dangling(edited) - _conditions_of_dangling(self._code)
        )


def dangling_elses(code: Code) -> Iterator[tuple[Part, int]]:
    """Each `if` that has an `else` lined up with it which belongs to an inner `if`, and the line of
    that `else`."""
    source = code.source
    lines = source.text.expandtabs(4).split("\n")
    for outer in code.root.walk("if"):
        inner = outer.get("body")
        if inner and not outer.get("alternative") and (otherwise := inner.get("alternative")):
            line = source.line_of(source.data.rfind(b"else", 0, otherwise.start))
            margin = re.split(r"\S", lines[source.line_of(outer.start) - 1])[0]
            if inner.kind == "if" and re.match(margin + r"(\} *)?else", lines[line - 1]):
                yield outer, line


def _conditions_of_dangling(code: Code) -> set[str]:
    return {
        one.text_of("condition")
        for outer, _line in dangling_elses(code)
        for one in outer.walk("if")
    }


def _mixed_sorts(code: Code, roles: Roles, own_roles: Roles) -> Iterator[Hashable]:
    """Truth values that are used as numbers, numbers as truth values, and infinity as a place."""
    names = code.root.walk("name")
    for name in {one.text for one in names if any(at.role == "index" for at in one.outwards())}:
        if any(abs(value_of(one.text) or 0) >= _HUGE for one in own_roles.given[name]):
            yield "place", name
    places = [(part, roles.wanted_at(part)) for part in code.root.walk() if part.role != "base"]
    for name, values in own_roles.given.items():
        if name in roles.flags or name in roles.counted:
            places += ((one, "truth" if name in roles.flags else "number") for one in values)
    for part, wanted in places:
        if wanted and roles.sort_of(part) not in ("", wanted):
            yield wanted, indexed(part)[0].text if part.kind in ("name", "index") else part.kind


def _special_cases(code: Code, roles: Roles) -> Iterator[Hashable]:
    """Tests for one particular size, other than the edge cases 0 and 1."""
    for part in code.root.walk("binary"):
        if part.sign in ("==", "!="):
            sides = part.children[0], part.children[-1]
            for size, other in sides, sides[::-1]:
                value = value_of(other.text)
                if size.text in roles.sizes and value not in (None, 0, 1):
                    yield size.text, value


def _idle_code(code: Code, roles: Roles, own_roles: Roles) -> Iterator[Hashable]:
    """Code that is still there, but can no longer have any effect."""
    for flag in (one for one in code.variables if one.name in roles.flags):
        uses = (one.with_subscripts for one in flag.uses if one is not flag.declared)
        if all(code.is_target(one) or one.within(*_SHARING) for one in uses):
            yield "flag never read", flag.name
        values = [_truths_in(one) for one in own_roles.given[flag.name]]
        is_cleared = not (code.is_python or flag.is_parameter or flag.value)
        if all(values) and len({*[False] * is_cleared}.union(*values)) == 1:
            yield "flag never changes", flag.name
    values_written = Counter(value_of(one.text) for one in code.root.walk(*NUMBER_KINDS))
    for part in code.root.walk("binary", "assign", "call", "block"):
        if _does_nothing(part):
            yield "does nothing"
        for side in part.children if part.sign in COMPARISONS else ():
            value = value_of(side.text)
            if value and abs(value) >= _HUGE and values_written[value] == 1:
                yield "never reached"
        for first, second in pairwise(part.children) if part.kind == "block" else ():
            if first.kind in JUMPS or _makes_pointless(first, second):
                yield "pointless statement"


def _truths_in(value: Part) -> set[bool]:
    """The constants that a flag, or the cells of an array of flags, get from a value."""
    if value.text in ("0", "1"):
        return {value.text == "1"}
    if value.kind == "array_creation_expression" and not any(value.walk("truth")):
        return {False}
    is_filling = value.kind in ("truth", "table", "comprehension") or value.sign == "*"
    return {one.text.lower() == "true" for one in value.walk("truth") if is_filling}


def _does_nothing(part: Part) -> bool:
    """Such as `x * 1`, `x = x`, `a && a`, `1 < 2`, `min(a, a)` or an empty block."""
    texts = [one.text for one in part.children]
    if part.kind == "call":
        given = [one.text for one in part.arguments]
        return part.callee in ("min", "max") and len(given) == 2 and given[0] == given[1]
    if part.kind == "block":
        return texts in ([], ["pass"])
    if len(texts) != 2:
        return False
    if part.sign in CONNECTIVES:
        return any(one.text == texts[1] and one.is_tested for one in part.children[0].walk())
    if all(value_of(text) is not None for text in texts):
        return part.sign in COMPARISONS
    is_with_itself = texts[0] == texts[1] and part.sign in (*COMPARISONS, "=", "-", "/", "//", "%")
    is_list = part.children[0].kind == "table"
    return is_with_itself or (not is_list and bool(_NEEDLESS.fullmatch(part.sign + texts[1])))


def _makes_pointless(first: Part, second: Part) -> bool:
    """A variable is set, and at once set again, or tested for the constant that it just got."""
    setting, next_setting = _assignment_in(first), _assignment_in(second)
    if setting is None:
        return False
    target, value = setting.children[0].text, setting.children[-1]
    if next_setting and next_setting.children[0].text == target:
        has_effects = any(setting.walk("call", "step")) or any(next_setting.walk("call"))
        return not has_effects and indexed(setting.children[0])[0].text not in (
            next_setting.children[-1].text
        )
    condition = second.get("condition") if second.kind == "if" else None
    tested = [one.text for one in condition.walk() if one.is_tested] if condition else []
    has_call = bool(condition and any(condition.walk("call")))
    return value.kind in ("truth", "number") and target in tested and not has_call


def _assignment_in(statement: Part) -> Part | None:
    inside = statement.children if statement.kind == "simple" else []
    return next((one for one in inside if one.kind == "assign" and one.sign == "="), None)


def _only_deletes(code: Code, edited: Code) -> bool:
    old, new = (
        [word for word in _TOKEN.findall(one.source.text) if word != "pass"]
        for one in (code, edited)
    )
    rest = iter(old)  # each search goes on where the last one ended
    return len(new) < len(old) and all(word in rest for word in new)


def _adds_recursion(code: Code, edited: Code) -> bool:
    """The one call that people do forget is that which goes on without taking the item: all the
    others are alike, and it differs from them and still makes progress."""
    for name in code.functions.keys() & edited.functions.keys():
        old, new = (_recursive_calls(one.functions[name], name) for one in (code, edited))
        if old and len(new) > len(old):
            known = {one.text for one in old}
            added = [one for one in new if one.text not in known]
            advances = any(given.kind == "binary" for one in added for given in one.arguments)
            if len(known) > 1 or len(added) != len(new) - len(old) or not advances:
                return True
    return False


def _recursive_calls(function: Part, name: str) -> list[Part]:
    return [one for one in function.walk("call") if one.callee == name and one.is_in("simple")]
