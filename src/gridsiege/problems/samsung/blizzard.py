"""BOJ 21611: ice knocks marbles out of a spiral, long runs explode, and the rest are rewritten."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, groupby
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import EAST, NORTH, SOUTH, WEST, Cell, moved
from gridsiege.problems.common.spiral import centre, spiral
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Grid,
    Int,
    Line,
    Mistake,
    Piece,
    Problem,
    Records,
    Size,
    Tile,
)
from gridsiege.spec.domains import spans
from gridsiege.spec.frames import Mark
from gridsiege.spec.situation import changes_to, events_in

STEP = {1: NORTH, 2: SOUTH, 3: WEST, 4: EAST}
WAYS = {1: "up", 2: "down", 3: "left", 4: "right"}
EXPLODING = 4
"""The least length of a run that explodes."""
SHARK = Piece(N_("shark"), "S", "diamond", "blue")

Marbles = list[int]
"""Their numbers, along the spiral from the shark."""
Run = tuple[int, int]
"""How many equal marbles follow one another, and their number."""


@cache
def places(side: int) -> dict[Cell, int]:
    """Where each cell is along the spiral, from 0."""
    return {cell: place for place, (cell, _step) in enumerate(spiral(side))}


def along_spiral(case: Case) -> list[int]:
    return [case.board[row][column] for row, column in places(case.side)]


def marbles_of(case: Case) -> Marbles:
    return list(filter(None, along_spiral(case)))


def board_of(marbles: Marbles, side: int) -> list[list[int]]:
    board = [[0] * side for _row in range(side)]
    for (row, column), number in zip(places(side), marbles, strict=False):
        board[row][column] = number
    return board


def struck(side: int, direction: int, reach: int) -> list[int]:
    """The places that a spell throws ice on, the nearest first."""
    return [places(side)[moved(centre(side), STEP[direction], far)] for far in range(1, reach + 1)]


def runs_of(marbles: Iterable[int]) -> list[Run]:
    return [(len(list(run)), number) for number, run in groupby(marbles)]


class Wave(NamedTuple):
    """Explosions that happen at once."""

    runs: list[Run]
    exploding: list[int]
    """Indexes into `runs`."""

    @property
    def score(self) -> int:
        return sum(self.runs[index][0] * self.runs[index][1] for index in self.exploding)


class Round(NamedTuple):
    """What one spell does."""

    before: Marbles
    iced: list[int]
    waves: list[Wave]
    left: list[Run]
    """After the last explosion."""
    after: Marbles


class Rules:
    """The steps of a round. A mistake overrides one of them."""

    def exploding(self, runs: list[Run]) -> list[int]:
        return [index for index, (length, _number) in enumerate(runs) if length >= EXPLODING]

    def rewritten(self, runs: list[Run], room: int) -> Marbles:
        return list(chain(*runs))[:room]

    def score(self, played: Round) -> int:
        return sum(wave.score for wave in played.waves)

    def cast(self, marbles: Marbles, side: int, direction: int, reach: int) -> Round:
        iced, waves = struck(side, direction, reach), []
        missing = set(iced)
        runs = runs_of(number for place, number in enumerate(marbles) if place not in missing)
        while exploding := self.exploding(runs):
            waves.append(Wave(runs, exploding))
            kept = (run for index, run in enumerate(runs) if index not in exploding)
            runs = runs_of(number for length, number in kept for _marble in range(length))
        return Round(marbles, iced, waves, runs, self.rewritten(runs, side * side - 1))

    def rounds(self, case: Case) -> Iterator[Round]:
        marbles = marbles_of(case)
        for direction, reach in case.spells:
            yield (played := self.cast(marbles, case.side, direction, reach))
            marbles = played.after

    def answer(self, case: Case) -> int:
        return sum(map(self.score, self.rounds(case)))


class LastRunNeverExplodes(Rules):
    """A run is looked at only when a different marble follows it."""

    def exploding(self, runs: list[Run]) -> list[int]:
        return super().exploding(runs[:-1])


class LastRunDropped(Rules):
    """A run is rewritten only when a different marble follows it."""

    def rewritten(self, runs: list[Run], room: int) -> Marbles:
        return super().rewritten(runs[:-1], room)


class LastRunIgnored(LastRunNeverExplodes, LastRunDropped):
    """Both loops forget the last run."""


class LastCellIgnored(Rules):
    """The rewriting stops one cell early."""

    def rewritten(self, runs: list[Run], room: int) -> Marbles:
        return super().rewritten(runs, room - 1)


class NeverCut(Rules):
    """Marbles that do not fit stay in the list."""

    def rewritten(self, runs: list[Run], room: int) -> Marbles:
        return list(chain(*runs))


class MarbleFromNothing(Rules):
    """With no marble, the loop's starting values make a run of one 0. That leaves a marble 1."""

    def rewritten(self, runs: list[Run], room: int) -> Marbles:
        return super().rewritten(runs, room) or [1]


