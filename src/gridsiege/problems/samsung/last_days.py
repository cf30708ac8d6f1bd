"""BOJ 14501: choose jobs that neither overlap nor outlast the days left, for the most pay."""

from collections.abc import Callable, Container, Iterator
from functools import lru_cache, partial
from itertools import pairwise, product
from math import inf
from random import Random

from gridsiege.base.language import N_, _
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Int,
    Line,
    Mistake,
    Piece,
    Problem,
    Records,
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.situation import changes_to, needs_of

LONGEST, MOST_PAY = 5, 1000

TAKEN = Piece(N_("job taken"), "#", colour="green")
OFFERED = Piece(N_("job on offer"), ":", colour="grey")

Schedule = tuple[int, ...]
"""The days on which its jobs start. Days count from 0."""


def free_on(case: Case, day: int) -> int:
    """The first day after the job that starts on this one."""
    return day + int(case.jobs[day].length)


def fits(case: Case, day: int) -> bool:
    return free_on(case, day) <= len(case.jobs)


def best_from(case: Case, extra_days: int = 0) -> list[int]:
    """For each day, the most that can be earned from it on. Only mistakes have `extra_days`."""
    best = [0] * (case.days + LONGEST)
    for day in reversed(range(case.days)):
        best[day] = best[day + 1]
        if free_on(case, day) <= case.days + extra_days:
            best[day] = max(best[day], case.jobs[day].pay + best[free_on(case, day)])
    return best


def most_pay(case: Case, extra_days: int = 0) -> int:
    return best_from(case, extra_days)[0]


@lru_cache(128)
def best_schedules(case: Case) -> list[Schedule]:
    best = best_from(case)

    def continuations(day: int) -> Iterator[Schedule]:
        if day == case.days:
            yield ()
            return
        if fits(case, day) and case.jobs[day].pay + best[free_on(case, day)] == best[day]:
            yield from ((day, *later) for later in continuations(free_on(case, day)))
        if best[day + 1] == best[day]:
            yield from continuations(day + 1)

    return list(continuations(0))


def idle_days(case: Case, schedule: Schedule) -> set[int]:
    return set(range(case.days)).difference(*(range(day, free_on(case, day)) for day in schedule))


def gaps(case: Case, schedule: Schedule) -> list[int]:
    """The number of idle days between each job and the next."""
    return [later - free_on(case, day) for day, later in pairwise(schedule)]


def ends_on_the_last_day(case: Case, schedule: Schedule) -> bool:
    return bool(schedule) and free_on(case, schedule[-1]) == case.days


def two_end_together(case: Case) -> bool:
    ends = [free_on(case, day) for day in range(case.days) if fits(case, day)]
    return len(set(ends)) < len(ends)


need, change = needs_of(best_schedules), changes_to(most_pay)

SITUATIONS = (
    change(
        "one-day-late",
        N_("allowing a job to end on day N + 1 would raise the pay"),
        partial(most_pay, extra_days=1),
    ),
    change(
        "late-job-pays",
        N_("allowing a job to end after day N would raise the pay"),
        partial(most_pay, extra_days=LONGEST),
    ),
    need(
        "starts-on-last-day",
        N_("every best schedule takes the one-day job of day N"),
        lambda case, schedule: case.days - 1 in schedule,
    ),
    need(
        "long-job-ends-last",
        N_("every best schedule has a job of several days that ends on day N"),
        lambda case, schedule: (
            ends_on_the_last_day(case, schedule) and schedule[-1] < case.days - 1
        ),
    ),
    need(
        "ends-on-last-day",
        N_("every best schedule has a job that ends on day N"),
        ends_on_the_last_day,
    ),
    need(
        "last-day-idle",
        N_("every best schedule has a job, and leaves day N idle"),
        lambda case, schedule: schedule and not ends_on_the_last_day(case, schedule),
    ),
    need(
        "long-gap",
        N_("every best schedule idles for two days or more between two jobs"),
        lambda case, schedule: max(gaps(case, schedule), default=0) > 1,
    ),
    need(
        "gap",
        N_("every best schedule has an idle day between two jobs"),
        lambda case, schedule: any(gaps(case, schedule)),
    ),
    need(
        "after-one-too-long",
        N_("every best schedule has a job that starts later than one that cannot be finished"),
        lambda case, schedule: schedule and not all(fits(case, day) for day in range(schedule[-1])),
    ),
    need(
        "starts-later",
        N_("every best schedule has its first job after day 1"),
        lambda case, schedule: schedule and schedule[0] > 0,
    ),
    need(
        "passes-up-a-job",
        N_("every best schedule idles on a day whose job could be finished"),
        lambda case, schedule: any(fits(case, day) for day in idle_days(case, schedule)),
    ),
    need("idle-day", N_("every best schedule has an idle day"), idle_days),
    need(
        "starts-on-first-day",
        N_("every best schedule takes the job of day 1"),
        lambda case, schedule: 0 in schedule,
    ),
    need(
        "three-jobs",
        N_("every best schedule has three jobs or more"),
        lambda case, schedule: len(schedule) > 2,
    ),
    need(
        "back-to-back",
        N_("every best schedule starts a job on the day after another ends"),
        lambda case, schedule: 0 in gaps(case, schedule),
    ),
    Situation(
        "two-end-together",
        N_("two jobs that could be finished end on the same day"),
        two_end_together,
    ),
    Situation(
        "too-long",
        N_("some job would end after day N"),
        lambda case: not all(fits(case, day) for day in range(case.days)),
    ),
)


