"""BOJ 21608: pupils take their seats one by one, each beside as many friends as possible."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import chain, product
from math import isqrt
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import Cell, beside
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Int,
    Line,
    Mistake,
    Problem,
    Records,
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.frames import Mark
from gridsiege.spec.situation import changes_to, events_in

SATISFACTION = 0, 1, 10, 100, 1000
"""By the number of liked neighbours."""
LIKED = 4

Room = dict[Cell, int]
"""Who sits on each seat that is taken."""
Likes = Mapping[int, Sequence[int]]
"""Whom each pupil likes, in the order of seating."""


class Offer(NamedTuple):
    """A free seat, as one pupil sees it."""

    friends: int
    free: int
    seat: Cell


class Turn(NamedTuple):
    """One pupil's choice, with the room just after it."""

    pupil: int
    offers: list[Offer]
    chosen: Offer
    room: Room


@cache
def neighbours(side: int) -> dict[Cell, list[Cell]]:
    """Of each seat, row by row."""
    seats = dict.fromkeys(product(range(side), range(side)))
    return {seat: [near for near in beside(seat) if near in seats] for seat in seats}


def likes_of(case: Case) -> Likes:
    return {pupil: liked for pupil, *liked in case.pupils}


def best(offers: list[Offer]) -> Offer:
    """Of equal offers `max` keeps the first, which has the smallest row and then column."""
    return max(offers, key=lambda offer: (offer.friends, offer.free))


def turns(side: int, likes: Likes, choose: Callable[[list[Offer]], Offer] = best) -> Iterator[Turn]:
    """All turns share one room, which fills up as they go."""
    room: Room = {}
    for pupil, liked in likes.items():
        offers = []
        for seat, around in neighbours(side).items():
            if seat not in room:
                sitting = [room[near] for near in around if near in room]
                friends = sum(map(liked.count, sitting))
                offers.append(Offer(friends, len(around) - len(sitting), seat))
        chosen = choose(offers)
        room[chosen.seat] = pupil
        yield Turn(pupil, offers, chosen, room)


def full_room(side: int, likes: Likes, choose: Callable[[list[Offer]], Offer] = best) -> Room:
    for turn in turns(side, likes, choose):
        room = turn.room
    return room


def friends_beside(room: Room, likes: Likes) -> dict[Cell, int]:
    return {
        seat: sum(room.get(near) in likes[pupil] for near in beside(seat))
        for seat, pupil in room.items()
    }


def satisfaction(room: Room, likes: Likes) -> int:
    return sum(SATISFACTION[count] for count in friends_beside(room, likes).values())


def answer_with(case: Case, choose: Callable[[list[Offer]], Offer] = best) -> int:
    return satisfaction(full_room(case.side, likes_of(case), choose), likes_of(case))


def is_outdone_by_a_taken_seat(turn: Turn) -> bool:
    """Whether one has more free neighbours than the chosen seat, or as many and comes first."""
    free = {offer.seat for offer in turn.offers}
    ranks = ((-sum(near in free for near in beside(seat)), seat) for seat in turn.room)
    return min(ranks)[1] != turn.chosen.seat


def events(turn: Turn) -> Iterator[str]:
    """The situations that happen in one pupil's turn."""
    friends, free, _seat = turn.chosen
    if friends == free == 0:
        yield "nothing-to-gain"
        yield from ["nothing-to-gain-with-a-choice"] * (len(turn.offers) > 1)
    yield from ["sits-by-three"] * (friends >= 3)
    yield from ["taken-seat-looks-better"] * (friends == 0 and is_outdone_by_a_taken_seat(turn))
    is_tie = sum(offer[:2] == (friends, free) for offer in turn.offers) > 1
    yield from ["tie-beside-two-friends"] * (is_tie and friends >= 2)


def final_events(room: Room, likes: Likes) -> set[str]:
    return {f"ends-with-{n}" for n in friends_beside(room, likes).values() if n in (0, 3, 4)}


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    found = set[str]()
    for turn in turns(case.side, likes_of(case)):
        found.update(events(turn))
    return found | final_events(turn.room, likes_of(case))


