"""Precompiled headers, kept between runs: reading them is most of what a C++ build does."""

import hashlib
import os
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from gridsiege.base.files import cache_folder
from gridsiege.programs.program import Workshop

WORTH_PRECOMPILING = "bits/stdc++.h", "iostream"

_UNUSED_SECONDS = 30 * 24 * 3600
_making = threading.Lock()


def precompiled(header: str, compiler: Sequence[str], shop: Workshop) -> Path | None:
    """A file for GCC's -include, or None. `compiler` is the command with its options."""
    with suppress(OSError, RuntimeError), _making:
        if (root := _private_folder()) is None:
            return None
        # GCC notices other options, but not that it or its headers were upgraded.
        installed = os.stat(compiler[0])
        identity = header, compiler, installed.st_ctime_ns, installed.st_size
        entry = root / hashlib.sha256(repr(identity).encode()).hexdigest()[:24]
        if entry.exists() and not _is_current(entry):
            discard(entry / "first.h")
        if not entry.exists():
            _make(entry, header, compiler, shop)
        os.utime(entry)
        return entry / "first.h"
    return None


def discard(header: Path) -> None:
    shutil.rmtree(header.parent, ignore_errors=True)


def _private_folder() -> Path | None:
    """Whoever can write there could put code into every program that is built."""
    if sys.platform == "win32":
        return None  # MinGW crashes on large precompiled headers
    root = cache_folder()
    root.mkdir(mode=0o700, parents=True, exist_ok=True)
    found = root.lstat()
    return root.absolute() if found.st_uid == os.getuid() and not found.st_mode & 0o022 else None


def _is_current(entry: Path) -> bool:
    with suppress(OSError):
        made = (entry / "first.h.gch").stat().st_mtime
        words = (entry / "first.d").read_text(errors="replace").split()
        return all(os.stat(word).st_ctime <= made for word in words if word.startswith("/"))
    return False


def _make(entry: Path, header: str, compiler: Sequence[str], shop: Workshop) -> None:
    """In a folder that gets its name only when whole."""
    for old in entry.parent.iterdir():
        if time.time() - old.stat().st_mtime > _UNUSED_SECONDS:
            shutil.rmtree(old, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=entry.parent) as partial:
        folder = Path(partial, "entry")
        folder.mkdir()
        there = Workshop(shop.supervisor, folder, shop.site, shop.megabytes)
        there.write("first.h", f"#include <{header}>\n")
        outputs = "-MD", "-MF", "first.d", "-o", "first.h.gch"
        if there.compile([*compiler, "-x", "c++-header", "first.h", *outputs]) is None:
            folder.rename(entry)