class OneAtATime(Rules):
    """The gap closes after each single explosion."""

    def exploding(self, runs: list[Run]) -> list[int]:
        return super().exploding(runs)[:1]


class IceScores(Rules):
    """The marbles under the ice count as exploded."""

    def score(self, played: Round) -> int:
        destroyed = (played.before[place] for place in played.iced if place < len(played.before))
        return super().score(played) + sum(destroyed)


class PairSwapped(Rules):
    """A run becomes its number and then its length."""

    def rewritten(self, runs: list[Run], room: int) -> Marbles:
        return super().rewritten([(number, length) for length, number in runs], room)


def wave_events(wave: Wave, is_first: bool) -> Iterator[str]:
    yield "explosion"
    yield from ["chain"] * (not is_first)
    yield from ["two-at-once"] * (len(wave.exploding) > 1)
    yield from ["first-run-explodes"] * (0 in wave.exploding)
    yield from ["last-run-explodes"] * (len(wave.runs) - 1 in wave.exploding)
    for index in wave.exploding:
        yield "exactly-four" if wave.runs[index][0] == EXPLODING else "five-or-more"


def ice_events(played: Round, direction: int, room: int) -> Iterator[str]:
    count = len(played.before)
    yield from [f"ice-{WAYS[direction]}"] * (played.iced[0] < count)
    yield from ["far-ice"] * any(place < count for place in played.iced[1:])
    yield from ["ice-on-nothing"] * (played.iced[-1] >= count)
    yield from ["full-board"] * (count == room)


def rewriting_events(played: Round, room: int) -> Iterator[str]:
    yield from ["none-left"] * (not played.left)
    yield from ["overflow"] * (2 * len(played.left) > room)
    yield from ["full-board"] * (len(played.after) == room)


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    found, room = set[str](), case.side**2 - 1
    for number, played in enumerate(Rules().rounds(case)):
        found.update(ice_events(played, case.spells[number].direction, room))
        found.update(rewriting_events(played, room))
        for index, wave in enumerate(played.waves):
            found.update(wave_events(wave, index == 0), ["late-explosion"] * (number > 0))
    return found


event, change = events_in(all_events), changes_to(Rules().answer)

SITUATIONS = (
    event("none-left", N_("no marble is left after a spell")),
    event("last-run-explodes", N_("the last run of marbles explodes")),
    event("first-run-explodes", N_("the run next to the shark explodes")),
    change(
        "at-once-counts",
        N_("it changes the answer that all long runs explode at once"),
        OneAtATime().answer,
    ),
    event("two-at-once", N_("two runs explode at once")),
    event("chain", N_("an explosion leads to another")),
    event("five-or-more", N_("a run of five or more marbles explodes")),
    event("exactly-four", N_("a run of exactly four marbles explodes")),
    event("overflow", N_("the rewritten marbles do not all fit on the board")),
    event("full-board", N_("the marbles reach the last cell of the spiral")),
    event("late-explosion", N_("marbles explode after they have been rewritten")),
    event("ice-on-nothing", N_("ice falls on a cell with no marble")),
    event("far-ice", N_("ice destroys a marble two or more cells from the shark")),
    event("ice-up", N_("ice that is thrown up destroys a marble")),
    event("ice-down", N_("ice that is thrown down destroys a marble")),
    event("ice-left", N_("ice that is thrown left destroys a marble")),
    event("ice-right", N_("ice that is thrown right destroys a marble")),
    event("explosion", N_("marbles explode")),
)

