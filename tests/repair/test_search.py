"""The search over changes, on a bench that only looks up which inputs a variant passes."""

from types import SimpleNamespace

import pytest

from gridsiege.programs.source import Source
from gridsiege.programs.supervisor import Stopped, Supervisor
from gridsiege.programs.syntax.code import Code
from gridsiege.repair import suite
from gridsiege.repair.change import Change
from gridsiege.repair.deadline import Deadline, OutOfTime
from gridsiege.repair.operators import OPERATORS
from gridsiege.repair.search import Search
from gridsiege.repair.switched.bench import Outcome


def names(changes):
    return "".join(sorted(change.purpose for change in changes))


def first_finalists(passed_by, steps_needed=1):
    """`passed_by` has the inputs, each one digit, that each set of changes passes."""

    def run(changes, text, steps):
        if changes and steps < steps_needed:
            return Outcome(None, steps, True)
        return Outcome(str(text in passed_by.get(names(changes), "")), 1, False)

    bench = SimpleNamespace(
        tiers=[[Change((), 1, purpose=name) for name in "abc"]],
        least_steps=1,
        run=run,
        can_run=lambda _changes: True,
        prepare=lambda *_changes: None,
        expect_steps=lambda _steps: None,
        each=lambda work, items: list(map(work, items)),
    )
    tests = [suite.Test(text, "True".__eq__, text in passed_by[""], True) for text in "123"]
    found = next(filter(None, Search(bench, tests).finalists()), [])
    return [names(attempt.changes) for attempt in found]


def test_a_change_that_only_led_the_way_is_dropped():
    passed_by = {"": "", "a": "1", "ab": "12", "bc": "123", "abc": "123"}
    assert first_finalists(passed_by) == ["bc", "abc"]


def test_two_slips_that_hide_each_other_are_found():
    assert first_finalists({"": "23", "a": "1", "ab": "123"}) == ["ab"]


def test_a_fix_that_needs_many_more_steps_gets_a_second_chance():
    assert first_finalists({"": "23", "a": "123"}, steps_needed=100) == ["a"]


@pytest.mark.parametrize("is_interrupted", [False, True])
def test_listing_the_edits_of_a_long_source_can_be_ended(is_interrupted):
    lines = (f"def f{n}(a, b):\n    c = a + b * {n}\n    return c\n" for n in range(20))
    source, supervisor = Source("a.py", "python", "".join(lines)), Supervisor()
    deadline = Deadline(supervisor, 999)
    code = Code(source, source.tree, deadline.check)
    supervisor.stopped, deadline.at = is_interrupted, deadline.at * is_interrupted
    with pytest.raises(Stopped if is_interrupted else OutOfTime):
        Code(source, source.tree, deadline.check)
    for operator in OPERATORS[:9]:
        with pytest.raises(Stopped if is_interrupted else OutOfTime):
            list(operator(code))
