"""The report on many programs: a row to each, or people by problems."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from gridsiege.base import language
from gridsiege.base.language import _
from gridsiege.base.text import shorten
from gridsiege.check.result import Report, Result, Skipped
from gridsiege.reports.blocks import (
    Block,
    Entry,
    Heading,
    Hidden,
    Items,
    Paragraph,
    Scoreboard,
    Standing,
    Table,
)
from gridsiege.reports.fix import label_of, lines_in_words
from gridsiege.reports.grades import grades, problems_of
from gridsiege.reports.program import tone_of, verdict_text
from gridsiege.spec.derived import on_one_line
from gridsiege.spec.problem import Problem


def overview(report: Report) -> Iterator[Block]:
    """An entry links to the section with its result's number."""
    results = report.results
    yield from people(report)
    yield programs(results)
    verdicts = Counter(map(verdict_text, results)).most_common()
    yield Paragraph(", ".join(f"{verdict}: {count}" for verdict, count in verdicts))
    if counts := Counter(mistake for result in results for mistake in result.mistakes):
        yield Heading(_("Mistakes to teach again"))
        yield Table(
            (_("Mistake"), _("Programs"), _("What goes wrong")),
            [
                (mistake.label, str(count), re.split(r"(?<=\.) ", _(mistake.advice))[0])
                for mistake, count in counts.most_common()
            ],
        )
    yield from _by_situation(results)


def programs(results: Sequence[Result], unchecked: str = "") -> Table:
    """A row to each. `unchecked` replaces the usual words for one that has no verdict."""
    has_many = has_many_problems(results)
    rows: list[list[str | Entry]] = []
    for number, result in enumerate(results):
        name, verdict, cause, smallest = row_of(result)
        verdict = verdict if result.verdict or not unchecked else unchecked
        problem = [_short_name(result.problem)] * has_many
        named, judged = Entry(name, link=number), Entry(verdict, tone_of(result))
        rows.append([named, *problem, judged, cause, shorten(smallest, 48)])
    name, *rest = headers()
    return Table([name, *[_("Problem")] * has_many, *rest], rows)


def _short_name(problem: Problem) -> str:
    """Short names are English, so another language has the title."""
    return problem.name if language.current() == "en" else _(problem.title)


def _by_situation(results: Sequence[Result]) -> Iterator[Block]:
    """The largest group first."""
    groups, has_many = defaultdict(list), has_many_problems(results)
    for result in results:
        if result.situation:
            problem = [_short_name(result.problem)] * has_many
            groups[(*problem, _(result.situation.situation.text))].append(result.program)
    if groups:
        yield Heading(_("Programs by the situation that they fail in"))
        problem = [_("Problem")] * has_many
        ordered = sorted(groups.items(), key=lambda group: -len(group[1]))
        yield Table(
            (*problem, _("Situation"), _("Programs"), _("Which")),
            [(*key, str(len(names)), ", ".join(names)) for key, names in ordered],
        )


def skipped_files(skipped: Sequence[Skipped], most: int | None = None) -> Iterator[Block]:
    """`most` is for each reason."""
    by_reason = defaultdict(list)
    for one in skipped:
        by_reason[one.reason].append(one.program)
    for reason, names in sorted(by_reason.items(), key=lambda item: len(item[1])):
        label = _("Skipped ({count}): {reason}").format(count=len(names), reason=reason)
        if most and len(names) > most:
            more = _("and {count} more, which --html and --json name")
            names = [*names[:most], more.format(count=len(names) - most)]
        yield Hidden(label, [Items(names)])


def has_many_problems(results: Sequence[Result]) -> bool:
    return any(result.problem is not results[0].problem for result in results)


def problem_names(results: Sequence[Result]) -> list[str]:
    return [str(one.judge.number or one.name) for one in problems_of(results)]


def people(report: Report) -> Iterator[Block]:
    """Left out where it would only repeat the table of programs."""
    graded, results = grades(report), report.results
    has_more_to_say = len(graded) != len(results) or any(
        one.person.id or one.person.remark or one.status in ("absent", "not-judged")
        for one in graded
    )
    if len(graded) < 2 or not (has_many_problems(results) or has_more_to_say):
        return
    problems = problem_names(results)
    standings = []
    for grade in graded:
        score = "-" if grade.score is None else f"{grade.score}/{len(problems)}"
        entries = grade.entries
        if grade.score is None and not any(entries):
            entries = [Entry(_("not judged"))] * len(entries)
        standings.append(Standing(grade.person.name, score, entries))
    yield Scoreboard(problems, standings, [_(one.title) for one in problems_of(results)])
    if notes := [f"{grade.person.name}: {grade.note}" for grade in graded if grade.note]:
        yield from (Heading(_("Read before you grade")), Items(notes))


def headers() -> tuple[str, ...]:
    return _("Program"), _("Verdict"), _("Cause"), _("Smallest input")


def row_of(result: Result) -> tuple[str, str, str, str]:
    causes = [_cause(result)]
    if result.repair and result.repair.fixes:
        causes = causes if result.diagnosis or result.situation else []
        causes.append(label_of(result.repair.fixes[0]))
    if result.attempts:
        causes.append(_("it tried something that is refused"))
    if result.fault:
        causes.append(_("gridsiege itself failed"))
    if result.cut_short:
        causes.append(_("got only part of the inputs"))
    if "submission" in result.warnings and result.failure:  # it must not pass for the cause
        causes.append(_("apart from that, the judge would refuse the file"))
    elif "submission" in result.warnings:
        causes.append(_("the judge would refuse it"))
    smallest = on_one_line(result.failure.question.text) if result.failure else ""
    return result.program, verdict_text(result), "; ".join(filter(None, causes)), smallest


def _cause(result: Result) -> str:
    failure = result.failure
    if result.diagnosis:
        explanations = result.diagnosis.explanations
        return _(" or ").join(" + ".join(m.label for m in one.mistakes) for one in explanations)
    if result.other_problem:
        return _("another problem?")
    if result.situation:
        return _("fails when {situation}").format(situation=_(result.situation.situation.text))
    if result.crash and result.crash.line:
        return lines_in_words([result.crash.line])
    if result.form and result.form.count_line:
        return _("another input format")
    if failure and failure.verdict == "wrong-answer" and failure.is_silent:
        return _("prints no answer")
    if result.fails_only_when_empty:
        return _("only the empty board")
    return _("no known mistake") if result.sought_a_cause else ""