MISTAKES = (
    Mistake(
        "last-run-forgotten",
        N_("The last run is forgotten"),
        N_(
            "The run at the end of the marbles does not explode, or is not rewritten. A loop that"
            " handles a run when the number changes must handle one more after it ends."
        ),
        [LastRunNeverExplodes().answer, LastRunDropped().answer, LastRunIgnored().answer],
        "5 2 / 0 0 0 0 0 / 1 2 1 2 0 / 0 1 0 1 0 / 0 2 1 2 0 / 0 0 0 0 0 / 3 1 / 2 2",
    ),
    Mistake(
        "wrong-room",
        N_("The marbles are not cut at the last cell"),
        N_(
            "After the rewriting, marbles that do not fit stay in play, or the last cell stays"
            " empty. Keep exactly the first N*N-1."
        ),
        [NeverCut().answer, LastCellIgnored().answer],
        "5 2 / 0 0 0 0 0 / 1 2 1 1 0 / 2 1 0 2 0 / 1 2 1 3 0 / 2 1 2 0 0 / 1 1 / 1 2",
    ),
    Mistake(
        "marble-from-nothing",
        N_("An empty board gets a new marble"),
        N_(
            "With no marble left, the rewriting still writes a run, which grows until it explodes."
            " Write nothing if there are no marbles."
        ),
        MarbleFromNothing().answer,
        "5 9 / 0 0 0 0 0 / 0 0 0 0 0 / 0 1 0 0 0 / 0 0 0 0 0 / 0 0 0 0 0 / 3 1 / 1 1 / 1 1 / 1 1"
        " / 1 1 / 4 1 / 1 1 / 1 1 / 3 2",
    ),
    Mistake(
        "explodes-one-at-a-time",
        N_("Runs explode one at a time"),
        N_(
            "The gap closes after each explosion, so marbles join a run that should already be"
            " gone. Remove all long runs first, and only then close the gaps."
        ),
        OneAtATime().answer,
        "5 1 / 0 0 0 1 1 / 2 3 3 3 2 / 2 1 0 1 1 / 2 2 2 3 2 / 1 1 1 2 2 / 4 2",
    ),
    Mistake(
        "ice-scores",
        N_("Marbles under the ice are scored"),
        N_("Marbles that the ice destroys are added to the answer. Only those that explode count."),
        IceScores().answer,
        "3 1 / 0 0 0 / 1 0 0 / 0 0 0 / 3 1",
    ),
    Mistake(
        "pair-swapped",
        N_("Length and number are swapped"),
        N_("A run is rewritten as its number and then its length. The length comes first."),
        PairSwapped().answer,
        "3 2 / 0 0 0 / 1 0 0 / 2 1 0 / 1 1 / 2 1",
    ),
)


def without_long_runs(marbles: Iterable[int]) -> Marbles:
    return [one for length, one in runs_of(marbles) for _n in range(min(length, EXPLODING - 1))]


def random_marbles(rng: Random, count: int) -> Marbles:
    """Short runs, often of the number before last, so that they join when one between goes."""
    marbles, (before_last, last) = list[int](), rng.sample((1, 2, 3), 2)
    lengths = rng.choice(((1, 2, 3), (1, 1, 2, 3), (1, 2, 2, 3, 3)))
    while len(marbles) < count:
        third = 1 + 2 + 3 - before_last - last
        before_last, last = last, before_last if rng.random() < 0.75 else third
        marbles += [last] * rng.choice(lengths)
    return marbles[:count]


