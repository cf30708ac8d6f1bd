"""Build a C or C++ file, also one that builds only in Visual Studio."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gridsiege.base.judges import Site
from gridsiege.base.language import _
from gridsiege.programs import cache
from gridsiege.programs.habits.common import note, plain_spaces, readable
from gridsiege.programs.languages.cpp import SUPPORT, habits
from gridsiege.programs.languages.cpp.prebuilt import host_linking, precompiled_header
from gridsiege.programs.languages.cpp.toolchain import find_cpp
from gridsiege.programs.process import STACK_BYTES, allowed_stack
from gridsiege.programs.program import BuildError, Change, Program, Recipe, Workshop

_STANDARD_HEADERS = (
    "algorithm array bitset cassert climits cmath cstdint cstdio cstdlib cstring deque fstream"
    " functional iomanip iostream list map numeric queue set sstream stack string tuple"
    " unordered_map unordered_set vector"
)
# In C++17 std::size and std::visit clash with globals, and MinGW 8's own headers do not build.
STANDARDS = {17: "-std=gnu++17", 14: "-std=gnu++14", 20: "-std=gnu++2a", 23: "-std=gnu++2b"}
_OF_CPP23 = "print|println|expected|flat_map|flat_set|mdspan|to_underlying"
_LACKS_CPP23 = re.compile(
    rf"error: '?({_OF_CPP23})(?:: No such file|' file not found|' is not a member of 'std')"
    rf"|no member named '({_OF_CPP23})' in namespace 'std'"
    r"|(?:error:|undeclared identifier) '(println)'"
)
"""How GCC and Clang complain of a header or a name of C++23 that their library lacks."""
# Warnings in the judges' GCC, and errors in newer compilers.
_OLD_C = [
    f"-Wno-{name}"
    for name in (
        "implicit-function-declaration", "implicit-int", "int-conversion",
        "incompatible-pointer-types", "return-type", "return-mismatch",
    )
]  # fmt: skip
_VISUAL_STUDIO = "-fpermissive", "-include", "visual_studio.h", "-idirafter", "stubs"


def first_build(recipe: Recipe, shop: Workshop, _neighbours: Sequence[Path]) -> Program:
    """Try it as the judge would. Only if that fails, help it, and say what it took."""
    source = readable(recipe.source)
    standards = list(dict.fromkeys([*shop.site.cpp_standards, *STANDARDS]))
    usual = "-std=gnu11" if source.language == "c" else STANDARDS[standards[0]]
    recipe = replace(recipe, options=(usual,))
    built = _attempt(recipe, shop)
    if isinstance(built, str) and (spaces := plain_spaces(recipe.source)):
        recipe = replace(recipe, changes=(*spaces, *recipe.changes))
        built = _attempt(recipe, shop)
    if isinstance(built, Program):
        return built
    helped = replace(recipe, options=(usual, *_VISUAL_STUDIO))
    helped = helped.with_changes([*habits.standard_calls(source), _needed_visual_studio(built)])
    built = _attempt(helped, shop)
    if isinstance(built, str) and (renamed := habits.renamed_clashes(source, built)):
        helped = replace(helped, changes=(*renamed, *helped.changes))
        built = _attempt(helped, shop)
    if isinstance(built, Program):
        return built
    for standard in standards[1:] if source.language == "cpp" else ():
        if isinstance(other := _attempt(_under(standard, helped, shop), shop), Program):
            unhelped = _attempt(_under(standard, recipe, shop), shop)
            return unhelped if isinstance(unhelped, Program) else other
    raise BuildError(built + _about_cpp23(built, shop.site))


def build(
    recipe: Recipe, shop: Workshop, more: Sequence[str] = (), is_usual: bool = True
) -> Program:
    host = host_linking(shop)
    try:
        program = build_with(recipe, shop, [*host, *more], is_usual)
    except BuildError as error:
        if not host or re.search(r":\d+:\d+: ", str(error)):
            raise
        return build_with(recipe, shop, more)  # the linker may object only to our way of linking
    program.host = program.command if host else None
    return program


def build_with(
    recipe: Recipe, shop: Workshop, more: Sequence[str], is_usual: bool = False
) -> Program:
    """With further options or files for the compiler, and no host."""
    shop = shop.in_new_folder()
    copy_name = f"solution.{recipe.source.language}"
    executable = shop.folder / "program.exe"
    program = Program([str(executable)], find_cpp().access.reading(executable), recipe, copy_name)
    shop.write(copy_name, (edited := recipe.edited()).text)
    command = compile_command(recipe, shop, copy_name, "program.exe", more)
    header = None
    if is_usual and recipe.options[0] == STANDARDS[shop.site.cpp_standards[0]]:
        header = precompiled_header(edited, _compiler(recipe, shop), shop)
    ours = [word for word in more if os.path.isabs(word)]
    if header:
        message = shop.compile(
            [command[0], "-include", str(header), *command[1:]], [*ours, header.parent]
        )
    else:
        message = shop.compile(command, ours)
    if (
        header
        and message
        and not re.search(rf"{copy_name}:\d+:\d+: |undefined reference", message)
        and (message := shop.compile(command, ours)) is None
    ):
        cache.discard(header.parent)  # it was the header's fault
    if message:
        raise BuildError(program.in_users_terms(message))
    make_runnable(executable)
    return program


def make_runnable(executable: Path) -> None:
    """A confined linker may not change a file's mode, and GNU ld counts on doing that."""
    with suppress(FileNotFoundError):
        executable.chmod(0o700)


