"""BOJ 14499: a die rolls over a map by commands, and trades numbers with the cells under it."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from random import Random
from typing import Any, NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import EAST, NORTH, SOUTH, WEST, Cell, cells_of, moved
from gridsiege.problems.common.die import DIE, ROLL_CAPTIONS, WAY_NAMES, Die, rolled, unfolded
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Grid,
    Index,
    Int,
    Line,
    Mistake,
    Problem,
    Row,
    Situation,
    Size,
    Tile,
    in_lines,
)
from gridsiege.spec.situation import changes_to, events_in

WAYS = {1: EAST, 2: WEST, 3: NORTH, 4: SOUTH}
BLANK = Die(0, 0, 0, 0, 0, 0)


class Move(NamedTuple):
    """One command, and how things stand after it."""

    way: Cell
    is_ignored: bool
    cell: Cell
    die: Die
    numbers: dict[Cell, int]
    """The map, which later moves go on changing."""


def traded(bottom: int, number: int) -> tuple[int, int]:
    """What the bottom face and the cell under it hold after the copying."""
    return (number, 0) if number else (bottom, bottom)


def moves(
    case: Case,
    roll: Callable[[Die, Cell], Die] = rolled,
    trade: Callable[[int, int], tuple[int, int]] = traded,
    ignore: Callable[[Cell, Die, Cell], tuple[Cell, Die]] = lambda cell, die, _way: (cell, die),
) -> Iterator[Move]:
    """The arguments are for mistakes."""
    numbers, cell, die = cells_of(case.numbers), (case.row, case.column), BLANK
    for command in case.commands:
        way = WAYS[command]
        if is_ignored := moved(cell, way) not in numbers:
            cell, die = ignore(cell, die, way)
        else:
            cell, die = moved(cell, way), roll(die, way)
            bottom, numbers[cell] = trade(die.bottom, numbers[cell])
            die = die._replace(bottom=bottom)
        yield Move(way, is_ignored, cell, die, numbers)


def tops(case: Case, **changed_rules: Any) -> str:
    return in_lines(move.die.top for move in moves(case, **changed_rules) if not move.is_ignored)


def events(case: Case, move: Move, before: Die) -> Iterator[str]:
    """The situations that happen in one move."""
    if move.is_ignored:
        yield from ("command-ignored", f"off-{WAY_NAMES[move.way]}-edge")
        return
    yield from [f"rolls-{WAY_NAMES[move.way]}"] * (before != BLANK)
    yield from ["number-on-top"] * bool(move.die.top)
    yield from ["back-at-start"] * (move.cell == (case.row, case.column))
    yield from ["first-line"] * (0 in move.cell)
    yield from ["last-line"] * (move.cell[0] == case.rows - 1 or move.cell[1] == case.columns - 1)


@lru_cache(128)
def all_events(case: Case) -> set[str]:
    found, before = set[str](), BLANK
    for move in moves(case):
        found.update(events(case, move, before))
        if "command-ignored" in found and not move.is_ignored:
            found.add("moves-after-ignoring")
        before = move.die
    return found


event, change = events_in(all_events), changes_to(lru_cache(128)(tops))
keeping_the_cell = partial(tops, trade=lambda bottom, number: (number or bottom,) * 2)
clearing_the_face = partial(tops, trade=lambda bottom, number: (number, 0 if number else bottom))
never_stamping = partial(tops, trade=lambda bottom, number: (number or bottom, 0))
never_overwriting = partial(
    tops,
    trade=lambda bottom, number: (
        traded(bottom, number) if not (bottom and number) else (bottom, number)
    ),
)

SITUATIONS = (
    change(
        "cleared-cell",
        N_("the output depends on a cell becoming 0 once it is copied"),
        keeping_the_cell,
    ),
    change(
        "stamped-cell",
        N_("the output depends on the bottom face being copied to a cell of 0"),
        never_stamping,
    ),
    change(
        "face-keeps-number",
        N_("the output depends on the bottom face keeping the number that it gives to a cell"),
        clearing_the_face,
    ),
    change(
        "face-overwritten",
        N_("the output depends on a cell's number replacing one on the bottom face"),
        never_overwriting,
    ),
    Situation(
        "x-is-not-y",
        N_("the die starts where x and y differ"),
        lambda case: case.row != case.column,
    ),
    event("off-east-edge", N_("a command would take the die off the east edge")),
    event("off-west-edge", N_("a command would take the die off the west edge")),
    event("off-north-edge", N_("a command would take the die off the north edge")),
    event("off-south-edge", N_("a command would take the die off the south edge")),
    event("moves-after-ignoring", N_("the die moves again after an ignored command")),
    event("command-ignored", N_("a command would take the die off the map")),
    event("rolls-east", N_("the die rolls east with a number other than 0 on it")),
    event("rolls-west", N_("the die rolls west with a number other than 0 on it")),
    event("rolls-north", N_("the die rolls north with a number other than 0 on it")),
    event("rolls-south", N_("the die rolls south with a number other than 0 on it")),
    event("back-at-start", N_("the die comes back to the cell where it started")),
    event("number-on-top", N_("a copied number rolls round to the top")),
    event("first-line", N_("the die rolls onto a cell of the first row or column")),
    event("last-line", N_("the die rolls onto a cell of the last row or column")),
)


def rolling_alike(case: Case, ways: dict[Cell, Cell]) -> str:
    return tops(case, roll=lambda die, way: rolled(die, ways.get(way) or way))


MISTAKES = (
    Mistake(
        "swaps-x-and-y",
        N_("x and y are swapped"),
        N_("The die starts in row y and column x. Here x is the row, and y is the column."),
        lambda case: tops(case.replace(row=case.column, column=case.row)),
        "1 2 0 1 1 / 0 0 / 2",
    ),
    Mistake(
        "cell-not-cleared",
        N_("A copied cell keeps its number"),
        N_("A cell still holds its number after giving it to the die. Set the cell to 0 then."),
        keeping_the_cell,
        "2 3 0 0 7 / 0 0 0 / 1 0 0 / 4 3 1 4 2 1 1",
    ),
    Mistake(
        "face-cleared",
        N_("The bottom face loses its number"),
        N_(
            "The bottom face becomes 0 when its number is copied to a cell. Only cells are ever"
            " cleared; the face keeps its number."
        ),
        clearing_the_face,
        "1 4 0 1 5 / 0 0 1 0 / 1 1 2 2 2",
    ),
    Mistake(
        "ignored-command-prints",
        N_("An ignored command prints"),
        N_(
            "The top face is printed even when the die cannot move. Print nothing for such a"
            " command."
        ),
        lambda case: in_lines(move.die.top for move in moves(case)),
        "1 1 0 0 1 / 0 / 1",
    ),
    Mistake(
        "ignored-command-acts",
        N_("An ignored command still acts"),
        N_(
            "A command that leads off the map still turns the die or changes its position. Check"
            " the next cell first, and change nothing if it is outside."
        ),
        [
            partial(tops, ignore=lambda cell, die, way: (cell, rolled(die, way))),
            partial(tops, ignore=lambda cell, die, way: (moved(cell, way), die)),
        ],
        "2 2 1 0 5 / 1 0 / 0 0 / 3 1 1 2 1",
    ),
    Mistake(
        "opposite-rolls-alike",
        N_("Opposite rolls turn the die alike"),
        N_(
            "Two opposite commands move the faces in the same way. A roll west must undo a roll"
            " east, and a roll south one north."
        ),
        [partial(rolling_alike, ways={WEST: EAST}), partial(rolling_alike, ways={SOUTH: NORTH})],
        "2 2 1 0 5 / 1 1 / 0 0 / 3 1 4 3 2",
    ),
)


class DiceRoll(Problem):
    name, title = "dice-roll", N_("Rolling a Die")
    judge = BOJ(14499, seconds=2)
    rules = (
        N_(
            "A die with 0 on every face stands on a map of N by M numbers. Each of K commands"
            " rolls it to the next cell."
        ),
        N_(
            "If that cell holds 0, it takes the number of the bottom face. Otherwise the bottom"
            " face takes the cell's number, and the cell becomes 0."
        ),
        N_("A command that would take the die off the map does nothing, and prints nothing."),
        N_("The answer is the top face after each roll, a line each."),
    )
    format = (
        Line(
            rows=Int(1, 20, "N"),
            columns=Int(1, 20, "M"),
            row=Index("rows", "x"),
            column=Index("columns", "y"),
            count=Int(1, 1000, "K"),
        ),
        Grid("numbers", "rows", "columns", Int(0, 9), pinned={("row", "column"): 0}),
        Row("commands", "count", Int(1, 4)),
    )
    legend = (
        N_("The die starts in row x and column y, counted from 0. North is up."),
        N_("A command is 1 for east, 2 for west, 3 for north and 4 for south."),
    )
    score_label = N_("Top face")
    example = "2 4 1 0 8 / 5 0 2 9 / 0 7 4 1 / 1 1 1 1 3 2 2 2"
    traps = {
        "nothing-printed": "1 1 0 0 2 / 0 / 2 3",
        "off-every-edge": "2 2 0 1 8 / 3 0 / 5 8 / 3 1 4 4 2 2 3 1",
        "along-a-row": "1 4 0 0 9 / 0 1 2 3 / 1 1 1 2 2 2 1 1 1",
        "along-a-column": "4 1 3 0 9 / 1 / 2 / 3 / 0 / 3 3 3 4 4 4 3 3 3",
    }
    situations, mistakes = SITUATIONS, MISTAKES

    def solve(self, case: Case) -> str:
        return tops(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """A number takes two more rolls to reach the top, so walks are long and seldom undo."""
        rows, columns = case.rows + rng.randint(0, 1), case.columns + rng.randint(0, 1)
        rows, columns, blank_share = min(rows, 20), min(columns, 20), rng.choice((0, 0.2, 0.5))
        numbers = [
            [rng.randint(1, 9) * (rng.random() > blank_share) for _c in range(columns)]
            for _r in range(rows)
        ]
        cells, cell, commands = cells_of(numbers), (case.row, case.column), list[int]()
        clumsiness, came_from = rng.choice((0, 0, 0.2, 0.7)), cell
        for _command in range(min(1000, case.count + rng.randint(1, rng.choice((4, 12)) * size))):
            inside = [command for command, way in WAYS.items() if moved(cell, way) in cells]
            is_blind = not inside or rng.random() < clumsiness
            onward = [command for command in inside if moved(cell, WAYS[command]) != came_from]
            commands.append(rng.choice(list(WAYS) if is_blind else inside + 3 * onward))
            if commands[-1] in inside:
                came_from, cell = cell, moved(cell, WAYS[commands[-1]])
        return case.replace(numbers=numbers, commands=commands)

    def smaller_cases(self, case: Case) -> Iterator[Case]:
        """Start where the die is after some first commands."""
        for done, move in enumerate(moves(case), 1):
            yield case.replace(row=move.cell[0], column=move.cell[1], commands=case.commands[done:])

    def steps(self, case: Case) -> Iterator[Frame]:
        def frame(caption: str, move: Move, happened: Iterable[str] = ()) -> Frame:
            tiles = {cell: Tile(number) for cell, number in move.numbers.items()}
            tiles[move.cell] = Tile(move.numbers[move.cell], DIE)
            size = case.rows, case.columns
            lines, ids = unfolded(move.die), list(happened)
            return Frame(caption, tiles, size, lines=lines, score=move.die.top, situations=ids)

        before = Move(EAST, False, (case.row, case.column), BLANK, cells_of(case.numbers))
        caption = _("The die starts in row {row}, column {column}.").format(
            row=case.row, column=case.column
        )
        yield frame(caption, before, ["x-is-not-y"] * (case.row != case.column))
        for number, move in enumerate(moves(case), 1):
            said = [_("Command {number}:").format(number=number)]
            if move.is_ignored:
                said.append(_("It leads off the map, and is ignored."))
            else:
                if move.numbers[move.cell] or not move.die.bottom:
                    copying = _("The cell takes {bottom} from the bottom face. Print {top}.")
                else:
                    copying = _(
                        "The bottom face takes {bottom}, and the cell is cleared. Print {top}."
                    )
                said += _(ROLL_CAPTIONS[move.way]), copying.format(**move.die._asdict())
            yield frame(" ".join(said), move, events(case, move, before.die))
            before = move
        if printed := tops(case).split():
            shown = ["..."] * (len(printed) > 20) + printed[-20:]
            yield frame(_("The numbers printed: {numbers}").format(numbers=" ".join(shown)), before)
        else:
            caption = _("The die never moved, so nothing is printed.")
            yield frame(caption, before)._replace(score=None)
