"""The scratch folders that programs work in: where they lie, how full they are, and clearing up."""

import os
import shutil
import stat
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

_BLOCK_BYTES = 4096
"""What even an empty file is counted as, so that their number is capped too."""


def scratch_parent() -> str:
    """MinGW fails under a path with Korean letters, which a Windows user's own often has."""
    usual = tempfile.gettempdir()
    if sys.platform == "win32" and not usual.isascii():
        return os.environ.get("PROGRAMDATA", usual)  # every user may make a folder there
    return usual


def is_overfull(folder: Path, megabytes: int, pids: Iterable[int] = ()) -> bool:
    """Files that these processes have removed, and still hold open, count as well."""
    room = (megabytes << 20) - sum(_removed_files(pids).values())
    pending = [str(folder)]
    while pending and room >= 0:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    # On Windows the listing's own size is out of date while a file is open.
                    room -= max(os.lstat(entry).st_size, _BLOCK_BYTES)
                    pending += [entry.path] * entry.is_dir(follow_symlinks=False)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            # It is hiding its files. Windows says the same of one that is being deleted.
            return sys.platform != "win32"
    return room < 0


def _removed_files(pids: Iterable[int]) -> dict[int, int]:
    sizes = {}
    for pid in pids if sys.platform == "linux" else ():
        with suppress(OSError), os.scandir(f"/proc/{pid}/fd") as descriptors:
            for status in map(os.stat, descriptors):
                if status.st_nlink == 0:
                    sizes[status.st_ino] = status.st_size
    return sizes


def clear(folder: Path, keeping: Collection[str]) -> None:
    """Take out all that a run has left, but the files with these names."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                remove_tree(Path(entry))
            elif entry.name not in keeping:
                with suppress(OSError):
                    os.unlink(entry)


def _remove_read_only(_function: object, path: str, _error: object) -> None:
    """Windows keeps a file that is read-only, as a JVM's class archive is."""
    with suppress(OSError):
        if sys.platform == "win32" and stat.S_ISREG(os.lstat(path).st_mode):
            os.chmod(path, stat.S_IWRITE)
            os.unlink(path)


def remove_tree(folder: Path) -> None:
    with suppress(RecursionError):
        shutil.rmtree(folder, onerror=_remove_read_only)
    if sys.platform != "win32" and folder.exists():  # too deep, or made unreadable
        script = 'chmod -R u+rwx "$0"; rm -rf "$0"'
        subprocess.run(["/bin/sh", "-c", script, folder], capture_output=True, check=False)
