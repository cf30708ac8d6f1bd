"""Four gears in a row, each of which may drag its neighbours round: `magnets` and `gears`."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from random import Random

from gridsiege.base.language import N_, _
from gridsiege.spec import (
    Case,
    Frame,
    Int,
    Mistake,
    OneOf,
    Piece,
    Problem,
    Records,
    Size,
    Tile,
)
from gridsiege.spec.situation import events_in_steps

GEARS, TEETH = 4, 8
TOP, RIGHT, LEFT = 0, 2, 6
CLOCKWISE = 1

RING = (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0)
POLES = Piece(N_("north pole"), "", "circle", "red"), Piece(N_("south pole"), "", "square", "blue")
TURNS = {
    CLOCKWISE: Piece(N_("clockwise"), "->", "right", "green"),
    -CLOCKWISE: Piece(N_("anticlockwise"), "<-", "left", "green"),
}

Gear = tuple[int, ...]
"""Its teeth, clockwise from the top."""


def turning(gears: Sequence[Gear], first: int, direction: int) -> dict[int, int]:
    """Which gears turn, and which way. All is settled before any of them moves."""
    ways = {first: direction}
    for right in range(first + 1, GEARS):
        if gears[right - 1][RIGHT] == gears[right][LEFT]:
            break
        ways[right] = -ways[right - 1]
    for left in reversed(range(first)):
        if gears[left][RIGHT] == gears[left + 1][LEFT]:
            break
        ways[left] = -ways[left + 1]
    return ways


def turned(gears: Sequence[Gear], ways: dict[int, int]) -> list[Gear]:
    cuts = [-ways.get(place, 0) for place in range(GEARS)]
    return [teeth[cut:] + teeth[:cut] for teeth, cut in zip(gears, cuts, strict=True)]


def points(gears: Sequence[Gear]) -> list[int]:
    return [teeth[TOP] << place for place, teeth in enumerate(gears)]


Turning = Callable[[Sequence[Gear], int, int], dict[int, int]]


def score(case: Case, ways_of: Turning = turning) -> int:
    gears = case.gears
    for number, direction in case.turns:
        gears = turned(gears, ways_of(gears, number - 1, direction))
    return sum(points(gears))


def cell_of(place: int, tooth: int) -> tuple[int, int]:
    return RING[tooth][0], 4 * place + RING[tooth][1]


def drawn(gears: Sequence[Gear]) -> dict[tuple[int, int], Tile]:
    tiles = {(1, 4 * place + 1): Tile(place + 1) for place in range(GEARS)}
    for place, teeth in enumerate(gears):
        for tooth, pole in enumerate(teeth):
            tiles[cell_of(place, tooth)] = Tile("NS"[pole], POLES[pole])
    return tiles


SIDES = {-1: "left", 1: "right"}


def differ(gears: Sequence[Gear], left: int) -> bool:
    """Whether the teeth differ where this gear touches the next."""
    return gears[left][RIGHT] != gears[left + 1][LEFT]


def turn_events(gears: Sequence[Gear], first: int, ways: dict[int, int]) -> Iterator[str]:
    """The situations that happen in one turn."""
    yield f"turns-{first + 1}"
    yield from ("clockwise" if way == CLOCKWISE else "anticlockwise" for way in ways.values())
    for side, name in SIDES.items():
        yield from [f"drags-{name}"] * (first + side in ways)
        yield from ["passed-on", f"passed-on-{name}"] * (first + 2 * side in ways)
    yield from ["drags"] * (len(ways) > 1)
    yield from ["drags-both-sides"] * (min(ways) < first < max(ways))
    for left in range(GEARS - 1):
        if left not in ways and left + 1 not in ways:
            yield from ["chain-stops"] * differ(gears, left)
            continue
        nearer = left if left >= first else left + 1
        if differ(turned(gears, {nearer: ways[nearer]}), left) != differ(gears, left):
            yield "contact-changes"


@lru_cache(128)
def events(case: Case) -> list[list[str]]:
    """The situations of each turn, and then those of the scoring."""
    gears, offsets, moved, found = case.gears, [0] * GEARS, set[int](), []
    for number, direction in case.turns:
        ways = turning(gears, number - 1, direction)
        happened = list(turn_events(gears, number - 1, ways))
        offsets = [offset + ways.get(place, 0) for place, offset in enumerate(offsets)]
        happened += ["turns-then-stays"] * bool(moved - ways.keys())
        happened += ["far-round"] * (max(map(abs, offsets)) > RIGHT)
        found.append(sorted(set(happened)))
        gears, moved = turned(gears, ways), moved | ways.keys()
    return [*found, [f"scores-{place}" for place, won in enumerate(points(gears), 1) if won]]


event = events_in_steps(events)


TEXTS = {
    "chain-stops": N_("two gears stay still although their touching teeth differ"),
    "drags-both-sides": N_("a gear drags its neighbours on both sides"),
    "passed-on-left": N_("a dragged gear drags the next one to its left"),
    "passed-on-right": N_("a dragged gear drags the next one to its right"),
    "passed-on": N_("a dragged gear drags another"),
    "drags-left": N_("a gear drags its left neighbour"),
    "drags-right": N_("a gear drags its right neighbour"),
    "drags": N_("a gear drags a neighbour"),
    "contact-changes": N_(
        "a gear's own turn changes whether it and a neighbour touch with different poles"
    ),
    "turns-then-stays": N_("a gear that has turned stays still in a later turn"),
    "far-round": N_("a gear turns more than a quarter circle away from where it started"),
    "clockwise": N_("a gear turns clockwise"),
    "anticlockwise": N_("a gear turns anticlockwise"),
    "turns-1": N_("a turn starts at gear 1"),
    "turns-2": N_("a turn starts at gear 2"),
    "turns-3": N_("a turn starts at gear 3"),
    "turns-4": N_("a turn starts at gear 4"),
    "scores-1": N_("gear 1 ends with a south pole on top"),
    "scores-2": N_("gear 2 ends with a south pole on top"),
    "scores-3": N_("gear 3 ends with a south pole on top"),
    "scores-4": N_("gear 4 ends with a south pole on top"),
}
SITUATIONS = tuple(event(id, text) for id, text in TEXTS.items())


def outwards(first: int, side: int) -> range:
    return range(first + side, GEARS if side > 0 else -1, side)


def turning_at_once(
    has_moved: Callable[[int], bool], gears: Sequence[Gear], first: int, direction: int
) -> dict[int, int]:
    """`has_moved` says, by its distance from the first, if a gear is compared after its turn."""
    ways = {first: direction}
    for side in SIDES:
        for distance, place in enumerate(outwards(first, side)):
            nearer = place - side
            seen = turned(gears, {nearer: ways[nearer] * has_moved(distance)})
            if not differ(seen, min(place, nearer)):
                break
            ways[place] = -ways[nearer]
    return ways


def turning_past_a_stop(
    flips_at_each: bool, gears: Sequence[Gear], first: int, direction: int
) -> dict[int, int]:
    ways = {first: direction}
    for side in SIDES:
        way = direction
        for place in outwards(first, side):
            if is_dragged := differ(gears, min(place, place - side)):
                ways[place] = -way
            way *= -1 if is_dragged or flips_at_each else 1
    return ways


def turning_with_one_variable(
    first_side: int, gears: Sequence[Gear], first: int, direction: int
) -> dict[int, int]:
    """The second side starts from the direction in which the first side ended."""
    ways = turning(gears, first, direction)
    carried = ways[max(ways, key=lambda place: place * first_side)] * direction
    return {at: way * carried if (at - first) * first_side < 0 else way for at, way in ways.items()}


def scaled(factor: Callable[[int], int], case: Case) -> int:
    """`factor` is 1, -1 or 0 for a gear that turns rightly, backwards or not at all, by how far
    it is to the right of the first."""

    def ways_of(gears: Sequence[Gear], first: int, direction: int) -> dict[int, int]:
        return {
            at: way * factor(at - first) for at, way in turning(gears, first, direction).items()
        }

    return score(case, ways_of)


def always_starting(direction: int, case: Case) -> int:
    return score(case, lambda gears, first, _direction: turning(gears, first, direction))


def always_turning(direction: int, case: Case) -> int:
    return score(case, lambda *turn: dict.fromkeys(turning(*turn), direction))


def comparing(right: int, left: int, case: Case) -> int:
    def ways_of(gears: Sequence[Gear], first: int, direction: int) -> dict[int, int]:
        half = TEETH // 2
        seen = [(teeth[right],) * half + (teeth[left],) * half for teeth in gears]
        return turning(seen, first, direction)

    return score(case, ways_of)


def with_each(
    wrong: Callable[..., dict[int, int]], *choices: object
) -> list[Callable[[Case], int]]:
    return [partial(score, ways_of=partial(wrong, choice)) for choice in choices]


def mistakes_for(written: Callable[[str, str], str]) -> tuple[Mistake, ...]:
    """`written` lays out an example of these gears and this one turn as a twin's input."""
    return (
        Mistake(
            "compares-after-turning",
            N_("Teeth are compared after the turn"),
            N_(
                "A gear has already turned when it is compared with its neighbour. First settle"
                " which gears turn and which way, and then turn them all."
            ),
            with_each(turning_at_once, lambda far: True, lambda far: far == 0, lambda far: far > 0),
            written("00100000 00100000 00000001 00000000", "1 1"),
        ),
        Mistake(
            "chain-does-not-stop",
            N_("A turn jumps over a still gear"),
            N_(
                "A gear turns although the one before it stays still. Stop on each side at the"
                " first pair of like teeth."
            ),
            with_each(turning_past_a_stop, True, False),
            written("00000000 00100000 10000000 00000000", "1 1"),
        ),
        Mistake(
            "chain-cut-short",
            N_("A turn is not passed on far enough"),
            N_(
                "Some gears that should be dragged stay still. A turn passes on to both sides, as"
                " far as the touching teeth differ. Check the bounds at gears 1 and 4."
            ),
            [
                partial(scaled, factor)
                for factor in (
                    lambda far: abs(far) < 2,
                    lambda far: abs(far) < 3,
                    lambda far: far >= 0,
                    lambda far: far <= 0,
                )
            ],
            [
                written("01100000 00100000 00100000 00000000", "4 1"),
                written("00100000 00100000 00100000 01000000", "1 1"),
            ],
        ),
        Mistake(
            "dragged-the-wrong-way",
            N_("A dragged gear turns the wrong way"),
            N_(
                "Some dragged gears turn the same way as the one that drags them. The direction"
                " flips at every gear. Often it is not flipped, or not reset between the left and"
                " the right side."
            ),
            [
                partial(scaled, lambda far: -1 if far % 2 else 1),
                partial(scaled, lambda far: -1 if abs(far) == 2 else 1),
                *with_each(turning_with_one_variable, *SIDES),
            ],
            [
                written("00100000 00100000 01000000 00000000", "1 1"),
                written("00000000 00000000 00000010 01000010", "3 1"),
                written("01100000 00100000 00000000 00000000", "2 1"),
            ],
        ),
        Mistake(
            "direction-misread",
            N_("Gears do not turn the way that D says"),
            N_(
                "Clockwise and anticlockwise are swapped, or D is ignored. D = 1 is clockwise,"
                " which brings the last tooth of the list to its front, and D = -1 takes the first"
                " tooth to the end."
            ),
            [
                partial(scaled, lambda far: -1),
                *(
                    partial(form, way)
                    for form in (always_turning, always_starting)
                    for way in TURNS
                ),
            ],
            [
                written("01000000 00000000 00000000 00000000", "1 1"),
                written("01000000 00000000 00000000 00000000", "1 -1"),
            ],
        ),
        Mistake(
            "wrong-teeth",
            N_("The wrong teeth are compared"),
            N_(
                "The teeth that are compared do not touch. Counting from 0 at the top, tooth 2 of"
                " a gear touches tooth 6 of the one to its right."
            ),
            [
                partial(comparing, *teeth)
                for teeth in ((6, 2), (3, 7), (2, 7), (2, 5), (3, 6), (2, 2))
            ],
            [
                written("00100000 01000000 00000000 00000000", "1 1"),
                written("00000000 00000000 00000000 10000010", "3 1"),
            ],
        ),
    )


