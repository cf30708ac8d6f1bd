"""Python as a `Language`. support/launcher.py runs its programs."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gridsiege.base.errors import MissingToolchain
from gridsiege.base.judges import Site
from gridsiege.programs.habits.common import plain_spaces
from gridsiege.programs.languages.base import Language
from gridsiege.programs.languages.python import SUPPORT, habits, profiling, refusals, submission
from gridsiege.programs.languages.python.toolchain import find_pypy, find_python
from gridsiege.programs.languages.switching import VariantHost
from gridsiege.programs.profiling import Profiled
from gridsiege.programs.program import BuildError, Change, Program, Recipe, Workshop
from gridsiege.programs.source import Source, text_of
from gridsiege.programs.syntax.code import Code
from gridsiege.programs.syntax.parts import Part
from gridsiege.programs.toolchains import Tool

_ALWAYS_THERE = "sys", "collections", "itertools", "copy", "heapq", "math", "functools", "time"
"""Modules whose import is not worth a trial run."""

_HARMFUL_MODULES = re.compile(
    r"subprocess|multiprocessing|concurrent|pty|shutil|socket\w*|ssl|urllib\d?|https?x?|requests"
    r"|ftplib|smtplib|asyncio|webbrowser|ctypes|psutil"
)
_HARMFUL_CALLS = re.compile(
    r"system|popen|fork\w*|exec[lv]\w*|(posix_)?spawn\w*|kill(pg)?|startfile|remove(dirs)?|unlink"
    r"|rmdir|renames?|replace|truncate"
)


def _host_of_sources(program: Program) -> VariantHost:
    host = [*program.command[:-1], "edits"]
    return VariantHost(replace(program, host=host), steps_a_second=300_000)


def _under_pypy(program: Program, shop: Workshop) -> Program | None:
    """None if there is no PyPy, or the source is too new for it."""
    assert program.recipe
    try:
        program = _build_for(find_pypy(), program.recipe, shop)
    except (MissingToolchain, BuildError):
        return None
    return replace(program, host=None, runtime_megabytes=256)


def _build_for(python: Tool, recipe: Recipe, shop: Workshop) -> Program:
    shop = shop.in_new_folder()
    launcher = [python.path, "-I", "-B", "-X", "utf8", str(shop.folder / "launcher.py")]
    access = python.access.reading(shop.folder)
    program = Program(
        [*launcher, "once"],
        access,
        recipe,
        "solution.py",
        [*launcher, "host"],
        runtime_megabytes=64,
        lists_innermost_last=True,
    )
    shop.write(program.copy_name, recipe.edited().text)
    shop.copy(SUPPORT / "launcher.py")
    building = [launcher[0], "-S", *launcher[1:], "build"]
    if message := shop.compile(building, access.reads):
        raise BuildError(program.in_users_terms(message))
    return program


class Python(Language):
    """Python files and notebooks, run by the Python that gridsiege itself runs on."""

    toolchains = {"Python": find_python, "PyPy": find_pypy}
    host_passes_arguments = True
    file_uses = staticmethod(habits.file_uses)
    literals = staticmethod(habits.literals)
    texts = staticmethod(habits.texts)
    host_of_sources = staticmethod(_host_of_sources)
    at_judge_speed = staticmethod(_under_pypy)
    refusals_in_text = staticmethod(refusals.in_text)
    mend_for_judge = staticmethod(submission.mend)

    def is_whole_program(self, code: str, label: str) -> bool:
        names = set(map(text_of, Source("", "python", code).nodes("identifier")))
        return bool(names & {"input", "stdin", "open"} and names & {"print", "stdout"})

    def mends_before_building(self, source: Source, site: Site) -> Iterable[Change]:
        return habits.console_calls(source)

    def may_lack_imports(self, source: Source) -> bool:
        return any(one.module not in _ALWAYS_THERE for one in habits.imports(source))

    def mends_for_imports(self, source: Source, line: int, errors: str) -> Iterable[Change]:
        last_line = errors.strip().rpartition("\n")[2]
        is_import_error = last_line.startswith(("ImportError", "ModuleNotFoundError"))
        return habits.for_failed_import(source, line) if is_import_error else ()

    def first_build(self, recipe: Recipe, shop: Workshop, neighbours: Sequence[Path]) -> Program:
        """While it does not compile, try one more remedy."""
        source = recipe.source
        remedies = plain_spaces(source)
        if source.origin and source.origin.is_notebook:
            remedies += habits.notebook_commands(source)
        for remedy in remedies:
            with suppress(BuildError):
                return self.build(recipe, shop)
            recipe = replace(recipe, changes=(remedy, *recipe.changes))
        return self.build(recipe, shop)

    def build(self, recipe: Recipe, shop: Workshop) -> Program:
        return _build_for(find_python(), recipe, shop)

    def profiled(self, recipe: Recipe, shop: Workshop) -> Profiled:
        return profiling.profiled(recipe, shop, self.build)

    def is_hazard(self, code: Code, part: Part) -> bool:
        if statement := part.within("import_statement", "import_from_statement"):
            is_from_os = statement.text_of("module_name") == "os"
            takes_call = part.kind == "wildcard_import" or _HARMFUL_CALLS.fullmatch(part.text)
            return bool(_HARMFUL_MODULES.fullmatch(part.text) or (is_from_os and takes_call))
        if part.kind != "member":
            return False
        aliases = {
            one.text_of("alias")
            for one in code.root.walk("aliased_import")
            if one.text_of("name") == "os"
        }
        name = part.text_of("field")
        is_of_os = part.text_of("base") in ("os", *aliases)
        return name in ("unlink", "rmdir") or (is_of_os and bool(_HARMFUL_CALLS.fullmatch(name)))