def by_friends_alone(offers: list[Offer]) -> Offer:
    return max(offers, key=lambda offer: offer.friends)


def with_stale_free(offers: list[Offer], keeps_the_most: bool = False) -> Offer:
    """The best count of free seats is not set afresh when a seat with more friends turns up."""
    chosen, most_free = offers[0], offers[0].free if keeps_the_most else -1
    for offer in offers[1:]:
        if offer.friends > chosen.friends:
            chosen, most_free = offer, max(most_free, offer.free) if keeps_the_most else most_free
        elif offer.friends == chosen.friends and offer.free > most_free:
            chosen, most_free = offer, offer.free
    return chosen


def by_the_sum(offers: list[Offer]) -> Offer:
    return max(offers, key=lambda offer: offer.friends + offer.free)


event, change = events_in(all_events), changes_to(lru_cache(128)(answer_with))

SITUATIONS = (
    event(
        "nothing-to-gain-with-a-choice",
        N_("several seats are free, and none is beside a liked pupil or another free seat"),
    ),
    event(
        "nothing-to-gain", N_("a pupil's best seat has no liked neighbour and no free neighbour")
    ),
    event(
        "taken-seat-looks-better",
        N_(
            "no free seat is beside a liked pupil, and a seat that is taken would win by its free"
            " neighbours, row and column"
        ),
    ),
    event("ends-with-4", N_("a pupil ends up beside all four liked pupils")),
    event("ends-with-3", N_("a pupil ends up beside exactly three liked pupils")),
    event("sits-by-three", N_("a pupil picks a seat beside three or more liked pupils")),
    event(
        "tie-beside-two-friends",
        N_("only row and column decide between seats that are beside two or more liked pupils"),
    ),
    change(
        "friends-come-first",
        N_("it changes the answer that one liked neighbour outweighs any number of free ones"),
        partial(answer_with, choose=by_the_sum),
    ),
    Situation(
        "out-of-order",
        N_("the pupils are not listed in the order of their numbers"),
        lambda case: list(case.pupils) != sorted(case.pupils),
    ),
    event("ends-with-0", N_("a pupil ends up beside no liked pupil")),
)


def from_zero(case: Case, default: str) -> int:
    """Where no seat beats a score of 0, the pupil goes to the first seat, the last one that was
    chosen, or nowhere."""
    seat = 0, 0

    def choose(offers: list[Offer]) -> Offer:
        nonlocal seat
        if any((offer := best(offers))[:2]):
            seat = offer.seat
        elif default != "last":
            seat = (0, 0) if default == "first" else (-2, -2)
        return offer._replace(seat=seat)

    return answer_with(case, choose)


def scored_by_line(case: Case) -> int:
    by_line = dict(enumerate(likes_of(case).values(), 1))
    return satisfaction(full_room(case.side, likes_of(case)), by_line)


def scored_on_seating(case: Case) -> int:
    return sum(SATISFACTION[turn.chosen.friends] for turn in turns(case.side, likes_of(case)))