TURN_LINES = Records("turns", "count", gear=Int(1, GEARS, "G"), direction=OneOf(1, -1, letter="D"))
RULES = (
    N_(
        "Each gear has eight teeth, and each tooth is a north or a south pole. A gear's right"
        " tooth touches the next one's left tooth."
    ),
    N_("K times, one gear is turned by one tooth."),
    N_(
        "A gear that turns makes its neighbour turn the other way, if their touching teeth"
        " differed before the turn. The neighbour passes it on likewise."
    ),
    N_(
        "At the end, gears 1 to 4 score 1, 2, 4 and 8 if their top tooth is a south pole. The"
        " answer is the sum."
    ),
)


class GearTrain(Problem):
    """What the twins share. Each has `gears`, and `count` lines of `turns`."""

    legend = (
        N_("Each row is a gear's teeth, clockwise from the top: 0 is north and 1 is south."),
        N_("Gear G is turned clockwise if D is 1, and anticlockwise if D is -1."),
    )
    score_label = N_("Score")

    def solve(self, case: Case) -> int:
        return score(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """A wrong turn shows only among mixed teeth. Touching teeth that all differ make a long
        chain, and those that are all alike let one gear turn alone."""
        gears = [[rng.randint(0, 1) for _tooth in range(TEETH)] for _place in range(GEARS)]
        is_different = rng.random() < 0.5
        for place in range(1, GEARS) if rng.random() < 0.6 else ():
            gears[place][LEFT] = gears[place - 1][RIGHT] ^ is_different
        return case.replace(gears=gears)

    def steps(self, case: Case) -> Iterator[Frame]:
        gears, happened = case.gears, events(case)
        for count, (number, direction) in enumerate(case.turns, 1):
            ways, tiles = turning(gears, number - 1, direction), drawn(gears)
            tiles |= {(-1, 4 * place + 1): Tile(piece=TURNS[way]) for place, way in ways.items()}
            links = [[cell_of(at, RIGHT), cell_of(at + 1, LEFT)] for at in ways if at + 1 in ways]
            caption = _("Before turn {count}: gear {number} is about to turn {way}.")
            caption = caption.format(count=count, number=number, way=_(TURNS[direction].name))
            if dragged := [str(place + 1) for place in sorted(ways) if place != number - 1]:
                text = _("Dragged along, as the teeth that touch differ: {gears}.")
                caption += " " + text.format(gears=", ".join(dragged))
            else:
                caption += " " + _("It turns alone, as the teeth that touch it are alike.")
            yield Frame(
                caption,
                tiles,
                links=links,
                score=sum(points(gears)),
                situations=happened[count - 1],
            )
            gears = turned(gears, ways)
        total, tiles = sum(points(gears)), drawn(gears)
        for top in (cell_of(place, TOP) for place in range(GEARS)):
            tiles[top] = tiles[top]._replace(mark="chosen")
        yield Frame(
            _("After the last turn, the top teeth score {total}.").format(total=total),
            tiles,
            lines=[f"{' + '.join(map(str, points(gears)))} = {total}"],
            score=total,
            marks={"chosen": N_("top tooth")},
            situations=happened[-1],
        )
