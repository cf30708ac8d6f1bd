"""Another operator, constant or library name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from gridsiege.programs.source import Edit
from gridsiege.programs.syntax.code import Code
from gridsiege.programs.syntax.parts import COMPARISONS, STATEMENTS, Part, called
from gridsiege.programs.syntax.typing_rules import NUMBERS
from gridsiege.repair.change import Change
from gridsiege.repair.numbers import NUMBER_KINDS, value_of, written_like
from gridsiege.repair.operators.writing import as_operand, replaced

# The likeliest replacement comes first.
_SIGNS = {
    "<": "<= > != >= ==", "<=": "< >= == > !=", ">": ">= < != <= ==", ">=": "> <= == < !=",
    "==": "!= >= <= > <", "!=": "== > < >= <=", "&&": "||", "||": "&&", "and": "or", "or": "and",
    "+": "- *", "-": "+ *", "*": "+ / -", "/": "% * -", "%": "/", "//": "% * /", "**": "*",
    "<<": ">>", ">>": "<<", "&": "| ^", "|": "& ^", "^": "| &", "++": "--", "--": "++",
    "=": "+= -=", "+=": "= -= *=", "-=": "+= =", "*=": "+= = /=", "/=": "*= %=", "//=": "*= %=",
    "%=": "/=", "|=": "= &= ^=", "&=": "= |=", "^=": "|= =", "in": "not_in", "not in": "in",
    "is": "== is_not", "is not": "!= is",
}  # fmt: skip
_RELATED_NAMES = [
    "min max", "floor ceil round", "MAX_VALUE MIN_VALUE", "INT_MAX INT_MIN", "any all",
    "first second", "front back", "push_back push_front", "pop_back pop_front",
    "poll peek pollLast", "pollFirst pollLast", "peekFirst peekLast",
    "add push", "offer push", "addFirst addLast", "offerFirst offerLast", "getFirst getLast",
    "removeFirst removeLast", "min_element max_element", "lower_bound upper_bound",
    "bisect_left bisect_right", "next_permutation prev_permutation",
    "indexOf lastIndexOf", "find rfind",
]  # fmt: skip
_RELATED_IN_PYTHON = [
    "pop popleft", "append appendleft extend", "sum len max", "sort reverse", "sorted reversed",
    "combinations permutations combinations_with_replacement", "list set", "keys values",
]  # fmt: skip
_NEEDS = dict.fromkeys(
    ("push", "pollLast", "push_front", "pop_front"), r"[dD]eque<|LinkedList<.*>\s+\w"
) | dict.fromkeys(("add", "offer"), r"java\.util")
"""Methods that only some collections have, with what shows that a source uses those."""
_LARGE = 1_000_000_000
_MOST_LITERALS = 8


def other_signs(code: Code) -> Iterator[Change]:
    for part in code.changeable("binary", "assign", "step"):
        if not part.children:
            continue
        held = code.type_of(part.children[0] if part.sign in COMPARISONS else part)
        for sign in part.signs:
            others = _SIGNS.get(sign.text, "").split()
            if code.is_python:
                others = [re.sub("^/", "//", one) for one in others if one != "/" or held == "int"]
                others += {"/": ["//"], "//": ["/"]}.get(sign.text, [])
            elif held not in (*NUMBERS, "char") and sign.text not in ("&&", "||"):
                is_order = sign.text in COMPARISONS and (code.is_c or sign.text in ("==", "!="))
                others = others[: 1 if code.is_java else None] if is_order else []
            if part.children[-1].text == "1":  # nobody writes `n * 1` for `n`
                others = [one for one in others if one not in ("*", "/", "//")]
            for place, other in enumerate(one.replace("_", " ") for one in others):
                cost = 1 + 0.4 * min(place, 3) + (sign.text == "=")
                yield replaced(sign, other, cost)


def other_numbers(code: Code) -> Iterator[Change]:
    numbers = _numbers(code, *NUMBER_KINDS)
    common = [value for value, _n in Counter(numbers.values()).most_common(_MOST_LITERALS)]
    for part, value in numbers.items():
        if (part.call or part.parent) in numbers and not part.is_in("binary"):
            continue  # its sign, cast or brackets change with it
        near = {value + 1: 1.5, value - 1: 1.5, -value: 1.7, 0: 1.9, 1: 2.2, -1: 2.4}
        far = {value + 2: 3.2, value - 2: 3.2, value * 2: 3.4, value * 10: 3.5, value // 2: 3.8}
        borrowed = {other: 3 for other in common if abs(other) < _LARGE and other not in near}
        for other, cost in (*near.items(), *far.items(), *borrowed.items()):
            around = part.parent
            if other == 0 and around and around.sign in ("+", "-") and part.role == "right":
                yield replaced(around, around.children[0].text, cost + 0.5)  # not `n - 0`
            elif (
                other != value
                and abs(other) < 2**31
                and (other >= 0 or _can_be_negative(code, part))
            ):
                yield replaced(part, written_like(other, part.text), cost)
        if part.role == "value" or part.is_in("assign") or abs(value) > 9:
            yield replaced(part, str(_LARGE), 2.8)
            yield replaced(part, str(-_LARGE), 3)
        if abs(value) >= 2**31:  # in decimal, it would need each language's own suffix
            is_negative = part.text.startswith("-") and part.kind != "binary"
            yield replaced(part, part.text[1:] if is_negative else "-" + as_operand(part), 1.7)
    for part in code.values("member", "name", "call"):
        if re.fullmatch(r"[\w.]*(MAX_VALUE|maxsize)|float\(.inf.\)", part.text):
            yield from (replaced(part, new, 2.5) for new in ("0", f"-{part.text}"))
    for part in code.root.walk("number"):
        if part.text in ("0", "1") and part.role == "condition" and code.is_c:
            yield replaced(part, "10"[int(part.text)], 2)


def equal_numbers(code: Code) -> Iterator[Change]:
    """Change equal numbers together: in one statement, or everywhere if they are large."""
    groups = defaultdict(list)
    for part, value in _numbers(code, "number").items():
        if not part.is_in("table"):
            groups[value, part.within(*STATEMENTS, "declaration")].append(part)
            groups[value, None] += [part] * (value > 4)
    for (value, _statement), parts in groups.items():
        others = {value + 1: 2.9, value - 1: 3.1} | ({value * 2: 3.6} if value > 4 else {})
        for other, cost in others.items() if len(parts) > 1 else ():
            if 0 <= other < 2**31:
                edits = tuple(Edit(part.span, written_like(other, part.text)) for part in parts)
                yield Change(edits, cost)


def _can_be_negative(code: Code, part: Part) -> bool:
    """`a-1` must not become `a--1`."""
    return part.role != "right" or code.source.data[part.start - 1] != ord("-")


def _numbers(code: Code, *kinds: str) -> dict[Part, int]:
    """The constant whole numbers of these kinds, with their values."""
    parts = (one for one in code.values(*kinds) if not one.is_tested and one.role != "base")
    return {part: value for part in parts if (value := value_of(part.text)) is not None}


def other_literals(code: Code) -> Iterator[Change]:
    false, true = code.truths
    for part in code.values("truth"):
        yield replaced(part, true if part.text.lower() == "false" else false, 1.5)
    for kind in "letter", "string":
        short = [one for one in code.values(kind) if re.fullmatch(r".[^%\\{]{1,12}.", one.text)]
        for part in short:
            for text, _n in Counter(one.text for one in short).most_common(_MOST_LITERALS):
                yield replaced(part, text, 2.2)
            quote, inside = part.text[0], part.text[1:-1]
            others = [inside.upper(), inside.lower(), inside.capitalize()]
            if len(inside) == 1 and inside.isascii() and inside.isalnum():
                others += filter(str.isalnum, (chr(ord(inside) + step) for step in (1, -1)))
            if quote in "'\"":
                yield from (replaced(part, quote + other + quote, 2.6) for other in others)


def other_names(code: Code) -> Iterator[Change]:
    """Use a related function or constant of the library, or another function of the program."""
    names = [called(call)[1] for call in code.root.walk("call")]
    names += (member.children[-1] for member in code.root.walk("member") if member.children)
    names += (one for one in code.root.walk("name") if one.text.startswith("INT_"))
    for name in dict.fromkeys(names):
        for related in map(str.split, _RELATED_NAMES + _RELATED_IN_PYTHON * code.is_python):
            if name.text in related:
                known = (one for one in related if re.search(_NEEDS.get(one, ""), code.source.text))
                yield from (replaced(name, other, 1.8) for other in known)
        if own := code.functions.get(name.text):
            for other, function in code.functions.items():
                if _signature(code, function) == _signature(code, own) and other != "main":
                    yield replaced(name, other, 3)


def _signature(code: Code, function: Part) -> list[str]:
    given = [one.type for one in code.parameters_of(function)]
    return [function.text_of("type"), *given]
