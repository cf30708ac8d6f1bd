"""Conditions that were inverted, and branches or checks that were forgotten."""

from collections.abc import Iterator
from itertools import pairwise

from gridsiege.programs.source import Edit
from gridsiege.programs.syntax.code import Code
from gridsiege.programs.syntax.parts import CONNECTIVES, JUMPS, Part
from gridsiege.programs.syntax.typing_rules import WHOLE
from gridsiege.repair.change import Change
from gridsiege.repair.operators.checks import MOST_CHECKS, OPPOSITE, Surroundings
from gridsiege.repair.operators.gaps import Gap
from gridsiege.repair.operators.writing import as_operand, ended, guarded, negated, replaced

_BOUND_COST = 0.3
"""A check that costs less is one of bounds, which must come first and is never inverted."""


def inverted(code: Code) -> Iterator[Change]:
    for part in code.root.walk("name", "index", "member", "call", "binary", "group"):
        is_whole = part.is_condition and part.sign in CONNECTIVES
        is_plain = part.is_tested and part.kind != "binary" and not part.is_in("unary")
        if (is_whole or is_plain) and not code.is_constant_place(part):
            yield replaced(part, negated(code, as_operand(part)), 1.8)
        if is_plain and not code.is_java and code.type_of(part) in WHOLE:
            for ending in " > 0", " > 1", " == 1", " >= 0":
                yield replaced(part, part.text + ending, 3.1)


def other_branching(code: Code) -> Iterator[Change]:
    """Write `if` for `while`, `else if` for `if`, and the other way round."""
    for part in code.root.walk("if", "while"):
        keyword, before = part.signs[0], _previous(part)
        if part.type == "elif_clause":
            yield replaced(keyword, "if", 2.4)
        elif not part.get("alternative"):
            yield replaced(keyword, "while" if part.kind == "if" else "if", 2.6)
        if part.kind == "if" and before and _could_take_else(before):
            word = "elif" if code.is_python else "else if"
            between = code.text(before.end, keyword.start)
            edit = Edit((before.end, keyword.end), between + word)  # it joins the two
            yield Change((edit,), 2.6)
        if (otherwise := part.get("alternative")) and not code.is_python:
            start = code.source.data.rfind(b"else", 0, otherwise.start)
            edit = Edit((start, otherwise.start), "")
            if part.is_in("block") or part.role == "alternative":
                yield Change((edit,), 2.6)


def forgotten_else(code: Code) -> Iterator[Change]:
    for block in code.root.walk("block"):
        for before, part in pairwise(block.children):
            if part.kind in ("simple", *JUMPS) and _could_take_else(before):
                between = code.text(before.end, part.start)
                word = "else: " if code.is_python else "else "
                edit = Edit((before.end, part.end), between + word + part.text)
                yield Change((edit,), 3.2)


def _previous(part: Part) -> Part | None:
    """What stands before a statement in its block."""
    siblings = part.parent.children if part.parent and part.is_in("block") else []
    return next((before for before, one in pairwise(siblings) if one is part), None)


def _could_take_else(part: Part) -> bool:
    if part.kind != "if":
        return False
    last = part.children[-1]
    return _could_take_else(last) if last.role == "alternative" else last.kind != "if"


def further_conditions(code: Code) -> Iterator[Change]:
    """Join one more check to a condition."""
    both, either = code.connectives
    for part in code.root.walk():
        if (
            not part.is_condition
            or part.kind in ("truth", "number")
            or code.is_constant_place(part)
        ):
            continue
        whole = f"({part.text})" if part.sign == either or part.kind == "choice" else part.text
        for holds, fails, cost in Surroundings(code, part, code.visible(part)).checks():
            is_bound = cost < _BOUND_COST
            forms = [(both, holds), (either, fails)]
            forms += [] if is_bound else [(both, fails), (either, holds)]
            for sign, check in forms:
                if check in part.text or part.sign == ({both, either} - {sign}).pop():
                    continue
                own = whole if sign == both else part.text
                text = f"{check} {sign} {own}" if is_bound else f"{own} {sign} {check}"
                yield Change((Edit(part.span, text),), 4 + cost)


def filters(code: Code) -> Iterator[Change]:
    """Let a comprehension take only the items on one side of a variable."""
    for part in code.root.walk("comprehension"):
        clause = part.children[-1]
        targets = clause.get("left") if clause.type == "for_in_clause" else None
        if not targets or not part.parent:
            continue
        outer = [one for one in code.visible(part.parent).values() if one.type in WHOLE]
        outer.sort(key=lambda one: abs(one.declared.start - part.start))
        for item in targets.walk("name"):
            checks = [f"{item.text} {s} {one.name}" for one in outer[:5] for s in OPPOSITE]
            for check in item.text, *checks:
                edit = Edit(clause.span, f"{clause.text} if {check}")
                yield Change((edit,), 4.4 + 0.1 * ("!=" in check))


def guards(code: Code) -> Iterator[Change]:
    """Let a statement, or the rest of a loop's body, run only if a check holds."""
    for part in code.statements():
        gap, function = Gap(code, part, False), part.within("function")
        in_block, before = part.is_in("block"), _previous(part)
        is_first = in_block and not before
        has_cells = any(part.walk("index", "call"))
        if not has_cells and not is_first and part.kind != "simple":
            continue
        leave = "continue" if gap.loop else None
        if not leave and function and function.text_of("type") in ("void", ""):
            leave = "return" if is_first or part.kind == "if" else None
        follows_work = before and before.kind == "simple" and not code.is_python
        for holds, fails, cost in Surroundings(code, part, code.visible(part)).checks()[
            : MOST_CHECKS // 2
        ]:
            inverted_too = [] if cost < _BOUND_COST else [(fails, holds)]
            for check, opposite in (holds, fails), *inverted_too:
                if part.kind == "simple" and (in_block or part.role == "body"):
                    edit = Edit(part.span, guarded(code, check, part.text))
                    yield Change((edit,), 4.8 + cost)
                if leave and in_block and not follows_work:
                    yield gap.insertion(guarded(code, opposite, ended(code, leave)), 4.6 + cost)