def with_stack(program: Program, shop: Workshop, size: int) -> Program | None:
    program = replace(program, host=None, with_stack=None)
    assert program.recipe
    if sys.platform == "linux":
        return started_with_stack(program, size)
    with suppress(BuildError):
        return replace(program, command=build_with(program.recipe, shop, linking(size)).command)
    return None


def started_with_stack(program: Program, size: int) -> Program:
    """On Linux the stack's size is set at the start. Elsewhere `linking` has set it."""
    if sys.platform != "linux":
        return program
    limited = f'ulimit -s {allowed_stack(size) >> 10} 2>/dev/null; exec "$0"'
    return replace(program, command=["/bin/sh", "-c", limited, *program.command])


def compile_command(
    recipe: Recipe, shop: Workshop, file: str, output: str, more: Sequence[str] = ()
) -> list[str]:
    """For `shop.compile`, which finds there the headers that this writes. `more` may override."""
    _write_headers(shop, recipe)
    language = "c" if recipe.source.language == "c" else "c++"
    return [
        *_compiler(recipe, shop), *recipe.options[1:], "-idirafter", "standard",
        "-x", language, file, "-x", "none", "-o", output, *linking(STACK_BYTES), *more,
    ]  # fmt: skip


def linking(stack_bytes: int) -> list[str]:
    """On Linux the stack's size is inherited, not linked in."""
    if find_cpp().targets_msvc:
        return [f"-Wl,/STACK:{stack_bytes}"]
    return {
        "win32": ["-static", f"-Wl,--stack,{stack_bytes}"],
        "darwin": [f"-Wl,-stack_size,{stack_bytes:#x}"],
    }.get(sys.platform, ["-lm"])


def _compiler(recipe: Recipe, shop: Workshop) -> list[str]:
    lenient = _OLD_C if recipe.source.language == "c" else ["-Wno-narrowing"]
    return [
        find_cpp().path, "-w", *lenient, "-O2", "-pipe", "-fdiagnostics-color=never",
        *["-pthread"] * (sys.platform == "linux"),
        recipe.options[0], *(f"-D{macro}" for macro in (*shop.site.defines, *_unlocked(recipe))),
    ]  # fmt: skip


def _unlocked(recipe: Recipe) -> list[str]:
    """Windows lacks the judges' `getchar_unlocked` and its kin. A file may see to that itself."""
    text = recipe.source.text
    if sys.platform != "win32" or re.search("_WIN(32|64)|_MSC_VER", text):
        return []
    used = re.findall(
        r"\b(f?(?:get|put)c|(?:get|put)char|fread|fwrite|f(?:get|put)s)_unlocked\b", text
    )
    return [f"{name}_unlocked={name}" for name in sorted(set(used))]


def _attempt(recipe: Recipe, shop: Workshop) -> Program | str:
    """The program, or the compiler's message."""
    try:
        return build(recipe, shop)
    except BuildError as error:
        return str(error)


def _under(standard: int, recipe: Recipe, shop: Workshop) -> Recipe:
    """The recipe for another C++ standard, saying whether the judge offers that one."""
    recipe = replace(recipe, options=(STANDARDS[standard], *recipe.options[1:]))
    if standard in shop.site.cpp_standards:
        text = _("It builds only as C++{standard}; choose that version at the judge.")
        return recipe.with_changes([note(text.format(standard=standard))])
    text = _("It builds only as C++{standard}, and {judge} has C++{offered}.")
    offered = max(shop.site.cpp_standards)
    refusal = text.format(standard=standard, judge=shop.site.name, offered=offered)
    return replace(recipe, refusals=(refusal,))


def _about_cpp23(message: str, site: Site) -> str:
    """A line to add to the message of a compiler that is too old for the program."""
    if not (lack := _LACKS_CPP23.search(re.sub("[‘’]", "'", message))):
        return ""
    text = _("“{name}” belongs to C++23, and this compiler is too old to have it.")
    told = text.format(name=lack[lack.lastindex or 0])
    if site.is_known:
        text = _("{judge} has C++{offered} at most.")
        told += " " + text.format(judge=site.name, offered=max(site.cpp_standards))
    return f"\n{told}"


def _needed_visual_studio(message: str) -> Change:
    error = next((line for line in message.splitlines() if re.search("error|undefined", line)), "")
    text = _(
        "It was built with Visual Studio's headers and names; as it is, {compiler} says “{error}”."
    )
    compiler = os.path.basename(find_cpp().path)
    return note(text.format(compiler=compiler, error=error.strip()), judge_rejects=True)


def _write_headers(shop: Workshop, recipe: Recipe) -> None:
    """Stand-ins for headers that the compiler may lack. The judges have those in standard/."""
    everything = "".join(f"#include <{header}>\n" for header in _STANDARD_HEADERS.split())
    shop.write("standard/bits/stdc++.h", everything)
    shop.write("standard/malloc.h", "#include <stdlib.h>\n")
    shop.copy(SUPPORT / "mman.h", "standard/sys/mman.h")
    if recipe.options[1:]:
        shop.copy(SUPPORT / "visual_studio.h")
        for header in habits.WINDOWS_HEADERS:
            shop.write(f"stubs/{header}", "")
