"""Files from the browser. Their names are shown or put into a zip, and never used as paths."""

import shutil
import zipfile
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import BinaryIO, NamedTuple

from gridsiege.base.errors import InputError
from gridsiege.base.language import _
from gridsiege.course.roster import Student, read_roster
from gridsiege.programs.languages import REGISTRY
from gridsiege.programs.loading import DOCUMENTS, load
from gridsiege.programs.source import Source

MOST_MEGABYTES, MOST_FILES = 200, 10_000
SOURCE_SUFFIXES = tuple(suffix for one in REGISTRY.values() for suffix in one.suffixes)
ROSTER_SUFFIXES = ".xlsx", ".csv", ".tsv", ".txt"


class Upload(NamedTuple):
    """One file of a form."""

    name: str
    """With its folders, if it came in one. An empty folder's ends in a slash."""
    content: BinaryIO

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    def save(self, path: Path) -> Path:
        with path.open("wb") as file:
            shutil.copyfileobj(self.content, file)
        return path


def too_large() -> str:
    text = _(
        "That is more than {megabytes} MB or {files:,} files. Leave out what is no source, or"
        " grade it in parts."
    )
    return text.format(megabytes=MOST_MEGABYTES, files=MOST_FILES)


def source_in(upload: Upload) -> Source:
    """The program in a file, read as `check` would read it."""
    if upload.suffix not in (*SOURCE_SUFFIXES, *DOCUMENTS):
        cause = _("expected a .java, .cpp, .c or .py file; any other text can be pasted")
        raise InputError(cause, file=upload.name)
    with TemporaryDirectory() as folder:
        try:
            return load(upload.save(Path(folder, f"source{upload.suffix}")))
        except InputError as error:
            raise InputError(error.cause, error.line, upload.name) from None


def roster_in(upload: Upload, folder: Path) -> list[Student]:
    if upload.suffix not in ROSTER_SUFFIXES:
        raise InputError(_("expected a roster saved as .xlsx or CSV"), file=upload.name)
    try:
        return read_roster(str(upload.save(folder / "roster")))
    except InputError as error:
        raise InputError(error.cause, error.line, upload.name) from None


def as_one_zip(uploads: Sequence[Upload], path: Path) -> str:
    """Writes the zip, and gives the name that the user knows it by. A folder is packed, so that
    the names in it go through the one unpacker, which makes them safe."""
    first = uploads[0]
    if len(uploads) == 1 and first.suffix == ".zip":
        first.save(path)
        return first.name
    top = first.name.partition("/")[0] + "/"
    top = top if all(one.name.startswith(top) for one in uploads) else ""
    with zipfile.ZipFile(path, "w") as archive:
        for upload in uploads:
            if name := upload.name.removeprefix(top):
                with archive.open(name, "w") as member:
                    shutil.copyfileobj(upload.content, member)
    return top.removesuffix("/")
