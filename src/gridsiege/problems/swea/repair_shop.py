"""SWEA 2477: customers queue for reception, then for repair. Find who used two given desks."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from heapq import heappop, heappush
from itertools import accumulate, pairwise
from random import Random
from typing import Any, NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.spec import (
    SWEA,
    Case,
    Frame,
    Index,
    Int,
    Line,
    Mistake,
    Piece,
    Problem,
    Row,
    Size,
    Tile,
)
from gridsiege.spec.situation import events_in

RECEPTION = Piece(N_("reception desk"), "R", "square", "blue")
REPAIR = Piece(N_("repair desk"), "F", "circle", "green")
MOST_LISTED = 10
LAST_ARRIVAL = 1000
CLOCK_LIMITS = {
    20_000: N_("a customer of desks A and B is not done before time 20,000"),
    10_000: N_("a customer of desks A and B is not done before time 10,000"),
    2_000: N_("a customer of desks A and B is not done before time 2,000"),
    LAST_ARRIVAL: N_("a customer of desks A and B is not done before time 1,000"),
}
"""The times at which programs commonly stop their clocks."""


class Visit(NamedTuple):
    """One customer at one stage. Visits sort as their customers queue for the next stage."""

    end: int
    desk: int
    start: int
    arrival: int


Stage = dict[int, Visit]
"""By the customer's number, in the order of the queue."""


def serve(queue: Mapping[int, int], times: Sequence[int]) -> Stage:
    """Each in turn, by number and arrival, takes the first desk that is free when they can go."""
    free_from, visits = [0] * len(times), {}
    for customer, arrival in queue.items():
        start, desk = max(arrival, min(free_from)), 0
        while free_from[desk] > start:
            desk += 1
        free_from[desk] = start + times[desk]
        visits[customer] = Visit(free_from[desk], desk + 1, start, arrival)
    return visits


Serve = Callable[[Mapping[int, int], Sequence[int]], Stage]


def stages(case: Case, receive: Serve = serve, mend: Serve = serve) -> tuple[Stage, Stage]:
    """The arguments are for mistakes."""
    reception = receive(dict(enumerate(case.arrivals, 1)), case.reception_times)
    queue = {one: reception[one].end for one in sorted(reception, key=reception.__getitem__)}
    return reception, mend(queue, case.repair_times)


def matches(case: Case, reception: Stage, repair: Stage) -> list[int]:
    wanted = case.reception_desk, case.repair_desk
    return [one for one in repair if (reception[one].desk, repair[one].desk) == wanted]


def answer(case: Case, receive: Serve = serve, mend: Serve = serve) -> int:
    return sum(matches(case, *stages(case, receive, mend))) or -1


def listed(customers: Sequence[int]) -> str:
    more = " ..." if len(customers) > MOST_LISTED else ""
    return " ".join(map(str, customers[:MOST_LISTED])) + more or "-"


def desk_events(stage: Stage, desks: int, waiting: str) -> Iterator[tuple[int, str]]:
    """The situations that can happen at either stage. `waiting` is its ID for a queue."""
    free_from = [0] * desks
    for end, desk, start, arrival in stage.values():
        if arrival < start:
            yield arrival, waiting
        if free_from[desk - 1] == arrival > 0:
            yield start, "desk-just-freed"
        if free_from[desk - 1] > min(free_from):
            yield start, "another-free-longer"
        free_from[desk - 1] = end


def events(case: Case) -> Iterator[tuple[int, str]]:
    """The situations that happen, each with its time."""
    reception, repair = stages(case)
    yield from desk_events(reception, case.receptions, "reception-queue")
    yield from desk_events(repair, case.repairs, "repair-queue")
    yield from ((one, "arrive-together") for one, other in pairwise(case.arrivals) if one == other)
    for (ahead, first), (behind, second) in pairwise(repair.items()):
        if first.arrival == second.arrival:
            yield first.arrival, "leave-together"
            yield from [(first.arrival, "lower-desk-higher-number")] * (ahead > behind)
        yield from [(first.start, "overtakes")] * (ahead > behind)
    closing, found = max(reception.values()).end, matches(case, reception, repair)
    yield from (
        (repair[one].start, "after-reception") for one in found if repair[one].start >= closing
    )
    last = max(repair.values()).end
    yield from [(last, "nobody")] * (not found)
    latest = max((repair[one].end for one in found), default=0)
    yield from ((latest, f"past-{time}") for time in CLOCK_LIMITS if latest >= time)
    for one, id in (1, "first-counts"), (case.customers, "last-counts"):
        yield from [(repair[one].start, id)] * (one in found)
    yield from [(0, "arrives-at-0")] * (case.arrivals[0] == 0)


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    return {id for _time, id in events(case)}


