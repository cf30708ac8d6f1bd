"""Write a file whole or not at all."""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from gridsiege.base.errors import InputError, reason_for
from gridsiege.base.language import _

RECORD = ".gridsiege-written"
"""In a folder of our notes, the list of those that we wrote."""


def cache_folder() -> Path:
    """Nothing in it is needed: to lose it costs time, or a spare copy of a file."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "gridsiege"


def files_beside(path: Path) -> list[Path]:
    """The others in its folder, without links, which could lead anywhere."""
    with suppress(OSError):
        return sorted(one for one in path.parent.iterdir() if one != path and not one.is_symlink())
    return []


def numbered_names(name: str) -> Iterator[str]:
    """The name, then name-2, name-3 and so on, for a caller to take the first that is free."""
    return (name + (f"-{number}" if number > 1 else "") for number in count(1))


def as_bytes(content: str | bytes) -> bytes:
    return content.encode(errors="backslashreplace") if isinstance(content, str) else content


def write_whole(path: Path, content: str | bytes) -> None:
    """A file that is there keeps its mode."""
    partial = path.with_name(f".gridsiege-{os.urandom(8).hex()}.partial")  # threads may write too
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_file():
            partial.touch(0o600)  # private until it has that mode
        partial.write_bytes(as_bytes(content))
        if path.is_file():
            partial.chmod(stat.S_IMODE(path.stat().st_mode))
        os.replace(partial, path)
    except OSError as error:
        raise _unwritable(path, error) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def write_new(path: Path, content: str | bytes) -> None:
    """Never over anything that is there, even if it has only just appeared. Makes no folder."""
    try:
        path.touch(exist_ok=False)
    except OSError as error:
        if os.path.lexists(path):
            raise InputError(_("exists already, so nothing was written"), file=str(path)) from None
        if isinstance(error, FileNotFoundError | NotADirectoryError):
            raise InputError(_("there is no such folder"), file=str(path.parent)) from None
        raise _unwritable(path, error) from None
    try:
        write_whole(path, content)
    except BaseException:
        path.unlink()
        raise


def check_target(path: Path, *suffixes: str) -> None:
    """`--html Main.java`, with the page's name forgotten, must not cost anyone their program."""
    if path.is_dir() or (path.exists() and path.suffix.lower() not in suffixes):
        cause = _("exists and is not a {suffix} file, so it is not overwritten")
        raise InputError(cause.format(suffix=suffixes[0]), file=str(path))
    try:  # find out now, not after a long run, that it is open in Excel
        with suppress(FileNotFoundError):
            path.open("r+b").close()
    except OSError as error:
        raise InputError(reason_for(error), file=str(path)) from None
    check_folder(path.parent)


def check_folder(path: Path) -> None:
    """Whether files can be written there, once it has been made."""
    from tempfile import TemporaryFile

    existing = next(one for one in (path, *path.absolute().parents) if one.exists())
    if not existing.is_dir():
        raise InputError(_("exists and is not a folder"), file=str(existing))
    try:
        TemporaryFile(dir=existing).close()
    except OSError as error:
        raise _unwritable(path, error) from None


def _unwritable(path: Path, error: OSError) -> InputError:
    cause = _("cannot be written ({reason})").format(reason=reason_for(error))
    return InputError(cause, file=str(path))
