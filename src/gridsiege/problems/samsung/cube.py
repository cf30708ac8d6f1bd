"""BOJ 5373: the faces of a Rubik's cube are turned, and its top is read."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import pairwise, product
from operator import itemgetter
from random import Random
from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import Cell, turned_clockwise
from gridsiege.spec import (
    BOJ,
    Case,
    Frame,
    Int,
    Line,
    Mistake,
    OneOf,
    Piece,
    Problem,
    Row,
    Situation,
    Size,
    Tile,
    in_lines,
)
from gridsiege.spec.frames import Mark
from gridsiege.spec.situation import changes_to

Vector = tuple[int, int, int]
"""How far right, up and to the front. A sticker lies 3 from the centre along its face's axis, and
-2, 0 or 2 along the others."""
RIGHT, LEFT, UP, DOWN = (1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)
FRONT, BACK = (0, 0, 1), (0, 0, -1)
ON_THE_FACE, IN_THE_RING = 3, 2
"""How far out along a face's axis its own stickers lie, and the twelve around it."""


class Face(NamedTuple):
    """One face, and how it lies in the unfolded cube."""

    colour: str
    axis: Vector
    down: Vector
    right: Vector
    corner: Cell


FACES = {
    "U": Face("w", UP, FRONT, RIGHT, (0, 3)),
    "D": Face("y", DOWN, BACK, RIGHT, (6, 3)),
    "F": Face("r", FRONT, DOWN, RIGHT, (3, 3)),
    "B": Face("o", BACK, DOWN, LEFT, (3, 9)),
    "L": Face("g", LEFT, DOWN, FRONT, (3, 0)),
    "R": Face("b", RIGHT, DOWN, BACK, (3, 6)),
}
FACE_NAMES = {
    "U": N_("top face"),
    "D": N_("bottom face"),
    "F": N_("front face"),
    "B": N_("back face"),
    "L": N_("left face"),
    "R": N_("right face"),
}
TURNS = [face + sense for face in FACES for sense in "+-"]
PLACES = list(product(FACES.values(), range(3), range(3)))
"""The face, row and column of each sticker. The top's nine come first."""
SOLVED = tuple(face.colour for face, _row, _column in PLACES)

Cube = tuple[str, ...]
"""The colour in each place."""
Sources = tuple[int, ...]
"""For each place, where a turn takes its sticker from."""


@cache
def points() -> list[Vector]:
    def point(face: Face, row: int, column: int) -> Vector:
        axes = zip(face.axis, face.down, face.right, strict=True)
        x, y, z = (
            3 * out + 2 * (row - 1) * down + 2 * (column - 1) * right for out, down, right in axes
        )
        return x, y, z

    return [point(*place) for place in PLACES]


def depth(point: Vector, axis: Vector) -> int:
    return point[0] * axis[0] + point[1] * axis[1] + point[2] * axis[2]


def quarter_turned(point: Vector, axis: Vector, sense: int) -> Vector:
    """The part along the axis stays, and the cross product turns the rest: clockwise for 1."""
    (x, y, z), (a, b, c), along = point, axis, depth(point, axis)
    return (
        along * a + sense * (y * c - z * b),
        along * b + sense * (z * a - x * c),
        along * c + sense * (x * b - y * a),
    )


@cache
def sources(turn: str) -> Sources:
    """A sticker comes from where the opposite turn would take it."""
    axis, back = FACES[turn[0]].axis, -1 if turn[1] == "+" else 1
    return tuple(
        points().index(quarter_turned(point, axis, back))
        if depth(point, axis) >= IN_THE_RING
        else n
        for n, point in enumerate(points())
    )


def after(
    turns: Sequence[str], sources_of: Callable[[str], Sources] = sources, cube: Cube = SOLVED
) -> Cube:
    for turn in turns:
        cube = itemgetter(*sources_of(turn))(cube)
    return cube