event = events_in(all_events)


SITUATIONS = (
    event(
        "lower-desk-higher-number",
        N_(
            "two customers leave reception together, and the one from the lower desk has the"
            " higher number"
        ),
    ),
    event("leave-together", N_("two customers leave reception at the same time")),
    event(
        "overtakes", N_("a customer is ahead of one with a lower number in the queue for repair")
    ),
    event("nobody", N_("nobody uses both desk A and desk B, so the answer is -1")),
    *(event(f"past-{time}", text) for time, text in CLOCK_LIMITS.items()),
    event(
        "another-free-longer",
        N_("a customer takes the lowest free desk, though another has been free for longer"),
    ),
    event("reception-queue", N_("a customer has to wait for a reception desk")),
    event("repair-queue", N_("a customer has to wait for a repair desk")),
    event("desk-just-freed", N_("a customer gets to a desk in the very moment when it comes free")),
    event("arrive-together", N_("two customers arrive at the same time")),
    event(
        "after-reception",
        N_("a customer of desks A and B starts repair only once reception is done with everyone"),
    ),
    event("first-counts", N_("customer 1 uses both desk A and desk B")),
    event("last-counts", N_("the last customer uses both desk A and desk B")),
    event("arrives-at-0", N_("a customer arrives at time 0")),
)


class Waiting(NamedTuple):
    """A customer in a queue. By the rules, the lowest place goes first."""

    place: int
    number: int
    arrival: int


def serve_wrongly(
    queue: Mapping[int, int],
    times: Sequence[int],
    rank: Callable[[Waiting], Any] = lambda one: one.place,
    preference: Callable[[int, int], int] = lambda desk, free_from: desk,
    pause: int = 0,
) -> Stage:
    """Like `serve`, but the lowest `rank` goes first, to the free desk of the lowest `preference`,
    and the next customer no sooner than `pause` later."""
    coming = deque(Waiting(place, *one) for place, one in enumerate(queue.items()))
    waiting: list[tuple[Any, Waiting]] = []
    free_from, visits, now = [0] * len(times), {}, 0
    while coming or waiting:
        now = max(now, min(free_from), 0 if waiting else coming[0].arrival)
        while coming and coming[0].arrival <= now:
            heappush(waiting, (rank(coming[0]), coming.popleft()))
        one = heappop(waiting)[1]
        free = (at for at in range(len(times)) if free_from[at] <= now)
        desk = min((preference(at, free_from[at]), at) for at in free)[1]
        free_from[desk] = now + times[desk]
        visits[one.number] = Visit(free_from[desk], desk + 1, now, one.arrival)
        now += pause
    return visits


def repairing_by(rank: Callable[[Waiting], Any]) -> Callable[[Case], int]:
    return partial(answer, mend=partial(serve_wrongly, rank=rank))


def at_either_stage(wrong: Serve) -> list[Callable[[Case], int]]:
    pairs = (wrong, wrong), (wrong, serve), (serve, wrong)
    return [partial(answer, receive=receive, mend=mend) for receive, mend in pairs]


def one_arrival_at_a_time(case: Case) -> int:
    arrivals = accumulate(case.arrivals, lambda last, one: max(last + 1, one))
    return answer(case.replace(arrivals=tuple(arrivals)))


