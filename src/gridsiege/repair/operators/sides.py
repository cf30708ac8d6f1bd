"""A board's rows taken for its columns, which no square board shows."""

import re
from collections.abc import Iterator
from itertools import combinations

from gridsiege.programs.source import Edit
from gridsiege.programs.syntax.code import Code
from gridsiege.programs.syntax.parts import Part
from gridsiege.programs.syntax.typing_rules import WHOLE, depth_of
from gridsiege.repair.change import Change
from gridsiege.repair.operators.checks import is_limit
from gridsiege.repair.operators.gaps import statements_in
from gridsiege.repair.operators.writing import replaced

_LONGEST_RUN = 4
_LENGTH = re.compile(r"(len\()?(?P<board>\w+)(?P<row>\[\w+\])?((?(1)\)|\.(?:length|size\(\))))")


def swapped_sides(code: Code) -> Iterator[Change]:
    """Swap two sizes all through a few statements in a row."""
    uses = [one for one in code.integers("name") if is_limit(one)]
    limits = dict.fromkeys(code.variable_of[one] for one in uses)
    runs = list(_runs(code))
    for first, second in combinations(limits, 2):
        if first.scope is not second.scope or first.type not in WHOLE:
            continue
        other = {first: second.name, second: first.name}
        names = [one for one in first.uses + second.uses if not code.is_target(one)]
        names = [one for one in names if not code.is_constant_place(one)]
        for run in runs:
            inside = [one for one in names if run[0].start <= one.start < run[-1].end]
            is_tight = all(any(end.holds(one.span) for one in inside) for end in (run[0], run[-1]))
            if is_tight and len({one.text for one in inside}) == 2:
                edits = (Edit(one.span, other[code.variable_of[one]]) for one in inside)
                cost = 3.1 + 0.2 * len(run)
                yield Change(tuple(sorted(edits)), cost)


def _runs(code: Code) -> Iterator[list[Part]]:
    for block in code.root.walk("block"):
        steps = statements_in(block)
        for start in range(len(steps)):
            for end in range(start + 1, min(start + _LONGEST_RUN, len(steps)) + 1):
                yield steps[start:end]


def other_lengths(code: Code) -> Iterator[Change]:
    """Take the length of a row for that of the board, or the other way round."""
    for part in code.root.walk("name", "member", "call"):
        variable = code.variable_of.get(part)
        taken = variable.value if variable and is_limit(part) else part
        if taken and (found := _LENGTH.fullmatch(taken.text)) and not code.is_constant_place(part):
            board = code.visible(part).get(found["board"])
            if board and (depth_of(board.type) == 2 or code.is_python):
                row = "" if found["row"] else "[0]"
                yield replaced(part, found.expand(rf"\g<1>\g<board>{row}\g<4>"), 2.4)
