"""The sources among the files, folders and zips that were named, and all else that is there."""

import glob
import os
import sys
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from gridsiege.base.errors import InputError, reason_for
from gridsiege.base.files import RECORD
from gridsiege.base.language import _
from gridsiege.check.result import SkipKind, Skipped
from gridsiege.course.archives import IS_A_LINK, MOST_MEGABYTES, Allowance, unpack
from gridsiege.problems import OWN_SUFFIX, is_part_of_folder
from gridsiege.programs.loading import DOCUMENTS, most_bytes, too_large
from gridsiege.programs.scratch import remove_tree
from gridsiege.programs.source import language_of

_NOT_STUDENTS_WORK = {"node_modules", "__pycache__", "venv", "site-packages", "__MACOSX"}
_OTHER_LANGUAGES = {".kt", ".js", ".ts", ".go", ".rs", ".cs", ".swift", ".rb", ".scala", ".dart"}
_OTHER_ARCHIVES = {".7z", ".rar", ".egg", ".alz", ".tar", ".gz", ".tgz"}
ARCHIVES = {".zip", *_OTHER_ARCHIVES}
_PARTS_OF_A_NAMED_FILE = 4
_WHOLE = (MOST_MEGABYTES << 20) + 1


class Entry(NamedTuple):
    """A file that was named or found."""

    path: Path
    """Where it can be read."""
    name: str
    """What the user knows it as. A zip counts as a folder."""
    parts: tuple[str, ...]
    """Its path, from the folder that was named."""
    is_named: bool = False
    """It was not merely found in a folder."""
    is_folder: bool = False
    """It is no file, but a folder or zip that has none to give."""


