"""The pages that a report is handed out as: one of the whole, and one for each person."""

import re
from collections.abc import Iterator

from gridsiege.base.language import _
from gridsiege.check.result import UNCLEAR, Person, Report
from gridsiege.reports import classroom, lessons, program
from gridsiege.reports.blocks import Block, Items
from gridsiege.reports.grades import grades


def report_page(report: Report, title: str = "") -> str:
    from gridsiege.reports import page  # slow to import, and most checks make no page

    results = report.results
    if not results:
        return page.render(title, [Items([one.sentence for one in report.skipped])])
    problem, has_many = results[0].problem, classroom.has_many_problems(results)
    title = title or ("gridsiege" if has_many else _(problem.title))
    ending: list[Block] = [*classroom.skipped_files(report.skipped)]
    ending += [] if has_many else lessons.rules_in_brief(problem)
    if len(results) == 1 and len(report.people) < 2:
        return page.render(title, [*program.report(results[0], with_source=True), *ending])
    sections = [
        (f"{one.program}: {program.verdict_text(one)}", program.report(one, with_source=True)[1:])
        for one in results
    ]
    return page.render(title, [*classroom.overview(report), *ending], sections)


def students_pages(report: Report) -> Iterator[tuple[str, str]]:
    """A name fit for a file, and a page with that person's own files and nothing of another's."""
    for grade in grades(report):
        results = tuple(one for one in report.results if one.person == grade.person)
        if results or grade.skipped:
            own = Report(results, tuple(grade.skipped))
            yield _page_name(grade.person), report_page(own, title=grade.person.name)


def _page_name(person: Person) -> str:
    """A page that could be either of two students' must not pass for one's own."""
    return file_name(person.name.replace(UNCLEAR, _("unclear")).removesuffix(")"))


def file_name(text: str) -> str:
    return re.sub(r"[^\w.+-]+", "_", text)[-70:].lstrip(".-") or "_"
