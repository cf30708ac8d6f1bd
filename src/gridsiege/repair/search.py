"""Find changes after which a program passes every test: one alone, then two and three together.

A change is first run on one small failing input, which few pass. Those few are run on more, until
one fails. For several slips, the changes that repair most become the start of another such round.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from math import log2
from statistics import median

from gridsiege.repair.change import Change
from gridsiege.repair.suite import Test, spread
from gridsiege.repair.switched.bench import Bench, Variant

MOST_CHANGES = 3
_BEAM = 12
_PROBES = 0, 2, 5, 9
"""Which of an attempt's failing inputs, from the cheapest, each start a round."""
_MOST_BROKEN = 3
_SECOND_CHANCE, _FURTHER_WORK, _HEAVY_SHARE = 30, 300, 300
"""Multiples of a run's least steps: for a promising attempt, for all further tests together, and
for a heavy input."""


@dataclass(eq=False)
class Attempt:
    """Some changes together, with how the changed program has done so far."""

    changes: Variant
    parent: "Attempt | None" = None
    passes: dict[Test, bool] = field(default_factory=dict)
    steps: dict[Test, int] = field(default_factory=dict)
    """Of the runs that ended by themselves."""
    strays: bool = False
    """It has read or written beyond an array, so its answers may be right by luck."""
    rounds: set[tuple[int, int]] = field(default_factory=set)
    """The probes and tiers that have been tried on top of it."""

    @property
    def cost(self) -> float:
        return sum(change.cost for change in self.changes)

    @property
    def failures(self) -> list[Test]:
        return [test for test, passed in self.passes.items() if not passed]

    @property
    def broken(self) -> int:
        return sum(test.passed for test in self.failures)

    def work_beside(self, other: "Attempt") -> float:
        """Its steps as a share of the other's, on the tests that both have finished."""
        shared = self.steps.keys() & other.steps.keys()
        own, others = (1 + sum(one.steps[test] for test in shared) for one in (self, other))
        return own / others

    def only_disables(self, other: "Attempt") -> bool:
        """It alters a statement that the other deletes, and then runs step for step alike."""
        own, others = {*self.changes} - {*other.changes}, {*other.changes} - {*self.changes}
        if len(own) != 1 or len(others) != 1:
            return False
        return others.pop().deletes_all_of(own.pop()) and self.work_beside(other) == 1


