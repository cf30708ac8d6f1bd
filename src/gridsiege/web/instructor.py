"""An instructor's check: from the uploaded files to a request, and from its report to downloads."""

import io
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gridsiege.base.errors import InputError
from gridsiege.base.files import as_bytes, numbered_names
from gridsiege.base.language import _
from gridsiege.check.result import Report
from gridsiege.course.sorting import Selection
from gridsiege.reports import handouts, sheet
from gridsiege.service.request import Request
from gridsiege.spec.problem import Problem
from gridsiege.web.uploads import Upload, as_one_zip, roster_in

FIX_SECONDS = 10
"""For each failing program. Most fixes that are found at all are found by then."""


class Homework(NamedTuple):
    """What an instructor has dropped and chosen."""

    files: Sequence[Upload]
    roster: Upload | None
    problem: Problem | None
    takes_all: bool
    hides_spoilers: bool
    wants_fixes: bool
    is_unconfined: bool

    def request_in(self, folder: Path) -> Request:
        if not self.files:
            raise InputError(_("Choose a zip or a folder first."))
        roster = roster_in(self.roster, folder) if self.roster else ()
        name = as_one_zip(self.files, path := folder / "handed-in.zip")
        return Request(
            [str(path)],
            Selection(self.problem, takes_all=self.takes_all),
            roster,
            self.is_unconfined,
            known_as=name,
            spoilers=not self.hides_spoilers,
            fix_seconds=FIX_SECONDS if self.wants_fixes else 0,
            wants_details=True,
        )


def in_the_pages_words(report: Report) -> Report:
    """The reason for a file with no hint names an option of the command. Students read it too."""
    reason = _("its name does not tell its problem")
    skipped = (
        one._replace(reason=reason) if one.kind == "no-hint" else one for one in report.skipped
    )
    return replace(report, skipped=tuple(skipped))


def _students_pages(report: Report) -> bytes:
    packed, taken = io.BytesIO(), set()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, page in handouts.students_pages(report):
            # Two names may come to one file name, and Windows ignores case.
            stem = next(one for one in numbered_names(name) if one.casefold() not in taken)
            taken.add(stem.casefold())
            archive.writestr(f"{stem}.html", as_bytes(page))
    return packed.getvalue()


DOWNLOADS: dict[str, Callable[[Report], bytes]] = {
    "grades.csv": sheet.as_csv,
    "students.zip": _students_pages,
    "class.html": lambda report: as_bytes(handouts.report_page(report)),
}
