"""Java as a `Language`."""

import re
from collections.abc import Iterable
from dataclasses import replace

from gridsiege.base.judges import Site
from gridsiege.programs.languages.base import Language
from gridsiege.programs.languages.java import building, habits, profiling, submission
from gridsiege.programs.languages.java.switched import JavaSwitching
from gridsiege.programs.languages.java.toolchain import find_jdk
from gridsiege.programs.program import Change, Program, Workshop
from gridsiege.programs.source import Source
from gridsiege.programs.syntax.code import Code
from gridsiege.programs.syntax.parts import Part, called

_HARMFUL_NAMES = re.compile(
    r"Process(Builder|Handle)?|\w*Socket\w*|URL\w*|Http\w+|exec|delete(IfExists|OnExit)|renameTo"
)


class Java(Language):
    """Java files as they lie in an IDE's project, built with the user's own JDK."""

    toolchains = {"Java": find_jdk}
    echo = """public class Main { public static void main(String[] arguments) throws Exception {
        System.out.print((char) System.in.read()); } }"""
    switching = JavaSwitching()
    file_uses = staticmethod(habits.file_uses)
    literals = staticmethod(habits.literals)
    texts = staticmethod(habits.texts)
    first_build = staticmethod(building.first_build)
    build = staticmethod(building.build)
    profiled = staticmethod(profiling.profiled)
    mend_for_judge = staticmethod(submission.mend)

    def is_whole_program(self, code: str, label: str) -> bool:
        mains = habits.main_methods(Source("", "java", code))
        return any("static" in habits.modifiers(main) for main in mains)

    def mends_before_building(self, source: Source, site: Site) -> Iterable[Change]:
        return *habits.misnamings(source, site), *habits.unusual_main(source, site)

    def with_stack(self, program: Program, shop: Workshop, size: int) -> Program:
        *java, main = program.command
        return replace(program, command=[*java, f"-Xss{size}", main], host=None, with_stack=None)

    def is_hazard(self, code: Code, part: Part) -> bool:
        if part.kind == "call":
            receiver, name = called(part)
            is_of_files = bool(receiver and receiver.text.endswith("Files"))
            if name.text in ("delete", "move") and receiver:
                is_own = name.text in code.functions or name.text == "move"
                return is_of_files or not (is_own or part.arguments)
            is_of_library = receiver and name.text not in code.functions
            return bool(is_of_library and _HARMFUL_NAMES.fullmatch(name.text))
        if part.kind != "type_identifier" or not _HARMFUL_NAMES.fullmatch(part.text):
            return False
        return all(one.text_of("name") != part.text for one in code.root.walk("class"))
