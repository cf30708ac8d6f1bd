"""SWEA 5658: find the K-th largest number that a turning lid of hexadecimal digits can show."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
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
    Situation,
    Size,
    Text,
    Tile,
)

SIDES = 4
DIGITS = "0123456789ABCDEF"
SHADES = Piece("", "", colour="blue"), Piece("", "", colour="yellow")


def sides(digits: str, turns: int) -> list[str]:
    """What each side shows, once every digit has moved so many places clockwise."""
    turned = digits[len(digits) - turns :] + digits[: len(digits) - turns]
    length = len(digits) // SIDES
    return [turned[start : start + length] for start in range(0, len(digits), length)]


def numbers(digits: str) -> list[int]:
    """Each once, largest first. After a side's length of turns, the sides only repeat."""
    shown = {side for turns in range(len(digits) // SIDES) for side in sides(digits, turns)}
    return sorted((int(side, 16) for side in shown), reverse=True)


def side_length(case: Case) -> int:
    return len(case.digits) // SIDES


def shown_after(case: Case, turns: Iterable[int]) -> list[int]:
    """The numbers on the sides after each of these counts of turns, with repeats."""
    return [int(side, 16) for count in turns for side in sides(case.digits, count)]


def all_shown(case: Case) -> list[int]:
    return shown_after(case, range(side_length(case)))


def largest(case: Case) -> list[int]:
    """The K largest numbers. The answer is the last."""
    return numbers(case.digits)[: case.rank]


def without_turn(case: Case, left_out: int) -> set[int]:
    return set(shown_after(case, {*range(side_length(case))} - {left_out % side_length(case)}))


def without_wrapping(case: Case) -> set[int]:
    length = side_length(case)
    return {int(case.digits[at : at + length], 16) for at in range(case.length - length + 1)}


def loses_one(case: Case, shown: set[int]) -> bool:
    return not shown.issuperset(largest(case))


def repeats_one(case: Case, among: list[int]) -> bool:
    shown = all_shown(case)
    return any(shown.count(number) > 1 for number in among)


def answer_digits(case: Case) -> str:
    return f"{largest(case)[-1]:0{side_length(case)}X}"


def has_digit(digit: str, case: Case) -> bool:
    return digit in case.digits


DIGIT_TEXTS = {
    "9": N_("the lid has the digit 9"),
    "A": N_("the lid has the digit A"),
    "F": N_("the lid has the digit F"),
}
"""Where the bounds slip in a program that converts characters by hand."""

SITUATIONS = (
    Situation(
        "shows-three-times",
        N_("a number shows three or more times"),
        lambda case: max(Counter(all_shown(case)).values()) > 2,
    ),
    Situation(
        "larger-repeats",
        N_("a number above the answer shows more than once"),
        lambda case: repeats_one(case, largest(case)[:-1]),
    ),
    Situation(
        "repeats",
        N_("a number shows more than once"),
        lambda case: repeats_one(case, numbers(case.digits)),
    ),
    Situation(
        "all-different",
        N_("all N numbers that show are different"),
        lambda case: len(numbers(case.digits)) == case.length,
    ),
    Situation(
        "needs-no-turn",
        N_("one of the K largest numbers shows only in the lid's first position"),
        lambda case: loses_one(case, without_turn(case, 0)),
    ),
    Situation(
        "needs-last-turn",
        N_("one of the K largest numbers shows only after N/4 - 1 turns clockwise"),
        lambda case: loses_one(case, without_turn(case, -1)),
    ),
    Situation(
        "needs-last-turn-back",
        N_("one of the K largest numbers shows only after N/4 - 1 turns anticlockwise"),
        lambda case: loses_one(case, without_turn(case, 1)),
    ),
    Situation(
        "wraps-around",
        N_("one of the K largest numbers runs from the end of the input round to its start"),
        lambda case: loses_one(case, without_wrapping(case)),
    ),
    Situation(
        "least-number",
        N_("the answer is the smallest number that shows"),
        lambda case: case.rank == len(numbers(case.digits)),
    ),
    Situation(
        "leading-zero",
        N_("the answer's side begins with 0"),
        lambda case: answer_digits(case).startswith("0"),
    ),
    Situation(
        "letter-in-answer",
        N_("the answer's side has one of the letters A to F"),
        lambda case: not answer_digits(case).isdigit(),
    ),
    Situation(
        "not-three-digits",
        N_("a side does not have exactly three digits"),
        lambda case: side_length(case) != 3,
    ),
    *(
        Situation(f"digit-{digit.lower()}", text, partial(has_digit, digit))
        for digit, text in DIGIT_TEXTS.items()
    ),
)


def at_rank(case: Case, ranked: list[int], shift: int = 0) -> int | None:
    place: int = case.rank - 1 + shift
    return ranked[place] if 0 <= place < len(ranked) else None


def among(shown: Callable[[Case], Iterable[int]]) -> Callable[[Case], int | None]:
    return lambda case: at_rank(case, sorted(shown(case), reverse=True))


def with_turns(count: int, way: int, first: int, case: Case) -> set[int]:
    """So many positions of the lid. `way` is 1 for clockwise, and else -1."""
    return set(
        shown_after(case, (way * turn % case.length for turn in range(first, first + count)))
    )


def with_rank_as_turns(more: int, way: int, first: int, case: Case) -> set[int]:
    return with_turns(case.rank + more, way, first, case)


def with_large_repeats(case: Case) -> list[int]:
    """Java's == finds two Integer objects equal only up to 127."""
    shown = all_shown(case)
    return [*{one for one in shown if one <= 127}, *(one for one in shown if one > 127)]


MISTAKES = (
    Mistake(
        "counts-repeats",
        N_("Repeated numbers are counted again"),
        N_(
            "A number that shows more than once takes several ranks, but it counts once. Collect"
            " the numbers in a set. In Java, compare Integer and String with equals, not with ==."
        ),
        [
            among(all_shown),
            among(with_large_repeats),
            among(lambda case: shown_after(case, range(side_length(case) + 1))),
        ],
        "8 2 / FF0FF000",
    ),
    Mistake(
        "too-few-turns",
        N_("A position of the lid is missed"),
        N_(
            "The numbers of some position of the lid are never read. It has N/4 different"
            " positions, the first one included: check the bound of the loop over turns."
        ),
        [
            *(among(partial(without_turn, left_out=turn)) for turn in (-1, 1, 0)),
            *(
                among(partial(with_turns, count, way, first))
                for count, way, first in product((3, 4), (1, -1), (0, 1))
            ),
        ],
        "28 28 / 0123456789ABCDEF13579BDF0246",
    ),
    Mistake(
        "turns-k-times",
        N_("The lid is turned K times"),
        N_(
            "With a small K, some positions of the lid are never read. K is only the rank of the"
            " answer: the loop over turns must read N/4 positions."
        ),
        [
            among(partial(with_rank_as_turns, more, way, first))
            for way in (1, -1)
            for more, first in ((1, 0), (0, 0), (0, 1))
        ],
        "16 1 / 00F0000000000000",
    ),
    Mistake(
        "does-not-wrap",
        N_("The digits do not wrap around"),
        N_(
            "Numbers that run from the end of the input round to its start are missed. The digits"
            " form a ring: take the index modulo N, or move the last digit to the front."
        ),
        among(without_wrapping),
        "8 1 / F000000F",
    ),
    Mistake(
        "wrong-rank",
        N_("The wrong rank is taken"),
        N_(
            "The numbers are right, but another than the K-th largest is printed. Sort them from"
            " the largest down, and take the one at index K - 1."
        ),
        [
            lambda case: at_rank(case, numbers(case.digits)[::-1]),
            lambda case: at_rank(case, numbers(case.digits), 1),
            lambda case: at_rank(case, numbers(case.digits), -1),
        ],
        "8 1 / 00000010",
    ),
    Mistake(
        "sorts-as-text",
        N_("Numbers are sorted as text"),
        N_(
            "Numbers of different lengths are compared character by character, so 9 ranks above"
            " 10. Sort them as integers."
        ),
        [
            lambda case: at_rank(case, sorted(numbers(case.digits), key=str, reverse=True)),
            lambda case: at_rank(case, sorted(numbers(case.digits), key=hex, reverse=True)),
        ],
        ["8 1 / 00000019", "8 2 / 00100200"],
    ),
)


def lid(shown: list[str]) -> dict[tuple[int, int], Tile]:
    """The sides around a square, clockwise from its top left corner."""
    tiles, far = {}, len(shown[0]) + 1
    for number, side in enumerate(shown):
        for place, digit in enumerate(side, 1):
            cell = ((0, place), (place, far), (far, far - place), (far - place, 0))[number]
            tiles[cell] = Tile(digit, SHADES[number % 2])
    return tiles


class TreasureLock(Problem):
    name, title = "treasure-lock", N_("Treasure Box Password")
    judge = SWEA(5658, seconds=3)
    rules = (
        N_("N hexadecimal digits stand around a square lid, equally many on each side."),
        N_("Read clockwise, each side shows one number."),
        N_(
            "A turn of the lid moves every digit one place clockwise. Turn it as often as you like."
        ),
        N_(
            "The answer is the K-th largest of all the numbers that show, in decimal. A number"
            " that shows more than once counts once."
        ),
    )
    format = (
        Line(length=Int(8, 28, "N", step=SIDES), rank=Int(1, "length", "K")),
        Text("digits", "length", DIGITS),
    )
    legend = (N_("The digits are given clockwise, from a corner."),)
    promises = (N_("K is at most the number of different numbers that show."),)
    example = "8 3 / 1F1F20A7"
    traps = {
        "across-the-corner": "8 1 / F000000F",
        "last-turn": "12 1 / 0FFF00000000",
        "the-least-is-zero": "8 3 / 00000010",
        "all-different": "28 28 / 0123456789ABCDEF13579BDF0246",
    }
    situations, mistakes = SITUATIONS, MISTAKES
    score_label = N_("K-th largest")

    def solve(self, case: Case) -> int:
        rank: int = case.rank
        return numbers(case.digits)[rank - 1]

    def broken_promise(self, case: Case) -> str | None:
        if case.rank > (count := len(numbers(case.digits))):
            return _("K is above the {count} different numbers that show").format(count=count)
        return None

    def mended(self, case: Case) -> Case:
        return case.replace(rank=min(case.rank, len(numbers(case.digits))))

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """Any rank is as likely as another, and a repeated stretch makes repeated numbers."""
        digits = case.digits
        if rng.random() < 0.5:  # any digits at all, so that a lid may well lack a given one
            alphabet = rng.sample(DIGITS, rng.choice((2, 4, len(DIGITS))))
            digits = "".join(rng.choices(alphabet, k=case.length))
        period = rng.choice((case.length, case.length, rng.randint(2, case.length)))
        digits = (digits[:period] * case.length)[: case.length]
        return case.replace(digits=digits, rank=rng.randint(1, case.length))

    def steps(self, case: Case) -> Iterator[Frame]:
        seen: Counter[str] = Counter()
        has, last = [one.id for one in SITUATIONS if one.holds(case)], side_length(case) - 1
        turn_of = {"needs-no-turn": 0, "needs-last-turn": last, "needs-last-turn-back": 1}
        for turns in range(last + 1):
            seen.update(shown := sides(case.digits, turns))
            caption = _("Turns made: {turns}. Read clockwise, the sides show {sides}.")
            caption = caption.format(turns=turns, sides=", ".join(shown))
            shows = [id for id in has if turn_of.get(id) == turns]
            caption += " " + _("Different numbers so far: {count}.").format(count=len(seen))
            yield Frame(caption, lid(shown), situations=shows)
        ranked = enumerate(sorted(seen, reverse=True)[: case.rank], 1)
        again = " " + _("(shows {count} times)")
        lines = [
            f"{rank:2}. {side} = {int(side, 16)}"
            + again.format(count=seen[side]) * (seen[side] > 1)
            for rank, side in ranked
        ]
        caption = _("More turns only repeat these. From the largest, number {rank} is {answer}.")
        caption = caption.format(rank=case.rank, answer=self.solve(case))
        shows = [id for id in has if id not in turn_of]
        yield Frame(caption, lines=lines, score=self.solve(case), situations=shows)
