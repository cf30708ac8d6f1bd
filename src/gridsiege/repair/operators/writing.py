"""Write edits in the program's own language and layout."""

import re

from gridsiege.programs.source import Edit
from gridsiege.programs.syntax.code import Code
from gridsiege.programs.syntax.parts import COMPARISONS, CONNECTIVES, Part
from gridsiege.repair.change import Change

_HEADERS = {
    "string.h": ("memset|memcpy", r"cstring|string\.h|memory\.h"),
    "stdlib.h": ("abs", r"cstdlib|stdlib\.h|cmath|iostream|algorithm"),
}
"""For each header, the functions that it declares, and all headers that declare them too."""


def replaced(part: Part, new: str, cost: float) -> Change:
    return Change((Edit(part.span, new),), cost)


def swapped(one: Part, other: Part, cost: float) -> Change:
    edits = Edit(one.span, other.text), Edit(other.span, one.text)
    return Change(edits, cost)


def cell_of(array: str, indices: tuple[str, ...]) -> str:
    return array + "".join(f"[{index}]" for index in indices)


def as_sum(part: Part, text: str) -> str:
    """Put a sum in brackets, if it needs them where the part stood."""
    around = part.parent
    is_loose = around and (
        around.kind not in ("binary", "unary", "cast_expression", "index", "member")
        or around.sign in (*COMPARISONS, *CONNECTIVES)
        or part.role == "index"
        or (around.sign in "+-" and part.role == "left")
    )
    return text if is_loose else f"({text})"


def as_operand(part: Part) -> str:
    return f"({part.text})" if part.kind in ("binary", "choice", "assign") else part.text


def negated(code: Code, text: str) -> str:
    return f"not {text}" if code.is_python else f"!{text}"


def ended(code: Code, text: str) -> str:
    return text if code.is_python else text + ";"


def guarded(code: Code, condition: str, statement: str) -> str:
    return f"if {condition}: {statement}" if code.is_python else f"if ({condition}) {statement}"


def includes(code: Code, headers: str) -> bool:
    return bool(re.search(rf"<({headers}|bits/stdc\+\+\.h)>", code.source.text))


def headers_for(code: Code, text: str) -> tuple[Edit, ...]:
    """The #include that new text needs, unless it is there."""
    for header, (names, others) in _HEADERS.items() if code.is_c else ():
        call = re.match(rf"({names})\(", text)
        is_used = call and re.search(rf"\b{call[1]}\b", code.source.text)
        if call and not is_used and not includes(code, others):
            first = max(0, code.source.data.find(b"#include"))
            return (Edit((first, first), f"#include <{header}>\n"),)
    return ()


def extreme(code: Code, name: str, one: str, other: str) -> str:
    """The `min` or `max` of two values."""
    has_library = includes(code, "algorithm|iostream|vector|queue")
    if code.is_c and not (has_library and "namespace std" in code.source.text):
        return f"{one} {'<' if name == 'min' else '>'} {other} ? {one} : {other}"
    return f"{'Math.' * code.is_java}{name}({one}, {other})"


def conditional(code: Code, condition: str, then: str, otherwise: str) -> str:
    if code.is_python:
        return f"{then} if {condition} else {otherwise}"
    return f"{condition} ? {then} : {otherwise}"


def java_utility(code: Code, name: str) -> str:
    is_imported = re.search(rf"import\s+java\.util\.(\*|{name})\s*;", code.source.text)
    return name if is_imported else f"java.util.{name}"
