"""Where in the user's file a failing run went wrong."""

import re
from typing import NamedTuple

from gridsiege.check.corpus import Question
from gridsiege.check.tester import Tester
from gridsiege.check.trial import Trial

_FINDING = re.compile(r".*(?:ERROR: AddressSanitizer|: runtime error: ).*")
_OVERFLOW = re.compile("stack[- ]overflow")
_ADDRESSES = re.compile(r"^==\d+==| (on|at) (unknown )?(address|pc) 0x.*| 0x\w+ in")
_MOST_FRAMES, _MOST_CHARACTERS = 8, 200_000
_SANITIZED_SECONDS, _SANITIZED_SECONDS_PAST_A_LIMIT = 10.0, 1.0
_SANITIZED_SECONDS_ENDLESS = 0.25
"""On a light input, undefined behaviour that keeps a loop from ending comes at once."""


class Crash(NamedTuple):
    """A failing run's error output, and the line of the user's file that it points to."""

    trace: str
    line: int | None
    by_sanitizer: bool = False


def locate_crash(tester: Tester, failure: Trial, may_sanitize: bool) -> Crash | None:
    """Undefined behaviour gives wrong answers as well as crashes, so any failure is rerun."""
    program, run, crashed = tester.program, failure.run, failure.verdict == "runtime-error"
    seconds = _SANITIZED_SECONDS_PAST_A_LIMIT if run.breach else _SANITIZED_SECONDS
    if run.breach and failure.question.is_light:
        seconds = _SANITIZED_SECONDS_ENDLESS
    if may_sanitize and (found := sanitized_run(tester, failure.question, seconds, crashed)):
        return found
    if run.errors.strip() and (run.status != 0 or failure.is_silent):
        trace = program.in_users_terms(run.errors[:_MOST_CHARACTERS])
        return Crash(trace.strip("\n"), program.line_in(run.errors))
    return None


def sanitized_run(
    tester: Tester, question: Question, seconds: float, crashed: bool
) -> Crash | None:
    """What the sanitizers find on this input. Their build is slower and needs more stack, so an
    overflow counts only if the plain build has `crashed` too."""
    if not (tester.program.sanitized and (checked := tester.program.sanitized())):
        return None
    report = tester.run_other(checked, question, seconds).errors
    if not (found := _FINDING.search(report)) or (_OVERFLOW.search(found[0]) and not crashed):
        return None
    stack = report[found.start() :].partition("\n\n")[0].splitlines()
    kept = re.findall(r".*Assertion.*", report[: found.start()])[-1:] + stack[:1]
    kept += [line for line in stack[1:] if f"{checked.copy_name}:" in line][:_MOST_FRAMES]
    essence = "\n".join(_ADDRESSES.sub("", line) for line in kept)
    return Crash(checked.in_users_terms(essence), checked.line_in(essence), by_sanitizer=True)
