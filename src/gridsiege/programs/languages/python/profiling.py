"""Write the profiled copy of a Python program. support/sampler.py runs it."""

import ast
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from gridsiege.programs.languages.python import SUPPORT
from gridsiege.programs.profiling import Counts, Place, PlaceKind, Profiled
from gridsiege.programs.program import BuildError, Program, Recipe, Workshop

_Loop = TypeVar("_Loop", ast.For, ast.While)

_AROUND = """
{outermost_entries} += not {depth}
{entries} += 1
{depth} += 1
try: pass
finally: {depth} -= 1
"""
_TURN = "{turns} += 1"


def profiled(
    recipe: Recipe, shop: Workshop, build: Callable[[Recipe, Workshop], Program]
) -> Profiled:
    source, counter = recipe.edited(), _Counter()
    try:
        tree = ast.parse(source.text)
        own = set(_statements(tree))
        text = ast.unparse(counter.visit(tree))
        pairs = zip(_statements(ast.parse(text)), _statements(tree), strict=True)
        own_lines = {copied.lineno: one.lineno for copied, one in pairs if one in own}
    except (SyntaxError, ValueError, RecursionError) as error:
        raise BuildError(str(error)) from None
    shop = shop.in_new_folder()
    shop.copy(SUPPORT / "sampler.py")
    program = build(Recipe(replace(source, text=text)), shop)
    *python, launcher, mode = program.command
    sampler, size = shop.folder / "sampler.py", len(counter.places) * len(Counts._fields)
    program.command = [*python, str(sampler), str(size), launcher, mode]
    program.access = program.access.reading(sampler)
    return Profiled(program, counter.places, own_lines)


def _statements(tree: ast.AST) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]


class _Counter(ast.NodeTransformer):
    """Adds the counting in line, since calls would be slow and would deepen the stack."""

    def __init__(self) -> None:
        self.places: list[Place] = []

    def visit_For(self, node: ast.For) -> list[ast.stmt]:
        return self._counted_loop(node, "for")

    def visit_While(self, node: ast.While) -> list[ast.stmt]:
        return self._counted_loop(node, "while")

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.FunctionDef:
        """A generator is left out, as it would seem to be at work while it is suspended."""
        if not _yields(node):
            self.generic_visit(node)
            node.body = _around(node.body, self._new_counters("function", node.lineno))
        return node

    def visit_AsyncFunctionDef(self, node: ast.AsyncFunctionDef) -> ast.AsyncFunctionDef:
        """A coroutine is left out, as a generator is."""
        return node

    def _counted_loop(self, loop: _Loop, kind: PlaceKind) -> list[ast.stmt]:
        self.generic_visit(loop)
        counters = self._new_counters(kind, loop.lineno)
        loop.body[:0] = ast.parse(_TURN.format_map(counters)).body
        return _around([loop], counters)

    def _new_counters(self, kind: PlaceKind, line: int) -> dict[str, str]:
        """The expression for each counter of one more place."""
        numbered = enumerate(Counts._fields, len(self.places) * len(Counts._fields))
        self.places.append(Place(kind, line))
        return {name: f"gridsiege_counters[{number}]" for number, name in numbered}


def _around(body: list[ast.stmt], counters: dict[str, str]) -> list[ast.stmt]:
    *entering, guard = ast.parse(_AROUND.format_map(counters)).body
    assert isinstance(guard, ast.Try)
    guard.body = body
    return [*entering, guard]


def _yields(node: ast.AST) -> bool:
    """Whether it has a `yield` of its own, and not just one in a function within it."""
    own = (one for one in ast.iter_child_nodes(node) if not isinstance(one, ast.FunctionDef))
    return any(isinstance(one, ast.Yield | ast.YieldFrom) or _yields(one) for one in own)
