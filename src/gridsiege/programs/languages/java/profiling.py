"""Write the profiled copy of a Java program, which calls support/Sampler.java."""

from dataclasses import replace

from tree_sitter import Node

from gridsiege.programs.habits.common import readable
from gridsiege.programs.languages.java import SUPPORT, building
from gridsiege.programs.profiling import Place, Profiled, place_of
from gridsiege.programs.program import Recipe, Workshop
from gridsiege.programs.source import Edit, Source

_COUNTED = (
    "while_statement", "do_statement", "for_statement", "enhanced_for_statement",
    "method_declaration",
)  # fmt: skip


def profiled(recipe: Recipe, shop: Workshop) -> Profiled:
    source = recipe.edited()
    places: list[Place] = []
    openings, closings = [], []

    def wrap(node: Node, opening: str, closing: str) -> None:
        openings.append(Edit((node.start_byte, node.start_byte), opening))
        closings.append(Edit((node.end_byte, node.end_byte), closing))

    for node in readable(source).nodes(*_COUNTED):
        if body := node.child_by_field_name("body"):
            number, place = len(places), place_of(node, source)
            places.append(place)
            wrap(
                body if place.kind == "function" else _with_labels(node),
                f"{{ gridsiege.Sampler.enter({number}); try {{ ",
                f" }} finally {{ gridsiege.Sampler.leave({number}); }} }}",
            )
            if place.kind != "function":
                wrap(body, f"{{ gridsiege.Sampler.turn({number}); ", " }")
    # Edits at one position keep this order, so what was opened last is closed first.
    counting = source.edited([*reversed(closings), *openings])
    sampler = Source("Sampler.java", "java", (SUPPORT / "Sampler.java").read_text("utf-8"))
    recipe = replace(recipe, source=counting, changes=(), companions=(*recipe.companions, sampler))
    program = building.build(recipe, shop)
    *java, main = program.command
    program.command = [*java, f"-Dgridsiege.places={len(places)}", main]
    return Profiled(program, places)


def _with_labels(loop: Node) -> Node:
    """A label must stay next to its loop, for `continue` to name it."""
    while loop.parent and loop.parent.type == "labeled_statement":
        loop = loop.parent
    return loop
