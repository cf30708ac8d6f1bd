"""Build a C or C++ program of a problem folder, and keep it for later commands."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from gridsiege.programs.cache import cached
from gridsiege.programs.languages.cpp import SUPPORT
from gridsiege.programs.languages.cpp.building import STANDARDS, build, linking, started_with_stack
from gridsiege.programs.languages.cpp.toolchain import find_cpp
from gridsiege.programs.process import DEEP_STACK_BYTES
from gridsiege.programs.program import BuildError, Program, Recipe, Workshop
from gridsiege.programs.source import Source

_STANDARDS_TO_TRY = 17, 23, 20, 14
_EXECUTABLE, _HAS_HOST = "program.exe", "has-host"
_QUICK_TO_BUILD = "-Og", "-fwhole-program"
"""GCC then drops the unused bulk of testlib.h early, and takes a quarter of the time of -O2."""
_PLAIN_LINE_ENDS = "-DFOR_LINUX"
"""On Windows, testlib's validators would otherwise insist on \\r\\n."""


def build_as_it_is(
    source: Source, shop: Workshop, headers: Sequence[Path], is_solution: bool
) -> Program:
    compiler, texts = find_cpp(), {one.name: one.read_bytes() for one in headers}
    speed = () if is_solution else ("-O0",) if compiler.is_clang else _QUICK_TO_BUILD
    options = [*speed, _PLAIN_LINE_ENDS, *linking(DEEP_STACK_BYTES)]

    def make(kept: Workshop) -> list[str]:
        included = shop.supervisor.new_folder(shop.folder)
        for name, text in texts.items():
            (included / name).write_bytes(text)
        built = _under_any_standard(source, shop, [*options, "-I", str(included)], is_solution)
        shutil.copy(built.command[0], kept.folder / _EXECUTABLE)
        if built.host:
            kept.write(_HAS_HOST, "")
        return [compiler.path]

    sums = {name: sha256(text).digest() for name, text in texts.items()}
    host = (SUPPORT / "host.h").read_bytes()
    key = source.language, source.text, sums, compiler, options, shop.site.defines, host
    folder = cached(shop.supervisor, key, make)
    assert folder
    command, recipe = [str(folder / _EXECUTABLE)], Recipe(source)
    plain = Program(
        command, compiler.access.reading(*command), recipe, f"solution.{source.language}"
    )
    return replace(
        plain,
        host=command if (folder / _HAS_HOST).exists() else None,
        with_stack=lambda size: started_with_stack(plain, size),
    )


def _under_any_standard(
    source: Source, shop: Workshop, options: Sequence[str], is_usual: bool
) -> Program:
    errors = []
    standards = ["-std=gnu11"] if source.language == "c" else map(STANDARDS.get, _STANDARDS_TO_TRY)
    for standard in filter(None, standards):
        try:
            return build(Recipe(source, options=(standard,)), shop, options, is_usual)
        except BuildError as error:
            errors.append(error)
            if re.search(r"\.h(pp)?'?:? (No such file|file not found)", str(error)):
                break
    raise errors[0]