MISTAKES = (
    Mistake(
        "wrong-tie-for-repair",
        N_("Wrong order after leaving reception together"),
        N_(
            "Of customers who leave reception together, the one from the lower desk does not"
            " always go first. Order the queue for repair by the time of leaving, and then by the"
            " reception desk, not the customer's number."
        ),
        [
            repairing_by(lambda one: (one.arrival, one.number)),
            repairing_by(lambda one: (one.arrival, -one.place)),
            repairing_by(lambda one: (one.arrival, -one.number)),
        ],
        ["2 2 3 1 1 / 1 2 / 1 1 / 0 0 0", "2 2 2 1 1 / 1 1 / 1 1 / 0 0"],
    ),
    Mistake(
        "repair-by-number",
        N_("Repair goes by customer number"),
        N_(
            "The customer with the lowest number is repaired first. That is the rule of"
            " reception: for repair, whoever left reception first goes first."
        ),
        [
            repairing_by(lambda one: one.number),
            partial(answer, mend=lambda queue, times: serve(dict(sorted(queue.items())), times)),
        ],
        "2 2 4 1 1 / 4 1 / 3 2 / 0 0 0 0",
    ),
    Mistake(
        "wrong-free-desk",
        N_("Wrong choice among free desks"),
        N_(
            "Where several desks are free, the customer does not always take the lowest. Often"
            " the desk that came free first is chosen, or the loop over desks goes on past the"
            " first free one."
        ),
        at_either_stage(partial(serve_wrongly, preference=lambda desk, free_from: free_from))
        + at_either_stage(partial(serve_wrongly, preference=lambda desk, free_from: -desk)),
        ["2 1 2 1 1 / 1 1 / 1 / 0 2", "1 2 2 1 1 / 1 / 1 1 / 0 2"],
    ),
    Mistake(
        "desk-frees-late",
        N_("A desk comes free a moment late"),
        N_(
            "A desk takes its next customer one unit of time too late. In each moment, first let"
            " those who are done leave, and then fill the free desks."
        ),
        at_either_stage(lambda queue, times: serve(queue, [time + 1 for time in times])),
        ["2 1 2 1 1 / 1 1 / 1 / 0 1", "1 2 2 1 1 / 1 / 1 1 / 0 0"],
    ),
    Mistake(
        "one-at-a-time",
        N_("Only one customer moves in each moment"),
        N_(
            "Only one customer arrives or gets a desk in each unit of time. Any number can, while"
            " desks are free. Often an if stands where a while belongs."
        ),
        [*at_either_stage(partial(serve_wrongly, pause=1)), one_arrival_at_a_time],
        ["2 1 2 1 1 / 1 1 / 1 / 0 0", "2 2 2 2 1 / 1 1 / 1 1 / 0 0"],
    ),
    Mistake(
        "zero-for-nobody",
        N_("0 in place of -1"),
        N_("If nobody used both desks, the program prints 0. The answer is then -1."),
        lambda case: max(answer(case), 0),
        "1 2 2 1 2 / 1 / 1 1 / 0 0",
    ),
)


