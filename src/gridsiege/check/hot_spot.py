"""The loop or the function in which a program that hangs or is too slow spends its time.

A copy of the program counts as it enters, repeats and leaves each loop and function, and a thread
samples those counters. Counts alone would blame a cheap loop beside a slow library call. Stack
samples alone could not tell an endless loop from the short one inside it, and C++ has no portable
way to take them. Sampled counters tell both, and need no debugger on any system.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.check.tester import Tester
from gridsiege.check.trial import Trial
from gridsiege.programs.build import profiled
from gridsiege.programs.profiling import Counts, Place, Sample, last_stall, read_samples

_WATCHED_SECONDS = 1.0
"""CPU time for the copy. It gives up to a hundred samples, and is long beside a JVM's start."""
_USUAL_RUNS, _MOST_SECONDS = 3, 2.0
"""It also gets some of its usual runs, so that a slow preparation is not the most of its time."""
_LEAST_SAMPLES = 4
"""Fewer say nothing. A program that floods its output is stopped after not many more."""
_LEAST_SHARE = 0.5
"""Of the whole run, including any time in which no sample could be taken."""
_LEAST_STUCK_TURNS = 30
"""A loop with fewer, such as one that deepens a search, only waits for the work inside it."""
_RUNAWAY_VERDICTS = "time-limit", "memory-limit", "output-limit"

_SENTENCES = {
    "stuck": N_(
        "Watched for {seconds:.1f} s on this input, it went round the loop on line {line} at least"
        " {count:,} times in a row, and had still not left it."
    ),
    "loop": N_(
        "Watched for {seconds:.1f} s on this input, it spent over {percent}% of that in the loop on"
        " line {line}, and went round it at least {count:,} times."
    ),
    "operation": N_(
        "Watched for {seconds:.1f} s on this input, it spent over {percent}% of that on line"
        " {line}, in a single operation that had still not ended."
    ),
    "function": N_(
        "Watched for {seconds:.1f} s on this input, it spent over {percent}% of that in the"
        " function on line {line}, and called it at least {count:,} times."
    ),
}


class HotSpot(NamedTuple):
    """Where most of a watched run went."""

    kind: Literal["stuck", "loop", "function", "operation"]
    """It is `stuck` in a loop if one stay there, still going on, took most of the run."""
    line: int
    repeats: int
    """A lower bound on the calls or the turns. Where it is stuck, on the turns of that stay."""
    share: float
    """Of the run's time, with all that is called from there."""
    seconds: float
    """How long it was watched."""

    @property
    def sentence(self) -> str:
        # Both are rounded down, as they differ a little from run to run.
        count = self.repeats - self.repeats % 10 ** max(0, len(str(self.repeats)) - 2)
        percent = min(9, int(self.share * 10)) * 10
        text = _(_SENTENCES[self.kind])
        return text.format(seconds=self.seconds, line=self.line, count=count, percent=percent)


class _Busy(NamedTuple):
    """A place that took most of a run."""

    spot: HotSpot
    is_open_ended: bool
    """It is a loop that steps through no range."""
    repeats_an_entry: float


def is_runaway(trial: Trial) -> bool:
    """Whether it broke a limit that a loop without end can break."""
    return trial.verdict in _RUNAWAY_VERDICTS


def find_hot_spot(tester: Tester, trial: Trial) -> HotSpot | None:
    """Watch the program on the input of a runaway or slow trial. None unless one place took most
    of that run."""
    if not (copy := profiled(tester.program, tester.shop)):
        return None
    seconds = min(_MOST_SECONDS, _WATCHED_SECONDS + _USUAL_RUNS * tester.limits.usual)
    run = tester.run_other(copy.program, trial.question, seconds)
    samples = read_samples(run.output, len(copy.places))
    has_run_away = run.breach or is_runaway(tester.judged(trial.question, run, is_final=True))
    is_as_slow = trial.is_right and run.cpu_seconds > trial.seconds * _LEAST_SHARE
    if not (has_run_away or is_as_slow):
        return None
    if (stall := last_stall(run.output, copy)) and stall[1] > run.seconds * _LEAST_SHARE:
        return HotSpot("operation", stall[0], 1, stall[1] / run.seconds, min(run.seconds, seconds))
    if len(samples) < _LEAST_SAMPLES:
        return None
    found = (_if_busy(place, at, samples, run.seconds) for at, place in enumerate(copy.places))
    # What repeats no more often than there are cases is the loop over those, or is called by it.
    busy = [one for one in found if one and one.spot.repeats > len(trial.cases)]
    if not busy:
        return None
    return max(busy, key=_blame).spot._replace(seconds=min(run.seconds, seconds))


def _blame(busy: _Busy) -> tuple[bool, float]:
    """Places that each took most of a run lie within one another. A `while` that never ends comes
    first. Failing that, it is the place that multiplies the work most."""
    return busy.spot.kind == "stuck" and busy.is_open_ended, busy.repeats_an_entry


def _if_busy(place: Place, index: int, samples: Sequence[Sample], seconds: float) -> _Busy | None:
    """None unless the place took most of the run's `seconds`, and was repeating to the end."""

    def repeats(counts: Counts) -> int:
        return counts.entries if place.kind == "function" else counts.turns

    inside = [(one.seconds, one.counts[index]) for one in samples if one.counts[index].depth > 0]
    share = sum(spent for spent, _counts in inside) / seconds
    late, last = samples[len(samples) * 3 // 4 - 1].counts[index], samples[-1].counts[index]
    if share < _LEAST_SHARE or repeats(last) == repeats(late):
        return None
    if place.kind == "function":
        spot = HotSpot("function", place.line, last.entries, share, seconds)
        return _Busy(spot, False, last.entries / max(1, last.outermost_entries))
    stay = [(spent, counts) for spent, counts in inside if counts.entries == last.entries]
    turns = last.turns - stay[0][1].turns if stay else 0
    is_long_stay = sum(spent for spent, _counts in stay) / seconds >= _LEAST_SHARE
    if is_long_stay and turns >= _LEAST_STUCK_TURNS and last.depth > 0:
        return _Busy(
            HotSpot("stuck", place.line, turns, share, seconds), place.kind == "while", turns
        )
    spot = HotSpot("loop", place.line, last.turns, share, seconds)
    return _Busy(spot, False, last.turns / max(1, last.entries))
