"""Calls that an edit could turn into real harm. Unconfined, a source with one is not edited."""

import re

from gridsiege.base.language import _
from gridsiege.programs.confinement.policy import Confinement
from gridsiege.programs.languages import language_named
from gridsiege.programs.origin import Span
from gridsiege.programs.program import Program
from gridsiege.programs.syntax.code import Code
from gridsiege.programs.syntax.parts import Part

_WRITERS = re.compile(r"RandomAccessFile|FileChannel|O_(WRONLY|RDWR|CREAT|TRUNC)|creat")


def reason_not_to_edit(code: Code, program: Program, confinement: Confinement) -> str:
    """Empty if there is none. The system's refusals make every edit harmless where it has them."""
    hazard = unguarded_hazard(code, [edit.span for edit in program.adapting_edits], confinement)
    if not hazard:
        return ""
    text = _(
        "No edit was tried: line {line} uses “{name}”, which could start a process, reach the"
        " network or change a file, and here nothing would stop an edit from doing that."
    )
    return text.format(line=code.source.line_of(hazard.start), name=hazard.text[:40])


def unguarded_hazard(code: Code, left_out: list[Span], confinement: Confinement) -> Part | None:
    """The first place that could do harm which the confinement would not prevent."""
    if {"writes", "network"} <= set(confinement.protections):
        return None
    hazard = _hazard_in(code, left_out)
    if not hazard and "writes" not in confinement.protections:
        hazard = _write_in(code, left_out)
    return hazard


def _write_in(code: Code, left_out: list[Span]) -> Part | None:
    """The first place that could write a file other than one in the working folder."""
    uses = language_named(code.language).file_uses(code.source)
    spans = {use.span for use in uses if use.writes and not use.path} - set(left_out)
    found = (
        part for part in code.root.walk() if part.span in spans or _WRITERS.fullmatch(part.text)
    )
    return next(found, None)


def _hazard_in(code: Code, left_out: list[Span]) -> Part | None:
    """The first name that starts processes, uses the network or deletes files. What adapting
    leaves out, such as `system("pause")`, does not count."""
    language = language_named(code.language)
    for part in code.root.walk():
        is_kept = not any(start <= part.start and part.end <= end for start, end in left_out)
        if is_kept and language.is_hazard(code, part):
            return part
    return None
