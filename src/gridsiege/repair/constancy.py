"""Find out by running whether an edit has made a comparison always true, or always false.

`if n == 0` in place of `if n == 1` only switches a branch off, but the text alone cannot show that.
"""

from collections.abc import Iterator, Sequence

from gridsiege.check.corpus import Question
from gridsiege.check.tester import Tester
from gridsiege.programs.program import BuildError
from gridsiege.programs.source import Edit
from gridsiege.programs.syntax.code import Code
from gridsiege.programs.syntax.parts import COMPARISONS, LOOPS, Part
from gridsiege.repair.deadline import Deadline
from gridsiege.repair.numbers import value_of
from gridsiege.repair.patch import edits_between
from gridsiege.repair.verification import tester_of

_CRASH_IN_C = "(__builtin_trap(), 0)"
_CRASHES = {"python": "[][0]", "java": "(new boolean[0])[0]", "c": _CRASH_IN_C, "cpp": _CRASH_IN_C}
"""An expression that ends the program with an error."""


def makes_a_constant(
    code: Code, edited: Code, original: Tester, questions: Sequence[Question], deadline: Deadline
) -> bool:
    """The edited program is made to crash whenever a new comparison is true, and then whenever it
    is false. If either still fails on none of the inputs, that never happens."""
    for part in _new_comparisons(code, edited):
        for connective in code.connectives:
            trap = Edit(part.span, f"(({part.text}) {connective} {_CRASHES[code.language]})")
            edits = edits_between(code.source, edited.source.rewritten([trap]).text)
            try:
                tester = tester_of(code.source.saved(edits), original)
            except BuildError:
                continue
            try:
                failure = tester.first(questions, lambda trial: trial.is_failure, deadline.at)
            finally:
                tester.end_hosts()
            deadline.check()  # it may not have got to the failure
            if not failure:
                return True
    return False


def _new_comparisons(code: Code, edited: Code) -> Iterator[Part]:
    """Each costs two builds, so those that are hardly ever constant are left out: a loop's own
    test, and `<` for `<=` or the like between the same two variables."""
    known = {_essence(part) for part in code.root.walk("binary") if part.sign in COMPARISONS}
    for part in edited.root.walk("binary"):
        is_new = part.sign in COMPARISONS and _essence(part) not in known
        if is_new and not any(map(part.is_in, LOOPS)):
            yield part


def _essence(part: Part) -> tuple[str, ...]:
    sides = tuple(side.text for side in part.children)
    has_number = any(value_of(side) is not None for side in sides)
    return (part.text,) if has_number else (*sides, part.sign.strip("="))
