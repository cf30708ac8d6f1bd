"""What a profiled copy of a program writes down, which is the same in every language.

Each loop and function of the copy keeps the four counters of `Counts`. Every 10 ms a thread adds
a line to the file `SAMPLES`: the milliseconds since it started, then each place's counters. So the
file is of use however the run ends. The threads are the `sampler` files in each `support/`.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tree_sitter import Node

from gridsiege.programs.program import Program
from gridsiege.programs.source import Source

SAMPLES = "gridsiege-samples"
"""A file in the run's working folder. The samplers know the name."""

PlaceKind = Literal["while", "for", "function"]
"""A `while` is any loop that does not step through a range, so also `do` and `for (;;)`."""


class Place(NamedTuple):
    """A loop or a function in the user's file."""

    kind: PlaceKind
    line: int


class Profiled(NamedTuple):
    """A profiled copy, and its places in the order of their counters."""

    program: Program
    places: Sequence[Place]


class Counts(NamedTuple):
    """The counters of one place at one moment."""

    depth: int
    """How many times it has been entered and not yet left. Above 1 there is recursion."""
    entries: int
    outermost_entries: int
    """Those at a depth of 0."""
    turns: int
    """How often a loop's body has begun."""


class Sample(NamedTuple):
    """One look at a running program."""

    seconds: float
    """Of wall time, since the look before."""
    counts: Sequence[Counts]
    """For each place."""


def place_of(node: Node, source: Source) -> Place:
    """For a loop or a function of Java, C or C++, whose grammars agree on these names."""
    line = source.line_of((node.child_by_field_name("name") or node).start_byte)
    if node.type in ("method_declaration", "function_definition", "lambda_expression"):
        return Place("function", line)
    is_endless_for = node.type == "for_statement" and not node.child_by_field_name("condition")
    is_while = is_endless_for or node.type in ("while_statement", "do_statement")
    return Place("while" if is_while else "for", line)


def read_samples(text: str, place_count: int) -> list[Sample]:
    """The samples up to the first line that is not whole, as the program may be ended mid-line."""
    samples, before, width = [], 0, len(Counts._fields)
    for line in text.split("\n")[:-1]:
        try:
            now, *numbers = map(int, line.split())
        except ValueError:
            break
        if len(numbers) != width * place_count:
            break
        counts = [Counts(*numbers[at : at + width]) for at in range(0, len(numbers), width)]
        samples.append(Sample((now - before) / 1000, counts))
        before = now
    return samples