@dataclass
class Collection:
    """Everything under the paths that were named, sorted by what can be done with it."""

    new_folder: Callable[[], Path]
    any_language: bool
    left_out: frozenset[Path] = frozenset()
    """The resolved files of the problem folders being graded, which may lie among the others."""
    entries: dict[Path, Entry] = field(default_factory=dict)
    """The sources."""
    skipped: dict[Entry, Skipped] = field(default_factory=dict)
    others: list[Entry] = field(default_factory=list)
    """Files that are no source, and empty folders."""
    has_folders: bool = False
    """A folder or a zip was named, so there may be files that the user has never seen."""

    def add(self, words: Sequence[str]) -> None:
        paths = [match for word in words for match in _expanded(Path(word))]
        for path in paths:
            absolute = Path(os.path.abspath(path))
            if path.is_dir():
                self.has_folders = True
                self._add_folder(Entry(path, str(path), composed([absolute.name])))
            elif not path.exists():
                raise InputError(_("there is no such file or folder"), file=str(path))
            elif not path.is_file():
                raise InputError(_("this is not an ordinary file"), file=str(path))
            else:
                is_zip = path.suffix.lower() == ".zip"
                self.has_folders |= is_zip
                parts = composed(absolute.parts[-1 if is_zip else -_PARTS_OF_A_NAMED_FILE :])
                entry = Entry(path, str(path), parts, is_named=not is_zip)
                (self._add_alone if len(paths) == 1 else self._add_one_of_several)(entry)

    def add_copy(self, path: Path, name: str) -> None:
        """Add an uploaded source or zip, of which only the name that came with it is known."""
        self.has_folders = path.suffix == ".zip"
        self._add_alone(Entry(path, name, composed([name]), is_named=not self.has_folders))

    def _add_alone(self, entry: Entry) -> None:
        """Add the only path that was named. What would be skipped among many is an error here."""
        if entry.path.suffix.lower() in DOCUMENTS:
            self._add_source(entry)
        else:
            self._add_file(entry)
        if self.entries or (not entry.is_named and len(self.skipped) != 1):
            return
        cause = _("expected a .java, .cpp, .c or .py file; for another language use --command")
        for one in self.skipped.values():
            if one.kind != "not-a-source" or not entry.is_named:
                raise InputError(one.reason, file=one.program)
        raise InputError(cause, file=entry.name)

    def _add_folder(self, folder: Entry) -> None:
        for path, fault in _walk(folder.path):
            if not fault and path.resolve() in self.left_out:
                continue
            below = composed(path.relative_to(folder.path).parts)
            entry = Entry(path, str(path), (*folder.parts, *below), is_folder=os.path.isdir(path))
            if fault:
                self._skip(entry, "not-a-source", fault)
            elif entry.is_folder:
                self.others.append(entry)
            else:
                self._add_file(entry)

    def _add_one_of_several(self, entry: Entry) -> None:
        """A wildcard may have found a link, which could lead to any file of the user's."""
        if entry.path.is_symlink():
            self._skip(entry, "not-a-source", _(IS_A_LINK))
        else:
            self._add_file(entry)

    def _add_file(self, entry: Entry, allowance: Allowance | None = None, depth: int = 0) -> None:
        suffix = entry.path.suffix.lower()
        if suffix == ".zip":
            self._add_zip(entry, allowance or Allowance(), depth + 1)
        elif entry.path.name.lower().endswith(OWN_SUFFIX):
            reason = _("it is a problem file, which runs only when it is named as the problem")
            self._skip(entry, "not-a-source", reason)
        elif self._is_source(entry.path) and not entry.is_named and is_part_of_folder(entry.path):
            self._skip(entry, "not-a-source", _("it is one of a problem folder's own files"))
        elif self._is_source(entry.path):
            self._add_source(entry)
        elif suffix in _OTHER_LANGUAGES:
            self._skip(entry, "not-a-source", _("another language; use --command for it"))
        elif suffix in _OTHER_ARCHIVES:
            reason = _("only zips are opened; unpack this first")
            self._skip(entry._replace(is_folder=True), "bad-archive", reason)
        else:
            self.others.append(entry)

    def _add_source(self, entry: Entry) -> None:
        if not self.any_language and (reason := too_large(entry.path)):
            self._skip(entry, "too-large", reason)
        elif entry.is_named or entry.path.resolve() not in self.entries:
            self.entries[entry.path.resolve()] = entry

    def _add_zip(self, archive: Entry, allowance: Allowance, depth: int) -> None:
        archive, left = archive._replace(is_folder=True), replace(allowance)
        try:
            members = unpack(archive.path, folder := self.new_folder(), self._wanted, left, depth)
        except InputError as error:
            remove_tree(folder)  # so one student's zip uses up nothing of the others' allowance
            return self._skip(archive, "bad-archive", error.cause)
        allowance.entries, allowance.size = left.entries, left.size
        members = [one for one in members if one.fault or not any(map(_is_ignored, one.parts))]
        filled = {one.parts[:end] for one in members for end in range(len(one.parts))}
        self.others += [] if filled else [archive]
        for member in members:
            below = composed(member.parts)
            name, parts = str(Path(archive.name, *below)), (*archive.parts, *below)
            entry = Entry(member.path, name, parts, is_folder=member.is_folder)
            if member.fault:
                self._skip(entry, "bad-archive", member.fault)
            elif not member.is_folder and below:
                self._add_file(entry, allowance, depth)
            elif member.parts not in filled:
                self.others.append(entry)

    def _wanted(self, path: Path) -> int:
        """How many bytes of a zipped file to unpack. One too many shows that it is too large."""
        if any(map(_is_ignored, path.parts)):
            return 0
        if self.any_language or path.suffix.lower() == ".zip":
            return _WHOLE
        return most_bytes(path) + 1 if self._is_source(path) else 0

    def _skip(self, entry: Entry, kind: SkipKind, reason: str) -> None:
        self.skipped[entry] = Skipped(entry.name, kind, reason)

    def _is_source(self, path: Path) -> bool:
        return self.any_language or bool(language_of(path)) or path.suffix.lower() == ".ipynb"


def composed(parts: Sequence[str]) -> tuple[str, ...]:
    """Join the separate jamo in which macOS may keep Korean names."""
    return tuple(unicodedata.normalize("NFC", part) for part in parts)


def _expanded(path: Path) -> list[Path]:
    """Windows' shells leave wildcards to the program, and turn '.\\a b\\' into `.\\a b"`."""
    if sys.platform == "win32":
        path = Path(str(path).removesuffix('"'))
    matches = [] if path.exists() else sorted(glob.glob(str(path), recursive=True))
    return list(map(Path, matches)) or [path]


def _is_ignored(name: str) -> bool:
    return name.startswith(".") or name in _NOT_STUDENTS_WORK


def _walk(top: Path) -> Iterator[tuple[Path, str]]:
    """The files and the empty folders, each with the reason why it cannot be read, if any."""
    unreadable: list[OSError] = []
    for parent, folders, files in os.walk(top, onerror=unreadable.append):
        folders[:] = sorted(name for name in folders if not _is_ignored(name))
        paths = [Path(parent, name) for name in (*sorted(files), *folders) if not _is_ignored(name)]
        if not paths and parent != str(top):
            yield Path(parent), ""
        for path in paths:
            if path.is_symlink():
                yield path, _(IS_A_LINK)
            elif path.is_file() and (RECORD not in files or language_of(path)):  # not our notes
                yield path, ""
    for error in unreadable:
        yield Path(error.filename), reason_for(error)
