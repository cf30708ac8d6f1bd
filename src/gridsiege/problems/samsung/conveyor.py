"""BOJ 20055: robots ride and walk along a looped belt, and wear out its cells."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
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
    Row,
    Situation,
    Size,
    Tile,
)
from gridsiege.spec.situation import events_in

ROBOT = Piece(N_("robot"), "R", "circle", "blue")
WORN = Piece(N_("worn out"), "#", colour="red")


class Belt:
    """The belt and its robots. Places do not turn with it, and count from 0 at the entrance."""

    def __init__(self, case: Case) -> None:
        self.cells = deque[int](case.durability)
        self.exit, self.limit = case.length - 1, case.limit
        self.robots = set[int]()
        self.steps = self.worn = 0

    def step(self) -> None:
        self.steps += 1
        self.turn()
        self.walk()
        self.load()

    def turn(self) -> None:
        self.cells.rotate()
        self.robots = {place + 1 for place in self.robots}
        self.unload()

    def walk(self) -> None:
        # No robot overtakes another, so the one that got on first is the furthest ahead.
        for place in sorted(self.robots, reverse=True):
            self.advance(place)
        self.unload()

    def advance(self, place: int) -> None:
        if place + 1 not in self.robots and self.cells[place + 1]:
            self.robots.remove(place)
            self.enter(place + 1)

    def load(self) -> None:
        if self.cells[0]:
            self.enter(0)

    def enter(self, place: int) -> None:
        self.robots.add(place)
        self.cells[place] -= 1
        self.worn += not self.cells[place]

    def unload(self) -> None:
        self.robots.discard(self.exit)

    def run(self) -> int:
        """The step in which it stops."""
        while self.worn < self.limit:
            self.step()
        return self.steps

    def run_skipping_laps(self) -> int | None:
        """The same, or None if a mistake keeps it from ever stopping.

        What a step does depends only on where the robots and the worn-out cells are. So if both are
        as they were some whole laps ago, those laps repeat exactly for as long as no cell runs out.
        """
        seen: dict[tuple[int, frozenset[int]], tuple[int, list[int]]] = {}
        while self.worn < self.limit:
            if self.steps % len(self.cells) == 0:
                state = self.worn, frozenset(self.robots)
                if state in seen:
                    then, before = seen[state]
                    wear = [old - now for old, now in zip(before, self.cells, strict=True)]
                    if not any(wear):
                        return None
                    pairs = list(zip(self.cells, wear, strict=True))
                    repeats = min((left - 1) // loss for left, loss in pairs if loss)
                    self.cells = deque(left - repeats * loss for left, loss in pairs)
                    self.steps += repeats * (self.steps - then)
                seen[state] = self.steps, list(self.cells)
            self.step()
        return self.steps

    @classmethod
    def answer(cls, case: Case) -> int | None:
        return cls(case).run_skipping_laps()


class WatchedBelt(Belt):
    """Notes the situations that happen on it."""

    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self.events, self.turned_to = set[str](), set[int]()

    def note(self, event: str, has_happened: object) -> None:
        if has_happened:
            self.events.add(event)

    def turn(self) -> None:
        self.turned_to = {place + 1 for place in self.robots}
        self.note("carried-to-exit", self.exit in self.turned_to)
        super().turn()

    def advance(self, place: int) -> None:
        ahead = place + 1
        self.note("blocked-by-robot", ahead in self.robots and self.cells[ahead])
        self.note("blocked-by-wear", not self.cells[ahead])
        super().advance(place)
        if place not in self.robots:
            self.note("walks-to-exit", ahead == self.exit)
            self.note("worn-by-walking", not self.cells[ahead])
            self.note("worn-at-exit", ahead == self.exit and not self.cells[ahead])
            if ahead in self.turned_to:
                self.events.add("exit-just-left" if ahead == self.exit else "follows-closely")

    def load(self) -> None:
        self.note("cannot-load", not self.cells[0])
        self.note("worn-by-loading", self.cells[0] == 1)
        super().load()
        self.note("passes-the-limit", self.worn > self.limit)


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    (belt := WatchedBelt(case)).run_skipping_laps()
    belt.note("whole-lap", belt.steps >= len(belt.cells))
    return belt.events


event = events_in(all_events)

SITUATIONS = (
    event("passes-the-limit", N_("the number of worn-out cells jumps past K in one step")),
    event("follows-closely", N_("a robot walks onto a cell that another has just walked off")),
    event(
        "exit-just-left", N_("a robot walks to place N in the step in which another got off there")
    ),
    event("blocked-by-robot", N_("a robot cannot walk only because another is ahead of it")),
    event("walks-to-exit", N_("a robot reaches place N by walking")),
    event("carried-to-exit", N_("the belt carries a robot to place N")),
    event("worn-at-exit", N_("a robot wears out a cell as it walks to place N")),
    event("blocked-by-wear", N_("a robot cannot walk because the cell ahead is worn out")),
    event("cannot-load", N_("no robot can get on because the cell at place 1 is worn out")),
    event("worn-by-walking", N_("a cell wears out as a robot walks onto it")),
    event("worn-by-loading", N_("a cell wears out as a robot gets on")),
    event("whole-lap", N_("the belt goes all the way round")),
    Situation(
        "every-cell",
        N_("every cell must wear out, as K is 2N"),
        lambda case: case.limit == 2 * case.length,
    ),
)


class Looped(Belt):
    """A robot that misses the exit rides round below, and walks again when it is back on top."""

    def carry(self) -> None:
        self.cells.rotate()
        self.robots = {(place + 1) % len(self.cells) for place in self.robots}

    def advance(self, place: int) -> None:
        if place < self.exit:
            super().advance(place)


class StaysAfterTurn(Looped):
    """Robots get off only after the walking."""

    def turn(self) -> None:
        self.carry()


class StaysAfterWalk(Looped):
    """Robots get off only after the turn."""

    def turn(self) -> None:
        self.carry()
        self.unload()

    def walk(self) -> None:
        for place in sorted(self.robots, reverse=True):
            self.advance(place)


class StaysAndBlocksLoading(StaysAfterWalk):
    """No robot is put on top of one that has ridden round."""

    def load(self) -> None:
        if 0 not in self.robots:
            super().load()


class LastFirst(Belt):
    """The robots walk in the opposite order."""

    def walk(self) -> None:
        for place in sorted(self.robots):
            self.advance(place)
        self.unload()


class ScansForwards(Belt):
    """A loop over the places meets a robot again after each of its moves."""

    def walk(self) -> None:
        for place in range(self.exit):
            if place in self.robots:
                self.advance(place)
        self.unload()


class LoadsForFree(Belt):
    """Getting on wears nothing."""

    def load(self) -> None:
        if self.cells[0]:
            self.robots.add(0)


class ExitsForFree(Belt):
    """Walking to the exit wears nothing."""

    def enter(self, place: int) -> None:
        if place != self.exit:
            super().enter(place)


class WalksThroughRobots(Belt):
    """Only a worn-out cell stops a robot, and two in one cell become one."""

    def advance(self, place: int) -> None:
        if self.cells[place + 1]:
            self.robots.remove(place)
            self.enter(place + 1)


def last_step(case: Case) -> int:
    steps = Belt.answer(case)
    assert steps, "each lap wears every cell that has durability left"
    return steps


MISTAKES = (
    Mistake(
        "gets-off-late",
        N_("A robot stays on at place N"),
        N_(
            "A robot that reaches place N stays on the belt, and gets in the way. Take it off both"
            " after the belt turns and after the robots walk."
        ),
        [StaysAfterTurn.answer, StaysAfterWalk.answer, StaysAndBlocksLoading.answer],
        "3 5 / 1 2 3 1 1 1",
    ),
    Mistake(
        "walks-from-the-back",
        N_("The robots walk from the back first"),
        N_(
            "The robot that got on last walks first, so it is held up by one that is about to"
            " move, or moves more than once. Go from place N-1 down to place 1."
        ),
        [LastFirst.answer, ScansForwards.answer],
        ["4 3 / 2 1 1 2 2 2 2 1", "4 4 / 1 1 1 1 1 1 1 1"],
    ),
    Mistake(
        "wear-left-out",
        N_("Getting on or reaching place N wears nothing"),
        N_(
            "A cell keeps its durability when a robot is put on it, or walks onto it at place N."
            " Both cost 1, like any other move."
        ),
        [ExitsForFree.answer, LoadsForFree.answer],
        "3 2 / 1 1 1 1 2 1",
    ),
    Mistake(
        "walks-into-robots",
        N_("A robot walks into another"),
        N_(
            "A robot walks onto a cell that has a robot already. It must wait, and wears nothing"
            " then."
        ),
        WalksThroughRobots.answer,
        "4 4 / 1 1 1 1 1 2 2 1",
    ),
    Mistake(
        "step-off-by-one",
        N_("The step is off by one"),
        N_(
            "The answer is one too high or too low. The first step is number 1, and the step that"
            " wears out the K-th cell is the last."
        ),
        [lambda case: last_step(case) + 1, lambda case: last_step(case) - 1],
        "2 1 / 1 1 1 1",
    ),
)

MOST_DURABILITY = {Size.TINY: 3, Size.SMALL: 6, Size.MEDIUM: 20, Size.LARGE: 30, Size.HEAVY: 60}
"""In a random case. The run takes up to a lap for each unit, so the longest are left to a trap."""
MOST_STEPS_SHOWN = 200


class Conveyor(Problem):
    name, title = "conveyor", N_("Robots on a Conveyor Belt")
    other_titles = ("컨베이어 벨트",)
    judge = BOJ(20055, seconds=1)
    rules = (
        N_(
            "A looped belt has 2N cells, each with a durability. Robots get on at place 1, and get"
            " off the moment that they reach place N. A cell loses 1 whenever a robot gets on it or"
            " walks onto it."
        ),
        N_("In each step, the belt first turns by one place, and carries its robots along."),
        N_(
            "Then each robot, the earliest to get on first, walks one cell ahead if that cell has"
            " no robot and has durability left."
        ),
        N_("Then a new robot gets on, if the cell at place 1 has durability left."),
        N_(
            "The answer is the first step, counted from 1, after which K or more cells are worn"
            " out."
        ),
    )
    format = (
        Line(length=Int(2, 100, "N"), limit=Int(1, "2*length", "K")),
        Row("durability", "2*length", Int(1, 1000)),
    )
    legend = (N_("The second line gives the durability of the cells at places 1 to 2N."),)
    example = "3 4 / 2 1 3 1 2 2"
    traps = {
        "all-weak": "4 8 / 1 1 1 1 1 1 1 1",
        "queue-behind-a-worn-cell": "5 7 / 4 4 4 4 4 4 4 4 4 1",
        "longest-run": "100 200 / 1000" + " 1" * 199,
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Step of the belt")

    def solve(self, case: Case) -> int:
        return Belt(case).run()

    def answer_quickly(self, case: Case) -> int:
        return last_step(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """A few weak cells among strong ones make the robots queue."""
        length = case.length + rng.randint(0, 2) * (size <= Size.SMALL)
        most, weak = rng.randint(2, MOST_DURABILITY[size]), rng.choice((0, 0.15, 0.3, 0.6))
        least = rng.choice((1, most - 1))
        cells = [1 if rng.random() < weak else rng.randint(least, most) for _n in range(2 * length)]
        return case.replace(durability=cells, limit=rng.randint(1, len(cells)))

    def steps(self, case: Case) -> Iterator[Frame]:
        belt, length = WatchedBelt(case), case.length

        def frame(caption: str, more: Iterable[str] = ()) -> Frame:
            tiles = {
                (1, place + 1) if place < length else (2, 2 * length - place): Tile(
                    left, ROBOT if place in belt.robots else (), None if left else WORN
                )
                for place, left in enumerate(belt.cells)
            }
            happened, belt.events = sorted(belt.events.union(more)), set()
            size = range(1, 3), range(1, length + 1)
            worn = _("Worn-out cells: {count} of K = {limit}")
            lines = [worn.format(count=belt.worn, limit=belt.limit)]
            return Frame(caption, tiles, size, lines=lines, score=belt.steps, situations=happened)

        yield frame(
            _(
                "The top row moves right and the bottom row left. Robots get on at the top left,"
                " and off at the top right."
            )
        )
        while belt.worn < belt.limit and belt.steps < MOST_STEPS_SHOWN:
            belt.steps += 1
            belt.turn()
            caption = _("Step {number}: the belt turns.").format(number=belt.steps)
            if "carried-to-exit" in belt.events:
                caption += " " + _("A robot reaches place N, and gets off.")
            yield frame(caption, ["whole-lap"] * (belt.steps == 2 * length))
            if belt.robots:
                belt.walk()
                caption = _("Each robot walks a cell if it can, the front one first.")
                if "walks-to-exit" in belt.events:
                    caption += " " + _("A robot reaches place N, and gets off.")
                yield frame(caption)
            belt.load()
            if "cannot-load" in belt.events:
                yield frame(_("The cell at place 1 is worn out, so no robot gets on."))
            else:
                yield frame(_("A new robot gets on."))
        belt.run_skipping_laps()
        caption = _("The worn-out cells have reached K, so it stops in step {number}.")
        yield frame(caption.format(number=belt.steps))
