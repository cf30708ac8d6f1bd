"""Learn from a few small inputs how a program reads and prints, to find its answers."""

from typing import NamedTuple

from gridsiege.check.answers import NUMBER_READERS, WORD_READERS
from gridsiege.check.corpus import Question
from gridsiege.check.tester import Tester
from gridsiege.check.trial import Form, judge
from gridsiege.programs.runner import Run


class _Fit(NamedTuple):
    """How the probes went, when given and read in one form."""

    form: Form
    runs: list[tuple[Question, Run, bool]]
    """Each with whether it was final."""
    right: int
    finished: int


def probe(tester: Tester) -> None:
    """Sets the tester's form, and logs the runs that were made in it."""
    probes = tester.corpus.probes
    best = judges = _fit(tester, tester.form)
    # Only a declared format says whether an input begins with a number of cases.
    if judges.right <= len(probes) // 2 and not tester.problem.folder:
        has_count = tester.problem.judge.cases > 1
        other = _fit(tester, tester.form._replace(count_line="missing" if has_count else "extra"))
        is_better = other.right >= max(_convincing(probes), judges.right + 2)
        if is_better or (other.finished == len(probes) and not judges.finished):
            best = other
    tester.form = best.form
    for question, run, is_final in best.runs:
        tester.record(tester.judged(question, run, is_final))


def _convincing(probes: list[Question]) -> int:
    """How many right answers are no luck. With few possible answers, only all of them."""
    return len(probes) // 2 if len({one.answers for one in probes}) == len(probes) else len(probes)


def _fit(tester: Tester, form: Form) -> _Fit:
    probes, runs = tester.corpus.probes, []
    for number, question in enumerate(probes):
        text, limits, is_final = form.text_of(question), tester.limits, False
        run = tester.run(text, limits.quick(question), fresh=False)
        if run.breach == "time" and not form.count_line:
            run, is_final = tester.run(text, limits.final(question), fresh=True), True
        elif number == 1 and not run.is_fresh and not run.breach:
            # The shortcut is kept only if, once used, it still does what a fresh process does.
            hosted, run, is_final = run, tester.run(text, limits.final(question), True), True
            if run.breach:
                run, is_final = hosted, False
            elif (run.status, run.output) != (hosted.status, hosted.output):
                tester.give_up_host()
        runs.append((question, run, is_final))
        if run.breach:
            break  # the others would only take as long
        if run.status == 0 and not (is_final and tester.program.host and number == 1):
            tester.expect_seconds(run.cpu_seconds if number or is_final else 0)
    finished = [(question, run) for question, run, _is_final in runs if not run.status]
    finished = [(question, run) for question, run in finished if not run.breach]
    readers = NUMBER_READERS if tester.corpus.answers_are_numbers else WORD_READERS
    right = {
        reader: sum(judge(*one, form._replace(reader=reader)).is_right for one in finished)
        for reader in readers
    }
    reader = max(readers, key=right.__getitem__)
    too_long = [
        _height(run.output) > _height(one.expected) and not one.is_answered_by(run.output)
        for one, run in finished
    ]
    # Where the number of lines is part of the answer, lines too many are taken for debug prints
    # only if every output has some, and the rest of it is right.
    heights_vary = len({_height(one.expected) for one in probes}) > 1
    may_be_noise = not heights_vary or (all(too_long) and right[reader] == len(probes))
    if right[reader] < _convincing(probes) or not may_be_noise:
        reader = readers[0]
    is_noisy = may_be_noise and any(too_long)
    return _Fit(Form(reader, form.count_line, is_noisy), runs, right[reader], len(finished))


def _height(text: str) -> int:
    return len(text.strip().splitlines())
