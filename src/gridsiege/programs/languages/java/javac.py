"""One running Java compiler for all builds: a warm one takes a tenth of the time."""

import shutil
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from gridsiege.programs.cache import cached
from gridsiege.programs.host import Host
from gridsiege.programs.languages.java import SUPPORT
from gridsiege.programs.languages.java.toolchain import find_jdk
from gridsiege.programs.program import (
    BUILD_FOLDER_MEGABYTES,
    MESSAGE_BYTES,
    BuildError,
    Program,
    Workshop,
)
from gridsiege.programs.scratch import remove_tree
from gridsiege.programs.supervisor import Supervisor

# UTF-8 for every stream, under the names that JDK 8, 17 and 19 know.
_UTF8 = [
    f"-D{name}.encoding=UTF-8" for name in ("file", "sun.stdout", "sun.stderr", "stdout", "stderr")
]
LEAN_JVM = [
    "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Duser.language=en", "-Djava.io.tmpdir=.", *_UTF8,
]  # fmt: skip
SHORT_RUNS = [
    "-XX:TieredStopAtLevel=1", "-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote", "-Xmn16m",
]  # fmt: skip
"""For a host: compile early, trust what javac has just made, and reuse a little memory."""

_COMPILER_JVM = [*LEAN_JVM, "-XX:TieredStopAtLevel=1", "-XX:+IgnoreUnrecognizedVMOptions", "-Xmx1g"]
_SUPPORT = "Host.java", "Compiler.java"
_ARCHIVE = "javac.jsa"
"""The compiler's own classes, ready to be mapped. A JDK that cannot use it goes on without."""
_INLINE_CONCATENATION = "-XDstringConcat=inline"
"""Without it, each run would first generate code for every + of strings."""


def javac(shop: Workshop, files: Sequence[str], options: Sequence[str] = ()) -> str | None:
    """Compile files of the shop's folder into its classes/, beside those of the host. The message,
    if that fails."""
    classes, compiler = shop.folder / "classes", shop.supervisor.shared(_HostedCompiler)
    classes.mkdir(exist_ok=True)
    key = find_jdk(), _COMPILER_JVM, [(SUPPORT / name).read_text("utf-8") for name in _SUPPORT]
    if support := cached(shop.supervisor, key, _compile_support):
        _copy_classes(support / "classes" / "gridsiege", classes / "gridsiege")
    arguments = [
        "-encoding", "UTF-8", "-g", "-nowarn", "-proc:none", "-cp", str(classes),
        _INLINE_CONCATENATION, *options, *(str(shop.folder / file) for file in files),
    ]  # fmt: skip
    if support and (served := compiler.compile(arguments, shop, support)):
        message = served[1] if served[0] else None
    else:
        message = shop.compile([*_plain_javac(), *arguments])
    return message and message.replace(str(shop.folder / "_")[:-1], "")


def _plain_javac(*more: str) -> list[str]:
    return [find_jdk().path, *(f"-J{one}" for one in (*_COMPILER_JVM, *more)), "-d", "classes"]


def _copy_classes(source: Path, target: Path) -> None:
    for one in source.rglob("*.class"):
        copy = target / one.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(one, copy)


def _compile_support(shop: Workshop) -> list[str] | None:
    (shop.folder / "classes").mkdir()
    for name in _SUPPORT:
        shop.copy(SUPPORT / name)
    for archiving in [f"-XX:ArchiveClassesAtExit={_ARCHIVE}"], []:
        if not shop.compile([*_plain_javac(*archiving), _INLINE_CONCATENATION, *_SUPPORT]):
            return [find_jdk().java, find_jdk().path]
    return None


class _HostedCompiler:
    """Runs support/Compiler.java in a host, as any other program is run."""

    def __init__(self, supervisor: Supervisor) -> None:
        self._supervisor, self._folder = supervisor, supervisor.new_folder()
        self._lock = threading.Lock()
        self._host: Host | None = None

    def compile(self, words: list[str], shop: Workshop, support: Path) -> tuple[int, str] | None:
        """The exit status and the message, or None if plain javac has to do it. The host may
        write only in its own folder, from where the classes are copied to the shop's."""
        classes = self._folder / "classes"
        # Windows may still hold the last build's classes, which then cannot be removed.
        with self._lock, suppress(BuildError, FileExistsError):
            host = self._host = self._host or self._new_host(support)
            remove_tree(classes)
            classes.mkdir()
            ending = host.run("\0".join(["-d", str(classes), *words]), shop.limits)
            if ending and not ending.guard.breach and ending.status in (0, 1):
                _copy_classes(classes, shop.folder / "classes")
                return ending.status, ending.errors[:MESSAGE_BYTES].decode(errors="replace")
        return None

    def _new_host(self, support: Path) -> Host:
        archive = [f"-XX:SharedArchiveFile={support / _ARCHIVE}"] * (support / _ARCHIVE).exists()
        options = *_COMPILER_JVM, "-Xms32m", *archive, "-cp", str(support / "classes")
        command = [find_jdk().java, *options, "gridsiege.Host", "Compiler"]
        # It reads every program's source, but nothing in one can make javac open another file.
        access = find_jdk().access.reading(self._supervisor.root, support)
        program = Program((), access._replace(megabytes=BUILD_FOLDER_MEGABYTES), host=command)
        return Host(program, self._supervisor, self._folder)