MISTAKES = (
    Mistake(
        "best-seat-starts-at-zero",
        N_("A seat that scores 0 is never chosen"),
        N_(
            "When no free seat has a liked or a free neighbour, the pupil gets no seat, or takes"
            " someone else's. Start the best counts at -1, so that any free seat beats them."
        ),
        [partial(from_zero, default=one) for one in ("first", "nowhere", "last")],
        "3 / 1 2 3 4 5 / 9 1 2 4 3 / 3 2 4 5 1 / 7 2 1 3 4 / 8 2 3 1 4 / 6 2 3 1 4 / 5 2 3 1"
        " 4 / 4 2 3 1 5 / 2 3 4 1 5",
    ),
    Mistake(
        "line-taken-for-pupil",
        N_("A line's position is taken for the pupil's number"),
        N_(
            "Pupil i is scored by the likes on line i, or the pupils sit down in the order of"
            " their numbers. Keep the likes by pupil, and the order of seating apart from them."
        ),
        [scored_by_line, lambda case: answer_with(case.replace(pupils=sorted(case.pupils)))],
        "3 / 5 1 2 3 4 / 2 5 1 3 4 / 7 1 2 3 4 / 1 3 4 2 5 / 9 2 3 1 4 / 3 1 4 5 2 / 8 2 1 3"
        " 4 / 4 1 5 2 3 / 6 3 1 2 4",
    ),
    Mistake(
        "scored-on-seating",
        N_("Satisfaction is counted on sitting down"),
        N_(
            "Liked pupils who sit down later are not counted. Add up the satisfaction once all are"
            " seated."
        ),
        scored_on_seating,
        "3 / 5 1 2 3 4 / 2 5 1 3 4 / 7 1 2 3 4 / 1 3 4 2 5 / 9 2 3 1 4 / 3 1 4 5 2 / 8 2 1 3"
        " 4 / 4 1 5 2 3 / 6 3 1 2 4",
    ),
    Mistake(
        "free-neighbours-misjudged",
        N_("Free neighbours are weighed wrongly"),
        N_(
            "The count of free neighbours must decide among the seats with the most liked"
            " neighbours, and only among them. Compare the two counts as a pair, and replace both"
            " whenever a better seat turns up."
        ),
        [
            partial(answer_with, choose=by_friends_alone),
            partial(answer_with, choose=with_stale_free),
            partial(answer_with, choose=partial(with_stale_free, keeps_the_most=True)),
            partial(answer_with, choose=by_the_sum),
        ],
        "3 / 6 1 2 3 4 / 5 1 2 3 4 / 7 1 2 3 4 / 1 2 3 4 5 / 9 2 3 4 5 / 8 2 6 1 3 / 2 4 5 3"
        " 8 / 3 1 2 4 5 / 4 2 3 5 1",
    ),
)


def valid_line(pupil: int, wanted: Iterable[int]) -> list[int]:
    """The pupil and four others: those wanted, and then the lowest numbers."""
    line = list(dict.fromkeys(chain([pupil], wanted, range(1, LIKED + 2))))
    return line[: 1 + LIKED]


def renumbered(lines: Sequence[Sequence[int]]) -> list[list[int]]:
    """These pupils as a class of their own. Those whom they liked outside it are replaced."""
    numbers = {line[0]: number for number, line in enumerate(sorted(map(tuple, lines)), 1)}
    return [
        valid_line(numbers[pupil], (numbers[one] for one in liked if one in numbers))
        for pupil, *liked in lines
    ]


SIDES = {Size.TINY: (3,), Size.SMALL: (3, 3, 4, 4, 5), Size.MEDIUM: (4, 5, 6, 7)}
"""Of random rooms. The work grows with the fourth power of the side."""


