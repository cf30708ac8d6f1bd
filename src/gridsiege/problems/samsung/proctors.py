"""BOJ 13458: each exam room gets one chief proctor, and assistants for those whom that leaves."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from math import trunc
from random import Random

from gridsiege.base.language import N_, _
from gridsiege.spec import BOJ, Case, Frame, Int, Line, Mistake, Problem, Row, Situation, Size

MOST = 1_000_000
ROOMS_TO_OVERFLOW = 2148
"""So many full rooms need more proctors than a 32-bit int holds, if each watches one person."""
MOST_RANDOM_ROOMS = 3000
"""Enough to overflow. The corners of the limits have a million, and each is slow to make."""
ROOMS_SHOWN = 10


def rounded_up(people: int, each: int) -> int:
    return -(-people // each)


def assistants(rest: int, each: int) -> int:
    """For those whom the chief leaves, which is a negative number if the chief could take more."""
    return rounded_up(rest, each) if rest > 0 else 0


@lru_cache(8)
def rooms_by_size(rooms: tuple[int, ...]) -> Counter[int]:
    return Counter(rooms)


def total(case: Case, assistants_for: Callable[[int, int], int] = assistants) -> int:
    return sum(
        rooms * (1 + assistants_for(people - case.chief, case.assistant))
        for people, rooms in rooms_by_size(case.rooms).items()
    )


ROOM_KINDS: dict[str, tuple[str, Callable[[int, int], bool]]] = {
    "far-below-b": (
        N_("a room has at least C people fewer than B"),
        lambda rest, each: rest <= -each,
    ),
    "below-b": (N_("a room has fewer people than B"), lambda rest, _each: rest < 0),
    "exactly-b": (N_("a room has exactly B people"), lambda rest, _each: rest == 0),
    "chief-alone": (N_("the chief alone can watch a room"), lambda rest, _each: rest <= 0),
    "exact-multiple": (
        N_("the people whom a chief leaves are a positive multiple of C"),
        lambda rest, each: rest > 0 and rest % each == 0,
    ),
    "fewer-than-c": (
        N_("a chief leaves some people, but fewer than C"),
        lambda rest, each: 0 < rest < each,
    ),
    "remainder": (
        N_("the people whom a chief leaves do not divide evenly by C"),
        lambda rest, each: rest > 0 and rest % each > 0,
    ),
    "several-assistants": (
        N_("a room needs two or more assistants"),
        lambda rest, each: rest > each,
    ),
}
"""By its ID, the text of a situation and a test of one room: those whom the chief leaves, and C."""


def has_a_room(test: Callable[[int, int], bool], case: Case) -> bool:
    return any(test(people - case.chief, case.assistant) for people in rooms_by_size(case.rooms))


def with_chief_optional(case: Case) -> int:
    def besides_one(rest: int, each: int) -> int:
        return min(assistants(rest, each), rounded_up(rest + case.chief, each) - 1)

    return total(case, besides_one)


SITUATIONS = (
    *(Situation(id, text, partial(has_a_room, test)) for id, (text, test) in ROOM_KINDS.items()),
    Situation(
        "chief-is-wasted",
        N_("a room would need fewer proctors without its chief"),
        lambda case: case.assistant > case.chief and with_chief_optional(case) < total(case),
    ),
    Situation(
        "seven-digits", N_("the answer has seven digits or more"), lambda case: total(case) >= MOST
    ),
)


def counting(*forms: Callable[[int, int], int]) -> list[Callable[[Case], int]]:
    return [partial(total, assistants_for=form) for form in forms]


MISTAKES = (
    Mistake(
        "small-room-divided",
        N_("A room that needs no assistant is miscounted"),
        N_(
            "A room of B people or fewer can get a negative number of assistants, or a spare one."
            " Divide only if A - B is above 0."
        ),
        # C++ and Java round a quotient towards zero.
        counting(
            rounded_up,
            lambda rest, each: trunc(rest / each) + (rest % each != 0),
            lambda rest, each: trunc(rest / each) + (rest > 0 and rest % each != 0),
            lambda rest, each: trunc((rest + each - 1) / each),
            lambda rest, each: trunc((rest - 1) / each) + 1,
            lambda rest, each: max(1, assistants(rest, each)),
            lambda rest, each: assistants(rest, each) + (rest == 0),
        ),
        "2 / 1 1000000 / 1000000 1",
    ),
    Mistake(
        "always-adds-one",
        N_("One assistant too many on an exact multiple"),
        N_(
            "A room gets a spare assistant when C divides the rest evenly. Add one only if there"
            " is a remainder, or use (rest + C - 1) / C."
        ),
        counting(
            lambda rest, each: rest // each + 1 if rest > 0 else 0,
            lambda rest, each: rest // each + 1 if rest >= 0 else 0,
        ),
        "1 / 2 / 1 1",
    ),
    Mistake(
        "does-not-round-up",
        N_("The assistants are not rounded up"),
        N_(
            "The last few people of a room can go unwatched. Any remainder needs one more"
            " assistant; a division of integers drops it even inside ceil."
        ),
        counting(
            lambda rest, each: max(0, rest) // each,
            lambda rest, each: max(1, rest // each) if rest > 0 else 0,
            lambda rest, each: round(max(0, rest) / each),
        ),
        "1 / 7 / 1 5",
    ),
    Mistake(
        "chief-left-out",
        N_("Some rooms have no chief"),
        N_(
            "A room is counted without its chief where that needs fewer people, or where the room"
            " is small. Every room has exactly one."
        ),
        [with_chief_optional, *counting(lambda rest, each: assistants(rest, each) - (rest < 0))],
        "2 / 3 1 / 2 3",
    ),
    Mistake(
        "swaps-b-and-c",
        N_("B and C are swapped"),
        N_("The chief watches C people, and an assistant B. The chief's number comes first."),
        lambda case: total(case.replace(chief=case.assistant, assistant=case.chief)),
        "1 / 2 / 1 2",
    ),
)


class Proctors(Problem):
    name, title = "proctors", N_("Exam Proctors")
    judge = BOJ(13458, seconds=2)
    rules = (
        N_("An exam is held in N rooms, and everyone in them must be watched."),
        N_(
            "Each room has exactly one chief proctor, who can watch B people, and any number of"
            " assistants, who can watch C each."
        ),
        N_("The answer is the fewest proctors in all."),
    )
    format = (
        Line(count=Int(1, MOST, "N")),
        Row("rooms", "count", Int(1, MOST, "A")),
        Line(chief=Int(1, MOST, "B"), assistant=Int(1, MOST, "C")),
    )
    legend = (N_("The second line has the number of people in each room."),)
    score_label = N_("Proctors")
    example = "4 / 2 6 12 13 / 6 3"
    traps = {
        "chief-takes-all": "2 / 1 1000000 / 1000000 1",
        "seven-digits": "2 / 1000000 234567 / 1 1",
        "overflow": f"{ROOMS_TO_OVERFLOW} /{f' {MOST}' * ROOMS_TO_OVERFLOW} / 1 1",
    }
    situations, mistakes = SITUATIONS, MISTAKES

    def solve(self, case: Case) -> int:
        return total(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Rooms below B, at B, and at or past B plus a multiple of C; or enough to overflow."""
        if size >= Size.LARGE and rng.random() < 0.3:
            count = rng.randint(ROOMS_TO_OVERFLOW, MOST_RANDOM_ROOMS)
            return case.replace(
                rooms=[MOST - rng.randrange(100) for _n in range(count)],
                chief=rng.randint(1, 9),
                assistant=1,
            )
        chief, each = (
            min(MOST, one + rng.choice((0, size))) for one in (case.chief, case.assistant)
        )
        kinds: list[Callable[[], int]] = [
            lambda: rng.randint(1, chief),
            lambda: chief,
            lambda: chief + each * rng.randint(1, 3),
            lambda: chief + rng.randint(1, each),
            lambda: chief + rng.randint(1, 4 * each),
        ]
        kinds = rng.sample(kinds, rng.randint(1, 3))
        rooms = [min(MOST, rng.choice(kinds)()) for _n in range(min(case.count, MOST_RANDOM_ROOMS))]
        return case.replace(rooms=rooms, chief=chief, assistant=each)

    def steps(self, case: Case) -> Iterator[Frame]:
        rooms, answer, so_far = case.rooms[:ROOMS_SHOWN], total(case), 0
        lines = [f"A = {people}" for people in rooms] + ["..."] * (case.count > ROOMS_SHOWN)
        caption = _("Each line is a room of A people. B is {chief}, and C is {each}.")
        yield Frame(caption.format(chief=case.chief, each=case.assistant), lines=lines, score=0)
        for place, people in enumerate(rooms):
            rest = people - case.chief
            needed = assistants(rest, case.assistant)
            so_far += 1 + needed
            line = _("A = {people}: the chief leaves {rest}, so 1 + {assistants}")
            lines = lines.copy()
            lines[place] = line.format(people=people, rest=max(0, rest), assistants=needed)
            if rest <= 0:
                caption = _("Room {room}: the chief can watch everyone, and needs no assistant.")
            elif rest % case.assistant:
                caption = _("Room {room}: the assistants are {rest} / {each}, rounded up: {count}.")
            else:
                caption = _("Room {room}: the assistants are exactly {rest} / {each} = {count}.")
            caption = caption.format(room=place + 1, rest=rest, each=case.assistant, count=needed)
            kinds = [id for id, (_text, test) in ROOM_KINDS.items() if test(rest, case.assistant)]
            yield Frame(caption, lines=lines, score=so_far, situations=kinds)
        if case.count > ROOMS_SHOWN:
            caption = _("The rest of the rooms, counted in the same way, add {count:,}.")
            yield Frame(caption.format(count=answer - so_far), lines=lines, score=answer)
        caption = _("A chief watches {chief}, and an assistant {each}. Proctors in all: {total}.")
        caption = caption.format(chief=case.chief, each=case.assistant, total=answer)
        yield Frame(caption, lines=lines, score=answer)