def seldom_idle(
    case: Case, idles_if_fits: Container[bool], starts_anywhere: bool, must_reach_the_end: bool
) -> int:
    """A day may pass idle only if whether its job fits is among `idles_if_fits`."""
    best: list[float] = [-inf if must_reach_the_end else 0] * case.days + [0]
    for day in reversed(range(case.days)):
        if fits(case, day):
            best[day] = case.jobs[day].pay + best[free_on(case, day)]
        if fits(case, day) in idles_if_fits:
            best[day] = max(best[day], best[day + 1])
    return int(max(best) if starts_anywhere else max(0, best[0]))


def greedily(rank: Callable[[Case, int], float], case: Case) -> int:
    """Jobs are taken in falling rank, each if its days are still free."""
    busy, pay = set[int](), 0
    for day in sorted(range(case.days), key=lambda day: -rank(case, day)):
        if fits(case, day) and busy.isdisjoint(span := range(day, free_on(case, day))):
            busy.update(span)
            pay += case.jobs[day].pay
    return pay


def overwriting(case: Case) -> int:
    earned_before = [0] * (case.days + LONGEST)
    for day, job in enumerate(case.jobs):
        earned_before[free_on(case, day)] = earned_before[day] + job.pay
        earned_before[day + 1] = max(earned_before[day : day + 2])
    return earned_before[len(case.jobs)]


def without_the_last_job(case: Case) -> int:
    return most_pay(case.replace(jobs=(*case.jobs[:-1], case.jobs[-1]._replace(pay=0))))


MISTAKES = (
    Mistake(
        "last-day-refused",
        N_("A job that ends on day N is refused"),
        N_(
            "Some jobs that end exactly on day N are never taken. A job of T days from day i ends"
            " on day i + T - 1, and that may be N. Check the comparison with N, and where the loop"
            " ends."
        ),
        [partial(most_pay, extra_days=-1), without_the_last_job],
        "1 / 1 1",
    ),
    Mistake(
        "runs-past-the-end",
        N_("A job may end after day N"),
        N_(
            "A job is paid although it cannot be finished. With days counted from 1, take the job"
            " of day i only if i + T - 1 is at most N."
        ),
        [partial(most_pay, extra_days=1), partial(most_pay, extra_days=LONGEST)],
        "1 / 2 1",
    ),
    Mistake(
        "cannot-idle",
        N_("Some days cannot be left idle"),
        N_(
            "Schedules that wait for a later job, or that end early, are missed. Any day may pass"
            " idle, whether its job fits or not. In a table, carry the best so far over to the"
            " next day; in a search, also go on without the day's job."
        ),
        [
            partial(
                seldom_idle,
                idles_if_fits=idles,
                starts_anywhere=anywhere,
                must_reach_the_end=to_the_end,
            )
            for idles, anywhere, to_the_end in product(
                ((), (True,), (False,)), (True, False), (False, True)
            )
        ],
        ["3 / 1 1 / 3 1 / 1 1", "3 / 1 1 / 2 1 / 1 2"],
    ),
    Mistake(
        "greedy-choice",
        N_("Jobs are chosen greedily"),
        N_(
            "Jobs are taken one by one, by their pay or their length, and never given up. One job"
            " can block several that pay more together. Compare taking and skipping each day's"
            " job."
        ),
        [
            partial(greedily, lambda case, day: case.jobs[day].pay),
            partial(greedily, lambda case, day: case.jobs[day].pay / case.jobs[day].length),
            partial(greedily, lambda case, day: -free_on(case, day)),
        ],
        ["3 / 2 1 / 2 6 / 1 4", "3 / 3 1 / 1 1 / 1 1"],
    ),
    Mistake(
        "later-job-overwrites",
        N_("A later job overwrites a better one"),
        N_(
            "Of jobs that end on the same day, only the one that starts last counts. Keep the"
            " larger of the table's old value and the new one."
        ),
        overwriting,
        "2 / 2 2 / 1 1",
    ),
)