MOST_SPELLS = 20
"""In a random case. The corners of the limits try more."""
TRIES_TO_EXPLODE = 12
"""Few random spells make anything explode on a small board, and the answer is then 0."""


class Blizzard(Problem):
    name, title = "blizzard", N_("Wizard Shark and the Blizzard")
    other_titles = ("블리자드",)
    judge = BOJ(21611, seconds=1, extra_time=False, megabytes=1024)
    rules = (
        N_(
            "A shark is in the centre of N by N cells. Marbles numbered 1 to 3 lie along a spiral"
            " that goes from it left, down, right, up and so on, in runs of 1, 1, 2, 2, ... cells."
        ),
        N_(
            "Each of M spells throws ice on the S nearest cells in one direction, which destroys"
            " their marbles. Whenever there is a gap, the marbles behind it move along the spiral"
            " to close it."
        ),
        N_(
            "Then all runs of four or more equal marbles explode at once, and the gaps close. This"
            " repeats until there is no such run."
        ),
        N_(
            "Last, each run is rewritten as two marbles: its length, then its number. Those that"
            " do not fit on the board are gone."
        ),
        N_("The answer is the sum of the numbers of all marbles that explode."),
    )
    format = (
        Line(side=Int(3, 49, "N", step=2), count=Int(1, 100, "M")),
        Grid("board", "side", "side", Int(0, 3), pinned={("side//2", "side//2"): 0}),
        Records("spells", "count", direction=Int(1, 4, "D"), reach=Int(1, "side//2", "S")),
    )
    legend = (
        N_("A cell is the number of its marble, or 0 if it has none."),
        N_("A spell's direction D is 1 for up, 2 for down, 3 for left and 4 for right."),
    )
    promises = (
        N_(
            "The marbles fill the spiral from its start with no gap, and no four in a row are"
            " equal."
        ),
        N_(
            "A board that starts with no marble is never used against a program, as the judge may"
            " have none."
        ),
    )
    example = "3 2 / 3 1 1 / 2 0 2 / 2 3 2 / 2 1 / 3 1"
    traps = {
        "ice-takes-the-only-marble": "3 2 / 0 0 0 / 1 0 0 / 0 0 0 / 3 1 / 1 1",
        "all-explode": "3 3 / 0 0 0 / 2 0 2 / 2 1 2 / 2 1 / 4 1 / 1 1",
        "chain-to-the-end": "5 1 / 0 0 0 0 0 / 0 2 1 1 0 / 0 2 0 3 0 / 0 2 1 1 0 / 0 0 0 0 0 / 4 1",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Score")

    def solve(self, case: Case) -> int:
        return Rules().answer(case)

    def broken_promise(self, case: Case) -> str | None:
        marbles = marbles_of(case)
        if along_spiral(case)[: len(marbles)] != marbles:
            return _("a marble lies further along the spiral than an empty cell")
        if without_long_runs(marbles) != marbles:
            return _("four equal marbles follow one another along the spiral")
        return None

    def ambiguity(self, case: Case) -> str | None:
        if any(map(any, case.board)):
            return None
        return _("the statement does not say whether a board may start with no marble")

    def mended(self, case: Case) -> Case:
        if not self.broken_promise(case):
            return case
        return case.replace(board=board_of(without_long_runs(marbles_of(case)), case.side))

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        side = rng.choice((3, 5, 5, min(case.side, 7))) if size <= Size.SMALL else case.side
        room, spells = side * side - 1, []

        def random_spell() -> tuple[int, int]:
            return rng.choice(list(STEP)), rng.randint(1, side // 2)

        if side > 3 and rng.random() < 0.06:
            # A marble that a program makes from an empty board takes many spells to explode.
            later = [random_spell() for _spell in range(2 * MOST_SPELLS)]
            return case.replace(board=board_of([rng.randint(1, 3)], side), spells=[(3, 1), *later])
        for _try in range(TRIES_TO_EXPLODE if size <= Size.SMALL else 1):
            first = random_marbles(rng, rng.choice((room, rng.randint(5, room), rng.randint(5, 8))))
            if (played := Rules().cast(first, side, *(spell := random_spell()))).waves:
                break
        spells.append(spell)
        for _spell in range(
            min(case.count, MOST_SPELLS) - (size > Size.SMALL or rng.random() < 0.5)
        ):
            marbles = played.after
            for _try in range(TRIES_TO_EXPLODE // 3 if size <= Size.MEDIUM else 1):
                if (played := Rules().cast(marbles, side, *(spell := random_spell()))).waves:
                    break
            spells.append(spell)
        return case.replace(board=board_of(first, side), spells=spells)

    def smaller_cases(self, case: Case) -> Iterator[Case]:
        """Starts at a later spell, takes off rings, and takes stretches out of the marbles."""
        marbles = marbles_of(case)
        for number, played in reversed(list(enumerate(Rules().rounds(case), 1))[:-1]):
            yield case.replace(board=board_of(played.after, case.side), spells=case.spells[number:])
        for side in range(3, case.side, 2):
            yield case.replace(board=board_of(marbles, side))
        for start, stop in spans(len(marbles), len(marbles) // 2):
            yield case.replace(board=board_of(marbles[:start] + marbles[stop:], case.side))

    def steps(self, case: Case) -> Iterator[Frame]:
        cells, score = list(places(case.side)), 0
        plain = {number: Tile(number) for number in (1, 2, 3)}

        def frame(
            caption: str,
            marbles: Marbles,
            happened: Iterable[str] = (),
            marked: Sequence[int] = (),
            mark: Mark = "",
        ) -> Frame:
            tiles = dict(zip(cells, map(plain.__getitem__, marbles), strict=False))
            for cell in map(cells.__getitem__, marked):
                tiles[cell] = tiles.get(cell, Tile())._replace(mark=mark)
            tiles[centre(case.side)] = Tile(piece=SHARK)
            in_order = " ".join(map(str, marbles[:30])) + " ..." * (len(marbles) > 30)
            return Frame(
                caption,
                tiles,
                (case.side, case.side),
                lines=[in_order],
                score=score,
                marks={"reach": N_("ice falls here"), "hit": N_("explodes")},
                situations=sorted(set(happened)),
            )

        for number, played in enumerate(Rules().rounds(case), 1):
            caption = _("Spell {number}: the ice falls. Below are the marbles along the spiral.")
            happened = ice_events(played, case.spells[number - 1].direction, len(cells))
            yield frame(
                caption.format(number=number), played.before, happened, played.iced, "reach"
            )
            for index, wave in enumerate(played.waves):
                score += wave.score
                owners = [n for n, (length, _one) in enumerate(wave.runs) for _m in range(length)]
                marked = [place for place, run in enumerate(owners) if run in wave.exploding]
                caption = _("The gaps close, and runs of four or more explode: +{points}.")
                seen = [*wave_events(wave, index == 0), *["late-explosion"] * (number > 1)]
                marbles = [wave.runs[run][1] for run in owners]
                yield frame(caption.format(points=wave.score), marbles, seen, marked, "hit")
            marbles = [one for length, one in played.left for _marble in range(length)]
            yield frame(_("The gaps close, and no run is long enough to explode."), marbles)
            caption = _("Each run becomes two marbles: its length and its number.")
            if not played.left:
                caption = _("No marble is left to rewrite.")
            elif 2 * len(played.left) > len(cells):
                caption += " " + _("Those that do not fit are gone.")
            yield frame(caption, played.after, rewriting_events(played, len(cells)))
        caption = _("The spells are over. The exploded marbles add up to {score}.")
        yield frame(caption.format(score=score), played.after)
