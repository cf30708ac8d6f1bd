"""A die that rolls over a map, whose north is up."""

from typing import NamedTuple

from gridsiege.base.language import N_, _
from gridsiege.problems.common.board import EAST, NORTH, SOUTH, WEST, Cell
from gridsiege.spec import Piece

DIE = Piece(N_("die"), "@", "diamond", "red")
WAY_NAMES = {EAST: "east", WEST: "west", NORTH: "north", SOUTH: "south"}
"""For the IDs of situations."""
ROLL_CAPTIONS = {
    EAST: N_("The die rolls east."),
    WEST: N_("The die rolls west."),
    NORTH: N_("The die rolls north."),
    SOUTH: N_("The die rolls south."),
}


class Die(NamedTuple):
    """The number on each face."""

    top: int
    bottom: int
    north: int
    south: int
    east: int
    west: int


def rolled(die: Die, way: Cell) -> Die:
    """The top tips over to that side, and the two faces along the axis stay."""
    top, bottom, north, south, east, west = die
    if way == EAST:
        return Die(top=west, east=top, bottom=east, west=bottom, north=north, south=south)
    if way == WEST:
        return Die(top=east, west=top, bottom=west, east=bottom, north=north, south=south)
    if way == NORTH:
        return Die(top=south, north=top, bottom=north, south=bottom, east=east, west=west)
    return Die(top=north, south=top, bottom=south, north=bottom, east=east, west=west)


def unfolded(die: Die) -> list[str]:
    """Lines that show the die from above, with its sides folded out."""
    middle = _("top {top}, bottom {bottom}").format(top=die.top, bottom=die.bottom)
    return [f"  {die.north}", f"{die.west} {die.top} {die.east}   {middle}", f"  {die.south}"]
