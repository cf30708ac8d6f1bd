"""What a profiled copy of a program writes down, which is the same in every language.

Each loop and function of the copy keeps the four counters of `Counts`. Every 10 ms a thread adds
a line to the file `SAMPLES`: the milliseconds since it started, then each place's counters. So the
file is of use however the run ends. The threads are the `sampler` files in each `support/`.

Python's thread cannot run during one long operation, such as `list(permutations(...))`. The file
then gets the stacks of all threads instead, every `STALL_SECONDS`.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from tree_sitter import Node

from gridsiege.programs.program import Program
from gridsiege.programs.source import Source

SAMPLES = "gridsiege-samples"
"""A file in the run's working folder. The samplers know the name."""
STALL_SECONDS = 0.1
_SAMPLE_LINE, _STACKS_HEADING = re.compile(r"^\d[\d -]*$", re.M), re.compile(r"^Timeout .*", re.M)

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
    own_lines: Mapping[int, int] = {}
    """The user's line for each of the copy, where its stacks can be written."""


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
    """The samples that are whole, as the program may be ended mid-line."""
    samples, before, width = [], 0, len(Counts._fields)
    for line in text.split("\n")[:-1]:
        try:
            now, *numbers = map(int, line.split())
        except ValueError:
            continue
        if len(numbers) != width * place_count:
            break
        counts = [Counts(*numbers[at : at + width]) for at in range(0, len(numbers), width)]
        samples.append(Sample((now - before) / 1000, counts))
        before = now
    return samples


def last_stall(text: str, copy: Profiled) -> tuple[int, float] | None:
    """The user's line on which the run stayed after its last sample, and for how many seconds."""
    after_samples = _SAMPLE_LINE.split(text)[-1]
    # A traceback has the innermost call last, and these stacks have it first.
    stacks = ["\n".join(one.split("\n")[::-1]) for one in _STACKS_HEADING.split(after_samples)[1:]]
    lines = [copy.own_lines.get(copy.program.line_in(one) or 0) for one in stacks]
    if lines and lines[0] and len(set(lines[:-1])) == 1:  # the last may have been cut off
        return lines[0], lines.count(lines[0]) * STALL_SECONDS
    return None
