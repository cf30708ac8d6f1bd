"""`gridsiege check --watch`"""

import threading
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import watchfiles

from gridsiege.base.errors import InputError, ProblemError
from gridsiege.base.language import _
from gridsiege.base.text import shorten
from gridsiege.check.result import Report, Result
from gridsiege.cli import console, status
from gridsiege.cli.checking import check_and_show
from gridsiege.reports import fix, program
from gridsiege.reports.blocks import Block, Heading, Items
from gridsiege.service.earlier import EarlierFailures
from gridsiege.service.request import Request
from gridsiege.spec.case import Cases
from gridsiege.spec.derived import on_one_line
from gridsiege.spec.problem import Problem

_INPUT_SHOWN = 60
"""With its label, this fits a line of the usual screen."""


def watch(request: Request, arguments: Namespace) -> int:
    """Until Ctrl-C."""
    path = Path(request.paths[0]) if len(request.paths) == 1 else None
    if not path or not path.is_file() or path.suffix.lower() == ".zip":
        raise InputError(_("--watch takes one source file that exists"))
    earlier, given = EarlierFailures(), request.own_inputs

    def inputs(problem: Problem) -> dict[str, Cases]:
        return {**earlier.inputs_for(problem), **given(problem)}

    request = replace(request, own_inputs=inputs)
    interrupted = threading.Event()
    with _saves_of(path) as saved, console.on_interrupt(interrupted.set):
        while True:
            saved.clear()
            report, code = _check(request, arguments, saved)
            if code == status.INTERRUPTED:
                return status.INTERRUPTED
            for result in report.results:
                request = replace(
                    request, selection=request.selection._replace(problem=result.problem)
                )
            earlier = earlier.with_those_of(report)
            console.warn("")
            if not saved.is_set():
                _repeat_verdict(report, arguments)
                console.warn(
                    _("Watching {name}. Save it to check again; Ctrl-C quits.").format(name=path)
                )
            while not saved.wait(0.1):  # in short waits, as Windows takes no Ctrl-C during one
                if interrupted.is_set():
                    return status.INTERRUPTED
            console.warn(f"=== {time.strftime('%H:%M:%S')} " + _("Saved again: checking."))


def _repeat_verdict(report: Report, arguments: Namespace) -> None:
    """A report is longer than a screen, so its first line has scrolled away by now."""
    for result in report.results if not arguments.json else ():
        if result.verdict:
            for block in _summary(result):  # one by one, with no blank line between
                console.show([block])


def _summary(result: Result) -> Iterator[Block]:
    headline = f"{result.program}: {program.verdict_text(result)}"
    yield Heading(f"=== {time.strftime('%H:%M:%S')} {headline}", program.tone_of(result))
    facts = []
    if result.failure:
        text = shorten(on_one_line(result.failure.question.text), _INPUT_SHOWN)
        facts.append(_("Failing input: {input}").format(input=text))
    if result.failure and result.suspects:
        facts.append(_("Look at {lines}.").format(lines=fix.lines_in_words(result.suspects)))
    if result.refused:
        facts.append(_("The judge would refuse this file as it is"))
    if facts:
        yield Items(facts)


def _check(request: Request, arguments: Namespace, saved: threading.Event) -> tuple[Report, int]:
    """A fault in the file as it is now does not end the watch."""
    try:
        return check_and_show(request, arguments, saved.is_set)
    except ProblemError:
        raise
    except InputError as error:
        console.warn(_("error: {cause}").format(cause=error))
    return Report(), status.BAD_INPUT


@contextmanager
def _saves_of(path: Path) -> Iterator[threading.Event]:
    """Its folder is watched, since many editors save by replacing the file."""
    saved, closing, target = threading.Event(), threading.Event(), path.resolve()

    def listen(content: bytes) -> None:
        for _changes in watchfiles.watch(
            target.parent,
            watch_filter=lambda _change, name: Path(name).name == target.name,
            stop_event=closing,
            recursive=False,
            rust_timeout=1000,
            yield_on_timeout=True,  # for a save before the watch began, or on a shared drive
        ):
            with suppress(OSError):
                if content != (content := target.read_bytes()):
                    saved.set()

    listener = threading.Thread(target=listen, args=(target.read_bytes(),), daemon=True)
    listener.start()
    try:
        yield saved
    finally:
        closing.set()
        listener.join()