class LastDays(Problem):
    name, title = "last-days", N_("Leaving the Company")
    judge = BOJ(14501, seconds=2)
    rules = (
        N_(
            "You have N days left at work. Each day offers one job, which must start on that day,"
            " takes T days and pays P."
        ),
        N_("You can do one job at a time, and each must end by day N. Any day may pass idle."),
        N_("The answer is the most pay in all, or 0 if no job can be finished."),
    )
    format = (
        Line(days=Int(1, 15, "N")),
        Records("jobs", "days", length=Int(1, LONGEST, "T"), pay=Int(1, MOST_PAY, "P")),
    )
    legend = (N_("The jobs are those of days 1 to N, in order."),)
    example = "5 / 2 30 / 3 45 / 3 5 / 2 25 / 2 90"
    traps = {
        "ends-on-the-last-day": "3 / 3 9 / 1 1 / 1 1",
        "ends-a-day-late": "3 / 1 1 / 3 9 / 2 9",
        "nothing-fits": "2 / 3 5 / 2 5",
        "waits-two-days": "5 / 1 5 / 4 1 / 3 1 / 2 7 / 1 2",
        "farthest-past-the-end": "15" + " / 1 7" * 10 + " / 5 40" * 5,
        "most-pay": "15" + " / 1 1000" * 15,
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Pay")

    def solve(self, case: Case) -> int:
        return most_pay(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """A few days leave no choice, and long jobs near the end seldom fit."""
        if rng.random() < 0.15:
            return case
        days = case.days + (rng.randint(1, 4) if size <= Size.MEDIUM else 0)
        longest, most = rng.choice((2, 3, 3, LONGEST)), rng.choice((5, 20, MOST_PAY))
        all_fit = rng.random() < 0.35
        limits = (min(longest, days - day) if all_fit else longest for day in range(days))
        return case.replace(
            jobs=[(rng.randint(1, limit), rng.randint(1, most)) for limit in limits]
        )

    def steps(self, case: Case) -> Iterator[Frame]:
        best, size = best_from(case), (range(1, case.days + 1),) * 2

        def drawn(taken: Schedule, first_day: int) -> dict[tuple[int, int], Tile]:
            """A row to each job, and a column to each day."""
            return {
                (day + 1, busy + 1): Tile(
                    case.jobs[day].pay if busy == day else "",
                    ground=TAKEN if day in taken else OFFERED,
                    mark="hit" if busy == day and not fits(case, day) else "",
                )
                for day in range(first_day, case.days)
                for busy in range(day, min(free_on(case, day), case.days))
            }

        taken_from: dict[int, Schedule] = {case.days: ()}
        for day in reversed(range(case.days)):
            pay, free = case.jobs[day].pay, free_on(case, day)
            is_taken = best[day] > best[day + 1]
            taken_from[day] = (day, *taken_from[free]) if is_taken else taken_from[day + 1]
            if fits(case, day):
                caption = _(
                    "From day {day} on: taking its job earns {pay} + {later}, and skipping it"
                    " {skipping}."
                )
            else:
                caption = _(
                    "From day {day} on: its job would end on day {end}, which is too late."
                    " Skipping it earns {skipping}."
                )
            yield Frame(
                caption.format(
                    day=day + 1, pay=pay, later=best[free], skipping=best[day + 1], end=free
                ),
                drawn(taken_from[day], day),
                size,
                score=best[day],
                marks={"hit": N_("ends too late")},
                situations=[] if fits(case, day) else ["too-long"],
            )
        caption = _("Each row is a job, and each column a day. The best schedule pays {total}.")
        yield Frame(
            caption.format(total=best[0]),
            drawn(taken_from[0], 0),
            size,
            score=best[0],
            situations=[one.id for one in SITUATIONS if one.holds(case)],
        )