def top(case: Case, sources_of: Callable[[str], Sources] = sources) -> str:
    colours = "".join(after(case.turns, sources_of))
    return in_lines((colours[:3], colours[3:6], colours[6:9]))


def opposite(turn: str) -> str:
    return turn[0] + ("-" if turn[1] == "+" else "+")


def with_face_moved(
    faces: str, face_sources: Callable[[str], Sequence[int]]
) -> Callable[[Case], str]:
    """A solver that turns the ring rightly, and moves the own stickers of these faces otherwise."""

    @cache
    def changed(turn: str) -> Sources:
        axis, right, wrong = FACES[turn[0]].axis, sources(turn), face_sources(turn)
        return tuple(
            wrong[n] if turn[0] in faces and depth(point, axis) == ON_THE_FACE else right[n]
            for n, point in enumerate(points())
        )

    return partial(top, sources_of=changed)


def with_face_still(faces: str) -> Callable[[Case], str]:
    return with_face_moved(faces, lambda _turn: range(len(PLACES)))


@cache
def strip_ends(face: str) -> list[tuple[int, int]]:
    """The first and last place of each of the four strips around a face."""
    ring = [n for n, one in enumerate(points()) if depth(one, FACES[face].axis) == IN_THE_RING]
    return list(zip(ring[::3], ring[2::3], strict=True))


def moves_a_mixed_strip(case: Case) -> bool:
    cube = SOLVED
    for turn in case.turns:
        if any(cube[first] != cube[last] for first, last in strip_ends(turn[0])):
            return True
        cube = after([turn], cube=cube)
    return False


def turning(id: str, text: str, start: str) -> Situation:
    """The situation that a turn is written with this start."""
    return Situation(id, text, lambda case: any(turn.startswith(start) for turn in case.turns))


SITUATIONS = (
    turning("up-clockwise", N_("there is a turn U+"), "U+"),
    turning("up-anticlockwise", N_("there is a turn U-"), "U-"),
    turning("down-clockwise", N_("there is a turn D+"), "D+"),
    turning("down-anticlockwise", N_("there is a turn D-"), "D-"),
    turning("front-clockwise", N_("there is a turn F+"), "F+"),
    turning("front-anticlockwise", N_("there is a turn F-"), "F-"),
    turning("back-clockwise", N_("there is a turn B+"), "B+"),
    turning("back-anticlockwise", N_("there is a turn B-"), "B-"),
    turning("left-clockwise", N_("there is a turn L+"), "L+"),
    turning("left-anticlockwise", N_("there is a turn L-"), "L-"),
    turning("right-clockwise", N_("there is a turn R+"), "R+"),
    turning("right-anticlockwise", N_("there is a turn R-"), "R-"),
    turning("up-turned", N_("the top face, U, is turned"), "U"),
    turning("down-turned", N_("the bottom face, D, is turned"), "D"),
    turning("front-turned", N_("the front face, F, is turned"), "F"),
    turning("back-turned", N_("the back face, B, is turned"), "B"),
    turning("left-turned", N_("the left face, L, is turned"), "L"),
    turning("right-turned", N_("the right face, R, is turned"), "R"),
    changes_to(top)(
        "own-stickers",
        N_("the answer depends on a face's own nine stickers turning with it"),
        with_face_still("UDFBLR"),
    ),
    Situation(
        "same-face-twice",
        N_("one face is turned twice in a row"),
        lambda case: any(one[0] == other[0] for one, other in pairwise(case.turns)),
    ),
    Situation(
        "clockwise", N_("a face is turned clockwise"), lambda case: "+" in "".join(case.turns)
    ),
    Situation(
        "anticlockwise",
        N_("a face is turned anticlockwise"),
        lambda case: "-" in "".join(case.turns),
    ),
    Situation(
        "mixed-strip",
        N_("a turn moves a strip of three stickers whose ends differ"),
        moves_a_mixed_strip,
    ),
)


