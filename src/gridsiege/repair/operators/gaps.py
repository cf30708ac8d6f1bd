"""The places where a statement can be added, and the edits that add or remove one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from gridsiege.programs.source import Edit
from gridsiege.programs.syntax.code import Code
from gridsiege.programs.syntax.parts import JUMPS, LOOPS, STATEMENTS, Part
from gridsiege.programs.syntax.variables import Variable
from gridsiege.repair.change import Change
from gridsiege.repair.operators.writing import headers_for

_NOT_STATEMENTS = "switch_label", "import_statement", "import_from_statement", "global_statement"


def indentation(code: Code, part: Part) -> str | None:
    """The space before a part, or None unless it is first on its line."""
    data = code.source.data
    before = data[data.rfind(b"\n", 0, part.start) + 1 : part.start].decode()
    return None if before.strip() else before


def removal(code: Code, statement: Part) -> Edit:
    block, data = statement.parent, code.source.data
    is_lone = statement.role in ("body", "alternative")
    if not block or is_lone or (code.is_python and len(block.children) == 1):
        return Edit(statement.span, "pass" if code.is_python else "{}")
    after = re.compile(rb";?[ \t]*(\n?)" if code.is_python else rb"[ \t]*(\n?)")
    rest, margin = after.match(data, statement.end), indentation(code, statement)
    assert rest
    if margin is not None and rest[1]:
        return Edit((statement.start - len(margin.encode()), rest.end()), "")
    return Edit((statement.start, rest.start(1)), "")


@dataclass
class Gap:
    """A place for a new statement."""

    code: Code
    beside: Part
    is_after: bool

    @property
    def position(self) -> int:
        return self.beside.end if self.is_after else self.beside.start

    @property
    def block(self) -> Part:
        """The block, or the lone statement that stands in for one."""
        around = self.beside.parent
        return around if around and around.kind == "block" else self.beside

    @property
    def loop(self) -> Part | None:
        found = self.beside.within(*LOOPS, "function", "lambda")
        return found if found and found.kind in LOOPS else None

    @cached_property
    def visible(self) -> dict[str, Variable]:
        return self.code.visible(self.beside.parent or self.beside, self.position)

    def edit(self, text: str) -> Edit:
        beside, margin = self.beside, indentation(self.code, self.beside)
        if self.block is beside:
            both = (beside.text, text) if self.is_after else (text, beside.text)
            return Edit(beside.span, "{{ {} {} }}".format(*both))
        between = "\n" + margin if margin is not None else "; " if self.code.is_python else " "
        position = self.position
        if self.is_after and margin is not None:  # a remark stays with its line
            remark = re.compile(rb"[ \t]*(#|//).*").match(self.code.source.data, position)
            position = remark.end() if remark else position
        return Edit((position, position), between + text if self.is_after else text + between)

    def insertion(self, text: str, cost: float) -> Change:
        cost += 0.4 * (self.block is self.beside)  # it needs new braces too
        return Change((self.edit(text),), cost, headers_for(self.code, text))


def statements_in(block: Part) -> list[Part]:
    """A block's statements. A lone statement stands in for a block."""
    steps = (one for one in block.children if one.type not in _NOT_STATEMENTS)
    return [one for one in steps if one.role != "value"] if block.kind == "block" else [block]


def gaps_in(code: Code, body: Part) -> list[Gap]:
    """The gaps before each statement of a body, and the one at its end if that is reached."""
    steps = statements_in(body)
    gaps = [Gap(code, step, False) for step in steps if step.kind not in ("function", "class")]
    if steps and steps[-1].kind not in JUMPS:
        gaps.append(Gap(code, steps[-1], True))
    return gaps


def gaps_of(code: Code) -> Iterator[Gap]:
    for part in code.root.walk("block", *STATEMENTS):
        is_lone = part.role in ("body", "alternative") and part.kind != "if"
        holds_cases = part.is_in("switch_statement") or part.is_in("class")
        if (part.kind == "block" or is_lone) and not holds_cases:
            yield from gaps_in(code, part)
