"""Search for a smallest input on which each form of a mistake is wrong, to paste as its `example`.

python tools/find_examples.py PROBLEM [MISTAKE_ID...]
"""

import sys
from collections.abc import Iterator
from random import Random

from gridsiege import problems
from gridsiege.spec.case import Cases, Size
from gridsiege.spec.derived import format_of, input_text, on_one_line
from gridsiege.spec.examples import candidates, mistakes_of, smallest_example
from gridsiege.spec.problem import Problem
from gridsiege.spec.sampling import random_case

DRAWS = {Size.TINY: 1000, Size.SMALL: 3000, Size.MEDIUM: 300, Size.LARGE: 100}
STARTS = 4
MOST_WORKLOAD = 0.02  # a game's mistaken rules are too slow for heavier boards


def inputs(problem: Problem) -> Iterator[Cases]:
    workload, rng = problem.catalogue and problem.catalogue.workload, Random(0)
    for cases in candidates(problem, DRAWS):
        if not workload or workload(cases[0]) < MOST_WORKLOAD:
            yield cases
    for _pair in range(200 if problem.judge.cases > 1 else 0):
        yield random_case(problem, rng, Size.TINY), random_case(problem, rng, Size.TINY)


def main(name: str, *wanted: str) -> None:
    problem = problems.find(name)
    for mistake in (one for one in mistakes_of(problem) if one.id in wanted or not wanted):
        for number, variant in enumerate(mistake.variants, 1):
            text = "none found"
            if cases := smallest_example(problem, variant, inputs(problem), STARTS):
                # A game's examples have the line for T, since some have several cases.
                is_whole = variant in mistake.forms
                text = input_text(problem, cases) if is_whole else format_of(problem).text(cases[0])
            print(f"{mistake.id}, form {number}: {on_one_line(text)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
