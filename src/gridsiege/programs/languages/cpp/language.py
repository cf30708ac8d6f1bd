"""C++ and C, each as a `Language`."""

import re
from collections.abc import Iterable

from gridsiege.base.judges import Site
from gridsiege.programs.habits.common import field
from gridsiege.programs.languages.base import Language
from gridsiege.programs.languages.cpp import building, habits, profiling, sanitizing, submission
from gridsiege.programs.languages.cpp.as_it_is import build_as_it_is
from gridsiege.programs.languages.cpp.switched import CppSwitching
from gridsiege.programs.languages.cpp.toolchain import find_cpp
from gridsiege.programs.program import Change
from gridsiege.programs.source import Source
from gridsiege.programs.syntax.code import Code
from gridsiege.programs.syntax.parts import Part, called

_HARMFUL_CALLS = re.compile(
    r"_?w?(system|popen|v?fork|exec[lv]\w*|spawn\w*|posix_spawnp?|unlink(at)?|rmdir|rename|kill"
    r"|killpg|syscall|socket|f?truncate|remove_all)|(CreateProcess|ShellExecute|WinExec|DeleteFile"
    r"|RemoveDirectory|MoveFile|TerminateProcess|WSA|Internet|URLDownload)\w*"
)


class Cpp(Language):
    """C++ files, also those written for Visual Studio, built with g++ or clang++."""

    toolchains = {"C, C++": find_cpp}
    echo = "#include <stdio.h>\nint main(void) { putchar(getchar()); return 0; }"
    host_passes_arguments = True
    switching = CppSwitching()
    file_uses = staticmethod(habits.file_uses)
    literals = staticmethod(habits.literals)
    texts = staticmethod(habits.texts)
    first_build = staticmethod(building.first_build)
    build = staticmethod(building.build)
    build_as_it_is = staticmethod(build_as_it_is)
    with_stack = staticmethod(building.with_stack)
    sanitized = staticmethod(sanitizing.sanitized)
    profiled = staticmethod(profiling.profiled)
    refusals_in_text = staticmethod(habits.windows_headers)
    mend_for_judge = staticmethod(submission.mend)

    def is_whole_program(self, code: str, label: str) -> bool:
        functions = Source("", "cpp", code).nodes("function_declarator")
        return "#include" in code and any(field(one, "declarator") == "main" for one in functions)

    def mends_before_building(self, source: Source, site: Site) -> Iterable[Change]:
        return *habits.console_calls(source), *habits.void_main(source)

    def is_hazard(self, code: Code, part: Part) -> bool:
        if part.kind == "preproc_arg":
            return any(map(_HARMFUL_CALLS.fullmatch, re.findall(r"(\w+)\s*\(", part.text)))
        if part.kind != "call":
            return False
        receiver, name = called(part)
        word = name.text.rpartition("::")[2]
        if receiver or word in code.functions or name in code.variable_of:
            return False
        return bool(_HARMFUL_CALLS.fullmatch(word)) or (
            word == "remove" and len(part.arguments) < 3
        )


class C(Cpp):
    """C files, which the same compiler builds."""

    def is_whole_program(self, code: str, label: str) -> bool:
        is_c = label.strip().lower() == "c" and not re.search(r"\bstd\b|<\w+>", code)
        return is_c and super().is_whole_program(code, label)
