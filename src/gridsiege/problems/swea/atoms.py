"""SWEA 5648: atoms fly straight over a plane, and those that meet vanish and give off energy."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations
from random import Random

from gridsiege.base.language import N_, _
from gridsiege.spec import (
    SWEA,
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
from gridsiege.spec.situation import events_in

UP, DOWN, LEFT, RIGHT = range(4)
STEP = (0, 1), (0, -1), (-1, 0), (1, 0)
FARTHEST = 1000

PIECES = (
    Piece(N_("atom and its energy"), "^", "up"),
    Piece(N_("atom and its energy"), "v", "down"),
    Piece(N_("atom and its energy"), "<", "left"),
    Piece(N_("atom and its energy"), ">", "right"),
)
BURST = Piece(N_("energy given off"), "*", "diamond", "red")
WIDEST_IN_FULL = 15

Atom = tuple[int, int, int, int]
"""X, Y, direction and energy."""
Meetings = dict[int, list[tuple[int, int]]]
"""Pairs of atoms, by the time in half seconds."""


def meetings(atoms: Sequence[Atom]) -> Meetings:
    """The pairs that would meet if nothing else were there.

    Seen from one atom, another moves along a fixed vector: the difference of their steps. They
    meet if it lies on the line of that vector, and is coming closer.
    """
    flying = [[n for n, atom in enumerate(atoms) if atom[2] == way] for way in range(4)]
    pairs = defaultdict(list)
    for way, other_way in combinations(range(4), 2):
        dx, dy = STEP[way][0] - STEP[other_way][0], STEP[way][1] - STEP[other_way][1]
        lines, closing = defaultdict(list), dx * dx + dy * dy
        for other in flying[other_way]:
            x, y, _way, _energy = atoms[other]
            lines[x * dy - y * dx].append((x * dx + y * dy, other))
        for one in flying[way]:
            x, y, _way, _energy = atoms[one]
            mine = x * dx + y * dy
            for theirs, other in lines.get(x * dy - y * dx, ()):
                if theirs > mine:
                    pairs[2 * (theirs - mine) // closing].append((one, other))
    return pairs


def collisions(possible: Meetings) -> Iterator[tuple[int, set[int]]]:
    """Each time at which atoms vanish, in half seconds, and which do."""
    gone: set[int] = set()
    for time, pairs in sorted(possible.items()):
        # They go only after all pairs of this time are seen, as three or four may meet at once.
        if hit := {one for pair in pairs if gone.isdisjoint(pair) for one in pair}:
            gone |= hit
            yield time, hit


def after(atom: Atom, seconds: int) -> tuple[int, int]:
    x, y, way, _energy = atom
    return x + STEP[way][0] * seconds, y + STEP[way][1] * seconds


def energy_of(case: Case, possible: Meetings) -> int:
    return sum(case.atoms[one].energy for _time, hit in collisions(possible) for one in hit)


def doubled_place(atom: Atom, time: int) -> tuple[int, int]:
    """Twice its coordinates after so many half seconds, which are whole numbers."""
    x, y, way, energy = atom
    return after((2 * x, 2 * y, way, energy), time)


def has_left(atom: Atom, time: int) -> bool:
    """Whether it is beyond the border, where it can meet no other."""
    return max(map(abs, doubled_place(atom, time))) > 2 * FARTHEST


def collision_events(atoms: Sequence[Atom], time: int, hit: set[int]) -> Iterator[str]:
    """The situations that happen as these atoms vanish."""
    places = defaultdict(list)
    for one in hit:
        places[doubled_place(atoms[one], time)].append(atoms[one][2])
    for place, ways in places.items():
        happens = {
            "side-by-side": time == 1,
            "halfway": time % 2,
            "whole-second": time % 2 == 0,
            "three-meet": len(ways) > 2,
            "two-places": len(places) > 1,
            "right-angle": {UP, DOWN} & {*ways} and {LEFT, RIGHT} & {*ways},
            "head-on-vertical": UP in ways and DOWN in ways,
            "head-on-horizontal": LEFT in ways and RIGHT in ways,
            "on-the-border": 2 * FARTHEST in map(abs, place),
            "late": time >= FARTHEST,
            "very-late": time >= 2 * FARTHEST,
        }
        yield from (id for id, does in happens.items() if does)


@lru_cache(128)
def events(case: Case) -> dict[str, int]:
    """Each situation that the case has, and the time of the first collision that shows it."""
    atoms, possible = case.atoms, meetings(case.atoms)
    found: dict[str, int] = {}
    ends: dict[int, int] = {}
    for time, hit in collisions(possible):
        found = dict.fromkeys(collision_events(atoms, time, hit), time) | found
        ends |= dict.fromkeys(hit, time)
        others = (atom for number, atom in enumerate(atoms) if number not in ends)
        if all(has_left(atom, time + 1) for atom in others):
            found.setdefault("last-ones-meet", time)
    for time, pairs in possible.items():
        for one, other in pairs:
            if (end := min(ends.get(one, time), ends.get(other, time))) < time:
                found.setdefault("partner-is-gone", end)
    return found


event = events_in(events)


def one_flies_on(case: Case) -> bool:
    return bool(sum(len(hit) for _time, hit in collisions(meetings(case.atoms))) < case.count)


def has_a_follower(case: Case) -> bool:
    tracks = {(way, x if way in (UP, DOWN) else y) for x, y, way, _energy in case.atoms}
    return len(tracks) < len(case.atoms)


def starts_on_border(case: Case) -> bool:
    return any(FARTHEST in (abs(one.x), abs(one.y)) for one in case.atoms)


SITUATIONS = (
    event("three-meet", N_("three or more atoms meet at one point")),
    event("side-by-side", N_("two atoms start next to each other, and meet after half a second")),
    event("halfway", N_("atoms meet halfway between two whole points")),
    event("partner-is-gone", N_("two atoms would meet, but one of them has vanished before")),
    event("last-ones-meet", N_("the last atoms that are left within -1000 to 1000 meet")),
    event("two-places", N_("atoms meet at two different points at the same moment")),
    event("very-late", N_("atoms meet after 1000 seconds or more")),
    event("late", N_("atoms meet after 500 seconds or more")),
    event("on-the-border", N_("atoms meet where X or Y is 1000 or -1000")),
    Situation(
        "starts-on-border", N_("an atom starts where X or Y is 1000 or -1000"), starts_on_border
    ),
    event("right-angle", N_("atoms meet at a right angle")),
    event("head-on-vertical", N_("an atom that flies up meets one that flies down")),
    event("head-on-horizontal", N_("an atom that flies left meets one that flies right")),
    event("whole-second", N_("atoms meet at a whole point")),
    Situation("same-track", N_("an atom flies behind another on the same line"), has_a_follower),
    Situation("flies-on", N_("an atom meets no other, and flies on for ever"), one_flies_on),
)


def seeing_only(is_seen: Callable[[Atom, Atom, int], object], case: Case) -> int:
    """The answer if two atoms pass through each other at some times or places."""
    atoms = case.atoms
    seen = {
        time: [(one, other) for one, other in pairs if is_seen(atoms[one], atoms[other], time)]
        for time, pairs in meetings(atoms).items()
    }
    return energy_of(case, seen)


def until(last_time: int) -> Callable[[Case], int]:
    return partial(seeing_only, lambda _one, _other, time: time <= last_time)


def without_border(borders: set[int], axes: slice, case: Case) -> int:
    def is_seen(one: Atom, _other: Atom, time: int) -> bool:
        place = list(doubled_place(one, time))[axes]
        return not any(2 * border in place for border in borders)

    return seeing_only(is_seen, case)


def two_at_a_time(case: Case, order: int) -> int:
    gone: set[int] = set()
    for _time, pairs in sorted(meetings(case.atoms).items()):
        for pair in sorted(map(sorted, pairs))[::order]:
            if gone.isdisjoint(pair):
                gone.update(pair)
    return sum(case.atoms[one].energy for one in gone)


def all_at_once(case: Case) -> int:
    return energy_of(case, {0: [pair for pairs in meetings(case.atoms).values() for pair in pairs]})


def upside_down(case: Case) -> int:
    return energy_of(case, meetings([(x, -y, *rest) for x, y, *rest in case.atoms]))


def transposed(x_sign: int, y_sign: int, case: Case) -> int:
    atoms = [(y * x_sign, x * y_sign, way, energy) for x, y, way, energy in case.atoms]
    return energy_of(case, meetings(atoms))


MISTAKES = (
    Mistake(
        "misses-half-seconds",
        N_("Meetings at half seconds are missed"),
        N_(
            "Two atoms that fly at each other from an odd distance pass through each other. They"
            " meet halfway between two points: double all coordinates, or move by 0.5 at a time."
        ),
        partial(seeing_only, lambda _one, _other, time: time % 2 == 0),
        "2 / 0 0 3 1 / 1 0 2 2",
    ),
    Mistake(
        "misses-the-first-meeting",
        N_("Atoms that start next to each other pass"),
        N_(
            "Two atoms that face each other from a distance of 1 meet after half a second. Often"
            " the program looks for such pairs only after the first move."
        ),
        partial(seeing_only, lambda _one, _other, time: time > 1),
        "2 / 0 0 3 1 / 1 0 2 2",
    ),
    Mistake(
        "only-two-vanish",
        N_("Atoms vanish only in pairs"),
        N_(
            "Where three atoms meet, two vanish and the third flies on. Find all the atoms that"
            " are at a point at one moment before you remove any."
        ),
        [partial(two_at_a_time, order=order) for order in (1, -1)],
        "3 / -1 0 3 1 / 1 0 2 2 / 0 1 1 4",
    ),
    Mistake(
        "vanished-atoms-collide",
        N_("Vanished atoms still collide"),
        N_(
            "An atom counts if its path meets another's, even where that one has vanished before."
            " Take the meetings in the order of time, and skip those with an atom that is gone."
        ),
        all_at_once,
        "3 / 0 0 3 1 / 1 0 2 2 / 2 2 1 4",
    ),
    Mistake(
        "up-and-down-swapped",
        N_("Up and down swapped"),
        N_(
            "The atoms fly as if Y grew downwards, like the rows of an array. Here direction 0"
            " makes Y larger, and direction 1 makes it smaller."
        ),
        upside_down,
        "2 / 0 0 0 1 / 0 2 1 2",
    ),
    Mistake(
        "axes-swapped",
        N_("X and Y swapped"),
        N_(
            "Up and down change X, and left and right change Y. The input gives X first. Direction"
            " 0 adds to Y, 1 takes from Y, 2 takes from X, and 3 adds to X."
        ),
        [partial(transposed, x_sign, y_sign) for x_sign in (1, -1) for y_sign in (1, -1)],
        "2 / 0 0 0 1 / 0 2 1 2",
    ),
    Mistake(
        "stops-too-early",
        N_("The simulation stops too early"),
        N_(
            "Late meetings are missed. Atoms from opposite corners meet at a right angle after"
            " 2000 seconds, which is 4000 steps of half a second."
        ),
        [until(time) for time in (2000, 1999, 2001, 2002, 1000, 1001, 3999, 3998)],
        "2 / -1000 1000 3 1 / 1000 -1000 0 2",
    ),
    Mistake(
        "border-is-outside",
        N_("The border counts as outside"),
        N_(
            "Atoms that meet where X or Y is exactly 1000 or -1000 are lost. Drop an atom only"
            " once it is beyond the border: often a bound has < for <=, or an array is one short."
        ),
        [
            partial(without_border, borders, axes)
            for axes in (slice(2), slice(1), slice(1, 2))
            for borders in ({FARTHEST}, {-FARTHEST}, {FARTHEST, -FARTHEST})
        ],
        ["2 / -1000 999 0 1 / -999 1000 2 2", "2 / 1000 -999 1 1 / 999 -1000 3 2"],
    ),
)


def axis(starts: Sequence[int], now: Sequence[int]) -> Sequence[int]:
    """The whole stretch where it is short, and else only the places that hold an atom."""
    whole = range(min(starts), max(starts) + 1)
    return whole if len(whole) <= WIDEST_IN_FULL else sorted({one for one in now if one in whole})


class Atoms(Problem):
    name, title = "atoms", N_("Atom Annihilation Simulation")
    judge = SWEA(5648, seconds=3)
    rules = (
        N_("N atoms fly over an endless plane, each straight on at one unit a second."),
        N_(
            "Two or more that are at one point at one moment vanish, and give off their energy."
            " This may also happen halfway between two whole points."
        ),
        N_("The answer is all the energy that is ever given off."),
    )
    format = (
        Line(count=Int(1, 1000, "N")),
        Records(
            "atoms",
            "count",
            x=Int(-FARTHEST, FARTHEST, "X"),
            y=Int(-FARTHEST, FARTHEST, "Y"),
            direction=Int(UP, RIGHT, "D"),
            energy=Int(1, 100, "K"),
            unique=("x", "y"),
        ),
    )
    legend = (
        N_("An atom starts at (X, Y) and has the energy K."),
        N_("Its direction D is 0 for up (Y grows), 1 for down, 2 for left and 3 for right."),
    )
    example = "6 / 0 0 3 1 / 1 0 2 2 / 4 0 2 4 / 0 2 3 8 / 2 4 1 16 / 4 2 2 32"
    traps = {
        "halfway": "2 / 0 0 3 1 / 1 0 2 2",
        "three-meet": "3 / -1 0 3 1 / 1 0 2 2 / 0 1 1 4",
        "partner-is-gone": "3 / 0 0 3 1 / 1 0 2 2 / 2 2 1 4",
        "two-places-at-once": "4 / 0 0 3 1 / 2 0 2 2 / 0 1 0 4 / 0 3 1 8",
        "longest-flight": "2 / -1000 1000 3 1 / 1000 -1000 0 2",
        "longest-flight-back": "2 / 1000 -1000 2 1 / -1000 1000 1 2",
        "along-the-top": "2 / -1000 1000 3 1 / 999 1000 2 2",
        "leaving-at-once": "4 / 1000 0 3 1 / -1000 0 2 2 / 0 1000 0 4 / 0 -1000 1 8",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Energy")

    def solve(self, case: Case) -> int:
        return energy_of(case, meetings(case.atoms))

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Random atoms never meet. These are aimed at points in one patch, and cross each other."""
        far = rng.choice((2, 3, 6) if size <= Size.SMALL else (4, 30, FARTHEST))
        far = max(far, round(case.count**0.5))
        # Some patches are stretched over the whole field, where atoms meet late.
        scale = FARTHEST // far if rng.random() < 0.2 else 1
        room = FARTHEST - far * scale
        middle = [rng.choice((0, 0, 0, -room, room)) for _axis in "xy"]
        ways: dict[tuple[int, int], int] = {}
        while len(ways) < case.count:
            x, y = (rng.randint(-far, far) for _axis in "xy")
            seconds = rng.randint(1, rng.choice((2, far, 2 * far)))
            for way in rng.sample(range(4), rng.randint(1, 4)):
                start = after((x, y, way, 0), -seconds + (rng.random() < 0.2))
                if max(map(abs, start)) <= far:
                    ways[start[0] * scale + middle[0], start[1] * scale + middle[1]] = way
        chosen = rng.sample(list(ways.items())[: case.count], case.count)
        return case.replace(atoms=[(*start, way, rng.randint(1, 100)) for start, way in chosen])

    def steps(self, case: Case) -> Iterator[Frame]:
        left, total = dict(enumerate(case.atoms)), 0
        xs, ys = [one.x for one in case.atoms], [one.y for one in case.atoms]

        def frame(caption: str, seconds: int, hit: set[int], happened: Sequence[str] = ()) -> Frame:
            cells = {number: after(atom, seconds)[::-1] for number, atom in left.items()}
            rows = axis(ys, [y for y, _x in cells.values()] or ys[:1])
            columns = axis(xs, [x for _y, x in cells.values()] or xs[:1])
            shown = set(rows), set(columns)
            tiles: dict[tuple[int, int], Tile] = {}
            for number, cell in cells.items():
                _x, _y, way, energy = left[number]
                if cell in tiles:
                    tiles[cell] = Tile(int(tiles[cell].text) + energy, BURST, mark="hit")
                elif cell[0] in shown[0] and cell[1] in shown[1]:
                    tiles[cell] = Tile(energy, PIECES[way], mark="hit" if number in hit else "")
            return Frame(
                caption,
                tiles,
                (rows[::-1], columns),
                score=total,
                marks={"hit": N_("collision")},
                situations=happened,
            )

        caption = _("The atoms at the start. Y runs upwards, and X to the right.")
        seen = {"starts-on-border": starts_on_border(case), "same-track": has_a_follower(case)}
        yield frame(caption, 0, set(), [id for id, does in seen.items() if does])
        for time, hit in collisions(meetings(case.atoms)):
            total += (energy := sum(left[number].energy for number in hit))
            if time % 2:
                text = _("At {time} s, {count} atoms meet between two points: energy {energy}.")
            else:
                text = _("At {time} s, {count} atoms meet: energy {energy}.")
            caption = text.format(time=f"{time / 2:g}", count=len(hit), energy=energy)
            happened = [id for id, first in events(case).items() if first == time]
            if "partner-is-gone" in happened:
                caption += " " + _("One of them would have met another atom later.")
            yield frame(caption, time // 2, hit, happened)
            left = {number: atom for number, atom in left.items() if number not in hit}
        caption = _("Atoms that never meet, shown where they began: {count}. Energy: {total}.")
        yield frame(
            caption.format(count=len(left), total=total), 0, set(), ["flies-on"] * bool(left)
        )