class RepairShop(Problem):
    name, title = "repair-shop", N_("Car Repair Shop")
    judge = SWEA(2477, seconds=3)
    rules = (
        N_(
            "K customers, numbered from 1 as they arrive, go to one of N reception desks and then"
            " to one of M repair desks. Walking takes no time."
        ),
        N_(
            "A desk serves one customer at a time, and always takes its own fixed time. It can"
            " take the next customer in the moment in which it finishes."
        ),
        N_("Of several free desks, a customer takes the one with the lowest number."),
        N_("At reception, the waiting customer with the lowest number goes first."),
        N_(
            "For repair, whoever has waited longest goes first. Of those who left reception"
            " together, the one from the lower desk goes first."
        ),
        N_(
            "The answer is the sum of the numbers of those who used both reception desk A and"
            " repair desk B, or -1 if nobody did."
        ),
    )
    format = (
        Line(
            receptions=Int(1, 9, "N"),
            repairs=Int(1, 9, "M"),
            customers=Int(2, 1000, "K"),
            reception_desk=Index("receptions", "A", first=1),
            repair_desk=Index("repairs", "B", first=1),
        ),
        Row("reception_times", "receptions", Int(1, 20)),
        Row("repair_times", "repairs", Int(1, 20)),
        Row("arrivals", "customers", Int(0, LAST_ARRIVAL), ascending=True),
    )
    legend = (
        N_(
            "The three lists are the times that the reception desks take, the times that the"
            " repair desks take, and the customers' times of arrival."
        ),
    )
    example = "2 2 5 1 2 / 2 1 / 3 2 / 0 0 1 2 4"
    traps = {
        "nobody": "2 1 2 2 1 / 1 1 / 1 / 0 1",
        "lower-desk-before-lower-number": "2 2 3 1 1 / 2 4 / 2 2 / 0 0 2",
        "waited-longer-from-a-higher-desk": "3 2 3 2 2 / 3 2 1 / 6 7 / 0 0 0",
        "last-minute": "1 1 2 1 1 / 20 / 20 / 1000 1000",
        **{
            f"queue-of-{count}": f"1 1 {count} 1 1 / 20 / 20 /" + " 1000" * count
            for count in (60, 500, 1000)
        },
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Sum of numbers")

    def solve(self, case: Case) -> int:
        return answer(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Short times and a rush make queues and ties. Mostly, someone did use A and B."""
        if rng.random() < 0.7:
            longest = rng.choice((2, 3, 5, 8, 20))
            first = rng.choice((0, 0, 0, 1, 1000 if size > Size.SMALL else 2))
            rush = min(1000, rng.randint(0, case.customers * longest // case.receptions))
            first = min(first, 1000 - rush)
            case = case.replace(
                reception_times=[rng.randint(1, longest) for _n in range(case.receptions)],
                repair_times=[rng.randint(1, longest) for _n in range(case.repairs)],
                arrivals=sorted(first + rng.randint(0, rush) for _n in range(case.customers)),
            )
        if rng.random() < 0.15:
            return case
        reception, repair = stages(case)
        one = rng.randint(1, case.customers)
        return case.replace(reception_desk=reception[one].desk, repair_desk=repair[one].desk)

    def steps(self, case: Case) -> Iterator[Frame]:
        reception, repair = stages(case)
        found = matches(case, reception, repair)
        rows = (
            (reception, RECEPTION, case.receptions, case.reception_desk),
            (repair, REPAIR, case.repairs, case.repair_desk),
        )
        visits = [*reception.values(), *repair.values()]
        times = sorted({time for one in visits for time in (one.arrival, one.start, one.end)})
        at_time: dict[int, set[str]] = {}
        for time, id in events(case):
            at_time.setdefault(time, set()).add(id)
        for now in times:
            tiles, queues = {}, []
            for row, (stage, piece, desks, wanted) in enumerate(rows, 1):
                busy = {at.desk: one for one, at in stage.items() if at.start <= now < at.end}
                for desk in range(1, desks + 1):
                    tile = Tile(busy.get(desk, ""), piece)
                    tiles[row, desk] = tile._replace(mark="chosen") if desk == wanted else tile
                queues.append([one for one, at in stage.items() if at.arrival <= now < at.start])
            so_far = [one for one in found if repair[one].start <= now]
            lines = [
                _("Waiting for reception: {customers}").format(customers=listed(queues[0])),
                _("Waiting for repair: {customers}").format(customers=listed(queues[1])),
                _("Used both A and B: {customers}").format(customers=listed(so_far)),
            ]
            happened = sorted(at_time.get(now, ()))
            if now == times[0]:
                caption = _("Time {now}. Each desk shows its customer.")
            elif now < times[-1]:
                caption = _("Time {now}.")
            else:
                caption = _("Time {now}: the last customer leaves. The answer is {answer}.")
            caption = caption.format(now=now, answer=sum(found) or -1)
            news = (
                (
                    N_("Arriving: {customers}."),
                    [one for one, at in reception.items() if at.arrival == now],
                ),
                (
                    N_("Leaving reception: {customers}."),
                    [one for one, at in repair.items() if at.arrival == now],
                ),
                (
                    N_("Finishing repair: {customers}."),
                    [one for one, at in repair.items() if at.end == now],
                ),
                (
                    N_("Starting repair: {customers}."),
                    [one for one, at in repair.items() if at.start == now],
                ),
            )
            for text, customers in news:
                caption += " " + _(text).format(customers=listed(customers)) if customers else ""
            size = range(1, 3), range(1, max(case.receptions, case.repairs) + 1)
            yield Frame(
                caption,
                tiles,
                size,
                lines=lines,
                score=sum(so_far) if now < times[-1] else sum(found) or -1,
                marks={"chosen": N_("desk A or B")},
                situations=happened,
            )
