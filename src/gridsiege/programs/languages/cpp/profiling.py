"""Write the profiled copy of a C or C++ program, with the macros of support/counters.h."""

from dataclasses import replace

from tree_sitter import Node

from gridsiege.programs.habits.common import readable
from gridsiege.programs.languages.cpp import SUPPORT, building
from gridsiege.programs.profiling import Place, Profiled, place_of
from gridsiege.programs.program import Recipe, Workshop
from gridsiege.programs.source import Edit, ancestors, text_of

_LOOPS = "while_statement", "do_statement", "for_statement", "for_range_loop"
_FUNCTIONS = "function_definition", "lambda_expression"
_AT_COMPILE_TIME = frozenset({"constexpr", "consteval"})


def profiled(recipe: Recipe, shop: Workshop) -> Profiled:
    source = recipe.edited()
    places: list[Place] = []
    insertions = []
    for node in readable(source).nodes(*_LOOPS, *_FUNCTIONS):
        body, number = node.child_by_field_name("body"), len(places)
        if not body or any(map(_is_for_the_compiler, (node, *ancestors(node)))):
            continue
        if node.type in _LOOPS:
            insertions.append((node.start_byte, f" GS_LOOP({number}) "))
            insertions.append((body.start_byte, f" GS_TURN({number}) "))
        elif body.type == "compound_statement" and not _is_macro_with_block(node):
            insertions.append((body.start_byte + len("{"), f" GS_INSIDE({number}); "))
        else:
            continue
        places.append(place_of(node, source))
    counting = source.edited(Edit((at, at), text) for at, text in insertions)
    shop = shop.in_new_folder()
    shop.copy(SUPPORT / "counters.h")
    shop.copy(SUPPORT / "sampler.h")
    more = [
        f"-DGS_PLACES={len(places)}", "-include", str(shop.folder / "counters.h"),
        "-x", "c" if source.language == "c" else "c++", str(shop.folder / "sampler.h"),
    ]  # fmt: skip
    recipe = replace(recipe, source=counting, changes=())
    return Profiled(building.build_with(recipe, shop, more, is_usual=True), places)


def _is_for_the_compiler(node: Node) -> bool:
    """Whether it is a function that the compiler may have to run, which cannot count."""
    words = (text_of(one) for one in node.children if one.type == "type_qualifier")
    return node.type == "function_definition" and not _AT_COMPILE_TIME.isdisjoint(words)


def _is_macro_with_block(node: Node) -> bool:
    """The grammar takes `REP(i, n) { ... }` for a function, though it lies in a block."""
    is_in_block = bool(node.parent and node.parent.type == "compound_statement")
    return node.type == "function_definition" and is_in_block
