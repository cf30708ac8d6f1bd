"""BOJ 17281: choose the batting order that scores the most runs."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import cycle, permutations, product
from random import Random
from typing import Any, NamedTuple

from gridsiege.base.language import N_, _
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
    Situation,
    Size,
    Tile,
)

PLAYERS, OUTS, FOURTH = 9, 3, 3
OUT, HOME = 0, 4
"""A result is the number of bases that everyone moves on. The fourth base is home."""
RESULTS = N_("out"), N_("single"), N_("double"), N_("triple"), N_("home run")
DIAMOND = (4, 2), (2, 4), (0, 2), (2, 0)
BASE = Piece(N_("empty base"), ".", "diamond", "grey")
RUNNER = Piece(N_("runner"), "R", "circle", "blue")
BATTER = Piece(N_("batter"), "B", "square", "yellow")


class Turn(NamedTuple):
    """How things stand after one batter. Players and innings are counted from 0."""

    inning: int
    batter: int
    outs: int
    runners: dict[int, int]
    """Who is on each base."""
    runs: int


def play(case: Case, order: Sequence[int]) -> Iterator[Turn]:
    """The rules. The order goes on from one inning to the next; the runners do not."""
    batters, runs = cycle(order), 0
    for inning, results in enumerate(case.results):
        outs = 0
        runners: dict[int, int] = {}
        while outs < OUTS:
            if (hit := results[batter := next(batters)]) == OUT:
                outs += 1
            else:
                moved = {base + hit: player for base, player in (runners | {0: batter}).items()}
                runners = {base: player for base, player in moved.items() if base < HOME}
                runs += len(moved) - len(runners)
            yield Turn(inning, batter, outs, runners, runs)


def score(case: Case, order: Sequence[int]) -> int:
    return max(turn.runs for turn in play(case, order))


def batting_orders() -> Iterator[Sequence[int]]:
    """Every order in which the first player bats fourth."""
    for others in permutations(range(1, PLAYERS)):
        yield *others[:FOURTH], 0, *others[FOURTH:]


# The plain solver ends here. Playing each of the 8! orders takes Python many seconds, so the fast
# solver below plays all of them at once, by the same rules.

Orders = int
"""A set of batting orders, with one bit for each: & is "and", | is "or"."""


class Seatings(NamedTuple):
    """All the different orders of some players."""

    every: Orders
    slots: list[list[Orders]]
    """For each slot, and each kind of player, the orders that put one of that kind there."""


@cache
def seatings(kinds: tuple[int, ...]) -> Seatings:
    """Players of one kind have the same results, so swapping two of them gives no new order."""
    slots, count = [[0] * PLAYERS for _slot in kinds], 0
    for first in sorted(set(kinds)):
        place = kinds.index(first)
        others = seatings(kinds[:place] + kinds[place + 1 :])
        slots[0][first] = others.every << count
        for slot, seated in enumerate(others.slots, 1):
            for kind, orders in enumerate(seated):
                slots[slot][kind] |= orders << count
        count += others.every.bit_length()
    return Seatings((1 << count) - 1 if kinds else 1, slots)


def kinds_of_players(case: Case) -> list[list[int]]:
    """Player 1 alone, and then the groups with the same results. The largest come first, so that
    there are few different teams for `seatings` to keep."""
    groups: dict[tuple[int, ...], list[int]] = {}
    for player in range(1, PLAYERS):
        groups.setdefault(tuple(inning[player] for inning in case.results), []).append(player)
    return [[0], *sorted(groups.values(), key=len, reverse=True)]


def add_one(digits: list[Orders], orders: Orders) -> None:
    """Each order has a count in binary: `digits[n]` holds those whose n-th digit is 1."""
    for place, digit in enumerate(digits):
        if not orders:
            return
        digits[place], orders = digit ^ orders, digit & orders
    if orders:
        digits.append(orders)


Hit = tuple[int, int]
"""A result, and a base that has a runner when it is hit."""


def play_inning(
    getting: list[list[Orders]],
    leading: list[Orders],
    bases: list[Orders],
    counts: list[Orders],
    unseen: set[Hit],
) -> tuple[list[Orders], list[Orders]]:
    """`getting[slot][result]` are the orders whose batter in that slot gets that result, and
    `leading[slot]` those that begin the inning there. Gives `leading` for the next inning, and the
    orders that leave a runner on each base. Each hit is added to `counts`, and taken from `unseen`.
    """
    waiting, following = list(leading), [0] * PLAYERS
    no_out = one_out = two_outs = slot = 0
    every = sum(leading)
    first, second, third = bases
    while no_out or one_out or two_outs or any(waiting):
        no_out, waiting[slot] = no_out | waiting[slot], 0
        batting = no_out | one_out | two_outs
        out, single, double, triple, _home_run = got = [batting & one for one in getting[slot]]
        if unseen:
            runners = first, second, third
            unseen -= {(kind, base) for kind, base in unseen if got[kind] & runners[base - 1]}
        add_one(counts, hit := batting ^ out)
        still = every ^ hit
        third = third & still | second & single | first & double | triple
        second = second & still | first & single | double
        first = first & still | single
        slot = (slot + 1) % PLAYERS
        following[slot] |= two_outs & out
        two_outs = two_outs & hit | one_out & out
        one_out = one_out & hit | no_out & out
        no_out &= hit
    return following, [first, second, third]


def play_all(
    case: Case,
    first_slot: int = 0,
    next_leading: Callable[[list[Orders]], list[Orders]] = lambda following: following,
    clears_bases: bool = True,
    unseen: set[Hit] | None = None,
) -> tuple[int, list[int]]:
    """The most runs, and a batting order that scores them.

    Who hits either scores or is cleared from a base, so runs = hits + empty bases - 3 for each
    clearing. The arguments are for situations and mistakes.
    """
    groups = kinds_of_players(case)
    kinds = tuple(kind for kind in range(1, len(groups)) for _player in groups[kind])
    every, others = seatings(kinds)
    slots = [*others[:FOURTH], [every], *others[FOURTH:]]
    leading = [every * (slot == first_slot) for slot in range(PLAYERS)]
    counts: list[Orders] = []
    bases, runs, unseen = [0, 0, 0], 0, set() if unseen is None else unseen
    for inning, results in enumerate(case.results, 1):
        getting = [[0] * len(RESULTS) for _slot in slots]
        for slot, seated in enumerate(slots):
            for group, orders in zip(groups, seated, strict=False):
                getting[slot][results[group[0]]] |= orders
        following, bases = play_inning(getting, leading, bases, counts, unseen)
        leading = next_leading(following)
        if clears_bases or inning == case.innings:
            for taken in bases:
                add_one(counts, every ^ taken)
            bases, runs = [0, 0, 0], runs - len(bases)
    best = every
    for place, digit in reversed(list(enumerate(counts))):  # the largest count, digit by digit
        if best & digit:
            best, runs = best & digit, runs + 2**place
    best &= -best  # the first of them
    chosen = (next(kind for kind, orders in enumerate(one) if orders & best) for one in slots)
    return runs, [groups[kind].pop(0) for kind in chosen]


@lru_cache(512)
def most_runs(case: Case, **changed_rules: Any) -> int:
    return play_all(case, **changed_rules)[0]


keeping_runners = partial(most_runs, clears_bases=False)
restarting = partial(most_runs, next_leading=lambda slots: [sum(slots)] + [0] * (PLAYERS - 1))
repeating_a_batter = partial(most_runs, next_leading=lambda slots: slots[1:] + slots[:1])
skipping_a_batter = partial(most_runs, next_leading=lambda slots: slots[-1:] + slots[:-1])

HIT_NAMES = "out", "single", "double", "triple", "home-run"
HITS = list(product(range(1, HOME + 1), range(1, HOME)))
HIT_TEXTS = (
    N_("a single can be hit with a runner on first base"),
    N_("a single can be hit with a runner on second base"),
    N_("a single can be hit with a runner on third base"),
    N_("a double can be hit with a runner on first base"),
    N_("a double can be hit with a runner on second base"),
    N_("a double can be hit with a runner on third base"),
    N_("a triple can be hit with a runner on first base"),
    N_("a triple can be hit with a runner on second base"),
    N_("a triple can be hit with a runner on third base"),
    N_("a home run can be hit with a runner on first base"),
    N_("a home run can be hit with a runner on second base"),
    N_("a home run can be hit with a runner on third base"),
)


def hit_id(result: int, base: int) -> str:
    return f"{HIT_NAMES[result]}-with-runner-on-{base}"


@lru_cache(128)
def hits_in_any_order(case: Case) -> set[Hit]:
    play_all(case, unseen=(unseen := set(HITS)))
    return set(HITS) - unseen


def can_be_hit(hit: Hit, case: Case) -> bool:
    return hit in hits_in_any_order(case)


def has_result(result: int, case: Case) -> bool:
    return any(result in inning for inning in case.results)


SITUATIONS = (
    Situation(
        "left-on-base",
        N_("runners left on base would add runs if they stayed for the next inning"),
        lambda case: keeping_runners(case) > most_runs(case),
    ),
    Situation(
        "bats-twice",
        N_("a player bats twice in one inning"),
        lambda case: any(inning.count(OUT) < OUTS for inning in case.results),
    ),
    *(
        Situation(hit_id(*hit), text, partial(can_be_hit, hit))
        for hit, text in zip(HITS, HIT_TEXTS, strict=True)
    ),
    *(
        Situation(HIT_NAMES[result], text, partial(has_result, result))
        for result, text in (
            (1, N_("some player hits singles")),
            (2, N_("some player hits doubles")),
            (3, N_("some player hits triples")),
            (4, N_("some player hits home runs")),
        )
    ),
    Situation(
        "order-goes-on",
        N_("the answer depends on who begins the next inning"),
        lambda case: any(
            wrong(case) != most_runs(case)
            for wrong in (restarting, repeating_a_batter, skipping_a_batter)
        ),
    ),
)


def with_player_1_in(slot: int, case: Case) -> int:
    """The order is a circle, so moving him is the same as beginning the game elsewhere."""
    return most_runs(case, first_slot=(FOURTH - slot) % PLAYERS)


def with_player_1_elsewhere(case: Case) -> Iterator[int]:
    return (with_player_1_in(slot, case) for slot in range(PLAYERS) if slot != FOURTH)


def with_another_fixed(player: int, slot: int, case: Case) -> int:
    results = tuple((*inning[player:], *inning[:player]) for inning in case.results)
    return with_player_1_in(slot, case.replace(results=results))


MISTAKES = (
    Mistake(
        "runners-stay",
        N_("Runners stay for the next inning"),
        N_("Runners who are on base at the third out score later. Clear the bases every inning."),
        keeping_runners,
        "2 / 0 0 1 0 0 0 0 0 0 / 0 0 0 0 0 3 0 0 0",
    ),
    Mistake(
        "outs-stay",
        N_("Only the first inning is played"),
        N_(
            "No run after the first inning is counted. Often the outs are not set back to 0, so"
            " that every later inning ends at once."
        ),
        lambda case: most_runs(case.replace(results=case.results[:1], innings=1)),
        "2 / 0 0 0 0 0 0 0 0 0 / 4 0 0 0 0 0 0 0 0",
    ),
    Mistake(
        "order-restarts",
        N_("Every inning begins with the first batter"),
        N_(
            "An inning begins with the batter after the one who made the last out. Keep the place"
            " in the order from one inning to the next."
        ),
        restarting,
        "2 / 0 0 0 0 0 0 0 0 0 / 4 0 0 0 0 0 0 0 0",
    ),
    Mistake(
        "next-batter-off-by-one",
        N_("A batter is repeated or skipped between innings"),
        N_(
            "After the third out, the order must move on by exactly one batter. Often the loop is"
            " left before it moves on, or it moves on twice."
        ),
        [repeating_a_batter, skipping_a_batter],
        "2 / 0 0 0 0 0 0 0 0 0 / 4 0 0 0 0 0 0 1 0",
    ),
    Mistake(
        "fourth-batter-wrong",
        N_("Player 1 is not held to the fourth place"),
        N_(
            "Player 1 must bat fourth, and the other eight may bat anywhere. Check that players and"
            " places are not swapped, and whether each is counted from 0 or from 1."
        ),
        [
            lambda case: max(most_runs(case), *with_player_1_elsewhere(case)),
            *(partial(with_player_1_in, slot) for slot in (0, FOURTH - 1, FOURTH + 1)),
            partial(with_another_fixed, FOURTH, 0),
            partial(with_another_fixed, 1, FOURTH),
        ],
        "2 / 0 0 0 0 0 0 0 0 0 / 0 1 1 1 1 0 1 1 1",
    ),
)


class Baseball(Problem):
    name, title = "baseball", N_("Baseball")
    judge = BOJ(17281, seconds=1, extra_time=False, pypy_seconds=1.5)
    rules = (
        N_("Nine players bat in turn for N innings. You fix their order, with player 1 fourth."),
        N_(
            "An inning starts with empty bases, and ends at its third out. The order goes round,"
            " and the next inning goes on with the next batter."
        ),
        N_(
            "A hit moves the batter and every runner on by 1, 2, 3 or 4 bases. Each who reaches"
            " the fourth, home, scores a run. On an out, nobody moves."
        ),
        N_("The answer is the most runs that any order scores."),
    )
    format = (
        Line(innings=Int(2, 50, "N")),
        Grid(
            "results", "innings", PLAYERS, Int(OUT, HOME), counts_in_each_row={OUT: Int(1, PLAYERS)}
        ),
    )
    legend = (
        N_(
            "A row is an inning, and gives what players 1 to 9 do whenever they bat in it: 0 is an"
            " out, 1 a single, 2 a double, 3 a triple and 4 a home run."
        ),
    )
    example = "2 / 4 0 1 0 2 0 0 0 0 / 0 3 0 0 0 1 0 0 0"
    traps = {
        "nobody-hits": "2" + " / 0 0 0 0 0 0 0 0 0" * 2,
        "left-on-base": "2 / 0 3 0 0 0 0 0 0 0 / 1 0 0 0 0 0 0 0 0",
        "grand-slam": "2 / 4 1 1 1 0 0 0 0 0 / 0 0 0 0 0 0 0 0 0",
        "player-1-leads-the-second": "2 / 0 0 0 0 0 0 0 0 0 / 4 0 0 0 0 0 0 0 0",
        "three-times-round": "2 / 1 1 1 1 1 1 1 1 0 / 2 0 2 2 2 2 2 2 2",
        "longest-game": "50" + " / 1 2 3 4 0 1 2 3 4 / 4 4 1 1 2 2 3 3 0" * 25,
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("Runs")

    def solve(self, case: Case) -> int:
        return max(score(case, order) for order in batting_orders())

    def answer_quickly(self, case: Case) -> int:
        return most_runs(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Hits of every kind among a few outs. A small case has players who are alike."""
        if size > Size.SMALL and rng.random() < 0.3:
            return case
        kinds = rng.randint(3, 5) if size <= Size.SMALL else PLAYERS
        team = [*range(kinds), *[0] * (PLAYERS - kinds)]
        rng.shuffle(team)
        # With few kinds of hit in a game, a slip in one kind stands apart from the others.
        hits = [weight * (size > Size.SMALL or rng.random() < 0.6) for weight in (3, 2, 2, 1)]
        results = []
        for _inning in range(case.innings):
            row = rng.choices(range(len(RESULTS)), (rng.choice((0.1, 3, 6, 12)), *hits), k=kinds)
            row[rng.randrange(kinds)] = OUT
            results.append([row[kind] for kind in team])
        return case.replace(results=results)

    def steps(self, case: Case) -> Iterator[Frame]:
        order = play_all(case)[1]
        field = dict.fromkeys(DIAMOND, Tile(piece=BASE))
        paths = [[*DIAMOND, DIAMOND[0]]]
        listed = " ".join(str(player + 1) for player in order)
        caption = _("The best batting order is {order}.").format(order=listed)
        had = {one.id for one in SITUATIONS if one.holds(case)}
        yield Frame(
            caption,
            field,
            links=paths,
            score=0,
            marks={"hit": _("home run"), "gone": _("out")},
        )
        runs, turns_taken, on_base = 0, Counter[tuple[int, int]](), dict[int, int]()
        for inning, batter, outs, runners, runs in play(case, order):
            tiles = field | {DIAMOND[base]: Tile(who + 1, RUNNER) for base, who in runners.items()}
            if (result := case.results[inning][batter]) in (OUT, HOME):
                tiles[DIAMOND[0]] = Tile(batter + 1, BATTER, mark="hit" if result else "gone")
            caption = _("Inning {inning}, player {player}: {result}. Outs: {outs}.").format(
                inning=inning + 1, player=batter + 1, result=_(RESULTS[result]), outs=outs
            )
            running = {} if result == OUT else dict(sorted(on_base.items())[::-1]) | {0: batter}
            if home := [str(who + 1) for base, who in running.items() if base + result >= HOME]:
                text = _("Players who reach home, for a run each: {players}.")
                caption += " " + text.format(players=", ".join(home))
            elif running:
                caption += " " + _("Nobody reaches home.")
            arrows = [
                [DIAMOND[at % HOME] for at in range(base, min(base + result, HOME) + 1)]
                for base in running
            ]
            lineup = "".join(f"[{n + 1}]" if n == batter else f" {n + 1} " for n in order)
            turns_taken[inning, batter] += 1
            happened = {HIT_NAMES[result], *(hit_id(result, base) for base in on_base)}
            if turns_taken[inning, batter] > 1:
                happened.add("bats-twice")
            if outs == OUTS and inning + 1 < case.innings:
                happened |= {"order-goes-on", "left-on-base"} if runners else {"order-goes-on"}
                caption += " " + _(
                    "The bases are cleared, and the next batter begins the next inning."
                )
            on_base = runners if outs < OUTS else {}
            shown = sorted(happened & had)
            yield Frame(caption, tiles, None, arrows, paths, [lineup], runs, situations=shown)
        caption = _("The order {order} scores {runs}, and no order scores more.")
        yield Frame(caption.format(order=listed, runs=runs), field, links=paths, score=runs)