def with_strip_reversed(wrong_turn: str, strip: int, is_reused: bool) -> Callable[[Case], str]:
    """With `is_reused`, the program makes the opposite turn by doing the wrong one three times."""

    @cache
    def changed(turn: str) -> Sources:
        wrong, (first, last) = list(sources(wrong_turn)), strip_ends(wrong_turn[0])[strip]
        wrong[first], wrong[last] = wrong[last], wrong[first]
        if is_reused and turn == opposite(wrong_turn):
            return tuple(wrong[wrong[source]] for source in wrong)
        return tuple(wrong) if turn == wrong_turn else sources(turn)

    return partial(top, sources_of=changed)


def with_sense_reversed(faces: str, case: Case) -> str:
    return top(case, lambda turn: sources(opposite(turn) if turn[0] in faces else turn))


def misread(arrange: Callable[[list[str]], Sequence[Sequence[str]]], case: Case) -> str:
    return in_lines(map("".join, arrange(top(case).split())))


ALL_OR_ONE = "UDFBLR", *FACES
MISTAKES = (
    Mistake(
        "face-does-not-turn",
        N_("Only the ring turns"),
        N_(
            "For one face or all, the twelve stickers around it move and its own nine stay. Turn"
            " the face itself by a quarter too."
        ),
        list(map(with_face_still, ALL_OR_ONE)),
        ["8 / L+ D+ B+ L+ F+ R+ U- L+", "2 / F+ U+"],
    ),
    Mistake(
        "face-against-ring",
        N_("A face turns against its ring"),
        N_(
            "For one face or all, the ring turns the right way and the face's own stickers the"
            " other. Check from which side each face's array is seen."
        ),
        [with_face_moved(faces, lambda turn: sources(opposite(turn))) for faces in ALL_OR_ONE],
        ["9 / U+ B+ U+ F+ D+ U- R- U+ F-", "3 / U+ L+ F+"],
    ),
    Mistake(
        "sense-reversed",
        N_("+ and - are swapped"),
        N_(
            "Some faces turn the wrong way. Clockwise is as seen from outside that face, so D, B"
            " and L go against U, F and R."
        ),
        [partial(with_sense_reversed, faces) for faces in (*ALL_OR_ONE, "DBL", "DB")],
        "6 / U+ L+ F+ B+ D+ R+",
    ),
    Mistake(
        "strip-reversed",
        N_("A strip is copied back to front"),
        N_(
            "In the turn of one face, one strip of three stickers arrives in reverse order."
            " Follow a corner's sticker around that face, and see where the index must run from 2"
            " down to 0."
        ),
        [
            with_strip_reversed(face + sense, strip, is_reused)
            for sense, is_reused in (("+", True), ("+", False), ("-", False))
            for face, strip in product(FACES, range(4))
        ],
        [
            "14 / U+ B- L- D- D- D+ F- R- U+ U+ R+ U+ B- F+",
            "11 / U+ B+ D+ B+ U+ R+ R+ L+ R+ L+ L+",
            "12 / U+ F- B+ R+ D+ U+ D- L- U- D- B+ F+",
            "12 / F+ U- F- B- R+ F+ R+ B- B- B- F+ B+",
            "7 / U+ F+ U- F- R- D- L-",
            "5 / F+ L+ L+ B+ B+",
            "5 / F+ R- F+ F- R+",
            "4 / U+ L- L- L-",
        ],
    ),
    Mistake(
        "top-misread",
        N_("The top is printed flipped or turned"),
        N_(
            "The colours are right, but not their order. Print the row at the back first, and"
            " each row from left to right."
        ),
        [
            partial(misread, lambda rows: rows[::-1]),
            partial(misread, lambda rows: [row[::-1] for row in rows]),
            partial(misread, lambda rows: [row[::-1] for row in rows[::-1]]),
            partial(misread, lambda rows: turned_clockwise(rows[::-1])),
        ],
        "2 / U+ F+",
    ),
)