class Search:
    """Tries changes in rounds, and remembers how each attempt did on each test."""

    def __init__(
        self, bench: Bench, tests: Sequence[Test], on_try: Callable[[int], object] = bool
    ) -> None:
        """The first test is the smallest that fails. `on_try` is told how many have been tried."""
        self._bench, self._tests, self._on_try = bench, list(tests), on_try
        self._root = Attempt(())
        self._unscored: list[Attempt] = []
        self._scored: list[Attempt] = []
        self._passed_over: list[Attempt] = []
        self._out_of_steps: list[Change] = []
        self._seen: set[frozenset[Change]] = set()
        self._usual_steps = 0
        self.tried: Counter[int] = Counter()
        """Variants, by the number of their changes."""

    def finalists(self) -> Iterator[list[Attempt]]:
        """After each round, the attempts that pass every test, if any do."""
        self._measure_original()
        first = self._tests[0]
        for number, changes in enumerate(self._bench.tiers):
            self._root.rounds.add((0, number))
            yield self._round(self._root, first, changes)
        slow = self._out_of_steps[:]
        while work := self._next_round():
            attempt, probe, tier = work
            attempt.rounds.add((probe, tier))
            failures = sorted(attempt.failures, key=lambda test: self._price(attempt, test))
            yield self._round(attempt, failures[_PROBES[probe]], self._bench.tiers[tier])
            if slow and (probe or not self._scored):
                yield self._round(self._root, first, slow, _SECOND_CHANCE)
                slow = []
        if slow:
            yield self._round(self._root, first, slow, _SECOND_CHANCE)

    def refute(self, attempt: Attempt, test: Test) -> None:
        """A finalist has failed this input, so every attempt must pass it from now on."""
        attempt.passes[test] = False
        if test not in self._tests:
            self._tests.insert(1, test)

    def still_passes(self, attempt: Attempt, more: Sequence[Test] = ()) -> bool:
        self._bench.prepare(attempt.changes)
        # The plain build that follows runs a heavy program faster than this one does.
        more = spread(more, _FURTHER_WORK * self._bench.least_steps // (1 + self._usual_steps))
        if failed := self._first_failure(attempt, [*self._tests, *more]):
            self.refute(attempt, failed)
        return not failed

    def best_partial(self) -> list[Attempt]:
        """Those that repair some failures and break nothing, the best first. Runs nothing."""
        whole = (one for one in self._scored if not one.broken and one.failures)
        return sorted(whole, key=self._merit)

    def _measure_original(self) -> None:
        bench, root = self._bench, self._root
        bench.prepare((), bench.tiers[0])
        # Some programs try every order, and take millions of steps even on the smallest input.
        self._run(root, first := self._tests[0], bench.least_steps * _HEAVY_SHARE)
        bench.expect_steps(smallest := root.steps.get(first, 0))
        bench.prepare((), bench.tiers[0])
        steps = max(bench.least_steps * _SECOND_CHANCE, 2 * smallest)
        bench.each(lambda test: self._run(root, test, steps), self._tests[1:])
        # One that merely takes long would cost more than it tells.
        self._tests[1:] = [one for one in self._tests[1:] if one in root.steps or not one.passed]
        root.passes = {test: test.passed for test in self._tests}
        self._usual_steps = int(median(root.steps.values())) if root.steps else 0

    def _price(self, attempt: Attempt, test: Test) -> tuple[int, int]:
        return attempt.steps.get(test, self._usual_steps) + len(test.text), len(test.text)

    def _allowance(self, attempt: Attempt, test: Test) -> int:
        """A wrong program may stop far too early, so its own steps are not the only measure."""
        known = max(one.steps.get(test, 0) for one in (attempt.parent or attempt, self._root))
        least = self._bench.least_steps * (1 if test.is_light else _HEAVY_SHARE)
        ample = min(8 * known, 2 * known + 25 * self._bench.least_steps)
        return max(least, ample, 2 * self._usual_steps)

    def _run(self, attempt: Attempt, test: Test, steps: int) -> bool:
        output, used, ran_out, strayed = self._bench.run(attempt.changes, test.text, steps)
        attempt.passes[test] = passed = output is not None and test.accepts(output)
        attempt.strays |= strayed
        if not ran_out:
            attempt.steps[test] = used
        return passed

    def _passes(self, attempt: Attempt, test: Test) -> bool:
        if test not in attempt.passes:
            self._run(attempt, test, self._allowance(attempt, test) * _SECOND_CHANCE)
        return attempt.passes[test]

    def _first_failure(self, attempt: Attempt, tests: Sequence[Test]) -> Test | None:
        return next((test for test in tests if not self._passes(attempt, test)), None)

    def _order(self, parent: Attempt) -> list[Test]:
        """By turns one that the parent fails and one that it passes."""
        sides = ([t for t in self._tests if parent.passes.get(t, False) == side] for side in (0, 1))
        return [test for pair in zip_longest(*sides) for test in pair if test]

    def _round(
        self, parent: Attempt, probe: Test, tier: Sequence[Change], step_factor: int = 1
    ) -> list[Attempt]:
        order, found = self._order(parent), []

        def try_out(change: Change) -> None:
            attempt = Attempt((*parent.changes, change), parent)
            if frozenset(attempt.changes) in self._seen or not self._bench.can_run(attempt.changes):
                return
            if self._run(attempt, probe, self._allowance(attempt, probe) * step_factor):
                self._seen.add(frozenset(attempt.changes))
                self._unscored.append(attempt)
                if not self._first_failure(attempt, order):
                    found.append(attempt)
            elif probe not in attempt.steps and parent is self._root:
                self._out_of_steps.append(change)
            is_new = parent is not self._root or (probe is self._tests[0] and step_factor == 1)
            self.tried[len(attempt.changes)] += is_new
            self._on_try(sum(list(self.tried.values())))

        self._bench.prepare(parent.changes, tier)
        self._bench.each(try_out, tier)
        found += [less for attempt in found for less in self._leaner(attempt, order)]
        return sorted(found, key=self._bench_order)

    def _leaner(self, attempt: Attempt, order: Sequence[Test]) -> Iterator[Attempt]:
        """A change that led the way may be needless beside the later ones."""
        for needless in attempt.changes[:-1]:
            rest = tuple(one for one in attempt.changes if one is not needless)
            if frozenset(rest) not in self._seen:
                self._seen.add(frozenset(rest))
                self._unscored.append(less := Attempt(rest, self._root))
                if not self._first_failure(less, order):
                    yield less
                    yield from self._leaner(less, order)

    def _bench_order(self, attempt: Attempt) -> tuple[float, list[object]]:
        return attempt.cost, [change.edits for change in attempt.changes]

    def _score(self, attempt: Attempt) -> bool:
        """Run it on every test, unless it soon shows that it is no better than its parent."""
        assert attempt.parent
        before, broken, repaired = attempt.parent.passes, 0, 0
        for count, test in enumerate(self._order(attempt.parent)):
            passed, had_passed = self._passes(attempt, test), before.get(test, False)
            broken += had_passed and not passed
            repaired += passed and not had_passed
            runs_away = test not in attempt.steps and test in attempt.parent.steps
            is_idle = count == 24 and repaired <= 1 < len(attempt.parent.failures) // 4
            if broken >= min(_MOST_BROKEN, repaired + 1) or runs_away or is_idle:
                return False
        return repaired > broken

    def _keep_if_better(self, attempt: Attempt) -> None:
        if self._score(attempt):
            self._scored.append(attempt)
        elif attempt.steps.keys() >= attempt.passes.keys():  # it never ran out of steps
            self._passed_over.append(attempt)

    def _keep_anyway(self, attempt: Attempt) -> None:
        """Two slips can hide each other, so that to repair either breaks as much as it repairs."""
        for test in self._tests:
            if not self._passes(attempt, test) and test not in attempt.steps:
                return
        self._scored.append(attempt)

    def _merit(self, attempt: Attempt) -> tuple[float, object]:
        blame = len(attempt.failures) + 2 * attempt.broken
        return 3 * log2(1 + blame) + attempt.cost / 2, self._bench_order(attempt)

    def _next_round(self) -> tuple[Attempt, int, int] | None:
        pending, self._unscored = self._unscored, []
        self._bench.prepare(change for attempt in pending for change in attempt.changes)
        self._bench.each(self._keep_if_better, pending)
        places: dict[Attempt, float] = {self._root: 1.5}
        alike: Counter[frozenset[Test]] = Counter()
        open_ = [one for one in self._scored if one.failures and len(one.changes) < MOST_CHANGES]
        for attempt in sorted(open_, key=self._merit):
            # Of those that behave alike, the first stands for the rest for a while.
            alike[behaviour := frozenset(attempt.failures)] += 1
            place = list(alike).index(behaviour)
            if place < _BEAM:
                places[attempt] = 1.5 * log2(1 + place) + 2 * log2(alike[behaviour])
        rounds = [
            (place + 1.2 * tier + 1.6 * probe + 0.5 * len(attempt.changes), attempt, probe, tier)
            for attempt, place in places.items()
            for probe, index in enumerate(_PROBES)
            for tier in range(len(self._bench.tiers))
            if (probe, tier) not in attempt.rounds and index < len(attempt.failures)
        ]
        if not rounds and not self._scored and self._passed_over:
            pending, self._passed_over = self._passed_over, []
            self._bench.prepare(change for attempt in pending for change in attempt.changes)
            self._bench.each(self._keep_anyway, pending)
            return self._next_round()
        return min(rounds, key=lambda one: one[0])[1:] if rounds else None
