"""The results as JSON. docs/api.md promises these keys."""

import json

from gridsiege.check.result import Person, Report, Result
from gridsiege.reports.grades import grades
from gridsiege.spec.problem import Problem

_MOST_OUTPUT = 1 << 16


def as_json(named: Problem | None, report: Report) -> str:
    results = report.results
    names = {named.name} if named else {result.problem.name for result in results}
    return json.dumps(
        {
            "game": names.pop() if len(names) == 1 else None,
            "confinement": report.confinement,
            "results": [_result(result) for result in results if result.verdict],
            "skipped": [
                {
                    "program": one.program,
                    "reason": one.kind,
                    "candidates": one.candidates,
                    "person": _name_of(one.person),
                }
                for one in report.skipped
            ],
            "people": [
                {
                    "name": one.person.name,
                    "id": one.person.id or None,
                    "status": one.status,
                    "score": one.score,
                    "note": one.note,
                }
                for one in grades(report)
            ],
        }
    )


def _name_of(person: Person | None) -> str | None:
    return person.name if person and person.is_known else None


def _result(result: Result) -> dict[str, object]:
    failure, fixes = result.failure, result.repair.fixes if result.repair else ()
    found = result.situation
    return {
        "program": result.program,
        "person": _name_of(result.person),
        "problem": result.problem.name,
        "verdict": result.verdict,
        "warnings": result.warnings,
        "cases_run": result.cases_run,
        "cut_short": sorted(result.cut_short),
        "seed": result.seed,
        "counterexample": failure
        and {
            "input": failure.question.text,
            "expected": failure.question.expected,
            "got": (result.as_judged or failure.run).output[:_MOST_OUTPUT],
        },
        "mistakes": [mistake.id for mistake in result.mistakes],
        "situation": found
        and {
            "id": found.situation.id,
            "with": found.counts.having,
            "without": found.counts.lacking,
        },
        "nearest_passing": result.nearest
        and {"input": result.nearest.text, "expected": result.nearest.expected},
        "fix": {
            "diff": fixes[0].proposal.diff,
            "lines": fixes[0].proposal.lines,
            "cases_passed": fixes[0].cases_passed,
            "by": fixes[0].by,
            "is_slow": fixes[0].slowness is not None,
        }
        if fixes
        else None,
        "suspects": result.suspects,
        "refused": result.attempts,
    }