STICKERS = {
    "w": Piece("", "", colour="grey"),
    "y": Piece("", "", colour="yellow"),
    "r": Piece("", "", colour="red"),
    "o": Piece("", "", "circle", "yellow"),  # a replay has no orange
    "g": Piece("", "", colour="green"),
    "b": Piece("", "", colour="blue"),
}


class Cubing(Problem):
    name, title = "cube", N_("Cubing")
    judge = BOJ(5373, seconds=1, megabytes=128, cases=100)
    rules = (
        N_(
            "A Rubik's cube starts solved: white (w) on top, yellow (y) below, red (r) in front,"
            " orange (o) behind, green (g) on the left and blue (b) on the right."
        ),
        N_(
            "Each of n turns takes one face, with the stickers around it, a quarter of the way"
            " round."
        ),
        N_(
            "The answer is the top face at the end, as three lines of three letters, with the row"
            " at the back first."
        ),
    )
    format = Line(count=Int(1, 1000, "n")), Row("turns", "count", OneOf(*TURNS))
    legend = (
        N_("A turn names its face: U up, D down, F front, B back, L left or R right."),
        N_("Then + is clockwise and - is anticlockwise, as seen from outside that face."),
    )
    score_label = N_("Top face")
    example = "3 / R+ U+ F-"
    traps = {
        "full-circle": "4 / B+ B+ B+ B+",
        "bottom-brought-up": "6 / F+ D+ L+ L+ R- R-",
        "every-turn": "12 / U+ F+ R+ D+ B+ L+ U- F- R- D- B- L-",
    }
    situations, mistakes = SITUATIONS, MISTAKES

    def solve(self, case: Case) -> str:
        return top(case)

    def shaped(self, rng: Random, case: Case, size: Size) -> Case:
        """A slip on a hidden face shows only after more turns. Some runs leave out a few faces or
        one sense, so that a long run can pass and point at what it lacks."""
        faces = rng.sample(list(FACES), rng.choice((3, 4, 5, 6, 6)))
        senses = rng.choice(("+-", "+-", "+-", "+", "-"))
        count = min(1000, case.count + rng.choice((0, 1, 2, 4)) * size)
        return case.replace(turns=[rng.choice(faces) + rng.choice(senses) for _n in range(count)])

    def steps(self, case: Case) -> Iterator[Frame]:
        def frame(
            caption: str, cube: Cube, moving: Sequence[bool], ids: Sequence[str] = ()
        ) -> Frame:
            tiles = {
                (face.corner[0] + row, face.corner[1] + column): Tile(
                    colour, STICKERS[colour], mark="chosen" if is_marked else ""
                )
                for (face, row, column), colour, is_marked in zip(PLACES, cube, moving, strict=True)
            }
            rows = ("".join(cube[start : start + 3]) for start in (0, 3, 6))
            marks: dict[Mark, str] = {"chosen": N_("just moved")}
            return Frame(caption, tiles, score=" ".join(rows), marks=marks, situations=ids)

        cube, none = SOLVED, [False] * len(PLACES)
        yield frame(_("The cube is unfolded: U, then L F R B, then D."), cube, none)
        for number, turn in enumerate(case.turns, 1):
            cube, alone = after([turn], cube=cube), case.replace(turns=(turn,))
            caption = _("Turn {number} is {turn}: the {face} turns {way}, as seen from outside.")
            face, way = FACE_NAMES[turn[0]], _("clockwise") if "+" in turn else _("anticlockwise")
            yield frame(
                caption.format(number=number, turn=turn, face=_(face), way=way),
                cube,
                [source != place for place, source in enumerate(sources(turn))],
                [one.id for one in SITUATIONS if one.holds(alone)],
            )
        yield frame(
            _("The top face reads {rows}.").format(rows=" / ".join(top(case).split())), cube, none
        )
