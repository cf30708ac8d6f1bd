"""What is said of the copy to submit, and of a refusal in a class's table."""

from types import SimpleNamespace

from gridsiege import problems
from gridsiege.check.result import Copy, Result
from gridsiege.reports.classroom import row_of
from gridsiege.reports.submission import standing


def result(**findings):
    return Result(problems.load("castle"), "Main.py", 1, **findings)


def test_a_slow_copy_is_not_called_ready():
    for is_slow, tone in (False, "good"), (True, "warned"):
        checked = result(verdict="no-counterexample", timing=SimpleNamespace(is_slow=is_slow))
        heading, *_rest = standing(Copy("Main.py", "", (), checked, True), "Main.py")
        assert heading.tone == tone and ("too slow" in heading.text) == is_slow


def test_a_refusal_does_not_pass_for_the_cause_of_a_failure():
    failure = SimpleNamespace(verdict="time-limit", question=SimpleNamespace(text="1"))
    failing = result(verdict="time-limit", failure=failure, refusals=("It has a package line.",))
    assert row_of(failing)[2].startswith("apart from that")
