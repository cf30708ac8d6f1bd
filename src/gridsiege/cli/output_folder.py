"""A folder that we write to, in which we replace only what we wrote and nobody has changed."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

from gridsiege.base.files import RECORD, as_bytes, numbered_names, write_whole


class OutputFolder:
    """Remembers the files that we wrote there, in a record with lines as sha256sum prints them."""

    def __init__(self, folder: Path, may_replace: bool) -> None:
        """Unless it may replace a file of an earlier run, it moves that into `earlier`."""
        self.folder, self._may_replace = folder, may_replace
        self.earlier: Path | None = None
        self._digests: dict[str, str] = {}
        self._used: set[str] = set()
        with suppress(OSError):
            lines = (folder / RECORD).read_text("utf-8", "replace").splitlines()
            # The record may have come with a handed-in folder, so it must not lead out of it.
            self._digests = {one[66:]: one[:64] for one in lines if Path(one[66:]).name == one[66:]}

    def is_free(self, name: str) -> bool:
        is_taken = name.casefold() in self._used
        return not is_taken and (not (self.folder / name).exists() or self._is_ours(name))

    def put(self, name: str, contents: Mapping[str, str | None]) -> list[Path]:
        """Files that differ in their suffix, under the first name that is free for all. With None,
        an earlier one is taken away."""
        stems = numbered_names(name)
        stem = next(one for one in stems if all(self.is_free(one + end) for end in contents))
        for suffix, content in contents.items():
            path = self.folder / (stem + suffix)
            self._used.add(path.name.casefold())
            digest = None if content is None else _digest(as_bytes(content))
            if self._is_ours(path.name) and self._digests[path.name] != digest:
                self._take_away(path.name, is_replaced=content is not None)
            if content is not None and digest:
                write_whole(path, content)
                self._digests[path.name] = digest
        self._write_record()
        return [self.folder / (stem + end) for end, text in contents.items() if text is not None]

    def clear_the_rest(self, suffixes: Iterable[str]) -> list[str]:
        """Take away the files of earlier runs. Gives those that stay, as someone changed them."""
        stale = [
            name
            for name in self._digests
            if name.endswith(tuple(suffixes)) and name.casefold() not in self._used
        ]
        for name in filter(self._is_ours, stale):
            self._take_away(name)
        self._write_record()
        return [name for name in stale if (self.folder / name).exists()]

    def _is_ours(self, name: str) -> bool:
        path = self.folder / name
        return path.is_file() and self._digests.get(name) == _digest(path.read_bytes())

    def _take_away(self, name: str, is_replaced: bool = False) -> None:
        path = self.folder / name
        if not self._may_replace:
            if not self.earlier:
                folders = (self.folder / f"earlier-{number}" for number in count(1))
                self.earlier = next(one for one in folders if not one.exists())
                self.earlier.mkdir()
            path.rename(self.earlier / name)
        elif not is_replaced:
            path.unlink()
        del self._digests[name]

    def _write_record(self) -> None:
        lines = (f"{digest}  {file}\n" for file, digest in self._digests.items())
        write_whole(self.folder / RECORD, "".join(lines))


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()
