"""Save a report under a name that the user chose, without losing what was there."""

import os
import shutil
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

from gridsiege.base.errors import InputError
from gridsiege.base.files import as_bytes, cache_folder, write_whole
from gridsiege.base.language import _
from gridsiege.cli import console


def save_as(file: str, content: str | bytes) -> None:
    """A file that is not as we last wrote it is first copied to a name beside it."""
    path, data = Path(os.path.realpath(file)), as_bytes(content)
    if path.is_file() and (old := path.read_bytes()) not in (data, b"") and not _is_ours(path, old):
        names = (path.with_stem(f"{path.stem}.kept-{number}") for number in count(1))
        shutil.copy2(path, kept := next(name for name in names if not os.path.lexists(name)))
        shown = Path(file).with_name(kept.name) if not os.path.islink(file) else kept
        text = _("{name} was not as gridsiege had written it, so it is kept as {kept}.")
        console.warn(text.format(name=file, kept=shown))
    write_whole(path, data)
    with suppress(OSError, RuntimeError, InputError):  # then the next run keeps a copy too many
        _record_of(path).parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(_record_of(path), sha256(data).digest())
    console.say_saved(file)


def _is_ours(path: Path, data: bytes) -> bool:
    with suppress(OSError, RuntimeError):
        return _record_of(path).read_bytes() == sha256(data).digest()
    return False


def _record_of(path: Path) -> Path:
    """In the cache, so that nothing of ours lies beside the user's files."""
    return cache_folder() / "written" / sha256(os.fsencode(path)).hexdigest()[:32]