class Seating(Problem):
    name, title = "seating", N_("Shark Elementary School")
    judge = BOJ(21608, seconds=1, extra_time=False, megabytes=1024)
    rules = (
        N_(
            "A classroom has N by N seats, and as many pupils. Each likes four others, and they"
            " sit down in the order given."
        ),
        N_(
            "A pupil takes the free seat that shares a side with the most liked pupils. A tie goes"
            " to the seat with the most free neighbours, then to the smallest row, and then to the"
            " smallest column."
        ),
        N_(
            "Once all are seated, a pupil with 0, 1, 2, 3 or 4 liked neighbours has a satisfaction"
            " of 0, 1, 10, 100 or 1000. The answer is the sum."
        ),
    )
    format = (
        Line(side=Int(3, 20, "N")),
        Records(
            "pupils",
            "side*side",
            pupil=Int(1, "side*side", "P"),
            first=Int(1, "side*side", "A"),
            second=Int(1, "side*side", "B"),
            third=Int(1, "side*side", "C"),
            fourth=Int(1, "side*side", "D"),
            differ=("pupil", "first", "second", "third", "fourth"),
        ),
    )
    legend = (N_("Pupil P likes the pupils A, B, C and D."),)
    promises = (N_("Each pupil has exactly one line."),)
    example = (
        "3 / 5 1 2 3 4 / 2 5 6 7 8 / 7 1 2 5 9 / 1 3 5 7 9 / 9 2 4 6 8 / 3 1 5 8 9 / 8 2 3 4 7"
        " / 4 1 6 7 9 / 6 3 4 5 8"
    )
    traps = {
        "nobody-to-sit-by": (
            "3 / 1 2 3 4 5 / 2 1 3 4 5 / 3 1 2 4 5 / 4 1 2 3 5 / 5 1 2 3 4 / 6 1 7 8 9 / 7 1 6 8 9"
            " / 8 1 6 7 9 / 9 1 6 7 8"
        ),
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Satisfaction")

    def solve(self, case: Case) -> int:
        return answer_with(case)

    def broken_promise(self, case: Case) -> str | None:
        if missing := set(range(1, len(case.pupils) + 1)) - likes_of(case).keys():
            return _("pupil {number} has no line, and another has two").format(number=min(missing))
        return None

    def mended(self, case: Case) -> Case:
        """A pupil's second line goes to one who has none."""
        count = len(case.pupils)
        if not (missing := sorted(set(range(1, count + 1)) - likes_of(case).keys())):
            return case
        lines: dict[int, list[int]] = {}
        for given, *liked in case.pupils:
            pupil = missing.pop() if given in lines else given
            lines[pupil] = valid_line(pupil, liked)
        return case.replace(pupils=list(lines.values()))

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Pupils like anyone, or those who sit down shortly before or after them."""
        count = rng.choice(SIDES.get(size, (case.side,))) ** 2
        order = (
            rng.sample(range(1, count + 1), count) if rng.random() < 0.7 else range(1, count + 1)
        )
        earlier, later = rng.choice(((count, count), (count, count), (4, 4), (6, 1), (1, 6)))
        lines = []
        for place, pupil in enumerate(order):
            near = [order[n % count] for n in range(place - earlier, place + later + 1)]
            others = [one for one in dict.fromkeys(near) if one != pupil]
            lines.append([pupil, *rng.sample(others, LIKED)])
        if rng.random() < 0.25:
            # The first pupil's likes change no seat, so they can be made those who end up around.
            room = full_room(isqrt(count), likes_of(case.replace(pupils=lines)))
            lines[0][1:] = (room[near] for near in beside(next(iter(room))))
        return case.replace(pupils=lines)

    def smaller_cases(self, case: Case) -> Iterator[Case]:
        """A smaller room for the first and the last pupils."""
        for side in range(3, case.side):
            leaving = len(case.pupils) - side * side
            for start in range(side * side, -1, -(side // 2)):
                kept = case.pupils[:start] + case.pupils[start + leaving :]
                yield case.replace(pupils=renumbered(kept))

    def steps(self, case: Case) -> Iterator[Frame]:
        likes, size, tiles = likes_of(case), (case.side, case.side), dict[Cell, Tile]()
        marks: dict[Mark, str] = {"chosen": N_("sits down"), "reach": N_("liked")}
        for turn in turns(case.side, likes):
            liked, (friends, free, seat) = likes[turn.pupil], turn.chosen
            shown = {at: Tile(one, mark="reach") for at, one in turn.room.items() if one in liked}
            shown[seat] = Tile(turn.pupil, mark="chosen")
            caption = _(
                "Pupil {pupil} likes {liked}. Beside the best seat, liked pupils: {friends}; free"
                " seats: {free}."
            )
            names = ", ".join(map(str, liked))
            caption = caption.format(pupil=turn.pupil, liked=names, friends=friends, free=free)
            if sum(offer[:2] == (friends, free) for offer in turn.offers) > 1:
                caption += " " + _("Row and column break the tie.")
            yield Frame(caption, tiles | shown, size, marks=marks, situations=list(events(turn)))
            tiles[seat] = Tile(turn.pupil)
        points = {at: Tile(SATISFACTION[n]) for at, n in friends_beside(turn.room, likes).items()}
        total, happened = satisfaction(turn.room, likes), sorted(final_events(turn.room, likes))
        caption = _("Each seat now shows its pupil's satisfaction. The sum is {total}.")
        yield Frame(caption.format(total=total), points, size, score=total, situations=happened)
