"""Show how a problem's situations and mistakes fare on random small cases.

    python tools/survey.py PROBLEM [CASES]

For each it gives the share of cases that have it or expose it, its CPU time for a case, and that
for the slowest corner of the limits. For a mistake it also gives the situations that all its
failures have, each with the share of that situation's cases that fail. A situation that nearly
every case has explains nothing.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from gridsiege import problems
from gridsiege.spec.case import Size
from gridsiege.spec.examples import exposes
from gridsiege.spec.sampling import extremes, random_case, traps

SIZES = Size.TINY, Size.SMALL, Size.SMALL


def seconds_for(holds: Callable[[Any], object], case: Any) -> float:
    started = time.process_time()
    holds(case)
    return time.process_time() - started


def main(name: str, count: str = "300") -> None:
    problem, rng = problems.find(name), Random(0)
    cases = [random_case(problem, rng, SIZES[n % len(SIZES)]) for n in range(int(count))]
    cases += [case for case in traps(problem).values() if not problem.ambiguity(case)]

    corners = [case for case in extremes(problem).values() if not problem.ambiguity(case)]

    def survey(label: str, holds: Callable[[Any], object]) -> set[int]:
        started = time.process_time()
        found = {number for number, case in enumerate(cases) if holds(case)}
        milliseconds = 1000 * (time.process_time() - started) / len(cases)
        slowest = 1000 * max(seconds_for(holds, case) for case in corners)
        print(f"{len(found) / len(cases):6.1%} {milliseconds:6.2f} ms {slowest:6.0f} ms  {label}")
        return found

    survey("(solve)", lambda case: problem.answer_quickly(case) is not None)
    having = {one.id: survey(one.id, one.holds) for one in problem.situations}
    for mistake in problem.mistakes:
        for number, variant in enumerate(mistake.variants, 1):
            is_wrong = partial(lambda form, case: exposes(problem, form, (case,)), variant)
            wrong = survey(f"mistake {mistake.id}, form {number}", is_wrong)
            for situation, found in having.items():
                if wrong and wrong <= found:
                    print(f"{'':20}only when {situation} ({len(wrong) / len(found):.0%})")


if __name__ == "__main__":
    main(*sys.argv[1:])
