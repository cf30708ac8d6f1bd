"""The files that make up the system and a toolchain, which a confined process may read."""

import glob
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from gridsiege.programs.confinement.environment import SEARCH_PATHS

DEVICES = "/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"
"""These may be written as well."""

# An installation's folder is never given whole: it may be the home folder, or hold the user's work.
_CODE = (
    "bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "*-linux-*", "*-apple-*",
    "jre", "jmods", "release", "pyvenv.cfg", "Python", "Python3", "Resources", "Frameworks",
)  # fmt: skip
_DATA = "share", "conf", "ssl"
_HOMEBREW = "Cellar", "opt", "etc/openssl*"
_OF_LINUX = (
    "/etc/ld.so.*", "/etc/ld-musl-*", "/etc/localtime", "/etc/timezone", "/etc/java*",
    "/etc/locale.alias",
    "/etc/python*", "/etc/clang*", "/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.*",
    "/etc/crypto-policies", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/proc/sys/vm",
    "/sys/devices/system/cpu", "/sys/kernel/mm", "/sys/fs/cgroup", "/nix/store", "/gnu/store",
)  # fmt: skip
_OF_MACOS = (
    "/System/Library", "/System/Cryptexes", "/System/Volumes/Preboot/Cryptexes", "/Library/Apple",
    "/Library/Developer", "/Library/Java", "/Library/Preferences/com.apple.dt.Xcode.plist",
    "/Applications/Xcode*.app", "/private/var/db/dyld", "/private/var/db/timezone",
    "/private/var/select", "/private/etc/localtime", "/private/etc/ssl/openssl.cnf",
)  # fmt: skip
_SCRIPT_BYTES = 1 << 16


@cache
def of_system() -> tuple[str, ...]:
    patterns = _OF_MACOS if sys.platform == "darwin" else _OF_LINUX
    found = [path for pattern in patterns for path in glob.glob(pattern)]
    for prefix in "/", "/usr", "/usr/local":
        found += _parts_of(Path(prefix))
    for name in SEARCH_PATHS:
        found += filter(os.path.isabs, os.environ.get(name, "").split(os.pathsep))
    return tuple(dict.fromkeys(map(os.path.realpath, found)))


@cache
def of_toolchain(*tools: str) -> tuple[str, ...]:
    """The installations that these programs belong to, beyond the system's own."""
    found: list[str] = []
    for tool in tools:
        for path in tool, *_started_by(tool):
            found += path, *_installation_of(Path(path)), *_installation_of(Path(path).resolve())
    return tuple(one for one in dict.fromkeys(map(os.path.realpath, found)) if _is_new(one))


def is_within(path: str, roots: tuple[str, ...]) -> bool:
    return any(path == root or path.startswith(os.path.join(root, "")) for root in roots)


def _is_new(path: str) -> bool:
    return not is_within(path, of_system())


def _installation_of(tool: Path) -> Iterator[str]:
    for folder in tool.parents:
        if folder.name in ("bin", "lib", "libexec", "Cellar"):
            yield from _parts_of(folder.parent)
        elif folder.name == "shims":  # of a version manager such as pyenv, which has its own folder
            yield str(folder.parent)


def _parts_of(prefix: Path) -> Iterator[str]:
    home = Path(os.path.expanduser("~"))
    patterns: list[str] = [*_CODE]
    if prefix not in (home, home / ".local"):  # there, other programs keep the user's own data
        patterns += _DATA
    if (prefix / "Cellar").is_dir():
        patterns += _HOMEBREW
    for pattern in patterns:
        yield from glob.glob(os.path.join(glob.escape(str(prefix)), pattern))


def _started_by(tool: str) -> Iterator[str]:
    """A tool may be a script that starts the real one."""
    with suppress(OSError), open(tool, "rb") as file:
        if (text := file.read(_SCRIPT_BYTES)).startswith(b"#!"):
            for path in map(os.fsdecode, re.findall(rb"/[^\s\"'\0]+", text)):
                if os.path.isfile(path) and os.access(path, os.X_OK):
                    yield path
