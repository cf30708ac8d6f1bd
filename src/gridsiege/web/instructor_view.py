"""An instructor's check as the parts of the page: the table as it fills, and one program."""

from collections.abc import Iterator

from gridsiege.base.language import _
from gridsiege.check.result import Report, Result
from gridsiege.reports import classroom, program
from gridsiege.reports.blocks import Block, Entry, Heading, Paragraph, Scoreboard
from gridsiege.service.confining import CannotConfine
from gridsiege.web.instructor import in_the_pages_words
from gridsiege.web.jobs import Findings
from gridsiege.web.views import View, html_of, notices, sentence_for

_MOST_SKIPPED_SHOWN = 500


def view_of(findings: Findings) -> View:
    if isinstance(findings.error, CannotConfine):
        return View({}, {"needsTrust": True})
    report = in_the_pages_words(findings.report)
    if findings.is_running:
        table = _so_far(report)
    else:
        table = classroom.overview(report) if report.results else iter(())
    parts = {
        "remarks": html_of([*_remarks(findings), *notices(findings)]),
        "table": html_of(table),
        "skipped": html_of(classroom.skipped_files(report.skipped, _MOST_SKIPPED_SHOWN)),
    }
    return View(parts, {"hasGrades": bool(report.results) and not findings.is_running})


def one_program(result: Result) -> str:
    return html_of(program.report(result, with_source=True))


def _remarks(findings: Findings) -> Iterator[Block]:
    report = findings.report
    if findings.error:
        yield Heading(sentence_for(findings.error), "bad")
    elif report.was_cancelled:
        yield Heading(_("It was stopped. Those who were not checked have no score."), "warned")
    elif not (findings.is_running or report.results):
        yield Heading(_("No solution of a problem here was found."), "warned")
    if not findings.is_running and any(one.kind == "no-hint" for one in report.skipped):
        text = _(
            "Some files were not judged, as their names do not tell their problem. To judge them"
            " too, tick “Run every source” and grade again."
        )
        yield Paragraph(text)
    lacking = (one.build_message for one in report.results if one.lacks_toolchain)
    yield from map(Paragraph, dict.fromkeys(lacking))


def _so_far(report: Report) -> Iterator[Block]:
    """The tables alone, since notes and counts would speak of programs that still wait."""

    def waiting(entry: Entry) -> Entry:
        result = None if entry.link is None else report.results[entry.link]
        return Entry(_("waiting")) if result and not (result.verdict or result.fault) else entry

    for block in classroom.people(report):
        if isinstance(block, Scoreboard):
            standings = [
                one._replace(results=[entry and waiting(entry) for entry in one.results])
                for one in block.standings
            ]
            yield block._replace(standings=standings)
    if report.results:
        yield classroom.programs(report.results, unchecked=_("waiting"))
